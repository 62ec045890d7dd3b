:- module(alternatives, [way/3, premises/2]).
:- use_module(proofs,
              [ restore_call/3, step_fields/2, clause_instance/3, step_reason/3, least_size/2 ]).
:- use_module('../core/guards', [with_question/1]).
:- use_module('../core/printing', [read_back/2]).
:- use_module('../core/recursion', [tabled/1, tabling/1]).
:- use_module('../core/verdicts', [quiet_verdict/2, rolled_back/1]).

/** <module> Every way in which one step of a proof holds */

%!  way(+Handle, +Number, -Reply) is det.
%   Reply's verdict says whether the premise Handle holds in Number ways, which differ in their
%   clause or in its literals. With a yes come the fields of that step, as in step/2 of proofs.pl.
way(Handle, Number, Reply) :-
    read_back(Handle, Run-Goal),
    tabling(on),
    rolled_back(quiet_verdict(with_question(nth_way(Run, Goal, Number, Fields)), Verdict)),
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
    rolled_back(quiet_verdict(with_question(All), Verdict)),
    ( Verdict == yes -> Whole = true ; Whole = false, Handles = [] ).

premise(Run, Goal, Premise) :-
    restore_call(Run-Goal, Call, Exit),
    any_reason(Call, Exit, clause(_, Premises)),
    Exit = Goal,
    member(Each, Premises),
    ( Each = aside(Premise) -> true ; Premise = Each ).

nth_way(Run, Goal, Number, Fields) :-
    restore_call(Run-Goal, Call, Exit),
    call_nth(any_reason(Call, Exit, Reason), Number),
    Exit = Goal,
    step_fields(Reason, Fields).

any_reason(_, Goal, clause(Ref, Premises)) :- tabled(Goal), !,
    clause_instance(Goal, Ref, Premises),
    \+ rests_on(Premises, Goal).
any_reason(Call, Goal, Reason) :- step_reason(Call, Goal, Reason).

%   Around a cycle, a goal can be reached from itself, which is no reason.
rests_on(Premises, Goal) :-
    member(_-Premise, Premises),
    tabled(Premise),
    (   Premise =@= Goal
    ->  true
    ;   least_size(Premise, Size), least_size(Goal, Least), Size > Least,
        once(step_reason(Premise, Premise, clause(_, Below))),
        rests_on(Below, Goal)
    ).
