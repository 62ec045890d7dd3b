:- module(similarity, [nearest/7, among/4]).
:- use_module('../core/dates', [magnitude/2]).
:- use_module('../core/names', [stored_head/2, goal_predicate/2]).
:- use_module('../core/goals', [callable_goal/2]).
:- use_module('../core/graph', [reachable/2]).
:- use_module('../core/guards', [with_question/1]).
:- use_module('../core/program', [facts_only/1]).
:- use_module('../core/examples', [example/3]).
:- use_module('../core/verdicts', [fresh_verdict/2]).
:- use_module(hierarchy, [above/3]).

/** <module> The case that is most like another, by the facts about the things in them

A view is the facts of one predicate that have a thing in one place, with the names of things left
out. Each view adds between 0 and 1 to a distance, so most rivals are out after a view or two.

The task is task(Links, Types, Modes): the predicates that give kinds, the types of the examples'
things, and the templates of the modes.
*/

%!  nearest(+Goal, +Pattern, +Sets, +Skipped, +Wanted, +Task, -Reply) is det.
%   Of the examples in Sets that fit Pattern and get the verdict Wanted, the one whose things in
%   the open places are most like Goal's. Reply says how many were compared, and if that was all.
%   Those in Skipped are left out.
nearest(Goal, Pattern, Sets, Skipped, Wanted, Task, Reply) :-
    copy_term(Pattern, Rival),
    term_variables(Rival, Theirs),
    Goal =.. [_|Values], Rival =.. [_|Places],
    findall(Value, ( nth1(At, Places, Place), var(Place), nth1(At, Values, Value) ), Mine),
    Rivals = ( sharing_first(Mine, Theirs, ( member(Set, Sets), example(Set, _, Rival) )),
               ground(Rival), \+ memberchk(Rival, Skipped) ),
    closest(Mine, Theirs-Rival, Rivals, has_verdict(Rival, Wanted), Task, Reply).

%!  among(+Things, +Rivals, +Task, -Reply) is det.
%   The same for a list of Rivals, each a list of things.
among(Things, Rivals, Task, Reply) :-
    closest(Things, Rival-Rival, member(Rival, Rivals), true, Task, Reply).

%   The rivals that share a thing come first, as the likeliest to be near.
sharing_first(Mine, Theirs, Rivals) :-
    (   Mine = [_, _|_]
    ->  (   nth1(At, Mine, Thing), nth1(At, Theirs, Thing), call(Rivals)
        ;   call(Rivals), maplist(\==, Mine, Theirs)
        )
    ;   call(Rivals)
    ).

has_verdict(Goal, Wanted) :-
    callable_goal(Goal, Callable), fresh_verdict(with_question(Callable), Wanted).

closest(Mine, Theirs-Rival, Rivals, Fits, Task, _{found: Found, compared: Count, all: @(All)}) :-
    statistics(inferences, Start),
    views(Task, Views),
    maplist(profile(Views), Mine, Profiles),
    connections(Views, Mine, Ties),
    Best = closest(inf, [], 0),
    (   call(Rivals),
        Best = closest(Bound, _, Before), succ(Before, Compared), nb_setarg(3, Best, Compared),
        (   foldl(add_distance(Views, Bound), Profiles, Theirs, 0, Sum),
            connections(Views, Theirs, Others),
            jaccard_distance(Ties, Others, More), Distance is Sum + More, Distance < Bound,
            call(Fits)
        ->  nb_setarg(1, Best, Distance), nb_setarg(2, Best, [term(Rival)])
        ;   true
        ),
        Bound \== inf, statistics(inferences, Now), Now - Start > 400_000
    ->  All = false
    ;   All = true
    ),
    Best = closest(_, Found, Count).

