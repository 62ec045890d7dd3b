:- use_module(proofwalk(core/changes)).
:- task("p(a). p(b). same(X, X).").

facts(Xs) :- findall(X, stated(p(X), _), Xs).

:- begin_tests(changes).

test(added_facts_go_first_in_order, Xs == [c, d, b]) :-
    with_changes([p(c), p(d)], [p(a)], facts(Xs)).
test(changes_are_undone_after_an_error, Xs == [a, b]) :-
    catch(with_changes([p(c)], [p(a)], throw(stop)), stop, true), facts(Xs).
test(an_instance_of_a_general_clause_is_not_stated, fail) :- stated(same(a, a), _).

:- end_tests(changes).
