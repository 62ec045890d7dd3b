"""Rules beside gradient boosting, a pruned tree, FIGS and an explainable boosting machine.

pip install imodels interpret-core
python benchmarks/beside_boosting.py TABLES [--method NAME]... [--table NAME]...

TABLES holds NAME.csv for each line of its targets.tsv, which has table, target and positive.
"""

import argparse
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from running import print_header, print_row
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

import proofwalk
from proofwalk.explain.proofs.summary import condition_count


# Each method fits, and returns its size and a function from rows to probabilities.
def rules(cells, labels):
    """All that `learn` does, validation included."""
    model = proofwalk.learn(cells.assign(label_=labels), target="label_", pos="1")

    def probabilities(rows):
        with model:
            return [row.probability for row in model.predict_rows(rows)]

    return condition_count(model.explainer.model), probabilities


def classifier(cells, labels):
    """One fit of weighted rules."""
    model = proofwalk.RuleClassifier(form="weighted").fit(cells, labels)
    return sum(len(rule.conditions) for rule in model.rules_.rules), positive(model)


def boosting(cells, labels):
    model = HistGradientBoostingClassifier(random_state=0).fit(cells, labels)
    return np.nan, positive(model)


def tree(cells, labels):
    """Cost-complexity pruning, by an inner five-fold search for the best AUC."""
    code, whole = numeric(cells), DecisionTreeClassifier(random_state=0)
    alphas = whole.cost_complexity_pruning_path(code(cells), labels).ccp_alphas.clip(0)
    grid = {"ccp_alpha": np.unique(np.quantile(alphas, 1 - np.geomspace(0.002, 1, 8)))[::-1]}
    best = GridSearchCV(whole, grid, scoring="roc_auc").fit(code(cells), labels).best_estimator_
    return best.get_n_leaves() - 1, positive(best, code)


def figs(cells, labels):
    from imodels import FIGSClassifier

    code = numeric(cells)
    model = FIGSClassifier(max_rules=12).fit(code(cells), labels)
    return model.complexity_, positive(model, code)


def ebm(cells, labels):
    """One bag instead of 14, and at most 500 rounds, to keep its time within bounds."""
    from interpret.glassbox import ExplainableBoostingClassifier

    model = ExplainableBoostingClassifier(outer_bags=1, max_rounds=500, n_jobs=1)
    return np.nan, positive(model.fit(cells, labels))


METHODS = {"default": rules, "weighted": classifier}
METHODS |= {each.__name__: each for each in (boosting, tree, figs, ebm)}


def positive(model, code=lambda rows: rows):
    return lambda rows: model.predict_proba(code(rows))[:, 1]


def numeric(training):
    """A function that gives a column to each category, and fills gaps with the medians."""
    medians = training.median(numeric_only=True)
    return lambda rows: pd.get_dummies(rows.fillna(medians)).to_numpy(float)


def read(folder, name, target, yes):
    """Identifiers and free text are left out, for every method."""
    frame = pd.read_csv(folder / f"{name}.csv", na_values=[" "], dtype={target: str})
    labels = (frame.pop(target) == yes).to_numpy(int)
    texts = list(frame.select_dtypes(exclude="number"))
    ids = [c for c in frame if c.lower().endswith("id") and frame[c].is_unique]
    free = [c for c in texts if frame[c].nunique() > frame[c].count() / 2]
    return frame.astype(dict.fromkeys(texts, "category")).drop(columns=ids + free), labels


def calibration_error(labels, probabilities):
    """Expected calibration error, over ten bins of equal width."""
    bins = np.minimum(probabilities * 10, 9).astype(int)
    return abs(np.bincount(bins, labels - probabilities)).sum() / len(labels)


def cpu():
    """Seconds so far, with those of running Prolog processes."""
    children = psutil.Process().children(recursive=True)
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in children)


def measure(method, cells, labels):
    folds, pooled = [], np.zeros(len(labels))
    for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(cells, labels):
        start = cpu()
        size, probabilities = method(cells.iloc[train], labels[train])
        seconds = cpu() - start
        pooled[test] = given = np.array(probabilities(cells.iloc[test]))
        right = np.mean((given >= 0.5) == labels[test])
        folds.append((roc_auc_score(labels[test], given), right, size, seconds))
    return *np.mean(folds, axis=0), calibration_error(labels, pooled)


def show(method, table, auc, accuracy, size, seconds, error):
    conditions = "–" if np.isnan(size) else f"{size:.1f}"
    figures = f"{auc:.3f}", f"{accuracy:.1%}", conditions, f"{error:.3f}", f"{seconds:.2f}"
    print_row(method, table, *figures)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("tables", type=Path)
    parser.add_argument("--method", action="append", choices=METHODS)
    parser.add_argument("--table", action="append", metavar="NAME")
    options = parser.parse_args()
    targets = pd.read_csv(options.tables / "targets.tsv", sep="\t", dtype=str).dropna()
    chosen = [row for row in targets.to_numpy() if row[0] in (options.table or row[:1])]
    tables = {row[0]: read(options.tables, *row) for row in chosen}
    print_header("Method|Table|AUC|Accuracy|Conditions|ECE|CPU of a fit (s)")
    for method in options.method or METHODS:
        cells, labels = next(iter(tables.values()))
        METHODS[method](cells[:100], labels[:100])[1](cells[:1])  # Imports are not timed.
        rows = []
        for name, table in tables.items():
            rows.append(measure(METHODS[method], *table))
            show(method, name, *rows[-1])
        show(method, "Mean", *np.mean(rows, axis=0))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        main()
