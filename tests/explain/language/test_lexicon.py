import pytest

import proofwalk
from proofwalk.explain.language.lexicon import Lexicon
from proofwalk.explain.language.vocabulary import Vocabulary
from proofwalk.explain.language.wording import Wording
from proofwalk.media.album import Entry
from proofwalk.prolog.errors import Error


@pytest.fixture
def parse(beings):
    return beings.explainer.knowledge.parse


def wording(text, parse):
    lexicon = Lexicon.read(text, "task.toml", parse)
    return Wording(Vocabulary(lexicon, [], {"rabbit", "owl"}.__contains__, lambda _: False))


def test_pictures_types_and_changes_are_read(parse):
    text = """\ufeff[pictures]
    hare = "a.jpg"
    ear = { file = "a.jpg", box = [4, 0, 9, 12] }
    [types]
    drug = "molecule"
    [changes]
    fixed = ["age/2"]"""
    assert Lexicon.read(text, "task.toml", parse) == Lexicon(
        types={"drug": "molecule"},
        pictures={"hare": Entry("a.jpg"), "ear": Entry("a.jpg", (4, 0, 9, 12))},
        changes={"fixed": ["age/2"]},
    )


def test_the_most_specific_pattern_wins(parse):
    text = """[wording]
    "p(A, B)" = "{B} follows {A}"
    "p(A, A)" = "{A} loops"
    "p(A, 1)" = "{A} comes first."
    "q(_, _, C)" = "there is {C}"
    """
    goals = ["p(x, y)", "p(x, x)", "p(x, 1)", "p(x, 1.0)", "q(x, y, z)"]
    assert [wording(text, parse).sentence(parse(goal)) for goal in goals] == [
        "y follows x.",
        "x loops.",
        "x comes first.",
        "1.0 follows x.",
        "There is z.",
    ]


@pytest.mark.parametrize(
    ("template", "denial"),
    [
        ("{A} chases {B}", "the {B} does not chase an owl"),
        ("{A} is a {B}", "the {B} is not an owl"),
        ("{A} fears no one but {B}", "it is not true that the {B} fears no one but an owl"),
    ],
)
def test_a_template_is_denied_without_changing_its_meaning(parse, template, denial):
    words = wording(f'[wording]\n"p(A, B)" = "{template}"\n[names]\nx = "the {{B}}"', parse)
    assert words.negated(parse("p(x, owl)")) == denial


def test_a_name_keeps_its_case_but_its_article_does_not(parse):
    words = wording('[names]\nx = "the sun"\ny = "iPhone"', parse)
    assert [words.sentence(parse(goal)) for goal in ("hot(x)", "hot(y)")] == [
        "The sun is hot.",
        "iPhone is hot.",
    ]


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ('[names]\na = "A"\nb = B', 3, "not valid TOML"),
        ('[names]\na = "A', 2, "not valid TOML"),
        ("\n[wordings]", 2, "Did you mean wording?"),
        ('bobby = "Bobby"', 1, "Put each entry under one of [wording]"),
        ('[types]\na = "x"\n[names]\na = 3', 4, "must be text"),
        ('[wording]\n"p(A, _)" = "{B} runs"', 2, "{B} is not a variable of the key. Use {A}."),
        ('[wording]\n"p(A)" = "{A.name} runs"', 2, "is not a variable of the key"),
        ('[wording]\n"p(A)" = "{A runs"', 2, "brace is unmatched"),
        ('[wording]\n\n"p(A" = "{A} runs"', 3, "[wording] p(A: "),
        ('[wording]\n"A" = "{A} runs"', 2, "must be a goal"),
        ('[pictures]\na = { file = "a.png", box = [5, 0, 1, 1] }', 2, "right beyond left"),
        ('[pictures]\na = { path = "a.png" }', 2, 'Write "photo.jpg"'),
    ],
)
def test_a_mistake_is_an_error_with_its_line(parse, text, line, advice):
    with pytest.raises(Error) as caught:
        Lexicon.read(text, "task.toml", parse)
    assert (caught.value.file, caught.value.line) == ("task.toml", line)
    assert advice in caught.value.message


def test_a_limit_stands_before_the_unit_of_its_wording(tmp_path):
    (rules := tmp_path / "rules.pl").write_text("t(A) :- weight(A, W), W =< 8.")
    task = proofwalk.Task(
        ":- modeh(1, t(+dog)). :- modeb(1, weight(+dog, -kg)). weight(a, 3).",
        "t(a).",
        wording='[wording]\n"weight(A, W)" = "{A} weighs {W} kg"',
    )
    with proofwalk.learn(task, rules=rules) as model:
        assert model.rules[0].text.endswith("if it weighs at most 8 kg.")
