"""What a person should check first: labels that the rules contradict, and rules with little
behind them."""

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from explain.answers import Example, Rule
from explain.explainer import Explainer
from explain.words import english

FEW = 3  # examples that only one rule covers
MOST = 10  # labels


@dataclass(frozen=True)
class Suspect:
    """A training example, and the estimated share of those like it that have the other label."""

    goal: str
    positive: bool
    doubt: float
    text: str


@dataclass(frozen=True)
class ThinRule:
    """A rule, and the few positive examples that no other rule covers."""

    number: int
    examples: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Review:
    """`labels` has the most doubtful first, and `more` counts those left out."""

    labels: list[Suspect]
    more: int
    rules: list[ThinRule]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def __repr__(self) -> str:
        labels = [one.text for one in self.labels] + [f"… and {self.more:,} more."] * (
            self.more > 0
        )
        parts = {
            "Labels that may be wrong:": labels,
            "Rules that rest on very few examples:": [one.text for one in self.rules],
        }
        lines = ["\n- ".join([title, *items]) for title, items in parts.items() if items]
        return "\n".join(lines) or "No label looks wrong, and no rule rests on very few examples."


def review(explainer: Explainer) -> Review:
    examples = [one for one in explainer.examples if not one.test]
    rejected = Counter(one.positive for one in examples if one.verdict == "no")
    doubts = []
    for one in examples:
        if not one.positive and one.rules:
            rule = max((explainer.rules[number - 1] for number in one.rules), key=_precision)
            like = f"rule {rule.number} covers it, along with {_count(rule.pos, 'positive')}"
            doubts.append((_precision(rule), one, f"{like} and {_others(rule.neg, 'negative')}"))
        # A case of the wrong class is named once: by the class that it was given.
        elif one.positive and one.verdict == "no" and not explainer.confusions:
            like = f"no rule covers it, as with {_count(rejected[False], 'negative')}"
            doubt = _share(rejected[False], rejected[True])
            doubts.append((doubt, one, f"{like} and {_others(rejected[True], 'positive')}"))
    likely = sorted((each for each in doubts if each[0] > 0.5), key=lambda each: -each[0])
    labels = [_suspect(explainer, *each) for each in likely[:MOST]]
    return Review(labels, len(likely[MOST:]), _thin(explainer, examples))


def _suspect(explainer: Explainer, doubt: float, example: Example, reason: str) -> Suspect:
    goal, wording = explainer.knowledge.parse(example.goal), explainer.wording
    label = (wording.statement if example.positive else wording.negated)(goal)
    text = f"The data says that {label}, but {reason}."
    return Suspect(example.goal, example.positive, round(doubt, 3), text)


def _thin(explainer: Explainer, examples: list[Example]) -> list[ThinRule]:
    found = []
    for rule in explainer.rules:
        own = tuple(one.goal for one in examples if one.positive and one.rules == (rule.number,))
        if rule.pos <= FEW or 0 < len(own) <= FEW:
            but = f", and only {len(own)} that no other rule covers" * (len(own) < rule.pos)
            text = f"Rule {rule.number} covers {_count(rule.pos, 'positive')}{but}."
            found.append(ThinRule(rule.number, own[:FEW], text))
    return sorted(found, key=lambda rule: len(rule.examples))


def _precision(rule: Rule) -> float:
    return _share(rule.pos, rule.neg)


def _share(against: int, alike: int) -> float:
    """Laplace's estimate, without the doubted example, which is one of `alike`."""
    return (against + 1) / (against + alike + 1)


def _count(number: int, kind: str) -> str:
    return english.count(number, f"{kind} example")


def _others(number: int, kind: str) -> str:
    return english.count(number - 1, f"other {kind}") if number > 1 else f"no other {kind}"
