"""Questions about a table, in the terms of its own cells."""

import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

import proofwalk
from proofwalk.webui.app import create_app


def frame(size=400):
    draw = np.random.default_rng(0)
    days = pd.Timestamp("2018-01-01") + pd.to_timedelta(draw.integers(0, 20, size) * 150, "D")
    rows = pd.DataFrame(
        {
            "Hired": days.strftime("%Y-%m-%d"),
            "Grade": draw.choice(["A", "A-", "B+"], size),
            "Debt ratio": draw.integers(5, 70, size) / 100,
            "Job": draw.choice(["full", "part", "idle"], size),
        }
    )
    rows.loc[0] = "2019-03-04", "A", 0.6, "full"
    rows.loc[1] = "2019-03-04", "A-", 0.6, "idle"
    return rows


def decided(rows):
    causes = [rows.Job == "idle", rows["Debt ratio"] >= 0.5]
    return rows.assign(Decision=np.select(causes, ["Declined", "Referred"], "Approved"))


@pytest.fixture(scope="module")
def staff():
    rows = frame()
    left = (rows.Hired >= "2023") | (rows.Grade == "A-")
    rows = rows.assign(Status=np.where(left, "Left", "Stayed"))
    with proofwalk.learn(rows, target="Status", pos="Left") as model:
        yield model


@pytest.fixture(scope="module")
def credit():
    with proofwalk.learn(decided(frame()), target="Decision", test=decided(frame(50))) as model:
        yield model


def last(model, *lines):
    chat = model.chat()
    return [chat.ask(line).text for line in lines][-1]


def test_a_what_if_tells_of_the_new_class(credit):
    text = credit.what_if("1", ["debt_ratio(1, 0.2)"]).text
    assert "That turns the class from Referred to Approved." in text
    text = credit.what_if("decision(1, referred)", ["debt_ratio(1, 0.2)"]).text
    assert text.endswith("The model predicts that row 1 has the decision Approved.")
    assert "does not change" in credit.what_if("1", ["debt_ratio(1, 0.65)"]).text


def test_a_what_if_tells_when_other_cases_hold(given):
    assert "changes the cases" in given("p(a). q(b).").what_if("p(X)", ["p(b)"]).text


def test_an_id_stands_for_the_row_in_its_own_class(credit):
    assert credit.counterfactuals("1").text.endswith("would not have the decision Referred.")
    assert credit.near_miss("1").case.goal == "decision('1',referred)"
    assert credit.because("1", "Debt ratio").text.startswith("Yes")


def test_a_counterfactual_gives_a_real_date(staff):
    [found] = [one for one in staff.counterfactuals("1") if "hired" in one.add[0]]
    assert found.add == ["hired('1',date(2023,1,1))"]
    assert "2023-01-01 instead of 2019-03-04" in found.text
    assert "2019-03-04, which is before 2023-01-01" in repr(staff.why_not("1"))


def test_a_year_is_no_date(staff):
    with pytest.raises(proofwalk.Error, match="Give a date"):
        staff.what_if("1", ["hired(1, 2025)"])


@pytest.mark.parametrize("day", ["2024-03-01", "'2024-03-01'", "20240301"])
def test_a_date_may_be_supposed_as_it_is_printed(staff, day):
    assert staff.what_if("1", [f"hired(1, {day})"]).verdict == "yes"


def test_a_supposed_value_must_fit_its_column(staff):
    with pytest.raises(proofwalk.Error, match="Give a date"):
        staff.what_if("1", ["hired(1, soon)"])
    with pytest.raises(proofwalk.Error, match="Give a number"):
        staff.what_if("1", ["debt_ratio(1, 2024-01-31)"])


def test_a_category_keeps_its_sign(staff):
    assert "from no to yes" in last(staff, "why not row 1?", "what if the grade were A-?")


def test_a_percentage_is_a_fraction_where_the_column_has_those(credit):
    text = last(credit, "why is row 1 referred?", "what if the debt ratio were 30%?")
    assert "the debt ratio of row 1 is 0.3 (instead of 0.6)" in text
    lines = "what would make row 1 approved?", "I can't go below 55%"
    assert "at least 0.55" in last(credit, *lines)


def test_a_class_called_declined_is_no_mere_no(credit):
    text = last(credit, "what class is row 1?", "what would make it declined?")
    assert text.endswith("row 1 would have the decision Declined.")


def test_no_counterfactual_empties_a_cell_where_a_value_would_do(credit):
    found = credit.counterfactuals("2", to="Approved")
    assert found
    assert all(len(one.add) == len(one.remove) == 2 for one in found)


def test_the_second_class_is_the_models_no(staff):
    assert last(staff, "why did row 1 stay?").startswith(
        "The model predicts that status is not Left for row 1."
    )
    assert last(staff, "does row 1 have the status Stayed?") == (
        "Yes: the model predicts that status is not Left for row 1."
    )
    limit = last(staff, "what would change row 1?", "the debt ratio must stay above 0.5")
    assert "is over 0.5." in limit
    assert staff.counterfactuals("2", to="stayed").text.endswith("would not be Left for row 2.")
    with pytest.raises(proofwalk.Error, match="Name the other class"):
        staff.counterfactuals("2", to="Left")


def test_a_test_table_is_scored_by_rows_and_not_linked(credit):
    assert "Test: 50 of 50 rows get the right class" in repr(credit)
    page = create_app(credit.explainer).test_client().get("/").text
    assert "50 examples" in page
    assert "set=test" not in page


