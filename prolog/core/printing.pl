:- module(printing,
          [ term_text/2, clause_text/2, read_back/2, named_variables/2, print_plainly/1, literals/2
          ]).

/** <module> Terms as text that any Prolog reads back

The operators in force are this module's: the standard ones, less those that the task defines.
*/

%!  print_plainly(+Name) is det.
%   From now on, write `is(a,b)` and not `a is b`.
print_plainly(Name) :-
    forall(( current_op(_, Kind, printing:Name), \+ memberchk(Name, [',', '|', [], {}]) ),
           op(0, Kind, printing:Name)).

%!  read_back(+Text, -Term) is det.
%   The inverse of term_text/2 and clause_text/2.
read_back(Text, Term) :- term_string(Term, Text, [module(printing), cycles(true)]).

%!  term_text(+Term, -Text) is det.
%   Compact text, with variables named A, B, ...
term_text(Term, Text) :-
    named_variables(Term, Names),
    written(Names, 999, compact, Term, Text).

%!  clause_text(+Clause, -Text) is det.
%   Text on one line, with spaces and a full stop.
clause_text(Clause, Text) :-
    named_variables(Clause, Names),
    (   Clause = (Head :- Body), Body \== true
    ->  literals(Body, Literals),
        maplist(written(Names, 999, spaced), [Head|Literals], [First|Rest]),
        atomic_list_concat(Rest, ', ', Conditions),
        format(string(Text), "~w :- ~w.", [First, Conditions])
    ;   ( Clause = (Head :- true) -> true ; Head = Clause ),
        written(Names, 999, spaced, Head, First),
        string_concat(First, ".", Text)
    ).

%!  literals(+Body, -Literals) is det.
%   The goals that the top-level commas of Body join.
literals(Body, [First|Rest]) :- nonvar(Body), Body = (First, More), !, literals(More, Rest).
literals(Literal, [Literal]).

written(Names, Priority, Layout, Term, Text) :-
    ( Layout == spaced -> Spacing = next_argument ; Spacing = standard ),
    format(string(Text), "~W",
           [ Term, [ quoted(true), module(printing), variable_names(Names), priority(Priority),
                     spacing(Spacing), cycles(true) ] ]).

%!  named_variables(+Term, -Names) is det.
%   Names pairs A, B, ... with the variables of Term.
named_variables(Term, Names) :-
    term_variables(Term, Variables),
    names(Variables, 0, Names).

names([], _, []).
names([Variable|Variables], N, [Name=Variable|Names]) :-
    format(atom(Name), "~W", ['$VAR'(N), [numbervars(true)]]),
    Next is N + 1,
    names(Variables, Next, Names).
