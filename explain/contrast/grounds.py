"""What a verdict rests on: the steps of its proofs, or the conditions that fail."""

from collections import deque
from collections.abc import Iterable, Iterator

from proofwalk.explain.contrast.usage import calls
from proofwalk.explain.facts.goals import is_negation, negation, positive
from proofwalk.explain.proofs.step import Step
from proofwalk.explain.prover import Prover
from proofwalk.prolog.terms import Term, conjuncts, predicate


class Grounds:
    """One walk, nearest grounds first. None stands for a ground that could not be followed."""

    def __init__(self, prover: Prover) -> None:
        self._prover, self._prolog = prover, prover.prolog
        self._queue: deque[Step | Term] = deque()  # steps that hold, and goals that fail
        self._derived: deque[Step] = deque()  # steps that may have other proofs
        self._seen: set[str] = set()
        self.past_first_proof = False

    def under(self, start: Step | Term) -> Iterator[Term | None]:
        self._queue.append(start)
        while self._queue or self._derived:
            if not self._queue:
                self.past_first_proof = True
                yield from self._entered(self._derived.popleft().every_premise())
            elif isinstance(item := self._queue.popleft(), Step):
                yield from self._of_step(item)
            else:
                yield from self._of_failure(item)

    def _entered(self, steps: Iterable[Step | None]) -> Iterator[Term | None]:
        for step in steps:
            if step is None:
                yield None
            elif step.goal not in self._seen:
                self._seen.add(step.goal)
                self._queue.append(step)
                yield step.term

    def _of_step(self, step: Step) -> Iterator[Term | None]:
        if step.kind == "absent":
            self._queue.append(positive(step.term))
        elif step.kind == "builtin":
            yield from self._of_builtin(step.term)
        else:
            self._derived.append(step)
            yield from self._entered([*step.premises, *step.guards, *step.reasons])

    def _of_builtin(self, goal: Term) -> Iterator[Term | None]:
        """One such as forall/2 or maplist/2 opens into the goals that it stands for."""
        if not calls(self._prolog, [goal])[0]:
            return
        trials = self._prolog.arguments.trials(goal)
        held = [one for trial in trials if not trial["fail"] for one in trial["hold"]]
        if not held or goal in held:
            yield None
        yield from self._entered(step for one in held for step in self._proofs(one))

    def _of_failure(self, goal: Term) -> Iterator[Term | None]:
        prover = self._prover
        trials = self._prolog.arguments.trials(goal)
        for trial in trials:
            if not (trial["fail"] or trial["barred"]):
                yield None
            unmet = [*trial["fail"], *trial["lost"]]
            exceptions = [*trial["barred"], *map(positive, filter(is_negation, unmet))]
            held = dict.fromkeys([*trial["values"], *exceptions])
            yield from self._entered(step for one in held for step in self._proofs(one))
            for failed in (one for one in unmet if not is_negation(one)):
                if (key := prover.knowledge.text(negation(failed))) not in self._seen:
                    self._seen.add(key)
                    self._queue.append(failed)
                    yield negation(failed)
        is_builtin = not trials and not prover.knowledge.own(predicate(goal))
        if is_builtin and calls(self._prolog, [goal])[0]:
            yield None  # It hides the goals that it calls, as findall/3 does.

    def _proofs(self, goal: Term) -> list[Step]:
        """Of `goal`, or of each part of an exception that holds."""
        proof = self._prover.answer(goal).proof
        if proof and (parts := conjuncts(proof.term))[1:]:
            return [step for part in parts for step in self._proofs(part)]
        return [proof] if proof else []
