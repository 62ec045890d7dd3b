:- module(loader,
          [ ready/1, start/2, unloadable/1, load/3, load_more/1, enable_tabling/1, read_facts/1 ]).
:- use_module(names,
              [ is_arithmetic/1, indicated/2, goal_predicate/2, declare_own/1, own_goal/2,
                library_goal/1, mentioned/2, own/1 ]).
:- use_module(goals, [translated/3, subgoal/2, provided/2]).
:- use_module(guards, [trust/1, forbidden/1, refuse_goal/2]).
:- use_module(graph, [reachable/2]).
:- use_module('../learning/hooks', []).
:- use_module(program, [add_clause/2, declare_dynamic/1, head_predicate/2, origin/2, written/3]).
:- use_module(facts, [stream/2, end_stream/1, add_fact/3]).
:- use_module(recursion, [retable/1, force_table/1, tabling/1]).
:- use_module(examples, [add_examples/1, example_count/2]).
:- use_module(declarations,
              [ alephs_directive/2, declared/2, declaration/2, is_command/1, start_settings/2 ]).
:- use_module(reader, [take_items/1, read_so_far/1, read_alone/2]).
:- use_module(verdicts, [budgeted/3]).
:- use_module(messages, [warn_once/4, error_text/2, refuse/3, warn/3]).
:- use_module(mistakes, [unsupported/3]).
:- use_module(flags, [check_flag/3]).
:- use_module(helpers, []).
:- autoload(derived, [derive_examples/2]).

/** <module> From what was read to a running task

All clauses are added first, and then the directives are carried out in order.
*/

:- dynamic postponed/2.                 % Goal, Place: for the end of its file

%!  ready(-Reply) is det.
%   Load the libraries that every task needs, while the process is starting anyway.
ready(_{}) :-
    forall(member(Library, [apply, error, lists, occurs, ordsets, pairs, solution_sequences]),
           use_module(library(Library), [])),
    forall(( member(Module, [reader, loader, declarations, examples, program, goals, recursion]),
             member(Goal, [member(_, _), append(_, _, _), maplist(_, _), sub_term(_, _)]) ),
           predicate_property(Module:Goal, defined)),
    ignore(library_goal(no_such_goal)).

%!  start(+Trusted, -Reply) is det.
start(Trusted, _{}) :- trust(Trusted), set_random(seed(0)).

%!  unloadable(-Settings) is det.
%   If a mistake will stop the loading, the settings that are stated outright; otherwise none.
unloadable(Settings) :-
    findall(_{term: term(set(Name, Value)), file: File, line: Line},
            ( once(read_so_far(_-mistake(_))),
              read_so_far((File:Line)-directive(Goal)), nonvar(Goal),
              declared(Goal, set(Name, Value)) ),
            Settings).

%!  load(+Defaults, +Given, -Reply) is det.
%   Load what has been read. Reply has the task's declarations and its numbers of examples.
load(Defaults, Given, _{declarations: Declarations, positives: Positives, negatives: Negatives}) :-
    start_settings(Defaults, Given),
    load_more(_),
    findall(_{term: term(Term), file: File, line: Line}, declaration(Term, File:Line), Declarations),
    example_count(pos, Positives),
    example_count(neg, Negatives).

%!  enable_tabling(-Reply) is det.
enable_tabling(_{}) :- tabling(on).

%!  load_more(-Reply) is det.
%   Add what has been read since.
load_more(_{}) :-
    take_items(Items),
    runs(Items, none, Runs),
    forall(member(Predicate-_, Runs), declare_own(Predicate)),
    declare_changing(Items),
    call_cleanup(forall(member(Place-clause(Clause), Items), load_clause(Place, Clause)),
                 end_stream(_)),
    retable_all,
    (   ( memberchk(_-examples(_, _, _), Items) ; memberchk(_-helper(_), Items) )
    ->  directives(Items),              % A rule for examples may need what they assert.
        retable_all,
        derive_examples(Items, Examples),
        add_examples(Examples)
    ;   add_examples(Items),
        directives(Items),
        retable_all
    ),
    check_definitions(Runs, Items),
    check_rules.

