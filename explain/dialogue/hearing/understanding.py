"""From a line of free English to a request. What is not wholly accounted for is asked about, or
answered as a guess that the reply spells out."""

import re
from dataclasses import replace

from proofwalk.explain.dialogue import choices
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.hearing import smallwords, terms
from proofwalk.explain.dialogue.hearing.cells import Cells
from proofwalk.explain.dialogue.hearing.constraints import Constraints
from proofwalk.explain.dialogue.hearing.goals import DOUBTFUL
from proofwalk.explain.dialogue.hearing.guesses import Guesses
from proofwalk.explain.dialogue.hearing.numerals import scaled, signed
from proofwalk.explain.dialogue.hearing.objections import Objections
from proofwalk.explain.dialogue.hearing.proposals import Proposals
from proofwalk.explain.dialogue.hearing.questions import Questions
from proofwalk.explain.dialogue.hearing.reader import (
    MOST_WORDS,
    Reader,
    is_yes_no,
    numbered,
    unclear,
)
from proofwalk.explain.dialogue.hearing.request import Request
from proofwalk.explain.dialogue.hearing.tokens import Token, find, split, stems
from proofwalk.explain.dialogue.hearing.unused import Unused
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.language import english
from proofwalk.ilp import morphology
from proofwalk.prolog.terms import predicate, variables

LONGEST_LINE = 2_000
ANY_MISLABELLED = smallwords.any_of(
    r"^((are|is) (there )?any(thing)?|which|what)( (examples?|cases?|are|is|look))* mislabell?ed"
)
METHOD = re.compile(
    r"\b(?:by|with|using) (?:the )?(xor|euc|gen)(?:lidean|etic)?\b(?: method| search| algorithm)?",
    re.IGNORECASE,
)
NO_NOUNS = ("adjective", "adverb", "participle")
MAY_BE_PERSONAL = (Act.UNCLEAR, Act.GLOBAL, Act.DEFINE, Act.WHETHER, Act.WHY, Act.WHY_NOT)


