:- module(graph,
          [ note_calls/3, forget_calls/1, calls/2, reaches/2, reachable/2, stateful/0,
            note_change/1, changes/1, changes_state/1 ]).
:- use_module(names, [goal_predicate/2, own_goal/2]).
:- use_module(goals, [subgoal/2, negated/2]).
:- use_module(library(lists), [member/2]).

/** <module> Which predicate calls which

A callee is one of: the task's Name/Arity; library(Name/Arity); negated(Name/Arity);
`new_terms`, where a clause builds or takes apart compound terms; `state`, where it may have
effects.
*/

:- dynamic edge/3.                      % Caller, Callee, Ref
:- dynamic change/1.                    % Goal: the task ran it in the proof that is being retraced

%!  note_calls(+Ref, +Head, +Body) is det.
%   Add the calls of the clause Ref to the graph.
note_calls(Ref, Head, Body) :-
    goal_predicate(Head, Caller),
    findall(Callee, callee(Head, Body, Callee), Found),
    sort(Found, Callees),
    forall(member(Callee, Callees), assertz(edge(Caller, Callee, Ref))).

%!  forget_calls(+Ref) is det.
forget_calls(Ref) :- retractall(edge(_, _, Ref)).

callee(Head, _, new_terms) :- open_compound(Head).
callee(_, Body, Callee) :-
    subgoal(Body, Goal),
    goal_predicate(Goal, Predicate),
    (   own_goal(Goal, _)
    ->  ( Callee = Predicate ; open_compound(Goal), Callee = new_terms )
    ;   Callee = library(Predicate)
    ;   changes_state(Predicate), Callee = state
    ;   sub_term(Draw, Goal), ( Draw == random_float ; subsumes_term(random(_), Draw) ),
        Callee = state
    ;   Goal = (_ = _), open_compound(Goal), Callee = new_terms
    ;   negated(Goal, Inner),
        subgoal(Inner, Denied),
        goal_predicate(Denied, Negated),
        Callee = negated(Negated)
    ).

open_compound(Goal) :-
    compound(Goal), arg(_, Goal, Argument), compound(Argument), \+ ground(Argument).

%!  calls(?Caller, ?Callee) is nondet.
%   Caller calls Callee directly.
calls(Caller, Callee) :- edge(Caller, Callee, _).

%!  reaches(+Caller, ?Callee) is nondet.
%   Caller calls Callee, directly or not.
reaches(Caller, Callee) :- reachable([Caller], Callees), member(Callee, Callees).

%!  reachable(+Callers, -Callees) is det.
%   Callees is the ordered set of all that Callers call, directly or not.
reachable(Callers, Callees) :- reachable(Callers, [], Callees).

reachable([], Callees, Callees) :- !.
reachable(Callers, Seen0, Callees) :-
    findall(Callee, ( member(Caller, Callers), edge(Caller, Callee, _) ), Found),
    sort(Found, Sorted),
    ord_union(Seen0, Sorted, Seen, New),
    reachable(New, Seen, Callees).

%!  stateful is semidet.
%   Some clause may change the database, or draws random numbers.
stateful :- edge(_, state, _), !.

%!  note_change(+Goal) is det.
%   While a proof is retraced, record that the task changed its state by Goal.
note_change(Goal) :- ( nb_current(retracing, true) -> assertz(change(Goal)) ; true ).

%!  changes(-Goals) is det.
%   The goals that note_change/1 has recorded, in order.
changes(Goals) :- findall(Goal, change(Goal), Goals).

%!  changes_state(+Predicate) is semidet.
%   A call of this library predicate may have an effect, or give a random answer.
changes_state(Name/_) :-
    memberchk(Name, [ assert, asserta, assertz, retract, retractall, abolish, flag, nb_setval,
                      b_setval, gensym, reset_gensym, call, apply, >>, maybe, aleph_random ]).
changes_state(Name/_) :- sub_atom(Name, _, _, _, rand).
