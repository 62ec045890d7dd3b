"""Goals as clauses, with their variables kept track of. The realiser makes the words."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from proofwalk.explain.language import english, grades
from proofwalk.explain.language.cells import Cell
from proofwalk.explain.language.guess import COMPARISONS
from proofwalk.explain.language.mentions import Mentions
from proofwalk.explain.language.phrases import Phrase, Slot
from proofwalk.explain.language.realiser import Clause, Name, conjunction, realise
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

T = TypeVar("T")
_COLLECTS = ("findall", "bagof", "setof")


class Writer:
    """Words the goal `head`. The `body` of its rule, if any, shares its variables.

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
        self._universal: list[Var] = []

    def goal(self, holds: bool = True, asking: bool = False) -> Clause:
        """The clause for `head`, or unless it `holds` for its negation."""
        return self._twice(lambda: self.clause(self.head, not holds, asking=asking))

    def emptied(self) -> Clause | None:
        """That the cell which `head` reads is empty, if it reads one."""
        if not self.vocabulary.column(self.head):
            return None
        cell = self.vocabulary.any_cell(self.head)
        return self._of_row(cell, cell.empty(), None)

    def clause(
        self,
        goal: Term,
        negated: bool = False,
        said: str | None = None,
        nested: bool = False,
        asking: bool = False,
    ) -> Clause:
        """`said` replaces the subject of `goal`, and `nested` brackets a clause with parts."""
        if cell := self._bare_cell(goal):
            empty = self._of_row(cell, cell.empty(), said)
            return empty if bool(self._denied(goal)) != negated else empty.denied()
        if (inner := self._denied(goal)) is not None:
            return self.clause(inner, not negated, said, nested, asking)
        before = set(self.mentions.met)
        if isinstance(goal, Var):
            clause = Clause("", "", f"{self.mentions.text(goal)} holds", negated)
        elif isinstance(goal, Compound) and self._is_control(goal):
            clause = self._control(goal, negated)
            if nested and (negated or goal.name not in _COLLECTS):
                clause = Clause("", "", f"({realise(clause)})", items=2)
        elif negated and not asking and self.vocabulary.is_unknown(goal):
            cell = self.vocabulary.any_cell(goal)
            clause = self._of_row(cell, cell.empty(), said)
        elif cell := self.vocabulary.cell(goal):
            # Not "is the age of row 3 41", where the row runs into the value.
            cell = replace(cell, is_noun=False) if asking else cell
            clause = self._cell(cell, goal, negated, said)
        else:
            goal = self.vocabulary.named(goal)
            said = self._row(goal) if said is None else said
            clause = self._simple(*self._phrase(goal), negated, said, asking)
        if negated:  # A negation binds nothing.
            self.mentions.met = before
        return clause

    def _twice(self, write: Callable[[], T]) -> T:
        if self.uses:
            write()
            self.mentions.number(self._universal)
        return write()

    def _phrase(self, goal: Term) -> tuple[Phrase, tuple[Term, ...]]:
        return self.vocabulary.phrase(goal, self._numbers)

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

    def _conditions(self, goals: Sequence[Term]) -> Iterator[Term]:
        """The `goals` that need a clause of their own, as the caller words them one by one.

        A comparison needs none once the mention of its value has said the limit.
        """
        goals = [goal for goal in goals if goal != "!"]
        limits = dict(self._limits(goals))
        self.mentions.tests |= limits
        for goal in goals:
            if not any(goal in limits[each] for each in self.mentions.bounded & set(limits)):
                yield goal

    def _all(self, goals: Sequence[Term], it: Term | None = None) -> Clause:
        """A conjunction. A run of clauses about one variable names it only once.

        If the clause before the run has just brought that variable in, the run follows a "that".
        """
        runs: list[list[Clause]] = []
        last: Term | None = None
        brought = described = last
        after_adjective = False
        for goal in self._conditions(goals):
            subject, ending = self._subject(goal), self._ending(goal)
            if not self.mentions.is_new(ending or ""):
                ending = None
            cell = self._any_cell(goal)
            if cell and cell.is_noun and cell.row in (brought, described):
                more = self.clause(goal, said="whose")
                host, words = runs[-1][-1], " and" * (cell.row != brought) + f" {realise(more)}"
                runs[-1][-1] = replace(host.adding(words), items=max(host.items, more.items))
                last, described, after_adjective = None, cell.row, False
            elif subject is not None and subject in (brought, described):
                more = self.clause(goal, said="")
                is_adjective = more.verb == "is" and not more.negated and self._is_quality(goal)
                that = f"{'who' if self._is_person(subject) else 'that'} {realise(more)}"
                words = f" {that}" if subject == brought else f" and {that}"
                if subject != brought and is_adjective and after_adjective:
                    words = f" and{more.rest}"
                host = runs[-1][-1]
                items = max(host.items, more.items, 1 + (subject != brought))
                runs[-1][-1] = replace(host.adding(words), items=items)
                last, described, after_adjective = None, subject, is_adjective
            else:
                again = subject is not None and subject == last
                said = "" if again else "it" if not runs and it and subject == it else None
                if cell and cell.row == it:
                    said = "it"
                if not again:
                    runs.append([])
                runs[-1].append(self.clause(goal, said=said, nested=len(goals) > 1))
                last, described = subject, None
            is_spent = ending and (ending in self.mentions.bounded or self.mentions.counts(ending))
            brought = None if is_spent or self.mentions.letters else ending
        whole = [run[0] if len(run) == 1 else conjunction(run) for run in runs]
        if len(whole) > 1 and len(goals) > 2 and self.case is None:
            whole = [replace(clause, items=max(clause.items, 2)) for clause in whole]
        return conjunction(whole)

    def _is_quality(self, goal: Term) -> bool:
        """Whether the phrase of `goal` has a single word after its verb: "is short"."""
        match self._phrase(goal)[0]:
            case Phrase(_, _, (str(text),), ()):
                return len(text.split()) == 1
        return False

    def _is_person(self, variable: Var) -> bool:
        noun = english.head_word(self.mentions.nouns.get(variable, ""))
        return noun == "person" or english.word_class(noun) == "person"

    def _ending(self, goal: Term) -> Var | None:
        """The variable whose noun ends the clause for `goal`."""
        if self._is_control(goal) or self._denied(goal) or self._any_cell(goal):
            return None
        phrase, values = self._phrase(goal)
        match phrase:
            case Phrase(Slot(), _, (*_, Slot(index, "plain" | "owned" | "value")), ()):
                return value if isinstance(value := values[index], Var) else None
        return None

    def _limits(self, goals: Sequence[Term]) -> Iterator[tuple[Var, list[Term]]]:
        """Variables that one goal finds and the later ones only compare with constants."""
        for variable, uses in self.uses.items():
            users = [goal for goal in goals if variable in variables(goal)]
            if len(users) != uses or not self.mentions.is_new(variable):
                continue
            first, *tests = users
            # Whatever is within a limit is a number, so a check of that goes without saying.
            check = None if self.vocabulary.own(("number", 1)) else Compound("number", (variable,))
            limits = [self.vocabulary.limit(test) for test in tests if test != check]
            if limits and all(limits) and not (self._is_control(first) or self._denied(first)):
                yield variable, tests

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
        if self._any_cell(goal):
            return None
        goal = self._denied(goal) or goal
        if self._is_control(goal) or self._denied(goal) or isinstance(goal, Var):
            return None
        phrase, values = self._phrase(goal)
        subject = values[phrase.subject.index] if phrase.subject else None
        return subject if isinstance(subject, Var) and subject in self.mentions.met else None

    def _any_cell(self, goal: Term) -> Cell | None:
        """The cell whose heading opens the clause for `goal`."""
        return self._bare_cell(goal) or self.vocabulary.cell(self._denied(goal) or goal)

    def _bare_cell(self, goal: Term) -> Cell | None:
        """The cell that `goal` reads, if it only asks whether that is empty."""
        plain = self._denied(goal) or goal
        if not self.vocabulary.column(plain) or self.vocabulary.classes.label(plain) is not None:
            return None
        is_condition = plain != goal or goal in self.body
        cell = self.vocabulary.any_cell(plain)
        return cell if is_condition and self._is_idle(cell.value) else None

    def _cell(self, cell: Cell, goal: Term, negated: bool, said: str | None) -> Clause:
        value, mentions = cell.value, self.mentions
        if not isinstance(value, Var):
            clause = cell.stated()
        elif mentions.is_new(value) and (limits := mentions.limits(value)):
            mentions.met.add(value)
            mentions.bounded.add(value)
            clause = cell.limited(limits)
        else:  # The value is used again, and so needs a noun.
            clause = self._simple(*self._phrase(goal), negated, said or self._row(goal))
            return replace(clause, subject="that") if said == "whose" else clause
        return self._of_row(cell, clause.denied() if negated else clause, said)

    def _of_row(self, cell: Cell, clause: Clause, said: str | None) -> Clause:
        """`clause`, whose subject is the heading of `cell`, with the row that it is about."""
        if cell.row == self.case:
            return clause
        if said == "whose":
            return replace(clause, subject=f"whose {cell.heading}")
        is_known = isinstance(cell.row, Var) and not self.mentions.is_new(cell.row)
        row = "it" if said == "it" else self.vocabulary.numbered(cell.row, cell.row_noun)
        if self.mentions.is_invented(cell.row):
            row = self.mentions.fill(Slot(0), cell.row)
        row = row or self.mentions.text(cell.row)
        if not cell.is_noun:
            return clause.adding(f" for {row}")
        owner = "its" if said == "it" else f"{row}'s"
        subject = f"{owner} {cell.heading}" if is_known else f"the {cell.heading} of {row}"
        return replace(clause, subject=subject)

    def _row(self, goal: Term) -> str | None:
        """The subject of `goal`, if it is a table's row that has only a number: "row 17"."""
        if not self.vocabulary.schema.columns or not arguments(goal):
            return None
        phrase, values = self.vocabulary.phrase(goal)
        row = arguments(goal)[0]
        if not phrase.subject or values[phrase.subject.index] != row:
            return None
        return self.vocabulary.numbered(row, self.vocabulary.roles(goal)[0].noun)

    def _control(self, goal: Compound, negated: bool) -> Clause:
        mentions, before = self.mentions, set(self.mentions.met)
        match goal:
            case Compound(";", (left, right)):
                is_choice = predicate(left) in (("->", 2), ("*->", 2))
                first = realise(self.clause(left, nested=not is_choice))
                met, mentions.met = mentions.met, before
                second = self._branch(right)
                mentions.met |= met
                text = f"either {first} or {second}"
                if is_choice:
                    text = f"{first}, and otherwise {second}"
            case Compound("->" | "*->", (condition, then)):
                text = f"if {realise(self._all(conjuncts(condition)))} then {self._branch(then)}"
            case Compound("forall", (condition, then)):
                text = f"whenever {realise(self._all(conjuncts(condition)))}, {self._branch(then)}"
                mentions.met = before
            case Compound(_, (item, condition, result)):
                is_new, whole = mentions.is_new(result), mentions.text(result)
                before = set(mentions.met)
                items = self._collected(item, condition)
                mentions.met = before
                text = f"{whole} is the list of {items}"
                if is_new and result not in mentions.letters:
                    text = f"there is {whole} of {items}"
            case _:
                parts = conjuncts(goal if goal.name == "," else goal.args[-1])
                clause = self._all(parts)
                both = negated and len(parts) == 2 and clause.items > 1
                both &= mentions.bounded.isdisjoint(variables(goal))
                return replace(clause, rest="both " * both + clause.rest, negated=negated)
        return Clause("", "", text, negated, items=2)

    def _collected(self, item: Term, condition: Term) -> str:
        """Each `item` that meets `condition`, with "that" where one end of a plain clause is it."""
        new = [variable for variable in variables(condition) if self.mentions.is_new(variable)]
        if new == [item] and self.uses[new[0]] == 2 and not self._is_control(condition):
            phrase, values = self.vocabulary.phrase(condition)
            last = phrase.rest[-1] if phrase.rest else ""
            named = last.noun if isinstance(last, Slot) and self._ending(condition) == item else ""
            noun = named or self.mentions.types.get(new[0], "thing")
            every = "everything" if noun == "thing" else f"every {noun}"
            subject = values[phrase.subject.index] if phrase.subject else None
            if subject == item:
                return f"{every} that {realise(self._simple(phrase, values, False, ''))}"
            if self._ending(condition) == item:
                clause = self._simple(replace(phrase, rest=phrase.rest[:-1]), values, False, None)
                # Not "everything that that thing visits".
                is_vague = isinstance(subject, Var) and subject not in self.mentions.types
                return f"{every} {'which' if is_vague else 'that'} {realise(clause).strip()}"
        each = self.mentions.fill(Slot(0, "bare"), item, "each")
        return f"{each} such that {self._branch(condition)}"

    def _branch(self, goal: Term) -> str:
        return realise(self.clause(goal, nested=True))

    def _simple(
        self,
        phrase: Phrase,
        values: Sequence[Term],
        negated: bool,
        said: str | None,
        asking: bool = False,
    ) -> Clause:
        mentions, subject = self.mentions, said or ""
        article = "any" if (negated or asking) and phrase.verb else "a"
        if phrase.subject and said is None:
            value = values[phrase.subject.index]
            nobody = negated and not asking and mentions.is_new(value)
            subject = mentions.fill(phrase.subject, value, "no" if nobody else "a")
            negated &= not nobody
        parts: list[str] = []
        asides: list[str] = []
        items = 1
        for part in phrase.with_articles().rest:
            if isinstance(part, str):
                parts.append(part)
                continue
            value = values[part.index]
            scale = self.vocabulary.scales.get(part.noun) if part.style == "value" else None
            if part.style == "plain" and self._is_reflexive(phrase, values, part):
                parts.append("itself")
            # "Does not have a black colour (35)" would be false of a colour of 40.
            elif scale and article == "a" and isinstance(value, int | float):
                words, aside = grades.value_and_aside(scale, value)
                parts.append(words)
                asides.append(aside)
            else:
                parts.append(mentions.fill(part, value, article))
                items = 2 if isinstance(value, Var) and mentions.limits(value)[1:] else items
        slots = [slot for slot in phrase.details if not self._is_idle(values[slot.index])]
        details = [
            mentions.fill(slot, values[slot.index], article)
            for slot in sorted(slots, key=lambda slot: isinstance(values[slot.index], Var))
            if slot.style != "end"
        ]
        if details:
            parts.append(f" with {english.listed(details)}")
            items = max(2, len(details))
        for slot in slots:
            if slot.style == "end":
                parts.append(f" {mentions.fill(slot, values[slot.index], article)}")
        named = isinstance(subject if phrase.verb else next(filter(None, parts), ""), Name)
        return Clause(subject, phrase.verb, "".join(parts), negated, (*asides,), items, named)

    def _is_reflexive(self, phrase: Phrase, values: Sequence[Term], slot: Slot) -> bool:
        value = values[slot.index]
        same = phrase.subject is not None and values[phrase.subject.index] == value
        return same and isinstance(value, Var) and not self._is_person(value)

    def _is_idle(self, term: Term) -> bool:
        """Whether `term` is a variable that the rule asks nothing of."""
        return isinstance(term, Var) and self.uses[term] == 1 and term not in self._universal
