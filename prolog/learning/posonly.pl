:- module(posonly, [type_values/3, positives/1, stand_in/2, restore/1]).
:- use_module('../core/examples', [example/3]).
:- use_module('../core/goals', [callable_goal/2]).
:- use_module('../core/program', [defined/1]).
:- use_module('../core/verdicts', [fresh_verdict/2]).

/** <module> Random examples, which stand in for the negatives under `evalfn=posonly` */

%!  type_values(+Type, +Limit, -Values) is det.
%   Values are the distinct ground terms among the first Limit answers of the predicate Type/1.
type_values(Type, Limit, Values) :-
    Goal =.. [Type, Value],
    (   defined(Type/1),
        callable_goal(Goal, Callable),
        fresh_verdict(findnsols(Limit, term(Value), Callable, Found), Verdict),
        Verdict == yes
    ->  include(ground, Found, Ground),
        sort(Ground, Values)
    ;   Values = []
    ).

%!  positives(-Goals) is det.
positives(Goals) :- findall(term(Goal), example(pos, _, Goal), Goals).

%!  stand_in(+Goals, -Reply) is det.
%   Goals are the negatives until restore/1.
stand_in(Goals, _{}) :-
    move(neg, set_aside),
    forall(nth0(Index, Goals, Goal), assertz(example(neg, Index, Goal))).

%!  restore(-Reply) is det.
%   Undo stand_in/2.
restore(_{}) :-
    retractall(example(neg, _, _)),
    move(set_aside, neg).

move(From, To) :-
    forall(retract(example(From, Index, Goal)),
           assertz(example(To, Index, Goal))).
