:- module(cooccurrence, [allowed/5, partner/3]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [clumped/2, member/2, nth0/3]).
:- use_module('../core/names', [stored_head/2]).

/** <module> Which values of one subject occur together in the data

A test is [flag, Name], [category, Name, Value], or [bound, Name, Number, Side] with the Side
`=<` or `>=`.
*/

%!  allowed(+Test, +Others, +Things, +Ample, -Count) is det.
%   Count of the tests in Others come before the first that the data rules out beside Test: no
%   subject passes both, though Ample subjects would if the tests were independent. Things is the
%   number of subjects, which is needed only for two flags.
allowed(Test, Others, Things, Ample, Count) :-
    (   nth0(Count, Others, Other), ruled_out(Test, Other, Things, Ample)
    ->  true
    ;   length(Others, Count)
    ).

ruled_out(First, Second, Things, Ample) :-
    sort(1, @>=, [First, Second], [One, Other]),    % flags, then categories, then bounds
    goals(One, Subject, _, Fact, Test),
    goals(Other, Subject, _, OtherFact, OtherTest),
    \+ ( Fact, Test, OtherFact, OtherTest ),
    (   Other = [flag, _]
    ->  count(Fact, Passing), All = Things
    ;   count((Fact, Test, OtherFact), Passing), Passing >= Ample, count(OtherFact, All)
    ),
    count((OtherFact, OtherTest), OthersPassing),
    Passing * OthersPassing >= Ample * max(All, 1).

count(Goal, Count) :- aggregate_all(count, Goal, Count).

%   Fact gives Subject a Value, which passes if Test then holds.
goals(Test, Subject, Value, clause(task:Stored, true), Passes) :-
    parts(Test, Subject, Value, Parts, Passes),
    Fact =.. Parts,
    stored_head(Fact, Stored).

parts([flag, Name], Subject, _, [Name, Subject], true).
parts([category, Name, Wanted], Subject, Value, [Name, Subject, Value], Value == Wanted).
parts([bound, Name, Limit, Side], Subject, Value, [Name, Subject, Value], (number(Value), Passes)) :-
    Passes =.. [Side, Value, Limit].

%!  partner(+Test, +Present, -Value) is det.
%   A value for the attribute of the test Present, from the subjects that pass Test: their
%   commonest category, or the nearest of their numbers.
partner(Test, Present, term(Best)) :-
    goals(Test, Subject, _, Fact, Passes),
    goals(Present, Subject, Value, OtherFact, _),
    findall(Value, ( Fact, Passes, OtherFact ), Values),
    (   Present = [bound, _, Now, _]
    ->  aggregate_all(min(Gap, V), ( member(V, Values), number(V), Gap is abs(V - Now) ),
                      min(_, Best))
    ;   msort(Values, Sorted), clumped(Sorted, Counts),
        aggregate_all(max(N, V), member(V-N, Counts), max(_, Best))
    ).
