"""What can be made out in a line with unknown words: its things, its case and its one feature."""

from contextlib import suppress
from datetime import date
from functools import cached_property

from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.hearing import cues, smallwords
from proofwalk.explain.dialogue.hearing.gist import NAME, OTHER, is_familiar
from proofwalk.explain.dialogue.hearing.glossary import LIGHT
from proofwalk.explain.dialogue.hearing.goals import DOUBTFUL
from proofwalk.explain.dialogue.hearing.reader import MARGIN, Reader, numbered
from proofwalk.explain.dialogue.hearing.rewording import MEASURES
from proofwalk.explain.dialogue.hearing.statements import Doubt, Statements
from proofwalk.explain.dialogue.hearing.tokens import TERM, Token, find, root, split, stems
from proofwalk.explain.facts.changes import Change
from proofwalk.explain.facts.goals import anything, with_argument
from proofwalk.explain.language import english
from proofwalk.ilp import morphology
from proofwalk.prolog.terms import Predicate, Term, arguments, predicate, variables

_BREAKS = (",", ";", ".", "!", "?", ":", "so", "but", "yet", "when", "if")
_ASKS = smallwords.any_of("why|how|what|which|who|where|explain|reason")
_AMOUNT = smallwords.any_of(r"how (?!come|do|can|could|would|might|to)\w+")
_ORDINAL = smallwords.any_of(
    rf"({'|'.join(word for word in smallwords.NUMBERS if word[-2:] in ('st', 'nd', 'rd', 'th'))})"
)
_INEXACT = smallwords.any_of(
    r"by|more|less|extra|fewer|(over|under|above|below|beyond|past|least|most|than)(?= \d)"
)
_BECOMES = smallwords.any_of("to|into|became|turned")
_POINTING = (*smallwords.PRONOUNS, *smallwords.POINTERS, "i", "my")
_VERBS = ("is", "was", "has", "had", "does", "did", "got", "gets", "can", "never")
_SMALL = LIGHT | smallwords.IDLE


