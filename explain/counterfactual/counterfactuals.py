"""The smallest changes to the facts that flip a verdict."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from proofwalk.explain import blackbox
from proofwalk.explain.counterfactual.edit_space import EditSpace, change_of
from proofwalk.explain.counterfactual.limits import Limits
from proofwalk.explain.counterfactual.search import Search
from proofwalk.explain.facts.changes import Change
from proofwalk.explain.language import english
from proofwalk.explain.language.subjunctive import conditional
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Term, predicate, subterms, variables

if TYPE_CHECKING:
    from proofwalk.explain.explainer import Explainer

MOST = 5


@dataclass(frozen=True)
class Counterfactual:
    """A change that flips the verdict, with its facts as Prolog text."""

    change: Change
    add: list[str]
    remove: list[str]
    text: str

    @classmethod
    def of(cls, explainer: "Explainer", change: Change, sentence: str) -> "Counterfactual":
        write, text = explainer.knowledge.text, f"{sentence} {blackbox.standing(explainer)}".strip()
        return cls(change, [*map(write, change.add)], [*map(write, change.remove)], text)

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Counterfactuals:
    """A sequence of counterfactuals, best first. `verdict` is the present one.

    Unless the search was `complete`, a smaller change may exist. `note` says so, or why there is
    none, or that they change the world and not the case. If it was `exhausted`, there is no other;
    or, if it was `local`, no other change to the case.
    """

    goal: Term
    verdict: Verdict
    found: tuple[Counterfactual, ...]
    complete: bool
    note: str
    exhausted: bool = False
    local: bool = False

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
    if variables(goal):
        written = explainer.knowledge.text(goal)
        raise Error(f"{written} is not about one case. Give each variable a value.")
    allowed = explainer.topoi if allowed is None else allowed
    verdict, remark = explainer.verdict(goal)
    if verdict == Verdict.UNDECIDED:
        return Counterfactuals(goal, verdict, (), False, explainer.answer(goal).text)
    wanted = Verdict.NO if verdict else Verdict.YES
    footing = explainer.footing(predicate(goal))
    complete = True
    for case in (footing.case(goal), None):
        search = Search(footing, goal, wanted, allowed, case)
        if ranked := search.run(2 * most if explainer.ask else most):
            break
        complete &= search.complete
        if search.is_direct:
            break
    if explainer.ask and ranked:
        confirms = partial(blackbox.confirms, explainer, goal, wanted)
        if not (ranked := search.varied(search.confirmed(ranked, confirms), most)):
            return Counterfactuals(goal, verdict, (), False, f"{blackbox.REFUSED} {remark}".strip())
    found = tuple(
        Counterfactual.of(
            explainer,
            change,
            conditional(explainer, change, goal, not verdict, footing.is_invented),
        )
        for change in map(change_of, ranked)
    )
    notes = [remark] if remark else []
    if not complete:
        notes.append(f"The search gave up before it found a change{' to the case' * bool(found)}.")
    elif not found or case is None:
        kind = f"{'allowed ' * bool(allowed.each)}change to the {'case' if found else 'facts'}"
        tail = ", so the above is about other facts" if found else untouched(explainer, goal)
        notes.append(f"No {kind} would alter the verdict{tail}.")
    notes += _circles(footing, found)
    if found and not search.complete:
        notes.append("The search was cut short, so a smaller change may exist.")
    complete &= search.complete
    local = case is not None and not search.is_direct
    return Counterfactuals(goal, verdict, found, complete, " ".join(notes), search.exhausted, local)


def untouched(explainer: "Explainer", goal: Term) -> str:
    """The clause which owns that facts such as `zero(0)` or `empty([])` were not tried."""
    kinds = ["numbers"] * bool(explainer.footing(predicate(goal)).fixed)
    kinds += ["lists"] * any(isinstance(part, tuple) for part in subterms(goal))
    return f", short of changing what holds of {english.listed(kinds, 'or')} as such" * bool(kinds)


def _circles(footing: EditSpace, found: Iterable[Counterfactual]) -> Iterator[str]:
    """Why a change may hold a removal that the verdict does not need."""
    for name in (name for names in footing.orders[1:] for name in names):
        sides = ((each.change.add, each.change.remove) for each in found)
        if any(all((name, 2) in map(predicate, facts) for facts in both) for both in sides):
            yield f"As in the data, “{name}” is kept from leading in a circle."
