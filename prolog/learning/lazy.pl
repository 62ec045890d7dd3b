:- module(lazy, [constants/2]).
:- set_prolog_flag(optimise, true).
:- use_module('../core/examples', [example/3]).
:- use_module('../core/goals', [callable_goal/2]).
:- use_module(saturation,
              [ literal/3, numbers/1, numbered_rows/3, signed/4, solutions/5, template/4 ]).
:- use_module('../core/verdicts',
              [fresh_verdict/2, quiet_verdict/2, budget/1, budgeted/3, rolled_back/1]).
:- use_module('../core/graph', [stateful/0]).
:- use_module('../core/messages', [warn_once/4, error_text/2]).

/** <module> Lazy evaluation: a literal's constants, computed from many examples at once */

%!  constants(+Text, -Reply) is det.
%   Text is `job(Clause, Literal, Template, Signs, Recall, Positives, Negatives)`, the last two being
%   bitsets. Reply has the rows of constants that the task computes for Literal after Clause, or
%   is -1 if that does not end.
constants(Text, raw(Result)) :-
    term_string(job([Head|Earlier], [_|Arguments], Template, Signs, Recall, Positives, Negatives),
                Text),
    signed(Signs, Arguments, Inputs, _),
    literal(Head, Example, _),
    foldl(conjoined, Earlier, true, Body),
    columns(pos-Positives, Example, Body, Inputs, PosColumns),
    columns(neg-Negatives, Example, Body, Inputs, NegColumns),
    template(Template, Places, Goal, _),
    signed(Signs, Places, Pairs, Constants),
    maplist(pair, PosColumns, NegColumns, Pairs),
    callable_goal(Goal, Callable),
    budget(Budget),
    Larger is 100 * Budget,             % one call does the work for all the examples
    Call = solutions(call, Recall, Constants, ( Callable, ground(Constants) ), Rows),
    rolled_back(budgeted(Call, Larger, Outcome)),
    functor(Goal, Name, Arity),
    once(reply(Outcome, Name/Arity, Rows, Result)).

conjoined(Literal, Body, (Body, Callable)) :- literal(Literal, _, Callable).

pair(Pos, Neg, [Pos, Neg]).

%   The values of each of Inputs. As in Aleph, each row of them counts once, the latest first.
columns(Set-Bits, Example, Body, Inputs, Columns) :-
    Examples = ( Bits > 0, example(Set, Index, Example), getbit(Bits, Index) =:= 1 ),
    (   \+ stateful, quiet_verdict(findall(Inputs, ( Examples, Body ), Found), yes)
    ->  true
    ;   findall(Row, ( Examples, fresh_verdict(findall(Inputs, Body, Some), Verdict),
                       Verdict == yes, member(Row, Some) ), Found)
    ),
    list_to_set(Found, Rows),
    same_length(Inputs, Empty),
    maplist(=([]), Empty),
    foldl(maplist(pushed), Rows, Empty, Columns).

pushed(Value, Column, [Value|Column]).

reply(yes, _, Rows, Numbers) :- numbers(Trie), numbered_rows(Rows, Trie, Numbers).
reply(undecided(budget), Predicate, _, -1) :-
    warn_once(lazy(Predicate), nowhere,
              "The lazy evaluation of ~q did not end, so its constants come from single \c
               examples. Look for a loop, or raise the setting `inferences`.", [Predicate]).
reply(undecided(thrown(Ball)), Predicate, _, []) :-
    error_text(Ball, Text),
    warn_once(thrown(Predicate), nowhere,
              "A lazy evaluation of ~q ended with ~w, so that literal was left out. Its \c
               definition must take [Positives, Negatives] for each input.", [Predicate, Text]).
