"""A table learned on its columns, and its rows in Prolog."""

import json
import subprocess
from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofwalk import exports, reports
from proofwalk.api import Model
from proofwalk.explain import loading
from proofwalk.explain.facts.changes import Change
from proofwalk.ilp.learn import training
from proofwalk.ilp.learn.cross_validation import cross_validate
from proofwalk.ilp.learn.table_learner import learn
from proofwalk.ilp.model import modelfile
from proofwalk.ilp.model.saving import save_model
from proofwalk.ilp.model.table_record import table_record
from proofwalk.ilp.running.executor import Local
from proofwalk.ilp.store import scores, table_task
from proofwalk.ilp.store.clauses import clauses, rule_list
from proofwalk.ilp.store.rules import CellTest, RowRule, RuleList
from proofwalk.ilp.store.table import Column, Table
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Var, compound, encode

AUTO = partial(training.learn, strategy="auto")


def loans(count, several=False):
    """Approved with an income of 3000 or more, unless red. Every seventh income is missing."""
    rows = np.arange(count)
    income = np.where(rows % 7 == 0, np.nan, rows * 13 % 20 * 300.0)
    colour = np.array(["red", "green", "blue"])[rows % 3]
    others = np.where(colour == "red", "barred", "no") if several else "no"
    labels = np.where((income >= 3000) & (colour != "red"), "yes", others)
    columns = {"income": Column(income), "colour": Column.of_texts(colour)}
    ids = [f"r{row}" for row in rows]
    return Table(ids, columns, Column.of_texts(labels), "approved", None if several else "yes")


def learned(table, strategy="auto", **stated):
    record = replace(table_record(table, "loans"), settings=stated)
    return loading.from_task(record, partial(training.learn, strategy=strategy))


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(table_task, "SMALL", 100)
    monkeypatch.setattr(table_task, "SAMPLE", 40)


def test_a_threshold_is_round_and_an_exception_is_an_inequality():
    explainer = learned(loans(200))
    assert [rule.clause for rule in explainer.rules] == [
        "approved(A) :- colour(A, B), B\\==red, income(A, C), C>=3000."
    ]
    assert explainer.train.accuracy == 1


def test_several_classes_give_each_row_one_and_are_counted_by_rows():
    table = loans(200, several=True)
    explainer = learned(table)
    assert learn(table).order == ["yes", "barred", "no"]
    assert (explainer.train.tp, explainer.train.total) == (200, 200)
    assert [each.goal for each in explainer.predict("approved(r7, X)")] == ["approved(r7,no)"]
    executor = Local(1)
    result = cross_validate(table_record(table, "loans"), AUTO, 2, executor)
    assert "All folds: 200 of 200 rows get the right class" in "".join(reports.folds(result))


def test_stated_settings_win():
    assert max(rule.length for rule in learned(loans(200), clauselength="3").rules) <= 3
    assert len(learned(loans(200, several=True), max_clauses="2").rules) == 2
    assert learned(loans(200), minpos="150").rules == []


def test_alephs_search_takes_a_small_table():
    assert learned(loans(200), "aleph").train.accuracy == 1


def test_alephs_search_refuses_a_large_table(large):
    with pytest.raises(Error, match="cannot hold 200 rows"):
        learned(loans(200), "aleph")


@pytest.mark.parametrize("several", [False, True])
def test_a_large_table_scores_as_prolog_would(several, request):
    table = loans(200, several)
    table.labels.values[[5, 11]] = table.labels.values[[11, 6]]
    whole = learned(table)
    expected = list(reports.summary(whole)), whole.examples
    request.getfixturevalue("large")
    sampled = learned(table)
    assert not sampled.model.store.is_whole
    assert (list(reports.summary(sampled)), sampled.examples) == expected


def answers(explainer):
    store, clauses = explainer.store, explainer.model.clauses
    group = [f"r{row}" for row in range(0, 200, 3)]
    return {
        "all": Counter(store.values("income")),
        "group": Counter(store.values("colour", group)),
        "one": store.values("income", ["r101"]),
        "empty": store.values("income", ["r7"]) + store.values("income", []),
        "rows": set(store.things("row")),
        "names": set(store.names()),
        "stated": store.stated(["r199", "red", "mauve"]),
        "confusion": explainer.labels
        and store.confusion(explainer.model.rule_set, "pos", explainer.labels),
        "order": store.class_order(clauses),
    }


@pytest.mark.parametrize("several", [False, True])
def test_columns_and_prolog_give_the_same_answers(several, request):
    table = loans(200, several)
    expected = answers(learned(table))
    assert expected["one"] == [3900] and expected["group"] == {"red": 67}
    request.getfixturevalue("large")
    sampled = learned(table)
    assert answers(sampled) == expected
    assert len(sampled.store.lacking(table.ids)) > 100


