:- module(reader, [take_items/1, read_text/3, parse/3]).
:- use_module(names, []).
:- use_module(guards, [refuse_goal/2]).
:- use_module(messages).

/** <module> From text to terms

Python supplies the text of each file, so Prolog opens none. An item is `Place-What`, where What is
clause(Clause), example(Set, Goal), directive(Goal) or mistake(Message). Directives that change
how the rest is read are carried out at once.
*/

:- dynamic reading/3.                   % Stream, File, Role: innermost first
:- dynamic garbled/1.                   % File: it has bytes that are not UTF-8

%!  begin(+File, +Text, +Role, -Reply) is det.
%   Role is `background` or a set of examples.
begin(File, Text, Role, _{}) :-
    open_string(Text, Stream),
    ( sub_string(Text, _, _, _, "\uFFFD") -> assertz(garbled(File)) ; true ),
    asserta(reading(Stream, File, Role)).

%!  proceed(-Reply) is det.
%   Read on in the innermost file, to its end or to a directive that consults others.
proceed(Reply) :-
    once(reading(Stream, File, Role)),
    items(Stream, File, Role, Items, Stop),
    recordz(items, Items),
    (   Stop = consult(Names, Line)
    ->  Reply = _{files: Names, line: Line}
    ;   retract(reading(Stream, _, _)),
        close(Stream),
        Reply = @(null)
    ).

%!  take_items(-Items) is det.
%   All that was read. Learning from part of the data would be wrong, so a mistake stops here.
take_items(Items) :-
    findall(Chunk, ( recorded(items, Chunk, Ref), erase(Ref) ), Chunks),
    append(Chunks, Items),
    findall(Place-Message, member(Place-mistake(Message), Items), Mistakes),
    (   Mistakes = [Place-First|Others]
    ->  findall(Text, limit(50, ( member((File:Line)-Message, Others),
                                  format(string(Text), "~w:~d: ~w", [File, Line, Message]) )), Texts),
        atomic_list_concat([First|Texts], '\n', All),
        refuse(Place, "~w", [All])
    ;   true
    ).

%!  read_text(+File, +Text, -Items) is det.
%   The items of a file that consults no other.
read_text(File, Text, Items) :-
    begin(File, Text, background, _),
    proceed(Reply),
    (   is_dict(Reply)
    ->  get_dict(line, Reply, Line),
        refuse(File:Line, "This file cannot consult others. Put their clauses in it.", [])
    ;   take_items(Items)
    ).

items(Stream, File, Role, Items, Stop) :-
    next_term(Stream, [], Term, Line),
    (   Term == end_of_file
    ->  Items = [], Stop = end
    ;   nonvar(Term), Term = (:- Directive), consulted(Directive, Names)
    ->  Items = [], Stop = consult(Names, Line)
    ;   item(Term, File:Line, Role, What)
    ->  Items = [(File:Line)-What|Rest],
        items(Stream, File, Role, Rest, Stop)
    ;   items(Stream, File, Role, Items, Stop)
    ).

next_term(Stream, Options, Term, Line) :-
    catch(( read_term(Stream, Term,
                      [module(task), term_position(Position), quasi_quotations(_)|Options]),
            stream_position_data(line_count, Position, Line) ),
          error(syntax_error(Cause), Where),
          ( Term = '$syntax'(Cause), arg(2, Where, Line) )).

item(Term, _, _, mistake(Message)) :- mistake(Term, Message), !.
item(Term, File:_, _, mistake("This name is not UTF-8 text. Save the file as UTF-8.")) :-
    garbled(File), term_to_atom(Term, Text), sub_atom(Text, _, _, _, '\uFFFD'), !.
item((:- Directive), Place, _, directive(Directive)) :- !, \+ syntax_directive(Directive, Place).
item((?- Directive), Place, Role, What) :- !, item((:- Directive), Place, Role, What).
item((Head --> Body), _, background, What) :- !,
    (   catch(dcg_translate_rule((Head --> Body), Clause), error(_, _), fail)
    ->  What = clause(Clause)
    ;   What = mistake("This grammar rule is malformed. Check its head and its terminals.")
    ).
