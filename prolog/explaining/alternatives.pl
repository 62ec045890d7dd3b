:- module(alternatives, []).
:- use_module(proofs, []).
:- use_module('../core/guards', [with_question/1]).
:- use_module('../core/printing', [read_back/2]).
:- use_module('../core/recursion', [tabled/1, tabling/1]).
:- use_module('../core/verdicts', [attempt/2, undoing/1]).

/** <module> Every way in which one step of a proof holds */

%!  way(+Handle, +Number, -Reply) is det.
%   Reply's verdict says whether the premise Handle holds in Number ways, which differ in their
%   clause or in its literals. With a yes come the fields of that step, as in proofs:step/2.
way(Handle, Number, Reply) :-
    read_back(Handle, Run-Goal),
    tabling(on),
    undoing(attempt(with_question(nth_way(Run, Goal, Number, Fields)), Verdict)),
    (   Verdict == yes
    ->  put_dict(_{verdict: yes, goal: text(Goal), term: term(Goal)}, Fields, Reply)
    ;   Reply = _{verdict: Verdict}
    ).

%!  premises(+Handle, -Reply) is det.
%   Reply has the handles of the premises in all the ways, and says if the search for them ended.
premises(Handle, _{handles: Handles, whole: @(Whole)}) :-
    read_back(Handle, Run-Goal),
    tabling(on),
    All = findall(text(Premise), distinct(Premise, premise(Run, Goal, Premise)), Handles),
    undoing(attempt(with_question(All), Verdict)),
    ( Verdict == yes -> Whole = true ; Whole = false, Handles = [] ).

premise(Run, Goal, Premise) :-
    proofs:resumed(Run-Goal, Call, Exit),
    reason(Call, Exit, clause(_, Premises)),
    Exit = Goal,
    member(Each, Premises),
    ( Each = aside(Premise) -> true ; Premise = Each ).

nth_way(Run, Goal, Number, Fields) :-
    proofs:resumed(Run-Goal, Call, Exit),
    call_nth(reason(Call, Exit, Reason), Number),
    Exit = Goal,
    proofs:described(Reason, Fields).

reason(_, Goal, clause(Ref, Premises)) :- tabled(Goal), !,
    proofs:instance(Goal, Ref, Premises),
    \+ rests_on(Premises, Goal).
reason(Call, Goal, Reason) :- proofs:reason(Call, Goal, Reason).

%   Around a cycle, a goal can be reached from itself, which is no reason.
rests_on(Premises, Goal) :-
    member(_-Premise, Premises),
    tabled(Premise),
    (   Premise =@= Goal
    ->  true
    ;   proofs:size(Premise, Size), proofs:size(Goal, Least), Size > Least,
        once(proofs:reason(Premise, Premise, clause(_, Below))),
        rests_on(Below, Goal)
    ).
