:- module(survey, [stated/1, rule/3, indexed/1, predicates/4, values/3, instances/2,
                   neighbours/3]).
:- use_module(library(ugraphs), [reachable/3]).
:- use_module('../core/names', [own/1, own_goal/2, stored_head/2, goal_predicate/2]).
:- use_module('../core/control', [may_call/2]).
:- use_module('../core/program', [own_clause/3, facts_only/1, origin/2]).

/** <module> The facts that a verdict could rest on */

%!  stated(+Fact) is nondet.
%   A ground fact. An instance of a clause such as `adult(_)` is none.
stated(Fact) :-
    stored_head(Fact, Stored),
    goal_predicate(Fact, Predicate),
    (   facts_only(Predicate)
    ->  clause(task:Stored, true)
    ;   clause(task:Stored, true, Ref), is_ground_fact(Ref)
    ),
    ground(Stored).

is_ground_fact(Ref) :- clause(task:Fact, true, Ref), ground(Fact).

%!  rule(+Head, -Body, -Ref) is nondet.
%   A clause other than a ground fact.
rule(Head, Body, Ref) :- own_clause(Head, Body, Ref), \+ is_ground_fact(Ref).

%!  indexed(-Reply) is det.
%   Prolog indexes a place when it is first asked about. For a large predicate that takes longer
%   than a question may, so it is done as the model opens.
indexed(_{}) :-
    \+ origin('', _),
    forall(( facts_only(Name/Arity), functor(Head, Name, Arity), stored_head(Head, Fact),
             predicate_property(task:Fact, number_of_clauses(Count)), Count > 10_000,
             between(1, 2, At), arg(At, Fact, '') ),
           ignore(task:Fact)).

%!  predicates(+Name, +Arity, +Most, -Predicates) is det.
%   A predicate and all that it calls: what each calls, its rules, and up to Most facts by column.
predicates(Name, Arity, Most, Predicates) :-
    reached([Name/Arity], [], Graph),
    findall(Reply, ( member(Callee-_, Graph), described(Callee, Graph, Most, Reply) ), Predicates).

%   The call graph from some predicates on, as library(ugraphs) has it.
reached([], Seen, Graph) :- sort(Seen, Graph).
reached([Caller|Callers], Seen, Graph) :-
    (   ( memberchk(Caller-_, Seen) ; \+ own(Caller) )
    ->  reached(Callers, Seen, Graph)
    ;   findall(Callee, callee(Caller, Callee), Found),
        sort(Found, Callees),
        append(Callees, Callers, Next),
        reached(Next, [Caller-Callees|Seen], Graph)
    ).

%   A goal that is built while the rule runs may be of any predicate.
callee(Name/Arity, Callee) :-
    functor(Head, Name, Arity),
    program:written(_, Head, Body),
    may_call(Body, Goal),
    ( var(Goal) -> own(Callee) ; own_goal(Goal, _), goal_predicate(Goal, Callee) ).

described(Name/Arity, Graph, Most, _{name: Name, arity: Arity, calls: Calls, rules: Rules,
                                     facts: Count, columns: Columns}) :-
    reachable(Name/Arity, Graph, Callees),
    findall([Callee, Places], member(Callee/Places, Callees), Calls),
    functor(Head, Name, Arity),
    findall(term((Head :- Body)), ( \+ facts_only(Name/Arity), rule(Head, Body, _) ), Rules),
    once(findnsols(Most, Head, stated(Head), Facts)),
    length(Facts, Count),
    findall(Column,
            ( between(1, Arity, At), maplist(arg(At), Facts, Values), json(Values, Column) ),
            Columns).

%!  values(+Name, +Most, -Values) is det.
%   The second arguments of up to Most facts of Name/2.
values(Name, Most, Column) :-
    Fact =.. [Name, _, Value],
    once(findnsols(Most, Value, stated(Fact), Values)),
    json(Values, Column).

%   Plain numbers and names are written all at once, which is ten times as fast.
json(Values, raw(Values)) :- forall(member(Value, Values), finite(Value)), !.
json(Values, raw(Text)) :-
    maplist(atom, Values),
    atomic_list_concat(Values, Together),
    \+ ( member(Special, ['"', \, '\0\']), sub_atom(Together, _, _, _, Special) ), !,
    atomic_list_concat(Values, '","', Inner),
    atomic_list_concat(['["', Inner, '"]'], Text).
json(Values, term(Values)).

finite(Value) :- ( integer(Value) -> true ; float(Value), abs(Value) < inf ).

%!  instances(+Patterns, -Lists) is det.
%   The facts that fit each pattern.
instances(Patterns, Lists) :-
    findall(Facts, ( member(Fact, Patterns), findall(term(Fact), stated(Fact), Facts) ), Lists).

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
    stated(Fact).
