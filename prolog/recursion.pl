:- module(recursion, [retable/1, force_table/1, tabling/1, group/2, forget_tables/0]).
:- use_module(names).
:- use_module(graph).

/** <module> Recursion that ends

Recursive Datalog predicates are tabled, so that cycles and left recursion end. Tabling would
reorder their answers, which matters under a cut or a finite recall, so each is wrapped in
ordered.pl. Predicates that call each other form a group, named after its first member.
*/

:- use_module(ordered, []).
:- dynamic group/2, forced/1, suspended/0.

force_table(Predicate) :- assertz(forced(Predicate)).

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
    maplist(regroup, Predicates).

regroup(Predicate) :-
    (   tabled_group(Predicate, Group)
    ->  (   group(Predicate, Group)
        ->  true
        ;   ungroup(Predicate),
            assertz(group(Predicate, Group)),
            ( suspended -> true ; wrap(Predicate, Group) )
        )
    ;   ungroup(Predicate)
    ).

ungroup(Predicate) :- forall(retract(group(Predicate, _)), unwrap(Predicate)).

tabled_group(Predicate, Group) :-
    reachable([Predicate], Callees),
    memberchk(Predicate, Callees),
    findall(Other, ( member(Other, Callees), once(reaches(Other, Predicate)) ), Members),
    Members = [Group|_],
    (   member(Member, Members), forced(Member)
    ->  true
    ;   forall(member(Callee, Callees), finite(Callee)),
        \+ ( member(Member, Members), calls(Member, Callee), impure(Callee, Members) )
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

%   The wrapper is named by a built-in atom, since SWI-Prolog 9.0 releases the name once too often.
wrap(Name/Arity, Group) :-
    functor(Head, Name, Arity),
    stored_head(Head, Stored),
    wrap_predicate(task:Stored, call, Clauses, ordered:in_order(Group, Clauses)).

unwrap(Name/Arity) :-
    functor(Head, Name, Arity),
    stored_head(Head, Stored),
    ignore(unwrap_predicate(task:Stored, call)).

%!  tabling(+State) is det.
%   Turn tabling `on` or `off`. A stated proof depth is counted on plain proofs.
tabling(on) :- forall(( retract(suspended), group(Predicate, Group) ), wrap(Predicate, Group)).
tabling(off) :-
    (   suspended
    ->  true
    ;   assertz(suspended),
        forall(group(Predicate, _), unwrap(Predicate))
    ).

forget_tables :- ( group(_, _) -> abolish_all_tables ; true ).
