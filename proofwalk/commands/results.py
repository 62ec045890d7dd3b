"""The command that exports and summarises a study."""

from dataclasses import asdict
from pathlib import Path

import click

from proofwalk.commands.terminal import as_json, note, show


@click.command()
@click.argument("study", metavar="STUDY.toml", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "-o", "--output", metavar="FOLDER", type=Path, help="Also write CSV files and a page there."
)
@as_json
def results(study: Path, output: Path | None, as_json: bool) -> None:
    """Summarise a study's answers so far, and export them."""
    from webui.study.results import write
    from webui.study.store import reading
    from webui.study.summary import summarise

    with reading(study.with_suffix(".sqlite")) as database:
        summary = summarise(database)
        written = write(database, summary, output) if output else []
    show(as_json, lambda: asdict(summary), summary.lines())
    if written:
        note(f"Wrote {', '.join(written)} to {output}.")
