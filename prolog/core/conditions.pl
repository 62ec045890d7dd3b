:- module(conditions, [holds/3]).
:- use_module(names, [goal_predicate/2, own/1]).
:- use_module(goals, [translated/3]).
:- use_module(program, [add_clause/2, declare_heads/1, head_predicate/2]).
:- use_module(verdicts, [budgeted/3]).
:- use_module(messages, [refuse/3]).

/** <module> The condition of an `:- if`, which is decided while its file is being read */

%!  holds(+Condition, +Place, +Clauses) is semidet.
%   Clauses wait to be loaded. They are, for the moment, if Condition names a predicate of the task.
holds(Condition, Place, Clauses) :-
    (   sub_term(Part, Condition), goal_predicate(Part, Name/_),
        ( own(Name/_) ; member(Clause, Clauses), head_predicate(Clause, Name/_) )
    ->  Needed = Clauses
    ;   Needed = []
    ),
    snapshot(( declare_heads(Needed),
               forall(member(One, Needed), catch(add_clause(nowhere, One), error(_, _), true)),
               translated(run(Place), Condition, Callable),
               budgeted(task:Callable, 20_000_000, Outcome) )),
    (   Outcome = undecided(_)
    ->  refuse(Place, "This condition ends in an error, or never. Correct it.", [])
    ;   Outcome == yes
    ).
