:- module(control, [construct/2, normal/3, applied/2, guards/3, denials/3, may_call/2]).
:- use_module(names, [own_goal/2]).
:- use_module(goals, [extended/3, lambda_closure/5, negated/2, subgoal/2, shares/2]).
:- use_module(program, [written/3]).

/** <module> What the control constructs of a rule mean

construct/2 names each construct once, for all that walk a rule's body. What reasons about a body
without running it starts from normal/3. The normal form is still Prolog, and has only
these constructs:

  - `(A, B)`, `(A ; B)` and `\+ A`.
  - once(A), where it matters which answer of A comes first.
  - call/N and maplist/N, where the goal or the list is not known yet. Normalise it again later.
  - `!`, only for a cut inside a branch, which the other constructs cannot express.

A cut also keeps later clauses from being tried. guards/3 gives the conditions for that.
*/

%!  construct(@Goal, -Construct) is semidet.
%   Goal is a control construct, and no predicate of the task. Construct is one of:
%
%     - `true`, `cut`, and(First, Rest), or(Either, Or) and not(Inner).
%     - if(Test, Then, Else). Test is once(If) or, for a soft cut, call(If). Else is else(Other)
%       or `none`.
%     - once(Inner) and call(Inner), in which a cut is local, and same(Inner), in which it is not.
construct(Goal, Construct) :- nonvar(Goal), \+ own_goal(Goal, _), construct_(Goal, Construct), !.

construct_(true, true).
construct_(!, cut).
construct_(_:Goal, same(Goal)).
construct_((First, Rest), and(First, Rest)).
construct_('|'(Either, Or), Construct) :- construct_((Either ; Or), Construct).
construct_((Either ; Or), if(Test, Then, else(Or))) :- conditional(Either, Test, Then).
construct_((Either ; Or), or(Either, Or)).
construct_(Goal, if(Test, Then, none)) :- conditional(Goal, Test, Then).
construct_(ignore(Goal), if(once(Goal), true, else(true))).
construct_(once(Goal), once(Goal)).
construct_(forall(If, Then), not((If, \+ Then))).
construct_(Goal, not(Inner)) :- negated(Goal, Inner).
construct_(Goal, call(Inner)) :- applied(Goal, Inner).

conditional(Goal, Test, Then) :-
    nonvar(Goal), ( Goal = (If -> Then), Test = once(If) ; Goal = (If *-> Then), Test = call(If) ).

%   An if-then-else, with only `,`, `;` and `\+`.
spelt_out(if(Test, Then, none), (Test, Then)).
spelt_out(if(Test, Then, else(Else)), (Test, Then ; \+ If, Else)) :- arg(1, Test, If).

%!  normal(+Body, +Outside, -Normal) is det.
%   Outside is a term with the variables that are used beyond Body, such as the rule's head.
normal(Body, Outside, Normal) :-
    (   last_cut(Body, Before, After)
    ->  part((once(Before), After), Outside, Normal)
    ;   part(Body, Outside, Normal)
    ).

last_cut(Body, Before, After) :-
    phrase(conjuncts(Body), Goals),
    append(Front, [Cut|Back], Goals), Cut == !,
    \+ ( member(Later, Back), Later == ! ), !,
    conjunction(Front, Before),
    conjunction(Back, After).

conjuncts(Body) --> { nonvar(Body), Body = (First, Rest) }, !, conjuncts(First), conjuncts(Rest).
conjuncts(Goal) --> [Goal].

conjunction([], true).
conjunction([Goal|Goals], Body) :- conjunction(Goals, Rest), both(Goal, Rest, Body).

both(First, Rest, Both) :-
    ( First == true -> Both = Rest ; Rest == true -> Both = First ; Both = (First, Rest) ).

part(Goal, _, call(Goal)) :- var(Goal), !.
part(Goal, Outside, Normal) :-
    (   construct(Goal, Construct)
    ->  normal_construct(Construct, Outside, Normal)
    ;   unrolled(Goal, Calls)
    ->  part(Calls, Outside, Normal)
    ;   Normal = Goal
    ).

normal_construct(true, _, true).
normal_construct(cut, _, !).
normal_construct(same(Goal), Outside, Normal) :- part(Goal, Outside, Normal).
normal_construct(call(Goal), Outside, Normal) :- normal(Goal, Outside, Normal).
normal_construct(and(First, Rest), Outside, Normal) :-
    part(First, Outside-Rest, One), part(Rest, Outside, Other), both(One, Other, Normal).
normal_construct(or(Either, Or), Outside, (One ; Other)) :-
    part(Either, Outside, One), part(Or, Outside, Other).