%!  read_facts(-Predicates) is det.
%   Read the file just begun. Predicates are those that it has clauses for, each with a line.
read_facts(Predicates) :-
    read_alone(load, Items),
    runs(Items, none, Runs),
    findall([Name, Arity, Line], member(Name/Arity-source(clause, _, Line), Runs), Predicates).

%   Predicate-Source for the first of each run of clauses, or of positives, in one file.
runs([], _, []).
runs([(File:Line)-What|Items], Last, Runs) :-
    (   defines(What, Kind, Predicate), Run = run(Kind, Predicate, File), Run \== Last
    ->  Runs = [Predicate-source(Kind, File, Line)|Rest],
        runs(Items, Run, Rest)
    ;   runs(Items, Last, Runs)
    ).

defines(facts(Predicate), clause, Predicate).
defines(clause(Clause), clause, Predicate) :- head_predicate(Clause, Predicate).
defines(example(pos, Goal), example, Predicate) :- head_predicate(Goal, Predicate).
defines(examples(pos, Goal, _), example, Predicate) :- goal_predicate(Goal, Predicate).

check_definitions(Runs, Items) :-
    sort(1, @=<, Runs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    forall(member(Predicate-Sources, Groups), check_definition(Predicate, Sources, Items)).

check_definition(Predicate, Sources, Items) :-
    (   memberchk(source(clause, First, _), Sources),
        member(source(clause, File, Line), Sources), File \== First,
        \+ ( member(_-directive(Goal), Items), nonvar(Goal), Goal = multifile(Spec),
             indicated(Spec, Predicates), memberchk(Predicate, Predicates) )
    ->  warn(File:Line, "~q already has clauses in ~w. Those of both files are kept. Remove one \c
                         definition, or declare it multifile.", [Predicate, First])
    ;   true
    ),
    (   memberchk(source(example, _, _), Sources), memberchk(source(clause, In, At), Sources)
    ->  warn(In:At, "~q is a target and also has clauses in the background. They are kept, and \c
                     hold beside the learned rules.", [Predicate])
    ;   true
    ).

retable_all :- findall(Predicate, own(Predicate), Predicates), retable(Predicates).

load_clause(File:Line, Clause) :- add_fact(Clause, File, Line), !.
load_clause(File:Line, Clause) :-
    catch(add_clause(File:Line, Clause), error(Formal, _),
          refuse(File:Line, "This clause cannot be loaded (~q). Correct or remove it.", [Formal])),
    ignore(stream(Clause, File)).

%   A predicate that is declared dynamic, or asserted somewhere, is not undefined.
declare_changing(Items) :-
    forall(( ( member(_-directive(Body), Items) ; member(_-clause((_ :- Body)), Items) ),
             subgoal(Body, Goal),
             changes(Goal, Spec) ),
           declare_dynamic(Spec)).

changes(dynamic(Spec), Spec) :- ground(Spec).
changes(dynamic(Spec, _), Spec) :- ground(Spec).
changes(Goal, Name/Arity) :-
    Goal =.. [Verb, Clause],
    memberchk(Verb, [assert, asserta, assertz]),
    ( nonvar(Clause), Clause = (Head :- _) -> true ; Head = Clause ),
    goal_predicate(Head, Name/Arity),
    \+ current_predicate(system:Name/Arity).

%   `below` is for clear/1 in program.pl.
directives([]).
directives([(File:Line)-What|Below]) :-
    (   What = directive(Goal)
    ->  Next is Line + 1,
        \+ \+ ( b_setval(below, [(File:Next)-_|Below]), directive(Goal, File:Line) )
    ;   What == end
    ->  forall(retract(postponed(Goal, File:At)),
               ( b_setval(below, Below), directive(Goal, File:At) ))
    ;   true
    ),
    directives(Below).

directive(Goal, Place) :-
    b_setval(directive, Place),
    (   nonvar(Goal), known(Goal, Place)
    ->  true
    ;   tabling(on),
        translated(run(Place), Goal, Callable),
        budgeted(task:Callable, 20_000_000, Outcome),
        directive_outcome(Outcome, Place)
    ).

directive_outcome(yes, _).
directive_outcome(no, Place) :- warn(Place, "This directive failed. Correct or remove it.", []).
directive_outcome(undecided(budget), Place) :-
    refuse(Place, "This directive does not end. Correct or remove it.", []).
directive_outcome(undecided(thrown(Ball)), Place) :-
    error_text(Ball, Text),
    refuse(Place, "This directive ended with ~w. Correct or remove it.", [Text]).

known(Goal, Place) :- alephs_directive(Goal, Place), !.
known((First, Rest), Place) :- is_script((First, Rest)), !,
    directive(First, Place),
    directive(Rest, Place).
known(arithmetic_function(Spec), Place) :- !,
    warn(Place, "A task cannot define the arithmetic function ~q, so this directive is left \c
                 out. Call it as a predicate.", [Spec]).
known(initialization(Goal, When), Place) :- When == now, !, directive(Goal, Place).
known(initialization(Goal, _), Place) :- !, assertz(postponed(Goal, Place)).
known(initialization(Goal), Place) :- !, assertz(postponed(Goal, Place)).
known(table(Spec), Place) :- !,
    (   indicated(Spec, Predicates), \+ restrains(Spec)
    ->  true
    ;   unsupported(Place, "Only plain tables are supported. Write table Name/Arity.", []),
        findall(One, mentioned(Spec, One), Predicates)
    ),
    maplist(force_table, Predicates), retable(Predicates).
known(set_prolog_flag(Flag, Value), Place) :- !, check_flag(Flag, Value, Place).
known(encoding(Name), Place) :- !,      % Python has decoded the file.
    (   atom(Name), memberchk(Name, [utf8, text, ascii, iso_latin_1, octet])
    ->  true
    ;   unsupported(Place, "The encoding ~q is not supported. Save the file as UTF-8, and remove \c
                            this directive.", [Name])
    ).
known(Goal, _) :-
    goal_predicate(Goal, Predicate),
    memberchk(Predicate, [(discontiguous)/1, (multifile)/1, style_check/1, (meta_predicate)/1]).

%   An option such as max_answers(2) changes a table's answers. Those that are names do not.
restrains(Spec) :-
    sub_term(_ as Options, Spec), sub_term(Option, Options), compound(Option), Option \= (_, _).

is_script(Goals) :- subgoal(Goals, Goal), \+ own_goal(Goal, _), is_command(Goal), !.

%   Say now what would otherwise come out only when some example happens to reach it.
check_rules :-
    findall(Predicate,
            ( declaration(Mode, _), Mode =.. [Kind, _, Template], sub_atom(Kind, 0, _, _, mode),
              subgoal(Template, Goal), goal_predicate(Goal, Predicate) ),
            Roots),
    reachable(Roots, Reached),
    forall(( written(Ref, Head, Body), origin(Ref, Place), subgoal(Body, Goal) ),
           check_goal(Goal, (Head :- Body), Place, Roots-Reached)).

check_goal(Goal, (Head :- Body), Place, Roots-Reached) :-
    goal_predicate(Head, Caller),
    (   own((is)/2), is_arithmetic(Goal)
    ->  warn_once(arithmetic, Place, "The task defines is/2 and also uses it for arithmetic, as \c
                  here. Calls with an expression on the right are taken as arithmetic; rename \c
                  your predicate to leave no doubt.", [])
    ;   Goal = nb_setarg(_, Changed, _), subgoal(Body, nb_getval(_, Copy)), Copy == Changed
    ->  unsupported(Place, "nb_getval/2 gives a copy, so nb_setarg/3 leaves the global variable as \c
                            it was. Store the new value with nb_setval/2.", [])
    ;   ( memberchk(Caller, Roots) ; memberchk(Caller, Reached) ),
        \+ own_goal(Goal, _), \+ provided(Goal, _), forbidden(Goal)
    ->  goal_predicate(Goal, Predicate),
        refuse_goal(Place, Predicate)
    ;   true
    ).
