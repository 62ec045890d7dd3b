"""The pages. Each has a JSON twin, made from the same lookup."""

from dataclasses import asdict, replace
from typing import Any

from flask import Blueprint, current_app, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from explain.explainer import Answer, Explainer
from explain.tree import Step
from media.svg import svg
from prolog.errors import Error
from webui.branches import Outline, read_place, trail
from webui.listing import list_examples

pages = Blueprint("pages", __name__)


@pages.get("/")
@pages.get("/rules.json", endpoint="rules_json")
def rules() -> ResponseReturnValue:
    model = _model()
    if not _wants_json():
        return render_template("rules.html")
    return {
        "name": model.name,
        "rules": [rule.as_json() for rule in model.rules],
        "train": asdict(model.train),
        "test": asdict(model.test) if model.test else None,
        "uncovered": [asdict(entry) for entry in model.uncovered],
        "warnings": [asdict(warning) for warning in model.warnings],
    }


@pages.get("/examples")
@pages.get("/examples.json", endpoint="examples_json")
def examples() -> ResponseReturnValue:
    show, rule, part = request.args.get("show", "all"), _number("rule"), request.args.get("set")
    page = _number("page")
    listing = list_examples(_model(), show, rule, part, 1 if page is None else page)
    if _wants_json():
        return asdict(listing)
    return render_template("examples.html", listing=listing, show=show, rule=rule, part=part)


@pages.get("/why")
@pages.get("/why.json", endpoint="why_json")
def why() -> ResponseReturnValue:
    answer, outline = _question()
    steps = trail(answer.proof, outline.top) if answer.proof else []
    if _wants_json():
        return answer.as_json(1) | {
            "step": steps[-1].as_json(0) if steps else None,
            "reasons": [reason.as_json(0) for reason in steps[-1].reasons] if steps else [],
        }
    return render_template(
        "why.html",
        answer=answer,
        outline=outline,
        above=steps[:-1],
        tree=outline.branch(steps[-1], outline.top) if steps else None,
        examples=[example for example in _model().examples if example.goal == answer.goal],
    )


@pages.get("/why/reasons")
def reasons() -> str:
    """What the script puts inside the step `open` when the reader opens it."""
    answer, outline = _question()
    if not answer.proof:
        raise Error(f"{answer.goal} has no proof. Ask about the goal again.")
    place = read_place(request.args.get("open", ""))
    branch = outline.branch(trail(answer.proof, place)[-1], place)
    return render_template("reasons.html", branch=branch)


@pages.url_defaults
def keep_view(endpoint: str, values: dict[str, Any]) -> None:
    """A reader who chose pictures keeps them from page to page."""
    if request.args.get("view") == "pictures":
        values.setdefault("view", "pictures")


def _model() -> Explainer:
    model: Explainer = current_app.config["EXPLAINER"]
    return model


def _wants_json() -> bool:
    return request.path.endswith(".json")


def _number(name: str) -> int | None:
    number = request.args.get(name, type=int)
    if number is None and request.args.get(name):
        raise Error(f"The {name} must be a whole number, not {request.args[name]}.")
    return number


def _question() -> tuple[Answer, Outline]:
    goal = request.args.get("goal", "").strip()
    if not goal:
        raise Error("There is no goal to ask about. Type one in the box, or pick an example.")
    outline = Outline(
        goal,
        top=read_place(request.args.get("at", "")),
        opened=frozenset(map(read_place, request.args.getlist("open"))),
        paint=_paint if request.args.get("view") == "pictures" else None,
    )
    return current_app.config["ANSWER"](goal), outline


def _paint(step: Step) -> Markup:
    drawing = _model().drawing(step)
    if drawing.caption == step.text:  # The page has just said it.
        drawing = replace(drawing, caption="")
    return Markup(svg(drawing, _model().album))
