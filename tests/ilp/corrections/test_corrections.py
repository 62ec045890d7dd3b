import numpy as np
import pandas as pd
import pytest

import proofwalk

HEADER = """:- modeh(1, bites(+dog)). :- modeb(1, colour(+dog, #colour)).
:- modeb(1, wild(+dog)). :- modeb(1, big(+dog)). :- modeb(1, hungry(+dog)).
colour(rex, black). wild(rex). big(rex). colour(fay, white). wild(fay). big(fay). hungry(fay).
colour(kim, white). colour(lou, white).
"""
SHORTCUT, TRUE = "bites(A) :- colour(A, black).", {"wild(A)", "big(A)"}


def dogs(count=16):
    """Wild, big dogs bite. In the examples they are also the black ones."""
    facts, sides = HEADER, ([], [])
    for n in range(count):
        bites = n % 4 == 3
        facts += f"colour(d{n}, {'black' if bites else 'white'}). "
        facts += f"wild(d{n}). " * (n % 2) + f"big(d{n}). " * (n // 2 % 2)
        facts += f"hungry(d{n}). " * (n < 12)
        sides[not bites].append(f"bites(d{n})")
    return proofwalk.Task(facts, *sides)


def clauses(model):
    return [rule.clause for rule in model.rules]


def conditions(model):
    return [set(text[:-1].split(" :- ")[1].split(", ")) for text in clauses(model)]


@pytest.fixture(scope="module")
def model():
    with proofwalk.learn(dogs()) as learned:
        assert clauses(learned) == [SHORTCUT]
        yield learned


def test_a_forbidden_predicate_goes_and_the_old_model_stays(model):
    new = model.correct(forbid="colour/2")
    assert conditions(new) == [TRUE]
    assert [rule.clause for rule in new.preview.removed] == [SHORTCUT]
    assert new.preview.added == new.rules
    assert (new.predict("bites(fay)"), model.predict("bites(fay)")) == ("yes", "no")
    assert (clauses(model), model.corrections) == ([SHORTCUT], [])
    assert clauses(new.correct(undo=1)) == [SHORTCUT]


def test_a_label_replaces_its_opposite_and_is_saved(model, tmp_path):
    model.correct(negative="bites( d15 )").save(tmp_path / "new.model")
    new = proofwalk.load(tmp_path / "new.model")
    assert new.predict("bites(d15)") == "no"
    assert (new.train.tp, new.train.tn, new.train.total) == (3, 13, 16)
    clash = r"contradict each other: negative bites\(d15\) \(correction 1\); positive bites\(d15\)"
    with pytest.raises(proofwalk.Error, match=clash):
        new.correct(positive="bites(d15)")
    back = new.correct(undo=1)
    assert (clauses(back), back.train) == ([SHORTCUT], model.train)
    assert [(c.goal, c.before, c.after) for c in back.preview.changed] == [
        ("bites(d15)", "no", "yes")
    ]


def test_only_the_corrections_that_clash_are_named(model):
    with pytest.raises(proofwalk.Error) as caught:
        model.correct(positive="bites(kim)", negative=["bites(lou)", "bites(d1)"])
    assert "together: positive bites(kim); negative bites(lou). Nothing" in str(caught.value)


def test_a_required_condition_is_kept_by_its_rule_on_new_data(model, tmp_path):
    model.correct(require="hungry(A)", rule=1).save(tmp_path / "old.model")
    again = proofwalk.learn(dogs(24), corrections=tmp_path / "old.model")
    assert "bites(A) :- colour(A, black), hungry(A)." in clauses(again)
    assert SHORTCUT not in clauses(again)
    assert [each.rule for each in again.corrections] == [SHORTCUT]
    with pytest.raises(proofwalk.Error, match="contradict"):
        again.correct(forbid="hungry/1")


def test_facts_change_the_model_and_not_its_sources(model):
    new = model.correct(add="colour(kim, black)", remove="colour(rex, black)")
    assert (new.predict("bites(kim)"), new.predict("bites(rex)")) == ("yes", "no")
    assert new.explainer.model.record.sources == model.explainer.model.record.sources
    assert new.correct(undo=2).predict("bites(rex)") == "yes"


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        ({"forbid": "color/2"}, "Did you mean colour/2"),
        ({"forbid": "no such name"}, "NAME/ARITY"),
        ({"positive": "bites(X)"}, "has a variable"),
        ({"positive": "wild(rex)"}, "as a fact"),
        ({"add": "bites(rex)"}, "Label it"),
        ({"remove": "wild(kim)"}, "no fact"),
        ({"require": "hungry(X)"}, "shares no variable"),
        ({"require": "shell(A)"}, "knows no shell/1"),
        ({"forbid": "big/1", "rule": 2}, "no rule 2"),
        ({"undo": 1}, "no correction 1"),
    ],
)
def test_a_mistaken_correction_is_refused(model, correction, message):
    with pytest.raises(proofwalk.Error, match=message):
        model.correct(**correction)


