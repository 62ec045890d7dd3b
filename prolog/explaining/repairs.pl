:- module(repairs, [verdict/5, ways/7]).
:- use_module('../core/names', [own_goal/2, goal_predicate/2]).
:- use_module('../core/control', [normal/3, may_call/2]).
:- use_module('../core/goals', [callable_goal/2, goal_arguments/2, subgoal/2]).
:- use_module('../core/guards', [with_question/1]).
:- use_module('../core/program', [own_clause/3]).
:- use_module('../core/recursion', [tabled/1]).
:- use_module('../core/changes', [with_changes/3]).
:- use_module('../core/dates', [magnitude/2]).
:- use_module(survey, [stated/1]).
:- use_module(edit_space).
:- use_module(unfolding).
:- use_module(hierarchy, [circle/3]).
:- use_module('../core/verdicts', [quiet_verdict/2]).

/** <module> The edits that might flip a goal

A goal that holds can only fail once its present proof is broken, and one that fails can only hold
once a rule is completed. Each way to do so is a list of edits `Old-New`, where `[]` is no fact.
Ways are hopeful, and may leave values open: the caller fills them in and proves the goal again.
Rules are read in the normal form of control.pl. Where that cannot be followed, ways count as lost.
What may be edited is the setting of edit_space.pl.
*/

%!  verdict(+Goal, +Add, +Remove, +Orders, -Verdict) is det.
%   The verdict with the changes in place, or `circular` if they close a circle in one of Orders.
verdict(Goal, Add, Remove, Orders, Verdict) :-
    callable_goal(Goal, Callable),
    with_changes(Add, Remove,
                 (   circle(Orders, Add, _)
                 ->  Verdict = circular
                 ;   set_random(seed(0)), quiet_verdict(with_question(Callable), Verdict)
                 )).

%!  ways(+Goal, +Add, +Remove, +Room, +Inferences, +Setting, -Reply) is det.
%   The ways with up to Room edits. Reply says if more Room might give others, and if any were lost.
%   It lists as `guessed` the edits whose number stands for others that might have fared better.
ways(Goal, Add, Remove, Room, Inferences, Setting, Reply) :-
    statistics(inferences, Start),
    End is Start + Inferences,
    b_setval(end, End),
    use_setting(Setting),
    nb_setval(needs_room, false),
    nb_setval(lost, false),
    nb_setval(ways, 0),
    nb_setval(guessed, []),
    b_setval(replayed, []),
    with_changes(Add, Remove, findall(term(Edits), way(Goal, Add, Room, Edits), Ways)),
    nb_getval(needs_room, NeedsRoom),
    nb_getval(lost, Lost),
    nb_getval(guessed, Guessed),
    statistics(inferences, Now),
    Used is Now - Start,
    Reply = _{ways: Ways, needs_room: @(NeedsRoom), lost: @(Lost), guessed: term(Guessed),
              inferences: Used}.

way(_, Add, _, [Fact-[]]) :-
    set(acyclic(Orders)), circle(Orders, Add, Facts), !, member(Fact, Facts).
way(Goal, _, Room, Edits) :-
    trie_new(Seen),
    normal(Goal, [], Normal),
    Found = ( with_question(( holds(Goal) -> Way = broken(Normal) ; Way = made(Normal, []) )),
              call(Way, Room-[], _-Edits), Edits \== [], maplist(relevant, Edits),
              maplist(outline, Edits, Outline), new(Seen, Outline) ),
    catch(call_with_inference_limit(Found, 1_000_000, Result), _, lose),
    ( Result == inference_limit_exceeded -> lose ; true ),
    nb_getval(ways, Before), succ(Before, Count), nb_setval(ways, Count).

lose :- nb_setval(lost, true), fail.

new(Seen, Term) :- copy_term(Term, Plain, _), trie_insert(Seen, Plain).

%   The answers of Goal, until they have led to enough ways or the effort is spent. Any of 1,000
%   things may fill a place.
sampled(Goal) :-
    nb_getval(ways, Start),
    call(Goal),
    nb_getval(ways, Now),
    ( Now - Start < 16, \+ spent -> true ; !, lose ).

spent :- statistics(inferences, Now), b_getval(end, End), Now > End.

%   Before Goal looks among the facts for a part that an edit leaves open, choose one of the case's.
own_part(Goal, _-Edits) :-
    (   member(Edit, Edits), new_part(Edit, Part, Own), var(Part), contains_var(Part, Goal)
    ->  member(Part, Own), own_part(Goal, _-Edits)
    ;   true
    ).

run(Goal) :- comparison(Goal), !, call(Goal).
run(Goal) :- callable_goal(Goal, Callable), call(Callable).
holds(Goal) :- \+ \+ run(Goal).

