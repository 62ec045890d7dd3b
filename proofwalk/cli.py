"""The command line."""

import json
import shutil
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import proofwalk
from ilp.task import COMMANDS
from proofwalk.commands import ask, correcting, predicting
from proofwalk.commands.results import results
from proofwalk.commands.studying import study
from proofwalk.commands.terminal import (
    CONTROLS,
    Commands,
    as_json,
    data_options,
    depth,
    host,
    note,
    port,
    progress,
    show,
    trusted,
    warn,
    with_model,
)

if TYPE_CHECKING:
    from proofwalk import Model

EXAMPLES = Path(__file__).with_name("examples")


@click.group(
    cls=Commands,
    commands=dict(ask.commands.commands),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="proofwalk")
@click.pass_context
def main(context: click.Context) -> None:
    """Learn readable logic rules from relational data, and question them."""
    if context.invoked_subcommand != "init":
        proofwalk.refuse_shadows()
        from prolog.worker import start_ahead

        start_ahead("ilp.jobs")


main.add_command(study)
main.add_command(results)


main.add_command(correcting.correct)


@main.command()
@port
def demo(port: int) -> None:
    """Learn the living-beings example and serve it."""
    with proofwalk.learn(EXAMPLES / "beings") as model:
        _serve(model, port)


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--example",
    type=click.Choice(sorted(path.name for path in EXAMPLES.iterdir())),
    default="beings",
    show_default=True,
)
@click.option("--from", "data", metavar="DATA", help="A table, database, ontology or facts.")
@data_options
def init(folder: Path, example: str, data: str | None, **options: Any) -> None:
    """Copy a shipped example to FOLDER, or write DATA there as a task, to start from."""
    from ilp.imports import Options
    from proofwalk.commands import starting

    if not data and any(options.values()):
        raise click.UsageError("--target, --id, --pos and --neg go with --from.")
    try:
        if folder.exists() and any(folder.iterdir()):
            raise proofwalk.Error("This folder is not empty. Name a new one.", str(folder))
        if data:
            starting.write_files(folder, starting.imported_files(data, Options(**options)))
        else:
            shutil.copytree(EXAMPLES / example, folder, dirs_exist_ok=True)
    except OSError as error:
        raise proofwalk.Error(f"{error.strerror}. Name another folder.", str(folder)) from None
    click.echo(f"Copied {data or example} to {folder}. Next: proofwalk learn {folder}")


