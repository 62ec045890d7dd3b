"""XOR, EUC and GEN on the beer example. Beer 1 is a Blanche: colour 1, bitterness 17."""

from collections.abc import Iterator
from pathlib import Path

import pandas
import pytest

import proofwalk
from proofwalk.api import Model
from proofwalk.explain.counterfactual.counterfactuals import counterfactuals
from proofwalk.explain.counterfactual.limits import Limit, Limits
from proofwalk.explain.counterfactual.methods import METHODS
from proofwalk.explain.counterfactual.proposers.nearest import xor
from proofwalk.prolog.errors import Error

BLANCHE, STOUT = "style('1', blanche)", "style('1', stout)"


@pytest.fixture(scope="module")
def beer() -> Iterator[Model]:
    with proofwalk.learn(Path(proofwalk.__file__).parent / "examples/beer/task") as model:
        yield model


def test_xor_is_the_share_of_bits_that_differ() -> None:
    assert xor([1, 0, 0, 0, 1], [0, 0, 1, 0, 1]) == 0.4


@pytest.mark.parametrize("method", METHODS)
def test_another_class_is_reached_and_said_in_terms(beer: Model, method: str) -> None:
    best = beer.counterfactuals(BLANCHE, method, "Stout")[0]
    assert best.text == (
        "If the colour of beer 1 were brown (21 SRM instead of 1) and the bitterness of beer 1 "
        "were medium-high (37 IBU instead of 17), beer 1 would have the style Stout."
    )
    assert beer.what_if(STOUT, best.add, best.remove).verdict == "yes"


@pytest.mark.parametrize("method", METHODS)
def test_a_constraint_is_obeyed(beer: Model, method: str) -> None:
    parse = beer.explainer.knowledge.parse
    fixed = Limits((Limit(parse("colour(_, _)")),))
    found = counterfactuals(beer.explainer, parse(STOUT), fixed, method=method)
    assert not found
    assert found.note.startswith(f"{method.upper()} found no allowed change")


def test_a_small_change_is_slight(beer: Model) -> None:
    assert "slightly higher (21 IBU instead of 17)" in beer.counterfactuals(BLANCHE, "xor").text


def test_the_dialogue_takes_a_method(beer: Model) -> None:
    chat = beer.chat()
    chat.ask(f"why {BLANCHE}?")
    assert (
        "were brown (21 SRM" in chat.ask("what would make it a Stout, by the genetic method?").text
    )
    assert "no other change" in chat.ask("anything else?").text


def test_bad_requests(beer: Model) -> None:
    with pytest.raises(Error, match="Use xor, euc or gen"):
        beer.counterfactuals(BLANCHE, "dice")
    with pytest.raises(Error, match="Name another class"):
        beer.counterfactuals(BLANCHE, to="Blanche")


def test_a_model_with_no_numbers(beings: Model) -> None:
    with pytest.raises(Error, match="no numeric features"):
        beings.counterfactuals("tracks_down(bobby, dandelion)", "gen")


def test_gen_finds_the_black_box_threshold_that_the_rules_miss() -> None:
    rows = pandas.DataFrame({"size": [*range(20), *range(60, 80)]})
    with proofwalk.surrogate(lambda table: table["size"] >= 33, rows) as model:
        best = model.counterfactuals("positive(r0)", "gen")[0]
    assert best.add == ["size(r0,33)"]
    assert best.text.endswith("The black box confirms this.")
