:- module(definitions, [about/3, around/3, clauses/4]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../core/names', [own/1]).
:- use_module('../core/program', [own_clause/3, written/3]).

/** <module> What a task says of one thing or one predicate */

%!  about(+Thing, +Most, -Groups) is det.
%   For each predicate and position, the count of the facts that have Thing there, and up to Most.
about(Thing, Most, Groups) :-
    findall(_{position: Position, count: Count, facts: Facts},
            ( placed(Thing, Position, Fact), sample(Fact, given(Fact), Most, Count, Facts),
              Count > 0 ),
            Groups).

%!  around(+Things, +Most, -Facts) is det.
%   Up to Most facts that have one of Things as an argument.
around(Things, Most, Facts) :-
    About = ( member(Thing, Things), placed(Thing, _, Fact), given(Fact) ),
    findall(term(Fact), limit(Most, distinct(Fact, About)), Facts).

placed(Thing, Position, Goal) :-
    own(Name/Arity), Arity > 0, functor(Goal, Name, Arity), arg(Position, Goal, Thing).

%   A clause such as same(X, X) is about no thing in particular.
given(Fact) :- own_clause(Fact, true, Ref), clause(task:Head, true, Ref), ground(Head).

%!  clauses(+Name, +Arity, +Most, -Reply) is det.
%   The counts of a predicate's facts and rules, and up to Most of each.
clauses(Name, Arity, Most, _{facts: Facts, fact_count: F, rules: Rules, rule_count: R}) :-
    functor(Head, Name, Arity),
    sample(Head, own_clause(Head, true, _), Most, F, Facts),
    sample((Head :- Body), written(_, Head, Body), Most, R, Rules).

sample(Term, Goal, Most, Count, Terms) :-
    aggregate_all(count, Goal, Count),
    findall(term(Term), limit(Most, Goal), Terms).
