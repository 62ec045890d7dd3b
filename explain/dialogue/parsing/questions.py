"""One composer for each kind of question about a case, a rule or a word."""

import re
from collections.abc import Callable
from dataclasses import replace

from proofwalk.explain.contrast.because import Cause
from proofwalk.explain.dialogue import queries
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.parsing.forms import roots
from proofwalk.explain.dialogue.parsing.goals import Statement
from proofwalk.explain.dialogue.parsing.grammar import Intent
from proofwalk.explain.dialogue.parsing.mentions import Linked
from proofwalk.explain.dialogue.parsing.phrases import Phrases, between, nth, numbered, without
from proofwalk.explain.dialogue.parsing.subjects import Subjects, Unfit
from proofwalk.explain.dialogue.queries import Query
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import is_negation, negation, positive
from proofwalk.explain.language.messages import chat
from proofwalk.prolog.terms import Predicate, Term, arguments, predicate, variables

_RULE = Phrases("rule|clause")
_REASON = Phrases("reason|point|step|condition|premise|part|item|fact|line, ^ number")
_NOT = Phrases("not|no|never")
_WHO = Phrases("who|whom|which|what|list")
_YES_OR_NO = Phrases("^ is|does|has|can, ^ and is|does|has|can, is|does it|he|she")
_ANY_CASE = Phrases("something|anything|someone|anyone|things, generally, in general")
_ANOTHER = Phrases("another|next|different, one more")
_COUNTS = Phrases("how many")
_INDEFINITE = Phrases("a")
_VERSUS = Phrases(
    "rather than, instead of, but|and not, but|and|while|whereas|versus|vs|with|to|from"
)
_BECAUSE = Phrases(
    "because of, because, due to, depend on, anything|something to do with, matter that|if|whether"
)
_CITING = Phrases("^ does the model use, ^ is it the")
_MATTERS = Phrases("matter|relevant|important, make a|any difference, play a|any part|role")
_NEEDED = Phrases("have|need to be, have|need to, need, be $")
_REFUSED = Phrases("refused|rejected|declined|denied, turned down")
_METHOD = Phrases("by|with|using _ xor|euc|euclidean|gen|genetic")
_DEGREES = "high low old young big small large much many few little enough long short far"


