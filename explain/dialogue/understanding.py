"""From a line of free English to a request. What is not wholly accounted for is asked about."""

import re
from collections.abc import Sequence
from dataclasses import replace

from explain import english
from explain.dialogue import cues
from explain.dialogue.constraints import Constraints
from explain.dialogue.cues import Cue
from explain.dialogue.glossary import Glossary
from explain.dialogue.goals import DOUBTFUL, Clause, Reading
from explain.dialogue.moves import Act, Context, Request
from explain.dialogue.tokens import Token, find, split, stems, tokenise, without
from explain.explainer import Explainer
from prolog.errors import Error
from prolog.terms import Compound, Term, Var, arguments, compound, predicate, substitute, variables

LONGEST_LINE = 2_000
MOST_WORDS = 80
MARGIN = 0.15  # Readings that are nearer than this in cost are equally likely.


class Understander:
    """Keeps nothing from line to line, and is safe to share between threads."""

    def __init__(self, explainer: Explainer) -> None:
        self._knowledge, self._wording = explainer.knowledge, explainer.wording
        self._targets = explainer.model.task.targets
        self._answer = explainer.answer
        self._rules = len(explainer.model.clauses)
        self._glossary = Glossary(explainer)
        self._constraints = Constraints(explainer, self._glossary)

    def understand(self, line: str, context: Context) -> Request:
        fits = len(line) <= LONGEST_LINE and line.count("(") + line.count("[") <= 2 * MOST_WORDS
        tokens = self.tokens(line, context) if fits else None
        if tokens is None or len(tokens) > MOST_WORDS:
            limit = f"{MOST_WORDS} words and {LONGEST_LINE:,} characters"
            return _unclear(f"That is too long: a question may have {limit}.")
        if all(token.is_mark for token in tokens):
            return Request(Act.HELP) if line.strip() == "?" else _unclear("There is no question.")
        if constraint := self._constraints.read(line, context):
            return constraint
        number, rest = _numbered(cues.CHOICE, tokens)
        # The numbers that a reader sees beside an answer are those of its reasons.
        is_reason = context.act == Act.WHY and find(cues.REASON, tokens)[0]
        if (
            number is not None
            and not is_reason
            and not self.clause(rest, context, stems("pick choose take go")).rest()
        ):
            if not (0 < number <= len(context.choices) or (number == -1 and context.choices)):
                return _unclear("No choice has that number.")
            choice = context.choices[number - (number > 0)]
            return self.understand(choice, replace(context, choices=()))
        request = self._request(tokens, context)
        if not request.doubt:
            # "But it is heavy, so why not?" states a fact, and asks about the focus.
            if context.goal and find(cues.OBJECTION, tokens)[0] and self._is_contrary(request):
                return Request(Act.WHY_NOT)
            return request
        request = (
            self._after_talk(tokens, context) or self._renamed(line, tokens, context) or request
        )
        sound = (
            c
            for c in request.candidates
            if not self._request(self.tokens(c, context), context).doubt
        )
        return replace(request, candidates=tuple(sound))

    def tokens(self, line: str, context: Context) -> list[Token]:
        """The words of `line`. What only the context could spell out is kept whole."""
        known: dict[str, Term] = {}
        goals = [goal for goal in (context.goal, *context.reasons) if goal is not None]
        for thing in (*(part for goal in goals for part in arguments(goal)), *context.things):
            if not isinstance(thing, str | int | float | Var):
                known.setdefault(self._wording.name(thing), thing)
        for goal in goals:
            if not self._knowledge.own(predicate(goal)):
                known[self._wording.statement(goal)] = known[self._wording.question(goal)] = goal
        tokens = tokenise(line, known, self._parsed)
        if len(tokens) > MOST_WORDS:
            return tokens
        tokens = self._glossary.respelled(tokens)
        if places := find(cues.HOW_MANY, tokens)[1]:
            tokens[min(places) : max(places) + 1] = split("what")
        return without(tokens, find(cues.PADDING, tokens)[1])

    def clause(
        self, tokens: Sequence[Token], context: Context, spare: frozenset[str] = frozenset()
    ) -> Clause:
        """`tokens`, ready to be read as a goal."""
        return Clause(self._glossary, self._knowledge, tokens, context, spare)

    def _request(self, tokens: list[Token], context: Context) -> Request:
        names = {at for span, _ in self._glossary.names_in(tokens) for at in span}
        for act, pattern in cues.PROPOSALS.items():
            words = [tokens[at] for at in find(pattern, tokens)[1] - names]
            if any(not token.stems <= self._glossary.stems for token in words):
                return Request(act)
        if len(context.reasons) == 2 and find(cues.THE_OTHER, tokens)[0]:
            return _unclear(_AMBIGUOUS, "Explain reason 1", "Explain reason 2", "Any other reason?")
        doubts, held = [], None
        for cue in (*cues.CUES, cues.NO_CUE):
            places = find(cue.pattern, tokens)[1]
            if not places and cue is not cues.NO_CUE:
                continue
            rest = without(tokens, places)
            if cue is cues.AGAIN and context.claim and find(cues.ANEW, tokens)[0]:
                context = replace(context, goal=context.claim, reasons=())
            request = self._pointed(cue, tokens, context) or self._about(cue, rest, context)
            if request and request.doubt == _AMBIGUOUS and cue is cues.AGAIN:
                return request
            if request and cue is cues.AGAIN and self._is_contrary(request):
                # "And Argo?" presumes nothing, so there is no premise to correct.
                request = replace(request, act=Act.WHETHER)
            if not request or request.doubt:
                doubts += [request] if request else []
                continue
            request = replace(request, in_words=cue.in_words, afresh=cue.afresh)
            if places and all(tokens[at].stems <= self._glossary.stems for at in places - names):
                # In "is it open?" the cue is the task's own word, and a goal comes first.
                held = held or request
            elif request.goal is not None or not held:
                return request
        return held or (doubts[0] if doubts else _unclear(self._doubt(tokens)))

    def _after_talk(self, tokens: list[Token], context: Context) -> Request | None:
        """The request after small talk, or the question after a remark on the task."""
        stops = [at for at, token in enumerate(tokens[:-2]) if token.word in ",.!?;:—"]
        for at in stops[:3]:
            talk, rest = self.clause(tokens[:at], Context()), tokens[at + 1 :]
            topical = any(token.stems & self._glossary.stems for token in talk.rest())
            if topical or any(not mention.weak for mention in talk.mentions):
                named = tuple(term for m in talk.mentions if not m.weak for term in m.terms)
                stated = (r.goal for r in talk.readings()[:1] if r.cost < 2 * DOUBTFUL)
                request = self._request(rest, Context(next(stated, None), things=named))
                asks = request.act in (Act.WHY, Act.WHY_NOT) or _is_yes_no(rest)
                if asks and request.goal is not None and not variables(request.goal):
                    return request
                continue
            request = self._request(rest, context)
            leans = any(token.word in cues.PRONOUNS for token in rest)
            if request.act not in (Act.UNCLEAR, Act.ACCEPT, Act.REJECT) and not leans:
                return request
        return None

    def _pointed(self, cue: Cue, tokens: list[Token], context: Context) -> Request | None:
        """The request if the line points at a rule or a reason by its number."""
        for pattern in (cues.RULE, cues.REASON):
            number, rest = _numbered(pattern, tokens)
            rest = without(rest, find(cue.pattern, rest)[1])
            act = cue.acts.get("rule" if pattern is cues.RULE else "reason")
            if number is None or not act or self.clause(rest, context, stems(cue.along)).rest():
                continue
            if pattern is cues.RULE and (number > 0 or number == -1):
                return Request(act, rule=number if number >= 0 else self._rules)
            index = number - 1 if number >= 0 else len(context.reasons) + number
            if number == cues.NUMBERS["middle"] and len(context.reasons) != 3:
                return None
            if 0 <= index < len(context.reasons):
                return Request(act, reason=index)
            return _unclear("Nothing that I have said has that number.")
        return None

    def _about(self, cue: Cue, tokens: list[Token], context: Context) -> Request | None:
        """The request if `tokens`, the rest of a line, are about something that `cue` takes."""
        clause = self.clause(tokens, context, stems(cue.along))
        again = cue is cues.AGAIN
        if again and context.act != Act.GLOBAL and not _is_yes_no(tokens):
            act = Act.WHETHER if context.act == Act.DEFINE else context.act
            cue = replace(cue, acts=cue.acts | {"thing": context.act, "goal": act})
        elif cue.acts.get("thing") == Act.WHY_NOT:
            context = replace(context, goal=self._target() or context.goal, reasons=())
        asks_why = cue.acts.get("goal") == Act.WHY
        has = cue.acts.get("thing") == Act.DEFINE and any(token.word == "has" for token in tokens)
        if not clause.rest() and "nothing" in cue.acts and not has:
            return Request(cue.acts["nothing"])
        if cue.acts.get("thing") == Act.WHY and _denial(clause.rest()):
            return Request(Act.WHY_NOT)
        readings = []
        for mention in clause.mentions:
            title = tokens[mention.span.start - 1 : mention.span.start]
            nouns = [token for token in title if token.stems <= self._glossary.nouns]
            rest = [token for token in clause.rest(mention) if token not in nouns]
            negated = _denial(rest)
            if (rest and not negated) or not mention.terms or (mention.weak and mention.pronoun):
                continue
            term = mention.terms[0]
            if tokens[mention.span.start].term is not None and self._is_goal(term, context):
                if unknown := self._unknown(term):
                    return _unclear(f"The model knows nothing called “{unknown}”.")
                readings = [Reading(term, 0, negated, 1, 1)]
            elif isinstance(term, Var) or (len(mention.terms) > 1 and not mention.pronoun):
                continue
            elif cue.acts.get("thing") in (Act.WHY, Act.WHY_NOT, Act.WHETHER):
                readings = self._in_place(term, context, asks_why, negated)
                if again and context.claim and not any(r.goal in context.reasons for r in readings):
                    readings += self._in_place(term, Context(context.claim), False, negated)
                    readings.sort(key=lambda reading: reading.cost)
            elif cue is cues.NO_CUE and _is_yes_no(tokens):
                continue
            elif "thing" in cue.acts and not negated and not mention.weak:
                stated = clause.rest(mention) and clause.readings()
                if stated and stated[0].cost < DOUBTFUL:
                    continue
                if cue is cues.NO_CUE and context.goal and context.act == Act.WHETHER:
                    # After a yes or a no, "p2?" asks the same of p2.
                    swaps = self._in_place(term, context, False, False)
                    readings = [r for r in swaps if r.cost <= 0 and r.goal != context.goal]
                if not readings or tokens[-1].word != "?":
                    return Request(cue.acts["thing"], thing=term)
        if not readings and cue.acts.keys() & {"goal", "predicate"}:
            readings = clause.readings()
        return self._chosen(cue, readings, tokens, context)

    def _chosen(
        self, cue: Cue, readings: list[Reading], tokens: list[Token], context: Context
    ) -> Request | None:
        if not readings:
            return None
        best = readings[0]
        near = [r for r in readings if r.cost < best.cost + MARGIN]
        if best.cost >= DOUBTFUL:
            whole = [r for r in readings if r.said == len(arguments(r.goal))]
            near = [r for r in whole if r.cost < whole[0].cost + DOUBTFUL / 2]
        if not near:
            return None
        act = cue.acts.get("goal")
        open_ended = act != Act.WHETHER and not best.named and variables(best.goal)
        words = [token.word for token in tokens if not token.is_mark]
        asks = act == Act.WHETHER and words[2:] and words[0] in ("is", "are", "does", "do", "list")
        general = open_ended or not (best.said or asks)
        if (
            general
            and act == Act.WHY
            and not words[1:]
            and predicate(best.goal) not in self._targets
        ):
            general = predicate(best.goal) not in map(predicate, context.reasons)  # "Why heavy?"
        if general and "predicate" in cue.acts and best.cost < DOUBTFUL:
            key = predicate(best.goal)
            if len({self._wording.relation(reading.goal) for reading in near}) > 1:
                labels = (self._wording.relation(reading.goal) for reading in near)
                return _unclear(_AMBIGUOUS, *(f"What does “{label}” mean?" for label in labels))
            if not key[1] and act:
                return self._on_goal(act, best, context)
            if key in self._targets:
                return Request(Act.GLOBAL, predicate=key)
            return Request(cue.acts["predicate"], predicate=key)
        if not act:
            return None
        if act == Act.WHY and not best.said and best.cost < DOUBTFUL:
            # "The closed part" is a reason, and not just any closed thing.
            meant = (r for r in context.reasons if predicate(r) == predicate(best.goal))
            readings = near = [replace(best, goal=reason) for reason in meant]
            if not near:
                return None
            best = near[0]
        questions = list(dict.fromkeys(self._asked(act, reading) for reading in near))
        if best.cost >= DOUBTFUL:
            return _unclear(self._doubt(tokens), *questions)
        if not all(self._alike(reading.goal, best.goal) for reading in near):
            return _unclear(_AMBIGUOUS, *questions)
        return self._on_goal(act, self._truest(readings, context), context)

    def _truest(self, readings: list[Reading], context: Context) -> Reading:
        """Where predicates share a sentence, it is true if it is true of any of them."""
        best = readings[0]
        alike = [
            r for r in readings if r.cost < best.cost + 0.95 and self._alike(r.goal, best.goal)
        ]
        if len({predicate(r.goal) for r in alike}) == 1 or best.goal in context.reasons:
            return best
        alike.sort(key=lambda reading: self._glossary.ranked.index(predicate(reading.goal)))
        return next((r for r in alike if self._holds(r.goal)), alike[0])

    def _is_contrary(self, request: Request) -> bool:
        """Whether it asks why of what fails, or why not of what holds."""
        presumes = request.goal is not None and request.act in (Act.WHY, Act.WHY_NOT)
        return presumes and self._holds(request.goal) != (request.act == Act.WHY)

    def _holds(self, goal: Term | None) -> bool:
        return goal is not None and bool(self._answer(goal).proof)

    def _alike(self, goal: Term, other: Term) -> bool:
        """Whether a reader could not tell the two apart."""
        phrase, say = self._wording.vocabulary.phrase, self._wording.statement
        return phrase(goal) == phrase(other) or say(goal) == say(other)

    def _on_goal(self, act: Act, reading: Reading, context: Context) -> Request:
        goal, negated = reading.goal, reading.negated
        if act != Act.WHY:
            return Request(act, goal)
        for meant in [compound(name, goal) for name in ("\\+", "not")] if negated else [goal]:
            for index, reason in enumerate(context.reasons):
                if arguments(reason) == arguments(meant) and self._alike(reason, meant):
                    return Request(Act.DRILL_DOWN, reason, index)
        return Request(Act.WHY_NOT if negated else act, goal)

    def _in_place(self, thing: Term, context: Context, why: bool, negated: bool) -> list[Reading]:
        """What a lone thing asks: about the reason that has it, or the focus with it put in."""
        focus = context.goal or self._target()
        reasons = [reason for reason in context.reasons if thing in arguments(reason)]
        if reasons and not negated and (why or thing not in arguments(focus or "")):
            return [Reading(reason, 0, False, 1, 1) for reason in reasons]
        if not isinstance(focus, Compound):
            return []
        if thing in focus.args:
            return [Reading(focus, 0, negated, 1, 1)]
        kinds = {thing, *self._knowledge.ancestors(thing)}
        readings = []
        for at, kind in enumerate(self._glossary.types(focus)):
            goal = Compound(focus.name, (*focus.args[:at], thing, *focus.args[at + 1 :]))
            old = focus.args[at]
            shared = (
                0 if variables(old) else len(kinds.intersection(self._knowledge.ancestors(old)))
            )
            members = self._glossary.members.get(kind) or [thing]
            misfit = thing not in members and (old in members or isinstance(old, Var))
            cost = (
                2 * misfit
                - 0.2 * min(shared, 4)
                + 9 * (isinstance(old, Var) and bool(focus.args[1:]))
            )
            readings.append(Reading(goal, cost, negated, 1, 1))
        return sorted(readings, key=lambda reading: reading.cost)

    def _target(self) -> Term | None:
        """The model's question with a blank for the case, if it classifies single things."""
        (name, arity), *others = self._targets
        return compound(name, Var("A")) if arity == 1 and not others else None

    def _renamed(self, line: str, tokens: list[Token], context: Context) -> Request | None:
        """The questions that `line` would be with a known name in place of an unknown one."""
        strange = self._strange(tokens)
        if len(strange) != 1:
            return None
        at, questions = tokens.index(strange[0]), []
        for name in self._glossary.nearest(strange[0].word):
            label = self._wording.name(name)
            mended = [*tokens[:at], *split(label), *tokens[at + 1 :]]
            if not self._request(mended, context).doubt:
                word = rf"(?<!\w){re.escape(strange[0].raw)}(?!\w)"
                questions.append(label.join(re.split(word, line.strip(), maxsplit=1)))
        return _unclear(self._doubt(tokens), *questions) if questions else None

    def _asked(self, act: Act, reading: Reading) -> str:
        goal = reading.goal
        if act == Act.WHY and reading.negated:
            return f"Why is it not true that {self._wording.statement(goal)}?"
        if act in (Act.PICTURE, Act.ALTERNATIVE):
            lead = "Draw why" if act == Act.PICTURE else "Give another reason why"
            return f"{lead} {self._wording.statement(goal)}"
        question = ("why " if act == Act.WHY else "") + self._wording.question(goal)
        return f"{question[0].upper()}{question[1:]}?"

    def _strange(self, tokens: list[Token]) -> list[Token]:
        """The words that are neither the task's nor the dialogue's."""
        clause = self.clause(tokens, Context(), self._glossary.stems | self._glossary.nouns)
        return [token for token in clause.rest(*clause.mentions) if token.word not in cues.WORDS]

    def _doubt(self, tokens: list[Token]) -> str:
        words = list(dict.fromkeys(f"“{token.raw[:40]}”" for token in self._strange(tokens)))
        return (
            f"I do not know {english.listed(words[:3], 'or')}."
            if words
            else "I did not follow that."
        )

    def _is_goal(self, term: Term, context: Context) -> bool:
        own = isinstance(term, Compound) and self._knowledge.own(predicate(term))
        return own or term in (context.goal, *context.reasons)

    def _unknown(self, goal: Term) -> str:
        """An argument that neither the task nor another argument knows."""
        inner = {part for argument in arguments(goal) for part in arguments(argument)}
        atoms = (a for a in arguments(goal) if isinstance(a, str) and a not in inner)
        return next((atom for atom in atoms if not self._glossary.knows(atom)), "")

    def _parsed(self, text: str) -> Term | None:
        """The term in `text`, in which Bobby is the name and no variable."""
        if self._glossary.spelled(text):
            return None
        try:
            term = self._knowledge.parse(text)
        except Error:
            return None
        named = ((v, self._glossary.spelled(v.name)) for v in variables(term) if len(v.name) > 1)
        return substitute(term, {variable: atoms[0] for variable, atoms in named if atoms})


_AMBIGUOUS = "That could mean several things."


def _unclear(doubt: str, *candidates: str) -> Request:
    return Request(Act.UNCLEAR, doubt=doubt, candidates=tuple(dict.fromkeys(candidates))[:4])


def _is_yes_no(tokens: Sequence[Token]) -> bool:
    """Whether the line asks as "is it…" does, and not as "can you…"."""
    return bool(find(cues.YES_NO, tokens)[0])


def _denial(tokens: Sequence[Token]) -> bool:
    return len(tokens) == 1 and tokens[0].stems <= cues.NEGATIONS


def _numbered(pattern: re.Pattern[str], tokens: list[Token]) -> tuple[int | None, list[Token]]:
    """The number that `pattern` finds, with -1 for the last, and the other tokens."""
    found, places = find(pattern, tokens)
    if not found:
        return None, tokens
    word = next(filter(None, found.groups()))
    return cues.NUMBERS.get(word) or int(word.rstrip("stndrh")), without(tokens, places)
