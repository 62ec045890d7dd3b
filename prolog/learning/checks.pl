:- module(checks, [survey/3]).
:- use_module('../core/examples', [example/3, example_place/3]).
:- use_module('../core/goals', [subgoal/2, provided/2]).
:- use_module('../core/names', [goal_predicate/2, library_goal/1, own/1]).
:- use_module('../core/program', [defined/1]).

/** <module> What the checks of a task's declarations need to know of its program and examples */

%!  survey(+Heads, +Bodies, -Reply) is det.
%   Heads and Bodies are the templates of modes. Reply has the heads, by index, that some positive
%   fits; the positives that fit none although one has their predicate; for each body, the
%   predicates that it calls and those of them that do not exist; and those that the task defines.
survey(Heads, Bodies, _{fitted: Fitted, misfits: Misfits, calls: Calls, defined: Defined}) :-
    maplist(opened, Heads, Goals),
    findall(N, ( nth0(N, Goals, Goal), \+ \+ example(pos, _, Goal) ), Fitted),
    findall(_{goal: text(Goal), file: File, line: Line}, misfit(Goals, Goal, File:Line), Misfits),
    maplist(calls, Bodies, Calls),
    findall([Name, Arity], defined(Name/Arity), Defined).

opened(Template, Goal) :- mapsubterms(marker, Template, Goal).

marker(Term, _) :- compound(Term), compound_name_arity(Term, Sign, 1), memberchk(Sign, [+, -, #]).

misfit(Heads, Goal, Place) :-
    example(pos, Index, Goal),
    \+ memberchk(Goal, Heads),
    \+ \+ ( functor(Goal, Name, Arity), functor(Any, Name, Arity), memberchk(Any, Heads) ),
    example_place(pos, Index, Place).

calls(Template, _{all: All, undefined: Undefined}) :-
    findall([Name, Arity], ( subgoal(Template, Goal), goal_predicate(Goal, Name/Arity) ), All),
    findall([Name, Arity],
            (   opened(Template, Body), subgoal(Body, Goal), goal_predicate(Goal, Name/Arity),
                \+ own(Name/Arity), \+ provided(Goal, _), \+ library_goal(Goal) ),
            Undefined).
