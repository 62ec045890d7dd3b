"""Lines with parts to read one by one: what if, what would it take, near misses and because."""

import re
from collections.abc import Iterator
from dataclasses import replace

from explain.dialogue.hearing import openings
from explain.dialogue.hearing.goals import Reading
from explain.dialogue.hearing.reader import AMBIGUOUS, MARGIN, Reader, unclear
from explain.dialogue.hearing.statements import Doubt, Statements
from explain.dialogue.hearing.tokens import Token, find, split, stems, without
from explain.dialogue.moves import Act, Context, Request
from prolog.terms import Term, arguments, compound, predicate, variables


class Proposals:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._statements = reader, Statements(reader)

    def request(self, tokens: list[Token], context: Context) -> Request | None:
        """The request, if the line has the cue of one of these acts."""
        glossary = self._reader.glossary
        context = replace(context, claim=context.claim or context.goal)
        names = {at for span, _ in glossary.names_in(tokens) for at in span}
        readers = {
            Act.COUNTERFACTUAL: self._counterfactual,
            Act.WHAT_IF: self._what_if,
            Act.NEAR_MISS: self._near_miss,
            Act.BECAUSE: self._because,
        }
        doubts: list[Request] = []
        for act, pattern in openings.PROPOSALS.items():
            words = [tokens[at] for at in find(pattern, tokens)[1] - names]
            if all(token.stems <= glossary.stems for token in words):
                continue
            if act not in readers:
                return doubts[0] if doubts and act == Act.CORRECT else Request(act)
            try:
                return readers[act](self._reader.personal(tokens, context), context)
            except Doubt as doubt:
                doubts.append(unclear(*doubt.args))
                if _is_question(tokens):
                    break
        return doubts[0] if doubts else self._way_out(tokens, context)

    def _way_out(self, tokens: list[Token], context: Context) -> Request | None:
        """A line like "how could she get it?" asks for a change only if she does not get it."""
        if not find(openings.HOW_COULD, tokens)[0]:
            return None
        try:
            request = self._counterfactual(self._reader.personal(tokens, context), context)
        except Doubt:
            return None
        goal = request.goal or context.claim
        denied = any(token.word in ("not", "stop") for token in tokens)
        wanted = goal is not None and self._reader.holds(goal) == denied
        return request if wanted and request.act == Act.COUNTERFACTUAL else None

    def _counterfactual(self, tokens: list[Token], context: Context) -> Request:
        if self._reader.wording.vocabulary.classes.places:  # "Make r7 setosa" is "r7 is setosa".
            tokens = [replace(t, word="is") if t.word == "make" else t for t in tokens]
        case = self._case(tokens, context, openings.OF_CHANGE)
        if case is None:
            return Request(Act.COUNTERFACTUAL)
        if variables(case.goal):
            return Request(Act.GLOBAL, predicate=predicate(case.goal))
        # What is wished for may be so already, and then there is nothing to change.
        granted = case.said and self._reader.holds(case.goal) != case.negated
        return Request(Act.WHETHER if granted else Act.COUNTERFACTUAL, case.goal)

    def _near_miss(self, tokens: list[Token], context: Context) -> Request:
        """In "why Tom but not Maria", Maria is the `thing` to compare with."""
        if any(token.word == "compare" for token in tokens):
            tokens = [replace(t, word="and") if t.word in ("with", "to") else t for t in tokens]
        first, second = _halves(openings.VERSUS, tokens)
        kinds = self._reader.glossary.types(context.claim) if context.claim else ()
        spare = " ".join([openings.OF_LIKENESS, *map(self._reader.wording.vocabulary.noun, kinds)])
        case = self._case(first, context, spare)
        goal = case.goal if case else None
        things = self._statements.lone(second, context, spare)
        if things[1:]:
            raise Doubt("I can compare a case with one other.")
        return Request(Act.NEAR_MISS, goal, thing=next(iter(things), None))

    def _because(self, tokens: list[Token], context: Context) -> Request:
        claim, cited = _halves(openings.BECAUSE, tokens)
        if not cited:
            cited, claim = _halves(openings.MATTERS, tokens)
            cited = without(cited, find(openings.AUXILIARY, cited)[1])
        case = self._case(claim, context, "why")
        request = Request(Act.BECAUSE, case.goal if case else None)
        context = _about(request.goal, context)
        readings = self._statements.readings(cited, context)
        if not readings:
            vague = self._statements.readings(cited, context, openings.OF_DEGREE)
            readings = [replace(one, negated=False) for one in vague if variables(one.goal)]
        if not readings or not any(one.said for one in readings):
            try:
                things = self._statements.lone(cited, context, "")
            except Doubt:
                if not readings:
                    raise
                things = []
            if things:
                return replace(request, thing=things[-1])
        if not readings:
            raise Doubt("Because of what?")
        rivals = readings if readings[1:] else []  # A lone reading needs no proof.
        true = [one for one in rivals if self._reader.holds(one.goal) != one.negated]
        meant = self._statements.one(true or readings, "Is it because")
        if variables(meant.goal) and meant.said < 2 and not meant.negated:
            return replace(request, predicate=predicate(meant.goal))
        return replace(request, cause=compound("\\+", meant.goal) if meant.negated else meant.goal)

    def _what_if(self, tokens: list[Token], context: Context) -> Request:
        parts = list(self._parts(tokens))
        supposed = [(lead, part) for lead, part in parts if lead]
        question = [token for lead, part in parts if not lead for token in part]
        named = self._reader.clause(tokens, context).mentions
        terms = (term for m in named if not m.pronoun and not m.weak for term in m.terms)
        first = [term for term in terms if isinstance(term, str)][:1]
        later = context
        asks_last = [lead for lead, part in parts if part][-1:] == [""]
        # A lone "he" is whoever was just named, but "would he hunt him?" asks the claim again.
        lone = sum(m.pronoun for m in self._reader.clause(question, context).mentions) == 1
        if asks_last and first and (lone or first[0] not in arguments(context.claim or "")):
            later = Context(things=(*first, *context.things), claim=context.claim)
        case = self._case(question, later, "what how")
        goal = case.goal if case else None
        context = _about(goal, context)
        add: list[Term] = []
        remove: list[Term] = []
        for lead, part in supposed:
            said = [t for t in part if not t.is_mark]
            if (
                re.match(r"the (?!.* (of|for) )", " ".join(t.word for t in said))
                and said[1].stems <= self._reader.glossary.columns
            ):
                part = [*split("its"), *said[1:]]  # "The income" is that of the case in focus.
            if lead in ("without", "remove"):
                part = [*split("not"), *part]
            if lead in ("with", "without") and all(token.term is None for token in said):
                part = [*split("he has"), *part]
            elif (add or remove) and said[0].stems <= stems("be have not do") | self._verbs:
                part = [*split("he"), *part]
            part, old = _halves(openings.IN_PLACE_OF, part)
            change = self._statements.change(part, context, lead == "add" or bool(old))
            add += change.add
            remove += change.remove
            for thing in self._statements.lone(old, context, ""):
                remove += [compound(predicate(n)[0], *arguments(n)[:-1], thing) for n in change.add]
            if changed := (*change.add, *change.remove):
                context = Context(things=arguments(changed[0])[:1])
        for fact in remove:  # Whoever does not own a home has a no there, and no empty cell.
            name, (row, *value) = predicate(fact)[0], arguments(fact) or ("",)
            if name in self._reader.wording.vocabulary.flags and value == ["yes"]:
                add.append(compound(name, row, "no"))
        if not add and not remove:
            if supposed and goal is not None:
                return Request(Act.WHETHER, goal)
            raise Doubt("That is already so." if supposed else "What shall I suppose?")
        return Request(
            Act.WHAT_IF, goal, add=(*dict.fromkeys(add),), remove=(*dict.fromkeys(remove),)
        )

    @property
    def _verbs(self) -> frozenset[str]:
        return self._reader.glossary.stems - self._reader.glossary.nouns

    def _parts(self, tokens: list[Token]) -> Iterator[tuple[str, list[Token]]]:
        """Each supposition with the word that leads it, and the question with none."""
        names = {at for span, _ in self._reader.glossary.names_in(tokens) for at in span}
        leads = find(openings.SUPPOSE, tokens)[1] - names
        asks = find(openings.WOULD, tokens)[1] - names
        lead, part = "", list[Token]()
        for at, token in enumerate([*tokens, *split(".")]):
            joins = token.word in ("and", "but", ",", ";", ".", "?", "then")
            if at not in leads and at not in asks and not joins:
                part.append(token)
                continue
            if self._reader.clause(part, Context()).rest():
                opens = _is_question(part) and tokens[at - len(part) - 1].word != "and"
                yield "" if opens and lead == "if" else lead, part
            part = []
            if at in leads:
                lead = openings.LEADS.get(token.word, "if")
            elif at in asks:
                lead = ""
        yield "", []

    def _case(self, tokens: list[Token], context: Context, spare: str) -> Reading | None:
        """The goal that `tokens` are about, or None for the focus. A lone name has `said` 0."""
        spare, reader = f"{spare} {openings.OF_OUTCOME}", self._reader
        idle = stems(spare) - reader.glossary.stems
        words = ((at, token) for at, token in enumerate(tokens) if not token.is_mark)
        tokens = without(tokens, {at for at, token in words if token.stems <= idle})
        if not reader.clause(tokens, context, stems(f"{spare} not he she him her")).rest():
            return None
        readings = self._statements.readings(tokens, replace(context, reasons=()), spare)
        readings = [one for one in readings if one.cost < readings[0].cost + MARGIN]
        if readings and not readings[0].said and arguments(readings[0].goal):
            if predicate(readings[0].goal) == predicate(context.claim or ""):
                return replace(readings[0], goal=context.claim or "", said=1)
        elif not readings or variables(readings[0].goal):
            try:
                things = self._statements.lone(tokens, context, f"{spare} not")
            except Doubt:
                if not readings:
                    raise
            else:
                if not things:
                    return None
                placed = reader.in_place(things[0], Context(context.claim), False, False)
                if things[1:] or not placed:
                    raise Doubt("Which case do you mean?")
                near = [one for one in placed if one.cost < placed[0].cost + MARGIN]
                readings = [replace(one, said=0) for one in near]
        if not all(reader.alike(one.goal, readings[0].goal) for one in readings):
            raise Doubt(AMBIGUOUS, *(reader.asked(Act.WHETHER, one) for one in readings))
        if unknown := reader.unknown(readings[0].goal):
            raise Doubt(f"The model knows nothing called “{unknown}”.")
        return reader.truest(readings, context)


def _about(goal: Term | None, context: Context) -> Context:
    """The context in which a pronoun stands for a thing of the case, and for no other."""
    focus = arguments(context.goal or "")[:1] if goal is None else ()
    things = (*focus, *arguments(goal or context.claim or ""))
    return Context(things=things or context.things[:1])


def _halves(pattern: re.Pattern[str], tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """The tokens before and after the first words that `pattern` finds."""
    places = find(pattern, tokens)[1]
    start = end = min(places, default=len(tokens))
    while end in places:
        end += 1
    return tokens[:start], tokens[end:] if any(not t.is_mark for t in tokens[end:]) else []


def _is_question(tokens: list[Token]) -> bool:
    return bool(find(openings.ASKS, tokens)[0])
