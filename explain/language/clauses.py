"""Goals as English clauses, with their variables kept track of."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from proofwalk.explain.language import english
from proofwalk.explain.language.guess import COMPARISONS
from proofwalk.explain.language.mentions import Mentions
from proofwalk.explain.language.phrases import Phrase, Slot
from proofwalk.explain.language.vocabulary import Vocabulary
from proofwalk.prolog.terms import (
    Compound,
    Term,
    Var,
    arguments,
    conjuncts,
    predicate,
    subterms,
    variables,
)

Mood = Literal["state", "deny", "ask"]
_NOT_TRUE = "it is not true that "
_COLLECTS = ("findall", "bagof", "setof")
_TWO_ADJECTIVES = re.compile(r"( (?:that|who) is \w+) and (?:that|who) is (\w+)$")
_BOUNDS = {"greater than": "more than", "equal to": "exactly", "different from": "other than"}


class Writer:
    """Words the goal `head`. The `body` of its rule, if any, shares its variables."""

    def __init__(self, vocabulary: Vocabulary, head: Term, body: Sequence[Term] = ()) -> None:
        self.vocabulary, self.head, self.body = vocabulary, head, body
        self.mentions = Mentions(vocabulary)
        parts = [part for goal in (head, *body) for part in subterms(goal)]
        self.uses = Counter(part for part in parts if isinstance(part, Var))
        if self.uses:
            self._find_types([part for part in parts if isinstance(part, Compound)])
        self._numbers = {v for v, noun in self.mentions.types.items() if noun == "number"}
        self._universal: list[Var] = []

    def goal(self, mood: Mood) -> str:
        return self._twice(lambda: self._clause(self.head, mood))

    def sentence(self, text: str) -> str:
        """`text` with a full stop, and a capital unless it opens with one of the task's names."""
        named = any(text.startswith((f"{n} ", f"{n}(", f"{n}'")) for n in self.mentions.names)
        return (text if named else english.capital(text)) + "."

    def _twice(self, write: Callable[[], str]) -> str:
        if self.uses:
            write()
            self.mentions.number(self._universal)
        return write()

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
            elif goal.name in (*_COLLECTS, "member", "[|]") and isinstance(goal.args[-1], Var):
                types.setdefault(goal.args[-1], "list")

    def _all(self, goals: Sequence[Term], it: Term | None = None) -> str:
        """A conjunction. A run of clauses about one variable names it only once.

        If the clause before the run has just brought that variable in, the run follows a "that".
        """
        goals = [goal for goal in goals if goal != "!"]
        limits = dict(self._limits(goals))
        self.mentions.tests |= limits
        for variable, tests in limits.items():
            self.mentions.bounds[variable] = " and ".join(filter(None, map(self._bound, tests)))
        runs: list[list[str]] = []
        last = brought = described = None
        for goal in goals:
            if any(goal in limits[variable] for variable in self.mentions.bounded & set(limits)):
                continue
            subject = self._subject(goal)
            if subject is not None and subject in (brought, described):
                that = "who" if self._is_person(subject) else "that"
                joint = that if subject == brought else f"and {that}"
                ending = self._ending(goal)
                leads_on = ending and self.mentions.is_new(ending) and ending not in limits
                text = f"{runs[-1][-1]} {joint} {self._clause(goal, 'state', '')}"
                runs[-1][-1] = _TWO_ADJECTIVES.sub(r"\1 and \2", text)
                brought = ending if ending and leads_on and not self._counts(ending) else None
                last, described = None, subject
                continue
            again = subject is not None and subject == last
            ending, described = self._ending(goal), None
            brought = ending if ending and self.mentions.is_new(ending) else None
            said = "" if again else "it" if not runs and it and subject == it else None
            if (cell := self._bare_cell(goal)) and cell.args[0] == it:
                said = "it"
            text = self._clause(goal, "state", said, nested=len(goals) > 1)
            if again:
                runs[-1].append(text)
            else:
                runs.append([text])
            last = subject
            if brought and (brought in self.mentions.bounded or self._counts(brought)):
                brought = None
        return _joined([_joined(run) for run in runs], always_comma=len(goals) > 2)

    def _is_person(self, variable: Var) -> bool:
        noun = english.head_word(self.mentions.nouns.get(variable, ""))
        return noun == "person" or english.word_class(noun) == "person"

    def _counts(self, variable: Var) -> bool:
        return english.is_plural(self.mentions.nouns.get(variable, "").removeprefix("number of "))

    def _ending(self, goal: Term) -> Var | None:
        """The variable whose noun ends the clause for `goal`."""
        if self._is_control(goal) or self._denied(goal) or self._bare_cell(goal):
            return None
        phrase, values = self.vocabulary.phrase(goal, self._numbers)
        match phrase:
            case Phrase(Slot(), _, (*_, Slot(index, "plain" | "owned" | "value")), ()):
                return value if isinstance(value := values[index], Var) else None
        return None

    def _limits(self, goals: Sequence[Term]) -> Iterator[tuple[Var, list[Term]]]:
        """Variables that one goal finds and the later ones only compare with numbers."""
        for variable, uses in self.uses.items():
            if uses > 1 and self.mentions.is_new(variable):
                users = [goal for goal in goals if variable in variables(goal)]
                tests = users[1:]
                # Whatever is within a limit is a number, so a check of that goes without saying.
                checks = (
                    [] if self.vocabulary.own(("number", 1)) else [Compound("number", (variable,))]
                )
                bounds = [self._bound(each) for each in tests if each not in checks]
                if len(users) == uses and bounds and all(bounds):
                    first = users[0]
                    if not self._is_control(first) and not self._denied(first):
                        yield variable, tests

    def _bound(self, goal: Term) -> str:
        """The limit that `goal` sets a variable, such as "at most 3", if it sets one."""
        match goal:
            case Compound(name, (Var(), int() | float() as limit)) if name in COMPARISONS:
                if all(
                    template.match(goal) is None for template in self.vocabulary.lexicon.wording
                ):
                    return f"{_BOUNDS.get(COMPARISONS[name], COMPARISONS[name])} {limit}"
            case Compound("\\==", (Var(), str() as value)):
                return f"other than {self.mentions.text(value)}"
        return ""

    def _denied(self, goal: Term) -> Term | None:
        """The goal that `goal` negates, if any."""
        key = predicate(goal)
        negates = key in (("\\+", 1), ("not", 1), ("tnot", 1)) and not self.vocabulary.own(key)
        return arguments(goal)[0] if negates else None

    def _is_control(self, goal: Term) -> bool:
        name, arity = key = predicate(goal)
        control = (arity == 2 and name in (",", ";", "->", "*->", "forall", "^")) or (
            (arity == 3 and name in _COLLECTS) or key in (("once", 1), ("call", 1))
        )
        return control and not self.vocabulary.own(key)

    def _subject(self, goal: Term) -> Var | None:
        """The known variable that the clause for `goal` opens with."""
        if self._bare_cell(goal):
            return None
        goal = self._denied(goal) or goal
        if self._is_control(goal) or self._denied(goal) or isinstance(goal, Var):
            return None
        phrase, values = self.vocabulary.phrase(goal, self._numbers)
        subject = values[phrase.subject.index] if phrase.subject else None
        return subject if isinstance(subject, Var) and subject in self.mentions.met else None

    def _clause(self, goal: Term, mood: Mood, said: str | None = None, nested: bool = False) -> str:
        """`goal` in words. `said` replaces its subject; `nested` brackets a clause with parts."""
        if cell := self._bare_cell(goal):
            return self._emptiness(cell, mood, said, is_empty=cell != goal)
        inner = self._denied(goal)
        if inner is not None and mood != "ask":
            return self._clause(inner, "deny" if mood == "state" else "state", said, nested)
        before = set(self.mentions.met)
        if isinstance(goal, Var):
            text = _as_a_whole(f"{self.mentions.text(goal)} holds", mood)
        elif inner is not None:
            text = self._asked_denial(inner) or _as_a_whole(self._clause(inner, "deny"), mood)
        elif isinstance(goal, Compound) and self._is_control(goal):
            text = self._control(goal)
            folded = self.mentions.bounded.intersection(variables(goal))
            both = mood == "deny" and len(conjuncts(goal)) - len(folded) == 2 and " and " in text
            text = _as_a_whole("both " * both + text, mood)
            text = (
                f"({text})" if nested and (mood == "deny" or goal.name not in _COLLECTS) else text
            )
        elif mood == "deny" and self.vocabulary.is_unknown(goal):
            row = self._row(goal) or self.mentions.text(arguments(goal)[0])
            text = f"the {self.vocabulary.column(goal)} of {row} is unknown"
        else:
            goal = self.vocabulary.named(goal)
            said = self._row(goal) if said is None else said
            text = self._simple(*self.vocabulary.phrase(goal, self._numbers), mood, said)
        if mood == "deny":  # A negation binds nothing.
            self.mentions.met = before
        return text

    def _bare_cell(self, goal: Term) -> Compound | None:
        """The goal that reads a table's cell, if `goal` only asks whether that is empty."""
        cell = self._denied(goal) or goal
        if not (isinstance(cell, Compound) and self.vocabulary.column(cell)):
            return None
        is_condition = cell != goal or goal in self.body
        is_class = self.vocabulary.classes.label(cell) is not None
        return cell if is_condition and not is_class and self._is_idle(cell.args[1]) else None

    def _emptiness(self, cell: Compound, mood: Mood, said: str | None, is_empty: bool) -> str:
        noun, row = self.vocabulary.column(cell), cell.args[0]
        if said == "it":
            subject = f"its {noun}"
        elif isinstance(row, Var):
            subject = f"{self.mentions.fill(Slot(0), row)}'s {noun}"
        else:
            subject = f"the {noun} of {self._row(cell) or self.mentions.text(row)}"
        state = "empty" if is_empty != (mood == "deny") else "not empty"
        return f"is {subject} {state}" if mood == "ask" else f"{subject} is {state}"

    def _asked_denial(self, goal: Term) -> str:
        """As in "does Bobby not track down Argo", if `goal` is that plain."""
        if variables(goal) or self._is_control(goal) or self._denied(goal):
            return ""
        phrase, values = self.vocabulary.phrase(goal := self.vocabulary.named(goal))
        if not phrase.verb or not phrase.subject or self.vocabulary.is_unknown(goal):
            return ""
        subject = self._row(goal) or self.mentions.fill(
            phrase.subject, values[phrase.subject.index]
        )
        return self._simple(phrase, values, "ask", f"{subject} not")

    def _row(self, goal: Term) -> str | None:
        """The subject of `goal`, if it is a table's row that has only a number: "row 17"."""
        if not self.vocabulary.lexicon.columns:
            return None
        phrase, values = self.vocabulary.phrase(goal)
        row = values[phrase.subject.index] if phrase.subject else None
        if not str(row).isdecimal():
            return None
        noun = self.vocabulary.roles(goal)[0].noun if row == arguments(goal)[0] else ""
        named = row in self.vocabulary.lexicon.names
        return None if named or noun in ("", "number") else f"{noun} {row}"

    def _control(self, goal: Compound) -> str:
        before = set(self.mentions.met)
        match goal:
            case Compound(";", (Compound("->" | "*->") as choice, otherwise)):
                first, template = self._control(choice), "{}, and otherwise {}"
            case Compound(";", (left, otherwise)):
                first, template = self._clause(left, "state", nested=True), "either {} or {}"
            case Compound("->" | "*->", (condition, then)):
                return f"if {self._all(conjuncts(condition))} then {self._branch(then)}"
            case Compound("forall", (condition, then)):
                text = f"whenever {self._all(conjuncts(condition))}, {self._branch(then)}"
                self.mentions.met = before
                return text
            case Compound(_, (item, condition, result)):
                new = self.mentions.is_new(result)
                whole = self.mentions.text(result)
                before = set(self.mentions.met)
                items = self._collected(item, condition)
                self.mentions.met = before
                return f"there is {whole} of {items}" if new else f"{whole} is the list of {items}"
            case _:
                return self._all(conjuncts(goal if goal.name == "," else goal.args[-1]))
        met, self.mentions.met = self.mentions.met, before
        second = self._branch(otherwise)
        self.mentions.met |= met
        return template.format(first, second)

    def _collected(self, item: Term, condition: Term) -> str:
        """Each `item` that meets `condition`, with "that" where one end of a plain clause is it."""
        new = [variable for variable in variables(condition) if self.mentions.is_new(variable)]
        if new == [item] and self.uses[new[0]] == 2 and not self._is_control(condition):
            phrase, values = self.vocabulary.phrase(condition)
            last = phrase.rest[-1] if phrase.rest else ""
            named = last.noun if isinstance(last, Slot) and self._ending(condition) == item else ""
            noun = named or self.mentions.types.get(new[0], "thing")
            every = "everything" if noun == "thing" else f"every {noun}"
            if phrase.subject and values[phrase.subject.index] == item:
                return f"{every} that {self._simple(phrase, values, 'state', '')}"
            if self._ending(condition) == item:
                text = self._simple(replace(phrase, rest=phrase.rest[:-1]), values, "state", None)
                return f"{every} {'which' if text.startswith('that ') else 'that'} {text.strip()}"
        each = self.mentions.fill(Slot(0, "bare"), item, "each")
        return f"{each} such that {self._branch(condition)}"

    def _branch(self, goal: Term) -> str:
        return self._clause(goal, "state", nested=True)

    def _simple(self, phrase: Phrase, values: Sequence[Term], mood: Mood, said: str | None) -> str:
        mentions = self.mentions
        nobody = False
        subject = said or ""
        if phrase.subject and said is None:
            value = values[phrase.subject.index]
            nobody = mood == "deny" and mentions.is_new(value)
            subject = mentions.fill(phrase.subject, value, "no" if nobody else "a")
        article = "any" if mood != "state" and phrase.verb else "a"
        rest = ""
        for part in phrase.rest:
            if isinstance(part, str):
                rest += part
            elif part.style == "plain" and self._is_reflexive(phrase, values, part):
                rest += "itself"
            else:
                rest = _attach(rest, mentions.fill(part, values[part.index], article))
        slots = [slot for slot in phrase.details if not self._is_idle(values[slot.index])]
        details = [
            mentions.fill(slot, values[slot.index], article)
            for slot in sorted(slots, key=lambda slot: isinstance(values[slot.index], Var))
            if slot.style != "end"
        ]
        rest += f" with {english.listed(details)}" if details else ""
        for slot in slots:
            if slot.style == "end":
                rest += f" {mentions.fill(slot, values[slot.index], article)}"
        if not phrase.verb:
            return _as_a_whole(rest, mood)
        if mood == "ask":
            opener, verb = phrase.asked_verb
            return f"{opener} {subject}{verb}{rest}"
        verb = phrase.denied_verb if mood == "deny" and not nobody else phrase.verb
        return f"{subject} {verb}{rest}" if subject else verb + rest

    def _is_reflexive(self, phrase: Phrase, values: Sequence[Term], slot: Slot) -> bool:
        value = values[slot.index]
        same = phrase.subject is not None and values[phrase.subject.index] == value
        return same and isinstance(value, Var) and not self._is_person(value)

    def _is_idle(self, term: Term) -> bool:
        """Whether `term` is a variable that the rule asks nothing of."""
        return isinstance(term, Var) and self.uses[term] == 1 and term not in self._universal


