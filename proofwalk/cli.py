"""The command line."""

import shutil
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import proofwalk
from ilp.task import COMMANDS
from proofwalk.commands import ask, correcting, using
from proofwalk.commands.interrupting import offering_rules
from proofwalk.commands.results import results
from proofwalk.commands.studying import study
from proofwalk.commands.terminal import (
    Commands,
    as_json,
    cluster,
    data_options,
    host,
    note,
    port,
    progress,
    show,
    together,
    trusted,
    warn,
)

if TYPE_CHECKING:
    from proofwalk import Model

EXAMPLES = Path(__file__).with_name("examples")


@click.group(
    cls=Commands,
    commands=[
        *using.commands.commands.values(),
        *ask.commands.commands.values(),
        correcting.correct,
        study,
        results,
    ],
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
        cause = error.strerror or "The files cannot all be written here"
        raise proofwalk.Error(f"{cause}. Name another folder.", str(folder)) from None
    click.echo(f"Copied {data or example} to {folder}. Next: proofwalk learn {folder}")


def _settings(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("write NAME=VALUE, such as clauselength=5")
    return {name.strip(): value for name, _, value in (pair.partition("=") for pair in pairs)}


settings = click.option(
    "--set", "settings", metavar="NAME=VALUE", multiple=True, callback=_settings, help="A setting."
)


search_options = together(
    click.option(
        "--strategy", type=click.Choice(["auto", "aleph"]), default="auto", show_default=True
    ),
    click.option(
        "--time",
        metavar="SECONDS",
        type=float,
        help="Stop a search then, with its best rules so far.",
    ),
    click.option("--fuzzy", is_flag=True, help="Soften thresholds, and give degrees."),
    settings,
    click.option(
        "--command", type=click.Choice(COMMANDS), help="Default: the task's own, or induce."
    ),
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
@search_options
@click.option(
    "--jobs", metavar="N", type=click.IntRange(1), help="Folds at a time; default: the cores."
)
@cluster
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
@search_options
@click.option("--features", metavar="FILE.csv", help="Run induce_features and write its table.")
@click.option("--test", metavar="STEM", help="Also score a table, or STEM.f and STEM.n.")
@click.option("--rules", metavar="FILE", help="Take these rules instead of learning.")
@click.option("--corrections", metavar="OLD.model", help="Make that model's corrections again.")
@click.option("--aleph", metavar="PATH", help="Learn with your own Aleph; needs --trusted.")
@cluster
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
    with offering_rules(Path(output or task).resolve().stem), progress() as update:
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
