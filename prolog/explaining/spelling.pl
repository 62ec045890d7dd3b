:- module(spelling, [size/1, stated/2]).
:- use_module('../core/names', [own/1, stored_head/2]).

/** <module> A large task's names, found one by one since listing them takes too long */

%!  size(-Clauses) is det.
size(Clauses) :-
    aggregate_all(sum(N), ( head(Head), predicate_property(task:Head, number_of_clauses(N)) ),
                  Clauses).

%!  stated(+Spellings, -Names) is det.
%   Names are the Spellings that some fact has as an argument.
stated(Spellings, Names) :-
    findall(Head-Name, ( head(Head), compound(Head), arg(_, Head, Name) ), Places),
    include(is_stated(Places), Spellings, Names).

is_stated(Places, Name) :-
    \+ \+ ( member(Head-Name, Places), clause(task:Head, true, Ref), is_at(Ref, Name) ).

% A variable in a clause's head matches any spelling.
is_at(Ref, Name) :- clause(task:Head, _, Ref), arg(_, Head, Given), Given == Name.

head(Stored) :- own(Name/Arity), functor(Head, Name, Arity), stored_head(Head, Stored).