item((false :- Body), _, background, clause((aleph_false :- Body))) :- !.
item(Clause, _, background, clause(Clause)) :- !.
item((_ :- _), _, _, mistake("An example must be a fact. Move this rule to the background.")) :- !.
item(Goal, _, Set, example(Set, Goal)).

mistake(Term, "A clause must start with a name in lower case or in single quotes.") :-
    \+ callable(Term).
mistake('$syntax'(Cause), Message) :- syntax_message(Cause, Message).
mistake((Head :- _), Message) :- mistake(Head, Message).
mistake(_:Clause, Message) :- mistake(Clause, Message).
mistake((_, _), "These facts are joined by a comma. End each with a full stop.").
mistake((_ ; _), "These facts are joined by a semicolon. End each with a full stop.").
mistake((_ => _), "Rules with => are not supported. Write this one with :- and a cut.").
mistake((:- If), "Conditional loading is not supported. Keep only the branch that you want.") :-
    subsumes_term(if(_), If).
mistake([_|_], "A list is not a clause. To consult files, write :- before it.").
mistake(Term, "Two clauses run together. Put a space or a new line after the full stop.") :-
    compound(Term), compound_name_arity(Term, '.', 2).

syntax_message(Cause, Message) :-
    functor(Cause, Name, _),
    atomic_list_concat(Words, '_', Name),
    atomic_list_concat(Words, ' ', Text),
    format(string(Message), "Syntax error: ~w. Look for a missing full stop, comma, bracket or \c
                             quote here or just above.", [Text]).

consulted(Directive, Names) :-
    nonvar(Directive),
    (   is_list(Directive)
    ->  Specs = Directive
    ;   Directive =.. [Verb, Spec|_],
        memberchk(Verb, [consult, reconsult, ensure_loaded, include, use_module, load_files]),
        flatten([Spec], Specs)
    ),
    ground(Specs),
    \+ memberchk(library(_), Specs),
    findall(Name, ( member(One, Specs), format(atom(Name), "~w", [One]) ), Names).

syntax_directive(Directive, Place) :-
    nonvar(Directive),
    catch(syntax_directive_(Directive, Place), error(Formal, _),
          refuse(Place, "This directive cannot be carried out (~q). Correct or remove it.", [Formal])).

syntax_directive_(op(Priority, Kind, Names), _) :-
    flatten([Names], List),
    forall(member(Name, List), ( strip_module(Name, _, Plain), op(Priority, Kind, task:Plain) )).
syntax_directive_(set_prolog_flag(Flag, Value), _) :-
    atom(Flag),
    memberchk(Flag, [double_quotes, back_quotes]),
    set_prolog_flag(task:Flag, Value).
syntax_directive_(Directive, Place) :-
    Directive =.. [Verb, library(Name)|_],
    memberchk(Verb, [use_module, ensure_loaded]),
    format(atom(Path), "~w", [Name]),
    (   ( sub_atom(Path, _, _, _, '..') ; sub_atom(Path, 0, _, _, /) )
    ->  refuse_goal(Place, use_module/1)
    ;   exists_source(library(Path))
    ->  use_module(task_libraries:library(Path)),
        recordz(library, Name)
    ;   warn(Place, "There is no library(~w), so it is left out.", [Name])
    ).

%!  parse(+Text, -Term, -Names) is det.
%   Text, with or without a full stop, is exactly one term.
parse(Text, Term, Names) :-
    split_string(Text, "", " \t\r\n.?", [Bare]),
    string_concat(Bare, "\n.", Ended),
    setup_call_cleanup(open_string(Ended, Stream),
                       ( next_term(Stream, [variable_names(Names)], Term, _),
                         next_term(Stream, [], Rest, _) ),
                       close(Stream)),
    (   Rest == end_of_file, \+ subsumes_term('$syntax'(_), Term)
    ->  true
    ;   refuse("~q is not one Prolog term. Write a goal as name(argument, argument), and put \c
                a name with capitals or spaces in single quotes.", [Bare])
    ).