%!  views(+Task, -Views) is det.
%   views(Links, Own, Further): those of a thing of the case, and those of its parts. Each is
%   view(Thing, Fact, Shape, Ends, Span). Fact is about Thing, Shape is its values, and
%   Ends its things with their roles. A Span other than `none` is that of a lone number.
views(Task, views(Links, Own, Further)) :-
    Task = task(Links, _, Modes),
    maplist(goal_predicate, Modes, Moded),
    reachable(Moded, Called),
    append(Moded, Called, All), sort(All, Predicates),
    findall(Role-View, ( member(Predicate, Predicates), view(Task, Predicate, Role, View) ), Pairs),
    findall(View, ( member(Role-View, Pairs), Role \== part ), Own),
    findall(View, ( member(Role-View, Pairs), View = view(_, _, _, Ends, _), Role \== peer,
                    \+ memberchk(_-peer-_, Ends) ), Further).

view(Task, Name/Arity, Role, view(Thing, Fact, Shape, Ends, Span)) :-
    facts_only(Name/Arity),
    functor(Head, Name, Arity), stored_head(Head, Fact), copy_term(Fact, Sample), once(task:Sample),
    findall(Role, ( between(1, Arity, At), role(Task, Head, Sample, At, Role) ), Roles),
    Fact =.. [_|Places], Sample =.. [_|Values],
    split_places(Roles, Places, Values, Name, Ends, Shown),
    (   Shown = [Shape-Value], finite(Value, _)
    ->  once(findnsols(2000, Shape, task:Fact, Some)), convlist(finite, Some, Found),
        msort(Found, Numbers), Numbers = [Low|_], last(Numbers, High), Span is High - Low
    ;   exclude(is_float, Shown, Kept), pairs_keys(Kept, Shape), Span = none
    ),
    member(_-Role-Thing, Ends).

is_float(_-Value) :- float(Value).

split_places([], [], [], _, [], []).
split_places([Role|Roles], [Place|Places], [Value|Values], Name, Ends0, Shown0) :-
    (   Role == value
    ->  Ends0 = Ends, Shown0 = [Place-Value|Shown]
    ;   Ends0 = [Name-Role-Place|Ends], Shown0 = Shown
    ),
    split_places(Roles, Places, Values, Name, Ends, Shown).

%   A place holds a `peer` of the examples' things, a `part`, `either` of these, or a `value`.
role(task(Links, Types, Modes), Head, Sample, At, Role) :-
    functor(Head, Name, Arity), functor(Mode, Name, Arity),
    (   At == 2, memberchk(Name, Links)
    ->  Role = value
    ;   member(Mode, Modes), arg(At, Mode, Mark), ( Mark = +Type ; Mark = -Type )
    ->  (   memberchk(Type, Types)
        ->  Role = peer
        ;   ( has_facts(Type, Modes) -> Role = part ; Role = value )
        )
    ;   ( memberchk(Mode, Modes) ; At > 1, arg(At, Sample, Value), magnitude(Value, _) )
    ->  Role = value
    ;   Role = either
    ).

has_facts(Type, Modes) :-
    member(Mode, Modes), compound(Mode), arg(_, Mode, +Type),
    goal_predicate(Mode, Predicate), reachable([Predicate], Called),
    member(Base, [Predicate|Called]), facts_only(Base).

traits([], _, []) :- !.
traits(Things, view(Thing, Fact, Shape, _, _), Traits) :-
    findall(Shape, about(Things, Thing, Fact), Found), msort(Found, Traits).

about(Things, Thing, Fact) :- member(Thing, Things), task:Fact.

ends(Views, Thing, Ends) :- findall(End, end(Views, Thing, End), Found), sort(Found, Ends).

end(Views, Thing, End) :-
    member(view(Thing, Fact, _, Ends, _), Views), task:Fact, member(End, Ends).

parts(views(_, Own, Further), Thing, Parts) :-
    findall(Part, ( Further \== [], end(Own, Thing, _-Role-Part), Role \== peer, Part \== Thing ),
            Found),
    sort(Found, Parts).