def test_a_table_has_its_cells_corrected_and_put_back(tmp_path):
    rows = (f"r{n},{n % 10},{'ab'[n // 20]},{'yes' if n % 10 > 4 else 'no'}\n" for n in range(40))
    (tmp_path / "t.csv").write_text("id,age,team,ok\n" + "".join(rows))
    model = proofwalk.learn(tmp_path / "t.csv", target="ok", id="id")
    model.correct(negative="ok(r5)", add="age(r3, 1)").save(tmp_path / "t.model")
    new = proofwalk.load(tmp_path / "t.model")
    assert [new.predict(g) for g in ("ok(r5)", "age(r3, 1)", "age(r3, 3)")] == ["no", "yes", "no"]
    narrowed = model.correct(require="team(A, a)")
    assert (len(narrowed.rules), narrowed.predict("ok(r25)")) == (1, "no")
    back = new.correct(undo=[1, 2])
    assert (clauses(back), back.train) == (clauses(model), model.train)


def test_the_command_previews_saves_and_lists(model, run, tmp_path):
    model.save(tmp_path / "m")
    before = (tmp_path / "m").read_bytes()
    shown = run("correct", "m", "--positive", "bites(fay)", "--json").json
    assert shown["changed"] == [{"goal": "bites(fay)", "before": "no", "after": "yes"}]
    assert (tmp_path / "m").read_bytes() == before
    run("correct", "m", "--forbid", "colour/2", "--rule", "1", "-o", "m")
    listed = run("correct", "m", "--list").stdout
    assert listed == f"1. forbid colour/2 in the rule {SHORTCUT[:-1]}\n"


def scored(count, noise=0):
    """Rows are high from a score of 70, and else middling in the north. Some labels are wrong."""
    draw = np.random.default_rng(0)
    frame = pd.DataFrame(draw.integers(0, 100, (count, 6)), columns=["score", *"abcde"])
    frame["area"] = draw.choice(["North", "South", "East"], count)
    frame["ok"] = (frame.score >= 70) ^ (draw.random(count) < noise)
    frame["grade"] = np.where(frame.ok, "high", np.where(frame.area == "North", "middling", "low"))
    return frame


def test_a_label_in_a_large_table_moves_few_rows_and_undoing_gives_the_old_rules():
    frame = scored(20_000, 0.05).drop(columns="grade")
    row = frame.index[frame.ok & (frame.score < 70)][-1] + 1
    with proofwalk.learn(frame, target="ok") as model, model.correct(positive=str(row)) as new:
        assert not model.explainer.model.store.is_whole
        assert new.predict(str(row)) == "yes" and len(new.preview.changed) < 10
        with new.correct(undo=1) as back:
            assert clauses(back) == clauses(model) == ["ok(A) :- score(A, B), B>=70."]


def test_a_table_of_several_classes_is_corrected():
    with proofwalk.learn(scored(200).drop(columns="ok"), target="grade") as model:
        with model.correct(require="a(A, X), X > 30", rule=1, add="area(1, 'North')") as new:
            assert any("a(A, " in text and ">30" in text for text in clauses(new))
            assert new.predict("area('1', north)") == "yes"
        with pytest.raises(proofwalk.Error, match="gives the default class"):
            model.correct(require="area(A, east)", rule=3)
        with pytest.raises(proofwalk.Error, match="can only compare"):
            model.correct(require="\\+ area(A, east)", rule=1)
