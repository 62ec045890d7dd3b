:- module(consulting, [consulted/2, own_file/3]).
:- use_module(guards, [refuse_goal/2]).
:- use_module(messages, [warn/3]).

/** <module> What a task asks to load: its own files, libraries, or Aleph */

%!  consulted(+Directive, -Specs) is semidet.
consulted(Directive, _) :- var(Directive), !, fail.
consulted(Specs, Specs) :- is_list(Specs), !.
consulted((First, Second), Specs) :- !,
    consulted(First, Some), consulted(Second, Others), append(Some, Others, Specs).
consulted(Directive, Specs) :-
    Directive =.. [Verb, Spec|_],
    memberchk(Verb, [consult, reconsult, ensure_loaded, include, use_module, load_files]),
    flatten([Spec], Specs).

%!  own_file(+Place, +Spec, -Name) is semidet.
%   Spec names a file of the task. A library is loaded here, and Aleph is never loaded.
own_file(Place, Spec, Name) :-
    \+ is_aleph(Spec),
    (   Spec = library(_)
    ->  load_library(Spec, Place), fail
    ;   format(atom(Name), "~w", [Spec])
    ).

is_aleph(Spec) :-
    format(string(Path), "~w", [Spec]),
    string_lower(Path, Lower),
    split_string(Lower, "/\\(", ")", Parts),
    last(Parts, File),
    ( string_concat(Base, ".pl", File) -> true ; Base = File ),
    string_concat("aleph", Rest, Base),
    split_string(Rest, "", "_-.v0123456789", [Edition]),
    memberchk(Edition, ["", "orig", "swi"]).

load_library(Spec, Place) :-
    (   \+ library_name(Spec, _)
    ->  refuse_goal(Place, use_module/1)
    ;   library_name(Spec, Name), exists_source(Spec),
        catch(use_module(task_libraries:Spec), error(_, _), fail)
    ->  recordz(library, Name)
    ;   warn(Place, "There is no ~w, so it is left out.", [Spec])
    ).

library_name(library(Name), Name) :-
    format(atom(Path), "~w", [Name]),
    \+ sub_atom(Path, _, _, _, '..'),
    \+ sub_atom(Path, 0, _, _, /).

goals:provided(exists_source(Spec), consulting:installed(Spec)).

installed(Spec) :-
    (   ground(Spec), Spec = library(_)
    ->  ( is_aleph(Spec) -> true ; library_name(Spec, _), exists_source(Spec) )
    ;   permission_error(look_for, source_sink, Spec)
    ).