comparison(Goal) :-
    functor(Goal, Name, 2), memberchk(Name, [<, >, =<, >=, =, ==, \==]), \+ own_goal(Goal, _).

%   Goal collects the answers of Inner, as findall/3 does.
collects(Goal, Normal) :-
    \+ comparison(Goal),
    may_call(Goal, Inner), nonvar(Inner), Inner \== Goal, editable(Inner), !,
    normal(Inner, Inner, Normal).

%   Edits could change which answer of Goal comes first.
commits(Goal) :- \+ ground(Goal), editable(Goal).

%   Ways through Goal are lost if it is a cut in a branch, is unknown, has effects, may recover
%   from an error by other facts, or gives a closure arguments that are not seen here.
noticed(Goal) :-
    (   \+ comparison(Goal),
        (   Goal == !
        ;   may_call(Goal, Part), ( var(Part) ; has_effects(Part) )
        ;   goal_arguments(Goal, Kinds), member(Kind, Kinds),
            ( integer(Kind), Kind > 0 ; Kind == (//) ), editable(Goal)
        ;   Goal = catch(_, _, Recovery), editable(Recovery)
        )
    ->  \+ lose
    ;   true
    ).

%   To try the numbers beside a threshold settles a comparison with it, but no other use.
note_numbers(Goal, Edits) :-
    forall(( member(Edit, Edits), new_number(Edit, Number), contains_var(Number, Goal),
             \+ settles(Goal) ),
           guess(Edit)).

note_numbers(Goal, State, State) :- State = _-Edits, note_numbers(Goal, Edits).

new_number(_-New, Number) :-
    attribute(New, At, _, [_|_]), arg(At, New, Number), magnitude(Number, _).

settles(Goal) :-
    Goal =.. [Name|Sides],
    (   memberchk(Name, [=, =.., number, integer, float, atom, atomic, var, nonvar, ground])
    ->  true
    ;   memberchk(Name, [<, >, =<, >=, =:=, =\=, ==, \==, \=, @<, @>, @=<, @>=]),
        forall(member(Each, Sides), ( atomic(Each) ; magnitude(Each, _) )),
        set(thresholds(Named)), member(Side, Sides),
        ( memberchk(Side, Named) ; \+ magnitude(Side, _) )
    ), !.

guess(Edit) :-
    nb_getval(guessed, Edits),
    ( ( \+ ground(Edit) ; memberchk(Edit, Edits) ) -> true ; nb_setval(guessed, [Edit|Edits]) ).

has_effects(Goal) :-
    \+ own_goal(Goal, _), goal_predicate(Goal, Predicate), graph:changes_state(Predicate).

%!  proof(+Goal, +Above)// is nondet.
%   What a proof rests on. Given such a list, it checks that the same proof works with its facts.
proof(Goal, Above) --> { known(Goal, Normal) }, !, proof(Normal, Above).
proof((First, Rest), Above) --> !, proof(First, Above), proof(Rest, Above).
proof((Either ; Or), Above) --> !, ( proof(Either, Above) ; proof(Or, Above) ).
proof(\+ Goal, _) --> !, { \+ run(Goal), copy_term(Goal, Copy) }, [absent(Copy)].
proof(once(Goal), Above) --> { \+ own_goal(once(Goal), _) }, !,
    ( { commits(Goal), copy_term(Goal, Copy) } -> [first(Copy)] ; [] ),
    once_proof(Goal, Above).
proof(Goal, Above) --> { rests(Goal, _) }, !,
    (   [fact(Fact)],
        { copy_term(Goal, Call, _), ( var(Fact) -> stated(Goal), Fact = Goal ; Fact = Goal ),
          uncut(Call, Fact, Uncut) },
        ( { Uncut == true } -> [] ; proof(Uncut, Above) )
    ;   [rule(Ref)],
        { tabled(Goal) -> run(Goal), \+ ( member(Other, Above), Other == Goal ) ; true },
        { clause_for(Goal, Ref, Body) },
        proof(Body, [Goal|Above])
    ).
proof(Goal, _) -->
    { noticed(Goal), b_getval(replayed, Edits), note_numbers(Goal, Edits) },
    ( { collects(Goal, Inner), copy_term(Inner, Copy) } -> [collected(Copy)] ; [] ),
    { run(Goal) }.

%   A proof that is being checked has its facts given. Otherwise Prolog's first answer is proved.
once_proof(Goal, Above, Proof, Rest) :-
    ( var(Proof), \+ ground(Goal) -> once(run(Goal)) ; true ),
    once(proof(Goal, Above, Proof, Rest)).

%!  broken(+Goal)// is nondet.
%   Edits that spoil the first proof of Goal. The state is Room-Edits.
broken(Goal) -->
    { copy_term(Goal, Copy), once(phrase(proof(Copy, []), Proof)), member(Part, Proof) },
    spoilt(Part, Goal, Proof).

spoilt(absent(Goal), _, _) --> made(Goal, []).
spoilt(first(Goal), _, _) --> made(Goal, []).
spoilt(collected(Goal), _, _) --> recounted(Goal).
spoilt(fact(Fact), Goal, Proof) -->
    { base(Fact, _), about(Fact) },
    (   edit(Fact-[])
    ;   { altered(Fact, New), ( ground(New) -> \+ survives(Goal, Proof, Fact, New) ; true ) },
        edit(Fact-New)
    ).

survives(Goal, Proof, Old, New) :-
    maplist(replayed(Old, New), Proof, Same),
    b_setval(replayed, [Old-New]),
    catch(phrase(proof(Goal, []), Same), error(_, _), fail).

replayed(Old, New, fact(Fact), fact(Now)) :- !, ( Fact == Old -> Now = New ; Now = Fact ).
replayed(_, _, rule(Ref), rule(Ref)) :- !.
replayed(_, _, _, _).

recounted(Inner, State0, State) :-
    copy_term(Inner, Goal),
    ( run(Goal), broken(Goal, State0, State) ; made(Goal, [], State0, State) ),
    State = _-Edits,
    note_numbers(collected(Edits), Edits).

edit(Edit, Room-Edits, Left-[Edit|Edits]) :-
    \+ ( member(Old-_, Edits), Old \== [], Edit = Same-_, Same == Old ),
    ( Room > 0 -> Left is Room - 1 ; nb_setval(needs_room, true), fail ).

%!  made(+Goal, +Above)// is nondet.
%   Edits under which Goal might hold. A Room of -1 leaves the rest to be seen once they are made.
made(_, _, -1-Edits, -1-Edits) :- !.
made(_, _) --> { spent }, !, { throw(spent) }.
made(Goal, Above) --> { known(Goal, Normal) }, !, made(Normal, Above).
made((First, Rest), Above) --> !, made(First, Above), made(Rest, Above).
made((Either ; Or), Above) --> !, ( made(Either, Above) ; made(Or, Above) ).
made(\+ Goal, _) --> !,
    ( ( unsettled(Goal) ; touched(Goal) ; { \+ run(Goal) } ) -> [] ; broken(Goal) ).
made(once(Goal), Above, State0, State) :- \+ own_goal(once(Goal), _), !,
    (   made(Goal, Above, State0, State)
    ;   commits(Goal), \+ unsettled(Goal, State0, _),    % An earlier answer may be in the way.
        broken(Goal, State0, _-Edits), State = -1-Edits
    ).
made(Goal, Above) --> { rests(Goal, _) }, !,
    (   { copy_term(Goal, Call, _) },
        ( { base(Goal, _) } -> note_numbers(Goal), fact(Goal) ; { stated(Goal) } ),
        { uncut(Call, Goal, Uncut) },
        ( { Uncut == true } -> [] ; made(Uncut, Above) )
    ;   derived(Goal, Above)
    ).
made(Goal, _) --> note_numbers(Goal), { noticed(Goal), \+ builds(Goal) }, unsettled(Goal), !,
    { catch(sampled(suggests(Goal)), error(_, _), fail) ; true }.
made(Goal, _) --> { catch(run(Goal), error(Error, _), ( Error == instantiation_error, lose )) }.
made(Goal, _, State, -1-Edits) :- collects(Goal, Inner), recounted(Inner, State, _-Edits).

%   Goal names values for an open place, which the data need not have.
suggests(Goal) :- own_goal(Goal, _), !, run(Goal).
suggests(Value == Value).
suggests(Goal) :-
    Goal =.. [Name, Value, List], memberchk(Name, [member, memberchk]), is_list(List),
    member(Value, List).

%   Goal works as well on values that are still open.
builds(_ = _).
builds(_ =.. [Name|_]) :- atom(Name).

fact(Goal, State, State) :-
    State = _-Edits,
    (   member(_-Goal, Edits)
    ;   ( unsettled(Goal, State, _) -> sampled(( own_part(Goal, State), stated(Goal) ))
        ;   stated(Goal)
        ),
        \+ ( member(Old-_, Edits), Old == Goal )
    ).
fact(Goal) -->
    { about(Goal), attribute(Goal, At, _, _), swapped(Goal, At, _, _, Old) },
    roomy,
    { aimed(Old), stated(Old), altered(Old, Goal) },
    edit(Old-Goal).
fact(Goal) -->
    { about(Goal), \+ taken(Goal) },
    edit([]-Goal),
    { relevant([]-Goal) },
    {   attribute(Goal, At, _, Values), is_list(Values), arg(At, Goal, Value), var(Value)
    ->  member(Value, Values)
    ;   true
    }.

roomy(State, State) :- edit([]-[], State, _).

derived(Goal, Above, State0, State) :-
    \+ \+ clause_for(Goal, _, _),
    State0 = Room-_,
    entered(Goal, Above, State0, Entry),
    (   Room == 0, \+ touched(Goal, Entry, _)
    ->  nb_setval(needs_room, true), State = State0, answer(Goal, State)
    ;   Entry \== State0, unsettled(Goal, State0, _), \+ \+ answer(Goal, State0)
    ->  % A new link can go straight to its aim, so a second one is seldom needed.
        \+ lose, State = State0, answer(Goal, State)
    ;   copy_term(Goal, Call),
        trie_new(Seen),
        (   tabled(Goal), State = State0, answer(Goal, State)
        ;   \+ circular(Call, Above),
            clause_for(Goal, _, Body),
            Rule = conditions(Body, Goal, Seen, [Call-Entry|Above], State0, State),
            ( Above == [] -> sharing(Rule) ; call(Rule) )
        ),
        new(Seen, Goal-State)
    ).

%   Solutions that leave the same to be done are followed once. A recursive condition could use up
%   the effort before an earlier one has been edited.
conditions(Body, Goal, Seen, Above, State0, State) :-
    (   nonvar(Body), Body = (First, Rest)
    ->  made(First, Above, State0, State1),
        new(Seen, left(Goal, Rest, State1)),
        Later = conditions(Rest, Goal, Seen, Above, State1, State),
        ( Above = [_], \+ \+ ( subgoal(Rest, Next), tabled(Next) ) -> sharing(Later) ; call(Later) )
    ;   made(Body, Above, State0, State)
    ).

%   One rule may not use all the effort that is left, for the next may be met at once.
sharing(Rule) :-
    b_getval(end, End), statistics(inferences, Now),
    Own is Now + (End - Now) * 2 // 3,
    b_setval(end, Own), catch(Rule, spent, lose), b_setval(end, End).

%   The state in which the recursion began. A chain that uses one of its own new links a second
%   time has a loop in it, so only the edits from before can help.
entered(Goal, Above, State, Entry) :-
    (   Above = [Caller-Began|_], goal_predicate(Caller, Predicate),
        goal_predicate(Goal, Predicate), tabled(Goal)
    ->  Entry = Began
    ;   Entry = State
    ).

circular(Call, Above) :-
    findall(x, ( member(Other-_, Above), Other =@= Call ), Again),
    (   ground(Call)
    ->  Again \== []
    ;   Again = [_, _, _|_], \+ lose
    ).

answer(Goal, State) :-
    (   \+ unsettled(Goal, State, _)
    ->  run(Goal)
    ;   sampled(( own_part(Goal, State), ( tabled(Goal) -> outwards(Goal) ; run(Goal) ) ))
    ).

%!  outwards(+Goal) is nondet.
%   The answers of a recursive Goal, those with short chains first. Prolog would try each link of a
%   hierarchy to find the kinds of plant; this walks down from the plant.
outwards(Goal) :-
    copy_term(Goal, Call),
    findall(Goal-Body, own_clause(Goal, Body, _), Clauses),
    partition(is_step(Call), Clauses, Steps, Starts),
    trie_new(Seen),
    findall(Goal, ( member(Goal-Body, Starts), run(Body), new(Seen, Goal) ), First),
    spread(First, Steps, Seen, Goal).

is_step(Call, _-(Link, Rest)) :- Rest =@= Call, base(Link, _).

spread(Level, Steps, Seen, Goal) :-
    (   member(Goal, Level)
    ;   Level \== [],
        findall(Head, ( member(Head-(Link, Rest), Steps), member(Rest, Level), run(Link),
                        new(Seen, Head) ), Next),
        spread(Next, Steps, Seen, Goal)
    ).

%   Goal asks about a value that the edits so far leave open.
unsettled(Goal, State, State) :-
    term_variables(State, Open), term_variables(Goal, Asked),
    member(One, Open), member(Other, Asked), One == Other, !.

%   The edits so far may have changed Goal's answers.
touched(Goal, State, State) :-
    State = _-Edits,
    member(Old-New, Edits),
    ( Old == [] -> Fact = New ; Fact = Old ),
    goal_predicate(Fact, Predicate),
    may_call(Goal, Part), nonvar(Part),
    rests(Part, Bases),
    (   Bases == [Predicate], \+ clause_for(Part, _, _)
    ->  ( \+ Part \= Old ; \+ Part \= New )
    ;   memberchk(Predicate, Bases)
    ), !.
