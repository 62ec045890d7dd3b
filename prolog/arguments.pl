:- module(arguments, []).
:- use_module(names, [own_goal/2]).
:- use_module(goals, [callable_goal/2, subgoal/2]).
:- use_module(guards, [with_question/1]).
:- use_module(program, [own_clause/3, origin/2]).
:- use_module(examples, [example/3]).
:- use_module(recursion, [tabling/1]).
:- use_module(verdicts, [attempt/2, undoing/1]).

/** <module> How each rule fares in a case, what the rules can consult, and what goes with it */

%!  trials(+Goal, -Trials) is det.
%   For each rule whose head fits Goal: the conditions that `hold` together, those that `fail`
%   beside them, and the held ones that give the failed their `values`. A trial is `whole` if
%   every condition was settled.
trials(Goal, Trials) :-
    findall(_{rule: Number, hold: Hold, fail: Fail, values: Values, whole: @(Whole)},
            ( own_clause(Goal, Body, Ref),
              ( origin(Ref, learned(Number)) -> true ; Number = @(null) ),
              comma_list(Body, Literals),
              foldl(tried, Literals, trial([], [], true), trial(Held, Failed, Whole)),
              findall(term(One), ( holds(Held, yes), member(One, Held), One \== true ), Hold),
              findall(term(One), member(failed(_, One, _), Failed), Fail),
              findall(term(One), ( member(failed(_, _, Given), Failed), member(One, Given) ),
                      Values) ),
            Trials).

tried(!, Trial, Trial) :- !.
tried(Literal, trial(Held, Failed, Whole), Trial) :-
    append(Held, [Literal], Longer),
    (   member(failed(Earlier, _, _), Failed),
        shared(Earlier, Literal, Variable), \+ shared(Held, Variable, _), Earlier \= (\+ _)
    ->  Verdict = undecided             % It needs a value that a failed condition was to give.
    ;   copy_term(Longer, Copy), holds(Copy, Verdict)
    ),
    (   Verdict == yes
    ->  Trial = trial(Longer, Failed, Whole)
    ;   Verdict == no,
        include(linked(Literal), Held, Linked),
        copy_term(Held-Literal-Linked, Witness-Instance-Given),
        holds(Witness, yes)
    ->  append(Failed, [failed(Literal, Instance, Given)], More),
        Trial = trial(Held, More, Whole)
    ;   Trial = trial(Held, Failed, false)
    ).

linked(Term, Other) :- once(shared(Term, Other, _)).

shared(Term, Other, Variable) :-
    term_variables(Term, Variables), member(Variable, Variables), contains_var(Variable, Other).

holds([], yes) :- !.
holds(Literals, Verdict) :-
    comma_list(Body, Literals), !,
    callable_goal(Body, Callable),
    tabling(on),
    undoing(attempt(with_question(Callable), Verdict)).

%!  consulted(+Body, -Calls) is det.
%   Any goal that Body can come to call is an instance of one of Calls.
consulted(Body, Calls) :-
    findall(Call, called(Body, Call), First),
    trie_new(Seen),
    findall(term(Call), ( member(Start, First), reached(Start, Seen, Call) ), Calls).

reached(Goal, Seen, Call) :-
    trie_insert(Seen, Goal),
    (   Call = Goal
    ;   nonvar(Goal), own_goal(Goal, _),
        copy_term(Goal, Head), program:written(_, Head, Body),
        called(Body, Next),
        reached(Next, Seen, Call)
    ).

%   Structures are left open, so that there are only so many calls. An unknown goal is a variable.
called(Body, Call) :-
    subgoal(Body, Goal),
    (   Goal = call(Unknown), var(Unknown)
    ->  true
    ;   own_goal(Goal, _),
        Goal =.. [Name|Given], maplist(opened, Given, Kept), Call =.. [Name|Kept]
    ).

opened(Given, Kept) :- ( compound(Given) -> true ; Kept = Given ).

%!  columns(+Head, +Features, +Most, -Columns) is det.
%   For each feature, a goal over Head's variables, its first answer in up to Most training examples:
%   [Values] for its other variables, [] if it fails, or null if it is undecided.
columns(Head, Features, Most, Columns) :-
    findall(Head, ( member(Set, [pos, neg]), example(Set, _, Head) ), All),
    length(All, Count),
    Stride is max(1, ceiling(Count / Most)),
    findall(Case, ( nth0(Index, All, Case), Index mod Stride =:= 0 ), Cases),
    findall(Column, ( member(Feature, Features),
                      findall(Cell, ( member(Head, Cases), cell(Feature, Cell) ), Column) ),
            Columns).

cell(Feature, Cell) :-
    term_variables(Feature, Values),
    holds([Feature], Verdict),
    ( Verdict == yes -> Cell = [term(Values)] ; Verdict == no -> Cell = [] ; Cell = @(null) ).
