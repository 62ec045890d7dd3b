:- module(directions, [rows/3, trial/3, relations/1]).
:- use_module('../core/examples', [example/3]).
:- use_module('../core/goals', [callable_goal/2]).
:- use_module('../core/names', [own/1, stored_head/2]).
:- use_module('../core/program', [facts_only/1, own_clause/3]).
:- use_module('../core/verdicts', [budgeted/3]).

/** <module> How a predicate can be called, when the task does not say */

:- table samples/1.

%!  rows(+Name, +Arity, -Count) is det.
%   The size of a table of ground facts, which can be called in any way; otherwise 0.
rows(Name, Arity, Count) :-
    functor(Fact, Name, Arity),
    (   facts_only(Name/Arity), stored_head(Fact, Stored),
        predicate_property(task:Stored, number_of_clauses(Count))
    ->  true
    ;   Count = 0
    ).

%!  trial(+Name, +Signs, -Reply) is det.
%   Call Name with values of the task at each `+`. Reply is `unsafe` if a call needs more
%   arguments, leaves one unbound or does not end; otherwise `answers` or `nothing`.
trial(Name, Signs, Reply) :-
    samples(Values),
    findall(Outcome, ( limit(400, maplist(argument(Values), Signs, Arguments)),
                       Goal =.. [Name|Arguments],
                       outcome(Goal, Outcome),
                       ( Outcome == unsafe -> ! ; true ) ), Outcomes),
    once(( member(Reply, [unsafe, answers]), memberchk(Reply, Outcomes) ; Reply = nothing )).

argument(Values, +, Value) :- member(Value, Values).
argument(_, -, _).

outcome(Goal, Outcome) :-
    callable_goal(Goal, Callable),
    budgeted(findall(Goal, task:Callable, Answers), 100_000, Verdict),
    (   Verdict == yes
    ->  ( Answers == [] -> Outcome = nothing ; ground(Answers) -> Outcome = answers ; Outcome = unsafe )
    ;   ( Verdict == undecided(budget) ; sub_term(Part, Verdict), Part == instantiation_error )
    ->  Outcome = unsafe
    ;   Outcome = nothing
    ).

samples(Values) :-
    findall(Value, limit(20, distinct(Value, sample(Value))), Values).

sample(Value) :- member(Value, [1, 2]).
sample(Value) :-
    (   limit(2, example(pos, _, Goal))
    ;   own(Name/Arity), facts_only(Name/Arity), functor(Goal, Name, Arity), once(own_clause(Goal, _, _))
    ),
    compound(Goal), arg(_, Goal, Value), ground(Value).

%!  relations(-Reply) is det.
%   The distinct values at each argument of the examples, and of each predicate that can list its
%   ground answers.
relations(Reply) :-
    findall(_{name: term(Name), target: Target, rows: Count, columns: term(Columns)},
            ( relation(Name/Arity, Target, Rows),
              length(Rows, Count), Count > 0, Arity > 0, ground(Rows),
              findall(Values, ( between(1, Arity, N), maplist(arg(N), Rows, All), sort(All, Values) ),
                      Columns) ),
            Reply).

relation(Name/Arity, 1, Rows) :-
    distinct(Name/Arity, ( example(pos, _, First), functor(First, Name, Arity) )),
    functor(Goal, Name, Arity),
    findall(Goal, ( member(Set, [pos, neg]), example(Set, _, Goal) ), Rows).
relation(Name/Arity, 0, Rows) :-
    own(Name/Arity),
    functor(Goal, Name, Arity),
    \+ example(pos, _, Goal),
    callable_goal(Goal, Callable),
    budgeted(findall(Goal, task:Callable, Rows), 20_000_000, yes).
