:- module(examples,
          [ example/3, example_place/3, add_examples/1, example_count/2, check_targets/2,
            forget_examples/1, forget/2 ]).
:- use_module(messages, [warn/3]).
:- use_module(printing, [term_text/2]).

/** <module> The labelled examples

The sets pos and neg are for training; others are for testing. Examples keep their order, and
duplicates count.
*/

%!  example(?Set, ?Index, ?Goal) is nondet.
%   Indexes count from 0 in each set.
%!  example_place(?Set, ?Index, ?Place) is nondet.
:- dynamic example/3, example_place/3.

%!  add_examples(+Items) is det.
%   Add the examples among the reader's Items.
add_examples(Items) :-
    findall(Set-Item, ( member(Item, Items), Item = _-example(Set, _) ), Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Examples),
    add_examples(Examples, none, 0),
    ( memberchk(_-example(neg, _), Items) -> warn_of_contradictions ; true ).

add_examples([], _, _).
add_examples([Place-example(Set, Goal)|Items], Last, Count) :-
    ( Set == Last -> Index = Count ; example_count(Set, Index) ),
    assertz(example(Set, Index, Goal)),
    assertz(example_place(Set, Index, Place)),
    Next is Index + 1,
    add_examples(Items, Set, Next).

%!  example_count(+Set, -Count) is det.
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

%!  check_targets(+Targets, -Reply) is det.
%   An example of no target would count as right or wrong without meaning anything.
check_targets(Targets, _{}) :-
    (   example(Set, Index, Goal), functor(Goal, Name, Arity), \+ memberchk([Name, Arity], Targets)
    ->  example_place(Set, Index, Place),
        warn(Place, "No head mode is for ~q, so no rule can cover this example. Check its \c
                     spelling and its number of arguments.", [Name/Arity])
    ;   true
    ).

%!  forget(+Sets, -Reply) is det.
forget(Sets, _{}) :- maplist(forget_examples, Sets).

%!  forget_examples(+Set) is det.
forget_examples(Set) :- retractall(example(Set, _, _)), retractall(example_place(Set, _, _)).