class Understander:
    """Keeps nothing from line to line, and is safe to share between threads."""

    def __init__(self, explainer: Explainer) -> None:
        self._explainer = explainer
        self._reader = reader = Reader(explainer)
        self._wording, self._glossary = reader.wording, reader.glossary
        self._proposals = Proposals(reader)
        self._questions = Questions(reader, len(explainer.model.clauses))
        self._constraints = Constraints(explainer, self._glossary)
        self._objections = Objections(explainer, reader)
        self._cells = Cells(explainer, reader)
        self._guesses = Guesses(explainer, reader)
        self._unused = Unused(explainer, reader)

    def understand(self, line: str, context: Context) -> Request:
        if len(line) > LONGEST_LINE:
            return self._exactly(line, context)
        line = self._cells.with_fractions(self._cells.with_hours(signed(line)), context)
        request = self._exactly(line, context)
        if request.guessable:
            request = self._respelled(line, context) or request
        amended = self._guesses.amend(request, line, context)
        is_guess = amended is not request and not amended.doubt
        return self._unused.checked(amended, line, context, is_guess)

    def _respelled(self, line: str, context: Context) -> Request | None:
        """The request with "7 million" in digits, and a table's second class as a denial."""
        plain = scaled(line, self._glossary.stems)
        denial = self._cells.with_denial(plain)
        if denial == line:
            return None
        if (request := self._exactly(denial, context)).doubt:
            # A yes-or-no question about one case can be put as that about the first class.
            request = self._exactly(self._cells.with_denial(plain, ""), context)
            is_one_case = request.goal is not None and not variables(request.goal)
            if denial == plain or request.act != Act.WHETHER or not is_one_case:
                return None
        if denial != plain and request.act == Act.WHETHER and request.goal and not request.denied:
            # Its yes or no is about the first class.
            return replace(request, taken=choices.whether(self._explainer, request.goal).text)
        return request

    def _exactly(self, line: str, context: Context) -> Request:
        fits = len(line) <= LONGEST_LINE and line.count("(") + line.count("[") <= 2 * MOST_WORDS
        tokens = self._reader.tokens(line, context) if fits else None
        if tokens is None or len(tokens) > MOST_WORDS:
            limit = f"{MOST_WORDS} words and {LONGEST_LINE:,} characters"
            return unclear(f"That is too long: a question may have {limit}.")
        if all(token.is_mark for token in tokens):
            return Request(Act.HELP) if line.strip() == "?" else unclear("There is no question.")
        if named := METHOD.search(line):
            rest_of_line = METHOD.sub("", line).strip(" ,?.")
            request = self._exactly(f"{rest_of_line}?", context)
            if request.act in (Act.COUNTERFACTUAL, Act.ALTERNATIVE) or not rest_of_line:
                return Request(Act.COUNTERFACTUAL, request.goal, method=named[1].lower())
        if find(ANY_MISLABELLED, tokens)[0]:  # With a case, that would be a correction.
            return Request(Act.REVIEW)
        if definition := terms.asked(self._explainer, line):
            return definition
        if correction := self._objections.read(line, tokens, context):
            return correction
        is_case = any(predicate(token.term or "") in self._reader.targets for token in tokens)
        if not is_case and (constraint := self._constraints.read(line, context)):
            return constraint
        number, rest = numbered(smallwords.CHOICE, tokens)
        # The numbers that a reader sees beside an answer are those of its reasons.
        is_reason = context.act == Act.WHY and find(smallwords.REASON, tokens)[0]
        if (
            number is not None
            and not is_reason
            and not self._reader.clause(rest, context, stems("pick choose take go")).rest()
        ):
            if not (0 < number <= len(context.choices) or (number == -1 and context.choices)):
                return unclear("No choice has that number.")
            choice = context.choices[number - (number > 0)]
            return replace(self._exactly(choice, replace(context, choices=())), chosen=choice)
        request = self._request(tokens, context)
        if not request.doubt:
            # "But it is heavy, so why not?" states a fact, and asks about the focus.
            objects = context.goal and find(smallwords.OBJECTION, tokens)[0]
            is_fact = predicate(request.goal or "") not in self._reader.targets
            is_aside = objects and (is_fact or self._questions.is_contrary(request))
            return Request(Act.WHY_NOT) if is_aside else request
        request = (
            self._after_talk(tokens, context)
            or self._of_any_case(tokens, context)
            or self._renamed(line, tokens, context)
            or request
        )
        sound = (
            c
            for c in request.candidates
            if not self._request(self._reader.tokens(c, context), context).doubt
        )
        return replace(request, candidates=tuple(sound))

    def _request(self, tokens: list[Token], context: Context) -> Request:
        if proposal := self._proposals.request(tokens, context):
            return proposal
        request = self._questions.request(tokens, context)
        personal = self._reader.personal(tokens, context)
        if personal != tokens and request.act in MAY_BE_PERSONAL:
            own = self._questions.request(personal, context)
            return request if own.goal is None else own
        return request

    def _after_talk(self, tokens: list[Token], context: Context) -> Request | None:
        """The request after small talk, or the question after a remark on the task."""
        stops = [at for at, token in enumerate(tokens[:-2]) if token.word in ",.!?;:—"]
        for at in stops[:3]:
            talk, rest = self._reader.clause(tokens[:at], Context()), tokens[at + 1 :]
            topical = any(token.stems & self._glossary.stems for token in talk.rest())
            if topical or any(not mention.weak for mention in talk.mentions):
                named = tuple(term for m in talk.mentions if not m.weak for term in m.terms)
                stated = (r.goal for r in talk.readings()[:1] if r.cost < 2 * DOUBTFUL)
                request = self._request(rest, Context(next(stated, None), things=named))
                asks = request.act in (Act.WHY, Act.WHY_NOT) or is_yes_no(rest)
                if asks and request.goal is not None and not variables(request.goal):
                    return request
                continue
            request = self._request(rest, context)
            leans = any(token.word in smallwords.PRONOUNS for token in rest)
            if request.act not in (Act.UNCLEAR, Act.ACCEPT, Act.REJECT) and not leans:
                return request
        return None

    def _of_any_case(self, tokens: list[Token], context: Context) -> Request | None:
        """The reader's own noun for a case does no harm in "when is a dish spicy?"."""
        nouns = [t for t in self._reader.strange(tokens) if t.word.isalpha() and t.raw.islower()]
        if len(nouns) != 1 or english.word_class(morphology.without_s(nouns[0].word)) in NO_NOUNS:
            return None
        at = tokens.index(nouns[0])
        if at and tokens[at - 1].word in smallwords.BEFORE_A_NOUN:
            mended = [*tokens[:at], *split(self._glossary.case), *tokens[at + 1 :]]
            request = self._request(mended, context)
            if request.act in (Act.GLOBAL, Act.NEAR_MISS) and request.thing is None:
                return request
        return None

    def _renamed(self, line: str, tokens: list[Token], context: Context) -> Request | None:
        """The questions that `line` would be with a known name in place of an unknown one."""
        strange = self._reader.strange(tokens)
        if len(strange) != 1:
            return None
        at, questions = tokens.index(strange[0]), []
        for name in self._glossary.nearest(strange[0].word):
            label = self._wording.name(name)
            mended = [*tokens[:at], *split(label), *tokens[at + 1 :]]
            if not self._request(mended, context).doubt:
                word = rf"(?<!\w){re.escape(strange[0].raw)}(?!\w)"
                questions.append(label.join(re.split(word, line.strip(), maxsplit=1)))
        return unclear(self._reader.doubt(tokens), *questions) if questions else None
