:- module(goals,
          [ callable_goal/2, translated/3, subgoal/2, goal_arguments/2, extended/3, shared/3,
            shares/2, provided/2, late_apply/3, lambda_closure/5, negated/2 ]).
:- use_module(names,
              [ goal_predicate/2, renamed/2, declare_own/1, own_goal/2, stored_head/2,
                library_goal/1 ]).
:- use_module(guards, [guarded/3]).
:- use_module(messages, [warn/3]).

/** <module> From a goal as the task wrote it to the goal that runs

Every goal of a task passes through translated/3 before it runs: at loading if it is known by
then, and otherwise when it is called.
*/

%!  provided(?Goal, ?Implementation) is nondet.
%   Predicates that a task can call without defining them, such as Aleph's set/2.
:- multifile provided/2.

%!  callable_goal(+Goal, -Callable) is det.
callable_goal(Goal, task:Callable) :- translated(run(nowhere), Goal, Callable).

%!  translated(+Use, +Goal, -Translated) is det.
%   Use is run(Place), to rename and guard, or `export`, to rename only.
translated(Use, Goal, Translated) :- var(Goal), !, deferred(Use, Goal, Translated).
translated(Use, _:Goal, Translated) :- !, translated(Use, Goal, Translated).
translated(Use, '|'(Either, Or), Translated) :- !, translated(Use, (Either ; Or), Translated).
translated(_, Goal, system:type_error(callable, Goal)) :- \+ callable(Goal), !.
translated(_, Goal, Stored) :- own_goal(Goal, Stored), !.
translated(export, Goal, Translated) :- respelt(Goal, Translated), !.
translated(Use, Goal, Translated) :-
    provided(Goal, Implementation), !,
    ( Use == export -> standalone(Implementation, Translated) ; Translated = Implementation ).
translated(Use, Goal, Translated) :-
    library_goal(Goal), !,
    (   goal_arguments(Goal, Kinds)
    ->  translated_arguments(Use, Kinds, Goal, Translated)
    ;   checked(Use, Goal, Translated)
    ).
