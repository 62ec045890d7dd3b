:- module(features, [column/3]).
:- use_module('../core/examples', [example/3]).
:- use_module('../core/goals', [callable_goal/2]).
:- use_module('../core/verdicts', [fresh_verdict/2]).

/** <module> Clauses as Boolean features of the examples */

%!  column(+Feature, +Set, -Verdicts) is det.
%   For each example of Set, whether it fits the head of Feature and makes its body true.
column((Head :- Body), Set, Verdicts) :-
    callable_goal(Body, Callable),
    findall(Verdict,
            (   example(Set, _, Goal),
                ( Goal = Head -> fresh_verdict(Callable, Verdict) ; Verdict = no )
            ),
            Verdicts).
