:- module(facts, [stream/2, end_stream/1, add_fact/3, origin/2, noted_origin/2]).
:- use_module(names, [stored_head/2]).

/** <module> Ground facts, which are nearly all of a large task, and where each clause came from

A reference to a clause costs more time and memory than the clause does. So a fact's place is kept
under its hash, unless another fact has that hash already.
*/

%!  noted_origin(?Ref, ?Place) is nondet.
%   The place of a clause that origin/2 cannot find by its hash.
:- dynamic
    noted_origin/2,
    streaming/5,                        % Head, Stored, File, Offset, Places
    file/2,                             % Offset, File
    places/1.                           % A trie from a hash to the file's offset plus the line

:- initialization(( trie_new(Places), assertz(places(Places)) )).

%!  stream(+Clause, +File) is semidet.
%   If Clause is a ground fact of one of the task's predicates, let add_fact/3 take its like.
stream(Fact, File) :-
    compound(Fact), Fact \= (_ :- _), Fact \= _:_, ground(Fact),
    compound_name_arity(Fact, Name, Arity), Arity > 0,
    functor(Head, Name, Arity),
    stored_head(Head, Stored),
    (   file(Offset, File)
    ->  true
    ;   ( file(Last, _) -> Offset is Last + (1 << 32) ; Offset = 0 ),
        asserta(file(Offset, File))
    ),
    places(Places),
    assertz(streaming(Head, Stored, File, Offset, Places)).

%!  end_stream(?Head) is det.
%   Undo stream/2 for the predicates that match Head.
end_stream(Head) :- retractall(streaming(Head, _, _, _, _)).

%!  add_fact(+Term, ?File, +Line) is semidet.
add_fact(Term, File, Line) :-
    streaming(Term, Stored, File, Offset, Places),
    term_hash(Stored, Hash),
    nonvar(Hash), !,
    (   trie_lookup(Places, Hash, _)
    ->  assertz(task:Stored, Ref),
        assertz(noted_origin(Ref, File:Line))
    ;   assertz(task:Stored),
        plus(Offset, Line, Place),
        trie_insert(Places, Hash, Place)
    ).

%!  origin(+Ref, ?Place) is semidet.
%   Place is File:Line, built(Place), learned(Number), `supposed` or `nowhere`.
origin(Ref, Place) :- noted_origin(Ref, Noted), !, Place = Noted.
origin(Ref, File:Line) :-
    blob(Ref, clause),
    clause(task:Fact, true, Ref),
    term_hash(Fact, Hash),
    places(Places),
    trie_lookup(Places, Hash, Place),
    Line is Place mod (1 << 32),
    Offset is Place - Line,
    file(Offset, File), !.
