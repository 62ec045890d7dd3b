"""What a part of a line states: a case, a cited cause, or facts to suppose."""

from collections.abc import Sequence
from datetime import date

from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.hearing.goals import DOUBTFUL, Reading
from proofwalk.explain.dialogue.hearing.reader import AMBIGUOUS, MARGIN, Reader
from proofwalk.explain.dialogue.hearing.request import Problem
from proofwalk.explain.dialogue.hearing.smallwords import NEGATIONS
from proofwalk.explain.dialogue.hearing.tokens import Token, stems
from proofwalk.explain.facts.changes import Change, differing
from proofwalk.explain.facts.goals import anything, with_argument
from proofwalk.explain.language import english
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Term, Var, arguments, compound, predicate, variables

PRONOUN_MARGIN = 0.35  # Within this, readings may differ only in who "he" is.
MANY_FACTS, MOST_FACTS = 10, 300


class Doubt(Exception):  # noqa: N818
    """Raised with what is unclear, and then sentences to offer."""


class Statements:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._knowledge, self._wording = reader, reader.knowledge, reader.wording

    def lone(self, tokens: Sequence[Token], context: Context, spare: str) -> list[Term]:
        """The things that `tokens` name, if they say nothing else."""
        clause = self._reader.clause(tokens, context, stems(spare))
        named = (m for m in clause.mentions if not m.pronoun and not m.weak)
        things = [m.terms[0] for m in named if len(m.terms) == 1 and not variables(m.terms[0])]
        known = [m for m in clause.mentions if m.pronoun or m.terms[0] in things]
        if left := clause.rest(*known):
            raise Doubt(self._reader.doubt(left))
        return things

    def readings(self, tokens: Sequence[Token], context: Context, spare: str = "") -> list[Reading]:
        """The readings that are sure enough to act on, and about as likely as the best."""
        clause = self._reader.clause(tokens, context, stems(spare))
        for mention in clause.mentions:
            term = tokens[mention.span.start].term
            rest = clause.rest(mention)
            if term is not None and arguments(term) and all(t.stems <= NEGATIONS for t in rest):
                try:
                    self._knowledge.goal(self._knowledge.text(term))
                except Error as error:
                    # A supposed fact may bring in a new name, but no new predicate.
                    if not self._knowledge.own(predicate(term)):
                        raise Doubt(str(error)) from None
                return [Reading(term, 0, len(rest) % 2 == 1, 1, 1)]
        found = [reading for reading in clause.readings() if reading.cost < DOUBTFUL]
        margin = PRONOUN_MARGIN if any(m.pronoun for m in clause.mentions) else MARGIN
        return [one for one in found if one.cost < found[0].cost + margin]

    def one(self, readings: list[Reading], lead: str) -> Reading:
        """The reading that is meant. If that is open, each is offered after `lead`."""
        for score in (self._is_usual, self._kinship):
            best = max(score(reading.goal) for reading in readings)
            readings = [reading for reading in readings if score(reading.goal) == best]
        first = readings[0]
        rivals = [
            one
            for one in readings
            if one.cost < first.cost + MARGIN
            or (predicate(one.goal) == predicate(first.goal) and one.said >= first.said)
        ]
        if not all(self._reader.alike(one.goal, first.goal) for one in rivals):
            raise Doubt(AMBIGUOUS, *(f"{lead} {self._said(one)}?" for one in rivals))
        return first

    def change(self, tokens: Sequence[Token], context: Context, keep: bool) -> Change:
        """What would make the statement true. Unless told to `keep` it, an old value goes."""
        readings = self.readings(tokens, context, "also instead only") or self._by_value(
            tokens, context
        )
        if not readings:
            words = (token.word for token in tokens)
            vague = any(english.is_comparative(w) or w in ("over", "under", "by") for w in words)
            raise Doubt(
                Problem("I need an exact value.", True) if vague else self._reader.doubt(tokens)
            )
        typed = any(token.term == readings[0].goal for token in tokens)
        if not typed:
            readings = [one for one in readings if self._facts_like(one.goal, 1)] or readings
        readings = [one for one in readings if self._is_usual(one.goal)] or readings
        untrue = [one for one in readings if self._is_so(one.goal) == one.negated]
        reading = self.one(untrue or readings[:1], "What if")
        goal = reading.goal
        if not typed:
            self._check_subject(goal, tokens)
        if not reading.said and variables(goal) and any(t.word == "the" for t in tokens):
            # "The screen" is that of the case, and not every screen.
            members = self._reader.glossary.members[self._reader.glossary.types(goal)[0]]
            goal = next((with_argument(goal, 0, t) for t in context.things if t in members), goal)
        if reading.negated:
            stated = self._knowledge.facts(goal, MOST_FACTS)
            if untrue and not stated and not typed:
                raise self._derived(goal)
            return Change(remove=tuple(stated or [goal] * typed))
        if variables(goal):
            raise Doubt(f"I need an exact value to suppose that {self._wording.statement(goal)}.")
        if not untrue and not typed:
            return Change()
        besides = typed or any(token.word in ("also", "too", "well") for token in tokens)
        keep = keep or (besides and predicate(goal)[0] in self._knowledge.hierarchy)
        instead = any(token.word == "instead" for token in tokens)
        old = () if keep else self._replaced(goal, instead)
        if instead and not (keep or old) and arguments(goal)[1:]:
            other = with_argument(goal, -1, Var("Old"))
            if not self._knowledge.facts(other, 1) and (proof := self._reader.answer(other).proof):
                raise self._derived(proof.term)
        return Change((goal,), old)

    def _derived(self, goal: Term) -> Doubt:
        said = self._wording.statement(goal)
        text = f"That {said} follows from other facts. I can only take away a given fact."
        return Doubt(text, f"Why {self._wording.question(goal)}?")

    def _check_subject(self, goal: Term, tokens: Sequence[Token]) -> None:
        """In "the train had no short car", it is not the train that is short."""
        glossary = self._reader.glossary
        for thing, kind in zip(arguments(goal)[:1], glossary.types(goal), strict=False):
            noun = self._wording.vocabulary.noun(kind) if kind in glossary.typed else ""
            is_other = not variables(thing) and thing not in glossary.members[kind]
            is_known = any(thing in members for members in glossary.typed.values())
            if noun and is_other and is_known and any(t.stems == stems(noun) for t in tokens):
                raise Doubt(f"Which {noun} do you mean? Name it, and say what would be different.")

    def _by_value(self, tokens: Sequence[Token], context: Context) -> list[Reading]:
        """ "It snows" and "Dan is in York" give a value, which few predicates may take."""
        glossary = self._reader.glossary
        clause = self._reader.clause(tokens, context, stems("instead"))
        mentions = [one for one in clause.mentions if one.terms]
        left = [token for token in clause.rest(*mentions) if not token.stems <= glossary.rows]
        if not 0 < len(mentions) <= 2 or not all(t.stems <= NEGATIONS for t in left):
            return []
        value = mentions[-1].terms[0]
        owner = (*(mentions[0].terms if mentions[1:] else context.things), value)[0]
        goals = (compound(name, owner, value) for name, arity in glossary.ranked if arity == 2)
        return [
            Reading(goal, 0, len(left) % 2 == 1, 2, 1)
            for goal in goals
            if isinstance(value, str) and not mentions[-1].pronoun and self._facts_like(goal, 1)
            for first, second in [[glossary.members[kind] for kind in glossary.types(goal)]]
            if owner in first and value in second and value not in first
        ]

    def _is_so(self, goal: Term) -> bool:
        """Whether it holds under any predicate that reads the same."""
        if variables(goal) and self._wording.vocabulary.column(goal):
            return bool(self._knowledge.facts(goal, 1))  # A large table cannot prove every row.
        names = {predicate(form.pattern) for form in self._reader.glossary.forms}
        twins = (compound(n, *arguments(goal)) for n, arity in names if arity == predicate(goal)[1])
        return any(self._reader.holds(one) for one in twins if self._reader.alike(one, goal))

    def _replaced(self, new: Term, instead: bool) -> tuple[Term, ...]:
        """The fact that cannot stand beside `new`: its old value, or its opposite."""
        glossary, (name, arity) = self._reader.glossary, predicate(new)
        if arity == 1:
            everyone = glossary.members[glossary.types(new)[0]].listed
            others = everyone - {arguments(fact)[0] for fact in self._facts_like(new)}
            opposites = (compound(n, *arguments(new)) for n, a in glossary.ranked if a == 1)
            return tuple(
                old
                for old in opposites
                if arguments(old)[0] in others
                and {arguments(fact)[0] for fact in self._facts_like(old)} == others
            )[:1]
        *key, value = arguments(new) or [None]
        stated = self._knowledge.facts(compound(name, *key, Var("Old")), 2) if key else []
        old = tuple(fact for fact in stated if differing(fact, new) is not None)
        keys = [arguments(fact)[:-1] for fact in self._facts_like(new)]
        valued = isinstance(value, int | float | date) or any(
            form.is_attribute for form in glossary.forms if predicate(form.pattern) == (name, arity)
        )
        single = len(set(keys)) == len(keys) and (valued or len(keys) >= MANY_FACTS)
        return (
            old
            if len(stated) == 1 and (single or instead or name in self._knowledge.hierarchy)
            else ()
        )

    def _facts_like(self, goal: Term, most: int = MOST_FACTS) -> list[Term]:
        return self._knowledge.facts(anything(*predicate(goal)), most)

    def _is_usual(self, goal: Term) -> bool:
        """Whether its numbers are like those in the facts: "if she were 25" is no income."""
        for at, value in enumerate(arguments(goal)):
            if isinstance(value, int | float):
                seen = (arguments(fact)[at] for fact in self._facts_like(goal))
                sizes = [abs(one) for one in seen if isinstance(one, int | float)]
                if not sizes or not min(sizes) / 2 <= abs(value) <= 2 * max(sizes):
                    return False
        return True

    def _kinship(self, goal: Term) -> int:
        """How near its first two things are in the hierarchy: a dog is nearly a fox."""
        lines = [{one, *self._knowledge.ancestors(one)} for one in arguments(goal)[:2]]
        return len(lines[0] & lines[1]) if lines[1:] and not variables(goal) else 0

    def _said(self, reading: Reading) -> str:
        return (self._wording.negated if reading.negated else self._wording.statement)(reading.goal)
