"""What a question is about: one goal, which may be the focus with a named thing put in."""

from dataclasses import replace

from proofwalk.explain.dialogue import choices
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.parsing.forms import Forms
from proofwalk.explain.dialogue.parsing.goals import DOUBTFUL, MARGIN, Passage, Statement
from proofwalk.explain.dialogue.parsing.mentions import Linked
from proofwalk.explain.dialogue.parsing.phrases import Phrases, without
from proofwalk.explain.dialogue.queries import Unclear
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import anything, with_argument
from proofwalk.explain.language.messages import chat
from proofwalk.prolog.terms import Compound, Term, Var, arguments, predicate, variables

_NOT = Phrases("not|no|never")
_BY = Phrases("by")


class Unfit(Exception):  # noqa: N818
    """The line does not have the form that was tried. It may say what to tell the reader."""

    def __init__(self, unclear: Unclear | None = None) -> None:
        self.unclear = unclear


class Subjects:
    def __init__(self, explainer: Explainer, context: Context, spare: str) -> None:
        self._explainer, self._context, self._spare = explainer, context, spare
        self._forms, self._targets = explainer.once(Forms), explainer.model.task.targets

    def passage(self, line: Linked, spare: str = "") -> Passage:
        return Passage(self._explainer, line, self._context, spare=f"{self._spare} {spare}")

    def statement(self, line: Linked, among_reasons: bool = False) -> Statement | None:
        """The one goal that `line` is about, if it says anything. A lone name has `said` 0."""
        denials, passage = _NOT(line), self.passage(line)
        bare = self.passage(without(line, denials))
        stated = passage.sure() if bare.rest() else []
        things = bare.things()
        if things == [] and not (stated and stated[0].said):
            return None
        if things and not (stated and not variables(stated[0].goal)):
            placed = self.in_place(things[:: -1 if _BY(line) else 1], among_reasons and not denials)
            near = [one for one in placed if one.cost < min(placed[0].cost + MARGIN, DOUBTFUL)]
            stated = [replace(one, negated=len(denials) % 2 == 1, said=0) for one in near] or stated
        if not stated:
            near = [one for one in passage.statements() if one.said == len(arguments(one.goal))]
            raise Unfit(self._offer("", [one for one in near[:3] if one.cost < near[0].cost + 0.5]))
        return self.only(stated)

    def only(self, stated: list[Statement]) -> Statement:
        """The one that is meant. Where predicates share a sentence, any that holds will do."""
        best, knowledge = stated[0], self._explainer.knowledge
        if not all(self._are_alike(one.goal, best.goal) for one in stated):
            raise Unfit(self._offer(chat.AMBIGUOUS, stated))
        names = [one for one in arguments(best.goal) if isinstance(one, str)]
        inner = {part for one in arguments(best.goal) for part in arguments(one)}
        inner.update(self._explainer.labels)
        if unknown := [one for one in names if one not in inner and not knowledge.knows(one)]:
            raise Unfit(Unclear(chat.unknown_name(unknown[0])))
        keys = [form.key for form in self._forms.all]
        stated = sorted(
            stated, key=lambda one: [*keys, predicate(one.goal)].index(predicate(one.goal))
        )
        shown = [one for one in stated if one.goal in self._context.reasons]
        true = (one for one in stated if stated[1:] and self.holds(one.goal))
        return next(iter(shown), None) or next(true, stated[0])

    def holds(self, goal: Term) -> bool:
        return bool(self._explainer.answer(goal).proof)

    def verdict(self) -> Term | None:
        """The model's own question about what was last spoken of, which may not be the claim."""
        claim, context = self._context.claim, self._context
        if claim and not variables(claim) and context.act != Act.DEFINE:
            is_fact = self._explainer.knowledge.facts(anything(*predicate(claim)), 1)
            if predicate(claim) in self._targets or not is_fact:
                return claim
        found = self._of_target(list(context.things[:1]))
        is_new = (
            found and found[0].is_sure and context.things[0] not in arguments(context.case or "")
        )
        return found[0].goal if is_new else context.case or claim

    def in_place(self, things: list[Term], among_reasons: bool) -> list[Statement]:
        """The reason that has the thing, or the focus with it put in, or the verdict on it."""
        context, classes, thing = self._context, self._explainer.classes, things[0]
        if things[1:]:
            return self._of_target(things)
        reasons = [Statement(one) for one in context.reasons if thing in arguments(one)]
        if reasons and (among_reasons or thing not in arguments(context.goal or "")):
            return reasons
        if thing in self._explainer.labels and classes.label(context.claim or "") is not None:
            return [Statement(classes.with_label(context.claim or "", thing))]
        if among_reasons and self._explainer.labels and (own := self._of_target(things)):
            return own
        found: list[Statement] = []
        for goal in dict.fromkeys((context.claim, context.goal)):
            if isinstance(goal, Compound) and thing in goal.args:
                return [Statement(goal)]
            if isinstance(goal, Compound) and not (found and found[0].is_sure):
                found = sorted(self._swaps(goal, thing), key=lambda one: one.cost)
        return found if found and found[0].is_sure else self._of_target(things)

    def _swaps(self, goal: Compound, thing: Term) -> list[Statement]:
        """`goal` with `thing` for each argument. It best replaces the one that is most like it."""
        ancestors, found = self._explainer.knowledge.ancestors, []
        for at, old in enumerate(goal.args):
            shared = len({thing, *ancestors(thing)}.intersection(ancestors(old)))
            misfit = self._forms.fits(predicate(goal), at, thing) is False
            cost = 2 * misfit - 0.2 * min(shared, 4) + 9 * (isinstance(old, Var) and at > 0)
            found.append(Statement(with_argument(goal, at, thing), cost=cost))
        return found

    def _of_target(self, things: list[Term]) -> list[Statement]:
        """The target with the `things` for its arguments, and any class if they name none."""
        found = []
        for key in self._targets if things else ():
            goal = anything(*key)
            goal = (
                self._explainer.classes.with_label(goal)
                if key in self._explainer.classes.places
                else goal
            )
            open_ = [at for at in range(key[1]) if at != self._explainer.classes.places.get(key)]
            places = open_ if len(open_) == len(things) else range(key[1])
            pairs = list(zip(places, things, strict=False))
            if len(places) == len(things) and all(
                self._forms.fits(key, *p) is not False for p in pairs
            ):
                for at, thing in pairs:
                    goal = with_argument(goal, at, thing)
                found.append(Statement(goal))
        return found

    def _are_alike(self, goal: Term, other: Term) -> bool:
        is_link = all(map(self._explainer.knowledge.is_link, (goal, other)))
        same = is_link and arguments(goal) == arguments(other)  # "is a" and "is a kind of"
        phrase = self._explainer.wording.vocabulary.phrase
        return (
            same or phrase(goal) == phrase(other) or self._explainer.wording.are_alike(goal, other)
        )

    def _offer(self, doubt: str, stated: list[Statement]) -> Unclear | None:
        asked = dict.fromkeys(choices.whether(self._explainer, one.goal).text for one in stated)
        return Unclear(doubt, tuple(asked)[:4]) if asked else None
