"""A rule as a sentence: its head, its conditions, and last its exceptions."""

import re

from proofwalk.explain.language import english
from proofwalk.explain.language.clauses import Writer
from proofwalk.explain.language.phrases import Slot
from proofwalk.prolog.terms import Term, Var, conjuncts, variables


class RuleWriter(Writer):
    """Words `head` if `body`."""

    def rule(self) -> str:
        self._universal = variables(self.head)
        if kinds := self._kinds():
            self.mentions.types |= kinds
            return self.sentence(self.goal("state"))
        return self.sentence(self._twice(self._rule))

    def conditions(self) -> str:
        """The body alone, said of the case in the head: "the row has the colour red"."""

        def write() -> str:
            self._clause(self.head, "state")
            return self._all(self.body)

        return self._twice(write)

    def _kinds(self) -> dict[Var, str]:
        """The noun for each variable of the head, if the body says only what kind each one is."""
        phrase, values = self.vocabulary.phrase(self.head)
        slots = [part for part in (phrase.subject, *phrase.rest) if isinstance(part, Slot)]
        shown = [values[slot.index] for slot in slots if slot.style == "plain"]
        kinds = {}
        for goal in self.body:
            writer = RuleWriter(self.vocabulary, goal)
            writer.mentions.met = set(variables(goal))
            subject = writer._subject(goal)
            if subject in shown and variables(goal) == [subject] and self.uses[subject] == 2:
                found = re.fullmatch(r"is an? ([\w -]+)", writer._clause(goal, "state", ""))
                if found and not english.PREPOSITIONS.intersection(found[1].split()):
                    kinds[subject] = found[1]
        return kinds if phrase.verb and len(kinds) == len(self.body) == len(self.uses) else {}

    def _rule(self) -> str:
        head = self._clause(self.head, "state")
        subject = self.vocabulary.phrase(self.head)[0].subject
        only = next(iter(self.mentions.met)) if subject and len(self.mentions.met) == 1 else None
        it = only if only and not self._is_person(only) else None
        exceptions = self._exceptions()
        conditions = self._all([goal for goal in self.body if goal not in exceptions], it)
        classes, unless, earlier = self.vocabulary.classes, [], []
        for inner in exceptions.values():
            if classes.are_rivals(self.head, inner):
                earlier.append(self.mentions.text(classes.label(inner) or 0))
                continue
            met = set(self.mentions.met)
            unless.append(
                self._all(conjuncts(inner), it if met <= {it, *self.mentions.bounded} else None)
            )
            self.mentions.met = met
        if earlier:
            case = "it" if it or not only else self.mentions.text(only)
            classed = f"classed as {english.listed(earlier, 'or')}"
            if not conditions and not unless:
                return f"otherwise, {head} (when {case} is not {classed})"
            unless.append(f"{case} is {classed}")
        text = f"{head} if {conditions}" if conditions else head + " in every case" * (not unless)
        if unless:
            text += f"{',' * bool(conditions)} unless {', or unless '.join(unless)}"
        return text + ("; no later rule is then tried" if "!" in self.body else "")

    def _exceptions(self) -> dict[Term, Term]:
        """The negated groups and rival classes that can be told last, with what they negate."""
        found: dict[Term, Term] = {}
        for at, goal in enumerate(self.body if "!" not in self.body else ()):
            inner = self._denied(goal)
            if inner is None:
                continue
            own = set(variables(goal)) - set(variables((self.head, *self.body[:at])))
            group = conjuncts(inner)[1:] and own.isdisjoint(variables(tuple(self.body[at + 1 :])))
            if group or self.vocabulary.classes.are_rivals(self.head, inner):
                found[goal] = inner
        return found
