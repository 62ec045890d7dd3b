:- module(recursion,
          [ retable/1, force_table/1, tabling/1, group/2, tabled/1, forget_tables/0, three_valued/1
          ]).
:- use_module(names, [goal_predicate/2, stored_head/2, own/1]).
:- use_module(graph, [reaches/2, reachable/2, calls/2]).

/** <module> Recursion that ends

Recursive Datalog predicates are tabled, so that cycles and left recursion end. Tabling would
reorder their answers, which matters under a cut or a finite recall, so each is wrapped in
ordered.pl. Predicates that call each other form a group, named after its first member. A group
under `:- table` is declared(First), and need not be recursive. Those that reach tnot/1 or
undefined/0 are all declared(well_founded).
*/

:- use_module(ordered, []).
%!  group(?Predicate, ?Group) is nondet.
%   Predicate is tabled, in Group.
:- dynamic group/2, forced/1, wrapped/1, enabled/0.

%!  force_table(+Predicate) is det.
%   The task's `:- table`. It takes effect at the next retable/1.
force_table(Predicate) :- assertz(forced(Predicate)).

%!  tabled(+Goal) is semidet.
%   Goal is recursive and tabled, so plain resolution may never find its proof.
tabled(Goal) :-
    goal_predicate(Goal, Predicate),
    group(Predicate, Group),
    ( Group = declared(_) -> once(reaches(Predicate, Predicate)) ; true ).

%!  retable(+Changed) is det.
%   Decide again which predicates are tabled, now that the clauses of Changed are different.
retable(Changed) :-
    forget_tables,
    reachable(Changed, Callees),
    findall(Predicate,
            ( member(Predicate, Changed) ; member(Predicate, Callees), Predicate = _/_
            ; group(Predicate, _) ),
            Found),
    sort(Found, Predicates),
    maplist(regroup, Predicates),
    ( enabled -> wrap_groups ; true ).

regroup(Predicate) :-
    retractall(group(Predicate, _)),
    forall(tabled_group(Predicate, Group), assertz(group(Predicate, Group))).

tabled_group(Predicate, Group) :-
    reachable([Predicate], Callees),
    (   memberchk(Predicate, Callees)
    ->  findall(Other, ( member(Other, Callees), once(reaches(Other, Predicate)) ), Members)
    ;   once(forced(Predicate)), own(Predicate), Members = [Predicate]
    ),
    Members = [First|_],
    (   member(Member, Members), forced(Member)
    ->  (   three_valued(Callee), memberchk(Callee, Callees)
        ->  Group = declared(well_founded)
        ;   Group = declared(First)
        )
    ;   Group = First,
        forall(member(Callee, Callees), finite(Callee)),
        \+ ( member(Member, Members), calls(Member, Callee), impure(Callee, Members) )
    ).

%!  three_valued(?Callee) is nondet.
%   A call of Callee may be neither true nor false, under the well-founded semantics.
three_valued(library(tnot/1)).
three_valued(library(undefined/0)).

goals:provided(tnot(Goal), recursion:tabled_not(Goal)).

%   To tnot/1 our wrapper is no table, so the goal gets one around it.
tabled_not(Goal) :-
    must_be(callable, Goal),
    strip_module(Goal, _, Plain),
    goal_predicate(Plain, Predicate),
    (   group(Predicate, _)
    ->  stored_head(Plain, Stored), tnot(ordered:in_order_tabled(task:Stored))
    ;   permission_error(tnot, non_tabled_procedure, Predicate)
    ).

%   Callee makes no value that was not already in the program or the question.
finite(_/_).
finite(negated(_)).
finite(library(Name/_)) :-
    memberchk(Name, [ ',', ;, ->, !, \+, not, once, true, fail, false, =, \=, ==, \==, dif, <, >,
                      =<, >=, =:=, =\=, @<, @>, @=<, @>=, var, nonvar, atom, atomic, number,
                      integer, float, ground ]).

impure(library(Name/_), _) :- memberchk(Name, [!, ->, once, dif]).
impure(negated(Predicate), Members) :- memberchk(Predicate, Members).

%   A wrapper stays for good: unwrap_predicate/2 corrupts the memory of SWI-Prolog 9.0.
wrap_groups :-
    forall(( group(Name/Arity, _), \+ wrapped(Name/Arity) ),
           ( functor(Head, Name, Arity),
             stored_head(Head, Stored),
             wrap_predicate(task:Stored, ordered, Clauses, recursion:enter(Name/Arity, Clauses)),
             assertz(wrapped(Name/Arity)) )).

enter(Predicate, Clauses) :-
    (   enabled, group(Predicate, Group)
    ->  ordered:in_order(Group, Clauses)
    ;   call(Clauses), returned
    ).

%   An answer comes back through every wrapper above it, and the budget must count that work.
returned.

%!  tabling(+State) is det.
%   Turn tabling `on` or `off`. It starts off, so that a stated proof depth counts no wrappers.
tabling(on) :- ( enabled -> true ; assertz(enabled), wrap_groups ).
tabling(off) :- retractall(enabled).

%!  forget_tables is det.
%   Call this after any change to the task's clauses. It also empties the memo of memo.pl.
forget_tables :- nb_delete(first_answers), ( group(_, _) -> abolish_all_tables ; true ).
