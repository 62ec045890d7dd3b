:- module(ordered, [in_order/2, in_order_tabled/1]).

%!  in_order(+Group, :Goal) is nondet.
%   The answers of a recursive Goal, in Prolog's own order for as long as plain Prolog keeps finding
%   them, and then the rest from a table. It ends on cyclic data. Where the program itself declared
%   the table, no answer comes twice. Answers that may be undefined come from the table alone,
%   since only it knows their conditions.
:- meta_predicate in_order(+, 0).
:- table in_order_tabled/1, in_order_answers/3.

in_order(declared(well_founded), Goal) :- !, in_order_tabled(Goal).
in_order(Group, Goal) :-
    (   nb_current(in_order, Group-Way)
    ->  ( Way == plain -> call(Goal) ; in_order_tabled(Goal) )
    ;   ground(Goal)
    ->  \+ \+ ( b_setval(in_order, Group-tabled), in_order_tabled(Goal) )
    ;   in_order_answers(Group, Goal, Answers),
        lists:member(Goal, Answers)
    ).

%!  in_order_tabled(+Goal) is nondet.
in_order_tabled(Goal) :- call(Goal).

in_order_answers(Group, Goal, Answers) :-
    findall(Goal, ( b_setval(in_order, Group-tabled), in_order_tabled(Goal) ), Tabled),
    length(Tabled, Count),
    Budget is 2000 + 50 * Count,
    statistics(inferences, Start),
    findall(Goal-End,
            ( b_setval(in_order, Group-plain),
              call_with_inference_limit(Goal, Budget, Result),
              statistics(inferences, Now),
              (   ( Result == inference_limit_exceeded ; Now - Start > Budget )
              ->  !, End = cut_short
              ;   End = answer
              ) ),
            Plain),
    findall(Goal, lists:member(Goal-answer, Plain), First),
    (   memberchk(_-cut_short, Plain)
    ->  msort(Tabled, Rest),
        lists:append(First, Rest, All),
        lists:list_to_set(All, Answers)
    ;   Group = declared(_)
    ->  lists:list_to_set(First, Answers)
    ;   Answers = First
    ).
