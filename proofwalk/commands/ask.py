"""The commands that doubt a model: above all, about the outcome that a case did not get."""

import sys
from typing import TYPE_CHECKING

import click

from proofwalk.commands.options import as_json, depth, with_model
from proofwalk.commands.terminal import show

if TYPE_CHECKING:
    from proofwalk import Model

commands = click.Group()


@commands.command("why-not")
@with_model
@click.argument("goal")
@depth
@as_json
def why_not(model: "Model", goal: str, depth: float, as_json: bool) -> None:
    """Explain why GOAL does not hold, nearest rule first."""
    answer = model.why_not(goal)
    # At unlimited depth an outline follows premises alone, and a denial has none.
    show(as_json, answer.as_json, answer.lines(min(depth, sys.maxsize)))


@commands.command("what-if")
@with_model
@click.argument("goal")
@click.option("--add", metavar="FACT", multiple=True, help="A fact to suppose.")
@click.option("--remove", metavar="FACT", multiple=True, help="A fact to do without.")
@depth
@as_json
def what_if(
    model: "Model", goal: str, add: list[str], remove: list[str], depth: float, as_json: bool
) -> None:
    """Give the verdict on GOAL under other facts."""
    answer = model.what_if(goal, add, remove)
    show(as_json, lambda: answer.as_json(depth), answer.lines(depth))


@commands.command()
@with_model
@click.argument("goal")
@click.option(
    "--method", type=click.Choice(["xor", "euc", "gen"]), help="Change numbers, in words."
)
@click.option("--to", metavar="CLASS", help="The class to reach.")
@as_json
def counterfactuals(
    model: "Model", goal: str, method: str | None, to: str | None, as_json: bool
) -> None:
    """List the smallest changes that flip GOAL's verdict."""
    found = model.counterfactuals(goal, method, to)
    show(as_json, found.as_json, [repr(found)])


@commands.command("near-miss")
@with_model
@click.argument("goal")
@as_json
def near_miss(model: "Model", goal: str, as_json: bool) -> None:
    """Find the example most like GOAL with the other verdict."""
    found = model.near_miss(goal)
    show(as_json, found.as_json, [repr(found)])


@commands.command()
@with_model
@click.argument("goal")
@click.argument("cause")
@as_json
def because(model: "Model", goal: str, cause: str, as_json: bool) -> None:
    """Say whether the verdict on GOAL rests on CAUSE.

    CAUSE is a fact, a predicate or a concept.
    """
    found = model.because(goal, cause)
    show(as_json, found.as_json, [found.text])


@commands.command()
@with_model
@click.argument("goal")
@as_json
def arguments(model: "Model", goal: str, as_json: bool) -> None:
    """Weigh the rules, exceptions and rival classes in GOAL."""
    debate = model.arguments(goal)
    show(as_json, debate.as_json, [repr(debate)])


@commands.command()
@with_model
@as_json
def review(model: "Model", as_json: bool) -> None:
    """List doubtful labels, and rules with very few examples."""
    found = model.review()
    show(as_json, found.as_json, [repr(found)])
