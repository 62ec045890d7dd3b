:- module(reader,
          [ take_items/1, read_so_far/1, read_alone/2, parse/3, proceed/1, abandon/1, begin/6 ]).
:- use_module(names, [declare_own/1]).
:- use_module(facts, [stream/2, end_stream/1, add_fact/3]).
:- use_module(program, [head_predicate/2]).
:- use_module(consulting, [own_file/3, consulted/2]).
:- use_module(mistakes, [too_deep/2, misread/2, mistake/2, unquoted/4, saved/0]).
:- use_module(flags, [reading_flag/1]).
:- use_module(conditions, [holds/3]).
:- use_module(messages, [warn_once/4, refuse/3, refuse/2, warn/3]).

/** <module> From text to terms

Python supplies the text of each file, so Prolog opens none. An item is `Place-What`, where What is
clause(Clause), example(Set, Goal), directive(Goal), mistake(Message), facts(Predicate) for the
first of the ground facts that were asserted at once, `end` for the end of a file, or an item of
derived.pl. Directives that change how the rest is read are carried out at once too.
*/

:- dynamic reading/3.                   % Stream, File, Role: innermost first
:- dynamic branch/2.                    % Stream, Place of an open `:- if`: innermost first
:- dynamic garbled/1.                   % File: it has bytes that are not UTF-8
:- dynamic waiting/1.                   % Predicate: a clause of it is an item, so later ones must be

%!  begin(+File, +Role, +Length, +Garbled, +Stream, -Reply) is det.
%   Role is `background`, a set of examples, or for examples in pos/1 and neg/1, their sets' prefix
%   and `labelled`.
begin(File, Role, Length, Garbled, Stream, _{}) :-
    current_prolog_flag(stack_limit, Limit),
    Room is max(Limit, 100 * Length),   % Items lie on the stack until they are loaded.
    set_prolog_flag(stack_limit, Room),
    ( Garbled == true -> assertz(garbled(File)) ; true ),
    asserta(reading(Stream, File, Role)).

%!  proceed(-Reply) is det.
%   Read on in the innermost file, to its end or to a directive that consults others.
proceed(Reply) :- proceed(load, Reply).

proceed(Purpose, Reply) :-
    once(reading(Stream, File, Role)),
    call_cleanup(items(Stream, File, Role, Purpose, Items, Stop, Line), end_stream(_)),
    recordz(items, Items),
    (   Stop == end
    ->  forall(retract(branch(Stream, Place)), note_mistake(Place, "This if has no endif. Add one.")),
        recordz(items, [(File:Line)-end]),
        retract(reading(Stream, _, _)),
        close(Stream),
        Reply = @(null)
    ;   Stop = consult(Specs)
    ->  convlist(own_file(File:Line), Specs, Names),
        Reply = _{files: Names, line: Line, role: Role}
    ;   steer(Stop, Stream, File:Line),
        proceed(Purpose, Reply)
    ).

%!  abandon(-Reply) is det.
%   After an error, so that what was read does not join the next file.
abandon(_{}) :-
    forall(retract(reading(Stream, _, _)), close(Stream)),
    take_chunks(_).

note_mistake(Place, Message) :- recordz(items, [Place-mistake(Message)]).

%!  read_so_far(-Item) is nondet.
read_so_far(Item) :- recorded(items, Items), member(Item, Items).

%!  take_items(-Items) is det.
%   All that was read. Learning from part of the data would be wrong, so a mistake stops here.
take_items(Items) :-
    take_chunks(Items),
    (   memberchk(_-mistake(_), Items)
    ->  findall(Place-Message, member(Place-mistake(Message), Items), [Place-First|Others]),
        findall(Text, limit(200, ( member((File:Line)-Message, Others),
                                   format(string(Text), "~w:~d: ~w", [File, Line, Message]) )), Texts),
        atomic_list_concat([First|Texts], '\n', All),
        length(Others, Count),
        More is Count - 200,
        ( More > 0 -> refuse(Place, "~w~nAnd ~D more.", [All, More]) ; refuse(Place, "~w", [All]) )
    ;   true
    ).

take_chunks(Items) :-
    (   recorded(items, Chunk, Ref)
    ->  erase(Ref), append(Chunk, Rest, Items), take_chunks(Rest)
    ;   retractall(waiting(_)), Items = []
    ).

%!  read_alone(+Purpose, -Items) is det.
%   The items of the file just begun, which must consult no other. If Purpose is `load` they are
%   kept for the loader, and if it is `list` the task stays as it is.
read_alone(Purpose, Items) :-
    once(reading(_, File, _)),
    proceed(Purpose, Reply),
    (   \+ is_dict(Reply)
    ->  take_items(Items),
        ( Purpose == load -> recordz(items, Items) ; true )
    ;   _{files: [_|_], line: Line} :< Reply
    ->  refuse(File:Line, "This file cannot consult others. Put their clauses in it.", [])
    ;   read_alone(Purpose, Items)
    ).

