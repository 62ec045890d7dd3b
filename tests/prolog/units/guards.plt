:- use_module(proofwalk(core/guards)).
:- use_module(proofwalk(core/goals), [callable_goal/2]).
:- task("p(1).").

run(Goal) :- callable_goal(Goal, Callable), call(Callable).

:- begin_tests(guards).

test(what_only_computes_is_allowed, all(G == [])) :-
    member(G, [atom_length(a, _), msort([], _), sum_list([], _)]), forbidden(G).
test(the_environment_is_out_of_reach) :- forbidden(getenv(_, _)).
test(a_goal_built_while_running_is_checked, throws(refused(_, _))) :-
    run(( Goal =.. [getenv, 'PROOFWALK_UNSET', _], Goal )).
test(a_lambda_shares_only_its_free_variables, [Free, Own] =@= [1, _]) :-
    run(call(Free/[X]>>(Free = X, Own = X), 1)).
test(a_lambda_needs_all_its_arguments, error(domain_error(lambda_parameters, _))) :-
    run(call([_, _]>>true, 1)).

:- end_tests(guards).
