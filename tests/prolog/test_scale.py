"""What large tasks rely on changes no answer."""

from pathlib import Path

import pytest

import proofwalk
from proofwalk.cli import EXAMPLES
from proofwalk.ilp.aleph import coverage
from proofwalk.ilp.aleph.bottom import Saturator
from proofwalk.ilp.learn import strategies
from proofwalk.ilp.model import jobs
from proofwalk.ilp.model.record import ModelRecord
from proofwalk.ilp.task.settings import Settings
from proofwalk.prolog.terms import compound
from proofwalk.prolog.worker import Worker
from support import TESTS

NET = """
:- modeh(1, t(+node)).
:- modeb(*, above(+node, #node)).
:- modeb(*, first(+node, #node)).
above(X, Y) :- up(X, Y).
above(X, Z) :- up(X, Y), above(Y, Z).
first(X, Y) :- above(X, Y), !.
""" + "".join(f"up({n}, {n + 1}).\n" for n in range(12))


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", f"{Path(__file__).parent}:{TESTS}", prepend=":")


def covers(engine, shortcuts):
    task = proofwalk.Task(NET, [f"t({n})" for n in range(12)], ["t(12)"])
    task = jobs.open_task(engine, ModelRecord(task.sources()), False)[0]
    bottom = Saturator(engine, task, Settings()).bottom(0)
    cache = coverage.Coverage(engine, bottom.head.shape, True)
    shapes = [each.shape for each in bottom.body]
    every = [cache.root[shape[0], shapes[0][1], other[2]] for shape in shapes for other in shapes]
    every = list({id(each): each for each in every}.values())
    if shortcuts:
        coverage.PIECE = 5
        cache.scatter(coverage.POS, every, cache.root.pos)
    scattered = sum(bool(each.tried[coverage.POS]) for each in every)
    cache.settle(coverage.POS, [(each, cache.root.pos) for each in every])
    return scattered, [each.pos for each in every]


def test_one_search_for_all_constants_and_proofs_in_pieces_cover_the_same():
    with Worker() as plain, Worker() as quick:
        expected = [2**n - 1 for n in range(1, 13)] * 2
        assert plain.run(covers, False) == (0, expected)
        assert quick.run(covers, True) == (12, expected)  # Not under the cut.


def groups(engine):
    facts = "".join(f"old(p{n}). " for n in range(40)) + "big(c0). big(c1)."
    modes = ":- modeh(1, t(+p, +c)). :- modeb(1, old(+p)). :- modeb(1, big(+c)).\n"
    goals = [f"t(p{n}, c{n % 2})" for n in range(40)]
    task = proofwalk.Task(modes + facts, goals[:30], goals[30:])
    task = jobs.open_task(engine, ModelRecord(task.sources()), False)[0]
    bottom = Saturator(engine, task, Settings()).bottom(0)
    cache = coverage.Coverage(engine, bottom.head.shape, True)
    return [cache.groups(cache.root[each.shape]) for each in bottom.body]


def test_only_examples_with_the_same_values_count_as_sharing_a_proof():
    with Worker() as worker:
        assert sorted(worker.run(groups)) == [2, coverage.ALL]


def search(engine, task, most):
    coverage.MOST_BYTES, trim, kept = most, coverage.Coverage.trim, []
    coverage.Coverage.trim = lambda cache: (trim(cache), kept.append(len(cache.root)))
    learned = strategies.search(engine, task, "aleph", [], None)
    coverage.Coverage.trim = trim
    return engine.rules.texts(learned.clauses), learned.nodes, any(kept)


def test_a_full_cache_is_emptied_and_the_search_stays_the_same():
    with proofwalk.learn(EXAMPLES / "beings") as model:
        core = model.explainer.model
        rules, nodes, kept = core.worker.run(search, core.task, 2**28)
        assert kept
        assert core.worker.run(search, core.task, 0) == (rules, nodes, False)


def test_the_stack_grows_for_a_large_file():
    facts = "up(X, X).\n" + "".join(f"up(a{n}, b{n}).\n" for n in range(40_000))
    record = ModelRecord(proofwalk.Task(NET + facts, ["t(1)"]).sources())
    with Worker() as worker:
        worker.request(
            "loader", "findall", "x", compound("set_prolog_flag", "stack_limit", 6_000_000)
        )
        assert worker.run(jobs.open_task, record, False)[0].positives == 1


def test_facts_keep_their_order_and_lines_among_rules(given, tmp_path):
    """Some of so many facts share a hash, which must not give one the line of another."""
    lines = ["p(1).", "is(a, b).", "p(2).", "p(X) :- X = 3.", "is(c, d).", "p(4).", "p(f(_))."]
    lines += ["p(5).", ":- retract(is(a, b)).", *(f"q({n})." for n in range(20_000)), "q(7)."]
    model = given("\n".join(lines))
    assert [one.goal for one in model.predictions("p(X)")] == [
        f"p({each})" for each in (1, 2, 3, 4, "f(A)", 5)
    ]
    places = {"p(2)": 3, "is(c, d)": 5, "p(4)": 6, "p(5)": 8, "q(7)": 17}
    assert {goal: model.why(goal).line for goal in places} == places
    check = "clause(task:q(N), true, R), facts:origin(R, 'task.b':L), L =\\= N + 10"
    worker = model.explainer.model.worker
    pattern, goal = worker.questions.parsed(f"[[N, L], ({check})]")
    assert worker.request("loader", "findall", pattern, goal) == [[7, 20_010]]
