:- use_module(proofwalk(core/control)).
:- use_module(proofwalk(core/program), [own_clause/3]).
:- task("p(1). q(1). ignore(mine).
         fee(X, 0) :- p(X), !. fee(X, 1) :- ( q(X) -> ! ; p(2), ! ). fee(_, 2).").

:- begin_tests(control).

test(an_arrow_before_a_semicolon_is_no_disjunction, all(C == [if(once(a), b, else(c))])) :-
    construct((a -> b ; c), C).
test(a_soft_cut_keeps_every_answer_of_its_test, all(C == [if(call(a), b, none)])) :-
    construct((a *-> b), C).
test(a_variable_is_no_construct, fail) :- construct(_, _).
test(a_predicate_of_the_task_is_no_construct, fail) :- construct(ignore(mine), _).
test(all_negations_are_one, all(N == [\+ p(1), \+ p(1), \+ p(1)])) :-
    member(Goal, [\+ p(1), not(p(1)), tnot(p(1))]), normal(Goal, [], N).
test(an_else_branch_denies_the_condition, all(N == [(p(1), q(1) ; \+ p(1), q(2))])) :-
    normal((p(1) -> q(1) ; q(2)), [], N).
test(a_cut_commits_to_a_value_that_is_used_later, N == (once(p(X)), q(X))) :-
    normal((p(X), !, q(X)), [], N).
test(a_cut_after_a_mere_test_is_dropped, N == (p(1), q(1))) :- normal((p(1), !, q(1)), [], N).
test(forall_is_a_double_negation, N == (\+ (p(X), \+ q(X)))) :- normal(forall(p(X), q(X)), [], N).
test(a_lambda_is_applied, N == p(1)) :- normal(call([X]>>p(X), 1), [], N).
test(an_unknown_goal_stays_a_call, N == call(G)) :- normal(G, [], N).
test(a_later_clause_denies_each_earlier_guard, D =@= [\+ p(7), \+ (once(q(7)) ; \+ q(7), p(2))]) :-
    own_clause(fee(_, 2), true, Ref), denials(fee(7, _), Ref, D).

:- end_tests(control).
