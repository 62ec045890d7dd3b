:- module(control, [normal/3, applied/2, guards/3, denials/3, may_call/2]).
:- use_module(names, [own_goal/2]).
:- use_module(goals, [extended/3, subgoal/2, shares/2]).
:- use_module(program, [written/3]).

/** <module> What the control constructs of a rule mean

A rule's body is read here once, for everything that reasons about it without running it. The
normal form is still Prolog, and has only these constructs:

  - `(A, B)`, `(A ; B)` and `\+ A`.
  - once(A), where it matters which answer of A comes first.
  - call/N and maplist/N, where the goal or the list is not known yet. Normalise it again later.
  - `!`, only for a cut inside a branch, which the other constructs cannot express.

A cut also keeps later clauses from being tried. guards/3 gives the conditions for that.
*/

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
part(Goal, _, Goal) :- own_goal(Goal, _), !.
part(Goal, Outside, Normal) :- synonym(Goal, Same), !, part(Same, Outside, Normal).
part(Goal, Outside, Normal) :- applied(Goal, Inner), !, normal(Inner, Outside, Normal).
part((First, Rest), Outside, Normal) :- !,
    part(First, Outside-Rest, One),
    part(Rest, Outside, Other),
    both(One, Other, Normal).
part((Either ; Or), Outside, (One ; Other)) :- !,
    (   conditional(Either, If, Taken)
    ->  part(Taken, Outside, One), part((\+ If, Or), Outside, Other)
    ;   part(Either, Outside, One), part(Or, Outside, Other)
    ).
part(Goal, Outside, Normal) :- conditional(Goal, _, Taken), !, part(Taken, Outside, Normal).
part(\+ Goal, _, \+ Normal) :- !, normal(Goal, [], Normal).
part(once(Goal), Outside, Normal) :- !,
    normal(Goal, Outside, Inner),
    ( shares(Goal, Outside) -> Normal = once(Inner) ; Normal = Inner ).
part(Goal, _, Goal).

synonym(_:Goal, Goal).
synonym('|'(Either, Or), (Either ; Or)).
synonym(not(Goal), \+ Goal).
synonym(tnot(Goal), \+ Goal).           % They agree on which goals are true.
synonym(forall(If, Then), \+ (If, \+ Then)).
synonym(ignore(Goal), (Goal -> true ; true)).
synonym(Goal, Calls) :-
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

conditional(Goal, If, Taken) :-
    nonvar(Goal),
    (   Goal = (If -> Then)
    ->  Taken = (once(If), Then)
    ;   Goal = (If *-> Then), Taken = (call(If), Then)
    ).

%!  applied(+Call, -Goal) is semidet.
%   Call is call/N, apply/2 or a lambda with its arguments, and it is known to run Goal.
applied(Call, Goal) :-
    compound(Call), \+ own_goal(Call, _),
    compound_name_arguments(Call, Name, Arguments),
    applied(Name, Arguments, Goal).

applied(call, [Closure|Extra], Goal) :- extended(Closure, Extra, Goal).
applied(apply, [Closure, Extra], Goal) :- is_list(Extra), extended(Closure, Extra, Goal).
applied(>>, [Given, Body0|Extra], Goal) :-
    nonvar(Given),
    ( Given = Free/Own -> true ; Free = [], Own = Given ),
    is_list(Own),
    copy_term(Free-Own-Body0, Free-Parameters-Body),
    append(Parameters, Rest, Extra),
    extended(Body, Rest, Goal).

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
cut_guard(Body, _) :- var(Body), !, fail.
cut_guard(!, true).
cut_guard('|'(Either, Or), Guard) :- cut_guard((Either ; Or), Guard).
cut_guard((First, Rest), Guard) :-
    (   phrase(conjuncts(First), Goals), member(Cut, Goals), Cut == !
    ->  cut_guard(First, Guard)
    ;   findall((First, Rest)-One,
                ( cut_guard(First, One) ; cut_guard(Rest, Later), both(First, Later, One) ), Ways),
        any_way(Ways, (First, Rest), Guard)
    ).
cut_guard((Either ; Or), Guard) :-
    findall((Either ; Or)-One,
            (   cut_guard(Either, One)
            ;   cut_guard(Or, Later),
                ( conditional(Either, If, _) -> both(\+ If, Later, One) ; One = Later )
            ),
            Ways),
    any_way(Ways, (Either ; Or), Guard).
cut_guard(Choice, Guard) :- conditional(Choice, _, Taken), cut_guard(Taken, Guard).

any_way([Body-Guard], Body, Guard).
any_way([Body-One, Body-Other], Body, (One ; Other)).
