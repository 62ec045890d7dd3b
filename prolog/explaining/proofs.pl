:- module(proofs, []).
:- use_module('../core/names', [own_goal/2, goal_predicate/2]).
:- use_module('../core/control', [applied/2, denials/3]).
:- use_module('../core/goals', [callable_goal/2]).
:- use_module('../core/graph', [changes/1]).
:- use_module('../core/globals', [bindings/1]).
:- use_module('../core/guards', [with_question/1]).
:- use_module('../core/program', [own_clause/3, origin/2]).
:- use_module('../core/recursion', [tabled/1, tabling/1]).
:- use_module('../core/printing', [read_back/2, term_text/2]).
:- use_module('../core/verdicts', [budget/1, budgeted/3, undoing/1]).
:- use_module('../core/messages', [refuse/2]).

/** <module> Proofs, one step at a time

A premise is `Run-Goal`, with Goal as the finished proof has it. Run is `exact` for a goal that was
called just so. Otherwise it is ran(Setup, Call, Exit): goals that restore the task's state and
constraints, the goal as Prolog called it, and as that call left it. Calling it the same way again
retraces the same clause and the same branches, cuts included. A condition that had to fail is no
premise, but is kept beside them as aside(Premise): that of an if-then-else, or the guard before the
cut of an earlier clause.
*/

