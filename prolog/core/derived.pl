:- module(derived, [derive_examples/2]).
:- use_module(goals, [translated/3]).
:- use_module(graph, [reachable/2]).
:- use_module(program, [add_clause/2, declare_heads/1, head_predicate/2]).
:- use_module(recursion, [tabling/1, forget_tables/0]).
:- use_module(verdicts, [budgeted/3]).
:- use_module(mistakes, [too_deep/2]).
:- use_module(messages, [error_text/2, refuse/3]).

/** <module> Examples that rules for pos/1 and neg/1 yield, as in Popper's exs.pl

The reader's items are examples(Set, Goal, Body) for such a rule, and helper(Clause) for any other
clause of that file. While the rules run, all the file's clauses hold. None joins the background.
*/

%!  derive_examples(+Items, -Examples) is det.
%   Examples are the items example(Set, Goal), stated or derived, in the order of their files.
derive_examples(Items, Examples) :-
    findall(Place-Clause, ( member(Place-What, Items), item_clause(What, Clause) ), Placed),
    pairs_values(Placed, Clauses),
    tabling(on),
    call_cleanup(snapshot(( declare_heads(Clauses),
                            forall(member(Place-Clause, Placed), add_clause(Place, Clause)),
                            check_helpers(Items),
                            findall(Place-Example,
                                    ( member(Place-What, Items), example(What, Place, Example) ),
                                    Examples) )),
                 forget_tables).

item_clause(helper(Clause), Clause).
item_clause(example(Set, Goal), Head) :- labelled(Set, Goal, Head).
item_clause(examples(Set, Goal, Body), (Head :- Body)) :- labelled(Set, Goal, Head).

labelled(Set, Goal, Head) :- sub_atom(Set, _, 3, 0, Side), Head =.. [Side, Goal].

%   A clause that no rule calls is most likely an example without its label.
check_helpers(Items) :-
    reachable([pos/1, neg/1], Called),
    (   member(Place-helper(Clause), Items),
        head_predicate(Clause, Predicate),
        \+ memberchk(Predicate, Called)
    ->  refuse(Place, "Write an example as pos(Goal) or neg(Goal). Other facts belong in bk.pl.", [])
    ;   true
    ).

example(example(Set, Goal), _, example(Set, Goal)).
example(examples(Set, Goal, Body), Place, example(Set, Found)) :-
    translated(run(Place), Body, Callable),
    budgeted(findall(Goal, task:Callable, Goals), 20_000_000, Outcome),
    (   Outcome = undecided(Cause)
    ->  ( Cause = thrown(Ball) -> error_text(Ball, Text) ; Text = "no last answer" ),
        refuse(Place, "This rule for examples ends with ~w. Correct it.", [Text])
    ;   member(Found, Goals),
        check_example(Found, Place)
    ).

check_example(Goal, Place) :-
    (   \+ callable(Goal)
    ->  refuse(Place, "This rule yields an example that is no goal. Correct it.", [])
    ;   too_deep(Goal, Message)
    ->  refuse(Place, Message, [])
    ;   true
    ).
