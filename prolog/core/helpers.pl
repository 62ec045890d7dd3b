:- module(helpers, []).

/** <module> The helpers on lists and clauses that tasks written for Aleph call without defining

Each is a goal of built-ins and libraries, so that an exported program can call it too.
*/

goals:provided(Goal, system:Body) :- helper(Goal, Body).

helper(aleph_member(Item, List), lists:member(Item, List)).
helper(aleph_member1(Item, List), memberchk(Item, List)).
helper(aleph_delete(Item, List, Rest), lists:select(Item, List, Rest)).
helper(aleph_delete1(Item, List, Rest), once(lists:select(Item, List, Rest))).
helper(aleph_append(Back, Front, Whole), lists:append(Front, Back, Whole)).
helper(aleph_reverse(List, Reversed), lists:reverse(List, Reversed)).
helper(aleph_subset1(Some, All), lists:subset(Some, All)).
helper(aleph_random(Number), Number is random_float).
helper(goals_to_list(Body, Goals),
       ( once(prolog_code:comma_list(Body, All)), apply:exclude(==(true), All, Goals) )).
helper(list_to_goals(Goals, Body), ( Goals = [_|_], once(prolog_code:comma_list(Body, Goals)) )).
helper(clause_to_list(Clause, Literals),
       ( Clause = (Head :- Body) -> Listed, Literals = [Head|Goals] ; Literals = [Clause] )) :-
    helper(goals_to_list(Body, Goals), Listed).
helper(list_to_clause(Literals, Clause),
       ( Literals = [Head|Goals], Clause = (Head :- Body), ( Joined -> true ; Body = true ) )) :-
    helper(list_to_goals(Goals, Body), Joined).
helper(nlits(Term, Count), ( ( Term = (_ :- _) -> OfClause ; OfBody ), length(Literals, Count) )) :-
    helper(clause_to_list(Term, Literals), OfClause),
    helper(goals_to_list(Term, Literals), OfBody).
