:- use_module(proofwalk(core/verdicts)).
:- use_module(proofwalk(core/goals), [callable_goal/2]).
:- task(":- table u/0. u :- undefined.
         loop(N) :- M is N + 1, loop(M).
         swallow :- catch(loop(0), _, true).").

outcome(Goal, Outcome) :- callable_goal(Goal, Callable), budgeted(Callable, 10_000, Outcome).

:- begin_tests(verdicts).

test(a_yes_keeps_the_first_answer, all(X-O == [a-yes])) :- outcome(member(X, [a, b]), O).
test(a_failure_is_a_no, all(O == [no])) :- outcome(fail, O).
test(an_endless_search_is_undecided, all(O == [undecided(budget)])) :- outcome(loop(0), O).
test(a_task_cannot_catch_the_end_of_its_budget, O == undecided(budget)) :- outcome(swallow, O).
test(an_error_is_undecided) :- outcome(_ is foo + 1, undecided(thrown(error(type_error(_, _), _)))).
test(an_undefined_goal_is_undecided, O == undecided(thrown(undefined))) :- outcome(u, O).
test(a_true_branch_outweighs_an_undefined_one, O == yes) :- outcome((u ; true), O).

:- end_tests(verdicts).
