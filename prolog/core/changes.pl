:- module(changes, [with_changes/3, is_stated/2, under/6, stated/2]).
:- use_module(program, [own_clause/3, add_clause/4]).
:- use_module(recursion, [tabling/1, forget_tables/0]).
:- use_module(bridge, [ensure_module/1]).

/** <module> Facts that are added or removed for the length of one goal */

:- meta_predicate with_changes(+, +, 0).

%!  with_changes(+Add, +Remove, :Goal) is semidet.
%   Call Goal once, without the ground facts Remove and with those of Add, whose origin is
%   `supposed`. Whatever happens to the database meanwhile is undone.
with_changes(Add, Remove, Goal) :-
    tabling(on),
    call_cleanup(snapshot(( change(Add, Remove), Goal )), forget_tables).

change(Add, Remove) :-
    forall(( member(Fact, Remove), stated(Fact, Ref) ), erase(Ref)),
    reverse(Add, Backwards),
    forall(member(Fact, Backwards), suppose(Fact)),
    forget_tables.

%   Added facts go first, in their order, so that no clause with a cut can hide them.
suppose(Fact) :- add_clause(asserta, supposed, Fact, _).

%!  stated(+Fact, -Ref) is nondet.
%   Ref is a ground fact that matches Fact.
stated(Fact, Ref) :-
    own_clause(Fact, true, Ref),
    clause(task:Head, true, Ref),
    ground(Head).

%!  under(+Add, +Remove, +Module, +Name, +Arguments, -Reply) is semidet.
%   The Reply to a request of the bridge, made with the changes in place.
under(Add, Remove, Module, Name, Arguments, Reply) :-
    ensure_module(Module),
    append(Arguments, [Reply], All),
    Goal =.. [Name|All],
    with_changes(Add, Remove, Module:Goal).

%!  is_stated(+Fact, -Is) is det.
is_stated(Fact, @(Is)) :- ( stated(Fact, _) -> Is = true ; Is = false ).
