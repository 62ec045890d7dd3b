"""Scores by class: what the data says of each case, against what the model says."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.prolog.terms import Term

if TYPE_CHECKING:
    from proofwalk.explain.explainer import Explainer

NO_CLASS, SEVERAL = "no class", "several classes"


@dataclass(frozen=True)
class Confusion:
    """`counts[actual][given]` cases. `given` has the classes, then any outcome that is no class."""

    given: list[str]
    counts: dict[str, Counter[str]]

    @property
    def total(self) -> int:
        return sum(row.total() for row in self.counts.values())

    @property
    def right(self) -> int:
        return sum(row[name] for name, row in self.counts.items())


def confusion(explainer: "Explainer", role: str) -> Confusion | None:
    """For the positive examples in `role`, if they give each case one class."""
    classes, questions = explainer.classes, explainer.model.worker.questions
    if not explainer.labels or len(explainer.model.task.targets) > 1:
        return None
    if (partial := explainer.model.partial) and role == "pos":
        rows, named = partial.confusion(explainer.model.clauses), explainer.wording.name
        tally = {
            named(label): Counter({named(other): n for other, n in rows[label].items()})
            for label in explainer.labels
        }
        return Confusion(list(tally), tally)
    goals = questions.examples(role)
    cases = [classes.with_label(goal) for goal in goals]
    if not goals or len(set(cases)) < len(cases):
        return None
    names = {label: explainer.wording.name(label) for label in explainer.labels}
    said: defaultdict[Term, list[str]] = defaultdict(list)
    for label, name in names.items():
        replies = questions.verdicts([classes.with_label(goal, label) for goal in goals])
        for case, reply in zip(cases, replies, strict=True):
            if reply["verdict"] != Verdict.NO:
                said[case].append(name if reply["verdict"] == Verdict.YES else reply["verdict"])
    counts = {name: Counter[str]() for name in names.values()}
    for goal, case in zip(goals, cases, strict=True):
        given = SEVERAL if said[case][1:] else next(iter(said[case]), NO_CLASS)
        actual = explainer.wording.name(classes.label(goal) or 0)
        counts.setdefault(actual, Counter())[given] += 1
    others = (given for row in counts.values() for given in row)
    return Confusion([*dict.fromkeys([*counts, *others])], counts)
