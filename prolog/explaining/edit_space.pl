:- module(edit_space,
          [ use_setting/1, set/1, base/2, attribute/4, relevant/1, new_part/3, about/1, aimed/1,
            swapped/5, rests/2, editable/1, altered/2, taken/1, outline/2 ]).
:- use_module('../core/names', [own_goal/2, goal_predicate/2]).
:- use_module('../core/control', [may_call/2]).
:- use_module('../core/dates', [magnitude/2]).
:- use_module(survey, [stated/1]).

/** <module> Which facts a counterfactual may edit, and into what

An edit is `Old-New`, where `[]` is no fact.

The setting is a list of:
  - base(Predicate, Attribute), whose facts may be edited. Attribute is `none` or
    at(Position, Single, Values), with Values `open` or the numbers to try, in order.
  - rests(Predicate, Bases), for each predicate that is a base or depends on one.
  - ruled(Predicate), if it has other clauses than ground facts.
  - about(Things, Links), if only facts about Things may be edited. A link is about its subject.
  - thresholds(Values), the numbers and dates that the rules name. A base has those beside them.
  - parts(Predicate, At, Things): a new fact has one of Things, or a new thing, as argument At.
  - acyclic(Orders), the lists of predicates whose facts must make no circle.
*/

%!  use_setting(+Setting) is det.
use_setting(Setting) :- b_setval(setting, Setting).

%!  set(?Item) is semidet.
%   Item is in the setting.
set(Item) :- b_getval(setting, Setting), memberchk(Item, Setting).

%!  base(+Goal, -Attribute) is semidet.
%   The facts of Goal's predicate may be edited.
base(Goal, Attribute) :-
    Goal \== [], goal_predicate(Goal, Predicate), set(base(Predicate, Attribute)).

%!  attribute(+Fact, -At, ?Single, -Values) is semidet.
%   Argument At of Fact is a value that may change.
attribute(Fact, At, Single, Values) :- base(Fact, at(At, Single, Values)).

%!  relevant(+Edit) is semidet.
%   Edit is about the case, and takes no part from another.
relevant(Old-New) :-
    ( Old == [] -> about(New) ; about(Old) ),
    forall(( new_part(Old-New, Part, Own), nonvar(Part) ), memberchk(Part, Own)).

%!  new_part(+Edit, -Part, -Own) is nondet.
%   The edit brings Part into a place that takes only Own things, or a new one.
new_part(Old-New, Part, Own) :-
    New \== [], goal_predicate(New, Predicate),
    b_getval(setting, Setting), member(parts(Predicate, At, Own), Setting),
    arg(At, New, Part),
    \+ ( Old \== [], arg(At, Old, Was), Was == Part ).

%!  about(+Fact) is semidet.
%   Fact is about one of the things that may be edited, or could be.
about(Fact) :- \+ \+ aimed(Fact).

%!  aimed(?Fact) is nondet.
%   As about/1, but an open place is filled with one of the things if need be.
aimed(Fact) :-
    (   set(about(Things, Links)), compound(Fact),
        \+ ( subject(Fact, Links, Thing), nonvar(Thing), memberchk(Thing, Things) )
    ->  subject(Fact, Links, Thing), member(Thing, Things)
    ;   true
    ).

subject(Fact, Links, Thing) :-
    functor(Fact, Name, _), ( memberchk(Name, Links) -> At = 1 ; true ), arg(At, Fact, Thing).

%!  swapped(+Fact, +At, ?Old, ?New, ?Other) is semidet.
%   Other is Fact with New for Old as argument At.
swapped(Fact, At, Old, New, Other) :-
    Fact =.. [Name|Arguments],
    nth1(At, Arguments, Old, Rest),
    nth1(At, Others, New, Rest),
    Other =.. [Name|Others].

%!  rests(+Goal, -Bases) is semidet.
%   Goal is the task's, and edits to the predicates Bases could change it.
rests(Goal, Bases) :-
    own_goal(Goal, _), goal_predicate(Goal, Predicate), set(rests(Predicate, Bases)).

%!  editable(+Body) is semidet.
%   Edits could change the answers of Body.
editable(Body) :- may_call(Body, Part), ( var(Part) ; rests(Part, _) ), !.

%!  altered(+Old, ?New) is nondet.
altered(Old, New) :-
    attribute(Old, At, _, Values),
    swapped(Old, At, Was, Value, New),
    (   var(Value), is_list(Values), magnitude(Was, From)
    ->  findall(Gap-Number,
                ( member(Number, Values), magnitude(Number, To), Gap is abs(To - From) ), Pairs),
        keysort(Pairs, Nearest),
        member(_-Value, Nearest)
    ;   true
    ),
    Value \== Was.

%!  taken(+Fact) is semidet.
%   Fact is there already, or another value for it is.
taken(Fact) :-
    (   attribute(Fact, At, single, _)
    ->  swapped(Fact, At, _, key, Key), swapped(Fact, At, _, _, Rival)
    ;   Key = Fact, Rival = Fact
    ),
    ground(Key),
    stated(Rival), !.

%!  outline(+Edit, -Outline) is det.
%   Numbers are tried nearest first, so one in each direction is enough.
outline(Old-New, Old-Outline) :-
    (   attribute(New, At, _, [_|_]), swapped(New, At, Number, Side, Outline),
        magnitude(Number, _)
    ->  ( Old == [] -> Side = any ; arg(At, Old, Was), compare(Side, Was, Number) )
    ;   Outline = New
    ).
