:- module(successors, [prepare/5, successors/3]).
:- use_module(coverage, [clause_term/2]).
:- use_module('../core/goals', [callable_goal/2]).
:- use_module(hooks, [bottom/1, hook/2, parts/3]).
:- use_module('../core/messages', [warn_once/4]).
:- use_module('../core/program', [defined/1]).
:- use_module(saturation, [add_templates/3]).
:- use_module('../core/verdicts', [fresh_verdict/2]).
:- use_module('../core/declarations', [declaration/2]).

/** <module> A clause's successors by the task's refine/2, or by its modes alone

Each goal becomes a template of saturation.pl, numbered up from 1, with its variables as places.
*/

:- dynamic way/3,                       % Operator: user or auto, Anchor: bottom or head, Depth
           mode/2,                      % head or body, Template
           numbered/2.                  % Hash, Template number

%!  prepare(+Operator, +Anchor, +Depth, +Modes, -Reply) is det.
%   Modes is `[HeadModes, BodyModes]`. Successors must fit the bottom clause, or just its head.
prepare(Operator, Anchor, Depth, [Heads, Bodies], _{}) :-
    maplist(retractall, [way(_, _, _), mode(_, _), numbered(_, _)]),
    assertz(way(Operator, Anchor, Depth)),
    forall(member(Mode, Heads), assertz(mode(head, Mode))),
    forall(member(Mode, Bodies), assertz(mode(body, Mode))).

%!  successors(+Texts, +Most, -Reply) is det.
%   Texts has one clause, or none for the start. Reply has `[Complete, Literals]` for up to Most
%   successors. Complete is 1 if the outputs of the head are produced, and otherwise 0.
successors(Texts, Most, Reply) :-
    way(Operator, Anchor, _),
    (   Texts = [Text]
    ->  clause_term(Text, term(Clause)), proposals(Operator, Clause, Proposals)
    ;   member(Start, [false, aleph_false]), proposals(Operator, Start, Proposals), Proposals \== []
    ->  true
    ;   Proposals = []
    ),
    findall(Row,
            (   member(Proposal, Proposals),
                Fitting = limit(Most, distinct(Fit, fitted(Anchor, Proposal, Fit))),
                fresh_verdict(findall(Fit, Fitting, Fits), yes),
                member(Literals, Fits),
                row(Literals, Row)
            ),
            Reply).

proposals(user, Clause, Proposals) :-
    ( hook(refine(Clause, Next), findall(Next, Proposals)) -> true ; Proposals = [] ).
proposals(auto, false, [Head]) :- !, bottom(Bottom), parts(Bottom, Head, _).
proposals(auto, Clause, Proposals) :-
    ( fresh_verdict(findall(Next, longer(Clause, Next), Proposals), yes) -> true ; Proposals = [] ).

%   The proposal takes the bottom clause's constants and its sharing of variables.
fitted(Anchor, Proposal, Literals) :-
    nonvar(Proposal),
    parts(Proposal, Head, Body),
    maplist(callable, [Head|Body]),
    bottom(Bottom),
    (   Anchor == bottom
    ->  numbervars(Bottom),
        parts(Bottom, Head, Known),
        maplist(among([!|Known]), Body),
        varnumbers([Head|Body], Literals)
    ;   parts(Bottom, Head, _),
        Literals = [Head|Body]
    ).

among(Known, Literal) :- member(Literal, Known).

longer(Clause, Next) :-
    parts(Clause, Head, Body),
    typed(head, Head, Inputs, Wanted),
    foldl(produced, Body, Inputs, Bound),
    append(Bound, Wanted, All),
    functor(Head, Name, Arity),
    mode(body, Mode),
    determined(Name/Arity, Mode),
    phrase(places(Mode, Literal), Places),
    maplist(filled(Bound, All), Places),
    \+ ( member(Old, [Head|Body]), Old == Literal ),
    append(Body, [Literal], Longer),
    parts(Next, Head, Longer).

determined(Target, Mode) :-
    functor(Mode, Name, Arity),
    (   declaration(determination(Target, _), _)
    ->  once(declaration(determination(Target, Name/Arity), _))
    ;   true
    ).

produced(Literal, Bound0, Bound) :-
    typed(body, Literal, _, Outputs),
    append(Bound0, Outputs, Both),
    list_to_set(Both, Bound).

filled(Bound, _, +(Type)-Variable) :- member(Type-Variable, Bound).
filled(_, All, -(Type)-Variable) :- ( true ; member(Type-Variable, All) ).
filled(_, _, #(Type)-Constant) :-
    (   atom(Type), defined(Type/1)
    ->  Goal =.. [Type, Constant], callable_goal(Goal, Callable), call(Callable)
    ;   warn_once(type(Type), nowhere, "With no bottom clause, the constants for #~w come from \c
                  ~q, which is never defined. Add a fact for each.", [Type, Type/1]),
        fail
    ).

%   Inputs and Outputs hold Type-Term, by the first mode that Literal fits.
typed(Side, Literal, Inputs, Outputs) :-
    mode(Side, Mode),
    phrase(places(Mode, General), Places),
    subsumes_term(General, Literal),
    General = Literal,
    forall(member(Marker-Term, Places), ( Marker = #(_) -> nonvar(Term) ; var(Term) )),
    !,
    convlist(signed(+), Places, Inputs),
    convlist(signed(-), Places, Outputs).
typed(_, _, [], []).

signed(Sign, Marker-Term, Type-Term) :- Marker =.. [Sign, Type].

places(Mode, Term) -->
    (   { \+ compound(Mode) }
    ->  { Term = Mode }
    ;   { Mode =.. [Sign, _], memberchk(Sign, [+, -, #]) }
    ->  [Mode-Term]
    ;   { Mode =.. [Name|Modes] },
        foldl(places, Modes, Terms),
        { Term =.. [Name|Terms] }
    ).

row([Head|Body], [Complete, Shapes]) :-
    typed(head, Head, Inputs, Outputs),
    term_variables(Inputs-Body, Bound),
    ( term_variables(Bound-Outputs, All), All == Bound -> Complete = 1 ; Complete = 0 ),
    maplist(shape, [Head|Body], Shapes),
    term_variables(Shapes, Variables),
    foldl(named, Variables, 0, _).

named(Variable, Number, Next) :- atom_concat('X', Number, Variable), Next is Number + 1.

shape(Goal, [Number|Places]) :-
    term_variables(Goal, Places),
    variant_sha1(Goal, Hash),
    (   numbered(Hash, Number)
    ->  true
    ;   predicate_property(numbered(_, _), number_of_clauses(Count)),
        Number is Count + 1,
        assertz(numbered(Hash, Number)),
        way(_, _, Depth),
        add_templates([[Places, Goal]], Number, Depth)
    ).