%!  step(+Handle, -Step) is det.
%   Handle is the text of a premise that holds, and Step says why it does.
step(Handle, Step) :-
    read_back(Handle, Run-Goal),
    amply(explained(Run, Goal, Fields), Outcome),
    (   cyclic_term(Goal)
    ->  refuse("This proof holds a term that contains itself, which cannot be shown. \c
                Ask for less depth.", [])
    ;   Outcome == yes
    ->  put_dict(_{goal: text(Goal), term: term(Goal)}, Fields, Step)
    ;   term_text(Goal, Text),
        refuse("The proof of ~s cannot be retraced: it is too large, or rests on chance. \c
                Ask for less depth.", [Text])
    ).

%   To retrace a search takes more steps than the search did.
amply(Goal, Outcome) :-
    tabling(on),
    budget(Budget),
    Ample is 100 * Budget,
    undoing(budgeted(with_question(Goal), Ample, Outcome)).

%   Bring back the state in which Premise was called.
resumed(Premise, Call, Exit) :-
    ran(Premise, Setup, Call, Exit), b_setval(retracing, true), maplist(run, Setup).

explained(Run, Goal, Fields) :-
    resumed(Run-Goal, Call, Exit),
    reason(Call, Exit, Reason),
    Exit = Goal,
    described(Reason, Fields).

ran(exact-Goal, [], Goal, Goal).
ran(ran(Setup, Call, Exit)-_, Setup, Call, Exit).

run(Goal) :- callable_goal(Goal, Callable), call(Callable).

reason(_, Goal, absent) :- negation(Goal), !.
reason(_, Goal, builtin) :- \+ own_goal(Goal, _), !.
reason(_, Goal, clause(Ref, Premises)) :- tabled(Goal), !,
    size(Goal, Size),
    instance(Goal, Ref, Premises),
    proof_size(Premises, Size).
reason(Call, Goal, clause(Ref, Premises)) :-
    resolved(Call, Ref, Premises),
    copy_term(Call, Exit, _),
    Exit =@= Goal,
    Call = Goal.

described(absent, _{kind: absent, premises: []}).
described(builtin, _{kind: builtin, premises: []}).
described(clause(Ref, Premises), Fields) :-
    maplist(handle, Premises, Handles),
    ( origin(Ref, Place) -> true ; Place = nowhere ),
    ( program:written(Ref, _, _) -> Kind = rule ; Kind = fact ),
    (   Place = learned(Number)
    ->  Fields = _{kind: learned, rule: Number, premises: Handles}
    ;   ( Place = File:Line ; Place = built(File:Line) )
    ->  Fields = _{kind: Kind, file: File, line: Line, premises: Handles}
    ;   Place == supposed
    ->  Fields = _{kind: Kind, supposed: @(true), premises: Handles}
    ;   Fields = _{kind: Kind, premises: Handles}
    ).

handle(aside(Premise), _{handle: text(Premise), aside: @(true)}) :- !.
handle(Premise, _{handle: text(Premise), aside: @(false)}).

%!  resolved(?Goal, -Ref, -Premises) is nondet.
%   Goal's solutions in Prolog's order, each with its clause and the literals that it ran.
resolved(Goal, Ref, Premises) :-
    copy_term(Goal, Call, _),
    prolog_current_choice(Cut),
    own_clause(Goal, Body, Ref),
    body(Body, Cut, Own, []),
    denials(Call, Ref, Denials),
    findall(aside(exact-Denial), member(Denial, Denials), Premises, Own).

body(Goal, _) --> { var(Goal) }, !, { instantiation_error(Goal) }.
body(_:Goal, Cut) --> !, body(Goal, Cut).
body(Goal, _) --> { own_goal(Goal, _) }, !, literal(Goal).
body(true, _) --> !.
body(!, Cut) --> !, { prolog_cut_to(Cut) }.
body((First, Rest), Cut) --> !, body(First, Cut), body(Rest, Cut).
body((Either ; Or), Cut) --> !,
    (   { subsumes_term((_ -> _), Either), Either = (If -> Then) }
    ->  ( opaque(If) -> body(Then, Cut) ; failed(If), body(Or, Cut) )
    ;   { subsumes_term((_ *-> _), Either), Either = (If *-> Then) }
    ->  ( opaque(If) *-> body(Then, Cut) ; failed(If), body(Or, Cut) )
    ;   ( body(Either, Cut) ; body(Or, Cut) )
    ).
body('|'(Either, Or), Cut) --> !, body((Either ; Or), Cut).
body((If -> Then), Cut) --> !, ( opaque(If) -> body(Then, Cut) ).
body((If *-> Then), Cut) --> !, opaque(If), body(Then, Cut).
body(once(Goal), _) --> !, ( opaque(Goal) -> [] ).
body(ignore(Goal), Cut) --> !, body((Goal -> true ; true), Cut).
body(Call, _) --> { applied(Call, Goal) }, !, opaque(Goal).
body(Goal, _) --> literal(Goal).

opaque(Goal) --> { prolog_current_choice(Cut) }, body(Goal, Cut).

failed(If) --> { copy_term(\+ If, Denied) }, [aside(exact-Denied)].

literal(Goal) -->
    { copy_term(Goal, Call, Constraints), changes(Changes), bindings(Bindings),
      run(Goal),
      copy_term(Goal, Exit, _), append([Changes, Bindings, Constraints], Setup) },
    (   { momentary(Goal) }
    ->  [exact-Exit]
    ;   { \+ own_goal(Goal, _) ; Setup == [], ground(Call) }
    ->  [exact-Goal]
    ;   [ran(Setup, Call, Exit)-Goal]
    ).

%   Goal says nothing of values that its variables get later.
momentary(Goal) :-
    \+ own_goal(Goal, _),
    goal_predicate(Goal, Name/_),
    memberchk(Name, [\+, not, var, \==, @<, @>, @=<, @>=, compare, =@=, \=@=, findall, forall]).

negation(\+ _).
negation(not(Goal)) :- \+ own_goal(not(Goal), _).
negation(tnot(Goal)) :- \+ own_goal(tnot(Goal), _).

%!  size(+Goal, -Size) is semidet.
%   The smallest proof of a tabled Goal has Size steps. Since each premise's is smaller, no goal
%   in such a proof supports itself.
:- table smallest(_, min).

size(Goal, Size) :- copy_term(Goal, Copy), smallest(Copy, Size), Copy =@= Goal.

smallest(Goal, Size) :-
    findall(Premises, instance(Goal, _, Premises), Instances),
    member(Premises, Instances),
    proof_size(Premises, Size).

instance(Goal, Ref, Premises) :-
    copy_term(Goal, General),
    resolved(Goal, Ref, Premises),
    Goal =@= General.

proof_size([], 1).
proof_size([Run-Final|Premises], Size) :-
    ran(Run-Final, _, _, Goal),
    ( tabled(Goal) -> size(Goal, Own) ; Own = 1 ),
    proof_size(Premises, Rest),
    Size is Own + Rest.
proof_size([aside(_)|Premises], Size) :- proof_size(Premises, Size).
