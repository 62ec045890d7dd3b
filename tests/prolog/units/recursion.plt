:- use_module(proofwalk(core/recursion)).
:- use_module(proofwalk(core/graph), [calls/2, reaches/2]).
:- use_module(proofwalk(core/goals), [callable_goal/2]).
:- task("e(c, b). e(b, a). e(a, c). d(3, 2). d(2, 1).
         left(X, Y) :- e(X, Y). left(X, Z) :- left(X, Y), e(Y, Z).
         right(X, Y) :- d(X, Y). right(X, Z) :- d(X, Y), right(Y, Z).
         down(0). down(N) :- N > 0, M is N - 1, down(M).
         alone(X) :- not(left(X, _)).").

run(Goal) :- callable_goal(Goal, Callable), call(Callable).

:- begin_tests(recursion).

test(left_recursion_ends_on_a_cycle, set(Y == [a, b, c])) :- run(left(a, Y)).
test(answers_keep_the_order_of_plain_prolog, all(Y == [2, 1])) :- run(right(3, Y)).
test(only_datalog_is_tabled, set(P == [left/2, right/2])) :- group(P, _).
test(the_graph_notes_a_negation, nondet) :- calls(alone/1, negated(left/2)).
test(the_graph_is_followed_through_calls, nondet) :- reaches(alone/1, e/2).

:- end_tests(recursion).
