"""Whatever a parser is given, it gives an answer or a proofwalk.Error."""

import json
import zipfile
from contextlib import suppress
from copy import copy
from dataclasses import replace

import pytest
import tomli_w
from hypothesis import example, given, settings
from hypothesis import strategies as st

import proofwalk
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.language.lexicon import SECTIONS

RUNS = 40
GOAL = "tracks_down(bobby, dandelion)"
ODD = ["", " ", "\0", "\ud800", "é", "²", "٣", "1e999", "9" * 400, "9" * 5000, "-1", "0", "1.5"]
WORDS = """why not what if is does had were has a the of and or than more less at least rule step
show compare because only don't change income debt age 2,500 2024-13-45 % ? ' " , ( ) _ X no yes
bobby dandelion rabbit tracks down approved maria instead should wrong never use between"""
PIECES = """tracks_down( is_a( bobby X _ ( ) [ ] { } | , ; . :- \\+ = is ' " ` \\ 0' % /* : - 1r3
1.0Inf 1.5NaN a{b:1} f() '$VAR'(1) [] end_of_file"""


def joined(parts, by):
    return st.lists(st.sampled_from([*parts.split(), *ODD]), max_size=7).map(by.join)


TERMS = joined(PIECES, "") | joined(PIECES, "").map("tracks_down(bobby, {})".format)
NAMES = """bobby is_a(A,B) is_a/2 is_a/x income income/2 income(A,B) A 1 [] f() file box fixed up
down change text unit comparatives low {A} { a/² a/-1"""
KEYS = st.sampled_from([*NAMES.split(), "", " ", "\0"])
VALUES = st.recursive(
    KEYS | st.booleans() | st.floats() | st.sampled_from([-1, 0, 1, 7, 10**400]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=5,
)


FORMS = (
    "what if the income were {}",
    "what if her income was {} higher",
    "what if the debt were {}% lower",
    "the income can be at most {}",
    "show rule {}",
    "step {}",
    "why approved({})",
    "rule 1 should require an income of at least {}",
)
QUESTIONS = st.builds(str.format, st.sampled_from(FORMS), st.sampled_from(ODD))


@settings(max_examples=RUNS // 2)
@given(questions=st.lists(QUESTIONS | joined(WORDS, " ") | st.text(), min_size=1, max_size=2))
def test_questions(beings, loans, questions):
    for model, first in ((beings, GOAL), (loans, "approved(maria)")):
        chat = model.chat()
        for question in (f"why {first}", *questions):
            with suppress(proofwalk.Error):
                assert chat.ask(question).text


@settings(max_examples=RUNS)
@given(text=TERMS)
@example("a{b:1}")
@example("9" * 5000)
def test_terms(beings, text):
    for ask in (beings.why_not, lambda fact: beings.what_if(GOAL, add=[fact])):
        with suppress(proofwalk.Error):
            assert repr(ask(text))
    assert beings.predict(GOAL) == "yes"


@settings(max_examples=RUNS * 3)
@given(section=st.sampled_from(SECTIONS), entries=st.dictionaries(KEYS, VALUES, max_size=2))
def test_wording(loans, section, entries):
    model = copy(loans.explainer.model)
    sources = model.record.sources
    texts = sources.texts | {f"{sources.stem}.toml": tomli_w.dumps({section: entries})}
    model.record = replace(model.record, sources=replace(sources, texts=texts), pictures={})
    try:
        assert Explainer(model).rules[0].text
    except proofwalk.Error as error:
        assert error.file.endswith(".toml")


@pytest.mark.parametrize("value", ["9" * 400, "9" * 5000, "[" * 50_000], ids=len)
def test_a_huge_value_in_the_wording_is_refused(tmp_path, value):
    (tmp_path / "t.csv").write_text("x,y\n5,a\n5,a\n1,b\n")
    (tmp_path / "t.toml").write_text(f"[terms.x]\nlow = [0, {value}]")
    with pytest.raises(proofwalk.Error, match="t.toml: A number is too long"):
        proofwalk.check(tmp_path / "t.csv", target="y")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    (folder / "t.csv").write_text("x,y\n" + "".join(f"{n * n},{n > 5}\n" for n in range(12)))
    with proofwalk.learn(folder / "t.csv", target="y") as model:
        model.save(folder / "t.model")
    with zipfile.ZipFile(folder / "t.model") as archive:
        return folder, {name: archive.read(name) for name in archive.namelist()}


@settings(max_examples=RUNS // 6)
@given(data=st.data(), value=st.none() | VALUES)
def test_model_file(saved, data, value):
    folder, entries = saved
    part = fields = json.loads(entries["model.json"])
    while True:
        key = data.draw(st.sampled_from(list(part) if type(part) is dict else range(len(part))))
        if not (part[key] and isinstance(part[key], dict | list) and data.draw(st.booleans())):
            break
        part = part[key]
    part[key] = value
    with zipfile.ZipFile(folder / "bad.model", "w") as archive:
        for name, content in (entries | {"model.json": json.dumps(fields)}).items():
            archive.writestr(name, content)
    with suppress(proofwalk.Error), proofwalk.load(folder / "bad.model") as model:
        assert repr(model)
        assert len(model.predict_rows(folder / "t.csv")) == 12
