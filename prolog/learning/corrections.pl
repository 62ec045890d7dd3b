:- module(corrections, [amend/4, counts/1, generalises/3]).
:- use_module('../core/changes', [stated/2]).
:- use_module('../core/examples',
              [ example/3, example_place/3, add_examples/1, example_count/2, forget_examples/1 ]).
:- use_module('../core/recursion', [forget_tables/0]).
:- use_module('../core/program', [add_clause/4, erase_clause/1, clause_parts/3]).
:- use_module('../core/printing', [literals/2]).

/** <module> A person's corrections to the loaded examples and facts */

%!  amend(+Kind, +Term, +Number, -Reply) is det.
%   Make the correction with that Number. A labelled goal leaves every other set of examples.
amend(positive, Goal, Number, _{}) :- label(Goal, pos, Number).
amend(negative, Goal, Number, _{}) :- label(Goal, neg, Number).
amend(add, Fact, Number, _{}) :-
    ( stated(Fact, _) -> true ; add_clause(asserta, corrections:Number, Fact, _) ),
    forget_tables.
amend(remove, Fact, _, _{}) :-
    forall(stated(Fact, Ref), erase_clause(Ref)),
    forget_tables.

label(Goal, Side, Number) :-
    forall(( member(Set, [pos, neg, test_pos, test_neg]), Set \== Side ), withdraw(Goal, Set)),
    ( labelled(Side, Goal) -> true ; add_examples([(corrections:Number)-example(Side, Goal)]) ).

labelled(Set, Goal) :- example(Set, _, Stated), Stated == Goal, !.

withdraw(Goal, Set) :-
    (   labelled(Set, Goal)
    ->  findall(Place-example(Set, Other),
                ( example(Set, Index, Other), Other \== Goal, example_place(Set, Index, Place) ),
                Kept),
        forget_examples(Set),
        add_examples(Kept)
    ;   true
    ).

%!  counts(-Counts) is det.
counts([Positives, Negatives]) :- example_count(pos, Positives), example_count(neg, Negatives).

%!  generalises(+General, +Specific, -Does) is det.
%   Some instance of the rule General has the head of Specific and only conditions of it.
generalises(General, Specific, @(Does)) :-
    maplist(parts, [General, Specific], [Head-Wanted, Other-Given]),
    numbervars(Other-Given, 0, _),
    ( Head = Other, among(Wanted, Given) -> Does = true ; Does = false ).

parts(Rule, Head-Conditions) :-
    copy_term(Rule, Copy),
    clause_parts(Copy, Head, Body),
    ( Body == true -> Conditions = [] ; literals(Body, Conditions) ).

among([], _).
among([Condition|Rest], Given) :- member(Condition, Given), among(Rest, Given).
