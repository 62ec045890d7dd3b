:- module(definitions, []).
:- use_module('../core/program', [own_clause/3, facts_only/1]).

/** <module> What a task says of one thing or one predicate */

%!  about(+Thing, +Most, -Groups) is det.
%   For each predicate and position, the count of the facts that have Thing there, and up to Most.
about(Thing, Most, Groups) :-
    findall(_{position: Position, count: Count, facts: Facts},
            ( facts_only(Name/Arity),
              functor(Fact, Name, Arity),
              between(1, Arity, Position),
              arg(Position, Fact, Thing),
              sample(Fact, own_clause(Fact, true, _), Most, Count, Facts),
              Count > 0 ),
            Groups).

%!  clauses(+Name, +Arity, +Most, -Reply) is det.
%   The counts of a predicate's facts and rules, and up to Most of each.
clauses(Name, Arity, Most, _{facts: Facts, fact_count: F, rules: Rules, rule_count: R}) :-
    functor(Head, Name, Arity),
    sample(Head, own_clause(Head, true, _), Most, F, Facts),
    sample((Head :- Body), program:written(_, Head, Body), Most, R, Rules).

sample(Term, Goal, Most, Count, Terms) :-
    aggregate_all(count, Goal, Count),
    findall(term(Term), limit(Most, Goal), Terms).
