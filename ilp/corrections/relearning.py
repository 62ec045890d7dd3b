"""A second model, learned as the first was but under corrections. The first is only read."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

from proofwalk.ilp.corrections import Correction
from proofwalk.ilp.corrections.amending import are_rivals
from proofwalk.ilp.corrections.enforcement import Unsatisfiable, called
from proofwalk.ilp.learn import training
from proofwalk.ilp.learn.fuzzy import soften
from proofwalk.ilp.model import jobs
from proofwalk.ilp.model.model import Model
from proofwalk.ilp.task.task import Task, UserConstraints
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import (
    Predicate,
    String,
    Term,
    arguments,
    clause_of,
    conjuncts,
    head_and_body,
)
from proofwalk.prolog.worker import Worker

FEW = 100  # examples, up to which a change to the facts always starts a new search
SUSPECTS = 12  # of the latest corrections, each of which is left out in turn to trace a clash
_OPPOSITES = ({"positive", "negative"}, {"add", "remove"})
_USUAL: dict[str, Any] = {"strategy": "auto"}
_FACTS = ("add", "remove")


def _covered(engine: Engine, task: Task, rule: str) -> set[int]:
    jobs.install(engine, task, [rule])
    return set(jobs.assess(engine, "pos")["pos"].yes)


class Relearning:
    """`start` has the rules to keep where they can be; `new` are the corrections made since."""

    def __init__(self, old: Model, start: Sequence[str], new: Sequence[Correction]) -> None:
        self._old, self._start, self._new = old, start, new

    def model(self, corrections: Sequence[Correction]) -> Model:
        for each in self._new:
            if each.rule and self._is_default(each.rule):
                raise Error(
                    "That rule gives the default class to every case that the others leave, so it "
                    "has no conditions of its own. Correct one of the other rules."
                )
        for pair in combinations(corrections, 2):
            if self._contradict(*pair) or self._contradict(*pair[::-1]):
                raise self._clash("These corrections contradict each other", pair)
        try:
            return self._learn(corrections)
        except Unsatisfiable:
            culprits = self._culprits(corrections)
        which = "these corrections together" if culprits[1:] else "this correction"
        raise self._clash(f"No rules were found that meet {which}", culprits)

    def required(self, correction: Correction) -> Term:
        """The rule of `correction`, with the condition that it requires."""
        head, body = head_and_body(self._term(correction.rule))
        return clause_of(head, (*body, *conjuncts(self._term(correction.subject))))

    def builds_on(self, later: Correction, earlier: Correction) -> bool:
        """Whether `later` is about the rule that `earlier` made."""
        if not later.rule or earlier.kind != "require":
            return False
        pair = self._term(later.rule), self.required(earlier)
        return self._generalises(*pair) and self._generalises(*pair[::-1])

    def _is_default(self, rule: str) -> bool:
        table = self._old.contents.table
        if not (self._old.task.default_class or (table and table.positive is None)):
            return False
        heads = (head_and_body(each)[0] for each in (self._term(rule), self._old.clauses[-1]))
        return len({arguments(head)[-1] for head in heads}) == 1

    def _contradict(self, one: Correction, other: Correction) -> bool:
        if one.kind == "forbid" and other.kind == "require":
            reaches = not one.rule or one.rule == other.rule or self.builds_on(one, other)
            return reaches and self._uses(self.required(other), one)
        if one.kind == other.kind in ("positive", "add") and self._old.contents.table:
            terms = self._term(one.subject), self._term(other.subject)
            return len(arguments(terms[0])) == 2 and are_rivals(*terms)
        return one.subject == other.subject and {one.kind, other.kind} in _OPPOSITES

    def _learn(self, corrections: Sequence[Correction]) -> Model:
        old = self._old.contents
        sources = replace(old.sources, texts=dict(old.sources.texts))
        # The scores on a test table and against a black box are those of the old rules.
        contents = replace(
            old, sources=sources, corrections=list(corrections), tested=None, quality=None
        )
        if old.table:
            from proofwalk.ilp.corrections.cells import with_cells

            stated = (each for each in corrections if each.kind not in ("forbid", "require"))
            terms = {each: self._term(each.subject) for each in stated}
            contents = with_cells(contents, old.table, terms)
        worker = Worker()
        worker.run(jobs.warm_up)
        model = Model(contents, self._old.trusted, worker)
        with model.guard():
            constraints = self._constraints(corrections)
            if old.method and not constraints.avoided and self._is_stale(model):
                constraints = replace(constraints, start=())
            model.task = replace(model.task, constraints=constraints)
            training.learn(model, **(old.method or _USUAL))
            self._enforce(model, corrections)
            if old.edges is not None:
                with suppress(Error):  # A correction may remove the last threshold.
                    soften(model)
        return model

    def _constraints(self, corrections: Sequence[Correction]) -> UserConstraints:
        def goals(kind: str) -> tuple[Term, ...]:
            return tuple(self._term(each.subject) for each in corrections if each.kind == kind)

        banned = [each for each in corrections if each.kind == "forbid"]
        standing = (
            each
            for each in corrections
            if each.kind == "require" and not any(self.builds_on(c, each) for c in corrections)
        )
        fixed = tuple(map(self.required, standing))
        rules = map(self._term, self._start)
        return UserConstraints(
            goals("positive"),
            goals("negative"),
            frozenset(self._predicate(each) for each in banned if not each.rule),
            frozenset(self._predicate(each) for each in banned if each.rule),
            fixed,
            tuple(
                rule
                for rule in rules
                if not self._breaks(rule, (each for each in corrections if each.rule))
                and not any(self._generalises(each, rule) for each in fixed)
            ),
        )

    def _is_stale(self, model: Model) -> bool:
        """Whether new facts call for a new search."""
        if not any(each.kind in _FACTS for each in self._new):
            return False
        if model.contents.table or model.task.positives + model.task.negatives <= FEW:
            return True
        model.adopt(jobs.Learned(list(self._start), []))
        model.worker.prepare(jobs.install, model.task, [])
        return model.train.accuracy < self._old.train.accuracy

    def _enforce(self, model: Model, corrections: Sequence[Correction]) -> None:
        """Drop any rule that brings back a corrected one, then check the labels by plain proof."""
        rules = model.contents.rules
        evading = {rule for each in corrections for rule in self._evading(model, each)}
        kept = [
            r for r in rules if r not in evading and not self._breaks(self._term(r), corrections)
        ]
        if kept != rules:
            learned = jobs.Learned(kept, [], model.seconds["learn"], model.nodes, (), model.chosen)
            training.adopt(model, learned, "No rule that meets the corrections was found")
        constraints = model.task.constraints
        for goals, verdict in ((constraints.true, "yes"), (constraints.false, "no")):
            model.store.fetch(*goals)
            replies = model.worker.questions.verdicts(goals)
            if any(reply["verdict"] != verdict for reply in replies):
                raise Unsatisfiable("A label is not met.")

    def _evading(self, model: Model, correction: Correction) -> list[str]:
        """New rules that use a rule's predicates mostly to win back what its requirement cost."""
        if correction.kind != "require" or not correction.rule:
            return []
        rules, covered = model.contents.rules, partial(model.worker.run, _covered, model.task)
        [strict] = model.worker.rules.texts([self.required(correction)])
        kept = covered(strict)
        lost = covered(correction.rule) - kept
        found = [
            rule
            for rule in rules
            if rule not in self._start
            and called(self._term(rule)) >= called(self._term(correction.rule))
            and 2 * len((won := covered(rule) - kept) & lost) > len(won)
        ]
        model.worker.run(jobs.install, model.task, rules)
        return found

    def _breaks(self, rule: Term, corrections: Iterable[Correction]) -> bool:
        return any(self._undoes(rule, each) for each in corrections)

    def _undoes(self, rule: Term, correction: Correction) -> bool:
        if correction.rule and not self._generalises(rule, self._term(correction.rule)):
            return False
        if correction.kind == "require":
            return not self._generalises(self.required(correction), rule)
        return correction.kind == "forbid" and self._uses(rule, correction)

    def _culprits(self, corrections: Sequence[Correction]) -> list[Correction]:
        """Those without any one of which the rest can be met. Labels may rest on the facts."""
        left, cleared = list(corrections), []
        for suspect in corrections[-SUSPECTS:]:
            rest = [each for each in left if each != suspect]
            with suppress(Error):
                try:
                    self._learn(rest).worker.close()
                except Unsatisfiable:
                    cleared.append(suspect)
                    left = left if suspect.kind in _FACTS else rest
        return [each for each in corrections if each not in cleared]

    def _clash(self, lead: str, culprits: Sequence[Correction]) -> Error:
        listed = self._old.contents.corrections
        names = (
            f"{each} (correction {listed.index(each) + 1})" if each in listed else str(each)
            for each in culprits
        )
        step = "Undo or leave out one of them" if culprits[1:] else "Add facts that set it apart"
        return Error(f"{lead}: {'; '.join(names)}. Nothing was changed. {step}.")

    def _uses(self, rule: Term, ban: Correction) -> bool:
        return self._predicate(ban) in called(rule)

    def _predicate(self, ban: Correction) -> Predicate:
        name, _, arity = ban.subject.rpartition("/")
        return str(self._term(name)), int(arity)

    def _generalises(self, general: Term, specific: Term) -> bool:
        return self._old.worker.corrections.generalises(general, specific)

    def _term(self, text: str | None) -> Term:
        return self._old.worker.questions.parsed(String(text or ""))
