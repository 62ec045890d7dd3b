"""What-ifs, offers, limits and corrections are composed from a line's mentions."""

import sqlite3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import proofwalk
from proofwalk.explain.dialogue import queries
from proofwalk.explain.dialogue.parsing import moves
from proofwalk.explain.dialogue.parsing.linking import link
from proofwalk.ilp.task.correction import Correction


def reader(model, *openings):
    chat = model.chat()
    for line in openings:
        chat.ask(line)
    explainer, context = model.explainer, chat._state.context
    return lambda line: moves.read(explainer, link(explainer, line), context)


@pytest.fixture(scope="module")
def bargain(loans):
    return reader(loans, "does Maria get a loan?", "what would it take?", "anything else?")


@pytest.mark.parametrize(
    ("line", "add", "remove"),
    [
        ("what if I open an account and earn 3000?", "account(maria) income(maria,3000)", 2200),
        ("what if she earned 500 more?", "income(maria,2700)", 2200),
        ("suppose we cut her income by 10%", "income(maria,1980)", 2200),
        ("what if her income rose to 2600?", "income(maria,2600)", 2200),
        ("what if she were 25?", "age(maria,25)", 35),
    ],
)
def test_a_value_is_set_raised_or_lowered(loans, bargain, line, add, remove):
    change = bargain(line).change
    assert " ".join(map(loans.explainer.knowledge.text, change.add)) == add
    assert [fact.args[1] for fact in change.remove] == [remove]


@settings(max_examples=20)
@given(st.integers(1, 2000), st.sampled_from([("more", 1), ("less", -1)]))
def test_a_step_is_added_to_the_old_value(bargain, step, way):
    (fact,) = bargain(f"what if she earned {step} {way[0]}?").change.add
    assert fact.args[1] == 2200 + way[1] * step


def test_an_offer_is_taken_or_refused_by_its_number(bargain):
    assert (bargain("suppose offer 1").offer, bargain("what if I do that?").offer) == (1, 2)
    (first,), (last,) = (bargain(f"{x} is out of reach").limits for x in ("Offer 1", "That"))
    assert "2500" in first.text and "3000" in last.text
    assert isinstance(bargain("suppose offer 3"), queries.Unclear)


@pytest.mark.parametrize(
    "line",
    [
        "my cat can't eat more than 3",
        "Molly can't earn more than 2800",
        "don't ignore age",
        "ignore age on Sundays",
        "Tom gets a loan but not Maria",
        "what if she had half the income of 6000?",
    ],
)
def test_a_doubtful_line_changes_nothing(bargain, line):
    assert isinstance(bargain(line), queries.Unclear | None)


@pytest.mark.parametrize(
    "line",
    ["Can you show me people older than 45?", "only applicants over 50", "max income above 2000"],
)
def test_a_question_about_a_group_is_no_limit(loans, line):
    assert reader(loans, "does Maria get a loan?")(line) is None


def test_a_database_has_its_columns_forbidden_and_its_values_supposed(tmp_path):
    with sqlite3.connect(tmp_path / "shop.db") as shop:
        shop.execute("create table customers(id integer primary key, sex, support_calls, loyal)")
        shop.execute("create table orders(customer_id references customers(id), amount real)")
        for n in range(1, 31):
            row = n, "female" if n % 3 else "male", n % 4, "yes" if n % 2 else "no"
            shop.execute("insert into customers values(?, ?, ?, ?)", row)
            shop.executemany("insert into orders values(?, ?)", [(n, n), (n, n % 2 * 90 + 0.5)])
    shop.close()
    with proofwalk.learn(tmp_path / "shop.db", target="customers.loyal", form="crisp") as model:
        read = reader(model, "why customer 3?")
        assert read("Don't use orders.amount").corrections == (Correction("forbid", "amount/2"),)
        assert read("drop support calls").corrections == (Correction("forbid", "support_calls/2"),)
        assert read("What if he was a woman?").change.add[0].args[1] == "female"


@pytest.mark.parametrize("lead", ["say", "imagine", "if"])
def test_a_supposition_with_no_question_mark_corrects_nothing(bargain, lead):
    read = bargain(f"{lead} Maria has an account, would she get a loan then")
    assert not isinstance(read, queries.Correct)
