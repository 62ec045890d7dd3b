:- module(uses, [counts/4]).
:- use_module(proofs, [restore_call/3, retrace/2, step_reason/3]).
:- use_module('../core/examples', [example/3]).
:- use_module('../core/names', [goal_predicate/2]).
:- use_module('../core/program', [origin/2, own_clause/3]).

/** <module> The learned rules that a proof uses at any depth, as it does a base case */

%!  counts(+Targets, +Bases, +Proved, -Counts) is det.
%   Counts has [Rule, N] for each of the base cases Bases that is in the first proof of N of the
%   positives with the indexes Proved. Targets has [Name, Arity] for each learned predicate.
counts([[Name, Arity]], [Base], Proved, raw([[Base, N]])) :-
    % Every proof must end in the only base case, unless the background has clauses too.
    functor(Head, Name, Arity),
    forall(own_clause(Head, _, Ref), origin(Ref, learned(_))), !,
    length(Proved, N).
counts(Targets, Bases, Proved, raw(Counts)) :-
    setup_call_cleanup(
        trie_new(Known),
        findall(Rule,
                ( member(Index, Proved),
                  example(pos, Index, Goal),
                  retrace(rules_under(Targets, Known, exact-Goal, Rules), yes),
                  member(Rule, Bases),
                  memberchk(Rule, Rules) ),
                All),
        trie_destroy(Known)),
    msort(All, Sorted),
    clumped(Sorted, Pairs),
    findall([Rule, N], member(Rule-N, Pairs), Counts).

%   Proofs share their lower steps, so the rules under each premise are kept in Known.
rules_under(_, Known, Premise, Rules) :- trie_lookup(Known, Premise, Rules), !.
rules_under(Targets, Known, Premise, Rules) :-
    Premise = _-Goal,
    goal_predicate(Goal, Name/Arity),
    memberchk([Name, Arity], Targets),
    findall(Rule, rule_under(Targets, Known, Premise, Rule), All),
    sort(All, Rules),
    trie_update(Known, Premise, Rules).

rule_under(Targets, Known, Premise, Rule) :-
    restore_call(Premise, Call, Exit),
    once(step_reason(Call, Exit, clause(Ref, Premises))),
    (   origin(Ref, learned(Rule))
    ;   member(Next, Premises),
        rules_under(Targets, Known, Next, Rules),
        member(Rule, Rules)
    ).