def test_empty_cells_are_named_as_the_cause_of_a_mistake():
    rows = decided(frame())
    rows.loc[0, "Debt ratio"] = None
    with proofwalk.learn(rows, target="Decision") as model:
        assert "Empty cells: Debt ratio (1)" in repr(model)
        assert "needs a value for debt_ratio" in model.uncovered[0].reason
        assert model.review().labels[0].text.endswith("The row has no value for debt ratio.")


@pytest.mark.parametrize(
    ("typed", "value"), [("-$5", "-5"), ("−5", "-5"), ("minus 5", "-5"), ("2 million", "2,000,000")]
)
def test_a_number_keeps_its_sign_and_its_size(credit, typed, value):
    text = last(credit, "why is row 1 referred?", f"what if the debt ratio were {typed}?")
    assert f"the debt ratio of row 1 is {value} (instead" in text


def test_a_relative_amount_is_not_taken_for_the_value(credit):
    chat = credit.chat()
    chat.ask("why is row 1 referred?")
    assert chat.ask("what if the debt ratio were 2 points higher?").act == "unclear"


def test_undoing_a_corrected_value_brings_back_the_old_one(credit):
    lines = "Actually, row 1 has a debt ratio of 0.2", "keep it", "undo correction 1", "keep it"
    assert last(credit, *lines, "what is the debt ratio of row 1?").endswith("row 1 is 0.6.")


def test_the_plain_word_denies_a_negative_target():
    rows = frame()
    rows["not_renewed"] = rows.Job == "idle"
    with proofwalk.learn(rows, target="not_renewed") as model:
        assert last(model, "who is renewed?").startswith(
            f"By the model, that fails in {(~rows.not_renewed).sum()}"
        )
        assert last(model, "is row 1 renewed?").startswith("I take that as: ")
        assert model.chat().ask("why is row 1 renewed?").act == "why-not"


def test_a_tables_own_words_and_units_are_left_as_they_are():
    draw = np.random.default_rng(0)
    rows = pd.DataFrame(
        {
            "Fee": [f"{n / 10}%" for n in draw.integers(1, 10, 100)],
            "Revenue (million)": draw.integers(10, 30, 100),
            "No of kids": draw.integers(2, 6, 100),
        }
    )
    with proofwalk.learn(rows.assign(Odd=rows.Fee > "0.5%"), target="Odd") as model:
        for line, value in (
            ("what if the fee were 0.95%?", "the fee of row 1 is 0.95% "),
            ("what if the revenue were 7 million?", "revenue (million) is 7 for"),
            ("what if row 1 had 1 kid?", "no of kids is 1 for"),
        ):
            assert value in last(model, "why row 1?", line)


def test_a_frames_categories_stay_categories():
    rows = frame().assign(Line=pd.Categorical([101, 205, 310, 412] * 100))
    with proofwalk.learn(rows.assign(Late=rows.Line == 205), target="Late") as model:
        assert [rule.clause for rule in model.rules] == ["late(A) :- line(A, '205')."]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """A customer stays, unless a ticket that is urgent has taken long."""
    draw, path = np.random.default_rng(0), tmp_path_factory.mktemp("shop") / "shop.db"
    tickets = pd.DataFrame(
        {
            "customer_id": [0, 0, 4, *draw.integers(5, 100, 197)],
            "days": [4, 4, 9, *draw.integers(1, 10, 197)],
            "kind": ["urgent"] * 3 + [*draw.choice(["urgent", "routine"], 197)],
        }
    )
    gone = tickets.query("kind == 'urgent' & days > 5").customer_id
    people = pd.DataFrame({"months": [2, 3, 4, 5] * 25, "stays": ~np.isin(range(100), gone)})
    people["member"] = ["yes", "no", None, None, "no"] * 20
    with closing(sqlite3.connect(path)) as file:
        people.to_sql("customers", file, index_label="id")
        tickets.to_sql("tickets", file, index_label="id")
    with proofwalk.learn(path, target="stays") as model:
        yield model, tickets.customer_id.nunique()


def test_an_id_is_no_amount_and_a_count_is_of_cases(shop):
    model, customers = shop
    facts = last(model, "tell me about customer 4")
    assert "Months is 2 for customer 4" in facts
    assert "Months is 4" not in facts
    assert "4 days" not in facts
    count = last(model, "how many customers have a ticket?")
    assert count.startswith(f"In 200 cases, with {customers} different customers,")


def test_unknown_values_are_counted_apart(shop):
    text = last(shop[0], "who is not a member?")
    assert text.startswith("That fails in 40 of 100 cases")
    assert text.endswith("In 40 other cases the value is unknown.")


def test_a_related_row_goes_by_its_id_in_the_database(shop):
    assert shop[0].what_if("4", ["kind(2, routine)"]).verdict == "yes"


def test_a_value_of_another_table_is_no_fact_of_the_case(shop):
    assert shop[0].chat().ask("does customer 4 have an urgent ticket?").act == "unclear"


def test_no_counterfactual_takes_a_row_from_another_case(shop):
    found = shop[0].counterfactuals("1")
    assert found
    assert not any(one.remove for one in found)


def test_a_cause_is_followed_through_an_exception(shop):
    for case in ("0", "4"):
        assert shop[0].because(case, "days").text.startswith("Yes.")
        assert shop[0].because(case, "months").text.startswith("No.")
