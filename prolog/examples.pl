:- module(examples, [example/3, example_place/3, add_examples/1, example_count/2]).
:- use_module(messages).
:- use_module(printing, [term_text/2]).

/** <module> The labelled examples

Set is pos, neg, test_pos or test_neg. Examples keep their order, and duplicates count.
*/

:- dynamic example/3, example_place/3.  % Set, Index from 0, Goal or Place

%!  add_examples(+Items) is det.
%   Add the examples among the reader's Items.
add_examples(Items) :-
    forall(member(Set, [pos, neg, test_pos, test_neg]),
           ( example_count(Set, Count), add_examples(Items, Set, Count) )),
    warn_of_contradictions.

add_examples([], _, _).
add_examples([Place-What|Items], Set, Index) :-
    (   What = example(Set, Goal)
    ->  assertz(example(Set, Index, Goal)),
        assertz(example_place(Set, Index, Place)),
        Next is Index + 1
    ;   Next = Index
    ),
    add_examples(Items, Set, Next).

example_count(Set, Count) :- findall(x, example(Set, _, _), All), length(All, Count).

warn_of_contradictions :-
    trie_new(Positives),
    forall(example(pos, _, Goal), ignore(trie_insert(Positives, Goal))),
    findall(Index-Goal, ( example(neg, Index, Goal), trie_lookup(Positives, Goal, _) ), Both),
    (   Both = [Index-Goal|Others]
    ->  example_place(neg, Index, Place),
        term_text(Goal, Text),
        length(Others, More),
        ( More =:= 0 -> Also = "" ; format(string(Also), " (and ~D more)", [More]) ),
        warn(Place, "~w~w is both a positive and a negative example. Both labels are kept; \c
                     remove the wrong one.", [Text, Also])
    ;   true
    ).

%!  clear_tests(-Reply) is det.
clear_tests(_{}) :-
    forall(member(Set, [test_pos, test_neg]),
           ( retractall(example(Set, _, _)), retractall(example_place(Set, _, _)) )).
