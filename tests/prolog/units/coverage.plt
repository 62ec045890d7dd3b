:- use_module(proofwalk(learning/coverage), [covers/2, commutes/2]).
:- use_module(proofwalk(learning/saturation), [prepare/3]).
:- use_module(proofwalk(learning/folds), [hold_out/4]).
:- use_module(proofwalk(core/examples), [example/3]).
:- task("p(a). p(c). q(b). q(X) :- X == c, throw(trouble).
         :- begin_in_pos. t(a). t(b). t(c). t(a). :- end_in_pos.").
:- prepare([[[X], t(X)], [[Y], p(Y)], [[Z], q(Z)]], none, _).

:- begin_tests(coverage).

test(duplicate_examples_count, R == raw([[[0, 2, 3], []]])) :-
    covers("[job([[[-1,X],[-2,X]]], pos, [15], all)]", R).
test(only_the_chosen_examples_are_tried_up_to_a_limit, R == raw([[[2], []]])) :-
    covers("[job([[[-1,X],[-2,X]]], pos, [14], 1)]", R).
test(an_error_leaves_only_its_own_example_undecided, R == raw([[[1], [2]]])) :-
    covers("[job([[[-1,X],[-3,X]]], pos, [15], all)]", R).
test(only_datalog_commutes, all(R == [@(true), @(false)])) :-
    member(Goal, [p(_), q(_)]), commutes([Goal], R).
test(a_fold_takes_every_copy_out_of_training, Left == [t(b), t(c)]) :-
    snapshot(( hold_out(pos, held, [0], 2), findall(Goal, example(pos, _, Goal), Left) )).

:- end_tests(coverage).