translated(Use, Goal, Stored) :-
    goal_predicate(Goal, Predicate),
    declare_own(Predicate),
    stored_head(Goal, Stored),
    (   Use = run(Place), Place \== nowhere
    ->  warn(Place, "~q is never defined, so it holds for nothing. Check its spelling and \c
                     its number of arguments.", [Predicate])
    ;   true
    ).

translated_arguments(run(Place), Kinds, Goal, goals:late_grouping(Place, Kinds, Goal)) :-
    groups_unknown(Kinds, Goal), !.
translated_arguments(Use, Kinds, Goal, Translated) :-
    Goal =.. [Name|Arguments0],
    maplist(argument(Use), Kinds, Arguments0, Arguments),
    Inner =.. [Name|Arguments],
    checked(Use, Inner, Translated).

checked(run(Place), Goal, Guarded) :- guarded(Place, Goal, Guarded).
checked(export, Goal, Goal).

%   What stands for a provided predicate in a program that runs without us.
standalone(system:Goal, Goal) :- !.
standalone(declarations:Goal, lists:member(Arguments, Answers)) :-
    Goal =.. [Name|Arguments],
    memberchk(Name, [current_setting, numbered_example]), !,
    findall(Arguments, declarations:Goal, Answers).
standalone(_, true).

%   Goal names predicates in an argument that is no plain goal.
respelt(Parameters>>Body, Parameters>>Translated) :- translated(export, Body, Translated).
respelt(tnot(Goal), tnot(in_order_tabled(Translated))) :- translated(export, Goal, Translated).
respelt(Goal, Translated) :-
    Goal =.. [Verb, Clause|Rest],
    memberchk(Verb, [assert, asserta, assertz, retract, retractall, clause]),
    callable(Clause),
    (   Clause = (Head :- Body)
    ->  stored_head(Head, Own), Stored = (Own :- Plain),
        ( var(Body) -> Plain = Body ; translated(export, Body, Plain) )
    ;   stored_head(Clause, Stored)
    ),
    Translated =.. [Verb, Stored|Rest].

%!  goal_arguments(+Goal, -Kinds) is semidet.
%   Goal is a library's and takes goals; Kinds are as in meta_predicate/1.
goal_arguments(Goal, Kinds) :-
    \+ functor(Goal, >>, _),
    predicate_property(task_libraries:Goal, meta_predicate(Spec)),
    Spec =.. [_|Kinds].

argument(Use, 0, Goal, Translated) :- !, translated(Use, Goal, Translated).
argument(Use, ^, Goal, Translated) :- !,
    (   nonvar(Goal), Goal = Variables^Inner
    ->  Translated = Variables^Rest,
        argument(Use, ^, Inner, Rest)
    ;   translated(Use, Goal, Translated)
    ).
argument(run(Place), //, Body, goals:late_grammar(Place, Body)) :- !.
argument(Use, Missing, Closure, Translated) :- integer(Missing), !,
    length(Extra, Missing),
    (   Use == export, subsumes_term(_>>_, Closure)
    ->  respelt(Closure, Translated)
    ;   extended(Closure, Extra, Goal),
        translated(Use, Goal, Whole),
        Whole \= _:_,
        Whole =.. Parts,
        length(Tail, Missing),
        append(Front, Tail, Parts),
        Tail == Extra
    ->  Translated =.. Front
    ;   deferred(Use, Closure, Translated)
    ).
argument(_, _, Data, Data).

deferred(run(Place), Goal, goals:late(Place, Goal)).
deferred(export, Goal, Deferred) :-
    ( renamed(_, _) -> Deferred = call_renamed(Goal) ; Deferred = Goal ).

%!  extended(+Closure, +Extra, -Goal) is semidet.
%   Goal is Closure with the arguments Extra added, as call/N would run it.
extended(Closure, Extra, Goal) :-
    callable(Closure),
    (   Closure = _:Inner
    ->  extended(Inner, Extra, Goal)
    ;   Closure =.. Front,
        append(Front, Extra, Parts),
        Goal =.. Parts
    ).

%!  lambda_closure(+Parameters, +Body, +Arguments, -Closure, -Extra) is semidet.
%   As in library(yall), calling Parameters>>Body on Arguments is calling Closure on Extra.
lambda_closure(Parameters, Body, Arguments, Closure, Extra) :-
    ( nonvar(Parameters), Parameters = Free/Own -> true ; Free = [], Own = Parameters ),
    is_list(Own),
    copy_term(Free-Own-Body, Free-Fresh-Closure),
    append(Fresh, Extra, Arguments).

late(Place, Goal) :- late_apply(Place, Goal, []).
late(Place, Closure, A) :- late_apply(Place, Closure, [A]).
late(Place, Closure, A, B) :- late_apply(Place, Closure, [A, B]).
late(Place, Closure, A, B, C) :- late_apply(Place, Closure, [A, B, C]).
late(Place, Closure, A, B, C, D) :- late_apply(Place, Closure, [A, B, C, D]).
late(Place, Closure, A, B, C, D, E) :- late_apply(Place, Closure, [A, B, C, D, E]).
late(Place, Closure, A, B, C, D, E, F) :- late_apply(Place, Closure, [A, B, C, D, E, F]).
late(Place, Closure, A, B, C, D, E, F, G) :- late_apply(Place, Closure, [A, B, C, D, E, F, G]).

%!  late_apply(+Place, +Closure, +Extra) is nondet.
%   Translate and call a goal that is known only while the task runs.
late_apply(Place, Closure, Extra) :-
    must_be(list, Extra),
    (   extended(Closure, Extra, Goal)
    ->  translated(run(built(Place)), Goal, Callable),
        call(task:Callable)
    ;   must_be(callable, Closure),
        instantiation_error(Closure)
    ).

%   Goal is like setof/3, and only its goal's value will show which variables stand before a ^.
groups_unknown(Kinds, Goal) :- nth1(N, Kinds, ^), arg(N, Goal, Argument), unknown(Argument).

unknown(Goal) :- var(Goal), !.
unknown(_^Goal) :- unknown(Goal).

late_grouping(Place, Kinds, Goal) :-
    ( groups_unknown(Kinds, Goal) -> instantiation_error(Goal) ; late(Place, Goal) ).

late_grammar(Place, Body, Before, After) :-
    must_be(nonvar, Body),
    dcg_translate_rule((start --> Body), (start(Before, After) :- Goal)),
    late(Place, Goal).

%!  subgoal(+Body, -Goal) is nondet.
%   Goal is called by Body; control constructs count too. An unknown goal is call(_).
subgoal(Body, call(Body)) :- var(Body), !.
subgoal(_:Body, Goal) :- !, subgoal(Body, Goal).
subgoal('|'(Either, Or), Goal) :- !, subgoal((Either ; Or), Goal).
subgoal(Body, Body) :- callable(Body).
subgoal(Body, Goal) :-
    compound(Body),
    \+ own_goal(Body, _),
    goal_arguments(Body, Kinds),
    nth1(N, Kinds, Kind),
    arg(N, Body, Argument),
    (   ( Kind == 0 ; Kind == (^) ; var(Argument), ( integer(Kind) ; Kind == (//) ) )
    ->  Inner = Argument
    ;   ( Kind == (//) -> Missing = 2 ; integer(Kind), Missing = Kind ),
        length(Extra, Missing),
        extended(Argument, Extra, Inner)
    ),
    subgoal(Inner, Goal).

%!  negated(+Goal, -Inner) is semidet.
%   Goal is the negation of Inner. The three spellings agree on which goals are true.
negated(Goal, Inner) :-
    ( Goal = (\+ Inner) ; Goal = not(Inner) ; Goal = tnot(Inner) ), \+ own_goal(Goal, _), !.

%!  shared(+Term, +Other, -Variable) is nondet.
%   Variable is in both terms.
shared(Term, Other, Variable) :-
    term_variables(Term, Variables), member(Variable, Variables), contains_var(Variable, Other).

%!  shares(+Term, +Other) is semidet.
shares(Term, Other) :- once(shared(Term, Other, _)).