class Questions:
    """Composes the query for an intent, or raises `Unfit` if any of the line is left over."""

    def __init__(self, explainer: Explainer, context: Context, intent: Intent) -> None:
        self._explainer, self._context, self._line = explainer, context, intent.line
        self._label, self._spare = intent.label, intent.spare
        self._is_guess = intent.is_guess
        self._subjects = Subjects(explainer, context, intent.spare)
        self._passage = self._subjects.passage(intent.line)

    def query(self) -> Query:
        if self._label in _NUMBERED and (pointed := self._pointed()):
            return pointed
        if self._label in BARE and not self._passage.rest():
            return BARE[self._label]
        if self._label not in _COMPOSERS:
            raise Unfit
        return _COMPOSERS[self._label](self)

    def verdict(self) -> Query:
        things, context = self._passage.things(), self._context
        is_lone = len(self._passage.referents) == 1 and not self._line.of("target", "column")
        if things and not self._is_guess and _YES_OR_NO(self._line):
            if not any(one.said and not variables(one.goal) for one in self._passage.sure()):
                raise Unfit
        elif things and is_lone and not self._is_guess:
            if not self._explainer.knowledge.knows(things[0]):
                raise Unfit
            # After a yes or a no, "p2?" asks the same of p2.
            if not (context.goal and context.act == Act.WHETHER and self._line.text[-1] == "?"):
                return queries.Define(thing=things[0])
        line = _unbounded(self._line)  # The value itself answers "does she earn over 2000?".
        bounds = line != self._line
        found = self._stated(line)
        is_verdict = self._explainer.is_target(found.goal)
        if bounds and (
            is_verdict or not variables(found.goal) or variables(arguments(found.goal)[:1])
        ):
            raise Unfit
        if _COUNTS(line) and (is_verdict or self._explainer.wording.vocabulary.column(found.goal)):
            raise Unfit  # That is a question about a group.
        if not found.said and variables(found.goal) and not things and not self._line.tokens[2:]:
            return self._about(predicate(found.goal))
        if not found.negated:
            return queries.Whether(found.goal)
        if variables(found.goal) and _WHO(self._line):
            return queries.WhichFail(found.goal)
        if _NOT(self._line) <= {1} and _NOT(self._line):  # "Doesn't he…?" expects a yes.
            return queries.Whether(found.goal)
        if is_verdict and re.search(r"rejected|refused|declined|denied", line.words()):
            return queries.WhyNot(found.goal)  # It presumes a refusal.
        return queries.Whether(negation(found.goal))

    def follow_up(self) -> Query:
        """It repeats the last question with another thing put in, and presumes nothing."""
        act, things = self._context.act, self._passage.things()
        if _YES_OR_NO(self._line) or act not in (
            Act.WHY,
            Act.WHY_NOT,
            Act.DEFINE,
            Act.COUNTERFACTUAL,
        ):
            return queries.Whether(self._stated(self._line, False).goal)
        if act == Act.DEFINE and things:
            return self.define()
        found = self._stated(self._line, False)
        if act == Act.COUNTERFACTUAL:
            return queries.Counterfactual(found.goal)
        if act == Act.DEFINE or self._subjects.holds(found.goal) != (act == Act.WHY):
            return queries.Whether(found.goal)
        return self._why(replace(found, negated=act == Act.WHY_NOT))

    def why(self) -> Query:
        found, context = self._subjects.statement(self._line, True), self._context
        if found is None:
            is_denied = _NOT(self._line) or self._label == "why-not"
            return queries.WhyNot() if is_denied else queries.DrillDown()
        if self._label == "why-not":
            found = replace(found, negated=not found.negated)
        things, key = self._passage.things(), predicate(found.goal)
        if self._label == "reason" and things and found.goal not in context.reasons:
            return self.define()
        if variables(found.goal) and not found.named:
            meant = [one for one in context.reasons if predicate(positive(one)) == key]
            case = self._subjects.verdict()
            is_general = _ANY_CASE(self._line) or found.said or _INDEFINITE(self._line)
            is_general = is_general or any(t.word in ("are", "do") for t in self._line.tokens)
            if self._label == "reason" and not meant and self._context.reasons:
                raise Unfit
            if is_general or not (meant or predicate(case or "") == key):
                return self._about(key)
            found = replace(found, goal=meant[0] if meant else case or "")
        return self._why(found)

    def alternative(self) -> Query:
        found = self._stated(self._line)
        return (queries.Whether if variables(found.goal) else queries.Alternative)(found.goal)

    def rules(self) -> Query:
        if things := self._passage.things():
            return queries.Rules(thing=_only(things))
        if feature := self._passage.feature():
            return queries.Rules(predicate=feature)
        # The reader's own noun for a case does no harm in "when is a dish spicy?".
        nouns = {min(articles) + 1} if (articles := _INDEFINITE(self._line)) else set()
        nouns -= {at for one in self._line.mentions for at in range(one.start, one.end)}
        found = self._stated(without(self._line, nouns))
        if isinstance(label := self._explainer.classes.label(found.goal), str) and variables(
            found.goal
        ):
            return queries.Rules(thing=label)
        if found.named:
            return queries.Whether(found.goal) if variables(found.goal) else self._why(found)
        return queries.Rules(predicate=predicate(found.goal))

    def define(self) -> Query:
        if re.match(r"(?i)\W*who (is an?|are)\b", self._line.text) and not self._line.of("case"):
            raise Unfit
        words = roots(self._line.words()) - roots(f"{self._spare} a the do you by of in exactly")
        for name, scale in self._explainer.scales.items():
            terms = [term for term in scale.terms if words - roots(scale.noun) == roots(term)]
            if terms or words in (roots(name), roots(scale.noun)):
                is_named = not terms or roots(scale.noun) <= words
                return queries.Define(
                    None, next(iter(terms), None), (name, 2) if is_named else None
                )
        pronouns = [one.terms[0] for one in self._passage.referents if one.terms and not one.weak]
        if (things := self._passage.things()) is not None and (things or pronouns):
            return queries.Define(thing=_only(things or pronouns))
        if words == roots("has") and self._explainer.knowledge.own(("has", 2)):
            return queries.Define(predicate=("has", 2))
        if not self._passage.rest():
            return queries.DrillDown()
        feature = self._passage.feature()
        if feature and not any(one.said for one in self._passage.sure()):
            return self._about(feature)
        found = self._stated(self._line)
        if found.said or things or self._line.text.lower().startswith("who"):
            raise Unfit
        return self._about(predicate(found.goal))

    def picture(self) -> Query:
        subject: queries.Define | queries.DrillDown
        if things := self._passage.things():
            subject = queries.Define(thing=_only(things))
        elif (found := self._stated(self._line)).said or not variables(found.goal):
            subject = queries.DrillDown(found.goal)
        elif self._label == "show":
            return self._about(predicate(found.goal))
        else:
            subject = queries.Define(predicate=predicate(found.goal))
        if self._label == "show" and variables(subject.goal or ""):
            return queries.Whether(subject.goal)
        return queries.Picture(subject, self._label == "words")

    def counterfactual(self) -> Query:
        method = next(
            (self._line.tokens[at].word[:3] for at in sorted(_METHOD(self._line))[-1:]), None
        )
        line = without(self._line, _METHOD(self._line) | _REFUSED(self._line))
        asked, wish = _halves(_NEEDED, line)
        subjects = self._about_verdict("method search get")
        # "How high would her income have to be?" asks for a change to that alone.
        feature = subjects.passage(asked, _DEGREES).feature() if _NEEDED(line) else None
        found, goal = subjects.statement(wish if feature else line), self._subjects.verdict()
        if found and variables(found.goal) and not found.named:
            if _ANY_CASE(line) or predicate(goal or "") != predicate(found.goal):
                return self._about(predicate(found.goal))
            label = self._explainer.classes.label(found.goal)
            is_class = goal and isinstance(label, str)
            named = (
                self._explainer.classes.with_label(goal or "", label or "") if is_class else goal
            )
            found = replace(found, goal=named or "", said=1)
        goal = found.goal if found else goal
        denied = bool(found and found.negated) != bool(_REFUSED(self._line))
        # What is wished for may be so already, and then there is nothing to change.
        is_wish = goal and ((found and found.said) or denied or self._label == "way-out")
        if is_wish and self._subjects.holds(goal or "") != denied:
            if self._label == "way-out":
                raise Unfit
            return queries.Whether(goal)
        if goal is None and self._label == "way-out":
            raise Unfit
        is_focus = not (found or feature) and goal == self._context.claim
        return queries.Counterfactual(None if is_focus else goal, method, feature)

    def near_miss(self) -> Query:
        """In "why Tom but not Maria", Maria is the `other` to compare with."""
        first, second = _halves(_VERSUS, self._line)
        subjects = self._about_verdict()
        nouns = {at for one in first.of("noun") for at in range(one.start, one.end)}
        found = subjects.statement(without(first, nouns))
        goal = found.goal if found and (found.named or not variables(found.goal)) else None
        goal = goal or self._subjects.verdict()
        said = " ".join(second.said(one) for one in second.of("target", "noun"))
        things = subjects.passage(second, said).things()
        if things is None:
            raise Unfit
        if not things and second.words().startswith("me"):
            things = [*arguments(self._context.claim or "")[:1]]
        things = [thing for thing in things if thing not in arguments(goal or "")] or things
        goal = None if found is None and goal == self._context.claim else goal
        other = _only(things) if things else None
        return queries.NearMiss(goal, other, another=bool(_ANOTHER(first)))

    def because(self) -> Query:
        line, subjects = _unbounded(self._line), self._about_verdict()
        claim, cited = _halves(_BECAUSE if _BECAUSE(line) else _CITING, line)
        if not subjects.passage(cited).rest():
            cited, claim = _halves(_MATTERS, line)
        found = subjects.statement(without(claim, _REFUSED(claim) | _NOT(claim)))
        named = found.goal if found and not variables(found.goal) else None
        goal = named or self._subjects.verdict()
        things = arguments(goal or "")
        things = (*arguments(self._context.goal or "")[:1], *things) if not named else things
        subjects = Subjects(self._explainer, Context(things=things, claim=goal), self._spare)
        passage = subjects.passage(cited)
        feature = subjects.passage(cited, f"{_DEGREES} not").feature()
        stated, is_focus = passage.sure(), not named and goal == self._context.claim
        if feature and not any(not variables(one.goal) for one in stated):
            is_general = not named and not self._context.claim
            return queries.Because(None if is_focus or is_general else goal, Cause(None, feature))
        is_noun = line.words().find("because of") >= 0
        if (
            (concepts := passage.things())
            and is_noun
            or concepts
            and all(one.said < 2 and variables(one.goal) for one in stated)
        ):
            return queries.Because(None if is_focus else goal, Cause(concept=_only(concepts)))
        stated = [one for one in passage.statements() if one.is_sure]
        stated = [one for one in stated if one.cost < stated[0].cost + 0.35]
        if not stated:
            raise Unfit
        true = [one for one in stated if stated[1:] and subjects.holds(one.goal) != one.negated]
        fact = subjects.only(true or passage.sure())
        cause = Cause(negation(fact.goal) if fact.negated else fact.goal)
        if variables(fact.goal) and fact.said < 2 and not fact.negated:
            cause = Cause(predicate=predicate(fact.goal))
        return queries.Because(None if is_focus else goal, cause)

    def _pointed(self) -> Query | None:
        """The query if the line points at a rule or a reason by its number."""
        context, draws = self._context, self._label in ("picture", "words")
        nouns = _RULE if _RULE(self._line) else _REASON
        number, rest = numbered(self._line, nouns)
        if context.reasons and (bare := re.fullmatch(r"\W*(\d\d?)\W*", self._line.text)):
            number, rest = int(bare[1]), between(rest, 0, 0)
            if number > len(context.reasons) and self._explainer.knowledge.knows(bare[1]):
                return None  # It is a row's id.
        if number is None or self._subjects.passage(rest, "not apply" * (nouns is _RULE)).rest():
            return None
        pointed: queries.OneRule | queries.DrillDown
        if nouns is _RULE and number in context.missed and "why" in self._line.text.lower():
            return queries.DrillDown(reason=context.missed.index(number))
        if nouns is _RULE:
            pointed = queries.OneRule(number if number >= 0 else len(self._explainer.rules))
        elif indexes := nth(range(len(context.reasons)), number):
            pointed, draws = queries.DrillDown(reason=indexes[0]), draws or self._label == "show"
        else:
            return queries.Unclear(chat.NO_SUCH_NUMBER)
        return queries.Picture(pointed, self._label == "words") if draws else pointed

    def _stated(self, line: Linked, among_reasons: bool = False) -> Statement:
        if found := self._subjects.statement(line, among_reasons):
            return found
        raise Unfit

    def _about_verdict(self, spare: str = "") -> Subjects:
        """After a fact has been looked up, a question of cause is still about the verdict."""
        case = self._subjects.verdict()
        context = replace(self._context, goal=case, claim=case, reasons=())
        return Subjects(self._explainer, context, f"{self._spare} {spare}")

    def _about(self, key: Predicate) -> Query:
        is_target = key in self._explainer.model.task.targets
        return queries.Rules(predicate=key) if is_target else queries.Define(predicate=key)

    def _why(self, found: Statement) -> Query:
        for index, reason in enumerate(self._context.reasons):
            is_same = arguments(positive(reason)) == arguments(found.goal)
            is_same = is_same and self._explainer.wording.are_alike(positive(reason), found.goal)
            if reason == found.goal or (is_same and is_negation(reason) == found.negated):
                return queries.DrillDown(reason, index)
        return queries.WhyNot(found.goal) if found.negated else queries.Why(found.goal)


