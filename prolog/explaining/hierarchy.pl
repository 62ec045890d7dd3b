:- module(hierarchy, [above/3, circle/3, ancestors/3, apart/4]).
:- use_module(survey, [stated/1]).

/** <module> Chains of facts that lead upwards

Links are the names of the predicates that lead from a thing to its kind, or to its parent.
*/

link(Links, Below, Above, Fact) :- member(Name, Links), Fact =.. [Name, Below, Above], stated(Fact).

is_kind(Links, Thing) :- link(Links, _, Thing, _), !.

%!  above(+Links, +Thing, -Above) is det.
%   All that Links lead to from Thing, nearest first.
above(Links, Thing, Above) :-
    trie_new(Seen), trie_insert(Seen, Thing), climb([Thing], Links, Seen, Above).

climb([], _, _, []) :- !.
climb(Level, Links, Seen, Above) :-
    findall(Up, ( member(Thing, Level), link(Links, Thing, Up, _), trie_insert(Seen, Up) ), Next),
    append(Next, Rest, Above),
    climb(Next, Links, Seen, Rest).

%!  ancestors(+Links, +Thing, -Reply) is det.
%   As above/3, for Python.
ancestors(Links, Thing, term(Above)) :- above(Links, Thing, Above).

%!  apart(+Links, +One, +Other, -Distance) is det.
%   How far two concepts are, by way of an ancestor. One as specific as the other is nearer.
apart(Links, One, Other, Distance) :-
    above(Links, One, Mine), above(Links, Other, Theirs),
    (   nth0(Up, [One|Mine], Both), memberchk(Both, [Other|Theirs])
    ->  once(nth0(Down, [Other|Theirs], Both)), Path is Up + Down
    ;   length(Theirs, Depth), Path is 10 + Depth
    ),
    height(Links, One, Height),
    ( height(Links, Other, Height) -> Distance = Path ; Distance is Path + 3 ).

height(Links, Kind, Height) :-
    ( link(Links, Below, Kind, _), is_kind(Links, Below) -> Height = above_kinds ; Height = low ).

%!  circle(+Orders, +Added, -Facts) is semidet.
%   Facts lead back from the end of an Added fact to its start, by the Links of one of Orders.
circle(Orders, Added, Facts) :-
    member(Fact, Added),
    Fact =.. [Name, Start, End],
    member(Links, Orders),
    memberchk(Name, Links),
    trie_new(Seen),
    path(Links, End, Start, Seen, Facts), !.

path(_, To, To, _, []).
path(Links, From, To, Seen, [Fact|Facts]) :-
    trie_insert(Seen, From), link(Links, From, Next, Fact), path(Links, Next, To, Seen, Facts).
