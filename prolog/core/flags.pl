:- module(flags, [reading_flag/1, check_flag/3]).
:- use_module(mistakes, [unsupported/3]).

/** <module> The flags that a task sets

One acts as in Prolog, or changes no answer, or is refused. Others cannot be set for the task alone:
they would also govern the code that learns and explains.
*/

%!  reading_flag(+Flag) is semidet.
%   Flag changes how the terms below it are read, and the reader obeys it.
reading_flag(Flag) :- atom(Flag), memberchk(Flag, [double_quotes, back_quotes, rational_syntax]).

%!  check_flag(+Flag, +Value, +Place) is det.
%   Refuse, unless leaving Flag as it is changes no answer.
check_flag(Flag, Value, Place) :-
    (   atom(Flag),
        ( \+ current_prolog_flag(Flag, _) ; current_prolog_flag(Flag, Value) ; cosmetic(Flag) )
    ->  true
    ;   unsupported(Place, "A task cannot change the flag ~q. Remove this directive, and rewrite \c
                            any clause that needs it.", [Flag])
    ).

%   These govern messages, speed or memory. An unknown predicate is empty here in any case.
cosmetic(Flag) :-
    memberchk(Flag, [ agc_margin, answer_format, answer_write_options, autoload, color_term,
                      compile_meta_arguments, editor, float_format, gc, gc_thread,
                      generate_debug_info, last_call_optimisation, message_context, on_error,
                      on_warning, print_write_options, prompt_alternatives_on, report_error,
                      shared_table_space, stack_limit, table_space, tty_control, unknown,
                      write_attributes ]).
cosmetic(Flag) :-
    member(Prefix, [backtrace, debug, optimise, toplevel, verbose, warn]),
    sub_atom(Flag, 0, _, _, Prefix).
