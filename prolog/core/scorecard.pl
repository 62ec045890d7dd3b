:- module(scorecard,
          [ install/6, weighted/1, weighed/3, weighing/2, rule_body/3, rival/2 ]).
:- use_module(names, [own/1, stored_head/2, goal_predicate/2]).
:- use_module(program, [set_learned/1, learned/2, origin/2, own_clause/3, clause_parts/3]).
:- use_module(printing, [read_back/2]).
:- use_module(guards, [with_question/1]).
:- use_module(verdicts, [fresh_verdict/3]).

/** <module> Weighted rules

Rule N is the clause `points(Head, N, Points) :- Body`, and number 0 is the base. One plain clause
for each target adds the points up. A verdict proves each rule on its own, so that a rule which is
undecided matters only if its points could change the result.
*/

%   The decision is the least total for a yes, or `most` where the class with most points wins.
:- dynamic points_name/1, decision/1.

%!  install(+Texts, +Points, +Targets, +Bases, +Decision, -Done) is det.
%   Targets has [Name, Arity] for each. Bases has [Base], or [Base, Class] for each class.
install(Texts, Points, Targets, Bases, Decision, @(null)) :-
    ( points_name(_) -> true ; free_name(points, Free), assertz(points_name(Free)) ),
    retractall(decision(_)),
    assertz(decision(Decision)),
    length(Texts, Count),
    findall(nowhere-Clause,
            ( target(Targets, Head), member([Base|Class], Bases),
              ( Class = [Label] -> class(Head, Label) ; true ),
              points_goal(Head, 0, Base, Clause)
            ; target(Targets, Head), deciding(Decision, Count, Head, Clause) ),
            Frame),
    findall(learned(Number)-(Goal :- Body),
            ( nth1(Number, Texts, Text), nth1(Number, Points, Its),
              read_back(Text, Rule), clause_parts(Rule, Head, Body),
              points_goal(Head, Number, Its, Goal) ),
            Rules),
    append(Frame, Rules, Clauses),
    set_learned(Clauses).

free_name(Name, Free) :-
    ( own(Name/3) -> atom_concat(rule_, Name, Next), free_name(Next, Free) ; Free = Name ).

target(Targets, Head) :- member([Name, Arity], Targets), functor(Head, Name, Arity).

points_goal(Head, Number, Points, Goal) :- points_name(Name), Goal =.. [Name, Head, Number, Points].

deciding(most, Count, Head,
         (Head :- aggregate_all(max(Total, Label), (Base, Sum), max(_, Class)))) :- !,
    class(Head, Class), rival(Head, Rival), class(Rival, Label),
    points_goal(Rival, 0, _, Base),
    sum(Count, Rival, Total, Sum).
deciding(Needed, Count, Head, (Head :- Sum, Total >= Needed)) :- sum(Count, Head, Total, Sum).

sum(Count, Head, Total,
    (must_be(ground, Head), aggregate_all(sum(Points), (Each, once(Goal)), Total))) :-
    (   own(between/3)
    ->  numlist(0, Count, Numbers), Each = nth0(_, Numbers, Number)
    ;   Each = between(0, Count, Number)
    ),
    points_goal(Head, Number, Points, Goal).

class(Goal, Class) :- functor(Goal, _, Arity), arg(Arity, Goal, Class).

%!  rival(+Goal, -Rival) is det.
%   Rival is about the same case, with its class left open.
rival(Goal, Rival) :-
    Goal =.. Parts, once(append(Case, [_], Parts)), append(Case, [_], Open), Rival =.. Open.

%!  weighted(+Goal) is semidet.
%   Goal is ground, and weighted rules decide it.
weighted(Goal) :- ground(Goal), installed, goal_predicate(Goal, Target), once(learned(Target, _)),
    \+ points_goal(_, _, _, Goal).

installed :- points_name(Name), once(learned(Name/3, _)).

%!  rule_body(?Head, -Number, -Callable) is nondet.
%   The learned rule Number, crisp or weighted, fits Head, and holds of it if Callable does.
rule_body(Head, Number, task:Body) :-
    ( installed -> points_goal(Head, _, _, Goal) ; Goal = Head ),
    stored_head(Goal, Stored),
    learned(_, Ref),
    origin(Ref, learned(Number)),
    clause(task:Stored, Body, Ref).

rule_points(Head, Number, Points) :-
    points_goal(Head, Number, Points, Goal), own_clause(Goal, _, _).

%!  weighed(+Goal, -Outcome, -Trials) is det.
%   Outcome is as for budgeted/3. Trials has trial(Head, Number, Points, Outcome) for each rule
%   that fits the case of Goal, whatever its class.
weighed(Goal, Outcome, Trials) :-
    ( decision(most) -> rival(Goal, Head) ; Head = Goal ),
    findall(trial(Head, Number, Points, Its),
            ( rule_body(Head, Number, Body), once(rule_points(Head, Number, Points)),
              fresh_verdict(with_question(Body), _, Its) ),
            Trials),
    findall(Head-Range, ( rule_points(Head, 0, Base), range(Head, Base, Trials, Range) ), Ranges),
    ( decision(Needed), integer(Needed) -> Last = [no-(Needed-Needed)] ; Last = [] ),
    append(Ranges, Last, Contest),
    (   ( stated(Goal) ; wins(Goal, Contest, surely) )
    ->  Outcome = yes
    ;   wins(Goal, Contest, possibly)
    ->  Outcome = undecided(_), memberchk(trial(_, _, _, Outcome), Trials)
    ;   Outcome = no
    ).

%   The background's own clauses for a target hold beside the learned rules.
stated(Goal) :-
    stored_head(Goal, Stored), clause(task:Stored, Body, Ref), \+ learned(_, Ref),
    fresh_verdict(with_question(task:Body), yes, _).

range(Head, Base, Trials, Low-High) :-
    aggregate_all(sum(Points), member(trial(Head, _, Points, yes), Trials), Sure),
    Open = member(trial(Head, _, Points, undecided(_)), Trials),
    aggregate_all(sum(min(Points, 0)), Open, Less),
    aggregate_all(sum(max(Points, 0)), Open, More),
    Low is Base + Sure + Less,
    High is Base + Sure + More.

%   On a tie the earlier one wins.
wins(Goal, Contest, How) :-
    append(Earlier, [Goal-Own|Later], Contest), !,
    forall(member(_-Other, Earlier), ( margin(How, Own, Other, Margin), Margin > 0 )),
    forall(member(_-Other, Later), ( margin(How, Own, Other, Margin), Margin >= 0 )).

margin(surely, Low-_, _-High, Low - High).
margin(possibly, _-High, Low-_, High - Low).

%!  weighing(+Goal, -Reply) is det.
%   The verdict on a weighted Goal. Each rule has its own, and the handle of the proof of that.
weighing(Goal, _{verdict: Verdict, rules: Rules}) :-
    weighed(Goal, Outcome, Trials),
    functor(Outcome, Verdict, _),
    findall(_{number: Number, verdict: Its, term: term(Term), handle: text(Handle)},
            ( member(trial(Head, Number, Points, Found), Trials),
              functor(Found, Its, _),
              points_goal(Head, Number, Points, Term),
              ( Its == yes -> Shown = Term ; Shown = (\+ Term) ),
              Handle = ran([], Shown, Shown)-Shown ),
            Rules).
