/** <module> Drives a user's own copy of Aleph in a plain swipl

    swipl aleph_runner.pl -- ALEPH STEM RULES REPORT NAME VALUE ...

Aleph is a black box here: only the commands of its manual are called.
*/
:- module(aleph_runner, []).
:- set_module(base(system)).  % Aleph redefines library predicates in user.
:- initialization(main, main).

main([Aleph, Stem, Rules, Report|Settings]) :-
    user:consult(Aleph),
    seconds(user:read_all(Stem), Load),
    apply_settings([verbosity, '0', portray_literals, false|Settings]),
    seconds(user:induce, Learn),
    user:write_rules(Rules),
    read_file_to_terms(Rules, Clauses, [module(user)]),
    partition(memorised, Clauses, Facts, General),
    length(Facts, Memorised),
    setup_call_cleanup(
        open(Report, write, Out, [encoding(utf8)]),
        (   format(Out, '~d ~6f ~6f~n', [Memorised, Load, Learn]),
            forall(member(Clause, General), write_clause(Out, Clause))
        ),
        close(Out)).

apply_settings([]).
apply_settings([Name, Text|Settings]) :-
    term_string(Value, Text),
    user:set(Name, Value),
    apply_settings(Settings).

seconds(Goal, Seconds) :-
    get_time(Start),
    once(Goal),
    get_time(End),
    Seconds is End - Start.

memorised(Clause) :-
    Clause \= (_ :- _),
    ground(Clause).

write_clause(Out, Clause) :-
    numbervars(Clause, 0, _, [singletons(true)]),
    write_term(Out, Clause, [quoted(true), numbervars(true), fullstop(true), nl(true)]).
