:- module(memo, [recalled/2, remember/2, filling/0, fill_if_cheaper/1, note_cost/1]).
:- use_module('../core/verdicts', [may_be_undefined/0]).

/** <module> The first answers of recursive goals, so that a deep proof opens in linear time

Each step of a proof runs its premises again, so the steps of a recursion N deep cost N * N in all.
One interpreted run can note the first answer of every call on its way, but is far slower than one
plain run. So it is tried only when the steps so far have cost as much as it is allowed to.

The memo is the global variable `first_answers`: memo(Trie, Spent, Due), the last two in inferences.
forget_tables/0 deletes it whenever the task changes.
*/

:- meta_predicate remember(+, 0), fill_if_cheaper(0).

memo(Memo) :-
    (   nb_current(first_answers, Memo)
    ->  true
    ;   trie_new(Trie), nb_setval(first_answers, memo(Trie, 0, 200_000)), memo(Memo)
    ).

%!  recalled(+Goal, -First) is semidet.
%   First is [Answer] with the first answer of Goal, or [] if it has none.
recalled(Goal, First) :-
    nb_current(first_answers, memo(Trie, _, _)), small(Goal), trie_lookup(Trie, Goal, First).

%!  remember(+Goal, :Solve) is det.
%   Note the first answer that Solve gives to Goal.
remember(Goal, Solve) :-
    (   small(Goal), \+ recalled(Goal, _)
    ->  findall(Goal, once(Solve), First),
        ( small(First) -> memo(memo(Trie, _, _)), trie_update(Trie, Goal, First) ; true )
    ;   true
    ).

%   A trie cannot hold constraints or cycles, and the tails of a long list would fill the memory.
small(Term) :- term_size(Term, Cells), Cells < 200, acyclic_term(Term), term_attvars(Term, []).

%!  note_cost(+Inferences) is det.
%   Add what a step cost, as an arithmetic expression.
note_cost(Inferences) :-
    memo(Memo), arg(2, Memo, Before), Spent is Before + Inferences, nb_setarg(2, Memo, Spent).

%!  fill_if_cheaper(:Goal) is det.
%   Run Goal while filling/0 holds, if enough has been spent. Its bindings are undone.
fill_if_cheaper(Goal) :-
    memo(Memo), Memo = memo(_, Spent, Due),
    (   Spent > Due, \+ may_be_undefined
    ->  Next is 2 * Spent, nb_setarg(3, Memo, Next),
        \+ ( b_setval(filling, true),
             catch(call_with_inference_limit(Goal, Spent, _), error(_, _), true), fail )
    ;   true
    ).

%!  filling is semidet.
filling :- nb_current(filling, true).
