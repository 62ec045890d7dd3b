:- module(surroundings, []).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../core/program', [own_clause/3, facts_only/1]).

/** <module> The facts around a thing, for drawing it */

%!  facts(+Things, +Most, -Facts) is det.
%   Up to Most stated facts that have one of Things as an argument.
facts(Things, Most, Facts) :-
    findall(Predicate, facts_only(Predicate), Predicates),
    findall(term(Fact), limit(Most, distinct(Fact, about(Things, Predicates, Fact))), Facts).

about(Things, Predicates, Fact) :-
    member(Thing, Things),
    member(Name/Arity, Predicates),
    Arity > 0,
    functor(Fact, Name, Arity),
    arg(_, Fact, Thing),
    own_clause(Fact, true, _).
