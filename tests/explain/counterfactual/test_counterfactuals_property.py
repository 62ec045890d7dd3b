"""Counterfactuals of generated tasks, against plain Prolog and brute force."""

import itertools
import json
import random
import subprocess

import pytest

from proofwalk.ilp.store.scorecard import Scorecard

THINGS, COLOURS, SIZES = "abcd", ("red", "green", "blue"), range(10)
BACKGROUND = """
:- modeh(1, t(+thing)).
:- modeb(1, colour(+thing, #colour)).
:- modeb(1, size(+thing, -size)).
:- modeb(*, edge(+thing, -thing)).
"""
HELPERS = """
:- dynamic p/1, q/1, open/1, edge/2, colour/2, size/2.
gteq(X, Y) :- number(X), number(Y), X >= Y.
reach(X, Y) :- edge(X, Y).
reach(X, Y) :- reach(X, Z), edge(Z, Y).
plain(X) :- \\+ p(X), \\+ colour(X, red).
either(X) :- ( p(X) -> colour(X, blue) ; q(X) ).
unless(X) :- q(X), !, fail.
unless(X) :- size(X, S), S > 3.
busy(X) :- findall(Y, edge(X, Y), Ys), length(Ys, N), N >= 2.
grown(X) :- size(X, S), S < 4, !, fail.
grown(_).
band(S, low) :- S < 3, !.
band(S, middle) :- S < 7, !.
band(_, high).
fee(X, F) :- p(X), !, F = 0.
fee(X, F) :- colour(X, red), !, F = 5.
fee(_, 9).
open(X) :- q(X), !, fail.
open(a). open(b). open(c).
first(X) :- edge(X, Y), !, p(Y).
lead(X) :- ( edge(X, Y) -> q(Y) ; p(X) ).
branching(X) :- ( p(X), ! ; q(X) ), colour(X, blue).
branching(X) :- size(X, S), S > 6.
meets(Test, X) :- call(Test, X).
built(Name, X) :- Goal =.. [Name, X], Goal.
"""
ATTRIBUTES = [  # Rules of these alone are solved directly.
    *(f"{name}(X)" for name in ("p", "q", "plain")),
    "colour(X, {colour})",
    "colour(X, C{n}), C{n} \\== {colour}",
    "size(X, S{n}), S{n} < {size}",
    "size(X, S{n}), S{n} >= {size}",
]
CONDITIONS = [
    *(f"{name}(X)" for name in ("p", "q", "plain", "either", "unless", "busy")),
    "colour(X, {colour})",
    "size(X, S{n}), gteq(S{n}, {size})",
    "size(X, S{n}), S{n} < {size}",
    "size(X, S{n}), T{n} is 2 * S{n} + 1, T{n} > {size}",
    "edge(X, Y{n}), q(Y{n})",
    "edge(Y{n}, X), \\+ p(Y{n})",
    "reach(X, {thing})",
]
CONTROL = [
    *(f"{name}(X)" for name in ("grown", "open", "first", "lead", "branching")),
    "size(X, S{n}), band(S{n}, B{n}), B{n} == high",
    "fee(X, F{n}), F{n} > {size}",
    "meets(q, X)",
    "meets(grown, X)",
    "built(p, X)",
    "call(colour, X, {colour})",
    "G{n} =.. [size, X, S{n}], call(G{n}), S{n} > {size}",
    "maplist([Y]>>q(Y), [X])",
]
ORACLE = """
holds(G, Add, Remove) :-
    snapshot(( maplist(retract, Remove), reverse(Add, Last), maplist(asserta, Last),
               abolish_all_tables, G )).
main :- read(Trials), forall(member(G-Add-Remove, Trials),
                             ( holds(G, Add, Remove) -> write(1) ; write(0) )).
"""


def generate(rng, conditions, most=3, longest=3):
    """Facts, and the bodies of some rules."""
    facts = [f"{name}({x})" for name in "pq" for x in THINGS if rng.random() < 0.5]
    facts += [f"edge({x},{y})" for x in THINGS for y in THINGS if rng.random() < 0.25]
    colours = [*COLOURS, rng.choice(COLOURS)]
    facts += [f"colour({x},{colour})" for x, colour in zip(THINGS, colours, strict=True)]
    facts += [f"size({x},{rng.choice(SIZES)})" for x in THINGS]

    def condition(n):
        values = {"colour": COLOURS, "size": SIZES[1:], "thing": THINGS}
        text = rng.choice(conditions).format(n=n, **{k: rng.choice(v) for k, v in values.items()})
        return f"\\+ ({text})" if rng.random() < 0.3 else text

    count = rng.randint(most - 2, most)
    return facts, [", ".join(map(condition, range(rng.randint(1, longest)))) for _ in range(count)]


def edits(facts, x):
    """Every single change to a fact about x, as (added, removed)."""
    pairs = dict.fromkeys(pair for y in THINGS for pair in (f"{x},{y}", f"{y},{x}"))
    for fact in (f"p({x})", f"q({x})", *(f"edge({pair})" for pair in pairs)):
        yield (None, fact) if fact in facts else (fact, None)
    for name, values in (("colour", COLOURS), ("size", SIZES)):
        (old,) = (fact for fact in facts if fact.startswith(f"{name}({x},"))
        yield from ((new, old) for v in values if (new := f"{name}({x},{v})") != old)
        yield None, old


