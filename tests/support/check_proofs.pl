% Checks proofs against a task's own files. It shares no code with proofwalk.
% swipl check_proofs.pl -- TASK.b STEPS: STEPS holds rule(Clause), step(Kind, Goal, Premises) and
% guarded(Goal, Denials). For weighted rules it also holds tally(Verdict, Holding, Failing, Totals,
% Probability), and the rules are clauses of points/3 with one of weighted_rules/2.
:- op(500, fy, #), op(500, fy, *).
:- dynamic stated/2.
:- initialization(main, main).

main([Task, Steps]) :-
    read_task(Task),
    read_file_to_terms(Steps, Terms, [encoding(utf8)]),
    forall(member(rule(Clause), Terms), state(Clause)),
    forall(( member(Step, Terms), Step = step(_, _, _), \+ true_step(Step) ), print(false(Step))),
    forall(( member(guarded(Goal, Denials), Terms), \+ guarded(Goal, Denials) ),
           print(false(guarded(Goal, Denials)))),
    forall(( member(Tally, Terms), Tally = tally(_, _, _, _, _), \+ true_tally(Tally) ),
           print(false(Tally))),
    write(checked).

read_task(File) :-
    read_file_to_terms(File, Terms, [encoding(utf8), bom(true), module(user)]),
    forall(member(Term, Terms), take(Term, File)).

take((:- Names), File) :- is_list(Names), !,
    forall(( member(Name, Names),
             absolute_file_name(Name, Path, [relative_to(File), extensions([pl])]) ),
           read_task(Path)).
take((:- _), _) :- !.
take(Clause, _) :- state(Clause).

state((Head :- Body)) :- !, assertz(stated(Head, Body)).
state(Fact) :- assertz(stated(Fact, true)).

true_step(step(fact, Goal, [])) :- stated(Head, true), subsumes_term(Head, Goal), !.
true_step(step(builtin, Goal, [])) :- \+ defined(Goal), holds(Goal).
true_step(step(absent, \+ Goal, [])) :- \+ holds(Goal).
true_step(step(Kind, Goal, Premises)) :-
    memberchk(Kind, [rule, learned]),
    stated(Goal, Body),
    phrase(branch(Body), Premises).

% The rules named as holding and as failing are just those that do, and their points add up.
true_tally(tally(Verdict, Holding, Failing, Totals, Probability)) :-
    ( Verdict = (\+ Goal) -> true ; Goal = Verdict ),
    stated(weighted_rules(scale(Scale), cutoff(Cutoff)), true),
    contenders(Goal, Heads),
    findall(points(H, N, P), ( member(H, Heads), stated(points(H, N, P), _), N > 0 ), Rules),
    partition([Rule]>>solved(Rule), Rules, Held, Failed),
    msort(Held, Sorted), msort(Holding, Sorted),
    findall(\+ Rule, member(Rule, Failed), Denials), msort(Denials, Denied), msort(Failing, Denied),
    maplist(total(Held), Heads, Totals),
    nth1(Place, Heads, Goal), nth1(Place, Totals, Own),
    ( Totals = [_] -> Scores = [Own, 0] ; Scores = Totals ),
    aggregate_all(sum(exp((Score - Own) / Scale)), member(Score, Scores), Odds),
    abs(1 / Odds - Probability) < 1.0e-9,
    (   ( Totals = [_] -> 1 / Odds >= Cutoff
        ; max_list(Totals, Most), once(nth1(First, Totals, Most)), First == Place )
    ->  Verdict == Goal
    ;   Verdict == (\+ Goal)
    ).

% Goal in each class that has a base, or Goal alone in a question of yes or no.
contenders(Goal, Heads) :-
    Goal =.. Parts, once(append(Case, [_], Parts)), append(Case, [_], Open), Rival =.. Open,
    findall(Rival, stated(points(Rival, 0, _), true), Classes),
    ( Classes = [_, _|_] -> Heads = Classes ; Heads = [Goal] ).

total(Held, Head, Total) :-
    stated(points(Head, 0, Base), true),
    aggregate_all(sum(Points), member(points(Head, _, Points), Held), Sum),
    Total is Base + Sum.

solved((A, B)) :- !, solved(A), solved(B).
solved(\+ Goal) :- !, \+ solved(Goal).
solved(Goal) :- ( defined(Goal) -> stated(Goal, Body), solved(Body) ; call(Goal) ).

% Some clause for Goal comes after no cut, or Denials deny what leads to each such cut.
guarded(Goal, Denials) :-
    findall(Goal-Body, stated(Goal, Body), Clauses),
    append(Earlier, [_-Own|_], Clauses),
    \+ ( comma_list(Own, Literals), member(Literal, Literals), Literal == fail ),
    forall(( member(_-Body, Earlier), before_cut(Body, Guard) ), memberchk(\+ Guard, Denials)), !.

before_cut(Body, Guard) :-
    once(comma_list(Body, Literals)),
    append(Front, [Cut|_], Literals), Cut == !, !,
    ( Front == [] -> Guard = true ; once(comma_list(Guard, Front)) ).

branch((A, B)) --> !, branch(A), branch(B).
branch((If -> Then ; Else)) --> !, ( branch((If, Then)) ; { \+ holds(If) }, branch(Else) ).
branch((A ; B)) --> !, ( branch(A) ; branch(B) ).
branch(!) --> !.
branch(\+ Goal) --> !, [\+ Denied], { unifiable(Goal, Denied, _) }.
branch(Literal) --> [Literal].

defined(Goal) :- functor(Goal, Name, Arity), functor(Head, Name, Arity), \+ \+ stated(Head, _).

holds((A, B)) :- !, holds(A), holds(B).
holds(findall(X, Goal, Xs)) :- !, findall(X, holds(Goal), Xs).
holds(Goal) :- ( defined(Goal) -> stated(Goal, true) ; call(Goal) ).