normal_construct(if(Test, Then, Else), Outside, Normal) :-
    once(spelt_out(if(Test, Then, Else), Goal)), part(Goal, Outside, Normal).
normal_construct(not(Goal), _, \+ Normal) :- normal(Goal, [], Normal).
normal_construct(once(Goal), Outside, Normal) :-
    normal(Goal, Outside, Inner),
    ( shares(Goal, Outside) -> Normal = once(Inner) ; Normal = Inner ).

%   Goal is maplist/N over a list of known length.
unrolled(Goal, Calls) :-
    \+ own_goal(Goal, _),
    compound(Goal), compound_name_arguments(Goal, maplist, [Closure|Lists]),
    once(( member(List, Lists), is_list(List) )),
    maplist(same_length(List), Lists, Fresh),
    rows(Fresh, Closure, Each),
    conjunction([Lists = Fresh|Each], Calls).

same_length(List, _, Fresh) :- same_length(List, Fresh).

%   A call of Closure on the first items of Lists, one on their second items, and so on.
rows([[]|_], _, []).
rows(Lists, Closure, [Call|Calls]) :-
    maplist(first_and_rest, Lists, Items, Rests),
    Call =.. [call, Closure|Items],
    rows(Rests, Closure, Calls).

first_and_rest([First|Rest], First, Rest).

%!  applied(+Call, -Goal) is semidet.
%   Call is call/N, apply/2 or a lambda with its arguments, and it is known to run Goal.
applied(Call, Goal) :-
    compound(Call), \+ own_goal(Call, _),
    compound_name_arguments(Call, Name, Arguments),
    applied(Name, Arguments, Goal).

applied(call, [Closure|Extra], Goal) :- extended(Closure, Extra, Goal).
applied(apply, [Closure, Extra], Goal) :- is_list(Extra), extended(Closure, Extra, Goal).
applied(>>, [Parameters, Body|Extra], Goal) :-
    lambda_closure(Parameters, Body, Extra, Closure, Rest), extended(Closure, Rest, Goal).

%!  may_call(+Body, -Goal) is nondet.
%   Body itself can call Goal, a control construct or not. A variable stands for any goal at all.
may_call(Body, Goal) :-
    subgoal(Body, Part),
    (   own_goal(Part, _)
    ->  Goal = Part
    ;   applied(Part, Inner)
    ->  \+ functor(Part, call, _),      % subgoal/2 has looked into that one.
        may_call(Inner, Goal)
    ;   Part = clause(Head, _)
    ->  ( Goal = Part ; may_call(Head, Goal) )
    ;   Part = retract(Head)
    ->  ( Goal = Part ; may_call(Head, Goal) )
    ;   functor(Part, Name, _), memberchk(Name, [call, apply, >>])
    ->  true
    ;   Goal = Part
    ).

%!  guards(+Call, +Ref, -Guards) is det.
%   Call gets to the clause Ref only if no earlier clause reaches a cut. Guards has a fresh
%   `Head-Guard` for each that might: it does if Head fits Call and Guard then holds.
guards(Call, Ref, Guards) :-
    findall(Call-Guard,
            ( written(Earlier, Call, Body), cut_guard(Body, Guard),
              nth_clause(_, Before, Earlier), nth_clause(_, Position, Ref), Before < Position ),
            Guards).

%!  denials(+Call, +Ref, -Denials) is det.
%   As guards/3, for a Call that is bound as far as it will be: the negation of each guard.
denials(Call, Ref, Denials) :-
    guards(Call, Ref, Guards),
    findall(\+ Guard, member(_-Guard, Guards), Denials).

%   Body reaches a cut of its clause just when Guard holds. It fails if there is no such cut.
cut_guard(Body, Guard) :- construct(Body, Construct), construct_guard(Construct, Guard).

construct_guard(cut, true).
construct_guard(same(Goal), Guard) :- cut_guard(Goal, Guard).
construct_guard(and(First, Rest), Guard) :-
    (   phrase(conjuncts(First), Goals), member(Cut, Goals), Cut == !
    ->  cut_guard(First, Guard)
    ;   findall(First-Rest-One,
                ( cut_guard(First, One) ; cut_guard(Rest, Later), both(First, Later, One) ), Ways),
        any_way(Ways, First-Rest, Guard)
    ).
construct_guard(or(Either, Or), Guard) :-
    findall(Either-Or-One, ( cut_guard(Either, One) ; cut_guard(Or, One) ), Ways),
    any_way(Ways, Either-Or, Guard).
construct_guard(Choice, Guard) :- spelt_out(Choice, Goal), cut_guard(Goal, Guard).

any_way([Body-Guard], Body, Guard).
any_way([Body-One, Body-Other], Body, (One ; Other)).