items(Stream, File, Role, Purpose, Items, Stop, Last) :-
    next_term(Stream, [singletons(Lone)], Term, Line),
    (   nonvar(Term), stop(Term, Stop)
    ->  Items = [], Last = Line
    ;   forall(unquoted(Term, Lone, Role, Message),
               warn_once(unquoted(File), File:Line, "~w", [Message])),
        (   item(Term, File:Line, Role, Read)
        ->  ( Purpose == load, Read = clause(Clause) -> admit(Clause, File, Line, What) ; What = Read ),
            Items = [(File:Line)-What|Rest]
        ;   Items = Rest
        ),
        items(Stream, File, Role, Purpose, Rest, Stop, Last)
    ).

%   A rule must wait until all the task's names are known, and clauses must keep their order.
admit(Clause, File, Line, What) :-
    head_predicate(Clause, Name/Arity),
    (   waiting(Name/Arity)
    ->  What = clause(Clause)
    ;   declare_own(Name/Arity), \+ garbled(File), stream(Clause, File)
    ->  add_fact(Clause, File, Line),
        What = facts(Name/Arity)
    ;   functor(Head, Name, Arity),
        end_stream(Head),
        assertz(waiting(Name/Arity)),
        What = clause(Clause)
    ).

%   The terms that change what is read next, or as what.
stop(end_of_file, end).
stop((?- Directive), Stop) :- stop((:- Directive), Stop).
stop((:- Directive), Stop) :-
    nonvar(Directive),
    (   section(Directive, Role)
    ->  Stop = section(Role)
    ;   memberchk(Directive, [if(_), elif(_), else, endif])
    ->  Stop = Directive
    ;   consulted(Directive, Specs), ground(Specs), Stop = consult(Specs)
    ).

section(begin_in_pos, pos).
section(begin_in_neg, neg).
section(Mark, background) :- memberchk(Mark, [begin_bg, end_bg, end_in_pos, end_in_neg]).

steer(section(Role), Stream, _) :- !,
    retract(reading(Stream, File, _)),
    asserta(reading(Stream, File, Role)).
steer(if(Condition), Stream, Place) :- !,
    asserta(branch(Stream, Place)),
    choose(elif(Condition), Stream, Place).
steer(_, Stream, Place) :- \+ branch(Stream, _), !,
    note_mistake(Place, "No if comes before this directive. Add one, or remove this.").
steer(endif, Stream, _) :- !, once(retract(branch(Stream, _))).
steer(_, Stream, Place) :-
    skip_branch(Stream, Next, _),
    ( Next == end -> true ; steer(Next, Stream, Place) ).

%   No branch of the innermost `if` has been taken yet.
choose(elif(Condition), Stream, File:Line) :- !,
    findall(Clause, read_so_far(_-clause(Clause)), Clauses),
    (   holds(Condition, File:Line, Clauses)
    ->  true
    ;   skip_branch(Stream, Next, NextLine),
        choose(Next, Stream, File:NextLine)
    ).
choose(endif, Stream, Place) :- !, steer(endif, Stream, Place).
choose(_, _, _).

%   Next ends the branch. What is skipped may be in another Prolog's syntax.
skip_branch(Stream, Next, Line) :- skip_branch(Stream, 0, Next, Line).
skip_branch(Stream, Depth, Next, Line) :-
    next_term(Stream, [], Term, Here),
    ( nonvar(Term), stop(Term, Stop) -> true ; Stop = other ),
    (   ( Stop == end ; Depth =:= 0, memberchk(Stop, [elif(_), else, endif]) )
    ->  Next = Stop, Line = Here
    ;   ( Stop = if(_) -> Step = 1 ; Stop == endif -> Step = -1 ; Step = 0 ),
        Inner is Depth + Step,
        skip_branch(Stream, Inner, Next, Line)
    ).

%   The facts of predicates that are streaming are added on the way.
next_term(Stream, Extra, Term, Line) :-
    Options = [module(task), term_position(Position), quasi_quotations(_)|Extra],
    catch(past_facts(Stream, Options, Position, Term),
          error(syntax_error(Cause), Position),
          Term = '$syntax'(Cause)),
    arg(2, Position, Line).             % Both kinds of position have the line there.

past_facts(Stream, Options, Position, Term) :-
    repeat,
    read_term(Stream, Term, Options),
    arg(2, Position, Line),
    \+ add_fact(Term, _, Line), !.

