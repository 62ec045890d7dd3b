:- module(folds, [hold_out/4, save_examples/1, restore_examples/1]).
:- use_module('../core/examples',
              [ example/3, example_place/3, add_examples/1, example_count/2, forget_examples/1 ]).

/** <module> Taking a fold out of the training examples */

%!  hold_out(+Set, +Test, +Indexes, -Left) is det.
%   The examples of Set at Indexes join the set Test. Then every copy of an example of Test leaves
%   Set, whose other examples are numbered afresh. Left is how many they are.
hold_out(Set, Test, Indexes, Left) :-
    findall(Item, ( member(Index, Indexes), item(Set, Index, Test, Item) ), Held),
    add_examples(Held),
    trie_new(Tested),
    forall(example(Test, _, Goal), ignore(trie_insert(Tested, Goal))),
    findall(Item,
            ( item(Set, _, Set, Item), Item = _-example(_, Goal), \+ trie_lookup(Tested, Goal, _) ),
            Kept),
    forget_examples(Set),
    add_examples(Kept),
    example_count(Set, Left).

%!  save_examples(-Reply) is det.
%!  restore_examples(-Reply) is det.
%   Put the training examples back as they were when saved, and forget those held out.
:- dynamic saved/1.

save_examples(_{}) :-
    findall(Item, ( member(Set, [pos, neg]), item(Set, _, Set, Item) ), Items),
    retractall(saved(_)),
    assertz(saved(Items)).

restore_examples(_{}) :-
    once(retract(saved(Items))),
    maplist(forget_examples, [pos, neg, other_test_pos, other_test_neg]),
    add_examples(Items).

item(Set, Index, To, Place-example(To, Goal)) :-
    example(Set, Index, Goal),
    example_place(Set, Index, Place).
