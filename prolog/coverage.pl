:- module(coverage, [covers/2, covers_with/3, groups/2, clause_term/2, start/2, finish/1]).
:- set_prolog_flag(optimise, true).
:- use_module(examples, [example/3]).
:- use_module(program, [set_rules/1, stateful/0]).
:- use_module(saturation, [literal/3, of_facts/1]).
:- use_module(verdicts, [attempt/2, afresh/2, budgeted/3, set_budget/1]).

/** <module> Which examples a clause covers

A clause is a list of literals as in saturation.pl, head first. A job is
`job(Clause, Set, Words, Limit)`: try the examples of Set whose bits are set in Words, 32 to a
word, in order, and stop when Limit of them are not ruled out. Its result is `[Yes, Undecided]`,
two lists of indexes.
*/

:- dynamic indexed/2.                   % Set, Trie

%!  covers(+Text, -Reply) is det.
%   Reply has the result of each job in Text.
covers(Text, raw(Results)) :-
    term_string(Jobs, Text),
    ( stateful -> How = alone ; How = together ),
    findall(Result,
            (   member(job(Clause, Set, Words, Limit), Jobs),
                clause_parts(Clause, Head, _, Body),
                (   joined(Clause, Head, Body, Set, Words, Limit, Yes)
                ->  Result = [Yes, []]
                ;   result(How, example_in(Words, Set, Index, Head), Index, Body, Limit, Result)
                )
            ),
            Results).

% Proofs that fit one budget together would each have fitted it alone.
result(together, Example, Index, Body, Limit, [Yes, []]) :-
    attempt(findnsols(Limit, Index, ( Example, \+ \+ Body ), Yes), yes), !.
result(_, Example, Index, Body, Limit, [Yes, Undecided]) :-
    findnsols(Limit, Verdict-Index, ( Example, afresh(Body, Verdict), Verdict \== no ), Found), !,
    findall(I, member(yes-I, Found), Yes),
    findall(I, member(undecided-I, Found), Undecided).

% Among very many examples, it is quicker to join facts with the head unbound and look the answers
% up. The join is dropped as soon as it has cost as much as trying each example would.
joined([_|Literals], Head, Body, Set, Words, Limit, Yes) :-
    length(Words, Length),
    Length > 100,
    Limit > 32 * Length,
    \+ stateful,
    maplist(of_facts, Literals),
    term_variables(Body, Variables),
    term_variables(Variables-Head, Both),
    Both == Variables,
    index_of_examples(Set, Trie),
    Mask =.. [words|Words],
    foldl(add_bits, Words, 0, Count),
    Budget is 4 * Count,
    budgeted(findall(Index, ( Body, trie_lookup(Trie, Head, Indexes), member(Index, Indexes) ), All),
             Budget, yes),
    sort(All, Sorted),
    include(has_bit(Mask), Sorted, Yes).

add_bits(Word, Count0, Count) :- Count is Count0 + popcount(Word).

has_bit(Mask, Index) :-
    Place is Index // 32 + 1,
    arg(Place, Mask, Word),
    getbit(Word, Index mod 32) =:= 1.

%   Trie maps each example of Set to its indexes. It fails if one of them has a variable.
index_of_examples(Set, Trie) :-
    (   indexed(Set, Trie)
    ->  true
    ;   trie_new(Trie),
        forall(example(Set, Index, Goal),
               (   ground(Goal),
                   ( trie_lookup(Trie, Goal, Others) -> true ; Others = [] ),
                   trie_update(Trie, Goal, [Index|Others])
               )),
        assertz(indexed(Set, Trie))
    ).

%!  covers_with(+Rules, +Text, -Reply) is det.
%   As covers/2, for a recursive theory: each example is proved by Rules and the job's clause
%   together. A job's result is [] if one of its proofs does not end well.
covers_with(RulesText, Text, raw(Results)) :-
    term_string(Literals, RulesText),
    findall(Rule, ( member(Clause, Literals), clause_parts(Clause, _, Rule, _) ), Rules),
    term_string(Jobs, Text),
    findall(Result, ( member(Job, Jobs), theory_result(Rules, Job, Result) ), Results),
    set_rules(Rules).

theory_result(Rules, job(Clause, Set, Words, Limit), Result) :-
    clause_parts(Clause, _, Rule, _),
    append(Rules, [Rule], Theory),
    set_rules(Theory),
    copy_term(Clause, [Literal|_]),
    literal(Literal, Head, Goal),
    catch(findnsols(Limit, Index, ( example_in(Words, Set, Index, Head), ends_true(Goal) ), Yes),
          doubt, fail),
    !,
    Result = [Yes, []].
theory_result(_, _, []).

ends_true(Goal) :-
    snapshot(attempt(Goal, Verdict)),
    ( Verdict == undecided -> throw(doubt) ; Verdict == yes ).

example_in([Word|Words], Set, Index, Goal) :-
    index([Word|Words], 0, Index),
    example(Set, Index, Goal).

index([Word|Words], Base, Index) :-
    (   bit(Word, Base, Index)
    ;   Next is Base + 32,
        index(Words, Next, Index)
    ).

bit(Word, Base, Index) :-
    Word > 0,
    (   Index is Base + lsb(Word)
    ;   Rest is Word /\ (Word - 1),
        bit(Rest, Base, Index)
    ).

%!  groups(+Text, -Reply) is det.
%   Text is `Head-Variables`. Reply has, for the positives and for the negatives that fit Head,
%   the lists of those that give Variables the same values, all in order of index.
groups(Text, raw(Sets)) :-
    term_string(Literal-Variables, Text),
    literal(Literal, Head, _),
    findall(Groups,
            (   member(Set, [pos, neg]),
                findall(Variables-Index, example(Set, Index, Head), Pairs),
                keysort(Pairs, Sorted),
                group_pairs_by_key(Sorted, Keyed),
                pairs_values(Keyed, Unordered),
                sort(Unordered, Groups)
            ),
            Sets).

%!  clause_term(+Text, -Reply) is det.
%   The clause in Text as the user would write it.
clause_term(Text, term(Rule)) :-
    term_string(Clause, Text),
    clause_parts(Clause, _, Rule, _).

%!  start(+Budget, -Reply) is det.
start(Budget, _{}) :-
    set_budget(Budget),
    set_rules([]).

%!  finish(-Reply) is det.
%   Leave the task as the learner found it.
finish(_{}) :-
    forall(retract(indexed(_, Trie)), trie_destroy(Trie)),
    set_rules([]),
    recursion:tabling(on).

clause_parts([Literal|Literals], Head, Rule, Callable) :-
    literal(Literal, Head, _),
    body(Literals, Body, Callable),
    ( Literals == [] -> Rule = Head ; Rule = (Head :- Body) ).

body([], true, true).
body([Literal], Goal, Callable) :- !, literal(Literal, Goal, Callable).
body([Literal|Literals], (Goal, Goals), (Callable, Callables)) :-
    literal(Literal, Goal, Callable),
    body(Literals, Goals, Callables).