item(Term, _, _, mistake(Message)) :- mistake(Term, Message), !.
item(Term, Place, _, mistake(Message)) :-
    misread(Term, Message), ( saved -> warn(Place, "~w", [Message]), fail ; ! ).
item(Term, File:_, _, mistake("This name is not UTF-8 text. Save the file as UTF-8.")) :-
    garbled(File), term_to_atom(Term, Text), sub_atom(Text, _, _, _, '\uFFFD'), !.
item((:- Directive), Place, _, directive(Left)) :- !,
    beyond_syntax(Directive, Place, Left), Left \== true.
item(Bare, _, background, directive(Bare)) :- bare_declaration(Bare), !.
item((?- Directive), Place, Role, What) :- !, item((:- Directive), Place, Role, What).
item((Head --> Body), _, background, What) :- !,
    (   catch(dcg_translate_rule((Head --> Body), Clause), error(_, _), fail)
    ->  What = clause(Clause)
    ;   What = mistake("This grammar rule is malformed. Check its head and its terminals.")
    ).
item((false :- Body), _, background, clause((aleph_false :- Body))) :- !.
item(Clause, _, background, clause(Clause)) :- !.
item(Term, _, _, mistake(Message)) :- too_deep(Term, Message), !.
item(Clause, _, Role, What) :- atom_concat(Prefix, labelled, Role), !, labelled(Clause, Prefix, What).
item((_ :- _), _, _, mistake("An example must be a fact. Move this rule to the background.")) :- !.
item(Goal, _, Set, example(Set, Goal)).

bare_declaration(modeh(Recall, Mode)) :-
    ( Recall == (*) ; integer(Recall), Recall > 0 ), ground(Mode), compound(Mode),
    forall(arg(_, Mode, Place), ( member(Sign, [+, -, #]), Place =.. [Sign, Type], atom(Type) )).
bare_declaration(modeb(Recall, Mode)) :- bare_declaration(modeh(Recall, Mode)).
bare_declaration(determination(Target/Arity, Name/Count)) :-
    atom(Target), atom(Name), integer(Arity), integer(Count).

labelled(Clause, Prefix, What) :-
    ( Clause = (Head :- Body) -> true ; Head = Clause, Body = true ),
    (   compound(Head), Head =.. [Side, Goal], memberchk(Side, [pos, neg])
    ->  atom_concat(Prefix, Side, Set),
        ( Body == true, callable(Goal) -> What = example(Set, Goal) ; What = examples(Set, Goal, Body) )
    ;   What = helper(Clause)
    ).

%   Carry out the goals of Directive that change the syntax. Left has the others.
beyond_syntax(Directive, Place, Left) :-
    (   nonvar(Directive), Directive = (First, Rest)
    ->  beyond_syntax(First, Place, Some),
        (   Some == true
        ->  beyond_syntax(Rest, Place, Left)
        ;   ground(Some)                % Otherwise Rest may need the values that it finds.
        ->  beyond_syntax(Rest, Place, Others), Left = (Some, Others)
        ;   Left = (Some, Rest)
        )
    ;   syntax_directive(Directive, Place)
    ->  Left = true
    ;   Left = Directive
    ).

syntax_directive(Directive, Place) :-
    catch(syntax_directive(Directive), error(Formal, _),
          refuse(Place, "This directive cannot be carried out (~q). Correct or remove it.", [Formal])).

syntax_directive(Directive) :- var(Directive), !, fail.
syntax_directive(module(_, Exports)) :-
    is_list(Exports),
    forall(member(Export, Exports), ignore(syntax_directive(Export))).
syntax_directive(op(Priority, Kind, Names)) :-
    flatten([Names], List),
    forall(member(Name, List), ( strip_module(Name, _, Plain), op(Priority, Kind, task:Plain) )).
syntax_directive(set_prolog_flag(Flag, Value)) :-
    reading_flag(Flag),
    set_prolog_flag(task:Flag, Value).

%!  parse(+Text, -Term, -Names) is det.
%   Text, with or without a full stop, is exactly one term.
parse(Text, Term, Names) :-
    split_string(Text, "", " \t\r\n.?", [Bare]),
    string_concat(Bare, "\n.", Ended),
    setup_call_cleanup(open_string(Ended, Stream),
                       ( next_term(Stream, [variable_names(Names)], Term, _),
                         next_term(Stream, [], Rest, _) ),
                       close(Stream)),
    (   too_deep(Term, Message)
    ->  refuse(Message, [])
    ;   Rest == end_of_file, \+ subsumes_term('$syntax'(_), Term)
    ->  true
    ;   refuse("~q is not one Prolog term. Write a goal as name(argument, argument), and put \c
                a name with capitals or spaces in single quotes.", [Bare])
    ).