def _unbounded(line: Linked) -> Linked:
    """`line` without a bound such as "over 2000"."""
    bound = line.of("comparison", "number") if line.of("comparison") and line.of("number") else []
    return without(line, {at for one in bound for at in range(one.start, one.end)})


def _only(things: list[Term]) -> Term:
    if things[1:]:
        raise Unfit
    return things[0]


def _halves(joints: Phrases, line: Linked) -> tuple[Linked, Linked]:
    """The parts of `line` before and after the first of the `joints`."""
    places = joints(line)
    start = end = min(places, default=len(line.tokens))
    while end in places:
        end += 1
    return between(line, 0, start), between(line, end, len(line.tokens))


_NUMBERED = ("rules", "why", "reason", "define", "picture", "show", "words", "follow-up", "verdict")
BARE: dict[str, Query] = {
    "alternative": queries.Alternative(),
    "example": queries.Example(),
    "importance": queries.Importance(),
    "negative": queries.Example(positive=False),
    "picture": queries.Picture(),
    "rules": queries.Rules(),
    "scores": queries.Scores(),
    "show": queries.Picture(),
    "words": queries.Picture(in_words=True),
}
_COMPOSERS: dict[str, Callable[[Questions], Query]] = {
    "alternative": Questions.alternative,
    "because": Questions.because,
    "define": Questions.define,
    "follow-up": Questions.follow_up,
    "near-miss": Questions.near_miss,
    "rules": Questions.rules,
    "verdict": Questions.verdict,
    **dict.fromkeys(("counterfactual", "way-out"), Questions.counterfactual),
    **dict.fromkeys(("picture", "show", "words"), Questions.picture),
    **dict.fromkeys(("why", "why-not", "reason"), Questions.why),
}
