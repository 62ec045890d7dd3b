import pytest

import proofwalk
from proofwalk.commands.starting import imported_files, write_files
from proofwalk.ilp.data.options import Options
from proofwalk.ilp.data.readers import record_of

FACTS = """
train(1). train(2). train(3). train(4).
has_car(1, a). has_car(2, b). has_car(3, c). has_car(4, d).
colour(a, red). colour(b, red). colour(c, blue). colour(d, blue).
wheels(a, 2). wheels(b, 3). wheels(c, 2). wheels(d, 3).
"""
RULE = "east(A) :- has_car(A, B), colour(B, red)."


def test_types_come_from_shared_values_and_the_model_keeps_them(tmp_path):
    task = proofwalk.Task(FACTS, "east(1). east(2).", "east(3). east(4).")
    with proofwalk.learn(task) as model:
        assert repr(model).splitlines()[1:4] == [
            ":- modeh(1, east(+train)).",
            ":- modeb(*, colour(+car, #colour)).",
            ":- modeb(*, has_car(+train, -car)).",
        ]
        assert "wheels(+car, -number)" in repr(model)
        model.save(tmp_path / "m.model")
    with proofwalk.load(tmp_path / "m.model") as model:
        assert RULE in repr(model)


def test_facts_written_out_learn_the_same_rules(run, tmp_path):
    (tmp_path / "cars.pl").write_text(FACTS)
    (tmp_path / "yes.txt").write_text("east(1)\neast(2)\n")
    (tmp_path / "no.txt").write_text("east(3).\neast(4).\n")
    data = ("cars.pl", "--pos", "yes.txt", "--neg", "no.txt")
    assert RULE in run("learn", *data).stdout
    assert "no head mode" in run("learn", "cars.pl", status=1).stderr
    run("init", "out", "--from", *data)
    again = run("learn", "out").stdout
    assert RULE in again and "inferred" not in again


@pytest.mark.parametrize("classes", [("no", "yes", "yes"), ("low", "mid", "it's high")])
def test_a_table_written_out_learns_the_same_rules(tmp_path, classes):
    rows = (
        f"{n * 7 % 60 if n % 11 else ''},{'abc'[n % 3]},{classes[n % 3 and 1 + (n * 7 % 60 > 30)]}"
        for n in range(90)
    )
    data, out = tmp_path / "t.csv", tmp_path / "out"
    data.write_text("size,shape,grade\n" + "\n".join(rows))
    write_files(out, imported_files(str(data), Options("grade")))
    with proofwalk.learn(data, target="grade") as one, proofwalk.learn(out) as other:
        assert one.rules
        assert one.explainer.model.record.rules == other.explainer.model.record.rules
    with (out / "t.b").open("a") as file:
        file.write("big(A) :- size(A, B), B > 9.\n")
    assert record_of(out, Options()).table is None