def _settings(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("write NAME=VALUE, such as clauselength=5")
    return {name.strip(): value for name, _, value in (pair.partition("=") for pair in pairs)}


strategy = click.option(
    "--strategy", type=click.Choice(["auto", "aleph"]), default="auto", show_default=True
)
time = click.option(
    "--time", metavar="SECONDS", type=float, help="Stop a search then, with its best rules so far."
)
fuzzy = click.option("--fuzzy", is_flag=True, help="Soften thresholds, and give degrees.")
command = click.option(
    "--command", type=click.Choice(COMMANDS), help="Default: the task's own, or induce."
)
settings = click.option(
    "--set", "settings", metavar="NAME=VALUE", multiple=True, callback=_settings, help="A setting."
)


@main.command()
@click.argument("task")
@data_options
@settings
@trusted
@as_json
def check(task: str, as_json: bool, **options: Any) -> None:
    """Find mistakes in TASK without learning."""
    found = proofwalk.check(task, **options)
    lines = [f"Warning: {one}" for one in found] or ["No mistake was found."]
    show(as_json, lambda: {"warnings": [asdict(one) for one in found]}, lines)


@main.command()
@click.argument("task")
@data_options
@click.option(
    "--folds", metavar="K", type=click.IntRange(2), help="Default: the task's folds/, or else 5."
)
@strategy
@time
@fuzzy
@settings
@command
@click.option(
    "--jobs", metavar="N", type=click.IntRange(1), help="Folds at a time; default: the cores."
)
@trusted
@as_json
def cv(task: str, as_json: bool, **options: Any) -> None:
    """Cross-validate: learn without each fold of TASK's examples, and score on that fold."""
    from proofwalk import reports

    result = proofwalk.cv(task, **options)
    warn(result.warnings)
    show(as_json, lambda: reports.validated(result), reports.folds(result))


@main.command()
@click.argument("task")
@data_options
@click.option("-o", "--output", metavar="MODEL", help="Where to save; default ./STEM.model.")
@strategy
@time
@fuzzy
@settings
@command
@click.option("--features", metavar="FILE.csv", help="Run induce_features and write its table.")
@click.option("--test", metavar="STEM", help="Also score a table, or STEM.f and STEM.n.")
@click.option("--rules", metavar="FILE", help="Take these rules instead of learning.")
@click.option("--corrections", metavar="OLD.model", help="Make that model's corrections again.")
@click.option("--aleph", metavar="PATH", help="Learn with your own Aleph; needs --trusted.")
@trusted
@as_json
def learn(
    task: str, output: str | None, features: str | None, as_json: bool, **options: Any
) -> None:
    """Learn rules for TASK, print them with their scores, and save the model."""
    from proofwalk import reports

    if options["rules"] and options["aleph"]:
        raise click.UsageError("Give --rules or --aleph, not both.")
    if features:
        if options["command"] not in (None, "induce_features") or not features.endswith(".csv"):
            raise click.UsageError("--features takes a .csv file, and goes with induce_features.")
        options["command"] = "induce_features"
    with progress() as update:
        model = proofwalk.learn(task, progress=update, **options)
    with model:
        core = model.explainer.model
        output = output or f"{core.task.name}.model"
        model.save(output)
        if features or core.features:
            features = features or str(Path(output).with_suffix(".features.csv"))
            model.export_features(features)
            note(f"Saved {features}, with a column for each feature: {len(core.features):,}.")
        warn(model.warnings)
        show(as_json, lambda: reports.learned(model.explainer), reports.summary(model.explainer))
        note(f"Saved {output}. It holds the task's data, so share it only where the data may go.")


@main.command()
@with_model
@as_json
def rules(model: "Model", as_json: bool) -> None:
    """Say what the target means, rule by rule."""
    from proofwalk import reports

    lines = reports.rules(model.explainer)
    show(as_json, lambda: {"rules": [rule.as_json() for rule in model.rules]}, lines)


@main.command()
@with_model
@click.argument("goals", metavar="[GOAL]...", nargs=-1)
@click.option("--rows", metavar="TABLE", help="Give each of these rows its class and a reason.")
@click.option("-o", "--output", metavar="FILE.csv", help="Write the classes of --rows there.")
@as_json
def predict(
    model: "Model", goals: tuple[str, ...], rows: str | None, output: str | None, as_json: bool
) -> None:
    """Give the verdict on each GOAL. A variable ranges over the known values of its type."""
    if bool(goals) == bool(rows) or (output and not rows):
        raise click.UsageError("Give either GOAL, or --rows TABLE with or without -o.")
    if rows:
        predicting.show_rows(model, Path(rows), output, as_json)
        return
    found = [prediction for goal in goals for prediction in model.predictions(goal)]
    lines = (one.line for one in found)
    show(as_json, lambda: {"predictions": [one.as_json() for one in found]}, lines)


@main.command()
@with_model
@click.option("--test", metavar="STEM", required=True, help="A table, or STEM.f and STEM.n.")
@as_json
def score(model: "Model", test: str, as_json: bool) -> None:
    """Score a saved model on other examples."""
    from proofwalk import reports

    counts = model.score(test)
    show(as_json, lambda: {"test": asdict(counts)}, [reports.score("Test", counts)])


@main.command()
@with_model
@click.argument("goal")
@click.option("--rather-than", "other", metavar="CLASS", help="Compare with another class.")
@depth
@as_json
def why(model: "Model", goal: str, other: str | None, depth: float, as_json: bool) -> None:
    """Explain why GOAL holds."""
    if other is not None:
        found = model.rather_than(goal, other)
        show(as_json, lambda: found.as_json(depth), [found.text])
        return
    answer = model.explainer.why(goal)
    lines = answer.proof.lines(depth) if answer.proof else [answer.text]
    show(as_json, lambda: answer.as_json(depth), lines)


@main.command()
@with_model
@click.option("--save", metavar="FILE.aif.json", help="Keep the dialogue, as AIF JSON.")
@click.option("-o", "--output", metavar="NEW.model", help="Save the corrections that you keep.")
@as_json
def chat(model: "Model", save: str | None, output: str | None, as_json: bool) -> None:
    """Question and correct the model in English, a line at a time."""
    dialogue = model.chat(output)
    if save:
        # Written now, to refuse a bad name before anything is said, and again however it ends.
        dialogue.export(save)
        click.get_current_context().call_on_close(lambda: dialogue.export(save))
    prompt = "\nYou: " if sys.stdin.isatty() and not as_json else ""
    if not as_json:
        click.echo(repr(dialogue.opening).translate(CONTROLS))
    click.echo(prompt, nl=False)
    for line in sys.stdin.buffer:
        reply = dialogue.ask(line.decode("utf-8-sig", "replace").strip())
        # As ASCII, so that no character of a reply can pass for a line break.
        click.echo(json.dumps(reply.as_json()) if as_json else repr(reply).translate(CONTROLS))
        if reply.act == "end" and not as_json:
            break
        click.echo(prompt, nl=False)


@main.command()
@with_model
@click.argument("goal", required=False)
@click.option(
    "-o", "--output", metavar="FILE", required=True, help="An .html, .pl, .png, .svg or .aif.json."
)
@click.option("--sample", metavar="N", type=int, help="Examples in an .html file; default 10.")
def export(model: "Model", goal: str | None, output: str, sample: int | None) -> None:
    """Write the model for use elsewhere."""
    model.export(output, goal, sample)
    note(f"Wrote {output}.")


@main.command()
@click.argument("path", metavar="[MODEL]", required=False)
@click.option("--facts", metavar="FILE", help="Add facts about new cases to MODEL.")
@trusted
@port
@host
@click.option("--writable", is_flag=True, help="Let other machines correct, upload and download.")
def serve(path: str | None, facts: str | None, trusted: bool, port: int, **access: Any) -> None:
    """Browse a model. With no MODEL, start from an example or an upload."""
    if path is not None:
        with proofwalk.load(path, facts=facts, trusted=trusted) as model:
            _serve(model, port, **access)
            warn(model.warnings)
    elif facts:
        raise click.UsageError("--facts needs a MODEL to add them to.")
    else:
        _serve(None, port, **access)


def _serve(model: "Model | None", port: int, **access: Any) -> None:
    from webui import server
    from webui.access import Access

    server.serve(model.explainer if model else EXAMPLES, port, click.echo, Access(**access))
