"""Reads "it also has to be hungry" as a condition on the variables of one rule."""

from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.hearing import faults
from proofwalk.explain.dialogue.hearing.reader import Reader
from proofwalk.explain.dialogue.hearing.statements import Doubt, Statements
from proofwalk.explain.dialogue.hearing.tokens import Token, find, split, without
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import negation, with_argument
from proofwalk.ilp.task.correction import Correction
from proofwalk.prolog.terms import (
    Term,
    Var,
    arguments,
    compound,
    head_and_body,
    predicate,
    variables,
)


class Requirements:
    def __init__(self, explainer: Explainer, reader: Reader) -> None:
        self._explainer, self._reader, self._statements = explainer, reader, Statements(reader)

    @staticmethod
    def are_in(tokens: list[Token], of_rule: bool) -> bool:
        """A bare "it must be under 30" is a limit on changes, and "I have to go" a farewell."""
        bounded = find(faults.BOUND, tokens)[0] and not find(faults.ALSO, tokens)[0]
        other = bounded or find(faults.PERSONAL, tokens)[0]
        return bool(find(faults.REQUIRES, tokens)[0]) and (of_rule or not other)

    def read(self, tokens: list[Token], number: int, context: Context) -> Correction:
        """The words are read of one case of the rule, whose things then give way to variables."""
        clause = self._explainer.rules[number - 1].clause
        names = self._names(number, context)
        body = head_and_body(self._reader.knowledge.parse(clause))[1]
        bound, limit = find(faults.BOUND, tokens)
        tokens = without(tokens, find(faults.REQUIRES, tokens)[1] | find(faults.ALSO, tokens)[1])
        said = [token for token in without(tokens, limit) if not token.is_mark]
        about = Context(things=(*names,))
        readings = [
            reading
            for lead in ("it", "", "it is", "it has")
            for reading in self._statements.readings([*split(lead), *said], about)
            if any(part in names or isinstance(part, Var) for part in arguments(reading.goal))
        ]
        if not readings:
            raise Doubt(f"{self._reader.doubt(said).text} Which condition should the rule have?")
        usable = {mode.predicate for mode in self._explainer.model.task.modes}
        best = min(
            readings,
            key=lambda one: (
                predicate(one.goal) not in usable,
                not self._occurs(one.goal),
                one.cost,
            ),
        )
        subject, *others = arguments(best.goal)
        parts = [
            names.get(subject, subject),
            *(self._other(one, names, len(body)) for one in others),
        ]
        if isinstance(subject, Var) and subject not in names.values():
            kind = self._reader.glossary.types(best.goal)[0]
            members = self._reader.glossary.members[kind]
            parts[0] = next((names[one] for one in names if one in members), None) or Var("_")
        goal = compound(predicate(best.goal)[0], *parts)
        if not bound:
            condition = negation(goal) if best.negated else goal
        elif open_places := [one for one in parts if one not in names.values() and variables(one)]:
            sign = faults.SIGNS[bound[1]][best.negated]
            value = self._reader.knowledge.parse(bound[2])
            condition = compound(",", goal, compound(sign, open_places[-1], value))
        else:
            raise Doubt("Which number should have that limit?")
        return Correction("require", self._reader.knowledge.as_typed(condition), clause)

    def _occurs(self, goal: Term) -> bool:
        """Whether the like holds of anything: things have fur, and none is fur."""
        return self._reader.holds(with_argument(goal, 0, Var("Any")))

    @staticmethod
    def _other(part: Term, names: dict[Term, Var], length: int) -> Term:
        """A variable of the reading must not be taken for one of the rule's."""
        return Var(f"{part.name}_{length}") if isinstance(part, Var) else names.get(part, part)

    def _names(self, number: int, context: Context) -> dict[Term, Var]:
        """The rule's variable for each thing of the case in focus, or of one that it covers."""
        explainer, parse = self._explainer, self._reader.knowledge.parse
        head, body = head_and_body(parse(explainer.rules[number - 1].clause))
        case = context.claim if context.rule == number else None
        if case is None or variables(case) or predicate(case) != predicate(head):
            covered = (one for one in explainer.examples if number in one.rules)
            case = parse(next(covered, explainer.examples[0]).goal)
        pairs, proof = [(head, case)], explainer.answer(case).proof
        if proof and proof.rule == number:
            pairs += [(one, why.term) for one, why in zip(body, proof.reasons, strict=False)]
        names: dict[Term, Var] = {}
        for literal, instance in pairs:
            for part, thing in zip(arguments(literal), arguments(instance), strict=False):
                fits = literal is head or isinstance(thing, str)
                if isinstance(part, Var) and fits and predicate(literal) == predicate(instance):
                    names.setdefault(thing, part)
        return names
