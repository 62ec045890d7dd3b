:- use_module(proofwalk(core/reader), [parse/3]).
:- use_module(proofwalk(core/names), [renamed/2]).
:- use_module(proofwalk(core/printing), [clause_text/2, read_back/2]).
:- use_module(proofwalk(core/program), [own_clause/3, origin/2]).
:- task("p(a).\nis(tom, cat).\np(X) :- is(X, cat).\np(b).").

:- begin_tests(reader).

test(clauses_keep_their_order_and_lines, all(Line == [1, 3, 4])) :-
    own_clause(p(_), _, Ref), origin(Ref, 't.b':Line).
test(a_task_may_take_the_name_of_a_built_in, all(P == [(is)/2])) :- renamed(P, _).
test(a_question_may_end_in_a_mark, T-Names =@= p(X)-['Who'=X]) :- parse("p(Who)?", T, Names).
test(two_terms_are_no_question, throws(refused(_, _))) :- parse("p(a). p(b).", _, _).
test(a_printed_clause_reads_back, Text-Back =@= "p(A) :- is(A, 'Big cat')."-Clause) :-
    Clause = (p(X) :- is(X, 'Big cat')), clause_text(Clause, Text), read_back(Text, Back).

:- end_tests(reader).
