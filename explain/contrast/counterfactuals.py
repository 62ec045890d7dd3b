"""The smallest changes to the facts that flip a verdict."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from explain.contrast import blackbox
from explain.contrast.changes import Change
from explain.contrast.footing import Footing
from explain.contrast.limits import Limits
from explain.contrast.search import Edits, Search, change_of
from explain.contrast.subjunctive import conditional
from ilp.outcomes import Verdict
from prolog.errors import Error
from prolog.terms import Term, predicate, variables

if TYPE_CHECKING:
    from explain.explainer import Explainer

MOST = 5


@dataclass(frozen=True)
class Counterfactual:
    """A change that flips the verdict, with its facts as Prolog text."""

    change: Change
    add: list[str]
    remove: list[str]
    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Counterfactuals:
    """A sequence of counterfactuals, best first. `verdict` is the present one.

    Unless the search was `complete`, a smaller change may exist. `note` says so, or why there is
    none, or that they change the world and not the case.
    """

    goal: Term
    verdict: Verdict
    found: tuple[Counterfactual, ...]
    complete: bool
    note: str

    @property
    def changes(self) -> tuple[Change, ...]:
        return tuple(each.change for each in self.found)

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(each.text for each in self.found)

    @property
    def text(self) -> str:
        """The best change, or why there is none."""
        return " ".join((*self.texts[:1], self.note)).strip()

    def as_json(self) -> dict[str, Any]:
        changes = [{"add": c.add, "remove": c.remove, "text": c.text} for c in self.found]
        about = {"complete": self.complete, "note": self.note}
        return {"verdict": self.verdict, "changes": changes, **about}

    def __len__(self) -> int:
        return len(self.found)

    def __iter__(self) -> Iterator[Counterfactual]:
        return iter(self.found)

    def __getitem__(self, index: int) -> Counterfactual:
        return self.found[index]

    def __repr__(self) -> str:
        return "\n".join((*self.texts, self.note)).strip()


def counterfactuals(
    explainer: "Explainer", goal: Term, allowed: Limits | None = None, most: int = MOST
) -> Counterfactuals:
    """Up to `most` changes, best first. By default the task's own limits apply."""
    text = explainer.knowledge.text
    if variables(goal):
        raise Error(f"{text(goal)} is not about one case. Give each variable a value.")
    allowed = explainer.topoi if allowed is None else allowed
    answer = explainer.answer(goal)
    if answer.verdict == Verdict.UNDECIDED:
        return Counterfactuals(goal, answer.verdict, (), False, answer.text)
    holds = answer.verdict == Verdict.YES
    footing = explainer.footing(predicate(goal))
    complete = True
    for case in (footing.case(goal), None):
        wanted = Verdict.NO if holds else Verdict.YES
        search = Search(footing.recall, footing, goal, wanted, allowed, case)
        if ranked := search.run(most):
            break
        complete &= search.complete
    # A number that merely goes missing is a last resort.
    ranked = [es for es in ranked if all(e.new or not footing.of(e).measure for e in es)] or ranked
    remark = answer.tree.remark if answer.tree else ""
    standing = blackbox.GONE if explainer.model.contents.answers else ""
    if explainer.ask and ranked:

        def confirms(change: Change) -> bool:
            given = blackbox.label(explainer.supposing(change), goal)
            return blackbox.agrees(explainer.classes, goal, wanted, given)

        ranked = search.confirmed(_varied(footing, ranked, 2 * most), confirms)
        standing = blackbox.CONFIRMED
        if not ranked:
            note = f"{blackbox.REFUSED} {remark}".strip()
            return Counterfactuals(goal, answer.verdict, (), False, note)
    found = tuple(
        Counterfactual(
            change,
            [*map(text, change.add)],
            [*map(text, change.remove)],
            f"{conditional(explainer, change, goal, not holds, footing.is_invented)} "
            f"{standing}".strip(),
        )
        for change in map(change_of, _varied(footing, ranked, most))
    )
    notes = [remark] if remark else []
    if not complete:
        notes.append(f"The search gave up before it found a change{' to the case' * bool(found)}.")
    elif not found or case is None:
        kind = f"{'allowed ' * bool(allowed.each)}change to the {'case' if found else 'facts'}"
        notes.append(f"No {kind} would alter the verdict.")
    if found and not search.complete:
        notes.append("The search was cut short, so a smaller change may exist.")
    complete &= search.complete
    return Counterfactuals(goal, answer.verdict, found, complete, " ".join(notes))


def _varied(footing: Footing, ranked: list[Edits], most: int) -> list[Edits]:
    """The best of `ranked`. Among those of one size, any that touch new facts come first."""
    topics = {edits: frozenset(map(footing.topic, edits)) for edits in ranked}
    firsts = {topic: edits for edits, topic in reversed(topics.items())}
    others = [e for e in ranked if e != firsts[topics[e]] and all(map(footing.is_choice, e))]
    left = [edits for edits in ranked if edits == firsts[topics[edits]]]
    chosen: list[Edits] = []
    while left and len(chosen) < most:
        shown = Counter(predicate(edit.fact) for edits in chosen for edit in edits)
        best = min(left, key=lambda es: (len(es), sum(shown[predicate(e.fact)] for e in es)))
        chosen.append(best)
        left.remove(best)
    # Room that is left goes to other values: a fox as well as a dog.
    return sorted([*chosen, *others[:2]][:most], key=len)
