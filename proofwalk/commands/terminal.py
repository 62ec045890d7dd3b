"""How results, notes and warnings are printed."""

from collections.abc import Callable, Iterable
from typing import Any

import click

from proofwalk.explain.proofs import deep_json

# Names in a task are other people's text, and must not drive the terminal.
CONTROLS = {
    code: f"\\x{code:02x}" for code in [*range(32), *range(127, 160)] if code not in (9, 10)
}


def show(as_json: bool, data: Callable[[], Any], lines: Iterable[str]) -> None:
    """Print a result whole or not at all."""
    if as_json:
        click.echo(deep_json.dumps(data(), ensure_ascii=False).encode())
    else:
        click.echo("\n".join(lines).translate(CONTROLS))


def note(text: str) -> None:
    click.echo(text.translate(CONTROLS), err=True)


def warn(notices: Iterable[object]) -> None:
    for notice in notices:
        note(f"Warning: {notice}")
