:- module(hooks,
          [ start/1, focus/2, pruned/2, allowed/4, costs/2, texts/1, hook/2, bottom/1, parts/3 ]).
:- use_module('../core/goals', [callable_goal/2]).
:- use_module('../core/messages', [warn_once/4, error_text/2]).
:- use_module('../core/names', [goal_predicate/2, own/1]).
:- use_module('../core/program', [defined/1, origin/2, own_clause/3, set_rules/1]).
:- use_module('../core/graph', [reaches/2]).
:- use_module('../core/recursion', [forget_tables/0]).
:- use_module('../core/verdicts', [budget/1, budgeted/3, rolled_back/1]).
:- autoload(coverage, [clause_term/2]).

/** <module> The predicates by which a task steers the search

A candidate is a clause, or the text of one as coverage.pl reads it. A label is `[P, N, L]`.
The reader has renamed the constraints on false/0 to aleph_false/0.
*/

%!  bottom(-Clause) is semidet.
%   The bottom clause that focus/2 gave last.
:- dynamic bottom/1,                    % Clause
           runs/2,                      % Hook, Callable: defined, and not seen to loop
           reached/1.                   % Callee: a constraint calls it

goals:provided(hypothesis(Head, Body, Label), hooks:hypothesis(Head, Body, Label)).
goals:provided(hypothesis(Head, Body, Label, _), hooks:hypothesis(Head, Body, Label)).
goals:provided(bottom(Clause), hooks:bottom(Clause)).

hypothesis(Head, Body, Label) :-
    nb_current(hypothesis, Current),
    copy_term(Current, Clause-Label),
    ( Clause = (_ :- _) -> Clause = (Head :- Body) ; Head = Clause, Body = true ).

%!  start(-Names) is det.
%   Names are those of the hooks that the task defines.
start(Names) :-
    maplist(retractall, [bottom(_), runs(_, _), reached(_)]),
    forall(( member(Hook, [prune(_), aleph_false, cost(_, _, _), refine(_, _)]),
             goal_predicate(Hook, Predicate),
             defined(Predicate) ),
           ( callable_goal(Hook, Callable), assertz(runs(Hook, Callable)) )),
    forall(reaches(aleph_false/0, Callee), assertz(reached(Callee))),
    findall(Name, ( runs(Hook, _), functor(Hook, Name, _) ), Names).

%!  focus(+Candidate, -Reply) is det.
%   Candidate is the bottom clause from now on.
focus(Candidate, _{}) :-
    candidate(Candidate, Clause),
    retractall(bottom(_)),
    assertz(bottom(Clause)).

%!  pruned(+Candidates, -Reply) is det.
%   Reply has 1 for each candidate that prune/1 discards, and 0 for each other.
pruned(Candidates, raw(Flags)) :-
    findall(Flag,
            (   member(Candidate, Candidates),
                candidate(Candidate, Clause),
                ( judged(Clause, _, prune(Clause)) -> Flag = 1 ; Flag = 0 )
            ),
            Flags).

%!  allowed(+Candidate, +Label, +Rules, -Reply) is det.
%   Reply is true if Candidate is not pruned, and breaks no constraint when it is added to Rules.
allowed(Candidate, Label, Rules, @(Reply)) :-
    candidate(Candidate, Clause),
    (   ( judged(Clause, _, prune(Clause)) ; violates(Clause, Label, Rules) )
    ->  Reply = false
    ;   Reply = true
    ).

%   Most constraints only read hypothesis/3, and then the program need not change.
violates(Clause, Label, Rules) :-
    parts(Clause, Head, _),
    goal_predicate(Head, Target),
    Broken = judged(Clause, Label, aleph_false),
    (   ( reached(Target) ; reached(state) )
    ->  append(Rules, [Clause], Theory),
        setup_call_cleanup(set_rules(Theory), Broken, set_rules(Rules))
    ;   call(Broken)
    ).

%!  costs(+Labelled, -Costs) is det.
%   Labelled holds `[Candidate, Label]`. A candidate that cost/3 gives no number costs infinity.
costs(Labelled, Costs) :-
    findall(Cost,
            (   member([Candidate, Label], Labelled),
                candidate(Candidate, Clause),
                ( judged(Clause, Label, cost(Clause, Label, Value)) -> true ; Value = inf ),
                catch(Cost is Value, error(_, _), no_number(Cost))
            ),
            Costs).

no_number(Cost) :-
    report(cost(_, _, _), "gave a cost that is no number, so that clause is not chosen."),
    Cost is inf.

%!  texts(-Reply) is det.
%   Reply has `[Literal, Words]` for each fact of text/2 that words a literal.
texts(Reply) :-
    findall(term([Literal, Words]),
            (   own_clause(text(Literal, Words), true, _),
                callable(Literal),
                is_list(Words),
                goal_predicate(Literal, Predicate),
                own(Predicate),
                term_variables(Literal, Variables),
                term_variables(Literal-Words, All), All == Variables,
                forall(member(Word, Words), \+ compound(Word))
            ),
            Reply).

judged(Clause, Label, Hook) :-
    b_setval(hypothesis, Clause-Label),
    hook(Hook, once).

%!  hook(+Hook, +How) is semidet.
%   Call Hook under the budget: `once`, or as findall(Template, Results). Trouble counts as failure.
hook(Hook, How) :-
    runs(Hook, Callable),
    ( How = findall(Term, All) -> Goal = findall(Term, Callable, All) ; Goal = Callable ),
    outcome(Goal, Outcome),
    ( Outcome = undecided(Cause) -> trouble(Cause, Hook), fail ; Outcome == yes ).

outcome(Goal, Outcome) :-
    budget(Budget),
    forget_tables,
    rolled_back(budgeted(Goal, Budget, Outcome)).

trouble(budget, Hook) :-
    retract(runs(Hook, _)),
    report(Hook, "does not end, so it is not called again. Correct it, or raise the setting \c
                  `inferences`.").
trouble(thrown(Ball), Hook) :-
    error_text(Ball, Text),
    format(string(What), "ended with ~w, which counts as failure. Correct it.", [Text]),
    report(Hook, What).

report(Hook, What) :-
    goal_predicate(Hook, Predicate),
    (   recorded(warned, hook(Predicate, What))
    ->  true
    ;   ( culprit(Hook, Ref), origin(Ref, Place) -> true ; Place = nowhere ),
        ( atom(Hook) -> Name = "constraint" ; format(string(Name), "hook ~q", [Predicate]) ),
        warn_once(hook(Predicate, What), Place, "The ~w ~w", [Name, What])
    ).

culprit(Hook, Ref) :-
    own_clause(Hook, Body, Ref),
    callable_goal(Body, Callable),
    outcome(forall(Callable, true), undecided(_)).
culprit(Hook, Ref) :- own_clause(Hook, _, Ref).

candidate(Candidate, Clause) :-
    ( string(Candidate) -> clause_term(Candidate, term(Clause)) ; Clause = Candidate ).

%!  parts(?Clause, ?Head, ?Literals) is det.
parts(Clause, Head, Literals) :-
    (   var(Clause)
    ->  ( Literals == [] -> Clause = Head ; comma_list(Body, Literals), Clause = (Head :- Body) )
    ;   Clause = (Head :- Body)
    ->  comma_list(Body, All), exclude(==(true), All, Literals)
    ;   Head = Clause, Literals = []
    ).
