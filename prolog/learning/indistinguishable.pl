:- module(indistinguishable, [negatives/4]).
:- use_module('../core/examples', [example/3]).
:- use_module(saturation, [literal/3]).
:- use_module('../core/verdicts', [budgeted/3]).

/** <module> The negatives that a whole bottom clause covers, as far as a small budget shows */

%!  negatives(+Text, +Wanted, +Budget, -Found) is det.
%   Text is `Head-Parts`, and a part is a list of literals as in saturation.pl. Parts share only
%   the head's variables. Found are the first Wanted negatives that they all hold of, or none.
negatives(Text, Wanted, Budget, Found) :-
    term_string(Literal-Parts, Text),
    literal(Literal, Head, _),
    maplist(maplist(callable_literal), Parts, Bodies),
    (   budgeted(findnsols(Wanted, text(Head), covered(Head, Bodies), Found), Budget, Outcome),
        Outcome == yes,
        length(Found, Wanted)
    ->  true
    ;   Found = []
    ).

callable_literal(Literal, Callable) :- literal(Literal, _, Callable).

covered(Head, Bodies) :- example(neg, _, Head), forall(member(Body, Bodies), all(Body)).

all([]).
all([Goal|Goals]) :- ( ground(Goal) -> once(Goal) ; call(Goal) ), all(Goals).
