"""Suggestions of what to check."""

import pytest

import proofwalk
from proofwalk.webui.app import create_app

ODD = (
    "The data says that x0 is not good, but rule 1 covers it, along with 11 positive examples "
    "and no other negative."
)


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    """The big are good, but for x0; so are three rare things, and x29 for no reason."""
    folder, good = tmp_path_factory.mktemp("odd"), [*range(1, 15), 29]
    modes = ":- modeh(1, good(+t)).\n:- modeb(1, big(+t)).\n:- modeb(1, rare(+t)).\n"
    facts = "".join(f"{'big' if n < 12 else 'rare'}(x{n}).\n" for n in range(15))
    (folder / "t.b").write_text(modes + facts)
    (folder / "t.f").write_text("".join(f"good(x{n}).\n" for n in good))
    (folder / "t.n").write_text("".join(f"good(x{n}).\n" for n in range(30) if n not in good))
    with proofwalk.learn(folder / "t") as model:
        yield model


def test_labels_are_ranked_and_thin_rules_named(odd):
    found = odd.review()
    ranked = [(one.goal, one.positive, one.doubt) for one in found.labels]
    assert ranked == [("good(x29)", True, 0.938), ("good(x0)", False, 0.923)]
    assert found.labels[1].text.lower() == ODD.lower()
    assert [(one.number, one.text) for one in found.rules] == [
        (2, "Rule 2 covers 3 positive examples.")
    ]


def test_the_command_the_dialogue_and_the_page_agree(odd, run, tmp_path):
    text = odd.review().labels[1].text
    odd.save(tmp_path / "m.model")
    assert run("review", "m.model", "--json").json["labels"][1]["text"] == text
    for line in ("What should I check?", "are any examples mislabelled?"):
        assert text in odd.chat().ask(line).text
    assert text in create_app(odd.explainer).test_client().get("/").text
