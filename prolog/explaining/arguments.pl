:- module(arguments, [trials/2, consulted/3, columns/4]).
:- use_module('../core/names', [own_goal/2]).
:- use_module(failures, [linked/4]).
:- use_module('../core/control', [normal/3, denials/3, may_call/2]).
:- use_module('../core/goals', [callable_goal/2, shared/3]).
:- use_module('../core/guards', [with_question/1]).
:- use_module('../core/program', [own_clause/3, origin/2, written/3]).
:- use_module('../core/examples', [example/3]).
:- use_module('../core/recursion', [tabling/1]).
:- use_module('../core/verdicts', [quiet_verdict/2, budgeted/3, rolled_back/1]).

/** <module> How each rule fares in a case, what the rules can consult, and what goes with it */

%!  trials(+Goal, -Trials) is det.
%   For each rule whose head fits Goal, or each branch of a control construct: the conditions that
%   `hold` together, and those that `fail` beside them for each choice of values. In a rule that
%   fails, other choices are `lost` at a condition that holds for some. `values` are the goals that
%   made those choices. A trial is `whole` if every condition was settled. It is `barred` by the
%   guards that hold before the cuts of earlier clauses.
trials(Goal, Trials) :-
    findall(_{rule: Number, hold: Hold, fail: Fail, values: Values, lost: Lost,
              barred: Barred, whole: @(Whole)},
            ( body(Goal, Body, Number, Denials),
              findall(term(One), ( member(\+ One, Denials), holds([One], Verdict), Verdict \== no ),
                      Barred),
              once(comma_list(Body, Literals)),
              foldl(try_literal, Literals, trial([], [], true), trial(Held, Failed, Whole)),
              findall(term(One), ( holds(Held, Verdict), Verdict == yes,
                                   member(Each, Held), literal(Each, One) ), Hold),
              findall(One, ( member(failed(_, Some), Failed), member(One, Some) ), All),
              findall(term(One), member(One-_, All), Fail),
              findall(One, ( Failed \== [], lost_instance(Held, One) ), Others),
              findall(term(One), member(One-_, Others), Lost),
              findall(term(One), ( ( member(_-Given, All) ; member(_-Given, Others) ),
                                   member(Each, Given), literal(Each, One) ), Values) ),
            Trials).

body(Goal, Body, @(null), []) :- \+ own_goal(Goal, _), !,
    normal(Goal, [], Normal),
    ( Normal = (_, _) ; Normal = (_ ; _) ; Normal = (\+ _) ; Normal \=@= Goal ), !,
    branch(Normal, Body).
body(Goal, Body, Number, Denials) :-
    copy_term(Goal, Call),
    own_clause(Goal, Own, Ref),
    denials(Call, Ref, Denials),
    normal(Own, Goal, Body),
    ( origin(Ref, learned(Number)) -> true ; Number = @(null) ).

branch(Body, Branch) :-
    ( Body = (Either ; Or) -> ( branch(Either, Branch) ; branch(Or, Branch) ) ; Branch = Body ).

%   The literals of a condition that holds.
literal(Condition, Literal) :-
    normal(Condition, [], Normal),
    once(comma_list(Normal, Literals)),
    member(Literal, Literals), Literal \== true.

lost_instance(Held, Instance) :-
    append(Before, [Literal|_], Held),
    linked(Before, Literal, Linked, _), Linked \== [],
    append(Before, [\+ Literal], Literals),
    instances(Literal-Linked, Literals, Instances),
    member(Instance, Instances).

try_literal(!, Trial, Trial) :- !.
try_literal(Literal, trial(Held, Failed, Whole), Trial) :-
    append(Held, [Literal], Longer),
    (   member(failed(Earlier, _), Failed),
        shared(Earlier, Literal, Variable), \+ shared(Held, Variable, _), Earlier \= (\+ _)
    ->  Verdict = undecided             % It needs a value that a failed condition was to give.
    ;   copy_term(Longer, Copy), holds(Copy, Verdict)
    ),
    (   Verdict == yes
    ->  Trial = trial(Longer, Failed, Whole)
    ;   Verdict == no,
        linked(Held, Literal, Linked, _),
        instances(Literal-Linked, Held, Instances)
    ->  append(Failed, [failed(Literal, Instances)], More),
        Trial = trial(Held, More, Whole)
    ;   Trial = trial(Held, Failed, false)
    ).

holds(Literals, Verdict) :- conjunction(Literals, Goal), question_verdict(Goal, Verdict).

instances(Term, Literals, Instances) :-
    conjunction(Literals, Goal),
    (   ground(Term)
    ->  Instances = [Term]
    ;   question_verdict(findall(Term, distinct(Term, Goal), Instances), Verdict), Verdict == yes
    ).

conjunction([], true) :- !.
conjunction(Literals, Goal) :- once(comma_list(Body, Literals)), callable_goal(Body, Goal).

question_verdict(Goal, Verdict) :-
    tabling(on), rolled_back(quiet_verdict(with_question(Goal), Verdict)).

%!  consulted(+Bodies, +Rules, -Lists) is det.
%   Any goal that a body can come to call is an instance of one in its list. If Rules is `with`,
%   the list also has the rules that those goals can run.
consulted(Bodies, Rules, Lists) :-
    findall(Calls,
            ( member(Body, Bodies), trie_new(Seen),
              findall(term(Call), reached(Body, Rules, Seen, Call), Calls) ),
            Lists).

reached(Body, Rules, Seen, Call) :-
    called(Body, Goal),
    trie_insert(Seen, Goal),
    (   Call = Goal
    ;   copy_term(Goal, Head), written(_, Head, Own),
        ( Rules == with, Call = (Head :- Own) ; reached(Own, Rules, Seen, Call) )
    ).

%   Structures are left open, so that there are only so many calls. An unknown goal is a variable.
called(Body, Call) :-
    may_call(Body, Goal),
    (   var(Goal)
    ->  true
    ;   own_goal(Goal, _),
        Goal =.. [Name|Given], maplist(without_structure, Given, Kept), Call =.. [Name|Kept]
    ).

without_structure(Given, Kept) :- ( compound(Given) -> true ; Kept = Given ).

%!  columns(+Head, +Features, +Most, -Columns) is det.
%   For each feature, a goal over Head's variables, its first answer in up to Most training
%   examples: [Values] for its other variables, [] if it fails, or null if it is undecided.
columns(Head, Features, Most, Columns) :-
    aggregate_all(count, training(_, Head), Count),
    Stride is max(1, ceiling(Count / Most)),
    findall(Head, ( training(Index, Head), Index mod Stride =:= 0 ), Cases),
    tabling(on),
    findall(Column, ( member(Feature, Features), column(Head, Cases, Feature, Column) ), Columns).

training(Index, Goal) :- member(Set, [pos, neg]), example(Set, Index, Goal).

%   A costly feature is left undecided, since a correlation is only a remark.
column(Head, Cases, Feature, Column) :-
    callable_goal(Feature, Goal),
    statistics(inferences, Start),
    findall(Cell,
            ( member(Head, Cases), term_variables(Feature, Values),
              statistics(inferences, Now), Left is max(1, Start + 100_000 - Now),
              rolled_back(budgeted(with_question(Goal), Left, Outcome)),
              cell(Outcome, Values, Cell) ),
            Column).

cell(yes, Values, [term(Values)]).
cell(no, _, []).
cell(undecided(_), _, @(null)).
