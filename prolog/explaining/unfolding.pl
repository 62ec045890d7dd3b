:- module(unfolding, [known/2, clause_for/3, uncut/3]).
:- use_module('../core/names', [own_goal/2, goal_predicate/2]).
:- use_module('../core/control', [normal/3, applied/2, guards/3, denials/3]).
:- use_module(survey, [rule/3]).
:- use_module(edit_space, [set/1]).

/** <module> A goal unfolded by one step, for repairs.pl

The result is in the normal form of control.pl, with the effect of cuts stated as conditions.
*/

%!  known(+Goal, -Normal) is semidet.
%   Goal was not known when its rule was normalised, and now it is.
known(Goal, Normal) :- unrolled(Goal, Body), \+ own_goal(Goal, _), !, normal(Body, Goal, Normal).
known(Goal, Normal) :-
    ( applied(Goal, _) -> true ; functor(Goal, maplist, _) ),
    normal(Goal, Goal, Normal),
    Normal \== Goal.

%   A built-in that applies a predicate to a list, as what it does with the first item and the rest.
unrolled(include(Test, List, In), partition(Test, List, In, _)) :- is_list(List).
unrolled(exclude(Test, List, Out), partition(Test, List, _, Out)) :- is_list(List).
unrolled(partition(Test, List, In, Out), Body) :-
    is_list(List),
    (   List = [Item|Items]
    ->  Body = ( ( call(Test, Item) -> In = [Item|Ins], Out = Outs ; In = Ins, Out = [Item|Outs] ),
                 partition(Test, Items, Ins, Outs) )
    ;   Body = ( In = [], Out = [] )
    ).
unrolled(convlist(Map, List, Mapped), Body) :-
    is_list(List),
    (   List = [Item|Items]
    ->  Body = ( ( call(Map, Item, New) -> Mapped = [New|Rest] ; Mapped = Rest ),
                 convlist(Map, Items, Rest) )
    ;   Body = ( Mapped = [] )
    ).
unrolled(foldl(Step, List, Start, End), Body) :-
    is_list(List),
    (   List = [Item|Items]
    ->  Body = ( call(Step, Item, Start, Next), foldl(Step, Items, Next, End) )
    ;   Body = ( End = Start )
    ).

%!  clause_for(+Goal, ?Ref, -Body) is nondet.
%   A clause for Goal, other than a ground fact. It applies unless an earlier one reaches its cut.
clause_for(Goal, Ref, Body) :-
    goal_predicate(Goal, Predicate),
    set(ruled(Predicate)),
    copy_term(Goal, Head, _),
    rule(Head, Own, Ref),
    guards(Goal, Ref, Guards),
    normal(Own, Head, Normal),
    foldl(unless_cut(Goal), Guards, (Goal = Head, Normal), Body).

unless_cut(Goal, Head-Guard, Body, (\+ (Goal = Head, Normal), Body)) :- normal(Guard, [], Normal).

%!  uncut(+Call, +Fact, -Normal) is det.
%   The conditions under which Call gets as far as a ground Fact, past the cuts before it.
uncut(Call, Fact, Normal) :-
    (   goal_predicate(Call, Predicate), set(ruled(Predicate)),
        ground(Fact), changes:stated(Fact, Ref),
        denials(Call, Ref, [First|Rest])
    ->  comma_list(Body, [First|Rest]), normal(Body, [], Normal)
    ;   Normal = true
    ).
