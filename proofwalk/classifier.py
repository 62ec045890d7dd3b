"""The table learner as a scikit-learn classifier."""

from dataclasses import replace
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_consistent_length, column_or_1d
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from proofwalk.api import Model
from proofwalk.coding import Coding
from proofwalk.ilp.learn.conditions.objective import Objective
from proofwalk.ilp.learn.row_forms import FORMS, learn_rows
from proofwalk.ilp.learn.table_learner import Limits
from proofwalk.ilp.learn.validation.row_trials import probabilities
from proofwalk.ilp.store.rules import WeightedRules
from proofwalk.ilp.store.table import Table

MOST_REPEATS = 10  # Whole weights of a greater mean are read as shares, not as counts of rows.


class RuleClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Rules learned from numbers, text and missing values as they are.

    Their `form` is "crisp", "weighted", or by default whichever does better on held-out rows.
    There are at most `max_rules`, and each covers at least `min_rows` rows of its class.
    """

    def __init__(
        self,
        max_rules: int | None = None,
        min_rows: int = 2,
        form: str | None = None,
        class_weight: dict[Any, float] | str | None = None,
    ) -> None:
        self.max_rules = max_rules
        self.min_rows = min_rows
        self.form = form
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        limits = self._limits()
        frame, target = self._frame(X, y=y, reset=True), getattr(y, "name", None)
        y = check_array(column_or_1d(y, warn=True), ensure_2d=False, dtype=None, input_name="y")
        check_consistent_length(frame, y)
        check_classification_targets(y)
        self.classes_, places = np.unique(y, return_inverse=True)
        names = [str(label) for label in self.classes_]
        labels = [names[place] for place in places]
        self.coding_ = Coding.of(frame, target if isinstance(target, str) else None, labels)
        self.table_ = table = self.coding_.table(frame, labels)
        learned = partial(learn_rows, limits=limits, positive=self.coding_.positive)
        counts, shares = self._weights(y, sample_weight)
        if shares is not None and self.form != "crisp":
            self.seen_, self.rules_ = table, learned(table, "weighted", weights=shares)
        else:
            repeated = np.repeat(np.arange(len(y)), counts)
            self.seen_ = table if (counts == 1).all() else table.take(repeated)
            self.rules_ = learned(self.seen_, self.form)
        self.form_ = "weighted" if isinstance(self.rules_, WeightedRules) else "crisp"
        self.places_ = np.array([*map(table.classes.index, names)])
        return self

    def predict(self, X: Any) -> Any:
        given = self._given(self._rows(X))
        return self.classes_[given]

    def predict_proba(self, X: Any) -> Any:
        """The probability of each of `classes_`. The predicted one is always the likeliest."""
        rows = self._rows(X)
        found = probabilities(self.rules_, self.seen_, rows)
        if rows.positive is not None:
            found = np.where(np.array(rows.classes) == rows.positive, found, 1 - found)
        found, given = found[:, self.places_], self._given(rows)
        # A tie, or a crisp rule that is wrong on most of its rows, is settled as `predict` does.
        behind = np.flatnonzero(found.argmax(axis=1) != given)
        found[behind, given[behind]] = found[behind].max(axis=1) * (1 + 1e-12)
        return found / found.sum(axis=1, keepdims=True)

    def sentences(self) -> list[str]:
        """The rules in English."""
        with self.to_model() as model:
            return [rule.text for rule in model.rules]

    def to_model(self, X: Any = None) -> Model:
        """These rules, open to questions about the training rows r0, r1… and X's new0, new1…"""
        check_is_fitted(self)
        new = None if X is None else self.coding_.table(self._frame(X), prefix="new")
        return Model(self.coding_.explainer(self.table_, self.rules_, new))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _limits(self) -> Limits:
        for name, value in (("max_rules", self.max_rules), ("min_rows", self.min_rows)):
            is_count = isinstance(value, int | np.integer) and value > 0
            if not is_count and (name, value) != ("max_rules", None):
                raise ValueError(f"{name} must be a whole number above 0.")
        if self.form not in (None, *FORMS):
            raise ValueError('form must be "crisp", "weighted" or None.')
        return Limits(Objective(rules=self.max_rules or np.inf, minpos=self.min_rows))

    def _weights(self, y: Any, sample_weight: Any) -> tuple[Any, Any]:
        """How often each row counts, and its exact share if that had to be rounded."""
        given = np.ones(len(y)) if sample_weight is None else sample_weight
        given = check_array(given, ensure_2d=False, dtype=float, input_name="sample_weight")
        if given.shape != y.shape:
            raise ValueError("sample_weight must have one number for each row.")
        weights = given
        if self.class_weight is not None:
            by_class = compute_class_weight(
                self.class_weight, classes=self.classes_, y=y, sample_weight=given
            )
            weights = given * np.nan_to_num(by_class, posinf=0)[self.classes_.searchsorted(y)]
        if (weights < 0).any() or not weights.any():
            raise ValueError("Every weight must be zero or more, and one above zero.")
        total = given.sum()
        if (given % 1).any() or total > MOST_REPEATS * len(y):
            total = np.count_nonzero(given)
        shares = weights * (total / weights.sum())
        counts = np.diff(np.round(shares.cumsum()), prepend=0).astype(np.intp)
        return counts, None if np.allclose(counts, shares) else shares

    def _rows(self, X: Any) -> Table:
        check_is_fitted(self)
        return replace(self.coding_.table(self._frame(X)), labels=self.table_.labels)

    def _given(self, rows: Table) -> Any:
        """The place among `classes_` of each row's class."""
        return self.places_.argsort()[self.rules_.places(rows)]

    def _frame(self, X: Any, reset: bool = False, **target: Any) -> pd.DataFrame:
        if not isinstance(X, pd.DataFrame) or X.empty:
            # NumPy would turn the numbers of a list that also has text into text.
            cells = np.array(X, object) if isinstance(X, list) else X
            cells = check_array(cells, dtype=None, ensure_all_finite=False, estimator=self)
        else:
            cells = X
        validate_data(self, X, reset=reset, skip_check_array=True, **target)
        return pd.DataFrame(cells)
