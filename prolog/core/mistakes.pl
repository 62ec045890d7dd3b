:- module(mistakes,
          [ mistake/2, misread/2, unquoted/4, saved/0, too_deep/2, unsupported/3, reopen/1 ]).
:- use_module(messages, [refuse/3, warn/3]).

/** <module> Terms that cannot be taken as they were meant, and what to say of each */

%!  mistake(+Term, -Message) is nondet.
%   Term was read as a clause, or is '$syntax'(Cause) where none could be.
mistake(Term, "A clause must start with a name in lower case or in single quotes.") :-
    \+ callable(Term).
mistake('$syntax'(Cause), Message) :- syntax_message(Cause, Message).
mistake((Head :- _), Message) :- mistake(Head, Message).
mistake(_:Clause, Message) :- mistake(Clause, Message).
mistake((_, _), "These facts are joined by a comma. End each with a full stop.").
mistake((_ ; _), "These facts are joined by a semicolon. End each with a full stop.").
mistake((_ => _), "Rules with => are not supported. Write this one with :- and a cut.").
mistake([_|_], "A list is not a clause. To consult files, write :- before it.").
mistake(Term, "Two clauses run together. Put a space or a new line after the full stop.") :-
    dotted(Term).

%!  misread(+Term, -Message) is nondet.
%   Term would load, but not with the meaning that it has in Prolog.
misread(Term, Message) :-
    ( Term = (Left :- _) -> true ; Left = Term ),
    strip_module(Left, _, Head),
    compound(Head), compound_name_arity(Head, Name, Arity),
    memberchk(Name, [term_expansion, goal_expansion]), memberchk(Arity, [2, 4]),
    format(string(Message), "~w/~d is not supported. Write out what it would make.", [Name, Arity]).
misread((_ :- Body), "A full stop has no space after it. Add one, or for a dict use get_dict/3.") :-
    sub_term(Part, Body), dotted(Part).

%!  unquoted(+Term, +Singletons, +Role, -Message) is nondet.
%   Term is a fact about names and numbers, but for a lone variable that looks meant for a name.
unquoted(Term, Singletons, Role, Message) :-
    is_list(Singletons), member(Name=Variable, Singletons), \+ sub_atom(Name, 0, _, _, '_'),
    ( Role == background -> sub_atom(Name, 1, 1, _, Second), char_type(Second, lower) ; true ),
    ( Role == labelled -> arg(1, Term, Fact) ; Fact = Term ),
    compound(Fact), Fact \= (_ :- _), Fact \= (_ --> _), Fact =.. [_|Arguments],
    once(( member(Argument, Arguments), Argument == Variable )),
    forall(member(Other, Arguments), ( var(Other) ; atom(Other) ; number(Other) )),
    format(string(Message), "~w is a variable, and stands for anything. For a name write '~w', \c
                             and for anything write _.", [Name, Name]).

%!  saved is semidet.
%   The task is that of a saved model, which must open even with something that is misread.
:- dynamic saved/0.

%!  reopen(-Reply) is det.
%   From now on, saved/0 holds.
reopen(_{}) :- assertz(saved).

%!  unsupported(+Place, +Format, +Arguments) is det.
%   Refuse what would not run as it does in Prolog. A saved model opens, with a warning.
unsupported(Place, Format, Arguments) :-
    ( saved -> warn(Place, Format, Arguments) ; refuse(Place, Format, Arguments) ).

dotted(Term) :- compound(Term), compound_name_arity(Term, '.', 2).

syntax_message(Cause, Message) :-
    functor(Cause, Name, _),
    atomic_list_concat(Words, '_', Name),
    atomic_list_concat(Words, ' ', Text),
    format(string(Message), "Syntax error: ~w. Look for a missing full stop, comma, bracket or \c
                             quote here or just above.", [Text]).

%!  too_deep(+Term, -Message) is semidet.
%   An example or a question goes to Python, whose stack is small. A list is one level.
too_deep(Term, "This term is nested too deeply: over 200 levels. Use a list in its place.") :-
    term_size(Term, Cells), Cells > 400, deeper(Term, 200).

deeper(Term, Levels) :-
    compound(Term),
    (   Levels =:= 0
    ->  true
    ;   ( is_list(Term) -> member(Part, Term) ; arg(_, Term, Part) ),
        Left is Levels - 1,
        deeper(Part, Left)
    ), !.
