"""Tables: accuracy and size beside a pruned tree and RIPPER, and the cost of large ones.

pip install wittgenstein river
python benchmarks/tables.py [proofwalk] [tree] [ripper] [scale] [growth]
"""

import sqlite3
import sys
import tempfile
import time
import warnings
from contextlib import chdir, closing
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
from running import measured
from sklearn import datasets
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

from proofwalk.ilp.learn.table_learner import learn
from proofwalk.ilp.store.table import Column, Table


def tables():
    for name in ("breast_cancer", "wine", "iris", "digits"):
        cells, labels = getattr(datasets, f"load_{name}")(return_X_y=True)
        yield name, cells, labels.astype(str)
    frame = pd.read_csv(Path(find_spec("river").origin).parent / "datasets/segment.csv.zip")
    yield "segment", frame.iloc[:, :-1].to_numpy(float), frame.iloc[:, -1].to_numpy(str)


def proofwalk(cells, labels, unseen):
    def table(grid, given=()):
        columns = {f"x{place}": Column(values) for place, values in enumerate(grid.T)}
        return Table([""] * len(grid), columns, Column.of_texts(given))

    rules = learn(table(cells, labels))
    return rules.classify(table(unseen)), sum(len(rule.conditions) for rule in rules.rules)


def tree(cells, labels, unseen):
    """Cost-complexity pruning, by an inner five-fold search."""
    whole = DecisionTreeClassifier(random_state=0)
    alphas = whole.cost_complexity_pruning_path(cells, labels).ccp_alphas.clip(0)
    grid = {"ccp_alpha": np.unique(np.quantile(alphas, np.linspace(0, 1, 12)))[::-1]}
    best = GridSearchCV(whole, grid).fit(cells, labels).best_estimator_
    return best.predict(unseen), best.tree_.node_count


def ripper(cells, labels, unseen):
    """wittgenstein takes two classes, so it is run from the rarest class up, as RIPPER is."""
    from wittgenstein import RIPPER

    *order, default = pd.Series(labels).value_counts().index[::-1]
    given, size = np.full(len(unseen), None), 0
    for label in order:
        model = RIPPER(random_state=0)
        model.fit(cells, (labels == label).astype(int), pos_class=1)
        given[np.array(model.predict(unseen), bool) & pd.isna(given)] = label
        size += model.ruleset_.count_conds()
        cells, labels = cells[labels != label], labels[labels != label]
    return np.where(pd.isna(given), default, given), size


def compare(method):
    rows = []
    for name, cells, labels in tables():
        start, folds = time.process_time(), []
        for train, test in StratifiedKFold(shuffle=True, random_state=0).split(cells, labels):
            given, size = method(cells[train], labels[train], cells[test])
            folds.append((np.mean(np.array(given) == labels[test]), size))
        rows.append((*np.mean(folds, axis=0), (time.process_time() - start) / len(folds)))
        print(method.__name__, name, "{:.1%}, size {:.1f}, {:.2f} s".format(*rows[-1]), flush=True)
    print(method.__name__, "mean {:.1%}, size {:.1f}, {:.2f} s".format(*np.mean(rows, axis=0)))


def synthetic(count):
    """15 numbers and 5 categories; three rules; 5% wrong labels and 2% missing cells."""
    random = np.random.default_rng(0)
    frame = pd.DataFrame({f"x{n}": random.normal(50, 20, count).round(2) for n in range(15)})
    frame = frame.assign(**{f"c{n}": random.choice(list("abcdef"), count) for n in range(5)})
    frame = frame.mask(random.random(frame.shape) < 0.02)
    holds = frame.eval("x0 > 60 & x1 < 45 | c0 == 'a' & x2 > 40 | x3 < 30 & x4 > 50 & x5 > 35")
    return frame.assign(good=np.where(holds ^ (random.random(count) < 0.05), "yes", "no"))


def timed(label, command, folder):
    with chdir(folder):
        _, cost = measured(Path(), *command.split())
    text = "{elapsed:.1f} s, CPU {cpu:.1f} s, {megabytes:.0f} MB".format(**cost)
    print(f"{label}, {command.split()[0]}: {text}", flush=True)


def scale():
    for count in (100_000, 1_000_000):
        with tempfile.TemporaryDirectory() as folder:
            synthetic(count).to_csv(f"{folder}/rows.csv", index=False)
            timed(f"{count:,} rows", "learn rows.csv --target good -o rows.pw", folder)
            timed(f"{count:,} rows", "predict rows.pw --rows rows.csv -o out.csv", folder)


def shop(count):
    """Three orders a customer, of 20 products. A late, large order means churn; 3% wrong labels."""
    random, size = np.random.default_rng(0), 3 * count
    orders = pd.DataFrame(
        {
            "customer_id": random.integers(count, size=size),
            "product_id": random.integers(20, size=size),
            "status": random.choice(["sent", "late", "returned"], size, p=[0.7, 0.15, 0.15]),
            "total": random.uniform(5, 500, size).round(2),
        }
    )
    left = np.isin(range(count), orders.query("status == 'late' & total > 150").customer_id)
    return {
        "customers": pd.DataFrame({"churned": left ^ (random.random(count) < 0.03)}),
        "orders": orders,
        "products": pd.DataFrame({"category": random.choice(["toys", "tools", "food"], 20)}),
    }


def growth():
    """Tables of 200 rows and many columns, and databases."""
    for width, count in ((100, 1_000), (1_000, 10_000)):
        with tempfile.TemporaryDirectory() as folder:
            cells = np.random.default_rng(0).normal(size=(200, width)).round(2)
            frame = pd.DataFrame(cells).add_prefix("x")
            frame.assign(good=frame.x0 > 0).to_csv(f"{folder}/wide.csv", index=False)
            timed(f"{width:,} columns", "learn wide.csv --target good", folder)
            with closing(sqlite3.connect(f"{folder}/shop.db")) as file:
                for name, rows in shop(count).items():
                    rows.to_sql(name, file, index_label="id")
            timed(f"{count:,} customers", "learn shop.db --target customers.churned", folder)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for part in sys.argv[1:] or ("proofwalk", "tree", "ripper", "scale", "growth"):
        globals()[part]() if part in ("scale", "growth") else compare(globals()[part])
