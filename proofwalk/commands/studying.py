"""The command that serves a study."""

from contextlib import closing
from pathlib import Path

import click

from proofwalk.commands.terminal import host, note, port, trusted, warn


@click.command()
@click.argument("file", metavar="STUDY.toml", type=click.Path(path_type=Path))
@port
@host
@trusted
def study(file: Path, port: int, host: str, trusted: bool) -> None:
    """Serve an experiment on a model's explanations, and store the answers."""
    from webui import server
    from webui.access import Access
    from webui.study import design
    from webui.study.app import create_app

    planned, database = design.read(file, trusted), file.with_suffix(".sqlite")
    with closing(planned.explainer.model.worker):
        app = create_app(planned, database, Access(host))
        warn(planned.explainer.warnings)
        note(f"Answers go to {database}.")
        server.run(app, port, click.echo, "take part")
