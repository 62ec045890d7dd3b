"""What every way of reading a line needs: its tokens, its goals, and what is unclear in it."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.hearing import cues, rewording, smallwords
from proofwalk.explain.dialogue.hearing.glossary import Glossary
from proofwalk.explain.dialogue.hearing.goals import Clause, Reading
from proofwalk.explain.dialogue.hearing.request import LOST, Problem, Request
from proofwalk.explain.dialogue.hearing.tokens import (
    TERM,
    Token,
    find,
    root,
    split,
    stems,
    tokenise,
    without,
)
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import anything, negation, with_argument
from proofwalk.explain.language import english
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import (
    Compound,
    Predicate,
    Term,
    Var,
    arguments,
    compound,
    predicate,
    substitute,
    variables,
)

MOST_WORDS = 80
MARGIN = 0.15  # Readings that are nearer than this in cost are equally likely.
AMBIGUOUS = "That could mean several things."


class Reader:
    def __init__(self, explainer: Explainer) -> None:
        self.knowledge, self.wording = explainer.knowledge, explainer.wording
        self.targets = explainer.model.task.targets
        self.answer = explainer.answer
        self.classes, self._labels = explainer.classes, explainer.labels
        self.glossary = Glossary(explainer)
        case, target = self.glossary.case if self._labels else "", self.target()
        outcome = self.wording.relation(target) if target else ""
        self._rewordings = rewording.for_task(self.glossary.stems, case, outcome)

    def tokens(self, line: str, context: Context, reworded: bool = True) -> list[Token]:
        """The words of `line`. What only the context could spell out is kept whole."""
        known: dict[str, Term] = {}
        goals = [goal for goal in (context.goal, *context.reasons) if goal is not None]
        for thing in (*(part for goal in goals for part in arguments(goal)), *context.things):
            if not isinstance(thing, str | int | float | date | Var):
                known.setdefault(self.wording.name(thing), thing)
        for goal in goals:
            if not self.knowledge.own(predicate(goal)):
                known[self.wording.statement(goal)] = known[self.wording.question(goal)] = goal
        if "(" not in line and "[" not in line:
            line = re.sub(r"(?<=\d),(?=\d{3}\b)", "", line)
        tokens = tokenise(line, known, self._parsed)
        if len(tokens) > MOST_WORDS:
            return tokens
        tokens = self.glossary.respelled(tokens)
        table = self._rewordings if reworded else ()
        return self._classed(rewording.reworded(tokens, table, self.glossary.is_own))

    def _classed(self, tokens: list[Token]) -> list[Token]:
        """`tokens` with the target's own word for "class", and with none for "classed as"."""
        if not self._labels or stems("class") <= self.glossary.stems:
            return tokens
        name = english.spaced(next(iter(self.classes.places))[0])
        tokens = without(tokens, find(smallwords.CLASSED_AS, tokens)[1])
        places = find(smallwords.CLASS, tokens)[1]
        return [
            word
            for at, one in enumerate(tokens)
            for word in (split(name) if at in places else [one])
        ]

    def personal(self, tokens: list[Token], context: Context) -> list[Token]:
        """`tokens` with the case in focus for "I", "my" and "me"."""
        cases = (*arguments(context.claim or context.goal or "")[:1], *context.things)
        case = next((one for one in cases if not variables(one)), None)
        places = find(smallwords.FIRST_PERSON, tokens)[1] if case is not None else ()
        said = []
        for at, token in enumerate(tokens):
            said.append(Token(TERM, token.raw, case) if at in places else token)
            if at in places and token.word == "my":
                said.append(Token("'s", ""))
        return said

    def clause(
        self, tokens: Sequence[Token], context: Context, spare: frozenset[str] = frozenset()
    ) -> Clause:
        """`tokens`, ready to be read as a goal."""
        return Clause(self.glossary, self.knowledge, tokens, context, spare)

    def named(self, tokens: Sequence[Token]) -> dict[Predicate, float]:
        """How well `tokens` name each predicate but the targets: by name, wording or a value."""
        glossary, typed = self.glossary, "".join(token.raw for token in tokens)
        heard = {root(stem) for token in tokens for stem in token.stems - smallwords.IDLE}
        said = [t.word for t in tokens if not t.is_mark and t.word not in ("do", "the")]
        values = glossary.things_in(tokens)
        scores: dict[Predicate, float] = {}
        for form in glossary.forms:
            if (key := predicate(form.pattern)) not in self.targets:
                name = set(map(root, stems(english.spaced(key[0])) - smallwords.IDLE))
                kinds = [glossary.members.get(place.type, ()) for place in form.places[1:]]
                score = (
                    9 * (f"{key[0]}/{key[1]}" in typed or said == [key[0]])
                    + 2 * len(heard & name) * (1 + (name <= heard))
                    + len(heard & glossary.roots_of[key])
                    + 0.5 * any(one in kind for kind in kinds for one in values)
                )
                scores[key] = max(score, scores.get(key, 0))
        return scores

    def feature(self, tokens: Sequence[Token], context: Context, spare: str) -> Predicate | None:
        """The one predicate that `tokens` name, perhaps in part, if they say nothing else."""
        clause = self.clause(tokens, context, stems(spare))
        things = arguments(context.claim or "")
        own = [m for m in clause.mentions if m.pronoun or set(m.terms) & set(things)]
        rest = [token for token in clause.rest(*own) if not token.stems <= self.glossary.rows]
        heard = {root(stem) for token in rest for stem in token.stems}
        scores = self.named(rest)
        fitting = [key for key in scores if heard and heard <= self.glossary.roots_of[key]]
        best = [key for key in fitting if scores[key] == max(map(scores.__getitem__, fitting))]
        return best[0] if len(best) == 1 else None

    def truest(self, readings: list[Reading], context: Context) -> Reading:
        """Where predicates share a sentence, it is true if it is true of any of them."""
        best = readings[0]
        alike = [r for r in readings if r.cost < best.cost + 0.95 and self.alike(r.goal, best.goal)]
        if len({predicate(r.goal) for r in alike}) == 1 or best.goal in context.reasons:
            return best
        alike.sort(key=lambda reading: self.glossary.ranked.index(predicate(reading.goal)))
        return next((r for r in alike if self.holds(r.goal)), alike[0])

    def holds(self, goal: Term | None) -> bool:
        return goal is not None and bool(self.answer(goal).proof)

    def alike(self, goal: Term, other: Term) -> bool:
        """Whether a reader could not tell the two apart."""
        if all(map(self.knowledge.is_link, (goal, other))) and arguments(goal) == arguments(other):
            return True  # "is a" and "is a kind of"
        phrase, say = self.wording.vocabulary.phrase, self.wording.statement
        return phrase(goal) == phrase(other) or say(goal) == say(other)

    def in_place(self, thing: Term, context: Context, why: bool, negated: bool) -> list[Reading]:
        """What a lone thing asks: about the reason that has it, or the focus with it put in."""
        focus = context.goal or self.target()
        reasons = [reason for reason in context.reasons if thing in arguments(reason)]
        if self._labels and (why or not context.goal) and not negated and not reasons:
            for name, arity in self.classes.places:  # "Why r7?" asks for its own class.
                case = compound(name, *[thing] * arity)
                kind = self.glossary.types(case)[1 - self.classes.places[name, arity]]
                if arity == 2 and thing in self.glossary.members[kind]:
                    return [Reading(self.classes.with_label(case), 0, False, 1, 1)]
        if thing in self._labels and self.classes.label(context.claim or "") is not None:
            return [Reading(self.classes.with_label(context.claim or "", thing), 0, negated, 1, 1)]
        if reasons and not negated and (why or thing not in arguments(focus or "")):
            return [Reading(reason, 0, False, 1, 1) for reason in reasons]
        if not isinstance(focus, Compound):
            return []
        if thing in focus.args:
            return [Reading(focus, 0, negated, 1, 1)]
        kinds = {thing, *self.knowledge.ancestors(thing)}
        readings = []
        for at, kind in enumerate(self.glossary.types(focus)):
            goal = with_argument(focus, at, thing)
            old = focus.args[at]
            shared = 0 if variables(old) else len(kinds.intersection(self.knowledge.ancestors(old)))
            members = self.glossary.members[kind]
            is_typed = members.listed and (isinstance(old, Var) or old in members)
            misfit = bool(is_typed) and thing not in members
            cost = (
                2 * misfit
                - 0.2 * min(shared, 4)
                + 9 * (isinstance(old, Var) and bool(focus.args[1:]))
            )
            readings.append(Reading(goal, cost, negated, 1, 1))
        return sorted(readings, key=lambda reading: reading.cost)

    def case_in_view(self, context: Context) -> Term | None:
        """The model's own question about what was last spoken of."""
        (name, arity), *others = self.targets
        case: Term = anything(name, arity)
        if others or not arity or arity > 1 + (self.classes.label(case) is not None):
            return context.case
        if (
            context.claim
            and predicate(context.claim) in self.targets
            and not variables(context.claim)
        ):
            return context.claim
        at = 1 - self.classes.places[name, arity] if arity == 2 else 0
        members = self.glossary.members[self.glossary.types(case)[at]]
        thing = next((one for one in context.things if one in members), None)
        if thing is None or thing in arguments(context.case or ""):
            return context.case
        answer = self.answer(case := with_argument(case, at, thing))
        return answer.proof.term if answer.proof else case

    def target(self) -> Term | None:
        """The model's question with a blank for the case, if it classifies single things."""
        (name, arity), *others = self.targets
        return compound(name, Var("A")) if arity == 1 and not others else None

    def asked(self, act: Act, reading: Reading) -> str:
        goal = reading.goal
        if act == Act.WHY and reading.negated:
            goal = negation(goal)
        if act in (Act.PICTURE, Act.ALTERNATIVE):
            lead = "Draw why" if act == Act.PICTURE else "Give another reason why"
            return f"{lead} {self.wording.statement(goal)}"
        question = ("why " if act == Act.WHY else "") + self.wording.question(goal)
        return f"{english.capital(question)}?"

    def strange(self, tokens: Sequence[Token]) -> list[Token]:
        """The words that are neither the task's nor the dialogue's."""
        clause = self.clause(tokens, Context(), self.glossary.stems | self.glossary.nouns)
        return [token for token in clause.rest(*clause.mentions) if token.word not in cues.WORDS]

    def is_row(self, tokens: Sequence[Token], at: int) -> bool:
        """Whether the number at `at` is an id after its noun, as in "customer 2"."""
        if not at or not tokens[at].word.isdecimal():
            return False
        noun, number = self.wording.vocabulary.noun, int(tokens[at].word)
        return any(
            tokens[at - 1].stems & self.glossary.rows & stems(f"{noun(kind)} row case id")
            and stems(noun(kind)) <= self.glossary.rows
            and number in members
            for kind, members in self.glossary.typed.items()
        )

    def doubt(self, tokens: Sequence[Token]) -> Problem:
        if self.glossary.columns:
            named = self.glossary.name_places(tokens)
            for at, (noun, number) in enumerate(pairwise(tokens), 1):
                is_known = at in named or self.is_row(tokens, at)
                if noun.stems & self.glossary.rows and number.word.isdigit() and not is_known:
                    return Problem(f"The model knows no {noun.word} {number.word}.")
        words = list(dict.fromkeys(f"“{token.raw[:40]}”" for token in self.strange(tokens)))
        text = f"I do not know {english.listed(words[:3], 'or')}." if words else LOST.text
        return Problem(text, guessable=True)

    def unknown(self, goal: Term) -> str:
        """An argument that neither the task nor another argument knows."""
        inner = {part for argument in arguments(goal) for part in arguments(argument)}
        atoms = (a for a in arguments(goal) if isinstance(a, str) and a not in inner)
        return next((atom for atom in atoms if not self.glossary.names.knows(atom)), "")

    def _parsed(self, text: str) -> Term | None:
        """The term in `text`, in which Bobby is the name and no variable."""
        if self.glossary.names.spelled(text):
            return None
        try:
            term = self.knowledge.parse(text)
        except Error:
            return None
        named = (
            (v, self.glossary.names.spelled(v.name)) for v in variables(term) if len(v.name) > 1
        )
        return substitute(term, {variable: atoms[0] for variable, atoms in named if atoms})


def unclear(doubt: str | Problem, *candidates: str) -> Request:
    text, guessable = Problem(doubt) if isinstance(doubt, str) else doubt
    return Request(
        Act.UNCLEAR,
        doubt=text,
        guessable=guessable,
        candidates=tuple(dict.fromkeys(candidates))[:4],
    )


def is_yes_no(tokens: Sequence[Token]) -> bool:
    """Whether the line asks as "is it…" does, and not as "can you…"."""
    return bool(find(smallwords.YES_NO, tokens)[0])


def numbered(pattern: re.Pattern[str], tokens: list[Token]) -> tuple[int | None, list[Token]]:
    """The number that `pattern` finds, with -1 for the last, and the other tokens."""
    found, places = find(pattern, tokens)
    if not found:
        return None, tokens
    word = next(filter(None, found.groups()))
    return smallwords.NUMBERS.get(word) or int(word.rstrip("stndrh")), without(tokens, places)