class Sketch:
    def __init__(self, reader: Reader, line: str, context: Context) -> None:
        self._reader, self._glossary, self.context = reader, reader.glossary, context
        self._tokens = tokens = reader.tokens(line, context, reworded=False)
        mentions = [m for m in reader.clause(tokens, context).mentions if m.terms and not m.weak]
        self._named = [m for m in mentions if not m.pronoun and not variables(m.terms[0])]
        # In "Tom is seen by Ann", Ann comes first.
        self._named.sort(key=lambda mention: self._before(mention.span.start) != "by")
        self._ids = {at for at in range(len(tokens)) if reader.is_row(tokens, at)}
        things = (
            m.terms[0]
            for m in self._named
            if not isinstance(m.terms[0], int | float | date) or m.span[-1] in self._ids
        )
        self.things = [*dict.fromkeys(things)]
        terms = dict.fromkeys(mention.terms[0] for mention in self._named)
        self.numbers = [term for term in terms if term not in self.things]
        self.asks_amount = bool(find(_AMOUNT, tokens)[0])
        compares = any(english.is_comparative(token.word) for token in tokens)
        self.is_inexact = bool(self.numbers) and (compares or bool(find(_INEXACT, tokens)[0]))
        self.is_denied = sum(t.word in ("not", "never", "no") for t in tokens) % 2 == 1

    @cached_property
    def _strange(self) -> list[Token]:
        return self._reader.strange(self._tokens)

    @property
    def outline(self) -> list[Token]:
        """The line as `gist` takes it."""
        names = {at for m in self._named if m.terms[0] in self.things for at in m.span}
        own = self._glossary.stems - _SMALL
        return [
            Token(NAME if at in names else OTHER if token.stems & own else token.word, "")
            for at, token in enumerate(self._tokens)
        ]

    def may_mean_another(self, goal: Term | None) -> bool:
        """Whether an unknown word may name a thing, where `goal` has one that is not named."""
        unnamed = {t for t in arguments(goal or "") if t not in self.things and not variables(t)}
        if goal is not None and not unnamed:
            return any(map(self._is_name, self._strange))
        unnamed.discard(self._reader.classes.label(goal or ""))
        points = sum(token.word in _POINTING for token in self._tokens) >= max(len(unnamed), 1)
        for token in self._strange:
            kind = english.word_class(morphology.without_s(token.word))
            is_noun = kind in ("thing", "person", "stuff") and not points
            if self._is_name(token) or is_noun or not (kind or is_familiar(token) or points):
                return True
        return bool(self.numbers and not (self.things or points or self.feature))

    def _is_name(self, token: Token) -> bool:
        """Whether it is written as a name or an id is, or stands where a person would."""
        at = self._tokens.index(token)
        is_capital = token.raw.istitle() and self._before(at) not in ("", ".", "!", "?")
        is_id = token.word[0].isalpha() and token.word[-1].isdigit()
        is_subject = any(after.word in _VERBS for after in self._tokens[at + 1 : at + 2])
        is_party = is_subject or (self._before(at) == "for" and not is_familiar(token))
        return is_capital or is_id or (is_party and not self.things)

    def _before(self, at: int) -> str:
        return self._tokens[at - 1].word if at else ""

    def says_only(self, goal: Term | None) -> bool:
        """Whether it has no unknown word and no other thing, either of which may matter."""
        return not self._strange and {*self.things, *self.numbers} <= {*arguments(goal or "")}

    def says(self, *words: str) -> bool:
        return any(token.word in words for token in self._tokens)

    @cached_property
    def case(self) -> Term | None:
        """The model's question on the things named, with the rest as in view."""
        return self._case(is_open=False)

    @property
    def open_case(self) -> Term | None:
        """Likewise, with the rest left open."""
        return self._case(is_open=True)

    def _case(self, is_open: bool) -> Term | None:
        reader, claim = self._reader, self.context.claim
        is_list = claim and variables(claim) and predicate(claim) in reader.targets
        before = claim if is_list else reader.case_in_view(self.context)
        if reader.targets[1:] and not before:
            return None
        key = predicate(before) if before else reader.targets[0]
        goal, label = anything(*key), reader.classes.places.get(key)
        kinds, left = self._glossary.types(goal), [*self.things, *self.numbers]
        if before and not (is_open or is_list or self._is_new(before)):
            return before
        if is_open and self.says("he", "she", "him", "her"):
            left += [*arguments(before or ""), *self.context.things][:1]
        for at, kind in enumerate(kinds):
            fitting = [one for one in left if one in self._glossary.members[kind]]
            if len(fitting) == 1 and kinds[at:].count(kind) > 1:
                return None  # It could stand in either place.
            if fitting:
                goal = with_argument(goal, at, fitting[0])
                left.remove(fitting[0])
            elif not is_open and at != label:
                if not before or variables(arguments(before)[at]):
                    return None
                goal = with_argument(goal, at, arguments(before)[at])
        return goal

    def _fitting(self, case: Term) -> list[Term]:
        """The things named that could stand in `case`."""
        members = [self._glossary.members[kind] for kind in self._glossary.types(case)]
        return [thing for thing in self.things if any(thing in each for each in members)]

    def _is_new(self, case: Term) -> bool:
        named = self._fitting(case)
        return named != [thing for thing in dict.fromkeys(arguments(case)) if thing in named]

    def rival(self, case: Term) -> Term | None:
        """Another thing that is named, and could stand in `case`."""
        return next((one for one in self._fitting(case) if one not in arguments(case)), None)

    def goal(self) -> Term | None:
        """What the part that asks would state without its unknown words."""
        parts: list[list[Token]] = [[]]
        for token in self._tokens:
            if token.word in _BREAKS:
                parts.append([])
            parts[-1].append(token)
        parts = [part for part in parts if not all(token.is_mark for token in part)]
        part = next((part for part in reversed(parts) if find(_ASKS, part)[0]), parts[-1])
        known = [token for token in part if token not in self._strange]
        spare = stems(" ".join(cues.WORDS)) - self._glossary.stems
        readings = self._reader.clause(known, self.context, spare).readings()
        near = [r for r in readings if r.cost < min(DOUBTFUL, readings[0].cost + MARGIN) and r.said]
        near = [r for r in near if not self._is_type(predicate(r.goal))]
        return near[0].goal if len(near) == 1 and self.has_word_of(near[0].goal) else None

    def _is_type(self, key: Predicate) -> bool:
        return key[1] == 1 and key[0] in self._glossary.typed

    def has_word_of(self, goal: Term) -> bool:
        heard = {root(stem) for token in self._tokens for stem in token.stems - _SMALL}
        return bool(heard & self._glossary.roots_of[predicate(goal)])

    @cached_property
    def feature(self) -> Predicate | None:
        """The one predicate but the target of which the line has most words."""
        words = [token.word for token in self._tokens]
        implied = (noun for noun, ways in MEASURES.items() if {*words} & {*ways.split("|")})
        rest = (t for at, t in enumerate(self._tokens, 1) if at not in self._ids)
        scores = self._reader.named([*rest, *split(" ".join(implied))])
        scores = {key: score for key, score in scores.items() if not self._is_type(key)}
        best = [key for key, score in scores.items() if score == max(scores.values()) >= 1]
        return best[0] if len(best) == 1 else None

    def fact(self, key: Predicate | None = None) -> Term | None:
        """A predicate's goal about the thing that is named or in view, with its value open."""
        if not (key := key or self.feature):
            return None
        goal = anything(*key)
        members = self._glossary.members[self._glossary.types(goal)[0]] if key[1] else ()
        things = (*self.things, *arguments(self.case or ""), *self.context.things)
        owner = next((thing for thing in things if thing in members), None)
        return None if owner is None else with_argument(goal, 0, owner)

    def change(self, case: Term) -> Change | None:
        """The one fact that would be otherwise. What is named and is so would not be so."""
        values = [one for one in (*self.numbers, *self.things) if one not in arguments(case)]
        values = values + [*arguments(case)] * bool(self.feature and len(values) == 1)
        keys = [self.feature] if self.feature else self._glossary.ranked
        valued = (self._valued(key, values) for key in keys if key not in self._reader.targets)
        if len(facts := [fact for fact in valued if fact is not None]) != 1:
            return None
        [fact], statements = facts, Statements(self._reader)
        stated = [Token(TERM, "", fact)]
        if self._reader.knowledge.is_stated(fact):
            if find(_BECOMES, self._tokens)[0]:
                return None
            stated += split("not")
        with suppress(Doubt):
            return statements.change(stated, self.context, False)
        return None

    def _valued(self, key: Predicate, values: list[Term]) -> Term | None:
        """The fact of `key` that has the only one of `values` to fit it, if it needs one."""
        knowledge, goal = self._reader.knowledge, self.fact(key)
        if goal is None or key[1] > 2 or not (seen := knowledge.facts(anything(*key), 1)):
            return None
        if key[1] == 1:
            return goal if key == self.feature else None
        if key[0] in self._reader.wording.vocabulary.flags:
            is_so = knowledge.is_stated(with_argument(goal, 1, "yes"))
            return with_argument(goal, 1, "no" if is_so else "yes") if key == self.feature else None
        if isinstance(sample := arguments(seen[0])[1], int | float | date):
            fitting = [] if self.is_inexact else self.numbers
            fitting = [value for value in fitting if value in values]
            fitting = [v for v in fitting if isinstance(v, date) == isinstance(sample, date)]
        else:
            members = self._glossary.members[self._glossary.types(goal)[1]]
            fitting = [v for v in values if v in members and v != arguments(goal)[0]]
            fitting = [value for value in fitting if value in self.things] or fitting
        return with_argument(goal, 1, fitting[0]) if len(fitting) == 1 else None

    def number(self) -> int | None:
        """That of the rule or the reason that the line points at, with -1 for the last."""
        patterns = smallwords.RULE, smallwords.REASON, _ORDINAL
        return next(filter(None, (numbered(each, self._tokens)[0] for each in patterns)), None)

    def reasons(self) -> list[int]:
        """The indexes of the reasons in view that the line points at best."""
        reasons = self.context.reasons
        if (number := self.number()) and 0 < number <= len(reasons):
            return [number - 1]
        named = {*self.things, *self.numbers} - set(arguments(self.context.goal or ""))
        scores = [(predicate(r) == self.feature) + len(named & {*arguments(r)}) for r in reasons]
        return [at for at, score in enumerate(scores) if score == max(scores) > 0]
