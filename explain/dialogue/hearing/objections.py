"""Reads the lines that correct the model: a verdict, a fact, or what a rule may or must use."""

from contextlib import suppress
from dataclasses import replace

from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.hearing import faults, smallwords
from proofwalk.explain.dialogue.hearing.reader import Reader, numbered, unclear
from proofwalk.explain.dialogue.hearing.request import Request
from proofwalk.explain.dialogue.hearing.requirements import Requirements
from proofwalk.explain.dialogue.hearing.statements import Doubt, Statements
from proofwalk.explain.dialogue.hearing.tokens import Token, find, split, without
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import with_argument
from proofwalk.ilp.task.correction import Correction
from proofwalk.prolog.terms import Term, arguments, compound, predicate, variables


class Objections:
    def __init__(self, explainer: Explainer, reader: Reader) -> None:
        self._explainer, self._reader, self._statements = explainer, reader, Statements(reader)
        self._requirements = Requirements(explainer, reader)
        self._text = reader.knowledge.text

    def read(self, line: str, tokens: list[Token], context: Context) -> Request | None:
        """None if `line` is about something else."""
        plain = split(line)  # Mending its spelling could turn a cue into one of the task's words.
        if find(faults.CORRECTIONS, plain)[0] and not find(faults.WRONG, plain)[0]:
            return self._of_corrections(plain)
        if find(faults.ASKS, plain)[0] or line.rstrip().endswith("?"):
            return None
        # In a negotiation, "it has to be cheap" limits the offers.
        bargains = (context.made or context.limits) and not find(faults.OF_THE_MODEL, plain)[0]
        if bargains and not find(faults.SHOULD, plain)[0]:
            return None
        number, tokens = numbered(faults.RULE, tokens)
        here, places = find(faults.THIS_RULE, tokens)
        wrong, lead = find(faults.WRONG, tokens)
        tokens = without(tokens, places | lead)
        try:
            if find(faults.FORBIDS, tokens)[0] or find(faults.FORBIDS, plain)[0]:
                rule = self._rule(number, line, context) if number is not None or here else 0
                found = self._forbidden(tokens, rule)
            else:
                found = self._labels(tokens, context, bool(wrong))
                if bargains and not found:
                    return None
                if not found and self._requirements.are_in(tokens, number is not None):
                    rule = self._rule(number, line, context)
                    found = [self._requirements.read(tokens, rule, context)]
                elif not found and (wrong or find(faults.CONTRASTS, tokens)[0]):
                    found = self._facts(tokens, context)
        except Doubt as doubt:
            return unclear(*doubt.args)
        return Request(Act.CORRECT, corrections=(*dict.fromkeys(found),)) if found else None

    def _of_corrections(self, tokens: list[Token]) -> Request:
        kept = self._explainer.model.record.corrections
        if not (kept and find(faults.UNDOES, tokens)[0]):
            return Request(Act.CORRECT, listed=True)
        if find(faults.ALL, tokens)[0]:
            return Request(Act.CORRECT, undone=(*kept,))
        number = numbered(faults.NTH, tokens)[0]
        if number is None and kept[1:] and not find(faults.LATEST, tokens)[0]:
            lines = (f"Undo correction {n}" for n, _ in enumerate(kept, 1))
            return unclear("Which correction do you mean?", *lines)
        if number in (None, -1):
            number = len(kept)
        if not number or not 0 < number <= len(kept):
            return unclear("No correction has that number.", "List the corrections")
        return Request(Act.CORRECT, undone=(kept[number - 1],))

    def _rule(self, number: int | None, line: str, context: Context) -> int:
        count = len(self._explainer.rules)
        if number is None:
            number = context.rule or (1 if count <= 1 else None)
        if number is None:
            line = line.strip()
            lines = (f"In rule {n}: {line}" for n in range(1, count + 1))
            raise Doubt("Which rule do you mean?", *lines)
        number = count if number == -1 else number
        if not 0 < number <= count:
            raise Doubt("No rule has that number.", "What are the rules?")
        return number

    def _forbidden(self, tokens: list[Token], rule: int) -> list[Correction]:
        clause = self._explainer.rules[rule - 1].clause if rule else None
        usable = {mode.predicate for mode in self._explainer.model.task.modes}
        found: list[Correction] = []
        for part in _parts(without(tokens, find(faults.FORBIDS, tokens)[1]), "and or nor"):
            scores = {k: score for k, score in self._reader.named(part).items() if k in usable}
            best = [key for key, score in scores.items() if score == max(scores.values()) > 0]
            if best[1:] or (not best and self._reader.strange(part) and not found):
                place = f" in rule {rule}" if rule else ""
                lines = (f"Do not use {name}/{arity}{place}" for name, arity in best or scores)
                raise Doubt("Which of the things that rules may use do you mean?", *lines)
            found += [Correction("forbid", self._text(compound("/", *key)), clause) for key in best]
        return found

    def _labels(self, tokens: list[Token], context: Context, wrong: bool) -> list[Correction]:
        """ "That is wrong, it does not", "Argo should hunt Tom", "mark Tom as negative"."""
        side, places = find(faults.SIDE, tokens)
        should = find(faults.SHOULD, tokens)[1]
        if not (wrong or side or should or find(faults.CONTRASTS, tokens)[0]):
            return []
        rest = [t for t in without(tokens, places | should) if t.word != "·"]
        denied = sum(token.word == "not" for token in rest) % 2 == 1
        if side or (wrong and find(faults.ELLIPSIS, rest)[0]):
            goal = self._case([token for token in rest if token.word != "not"], context)
            if goal is None:
                raise Doubt("Which case do you mean?")
            holds = not denied
            if side:
                flips = find(faults.FLIPS, tokens)[0]
                holds ^= self._reader.holds(goal) if flips else bool(find(faults.NO, tokens)[0])
            return [self._label(goal, holds)]
        stated = [(goal, holds) for _, goal, holds in self._stated(rest, context)]
        if not all(self._is_case(goal) for goal, _ in stated):
            return []
        return [self._label(goal, holds) for goal, holds in stated]

    def _case(self, tokens: list[Token], context: Context) -> Term | None:
        """The case that `tokens` state or name, or else the one in focus."""
        if all(token.is_mark or token.stems <= smallwords.IDLE for token in tokens):
            tokens = []
        readings = self._statements.readings(tokens, context)
        if not any(one.named and self._is_case(one.goal) for one in readings):
            things = self._statements.lone(tokens, context, "")
            if not things:
                return context.claim if self._is_case(context.claim) else None
            readings = self._reader.in_place(things[0], Context(context.claim), False, False)
        return next((one.goal for one in readings if self._is_case(one.goal)), None)

    def _is_case(self, goal: Term | None) -> bool:
        return goal is not None and predicate(goal) in self._reader.targets and not variables(goal)

    def _label(self, goal: Term, holds: bool) -> Correction:
        return Correction("positive" if holds else "negative", self._text(goal))

    def _facts(self, tokens: list[Token], context: Context) -> list[Correction]:
        found: list[Correction] = []
        stated = self._stated(tokens, context)
        for said, goal, holds in stated:
            if self._is_case(goal):
                found.append(self._label(goal, holds))
                continue
            keep = not all(other for *_, other in stated)
            try:
                change = self._statements.change(said, context, keep)
            except Doubt as doubt:
                problem, *lines = doubt.args
                text = getattr(problem, "text", problem).replace("to suppose", "to state")
                mended = (f"Actually, {x[8:-1]}" if x.startswith("What if") else x for x in lines)
                raise Doubt(text, *mended) from None
            found += [Correction("add", self._text(fact)) for fact in change.add]
            found += [Correction("remove", self._text(fact)) for fact in change.remove]
        return found

    def _stated(
        self, tokens: list[Token], context: Context
    ) -> list[tuple[list[Token], Term, bool]]:
        """Each statement with its goal and whether it holds; none unless all are understood.

        In "Samson is a cat, not a dog", the second is the first with another value.
        """
        reader, wording = self._reader, self._reader.wording
        found: list[tuple[list[Token], Term, bool]] = []
        for part in _parts(tokens, "and but"):
            if all(t.stems <= smallwords.IDLE and t.word not in smallwords.PRONOUNS for t in part):
                continue
            if found:
                context = Context(things=arguments(found[-1][1])[:1])
            holds = all(token.word != "not" for token in part)
            if found and (value := self._value(part, context)) is not None:
                goal: Term = with_argument(found[-1][1], -1, value)
            elif readings := self._statements.readings(part, context, "also instead"):
                goal, holds = readings[0].goal, not readings[0].negated
            else:
                return []
            if found and not any(token.term == goal for token in part):
                part = reader.tokens(
                    (wording.statement if holds else wording.negated)(goal), context
                )
            found.append((part, goal, holds))
        return found

    def _value(self, tokens: list[Token], context: Context) -> Term | None:
        """The thing that `tokens` name, if they have no verb and say nothing else."""
        with suppress(Doubt):
            things = self._statements.lone(tokens, context, "not")
            if len(things) == 1 and not find(faults.VERB, tokens)[0]:
                return things[0]
        return None


def _parts(tokens: list[Token], joints: str) -> list[list[Token]]:
    """A part also ends where "not" or "instead of" brings in the value that is wrong."""
    parts: list[list[Token]] = [[]]
    rather = find(faults.RATHER, tokens)[1]
    for at, token in enumerate(tokens):
        if token.word in (*joints.split(), ",", ";", ".", "!", ":"):
            parts.append([])
        elif at in rather:
            parts += [] if at - 1 in rather else [[replace(token, word="not")]]
        elif token.word == "not" and parts[-1][2:] and not find(faults.HELPER, parts[-1][-1:])[0]:
            parts.append([token])
        else:
            parts[-1].append(token)
    return [part for part in parts if not all(token.is_mark for token in part)]
