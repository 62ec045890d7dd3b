"""Rules of either form for a table, with no task and no Prolog."""

import numpy as np

from proofwalk.ilp.learn import table_learner
from proofwalk.ilp.learn.selection.logistic import Floats
from proofwalk.ilp.learn.validation import choice
from proofwalk.ilp.learn.validation.row_trials import Learners, RowTrials
from proofwalk.ilp.learn.weighted_table import learn_weighted
from proofwalk.ilp.store.rules import RowRules
from proofwalk.ilp.store.table import Table

FORMS = ("crisp", "weighted")


def learn_rows(
    table: Table,
    form: str | None,
    limits: table_learner.Limits | None = None,
    weights: Floats | None = None,
) -> RowRules:
    """With no `form`, the one that `learn` would choose. Only weighted rules take `weights`."""
    if form == "weighted" and len(table.classes) > 1:
        return learn_weighted(table, limits, weights=weights)
    crisp = table_learner.learn(table, limits)
    if form or np.array_equal(crisp.places(table), table.labels.values):
        return crisp
    learners: Learners = {
        "crisp": lambda rows, budget: table_learner.learn(rows, limits, budget),
        "weighted": lambda rows, budget: learn_weighted(rows, limits, budget),
    }
    trials = RowTrials(table, learners, None)
    folds = choice.held_out(trials)
    found = {each: [trials.predictions(each, held, None) for held in folds] for each in FORMS}
    is_beaten = folds and choice.compared(found).reason == "better"
    return learn_weighted(table, limits) if is_beaten else crisp
