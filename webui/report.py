"""HTML that needs no server, script or network: the report file, and a notebook's output."""

import re
from base64 import b64encode
from collections import defaultdict
from functools import cache
from hashlib import sha256
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from markupsafe import Markup

from proofwalk.explain.dialogue.reply import Reply
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.language.messages import scores
from proofwalk.explain.proofs.answers import Example
from proofwalk.explain.proofs.step import Step
from proofwalk.prolog.errors import Error
from proofwalk.webui import markup
from proofwalk.webui.report_trees import grow

SAMPLE, MAX_SAMPLE = 10, 200
SHEETS = ("page", "tree", "report")
NOTEBOOK_SHARE = 0.1
"""Of a report's limits, since a notebook has many outputs."""


def page(explainer: Explainer, goal: str | None, sample: int = SAMPLE) -> str:
    """The rules, and the proof of `goal` or else those of `sample` examples."""
    if not 0 <= sample <= MAX_SAMPLE:
        raise Error(f"A report holds 0 to {MAX_SAMPLE} examples. Choose a sample of that size.")
    style = _style()
    return markup.offline.get_template("report.html").render(
        _cases(explainer, goal, sample),
        goal=goal,
        style=Markup(style),
        digest=b64encode(sha256(style.encode()).digest()).decode(),
    )


def model_html(explainer: Explainer) -> str:
    return _cell(**_cases(explainer, None, 1, NOTEBOOK_SHARE))


def step_html(step: Step) -> str:
    return _cell(forest=grow([step], NOTEBOOK_SHARE))


def reply_html(reply: Reply) -> str:
    """The reply, its drawing, and the tree under the step that it is about."""
    explainer = reply.explainer
    assert explainer
    proof = explainer.why(reply.root).tree if reply.root else None
    steps = [proof.at(reply.path)] if proof else []
    if drawing := reply.drawing:
        step = next(iter(steps), reply.goal and explainer.why(reply.goal).tree)
        if step and drawing == explainer.illustrator.step(step):
            drawing = explainer.illustrator.step(step, bare=True)
    return _cell(
        reply=reply,
        drawing=drawing and markup.figure(drawing, explainer.album, reply.text),
        forest=grow(steps, NOTEBOOK_SHARE),
    )


def _cell(**parts: Any) -> str:
    """The styles are nested in one class, so that they leave the rest of the notebook alone."""
    style = re.sub(r"(?m)^\s*(:root|body)\b", "&", _style())
    return markup.offline.get_template("report_cell.html").render(parts, style=Markup(style))


def _cases(explainer: Explainer, goal: str | None, size: int, share: float = 1) -> dict[str, Any]:
    chosen = [] if goal else _sample(explainer.examples, size)
    goals = [goal] if goal else [example.goal for example in chosen]
    answers = [explainer.why(one) for one in goals]
    forest = grow([answer.tree for answer in answers if answer.tree], share)
    trees = iter(forest.roots)
    cases = [
        (answer, example, next(trees) if answer.tree else None)
        for answer, example in zip_longest(answers, chosen)
    ]
    estimate = explainer.model.record.validation
    unseen = scores.unseen(estimate) if estimate else ""
    return {"model": explainer, "cases": cases, "forest": forest, "unseen": unseen}


def _sample(examples: list[Example], size: int) -> list[Example]:
    """One in turn from each rule's examples and each kind of mistake, in the task's order."""
    groups = defaultdict(list)
    for example in examples:
        if example.positive or example.verdict != "no":
            right = example.positive and example.verdict == "yes"
            groups[not right, example.rules[:1] if right else (example.positive,)].append(example)
    turns = zip_longest(*(groups[key] for key in sorted(groups)))
    return [example for example in chain.from_iterable(turns) if example][:size]


@cache
def _style() -> str:
    sheets = (Path(__file__).with_name("static") / f"{name}.css" for name in SHEETS)
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
