"""The table learner as a scikit-learn classifier."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_consistent_length, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from proofwalk.api import Model
from proofwalk.coding import Coding
from proofwalk.ilp.learn.conditions.objective import Objective
from proofwalk.ilp.learn.table_learner import Limits, learn


class RuleClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """An ordered list of rules, learned from numbers, text and missing values as they are.

    There are at most `max_rules`, and each covers at least `min_rows` rows of its class.
    """

    def __init__(self, max_rules: int | None = None, min_rows: int = 2) -> None:
        self.max_rules = max_rules
        self.min_rows = min_rows

    def fit(self, X: Any, y: Any) -> Self:
        for name, value in self.get_params().items():
            is_count = isinstance(value, int | np.integer) and value > 0
            if not is_count and (name, value) != ("max_rules", None):
                raise ValueError(f"{name} must be a whole number above 0.")
        most = self.max_rules or np.inf
        limits = Limits(Objective(rules=most, minpos=self.min_rows))
        frame, target = self._frame(X, y=y, reset=True), getattr(y, "name", None)
        y = check_array(column_or_1d(y, warn=True), ensure_2d=False, dtype=None, input_name="y")
        check_consistent_length(frame, y)
        check_classification_targets(y)
        self.classes_, places = np.unique(y, return_inverse=True)
        names = [str(label) for label in self.classes_]
        self.coding_ = Coding.of(frame, target if isinstance(target, str) else None, set(names))
        self.table_ = self.coding_.table(frame, [names[place] for place in places])
        self.rule_list_ = rules = learn(self.table_, limits)
        self.counts_ = np.zeros((len(rules.rules) + 1, len(names)), int)
        np.add.at(self.counts_, (rules.deciding(self.table_), places), 1)
        given = [*(rule.label for rule in rules.rules), rules.default]
        self.gives_ = np.array([names.index(label) for label in given])
        return self

    def predict(self, X: Any) -> Any:
        deciding = self._deciding(X)
        return self.classes_[self.gives_[deciding]]

    def predict_proba(self, X: Any) -> Any:
        """The classes' shares of the training rows that the row's rule decided, each plus one."""
        deciding = self._deciding(X)
        counts, own = self.counts_ + 1.0, (np.arange(len(self.gives_)), self.gives_)
        # A rule's own class stays the likeliest, even if earlier rules took most of its rows.
        rivals = counts.copy()
        rivals[own] = 0
        counts[own] = np.maximum(counts[own], rivals.max(axis=1) + 0.5)
        return (counts / counts.sum(axis=1, keepdims=True))[deciding]

    def sentences(self) -> list[str]:
        """The rules in English."""
        with self.to_model() as model:
            return [rule.text for rule in model.rules]

    def to_model(self, X: Any = None) -> Model:
        """These rules, open to questions about the training rows r0, r1… and X's new0, new1…"""
        check_is_fitted(self)
        new = None if X is None else self.coding_.table(self._frame(X), prefix="new")
        return Model(self.coding_.explainer(self.table_, self.rule_list_, new))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _deciding(self, X: Any) -> Any:
        check_is_fitted(self)
        return self.rule_list_.deciding(self.coding_.table(self._frame(X)))

    def _frame(self, X: Any, reset: bool = False, **target: Any) -> pd.DataFrame:
        if not isinstance(X, pd.DataFrame) or X.empty:
            # NumPy would turn the numbers of a list that also has text into text.
            cells = np.array(X, object) if isinstance(X, list) else X
            cells = check_array(cells, dtype=None, ensure_all_finite=False, estimator=self)
        else:
            cells = X
        validate_data(self, X, reset=reset, skip_check_array=True, **target)
        return pd.DataFrame(cells)
