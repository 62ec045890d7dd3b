:- module(footing, [ground_fact/1]).
:- use_module('../core/names', [own/1]).
:- use_module('../core/graph', [reachable/2]).
:- use_module('../core/program', [own_clause/3]).

/** <module> The facts that a verdict could rest on */

ground_fact(Ref) :- clause(task:Head, true, Ref), ground(Head).

%!  predicates(+Name, +Arity, -Predicates) is det.
%   A predicate and all that it calls: what each calls, its kinds of clause, and its rules' numbers.
predicates(Name, Arity, Predicates) :-
    findall(Reply, ( called(Name/Arity, Predicate), described(Predicate, Reply) ), Predicates).

called(Caller, Predicate) :-
    reachable([Caller], Callees),
    ord_add_element(Callees, Caller, All),
    member(Predicate, All),
    own(Predicate).

described(Name/Arity,
          _{name: Name, arity: Arity, calls: Calls, ruled: @(Ruled), numbers: Numbers}) :-
    findall([Callee, Count], called(Name/Arity, Callee/Count), Calls),
    functor(Head, Name, Arity),
    findall(Head-Body, ( own_clause(Head, Body, Ref), \+ ground_fact(Ref) ), Rules),
    ( Rules == [] -> Ruled = false ; Ruled = true ),
    findall(Number, ( sub_term(Number, Rules), number(Number) ), Numbers).

%!  facts(+Name, +Arity, +Most, -Facts) is det.
%   The arguments of up to Most ground facts.
facts(Name, Arity, Most, Facts) :-
    length(Values, Arity),
    Fact =.. [Name|Values],
    findall(term(Values), limit(Most, ( own_clause(Fact, true, _), ground(Fact) )), Facts).

%!  neighbours(+Things, +Places, -Found) is det.
%   The values that facts relate to Things, by Places of the form [Name, Arity, From, To, Kind].
%   Unless Kind is `peers`, a value that is also related to something else is left out.
neighbours(Things, Places, Found) :-
    findall(term(Value),
            ( member(Place, Places), member(Thing, Things), related(Place, Thing, Value),
              ( last(Place, peers) ; forall(related(Place, Other, Value), Other == Thing) ) ),
            All),
    sort(All, Found).

related([Name, Arity, From, To, _], Thing, Value) :-
    functor(Fact, Name, Arity),
    arg(From, Fact, Thing),
    arg(To, Fact, Value),
    own_clause(Fact, true, _),
    ground(Fact).
