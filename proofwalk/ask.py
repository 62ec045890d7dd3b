"""The commands that ask about the outcome that a case did not get."""

from typing import TYPE_CHECKING

import click

from proofwalk.terminal import as_json, show, with_model

if TYPE_CHECKING:
    from proofwalk import Model

commands = click.Group()


@commands.command("why-not")
@with_model
@click.argument("goal")
@click.option("--depth", type=click.IntRange(0), default=1, help="Levels to open.")
@as_json
def why_not(model: "Model", goal: str, depth: int, as_json: bool) -> None:
    """Explain why GOAL does not hold, nearest rule first."""
    answer = model.why_not(goal)
    show(as_json, answer.as_json, answer.lines(depth))
