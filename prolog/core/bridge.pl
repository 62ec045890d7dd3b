:- module(bridge, [answer/2, ensure_module/1]).
:- use_module(messages, [take_warnings/1, notice/3]).
:- use_module(names, [own/1, stored_head/2]).
:- use_module(printing, [term_text/2, named_variables/2]).

/** <module> The one entry from Python

A request is canonical Prolog text and a reply is JSON. They are read and written here because
library(http/json) takes as long to load as everything else together.
*/

:- set_stream(user_output, encoding(utf8)), set_stream(user_error, encoding(utf8)).

%!  answer(+Request, -Reply:string) is det.
%   Request is `[Module, Name, Arguments].` The module is loaded on first use. Or it is
%   `[Module, Name, Arguments, Stream]. Text`, where Stream is to read Text and be closed after.
%   Reply is a list of the outcome and the warnings.
answer(Request, Reply) :-
    (   catch(( outcome(Request, Outcome), json_text(Outcome, Text) ), Error,
              ( failure(Error, Failure), json_text(Failure, Text) ))
    ->  true
    ;   json_text(_{fault: "no answer"}, Text)
    ),
    flush_output(user_output),
    take_warnings(Warnings),
    json_text([raw(Text), Warnings], Reply).

json_text(Value, Text) :- with_output_to(string(Text), json(Value)).

outcome(Request, _{value: Value}) :-
    open_string(Request, Rest),
    read_term(Rest, [Module, Name, Arguments|Stream], []),
    ( Stream = [Rest] -> true ; close(Rest) ),
    ensure_module(Module),
    Goal =.. [Name|Arguments],
    call(Module:Goal, Value).

%!  ensure_module(+Module) is det.
%   Load Module from one of our folders, unless it is loaded.
ensure_module(Module) :-
    (   module_property(Module, file(_))
    ->  true
    ;   module_property(bridge, file(Here)),
        member(Folder, [core, learning, explaining]),
        absolute_file_name('..'/Folder/Module, File,
                           [relative_to(Here), extensions([pl]), access(read), file_errors(fail)]),
        !,
        use_module(File, [])
    ).

failure(refused(Place, Message), _{refused: Notice}) :- !,
    notice(Place, Message, Notice).
failure(Error, _{fault: Text}) :-
    format(string(Text), "~W", [Error, [quoted(true), max_depth(8)]]).

%!  json(+Value) is det.
%   Write a dict, list, text or number, or one of: @(Constant); term(Term), for terms.py;
%   text(Term), as Prolog text; raw(Term), which is JSON as it stands.
json(Value) :- number(Value), !, json_number(Value).
json([]) :- !, write([]).
json(Value) :- atomic(Value), !, json_string(Value).
json([First|Rest]) :- !, json_array(json, [First|Rest]).
json(@(Constant)) :- !, write(Constant).
json(raw(Term)) :- !, write(Term).
json(text(Term)) :- !, term_text(Term, Text), json_string(Text).
json(term(Term)) :- !, named_variables(Term, Names), json_term(Names, Term).
json(term(Term, Names)) :- !, json_term(Names, Term).
json(Dict) :- dict_pairs(Dict, _, Pairs), write('{'), separated(Pairs, json_pair), write('}').

json_pair(Key-Value) :- json_string(Key), write(:), json(Value).

json_array(Writer, Items) :- write('['), separated(Items, Writer), write(']').

separated([], _).
separated([Item|Items], Writer) :-
    call(Writer, Item),
    (   Items == []
    ->  true
    ;   write(','), separated(Items, Writer)
    ).

json_term(Names, Term) :-
    (   var(Term)
    ->  once(( member(Name=Variable, Names), Variable == Term )),
        format('{"$var":"~w"}', [Name])
    ;   string(Term)
    ->  write('{"$string":'), json_string(Term), write('}')
    ;   is_list(Term)
    ->  write('{"$list":'), json_array(json_term(Names), Term), write('}')
    ;   atomic(Term)
    ->  json(Term)
    ;   Term = date(Y, M, D), integer(Y), integer(M), integer(D), \+ dates_are_goals
    ->  format('{"$date":~w}', [[Y, M, D]])
    ;   is_dict(Term)
    ->  dict_pairs(Term, Tag, Pairs), json_term(Names, dict(Tag, Pairs))
    ;   compound_name_arguments(Term, Name, Arguments),
        write('{"$compound":'), json_string(Name),
        write(',"args":'), json_array(json_term(Names), Arguments), write('}')
    ).

% A task may have a predicate date/3 of its own. Where that gives a date, as for a column called
% date in a database, no goal of it has three integers.
dates_are_goals :-
    own(date/3),
    stored_head(date(_, _, Last), Stored),
    \+ ( once(clause(task:Stored, _)), compound(Last) ).

json_number(Number) :- integer(Number), !, write(Number).
json_number(Number) :- Number =\= Number, !, write('NaN').
json_number(Number) :- Number =:= inf, !, write('Infinity').
json_number(Number) :- Number =:= -inf, !, write('-Infinity').
json_number(Number) :- Float is float(Number), write(Float).

json_string(Text) :-
    put_char('"'),
    (   split_string(Text, "\"\\", "", [_]), \+ sub_atom(Text, _, _, _, '\0\')
    ->  write(Text)
    ;   forall(sub_atom(Text, _, 1, _, Char), json_char(Char))
    ),
    put_char('"').

json_char('"') :- !, write('\\"').
json_char('\\') :- !, write('\\\\').
json_char('\0\') :- !, write('\\u0000').
json_char(Char) :- put_char(Char).
