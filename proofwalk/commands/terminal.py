"""What all commands share: their common options, and how results, progress and errors are shown."""

import json
import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import reduce, wraps
from typing import Any

import click

import proofwalk

Command = Callable[..., None]
QUIET_SECONDS, LOG_SECONDS = 1.0, 5.0
# Names in a task are other people's text, and must not drive the terminal.
CONTROLS = {
    code: f"\\x{code:02x}" for code in [*range(32), *range(127, 160)] if code not in (9, 10)
}

as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
port = click.option(
    "--port", type=click.IntRange(0, 65535), help="Default 8000; 0 picks a free port.", default=8000
)
host = click.option(
    "--host", default="127.0.0.1", show_default=True, help="The address to listen on."
)
cluster = click.option(
    "--cluster", metavar="ADDRESS", help="Send the work, and the data, to this Dask scheduler."
)
trusted = click.option(
    "--trusted", is_flag=True, help="Lift the sandbox, for files that you trust."
)


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """One decorator for several options, which the help lists in this order."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


data_options = together(
    click.option(
        "--target", metavar="COLUMN", help="The column to learn; TABLE.COLUMN in a database."
    ),
    click.option("--id", metavar="COLUMN", help="The column that names a table's rows."),
    click.option("--pos", metavar="FILE", help="The positive examples, for an ontology or facts."),
    click.option("--neg", metavar="FILE", help="The negative examples, for an ontology or facts."),
)


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        from prolog.errors import NO_ROOM, Error

        # A proof or a term nests as deep as the data makes it.
        sys.setrecursionlimit(20_000)
        try:
            return super().invoke(ctx)
        except (Error, ImportError) as error:
            raise click.ClickException(str(error).translate(CONTROLS)) from None
        except OSError as error:
            if error.errno not in NO_ROOM:
                raise
            raise click.ClickException(f"{error.strerror}. Free some space.") from None
        except KeyboardInterrupt:
            note("Interrupted.")
            ctx.exit(130)


def _depth(_: click.Context, __: click.Parameter, value: str) -> float:
    if value != "all" and not value.isdecimal():
        raise click.BadParameter("give a whole number, or all")
    return math.inf if value == "all" else int(value)


depth = click.option(
    "--depth", metavar="N|all", default="1", callback=_depth, help="Levels to open."
)


def with_model(command: Command) -> Command:
    """Give `command` the argument MODEL, opened, and print the warnings that using it raises."""

    @click.argument("path", metavar="MODEL")
    @click.option("--facts", metavar="FILE", help="Add facts about new cases.")
    @trusted
    @wraps(command)
    def opened(path: str, facts: str | None, trusted: bool, **options: Any) -> None:
        with proofwalk.load(path, facts=facts, trusted=trusted) as model:
            command(model, **options)
            warn(model.warnings)

    return opened


def show(as_json: bool, data: Callable[[], Any], lines: Iterable[str]) -> None:
    """Print a result whole or not at all."""
    if as_json:
        click.echo(json.dumps(data(), ensure_ascii=False).encode())
    else:
        click.echo("\n".join(lines).translate(CONTROLS))


def note(text: str) -> None:
    click.echo(text.translate(CONTROLS), err=True)


def warn(notices: Iterable[object]) -> None:
    for notice in notices:
        note(f"Warning: {notice}")


@contextmanager
def progress() -> Iterator[Callable[[Any], None]]:
    """Shows the learner's progress once a run has become long: as a bar, or as lines in a log."""
    due = time.monotonic() + QUIET_SECONDS
    bar = None

    def update(state: Any) -> None:
        nonlocal due, bar
        if time.monotonic() < due:
            return
        text = f"Learning: {state.done:,} of {state.total:,} examples; rules: {state.rules}"
        if not sys.stderr.isatty():
            due += LOG_SECONDS
            note(text)
            return
        if bar is None:
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            bar.add_task(text)
        bar.update(bar.task_ids[0], description=text, completed=state.done, total=state.total)

    with ExitStack() as stack:
        yield update
