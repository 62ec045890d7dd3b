"""The command that moves the cut-off of a saved model."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import proofwalk
from proofwalk.commands.options import as_json, cutoff_options, trusted
from proofwalk.commands.terminal import note, show, warn


@click.command("cutoff")
@click.argument("path", metavar="MODEL")
@cutoff_options
@click.option("-o", "--output", metavar="MODEL", help="Save there; without it, only preview.")
@trusted
@as_json
def move_cutoff(path: str, output: str | None, trusted: bool, as_json: bool, **aim: Any) -> None:
    """Set the probability from which MODEL says yes."""
    from proofwalk import paths, reports
    from proofwalk.explain.proofs.summary import reading_guide

    if output:
        paths.check_for_model(Path(output))
    with proofwalk.load(path, trusted=trusted) as old, old.with_cutoff(**aim) as new:
        if output:
            in_place = Path(output).resolve() == Path(path).resolve()
            if backup := new._save(Path(output), in_place):
                note(backup)
        warn(new.warnings)
        fields = {"cutoff": new.cutoff, "before": asdict(old.train), "train": asdict(new.train)}
        lines = [
            reading_guide(new.explainer.model, new.explainer.wording)[-1],
            reports.score("Training, before", old.train, False),
            reports.score("Training, now", new.train, False),
        ]
        show(as_json, lambda: fields, lines)
        if old.explainer.model.record.validation and not new.explainer.model.record.validation:
            note("The scores on unseen cases were for the old cut-off. Learn again for new ones.")
    note(f"Saved {output}." if output else "This is a preview. To keep it, add -o MODEL.")
