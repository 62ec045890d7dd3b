"""Lines that are one cue, and one thing, goal, rule or reason that it is about."""

from collections.abc import Sequence
from dataclasses import replace

from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.hearing import cues, smallwords
from proofwalk.explain.dialogue.hearing.cues import Cue
from proofwalk.explain.dialogue.hearing.glossary import LIGHT
from proofwalk.explain.dialogue.hearing.goals import DOUBTFUL, Reading
from proofwalk.explain.dialogue.hearing.reader import (
    AMBIGUOUS,
    MARGIN,
    Reader,
    is_yes_no,
    numbered,
    unclear,
)
from proofwalk.explain.dialogue.hearing.request import Request
from proofwalk.explain.dialogue.hearing.tokens import Token, find, stems, without
from proofwalk.prolog.terms import Compound, Term, Var, arguments, compound, predicate, variables


class Questions:
    def __init__(self, reader: Reader, rules: int) -> None:
        self._reader, self._rules = reader, rules
        self._knowledge, self._wording = reader.knowledge, reader.wording
        self._glossary, self._targets = reader.glossary, reader.targets

    def request(self, tokens: list[Token], context: Context) -> Request:
        names = self._glossary.name_places(tokens)
        if len(context.reasons) == 2 and find(smallwords.THE_OTHER, tokens)[0]:
            return unclear(AMBIGUOUS, "Explain reason 1", "Explain reason 2", "Any other reason?")
        number, rest = numbered(smallwords.RULE, tokens)
        spare = stems("why how come not apply fail fire hold work match")
        missed = number and number in context.missed and any(t.word == "why" for t in rest)
        if missed and not self._reader.clause(rest, context, spare).rest():
            return Request(Act.DRILL_DOWN, reason=context.missed.index(number))
        doubts, held, asks = [], None, find(smallwords.QUESTION, tokens)[0]
        for cue in (*cues.CUES, cues.NO_CUE):
            places = find(cue.pattern, tokens)[1]
            # "Is the model fair?" agrees to nothing.
            is_stand = cue.acts.get("nothing") in (Act.ACCEPT, Act.REJECT)
            if (not places and cue is not cues.NO_CUE) or (is_stand and asks):
                continue
            rest = without(tokens, places)
            if cue is cues.AGAIN and context.claim and find(smallwords.ANEW, tokens)[0]:
                context = replace(context, goal=context.claim, reasons=())
            request = self._pointed(cue, tokens, context) or self._about(cue, rest, context)
            if request and request.doubt == AMBIGUOUS and cue is cues.AGAIN:
                return request
            if request and cue is cues.AGAIN and self.is_contrary(request):
                # "And Argo?" presumes nothing, so there is no premise to correct.
                request = replace(request, act=Act.WHETHER)
            if not request or request.doubt:
                doubts += [request] if request else []
                continue
            request = replace(request, **cue.flags)
            is_own = all(tokens[at].stems <= self._glossary.stems for at in places - names)
            unread = request == Request(request.act) and any(
                token.stems & self._glossary.stems - LIGHT - smallwords.FILLER for token in rest
            )
            if places and (is_own or unread):
                # In "is it open?" the cue is the task's own word, and a goal comes first.
                held = held or request
            elif request.goal is not None or not held:
                return request
        return held or (doubts[0] if doubts else unclear(self._reader.doubt(tokens)))

    def _pointed(self, cue: Cue, tokens: list[Token], context: Context) -> Request | None:
        """The request if the line points at a rule or a reason by its number."""
        for pattern in (smallwords.RULE, smallwords.REASON):
            number, rest = numbered(pattern, tokens)
            rest = without(rest, find(cue.pattern, rest)[1])
            act = cue.acts.get("rule" if pattern is smallwords.RULE else "reason")
            if (
                number is None
                or not act
                or self._reader.clause(rest, context, stems(cue.along)).rest()
            ):
                continue
            if pattern is smallwords.RULE and (number > 0 or number == -1):
                return Request(act, rule=number if number >= 0 else self._rules)
            index = number - 1 if number >= 0 else len(context.reasons) + number
            if number == smallwords.NUMBERS["middle"] and len(context.reasons) != 3:
                return None
            if 0 <= index < len(context.reasons):
                return Request(act, reason=index)
            return unclear("Nothing that I have said has that number.")
        return None

    def _about(self, cue: Cue, tokens: list[Token], context: Context) -> Request | None:
        """The request if `tokens`, the rest of a line, are about something that `cue` takes."""
        clause = self._reader.clause(tokens, context, stems(cue.along))
        again = cue is cues.AGAIN
        if again and context.act != Act.GLOBAL and not is_yes_no(tokens):
            act = Act.WHETHER if context.act == Act.DEFINE else context.act
            cue = replace(cue, acts=cue.acts | {"thing": context.act, "goal": act})
        elif cue.acts.get("nothing") in (Act.WHY_NOT, Act.GLOBAL):
            context = replace(context, goal=self._reader.target() or context.goal, reasons=())
        asks_why = cue.acts.get("goal") == Act.WHY
        has = cue.acts.get("thing") == Act.DEFINE and any(token.word == "has" for token in tokens)
        if cue.acts.get("goal") == Act.WHY_NOT and find(smallwords.WHO, tokens)[0]:
            # "Who was refused?"
            goals = [one.goal for one in clause.readings()[:1] if one.cost < DOUBTFUL]
            rest = clause.rest(*(one for one in clause.mentions if variables(one.terms)))
            goal = next(iter(goals), None if rest else self._reader.target())
            return Request(Act.WHETHER, goal, denied=True) if goal and variables(goal) else None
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
                if unknown := self._reader.unknown(term):
                    return unclear(f"The model knows nothing called “{unknown}”.")
                readings = [Reading(term, 0, negated, 1, 1)]
            elif isinstance(term, Var) or (len(mention.terms) > 1 and not mention.pronoun):
                continue
            elif cue.acts.get("thing") in (Act.WHY, Act.WHY_NOT, Act.WHETHER, Act.COUNTERFACTUAL):
                readings = self._reader.in_place(term, context, asks_why, negated)
                if again and context.claim and not any(r.goal in context.reasons for r in readings):
                    readings += self._reader.in_place(term, Context(context.claim), False, negated)
                    readings.sort(key=lambda reading: reading.cost)
            elif cue is cues.NO_CUE and is_yes_no(tokens):
                continue
            elif "thing" in cue.acts and not negated and not mention.weak:
                stated = clause.rest(mention) and clause.readings()
                if stated and stated[0].cost < DOUBTFUL:
                    continue
                if cue is cues.NO_CUE and context.goal and context.act == Act.WHETHER:
                    # After a yes or a no, "p2?" asks the same of p2.
                    swaps = self._reader.in_place(term, context, False, False)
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
        label = self._reader.classes.label(best.goal)
        if predicate(best.goal) in self._targets and best.cost < DOUBTFUL and act != Act.WHETHER:
            if isinstance(label, str) and variables(best.goal) and "predicate" in cue.acts:
                return Request(Act.GLOBAL, thing=label)  # "When is a patient urgent?"
            if cue is cues.WHY and not best.said and not find(smallwords.GENERIC, tokens)[0]:
                # "Why the delay?" is about the case in view, and "why are things delayed?" is not.
                case = self._reader.case_in_view(context)
                if case is not None and predicate(case) == predicate(best.goal):
                    case = case if label is None else self._reader.classes.with_label(case)
                    return self._on_goal(Act.WHY, replace(best, goal=case), context)
        asker = any(word in (*smallwords.ASKERS, "list") for word in words)
        if variables(best.goal) and best.said and cue in (cues.WHEN, cues.OTHER):
            # "Who else hunts Bobby?" and "when did he arrive?" ask for the values.
            is_value = cue is cues.OTHER or predicate(best.goal) not in self._targets
            act = Act.WHETHER if best.named and is_value and "reason" not in words else act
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
                return unclear(AMBIGUOUS, *(f"What does “{label}” mean?" for label in labels))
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
        questions = list(dict.fromkeys(self._reader.asked(act, reading) for reading in near))
        if best.cost >= DOUBTFUL:
            return unclear(self._reader.doubt(tokens), *questions)
        if not all(self._reader.alike(reading.goal, best.goal) for reading in near):
            return unclear(AMBIGUOUS, *questions)
        best = self._reader.truest(readings, context)
        if act == Act.WHETHER and best.negated and variables(best.goal) and asker:
            return Request(act, best.goal, denied=True)
        # A yes or no is about the goal, not its negation. "Doesn't he…?" expects just that.
        if act == Act.WHETHER and best.negated and [t.word for t in tokens[1:2]] != ["not"]:
            plain = self._reader.asked(act, best)
            if said := [w for w in words if stems(w) & smallwords.NEGATIONS]:
                doubt = f"I could not fit in “{min(said)}”."
                return Request(Act.UNCLEAR, doubt=doubt, guess=(plain, Request(act, best.goal)))
            return Request(act, best.goal, taken=plain)  # The model's own word is negative.
        return self._on_goal(act, best, context)

    def is_contrary(self, request: Request) -> bool:
        """Whether it asks why of what fails, or why not of what holds."""
        presumes = request.goal is not None and request.act in (Act.WHY, Act.WHY_NOT)
        return presumes and self._reader.holds(request.goal) != (request.act == Act.WHY)

    def _on_goal(self, act: Act, reading: Reading, context: Context) -> Request:
        goal, negated = reading.goal, reading.negated
        if act != Act.WHY:
            return Request(act, goal)
        for meant in [compound(name, goal) for name in ("\\+", "not")] if negated else [goal]:
            for index, reason in enumerate(context.reasons):
                if arguments(reason) == arguments(meant) and self._reader.alike(reason, meant):
                    return Request(Act.DRILL_DOWN, reason, index)
        return Request(Act.WHY_NOT if negated else act, goal)

    def _is_goal(self, term: Term, context: Context) -> bool:
        own = isinstance(term, Compound) and self._knowledge.own(predicate(term))
        return own or term in (context.goal, *context.reasons)


def _denial(tokens: Sequence[Token]) -> bool:
    return len(tokens) == 1 and tokens[0].stems <= smallwords.NEGATIONS
