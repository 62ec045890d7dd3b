"""The goals that are worded together, and what can be told of them before any is worded."""

from collections import Counter
from collections.abc import Iterator, Sequence

from proofwalk.explain.facts.goals import is_negation, positive
from proofwalk.explain.language import english
from proofwalk.explain.language.cells import Cell
from proofwalk.explain.language.guess import COMPARISONS
from proofwalk.explain.language.mentions import Mentions
from proofwalk.explain.language.phrases import Phrase, Slot
from proofwalk.explain.language.vocabulary import Vocabulary
from proofwalk.prolog.terms import (
    Compound,
    Term,
    Var,
    predicate,
    subterms,
    variables,
)

COLLECTORS = ("findall", "bagof", "setof")


class Scope:
    """The goal `head`, and the `body` of its rule, if any, which shares its variables.

    The cells of the table's row `case` are told without naming that row.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        head: Term,
        body: Sequence[Term] = (),
        case: Term | None = None,
    ) -> None:
        self.vocabulary, self.head, self.body, self.case = vocabulary, head, body, case
        self.mentions = Mentions(vocabulary)
        parts = [part for goal in (head, *body) for part in subterms(goal)]
        self.uses = Counter(part for part in parts if isinstance(part, Var))
        if self.uses:
            self._find_types([part for part in parts if isinstance(part, Compound)])
        self._numbers = {v for v, noun in self.mentions.types.items() if noun == "number"}
        self.universal: list[Var] = []

    def phrase(self, goal: Term) -> tuple[Phrase, tuple[Term, ...]]:
        return self.vocabulary.phrase(goal, self._numbers)

    def is_quality(self, goal: Term) -> bool:
        """Whether the phrase of `goal` has a single word after its verb: "is short"."""
        match self.phrase(goal)[0]:
            case Phrase(_, _, (str(text),), ()):
                return len(text.split()) == 1
        return False

    def is_person(self, variable: Var) -> bool:
        noun = english.head_word(self.mentions.nouns.get(variable, ""))
        return noun == "person" or english.word_class(noun) == "person"

    def ending(self, goal: Term) -> Var | None:
        """The variable whose noun ends the clause for `goal`."""
        if self.is_control(goal) or self.denied(goal) or self.any_cell(goal):
            return None
        phrase, values = self.phrase(goal)
        match phrase:
            case Phrase(Slot(), _, (*_, Slot(index, "plain" | "owned" | "value")), ()):
                return value if isinstance(value := values[index], Var) else None
        return None

    def limits(self, goals: Sequence[Term]) -> Iterator[tuple[Var, list[Term]]]:
        """Variables that one goal finds and the later ones only compare with constants."""
        for variable, uses in self.uses.items():
            users = [goal for goal in goals if variable in variables(goal)]
            if len(users) != uses or not self.mentions.is_new(variable):
                continue
            first, *tests = users
            # Whatever is within a limit is a number, so a check of that goes without saying.
            check = None if self.vocabulary.own(("number", 1)) else Compound("number", (variable,))
            limits = [self.vocabulary.limit(test) for test in tests if test != check]
            if limits and all(limits) and not (self.is_control(first) or self.denied(first)):
                yield variable, tests

    def denied(self, goal: Term) -> Term | None:
        """The goal that `goal` negates, if any."""
        negates = is_negation(goal) and not self.vocabulary.own(predicate(goal))
        return positive(goal) if negates else None

    def is_control(self, goal: Term) -> bool:
        """Whether `goal` is made of other goals, as a disjunction or a findall is."""
        name, arity = key = predicate(goal)
        control = (arity == 2 and name in (",", ";", "->", "*->", "forall", "^")) or (
            (arity == 3 and name in COLLECTORS) or key in (("once", 1), ("call", 1))
        )
        return control and not self.vocabulary.own(key)

    def subject(self, goal: Term) -> Var | None:
        """The known variable that the clause for `goal` opens with."""
        if self.any_cell(goal):
            return None
        goal = self.denied(goal) or goal
        if self.is_control(goal) or self.denied(goal) or isinstance(goal, Var):
            return None
        phrase, values = self.phrase(goal)
        subject = values[phrase.subject.index] if phrase.subject else None
        return subject if isinstance(subject, Var) and subject in self.mentions.met else None

    def any_cell(self, goal: Term) -> Cell | None:
        """The cell whose heading opens the clause for `goal`."""
        return self.bare_cell(goal) or self.vocabulary.cell(self.denied(goal) or goal)

    def bare_cell(self, goal: Term) -> Cell | None:
        """The cell that `goal` reads, if it only asks whether that is empty."""
        plain = self.denied(goal) or goal
        if not self.vocabulary.column(plain) or self.vocabulary.classes.label(plain) is not None:
            return None
        is_condition = plain != goal or goal in self.body
        cell = self.vocabulary.any_cell(plain)
        return cell if is_condition and self.is_idle(cell.value) else None

    def is_idle(self, term: Term) -> bool:
        """Whether `term` is a variable that the rule asks nothing of."""
        return isinstance(term, Var) and self.uses[term] == 1 and term not in self.universal

    def _find_types(self, goals: Sequence[Compound]) -> None:
        types = self.mentions.types
        for goal in goals:
            for role, value in zip(self.vocabulary.roles(goal), goal.args, strict=True):
                if role.noun and isinstance(value, Var):
                    types.setdefault(value, role.noun)
        for goal in goals:
            if self.vocabulary.own(predicate(goal)):
                continue
            if goal.name == "is" or goal.name in COMPARISONS:
                types |= {variable: types.get(variable, "number") for variable in variables(goal)}
            elif goal.name in (*COLLECTORS, "member", "[|]") and isinstance(goal.args[-1], Var):
                types.setdefault(goal.args[-1], "list")
