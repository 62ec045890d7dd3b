:- module(globals,
          [ bindings/1, set_global/2, bind_global/2, get_global/2, current_global/2, swap_flag/3,
            next_symbol/2, reset_symbols/1 ]).
:- use_module(graph, [note_change/1]).

/** <module> A task's global variables, flags and counters

They are clauses, so that they are undone with the rest after a question.
*/

:- dynamic global/2.                    % Key, Value

%!  set_global(+Key, +Value) is det.
%   The task's nb_setval/2.
set_global(Key, Value) :-
    rebind(Key, []),
    retractall(global(Key, _)),
    assertz(global(Key, Value)),
    note_change(nb_setval(Key, Value)).

%!  bind_global(+Key, +Value) is det.
%   The task's b_setval/2.
bind_global(Key, Value) :- rebind(Key, [b_setval(Key, Value)]).

rebind(Key, New) :-
    bindings(Old),
    exclude(subsumes_term(b_setval(Key, _)), Old, Others),
    append(New, Others, Bindings),
    b_setval(bindings, Bindings).

%!  get_global(+Key, -Value) is semidet.
%   The task's nb_getval/2 and b_getval/2.
get_global(Key, Value) :-
    must_be(atom, Key),
    ( current_global(Key, Found) -> Value = Found ; existence_error(variable, Key) ).

%!  current_global(?Key, ?Value) is nondet.
%   The task's nb_current/2.
current_global(Key, Value) :-
    bindings(Bindings),
    (   member(b_setval(Key, Value), Bindings)
    ;   global(Key, Value), atom(Key), \+ memberchk(b_setval(Key, _), Bindings)
    ).

%!  bindings(-Goals) is det.
%   The task's calls to b_setval/2 that are in force.
bindings(Goals) :- ( nb_current(bindings, Now) -> Goals = Now ; Goals = [] ).

%!  swap_flag(+Key, -Old, +New) is semidet.
%   The task's flag/3.
swap_flag(Key, Old, New) :-
    ( global(flag(Key), Now) -> Old = Now ; Old = 0 ),
    ( atom(New) -> Value = New ; Value is New ),
    set_global(flag(Key), Value).

%!  next_symbol(+Base, -Symbol) is det.
%   The task's gensym/2.
next_symbol(Base, Symbol) :-
    swap_flag(gensym(Base), Last, Last + 1),
    Number is Last + 1,
    atom_concat(Base, Number, Symbol).

%!  reset_symbols(?Base) is det.
%   The task's reset_gensym/1.
reset_symbols(Base) :-
    forall(global(flag(gensym(Base)), _), set_global(flag(gensym(Base)), 0)).