def plain_prolog(program, trials):
    def listed(facts):
        return f"[{','.join(filter(None, facts))}]"

    asked = (f"{g}-{listed(a for a, _ in es)}-{listed(r for _, r in es)}" for g, es in trials)
    command = ["swipl", "-q", "-g", "main", "-t", "halt", program]
    done = subprocess.run(command, input=f"{listed(asked)}.", capture_output=True, text=True)
    assert len(done.stdout) == len(trials), done.stderr
    return {trial: bit == "1" for trial, bit in zip(trials, done.stdout, strict=True)}


@pytest.mark.parametrize("seed", range(22))
def test_counterfactuals_flip_have_no_spare_part_and_start_smallest(given, tmp_path, seed):
    conditions = CONTROL if seed >= 12 else ATTRIBUTES if seed >= 8 else CONDITIONS
    facts, bodies = generate(random.Random(seed), conditions)
    rules = "".join(f"t(X) :- {body}.\n" for body in bodies)
    program = HELPERS + "".join(f"{fact}.\n" for fact in facts)
    model = given(BACKGROUND + program, rules, " ".join(f"t({x})." for x in THINGS))
    (tmp_path / "plain.pl").write_text(f":- table reach/2.\n{program}{rules}{ORACLE}")
    check(model, tmp_path / "plain.pl", facts, {f"t({x})": x for x in THINGS})


@pytest.mark.parametrize("seed", range(8))
def test_those_of_weighted_rules_do_too(given, tmp_path, seed):
    rng, classes = random.Random(seed), ("u", "v", "w") if seed % 2 else ()
    facts, bodies = generate(rng, ATTRIBUTES if seed % 4 < 2 else CONDITIONS, most=7, longest=2)
    places = tuple(rng.randrange(len(classes)) for _ in bodies if classes)
    points = tuple(rng.choice([-4, -3, -2, -1, 1, 2, 3, 4]) for _ in bodies)
    base = tuple(rng.randint(-3, 3) for _ in classes or "y")
    heads = [f"t(X, {classes[place]})" for place in places] or ["t(X)"] * len(bodies)
    rules = [f"{head} :- {body}." for head, body in zip(heads, bodies, strict=True)]
    program = HELPERS + "".join(f"{fact}.\n" for fact in facts)
    if classes:
        modes = BACKGROUND.replace("t(+thing)", "t(+thing, #class)")
        model = given(modes + program, rules[0], "t(a, u). t(b, v). t(c, w).")
        goals = {f"t({x},{label})": x for x, label in zip("aaabc", "uvwuv", strict=True)}
    else:
        model = given(BACKGROUND + program, rules[0], " ".join(f"t({x})." for x in THINGS))
        goals = {f"t({x})": x for x in THINGS}
    card = Scorecard(points, base, 2, classes, places)
    model.explainer.model.adopt(rules, card, 0.5 if classes else 0.7)

    lines = [f"part({place}, X, {each})." for place, each in enumerate(base)]
    for place, each, body in zip(places or [0] * len(bodies), points, bodies, strict=True):
        lines.append(f"part({place}, X, {each}) :- once(({body})).")
    lines.append("total(C, X, T) :- aggregate_all(sum(P), part(C, X, P), T).")
    lines.append("t(X) :- total(0, X, T), 1 / (1 + exp(-T / 2)) >= 0.7.")
    lines.append("t(X, L) :- findall(N-K, (nth0(C, [u,v,w], K), total(C, X, T), N is -T), All),")
    lines.append("    keysort(All, [_-L|_]).")
    text = "\n".join([":- style_check(-singleton). :- table reach/2.", program, *lines, ORACLE])
    (tmp_path / "plain.pl").write_text(text)
    for answer in check(model, tmp_path / "plain.pl", facts, goals):
        assert all(classes or (c.probability >= 0.7) != bool(answer.verdict) for c in answer)


def check(model, program, facts, goals):
    """Holds the counterfactuals of `goals`, each with its thing, against plain Prolog."""

    def text(terms):
        return model.explainer.knowledge.text(terms[0]) if terms else None

    answers, offered, brute = {}, {}, {}
    for goal, x in goals.items():
        answers[goal] = model.counterfactuals(goal)
        offered[goal] = [
            tuple((text(part.add), text(part.remove)) for part in change.parts)
            for change in answers[goal].changes
        ]
        sets = (itertools.combinations(edits(facts, x), size) for size in range(4))
        brute[goal] = [
            each
            for each in itertools.chain(*sets)
            if len(gone := [old for _, old in each if old]) == len(set(gone))
        ]
    subsets = {
        (goal, subset)
        for goal, found in offered.items()
        for each in found
        for size in (len(each) - 1, len(each))
        for subset in itertools.combinations(each, size)
    }
    trials = [*subsets, *((goal, each) for goal in brute for each in brute[goal])]
    holds = plain_prolog(program, trials)

    for goal, found in offered.items():
        now, shown = holds[goal, ()], f"{goal} {program.read_text()}{json.dumps(found)}"
        assert bool(answers[goal].verdict) == now
        for each in found:
            assert holds[goal, each] != now, shown
            assert {holds[goal, s] for s in itertools.combinations(each, len(each) - 1)} == {now}
        if smallest := next((each for each in brute[goal] if holds[goal, each] != now), None):
            assert found and len(found[0]) <= len(smallest), f"{shown}\nmissed {smallest}"
    return answers.values()
