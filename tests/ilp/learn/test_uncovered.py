"""What `learn` says of the positives that have no rule, and of a base case."""

import random

import pytest

import proofwalk

VOICED = """:- mode(1, voiced(+list)). :- modeb(1, head(+list, -letter)).
:- modeb(1, tail(+list, -list)). :- modeb(1, vowel(+letter)). :- modeb(1, glide(+letter)).
head([H|_], H). tail([_|T], T). vowel(a). vowel(e). glide(w).
"""


def noisy_rows(count=600):
    draw = random.Random(0)
    sizes = [draw.randrange(100) for _ in range(count)]
    return [(n, size, (size >= 60) != (draw.random() < 0.15)) for n, size in enumerate(sizes)]


@pytest.mark.parametrize("form", ["table", "prolog"])
def test_noise_is_one_line_that_advises_no_exact_fit(run, tmp_path, form):
    rows = noisy_rows()
    if form == "table":
        lines = (f"r{n},{size},{'yes' if big else 'no'}\n" for n, size, big in rows)
        (tmp_path / "t.csv").write_text("id,size,big\n" + "".join(lines))
        task = "t.csv", "--target", "big"
    else:
        facts = "".join(f"size(r{n}, {size}).\n" for n, size, _ in rows)
        modes = ":- modeh(1, big(+row)). :- modeb(1, size(+row, -size)).\n"
        (tmp_path / "t.b").write_text(modes + facts)
        for suffix, side in (("f", True), ("n", False)):
            goals = (f"big(r{n}).\n" for n, _, big in rows if big == side)
            (tmp_path / f"t.{suffix}").write_text("".join(goals))
        task = ("t",)
    uncovered = run("learn", *task, "--json").json["uncovered"]
    printed = run("learn", *task).stdout
    [line] = [line for line in printed.splitlines() if "noise" in line]
    assert len(uncovered) > 30
    assert line.startswith(f"{len(uncovered)} positive examples are not covered, such as big(r")
    assert "noise to 0" not in printed and "exact" not in printed


def voiced(tmp_path, rules, background=""):
    words = ["b,a", "c,d,e", "b,c,d,w", "d,f,c,e,b", "b,z", "b,b"]
    task = proofwalk.Task(VOICED + background, [f"voiced([{w}])" for w in words], ["voiced([b])"])
    (tmp_path / "rules.pl").write_text(rules + "voiced(A) :- tail(A, B), voiced(B).")
    return proofwalk.learn(task, rules=tmp_path / "rules.pl")


BY_VOWEL, BY_GLIDE = (f"voiced(A) :- head(A, B), {kind}(B).\n" for kind in ("vowel", "glide"))


@pytest.mark.parametrize(
    ("rules", "background", "proofs"),
    [
        (BY_VOWEL, "", [3, None]),
        (BY_VOWEL + BY_GLIDE, "", [3, 1, None]),
        (BY_VOWEL, "voiced([z]).", [3, None]),
    ],
)
def test_a_base_case_counts_the_proofs_that_use_it(tmp_path, rules, background, proofs):
    with voiced(tmp_path, rules, background) as model:
        assert [rule.proofs for rule in model.rules] == proofs
        assert repr(model.rules[0]).endswith("is used in the proofs of 3 positive examples")
        assert "used in the proofs of 3 positive examples." in model.chat().ask("rule 1").text
