"""Models with several classes, columns and missing values, as they are explained."""

import pytest

import proofwalk
from proofwalk.webui.app import create_app

ROWS = {
    1: (1.4, "red", "setosa"),
    7: (4.5, "blue", "versicolor"),
    8: (5.2, "green", "versicolor"),
    9: (5.5, "red", "virginica"),
    11: (4.8, None, "virginica"),
}
RULES = r"""
species(A, setosa) :- length_of(A, B), B =< 2.5.
species(A, versicolor) :- colour(A, C), C \== red,
    \+ (length_of(A, D), D >= 5, colour(A, green)), \+ species(A, setosa).
species(A, virginica) :- \+ species(A, setosa), \+ species(A, versicolor).
"""


@pytest.fixture(scope="module")
def iris(tmp_path_factory):
    (rules := tmp_path_factory.mktemp("iris") / "rules.pl").write_text(RULES)
    facts = [f"length_of({row}, {cells[0]})." for row, cells in ROWS.items()]
    facts += [f"colour({row}, {cells[1]})." for row, cells in ROWS.items() if cells[1]]
    modes = """:- modeh(1, species(+row, #species)).
        :- modeb(1, length_of(+row, -number)). :- modeb(1, colour(+row, #colour)). """
    task = proofwalk.Task(
        modes + "\n".join(facts),
        [f"species({row}, {cells[2]})" for row, cells in ROWS.items()],
        wording='[columns]\nlength_of = "length"\ncolour = "colour"',
    )
    with proofwalk.learn(task, rules=rules) as model:
        yield model


def test_exceptions_and_the_default_read_naturally(iris):
    assert [rule.text for rule in iris.rules[1:]] == [
        "A row has the species versicolor if all of these hold:\n"
        "- colour is not red\n"
        "- it is not true that both length is at least 5 and colour is green\n"
        "- the row is not classed as setosa",
        "Otherwise, a row has the species virginica (when it is not classed as setosa or "
        "versicolor).",
    ]


def test_one_class_rather_than_another(iris):
    assert iris.rather_than("species(9, X)", "Versicolor").text.splitlines() == [
        "The model predicts that row 9 has the species virginica rather than versicolor.",
        "For virginica: It is the default (rule 3), and no other class takes the case.",
        "Against versicolor: Rule 2 does not apply: colour is red, which the rule excludes.",
    ]
    assert iris.rather_than("species(9, setosa)", "versicolor").text == (
        "No: the model predicts that row 9 does not have the species setosa. "
        "The model predicts that row 9 has the species virginica."
    )
    with pytest.raises(proofwalk.Error, match="no class setos. Did you mean setosa"):
        iris.rather_than("species(9, X)", "setos")


def test_a_supposed_value_replaces_the_cell(iris):
    assert iris.what_if("species(7, versicolor)", add=["colour(7, red)"]).verdict == "no"


def test_the_command_compares_classes(iris, run, tmp_path):
    iris.save(path := tmp_path / "iris.model")
    result = run("why", path, "species(7, X)", "--rather-than", "setosa")
    assert (
        "Against setosa: Rule 1 does not apply: length is 4.5, which is more than 2.5."
        in result.stdout
    )


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["what class is row 7?"], "The model predicts that row 7 has the species versicolor."),
        (["what is 9's species?"], "The model predicts that row 9 has the species virginica."),
        (
            ["which class does row 1 belong to?"],
            "The model predicts that row 1 has the species setosa.",
        ),
        (
            ["why row 9?"],
            "predicts that row 9 has the species virginica, by rule 3, because no other class",
        ),
        (["why 7?", "why not virginica?"], "Rule 3 is only for what no earlier class takes"),
        (["why 7?", "what would make it virginica?"], "row 7 would have the species virginica."),
        (["what would make row 7 setosa?"], "row 7 would have the species setosa."),
        (["why 7?", "is it because of the colour?"], "Yes. The proof that row 7"),
        (["why is row 7 versicolor rather than setosa?"], "versicolor rather than setosa.\nFor"),
        (["why is row 11 not versicolor?"], "does not apply: colour is empty."),
        (["is row 11 red?"], "That cannot be told: the colour of row 11 is empty."),
        (["why is row 99 virginica?"], "The model knows no row 99."),
    ],
)
def test_the_dialogue_speaks_of_classes(iris, lines, said):
    chat = iris.chat()
    assert said in [chat.ask(line) for line in lines][-1].text


def test_the_pages_score_by_class_and_compare_classes(iris):
    client = create_app(iris.explainer).test_client()
    assert client.get("/rules.json").json["classes"]["train"] == {
        "setosa": {"setosa": 1},
        "versicolor": {"versicolor": 1, "virginica": 1},
        "virginica": {"virginica": 2},
    }
    assert "<strong>80.0%</strong>" in client.get("/").text
    page = client.get("/why?goal=species(7,versicolor)&than=setosa").text
    assert "The model predicts that row 7 has the species versicolor rather than setosa." in page


@pytest.fixture(scope="module")
def loans(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loans")
    rows = [
        f"{n},{n * 3},{('no', 'yes')[n % 2]},2024-03-{n:02},{('no', 'yes')[n % 5 < 2]}"
        for n in range(1, 31)
    ]
    header = "Application ID,Credit Score,Owns Home,Applied On,Approved"
    (folder / "loans.csv").write_text("\n".join([header, *rows]))
    (folder / "rules.pl").write_text(
        "approved(A) :- credit_score(A, B), B >= 20, owns_home(A, yes), "
        "applied_on(A, C), C @=< date(2024, 3, 20)."
    )
    with proofwalk.learn(
        folder / "loans.csv", target="approved", rules=folder / "rules.pl"
    ) as model:
        yield model


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (
            "why was row 17 approved?",
            "application 17 is approved. The data says no. That is by rule 1",
        ),
        ("why was 3 rejected?", "credit score is 9, which is less than 20."),
        ("what if the credit score were 25?", "application 3 is 25 (instead of 9). That turns"),
        ("what if 7 did not own a home?", "owns home is no for application 7 (instead of yes)"),
        ("does application 4 own a home?", "No: by this model"),
        ("what is the credit score of 10?", "The credit score of application 10 is 30."),
        (
            "what if it had credit score 25?",
            "the credit score of application 3 is 25 (instead of 9)",
        ),
        ("is it because of the credit score?", "Yes. The finding that application 3"),
        ("what are the rules?", "“applied on” date is on or before 2024-03-20."),
        ("why was application 99 rejected?", "The model knows no application 99."),
    ],
)
def test_a_row_is_asked_about_by_its_number(loans, line, said):
    chat = loans.chat()
    chat.ask("is 3 approved?")
    assert said in chat.ask(line).text
