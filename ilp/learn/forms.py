"""For data: the choice between crisp and weighted rules, and their scores on unseen cases."""

from collections.abc import Callable
from dataclasses import dataclass

from proofwalk.ilp.learn.validation import choice
from proofwalk.ilp.model.estimate import Choice
from proofwalk.ilp.model.model import Model
from proofwalk.ilp.model.search_result import SearchResult


@dataclass(frozen=True)
class Validator:
    """`search` finds rules of a form in all the cases. It and the trials share `limit` seconds."""

    model: Model
    search: Callable[[str, float | None], SearchResult]
    trials: choice.Trials
    limit: float | None
    estimates: bool

    def in_form(self, form: str) -> SearchResult:
        folds = choice.held_out(self.trials) if self.estimates else []
        result = self.search(form, self._seconds(2 / 3 if folds else 1))
        self._estimate(folds, form)
        return result

    def in_better_form(self) -> SearchResult:
        record, folds = self.model.record, choice.held_out(self.trials)
        crisp = self.search("crisp", self._seconds(1 / 3 if folds else 1))
        if not folds:
            record.choice = Choice("few cases")
        elif self._fits(crisp):
            record.choice = Choice("exact")
            self._estimate(folds if self.estimates else [], "crisp")
        else:
            record.choice = choice.compared(self._estimate(folds, "crisp", "weighted"))
        is_beaten = record.choice.reason == "better"
        return self.search("weighted", self._seconds(1 / 3)) if is_beaten else crisp

    def _estimate(self, folds: list[choice.Places], *forms: str) -> choice.ByForm:
        if not folds:
            return {}
        limit = self._seconds(1 / 3 / len(folds) / len(forms))
        found = {f: [self.trials.predictions(f, held, limit) for held in folds] for f in forms}
        self.model.record.validation = choice.estimate(found) if self.estimates else None
        return found

    def _fits(self, crisp: SearchResult) -> bool:
        if crisp.uncovered:
            return False
        model = self.model
        model.adopt(model.worker.rules.texts(model.store.decision_list(crisp.clauses)))
        return model.train.accuracy == 1

    def _seconds(self, share: float) -> float | None:
        return self.limit and self.limit * share
