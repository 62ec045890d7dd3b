"""Lines with parts to read one by one: what if, what would it take, near misses and because."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.hearing import openings, rewording
from proofwalk.explain.dialogue.hearing.goals import Reading, completes
from proofwalk.explain.dialogue.hearing.reader import AMBIGUOUS, MARGIN, Reader, unclear
from proofwalk.explain.dialogue.hearing.request import Problem, Request
from proofwalk.explain.dialogue.hearing.smallwords import ANYTHING, NEGATIONS
from proofwalk.explain.dialogue.hearing.statements import Doubt, Statements
from proofwalk.explain.dialogue.hearing.tokens import Token, find, split, stems, without
from proofwalk.explain.facts.goals import anything, negation, with_argument
from proofwalk.explain.language import english
from proofwalk.explain.language.messages.layout import title
from proofwalk.prolog.terms import Predicate, Term, arguments, compound, predicate, variables


class Proposals:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._statements = reader, Statements(reader)

    def request(self, tokens: list[Token], context: Context) -> Request | None:
        """The request, if the line has the cue of one of these acts."""
        glossary = self._reader.glossary
        context = replace(context, claim=context.claim or context.goal)
        names = glossary.name_places(tokens)
        readers = {
            Act.COUNTERFACTUAL: self._counterfactual,
            Act.WHAT_IF: self._what_if,
            Act.NEAR_MISS: self._near_miss,
            Act.BECAUSE: self._because,
        }
        doubts: list[Request] = []
        personal = self._reader.personal(tokens, context)

        def is_cued(pattern: re.Pattern[str]) -> bool:
            words = (tokens[at] for at in find(pattern, tokens)[1] - names)
            return not all(token.stems <= glossary.stems for token in words)

        for act, pattern in openings.PROPOSALS.items():
            if is_cued(pattern):
                try:
                    return self._of_case(readers[act], personal, context)
                except Doubt as doubt:
                    doubts.append(unclear(*doubt.args))
                    if _is_question(tokens):
                        return doubts[0]
        if context.claim and (places := find(openings.GUESS, tokens)[1]):
            with suppress(Doubt):  # "Was it the snow?"
                return self._because([*split("because"), *tokens[max(places) :]], context)
        if not doubts and is_cued(openings.AMENDS):
            return Request(Act.CORRECT)
        return doubts[0] if doubts else self._way_out(tokens, context)

    def _of_case(
        self, read: Callable[[list[Token], Context], Request], tokens: list[Token], context: Context
    ) -> Request:
        """After a fact has been looked up, "what if…?" is still about the model's verdict."""
        claim, case = context.claim, None
        if (
            not claim
            or variables(claim)
            or self._reader.knowledge.facts(anything(*predicate(claim)), 1)
        ):
            case = self._reader.case_in_view(context)
        if case is None or case == claim:
            return read(tokens, context)
        request = read(tokens, replace(context, claim=case, goal=case, reasons=()))
        is_general = (
            (not claim or variables(claim)) and request.act == Act.BECAUSE and request.predicate
        )
        return request if request.goal is not None or is_general else replace(request, goal=case)

    def _way_out(self, tokens: list[Token], context: Context) -> Request | None:
        """A line like "how could she get it?" asks for a change only if she does not get it."""
        if not find(openings.HOW_COULD, tokens)[0]:
            return None
        try:
            request = self._counterfactual(self._reader.personal(tokens, context), context)
        except Doubt:
            return None
        goal = request.goal or context.claim
        denied = any(token.stems <= NEGATIONS for token in tokens if not token.is_mark)
        denied = denied or self._is_refusal(tokens)
        wanted = goal is not None and self._reader.holds(goal) == denied
        return request if wanted and request.act == Act.COUNTERFACTUAL else None

    def _counterfactual(self, tokens: list[Token], context: Context) -> Request:
        # "How high would her income have to be?" asks for a change to that alone.
        asked, wish = _halves(openings.NEEDED, tokens)
        spare = f"{openings.OF_CHANGE} {openings.OF_DEGREE}"
        about = replace(context, claim=self._claim_in(asked, context))
        feature = self._reader.feature(asked, about, spare) if about.claim else None
        if not feature and about.claim and find(openings.WHAT_AMOUNT, tokens)[0]:
            feature, wish = self._reader.feature([*asked, *wish], about, spare), []
        if feature and self._reader.knowledge.facts(anything(*feature), 1):
            tokens, context = wish, about
        else:
            feature = None
        if self._reader.glossary.labels:  # "Make r7 setosa" is "r7 is setosa".
            tokens = [replace(t, word="is") if t.word == "make" else t for t in tokens]
        case = self._case(tokens, context, openings.OF_CHANGE)
        if case is None:
            return Request(
                Act.COUNTERFACTUAL, context.claim if feature else None, predicate=feature
            )
        if variables(case.goal):
            return Request(Act.GLOBAL, predicate=predicate(case.goal))
        # What is wished for may be so already, and then there is nothing to change.
        refusal = self._is_refusal(tokens)
        granted = (case.said or refusal) and self._reader.holds(case.goal) != (
            case.negated ^ refusal
        )
        return Request(Act.WHETHER if granted else Act.COUNTERFACTUAL, case.goal, predicate=feature)

    def _is_refusal(self, tokens: list[Token]) -> bool:
        """Whether "declined" or the like stands for a no, and is no word or class of the task."""
        glossary = self._reader.glossary
        places = find(openings.REFUSAL, tokens)[1] - glossary.class_places(tokens)
        return bool(places) and not glossary.stems & stems("refuse reject decline deny")

    def _claim_in(self, tokens: list[Token], context: Context) -> Term | None:
        """The claim, or the like about the one case that `tokens` name."""
        named = [m.terms[0] for m in self._reader.clause(tokens, context).mentions if not m.pronoun]
        things = [thing for thing in named if isinstance(thing, str)]
        placed = things and self._reader.in_place(things[0], Context(context.claim), False, False)
        return placed[0].goal if placed and placed[0].cost <= 0 else context.claim

    def _near_miss(self, tokens: list[Token], context: Context) -> Request:
        """In "why Tom but not Maria", Maria is the `thing` to compare with."""
        if any(token.word in ("compare", "compared") for token in tokens):
            tokens = [replace(t, word="and") if t.word in ("with", "to") else t for t in tokens]
        first, second = _halves(openings.VERSUS, tokens)
        kinds = self._reader.glossary.types(context.claim) if context.claim else ()
        spare = " ".join([openings.OF_LIKENESS, *map(self._reader.wording.vocabulary.noun, kinds)])
        case = self._case(first, context, spare)
        goal = case.goal if case and not variables(case.goal) else None
        about = goal or context.claim or ""  # Its words may be said again: "while Tom does not".
        spare += " not " + english.spaced(predicate(about)[0])
        things = self._statements.lone(second, context, spare)
        things = [thing for thing in things if thing not in arguments(about)] or things
        if things[1:]:
            raise Doubt("I can compare a case with one other.")
        return Request(Act.NEAR_MISS, goal, thing=next(iter(things), None))

    def _because(self, tokens: list[Token], context: Context) -> Request:
        claim, cited = _halves(openings.BECAUSE, tokens)
        if not self._reader.clause(cited, context, stems(openings.OF_OUTCOME)).rest():
            cited, claim = _halves(openings.MATTERS, tokens)
            cited = without(cited, find(openings.AUXILIARY, cited)[1])
        elif any(token.word == "do" for token in tokens[len(claim) :][:3]):
            with suppress(Doubt):
                return self._cause(claim, cited, context)
            claim, cited = cited, claim  # "Has her age anything to do with the loan?"
        return self._cause(claim, cited, context)

    def _cause(self, claim: list[Token], cited: list[Token], context: Context) -> Request:
        idle = stems(openings.OF_CAUSE) - self._reader.glossary.stems
        cited = without(cited, find(openings.MERELY, cited)[1])
        cited = [token for token in cited if token.is_mark or not token.stems <= idle]
        case = self._case(claim, context, "why")
        request = Request(Act.BECAUSE, case.goal if case and not variables(case.goal) else None)
        whole = replace(context, claim=request.goal or context.claim)
        feature = self._reader.feature(cited, whole, openings.OF_DEGREE)
        context = _about(request.goal, context)
        readings = self._statements.readings(cited, context)
        if not readings:
            vague = self._statements.readings(cited, context, openings.OF_DEGREE)
            readings = [replace(one, negated=False) for one in vague if variables(one.goal)]
        if feature and not any(one.said for one in readings):
            return self._of_feature(request, feature, cited)
        if not any(one.said for one in readings):
            try:
                things = self._statements.lone(cited, context, "")
            except Doubt:
                if not readings:
                    raise
                things = []
            if things:
                return replace(request, thing=things[-1])
        if not readings:
            raise Doubt(Problem("Because of what?", guessable=True))
        rivals = readings if readings[1:] else []  # A lone reading needs no proof.
        true = [one for one in rivals if self._reader.holds(one.goal) != one.negated]
        meant = self._statements.one(true or readings, "Is it because")
        is_vague = meant.said < 2 or any(token.raw == "X" for token in cited)
        if variables(meant.goal) and is_vague and not meant.negated:
            return self._of_feature(request, predicate(meant.goal), cited)
        return replace(request, cause=negation(meant.goal) if meant.negated else meant.goal)

    def _of_feature(self, request: Request, key: Predicate, cited: list[Token]) -> Request:
        """The answer says nothing of "too young" or "over 2000", so it tells what it answers."""
        degrees = stems(f"{openings.OF_DEGREE} too X")  # X is what rewording leaves of a bound.
        says_more = any(token.word[-1:].isdigit() or token.stems & degrees for token in cited)
        taken = f"Does {title(key)} matter?" * says_more
        return replace(request, predicate=key, taken=taken)

    def _what_if(self, tokens: list[Token], context: Context) -> Request:
        parts = list(self._parts(tokens))
        is_own = self._reader.glossary.is_own
        supposed = [
            (lead, rewording.reworded(part, rewording.SUPPOSED, is_own))
            for lead, part in parts
            if lead
        ]
        question = [token for lead, part in parts if not lead for token in part]
        named = self._reader.clause(tokens, context).mentions
        terms = (term for m in named if not m.pronoun and not m.weak for term in m.terms)
        first = [term for term in terms if isinstance(term, str)][:1]
        later, claim = context, context.claim
        already = "That is so in the actual facts." if context.supposed else "That is already so."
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
                part = [*split("its"), *part[part.index(said[1]) :]]  # That of the case in focus.
            if lead in ("without", "remove"):
                part = [*split("not"), *part]
            if lead != "if" and all(token.term is None for token in said):
                part = [*split("he has"), *part]
            elif (add or remove) and said[0].stems <= stems("be have not do") | self._verbs:
                part = [*split("he"), *part]
            part, old = _halves(openings.IN_PLACE_OF, part)
            change = self._statements.change(part, context, lead == "add" or bool(old))
            add += change.add
            remove += change.remove
            for thing in self._statements.lone(old, context, ""):
                remove += [with_argument(new, -1, thing) for new in change.add]
            if changed := (*change.add, *change.remove):
                context = Context(things=arguments(changed[0])[:1])
        for fact in remove:  # Whoever does not own a home has a no there, and no empty cell.
            name, (row, *value) = predicate(fact)[0], arguments(fact) or ("",)
            if name in self._reader.wording.vocabulary.flags and value == ["yes"]:
                add.append(compound(name, row, "no"))
        if not add and not remove:
            if supposed and goal is not None:
                return Request(Act.WHETHER, goal)
            raise Doubt(already if supposed else "What shall I suppose?")
        goal = goal or self._other_case(arguments((*add, *remove)[0])[:1], claim)
        return Request(
            Act.WHAT_IF, goal, add=(*dict.fromkeys(add),), remove=(*dict.fromkeys(remove),)
        )

    def _other_case(self, things: tuple[Term, ...], claim: Term | None) -> Term | None:
        """Where nothing links one case to another, a fact of Tom's can bear only on Tom."""
        glossary = self._reader.glossary
        if not claim or not things or things[0] in arguments(claim):
            return None
        kind = glossary.types(claim)[:1]
        links = any(
            [place.type] == kind and place.hole in arguments(form.pattern)[1:]
            for form in glossary.forms
            for place in form.places
        )
        case = None if links else self._reader.case_in_view(Context(things=things))
        return case if predicate(case or "") == predicate(claim) else None

    @property
    def _verbs(self) -> frozenset[str]:
        return self._reader.glossary.stems - self._reader.glossary.nouns

    def _parts(self, tokens: list[Token]) -> Iterator[tuple[str, list[Token]]]:
        """Each supposition with the word that leads it, and the question with none."""
        names = self._reader.glossary.name_places(tokens)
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
        reader = self._reader
        classes = [tokens[at].stems for at in reader.glossary.class_places(tokens)]
        spare = " ".join(
            w for w in f"{spare} {openings.OF_OUTCOME}".split() if stems(w) not in classes
        )
        idle = stems(spare) - reader.glossary.stems
        words = ((at, token) for at, token in enumerate(tokens) if not token.is_mark)
        tokens = without(tokens, {at for at, token in words if token.stems <= idle})
        if not reader.clause(tokens, context, stems(f"{spare} not he she him her")).rest():
            return None
        readings = self._statements.readings(tokens, replace(context, reasons=()), spare)
        readings = [one for one in readings if one.cost < readings[0].cost + MARGIN]
        readings = [one for one in readings if one.said] or readings
        holes = set(variables(readings[0].goal)) if readings else set()
        if holes and context.claim:
            generic = any(token.word in ANYTHING for token in tokens)
            if not generic and completes(context.claim, readings[0].goal, holes):
                return replace(readings[0], goal=context.claim, said=1)
        if not readings or (holes and readings[0].said):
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