def test_a_large_tables_values_are_those_supposed(large):
    explainer = learned(loans(200))
    row = max(explainer.store.lacking(loans(200).ids) - set(range(0, 200, 7)))
    [old] = explainer.store.facts(compound("income", f"r{row}", Var("Value")))
    world = explainer.supposing(Change((compound("income", f"r{row}", 1),), (old,)))
    gained = Counter(world.store.values("income")) - Counter(explainer.store.values("income"))
    assert gained == {1: 1}


def test_any_row_of_a_large_table_is_explained(large, tmp_path):
    table = loans(200)
    save_model(learned(table).model.record, tmp_path / "m.pw")
    explainer = loading.from_file(tmp_path / "m.pw")
    model, lacking = Model(explainer), explainer.model.store.lacking(table.ids)
    yes = [table.ids[row] for row in sorted(lacking) if table.labels.cell(row) == "yes"]
    assert explainer.why(f"approved({yes[0]})").verdict == "yes"
    explainer.model.worker.close()
    steps = explainer.why(f"approved({yes[0]})").proof.as_json(1)["premises"]
    assert {step.get("file") for step in steps if step["kind"] == "fact"} == {None}
    assert model.chat().ask(f"is {yes[1]} approved?").text.startswith("Yes")
    assert model.near_miss(f"approved({yes[2]})").other.verdict == "no"
    assert "red" in repr(explainer.counterfactuals(f"approved({yes[3]})"))
    exports.export(explainer, tmp_path / "m.pl", None)
    count = "aggregate_all(count, approved(_), N), print(N)"
    assert prolog(tmp_path / "m.pl", count) == table.labels.equals("yes").sum()


def test_a_small_tables_model_keeps_its_cells(tmp_path):
    with (model := learned(loans(20)).model).worker:
        save_model(model.record, tmp_path / "m.pw")
    income = modelfile.load(tmp_path / "m.pw").table.columns["income"]
    assert [income.cell(row) for row in range(3)] == [None, 3900, 1800]


def prolog(path, goal):
    done = subprocess.run(["swipl", "-g", goal, "-t", "halt", path], capture_output=True, text=True)
    assert not done.stderr
    return json.loads(done.stdout)


NUMBERS = st.sampled_from([-1.5, 0, 0.1, 0.30000000000000004, 2, 1e-7, 1e22])
COLOURS = st.sampled_from(["red", "it's", "Dark blue"])
CONDITIONS = st.builds(CellTest, st.just("size"), st.sampled_from([">=", "=<"]), NUMBERS)
CONDITIONS |= st.builds(CellTest, st.just("colour"), st.sampled_from(["==", "\\=="]), COLOURS)
RULES = st.builds(RowRule, st.sampled_from("ab"), st.lists(CONDITIONS, max_size=3).map(tuple))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.none() | NUMBERS, st.none() | COLOURS), min_size=8, max_size=20),
    st.lists(RULES, max_size=4),
    st.booleans(),
)
def test_columns_and_plain_prolog_agree(tmp_path_factory, rows, rules, several):
    sizes, colours = zip(*rows, strict=True)
    columns = {"size": Column(np.array(sizes, float)), "colour": Column.of_texts(colours)}
    labels = Column.of_texts(
        ("abc" if several else "ac")[n % (2 + several)] for n in range(len(rows))
    )
    ids = [f"r{n}" for n in range(len(rows))]
    table = Table(ids, columns, labels, "kind", None if several else "a")
    kept = sorted((r for r in rules if r.label in table.classes), key=lambda rule: rule.label)
    ordered = RuleList(tuple(kept), "c")
    terms = clauses(ordered, table)
    path = tmp_path_factory.mktemp("plain") / "rules.pl"
    start = ":- style_check(-singleton).\n:- dynamic size/2, colour/2, kind/1.\n"
    rules_text = "".join(f"{encode(term)}.\n".replace("_V", "V") for term in terms)
    path.write_text(start + table_task.facts_text(table) + rules_text)
    holds = "kind(R, C)" if several else "(kind(R) -> C = a ; C = c)"
    found = f"findall(S, (member(R, {encode(ids)}), setof(C, {holds}, [D]), atom_string(D, S)), L)"
    expected = prolog(path, f"{found}, print(L)")
    assert ordered.classify(table) == rule_list(terms, table).classify(table) == expected
    counts = scores.counts(table, *(scores.outcomes(ordered, table, s) for s in (True, False)))
    right = Counter(label == labels.cell(row) for row, label in enumerate(expected))[True]
    assert counts.tp + counts.tn == right


@pytest.mark.parametrize(("share", "expected"), [(0.2, []), (0.8, [RowRule("yes", ())])])
def test_noise_gets_no_conditions_and_a_weak_signal_does(share, expected):
    draw = np.random.default_rng(0)
    columns = {f"x{n}": Column(draw.normal(size=200).round(2)) for n in range(20)}

    def rules(its):
        labels = Column.of_texts(np.where(its, "yes", "no"))
        return list(learn(Table([""] * 200, columns, labels, positive="yes")).rules)

    assert rules(draw.random(200) < share) == expected
    weak = rules((columns["x0"].values > 0) ^ (draw.random(200) < 0.25))
    assert "x0" in {condition.column for condition in weak[0].conditions}
