"""Added facts stand in one place, and replace cells alike, in every interface."""

import pytest

import proofwalk

JOBS = """job(a, nurse). job(a, clown). job(b, clown). job(c, nurse). good(nurse).
p(X) :- job(X, J), !, good(J)."""


def with_file(model, folder, facts):
    model.save(folder / "m.model")
    (folder / "f.pl").write_text("".join(f"{fact}.\n" for fact in facts))
    return proofwalk.load(folder / "m.model", facts=folder / "f.pl")


@pytest.mark.parametrize(
    ("facts", "verdict"),
    [
        (["job(b, nurse)"], "yes"),
        (["job(b, nurse)", "job(b, cook)"], "yes"),
        (["job(b, cook)", "job(b, nurse)"], "no"),
        (["job(b, clown)", "job(b, nurse)"], "yes"),  # The first is there already, and stays put.
    ],
)
def test_added_facts_come_first_in_their_order(given, tmp_path, facts, verdict):
    model = given(
        ":- modeh(1, t(+thing)). :- modeb(1, p(+thing)). " + JOBS, positives="t(a). t(c)."
    )
    assert model.what_if("t(b)", facts).verdict == verdict
    with with_file(model, tmp_path, facts) as loaded:
        assert loaded.predict("t(b)") == verdict
    with model.correct(add=facts) as corrected:
        corrected.save(tmp_path / "c.model")
    with proofwalk.load(tmp_path / "c.model") as corrected:
        assert corrected.predict("p(b)") == verdict


def test_a_fact_from_a_file_keeps_its_line_and_is_not_counted_twice(given, tmp_path):
    model = given(JOBS + " jobs(X, N) :- aggregate_all(count, job(X, _), N).")
    with with_file(model, tmp_path, ["job(b, clown)", "job(b, nurse)"]) as loaded:
        fact = loaded.why("p(b)").premises[0]
        assert (fact.file, fact.line) == (str(tmp_path / "f.pl"), 2)
        assert loaded.why("jobs(b, N)").goal == "jobs(b,2)"


@pytest.mark.parametrize("rows", [60, 40_000])
def test_a_file_replaces_a_cell_as_what_if_does(tmp_path, rows):
    lines = (f"r{n},{n % 20 * 3},{('low', 'high')[n % 20 >= 10]}\n" for n in range(rows))
    (tmp_path / "t.csv").write_text("id,amount,grade\n" + "".join(lines))
    last = f"r{rows - 1}"
    facts = ["amount(r3, 1)", "amount(r3, 50)", f"amount({last}, 2)"]
    with (
        proofwalk.learn(tmp_path / "t.csv", target="grade", id="id", pos="high") as model,
        with_file(model, tmp_path, facts) as loaded,
    ):
        assert model.explainer.model.store.is_whole != (rows > 60)
        for row, amount, verdict in (("r3", 50, "yes"), (last, 2, "no")):
            goal, held = f"amount({row}, N)", (f"amount({row},{amount})",)
            assert model.what_if(goal, facts).instances == held
            assert loaded.explainer.why(goal).instances == held
            assert loaded.predict(row) == model.what_if(row, facts).verdict == verdict