kinds(Links, Thing, Kinds) :-
    (   compound(Thing)
    ->  findall(Atom, ( sub_term(Atom, Thing), atomic(Atom) ), Above)
    ;   Links == []
    ->  Above = []
    ;   above(Links, Thing, Above)
    ),
    msort([Thing|Above], Kinds).

%   The predicates that join two of Things, directly or through a third thing.
connections(_, [_], []) :- !.
connections(views(_, Own, _), Things, Ties) :-
    findall(At-To-Name,
            ( nth1(At, Things, One), nth1(To, Things, Other), At < To,
              ends(Own, One, Mine), ends(Own, Other, Theirs),
              ord_intersection(Mine, Theirs, Both), member(Name-_-_, Both) ),
            Found),
    sort(Found, Ties).

profile(Views, Thing, profile(Thing, Kinds, Near, Far)) :-
    Views = views(Links, Own, Further),
    kinds(Links, Thing, Kinds),
    small_first([Thing], Own, Near),
    parts(Views, Thing, Parts),
    small_first(Parts, Further, Far).

small_first(Things, Views, Pairs) :-
    findall(Size-(View-Traits),
            ( member(View, Views), traits(Things, View, Traits), length(Traits, Size) ), Sized),
    keysort(Sized, Sorted), pairs_values(Sorted, Pairs).

%!  add_distance(+Views, +Bound, +Profile, +Rival, +Sum0, -Sum) is semidet.
%   Add the distance of Rival from the thing of Profile. Fails once the sum reaches Bound.
add_distance(_, _, profile(Thing, _, _, _), Rival, Sum, Sum) :- Thing == Rival, !.
add_distance(Views, Bound, profile(_, Kinds, Near, Far), Rival, Sum0, Sum) :-
    Views = views(Links, _, _),
    ( Links == [], atomic(Rival) -> Least = 1 ; Least = 0 ),
    Sum1 is Sum0 + Least,
    add_views(Near, [Rival], Bound, Sum1, Sum2),
    Sum2 < Bound, kinds(Links, Rival, Theirs), jaccard_distance(Kinds, Theirs, More),
    Sum3 is Sum2 + More - Least, Sum3 < Bound,
    parts(Views, Rival, Parts),
    add_views(Far, Parts, Bound, Sum3, Sum).

add_views([], _, _, Sum, Sum).
add_views([View-Mine|Pairs], Things, Bound, Sum0, Sum) :-
    Sum0 < Bound,
    traits(Things, View, Theirs),
    arg(5, View, Span),
    (   Mine == Theirs
    ->  More = 0
    ;   Span \== none, mean(Mine, One), mean(Theirs, Other)
    ->  More is min(1, abs(One - Other) / max(Span, 1.0e-9))
    ;   jaccard_distance(Mine, Theirs, More)
    ),
    Sum1 is Sum0 + More,
    add_views(Pairs, Things, Bound, Sum1, Sum).

mean([Value], Mean) :- !, finite(Value, Mean).
mean(Values, Mean) :-
    length(Values, Count), Count > 0, maplist(finite, Values, Numbers),
    sum_list(Numbers, Sum), Mean is Sum / Count.

finite(Value, Number) :- magnitude(Value, Number), abs(Number) < inf.

%   The Jaccard distance of two sorted multisets.
jaccard_distance(One, Other, Distance) :-
    shared(One, Other, 0, Both),
    length(One, Mine), length(Other, Theirs),
    ( One == Other -> Distance = 0 ; Distance is 1 - Both / (Mine + Theirs - Both) ).

shared([A|As], [B|Bs], Count0, Count) :- !,
    (   A == B
    ->  succ(Count0, Count1), shared(As, Bs, Count1, Count)
    ;   A @< B
    ->  shared(As, [B|Bs], Count0, Count)
    ;   shared([A|As], Bs, Count0, Count)
    ).
shared(_, _, Count, Count).
