"""Learning weighted rules, on synthetic data whose true log-odds are known."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import proofwalk
from proofwalk.ilp.learn import table_learner, weighted_table
from proofwalk.ilp.learn.table_learner import Limits
from proofwalk.ilp.learn.weighted_table import learn_weighted
from proofwalk.ilp.running.budget import Budget
from proofwalk.ilp.store.table import Column, Table
from support.databases import folder


def table_of(labels, classes=("no", "yes"), **columns):
    return Table(
        [f"r{n}" for n in range(len(labels))],
        {name: Column(np.asarray(values, float)) for name, values in columns.items()},
        Column(np.asarray(labels, float), classes),
        positive="yes" if len(classes) == 2 else None,
    )


def drawn(rng, logs):
    return rng.random(len(logs)) < 1 / (1 + np.exp(-logs))


def planted(size, seed=0, base=-1):
    rng = np.random.default_rng(seed)
    a, b, c, noise = rng.integers(0, 4, (4, size))
    labels = drawn(rng, base + 1.5 * (a >= 2) - 2 * ((b >= 1) & (c >= 2)))
    return table_of(labels, a=a, b=b, c=c, noise=noise)


def chances(rules, table):
    return rules.scorecard.all_probabilities(rules.totals(table))


def test_the_planted_rules_get_their_log_odds_as_points():
    found = learn_weighted(planted(4000))
    tests = [[(t.column, t.relation, t.value) for t in rule.conditions] for rule in found.rules]
    weights = dict(zip(map(str, tests), found.scorecard.points, strict=True))
    scale = found.scorecard.scale
    assert weights[str([("a", ">=", 2)])] / scale == pytest.approx(1.5, abs=0.25)
    assert weights[str([("b", ">=", 1), ("c", ">=", 2)])] / scale == pytest.approx(-2, abs=0.3)


def test_points_from_a_sample_are_calibrated_on_all_rows(monkeypatch):
    monkeypatch.setattr(weighted_table, "SAMPLE", 300)
    table = planted(20_000, base=-3)
    found = learn_weighted(table)
    assert found.rules
    assert chances(found, table).mean() == pytest.approx(table.labels.values.mean(), rel=0.06)


def test_random_labels_seldom_get_a_rule():
    rng = np.random.default_rng(0)
    tables = (
        table_of(rng.random(200) < 0.4, a=rng.random(200), b=rng.random(200)) for _ in range(20)
    )
    assert sum(bool(learn_weighted(table).rules) for table in tables) <= 2


def test_weights_move_the_odds_and_a_row_of_no_weight_is_left_out():
    table = planted(2000)
    yes = table.labels.values
    tripled = chances(learn_weighted(table, weights=1 + 2 * yes), table)[:, 0]
    assert np.average(tripled, weights=1 + 2 * yes) == pytest.approx(
        np.average(yes, weights=1 + 2 * yes), abs=0.02
    )
    assert learn_weighted(table, weights=np.full(2000, 2**-11)) == learn_weighted(table)
    half = 1.0 * (np.arange(2000) < 1000)
    assert learn_weighted(table, weights=half) == learn_weighted(table.take(np.arange(1000)))


def test_every_large_class_is_predicted():
    rng = np.random.default_rng(0)
    x = rng.random(900)
    table = table_of(np.digitize(x + rng.normal(0, 0.1, 900), [0.15, 0.6]), ("a", "b", "c"), x=x)
    places = learn_weighted(table).places(table)
    assert set(places) == {0, 1, 2} and (places == table.labels.values).mean() > 0.78


def test_with_no_time_left_there_is_still_a_rule():
    assert len(learn_weighted(planted(1000), budget=Budget(0)).rules) == 1


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.integers(0, 1000), st.sampled_from([1, -1]))
def test_a_scorecard_is_lean_monotone_and_right_about_firm_rows(seed, way):
    rng = np.random.default_rng(seed)
    x, y = rng.random((2, 400)).round(2)
    y[:40] = np.nan
    labels = drawn(rng, 2 * np.sin(9 * x) + 3 * x * (y > 0.5) - 1)
    table, limits = table_of(labels, x=x, y=y), Limits(monotone={"x": way}, firm=(50,))
    found = learn_weighted(table, limits)
    assert found == learn_weighted(table_of(labels, y=y, x=x), limits)
    assert all(found.scorecard.points) and found.places(table)[50] == labels[50]
    assert len({(mask ^ mask[0]).tobytes() for mask in found.masks(table)}) == len(found.rules)
    moved = table_of(labels, x=x + way * rng.random(400), y=y)
    assert (found.totals(moved) >= found.totals(table)).all()
    crisp = table_learner.learn(table, limits)
    assert (crisp.places(moved) >= crisp.places(table)).all()


def frame(size=300):
    table = planted(size, seed=1, base=0)
    cells = {name: column.values.astype(int) for name, column in table.columns.items()}
    cells["noise"] = np.arange(size) * 7 % 101
    labels = np.where(table.labels.values, "yes", "no")
    return pd.DataFrame({"id": table.ids, **cells, "good": labels})


@pytest.fixture(scope="module", params=["table", "prolog", "classes"])
def model(request, tmp_path_factory):
    rows, place = frame(), tmp_path_factory.mktemp("weighted")
    if request.param == "table":
        source, options = rows, {"target": "good", "id": "id"}
    elif request.param == "classes":
        rows["good"] = rows.good.where((rows.good == "yes") | (rows.c < 2), "maybe")
        parts = "id,thing_id\n" + "".join(f"{n},r{n}\n" for n in range(0, 300, 2))
        source = folder(place, thing=rows.to_csv(index=False), part=parts)
        options = {"target": "thing.good"}
    else:
        names = ["a", "b", "c", "noise"]
        text = ":- modeh(1, good(+thing)).\n"
        for name in names:
            text += f":- modeb(1, {name}(+thing, -{name})).\n"
            text += "".join(
                f"{name}({x}, {v}).\n" for x, v in zip(rows.id, rows[name], strict=True)
            )
        sides = ([f"good({x})" for x in rows.id[rows.good == side]] for side in ("yes", "no"))
        source, options = proofwalk.Task(text, *sides), {}
    with proofwalk.learn(source, form="weighted", **options) as learned:
        yield learned


def theory(model):
    return model.explainer.model.record.theory


def test_a_label_is_met_at_little_cost_and_undone(model):
    examples = model.explainer.examples
    goal = next(each.goal for each in examples if each.verdict == "no")
    with model.correct(positive=goal) as new, new.correct(undo=1) as back:
        assert theory(new).form == "weighted"
        assert {each.goal: each.verdict for each in new.explainer.examples}[goal] == "yes"
        assert len(new.preview.changed) <= 20
        assert theory(back) == theory(model)


def test_a_forbidden_predicate_goes_and_the_rest_are_weighed_again(model):
    assert any(" a(A" in rule.clause for rule in model.rules)
    with model.correct(forbid="a") as new:
        assert new.rules and all(theory(new).scorecard.points)
        assert not any(" a(A" in rule.clause for rule in new.rules)


def test_a_required_condition_changes_only_its_rule(model):
    with model.correct(require="noise(A, N), N > 20", rule=1) as new:
        assert [rule.number for rule in new.preview.removed] == [1]
        [added] = new.preview.added
        assert "noise(" in added.clause and added.points


def test_monotone_columns_come_from_the_toml_file(tmp_path):
    frame().rename(columns={"a": "Site Visits"}).to_csv(path := tmp_path / "t.csv", index=False)
    (tmp_path / "t.toml").write_text('[monotone]\n"Site Visits" = "decreasing"\n')
    with proofwalk.learn(path, target="good", form="weighted") as model:
        assert model.rules and not any("visits" in rule.clause for rule in model.rules)
    for entry, words in [('visit = "increasing"', "No column"), ("b = true", '"increasing" or')]:
        (tmp_path / "t.toml").write_text(f"[monotone]\n{entry}\n")
        with pytest.raises(proofwalk.Error, match=words):
            proofwalk.learn(path, target="good")


@pytest.mark.parametrize("form", ["crisp", "weighted"])
def test_a_column_of_a_joined_table_is_monotone(tmp_path, form):
    rows = frame(200)
    parts = rows[["id", "a"]].set_axis(["thing_id", "load"], axis=1).rename_axis("id")
    parts["load"] *= 1.5
    (place := tmp_path / "db").mkdir()
    things = rows.drop(columns="a").to_csv(index=False)
    folder(place, thing=things, part=parts.to_csv())
    for way, is_used in [("increasing", True), ("decreasing", False)]:
        (place / "db.toml").write_text(f'[monotone]\n"part.load" = "{way}"\n')
        with proofwalk.learn(place, target="thing.good", form=form) as model:
            assert any("load(" in rule.clause for rule in model.rules) == is_used
