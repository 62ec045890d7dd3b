:- use_module(proofwalk(explaining/proofs), [step/2]).
:- use_module(proofwalk(explaining/failures), [failure/2]).
:- use_module(proofwalk(core/printing), [term_text/2]).
:- use_module(proofwalk(core/changes), [with_changes/3]).
:- task("a(1). a(2). b(2). c(3). base(0).
         soft(X) :- ( a(Y) *-> b(Y), c(X) ; b(X) ).
         hard(X) :- ( a(X) -> b(X) ; c(X) ).
         len(N, 0) :- base(N).
         len(N, L) :- N > 0, M is N - 1, len(M, K), L is K + 1.").

opened(Premise, Below) :-
    term_text(Premise, Handle), step(Handle, Step), get_dict(premises, Step, Premises),
    findall(Each, ( member(One, Premises), get_dict(handle, One, text(Each)) ), Below).

premises(Goal, Goals) :- opened(exact-Goal, Below), pairs_values(Below, Goals).

failed(Goal, Conditions) :-
    term_text(exact-(\+ Goal), Handle), failure(Handle, Reply), get_dict(attempts, Reply, Attempts),
    findall(One, ( member(Attempt, Attempts), get_dict(failed, Attempt, term(One)) ), Conditions).

%   Open each recursive step, and collect the lengths.
descend(Premise, [Length|Lengths]) :-
    Premise = _-len(_, Length), opened(Premise, Below),
    ( member(Next, Below), Next = _-len(_, _) -> descend(Next, Lengths) ; Lengths = [] ).

cost(Depth, Inferences) :-
    statistics(inferences, Start),
    with_changes([], [], descend(exact-len(Depth, Depth), Lengths)),
    statistics(inferences, End), Inferences is End - Start,
    numlist(0, Depth, Upwards), reverse(Upwards, Lengths).

:- begin_tests(proofs).

test(a_soft_cut_goes_on_to_later_answers, G == [a(2), b(2), c(3)]) :- premises(soft(3), G).
test(an_else_branch_cites_the_failed_condition, G == [\+ a(3), c(3)]) :- premises(hard(3), G).
test(the_furthest_condition_is_what_fails, F == [b(1)]) :- failed(hard(1), F).
test(a_failure_is_found_inside_a_soft_cut, F == [c(4)]) :- failed(soft(4), F).
test(a_deep_proof_takes_linear_work, true(Large < 6 * Small)) :-
    cost(1000, Small), cost(4000, Large).
test(a_change_empties_the_memo, F =@= [base(500), len(499, _)]) :-
    descend(exact-len(1000, 1000), _),
    with_changes([], [base(0)], failed(len(500, _), F)).

:- end_tests(proofs).