def _attach(text: str, mention: str) -> str:
    """`text` and `mention`, with one article where a template has written its own."""
    before, _, last = text.removesuffix(" ").rpartition(" ")
    if last not in ("a", "an", "the") or not text.endswith(" "):
        return text + mention
    article, _, noun = mention.partition(" ")
    lead = text[: -len(last) - 1]
    if article in ("a", "an", "any", "the") and noun:
        return text + noun if last == "the" and article in ("a", "an") else lead + mention
    return text + mention if last == "the" else lead + english.indefinite(mention)


def _as_a_whole(text: str, mood: Mood) -> str:
    if mood == "ask" and text.startswith(_NOT_TRUE):
        return f"is it not true that {text.removeprefix(_NOT_TRUE)}"
    return {"state": "", "deny": _NOT_TRUE, "ask": "is it true that "}[mood] + text


def _joined(clauses: Sequence[str], always_comma: bool = False) -> str:
    """Clauses joined by "and", with punctuation stronger than any inside them."""
    if len(clauses) < 2:
        return "".join(clauses)
    if any(", " in clause for clause in (clauses if len(clauses) > 2 else clauses[:1])):
        return f"{'; '.join(clauses[:-1])}; and {clauses[-1]}"
    if always_comma or any(" and " in clause or " with " in clause for clause in clauses):
        return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
    return english.listed(clauses)
