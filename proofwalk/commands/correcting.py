"""The command that corrects a model."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import proofwalk
from proofwalk.commands.options import as_json, facts, trusted
from proofwalk.commands.terminal import note, show, warn


@click.command()
@click.argument("path", metavar="MODEL")
@click.option("--positive", metavar="GOAL", multiple=True, help="A goal that must hold.")
@click.option("--negative", metavar="GOAL", multiple=True, help="A goal that must not hold.")
@click.option("--forbid", metavar="NAME/ARITY", multiple=True, help="A predicate not to use.")
@click.option("--require", metavar="CONDITION", multiple=True, help="A condition for --rule.")
@click.option("--rule", metavar="N", type=int, help="The one rule for --forbid and --require.")
@click.option("--add", metavar="FACT", multiple=True, help="A fact that is missing.")
@click.option("--remove", metavar="FACT", multiple=True, help="A fact that is wrong.")
@click.option("--undo", metavar="N", type=int, multiple=True, help="A correction to take back.")
@click.option("--list", "listing", is_flag=True, help="List the model's corrections.")
@click.option("-o", "--output", metavar="MODEL", help="Save there; without it, only preview.")
@facts
@trusted
@as_json
def correct(
    path: str, listing: bool, output: str | None, trusted: bool, as_json: bool, **options: Any
) -> None:
    """Relearn MODEL under corrections, and show the change."""
    from proofwalk import paths, reports
    from proofwalk.ilp.model.jobs import read_theory
    from proofwalk.ilp.task.sources import read_text

    if listing == any(options.values()) or (listing and output):
        raise click.UsageError("Give either a correction, such as --negative GOAL, or --list.")
    if output:
        paths.check_for_model(Path(output))
    facts = options.pop("facts")
    with proofwalk.load(path, trusted=trusted) as old:
        if listing:
            lines = [f"{number}. {each}" for number, each in enumerate(old.corrections, 1)]
            listed = [
                {"kind": c.kind, "subject": c.subject, "rule": c.rule} for c in old.corrections
            ]
            show(as_json, lambda: {"corrections": listed}, lines or ["No corrections."])
            return
        if facts:  # A label for a new case would mean nothing later without its facts.
            run = old.explainer.model.worker.run
            clauses = run(read_theory, facts, read_text(Path(facts)))
            options["add"] += tuple(clause["text"] for clause in clauses)
        with old.correct(**options) as new:
            assert new.preview
            if output:
                in_place = Path(output).resolve() == Path(path).resolve()
                if backup := new._save(Path(output), in_place):
                    note(backup)
            warn(new.warnings)
            changed = {"changed": [asdict(each) for each in new.preview.changed]}
            show(as_json, lambda: reports.learned(new.explainer) | changed, new.preview.lines())
    note(f"Saved {output}." if output else "This is a preview. To keep it, add -o MODEL.")
