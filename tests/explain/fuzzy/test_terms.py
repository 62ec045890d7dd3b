"""Linguistic terms: reading, wording, definitions and plots."""

import random
import re

import pytest

import proofwalk
from proofwalk.explain.language import grades
from proofwalk.explain.language.scales import Scale, Trapezoid
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Var, compound

TERMS = """[terms.colour]
unit = "SRM"
definition = "How dark it is."
comparatives = ["lighter", "darker"]
pale = [0, 19]
brown = [19, 29]
black = [29, 45]
"""
FILES = {
    "t.b": ":- modeh(1, stout(+beer)). :- modeb(1, colour(+beer, -number)).\n"
    "colour(ann, 35). colour(bo, 12). colour(cy, 60). colour(di, 28).",
    "t.f": "stout(ann). stout(cy). stout(di).",
    "t.n": "stout(bo).",
    "rules.pl": "stout(B) :- colour(B, C), C >= 27.",
}


def learn(folder, terms=TERMS):
    for name, text in (FILES | {"t.toml": terms}).items():
        (folder / name).write_text(text)
    return proofwalk.learn(folder / "t.b", rules=folder / "rules.pl")


def test_rules_proofs_definitions_and_plots_use_the_terms(tmp_path):
    with learn(tmp_path) as model:
        assert "a roughly black colour (at least 27, a limit within brown)" in model.rules[0].text
        chat = model.chat()
        assert "a black colour (35)" in chat.ask("why stout(ann)").text
        assert "60 (above every term: they end at 45)" in chat.ask("why stout(cy)").text
        assert "a pale colour (12)" in chat.ask("why not stout(bo)").text
        assert chat.ask("What does black mean?").text == "A black colour is one from 29 to 45 SRM."
        assert chat.ask("What is colour?").text.splitlines()[:2] == [
            "How dark it is. These are the terms for colour, measured in SRM:",
            "- pale: from 0 to 19 SRM",
        ]
        assert "darker than the present 12" in chat.ask("What would change that?").text
        (panel,) = chat.ask("Show me").drawing.panels
        assert panel.value == 12 and panel.changed >= 27
        model.export(tmp_path / "x.svg", "stout(bo)")
        assert "Its counterfactual has a brown colour" in (tmp_path / "x.svg").read_text()


@pytest.mark.parametrize(
    ("bounds", "message"),
    [("[29, 19]", "reversed"), ("[21, 29]", "No term covers 19 to 21"), ("[15, 29]", "overlaps")],
)
def test_bad_terms_are_reported_at_their_line(tmp_path, bounds, message):
    with pytest.raises(Error, match=f"t.toml.*6.*{message}"):
        learn(tmp_path, TERMS.replace("[19, 29]", bounds))


def test_a_tables_terms_keep_their_lines(tmp_path):
    (tmp_path / "t.csv").write_text("colour,kind\n" + "1.5,a\n30,b\n2,a\n35,b\n" * 3)
    (tmp_path / "t.toml").write_text(TERMS.replace("[19, 29]", "[29, 19]"))
    with pytest.raises(Error, match="t.toml.*6.*reversed"):
        proofwalk.learn(tmp_path / "t.csv", target="kind")


def test_terms_from_data_peak_at_the_quartiles():
    scale = Scale.of_values("x", "x", range(101))
    assert scale.terms["medium"] == Trapezoid(25, 50, 50, 75)
    assert scale.spans["medium"] == (37.5, 62.5)
    assert scale.terms["high"].membership(60) == 0.4


def test_a_condition_is_either_exact_or_says_where_its_limit_falls():
    chance, exact = random.Random(0), 0
    holds = {">=": float.__ge__, ">": float.__gt__, "=<": float.__le__, "<": float.__lt__}
    for _ in range(400):
        edges = [0, *sorted(chance.sample(range(1, 12), 3)), 12]
        shapes = {f"t{n}": Trapezoid(*sorted(edges[n : n + 2] * 2)) for n in range(4)}
        scale = Scale("x", "size", shapes)
        tests = [
            (chance.choice([*holds]), chance.randint(0, 12)) for _ in range(chance.randint(1, 2))
        ]
        text = grades.condition(scale, [compound(op, Var("X"), n) for op, n in tests], "numbers")
        named = re.findall(r"t\d", text.partition("(")[0])
        if "roughly" in text:
            assert {*re.findall(r"t\d", text.partition("within")[2])} <= {
                scale.term(n) for _, n in tests
            }
            assert "within t" in text
        elif text:
            exact += 1
            for value in (half / 2 for half in range(25)):
                meets = all(holds[op](value, float(n)) for op, n in tests)
                assert meets == (named[0] <= scale.term(value) <= named[-1]), (text, tests, value)
    assert exact > 10
