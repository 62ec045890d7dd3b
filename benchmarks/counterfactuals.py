"""Our counterfactuals beside DiCE's, on the same rules and cases. Needs dice-ml."""

import os
import re
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from itertools import combinations
from pathlib import Path
from time import perf_counter
from typing import Any

import dice_ml
import numpy as np
import pandas as pd
from raiutils.exceptions import UserConfigValidationException
from running import print_header, print_row
from sklearn.datasets import load_iris, load_wine

import proofwalk
from proofwalk.cli import EXAMPLES
from proofwalk.prolog.terms import arguments, predicate

CASES, ASKED = 15, 3
Method = Callable[[int, int], list[Any]]  # From a case's place and a class to changed rows.


def beer() -> tuple[Any, Any]:
    facts, styles = ((EXAMPLES / "beer" / file).read_text() for file in ("task.b", "task.f"))
    names = ("colour", "bitterness", "strength")
    rows = pd.DataFrame({name: re.findall(rf"{name}\('\d+', (.+?)\)", facts) for name in names})
    return rows.astype(float), pd.factorize(pd.Series(re.findall(r"(\w+)\)", styles)))[0]


def bundled(load: Callable[..., Any]) -> tuple[Any, Any]:
    rows, classes = load(return_X_y=True)
    return pd.DataFrame(rows).add_prefix("x"), classes


def ours(model: Any, cases: Any, options: dict[str, str], at: int, wanted: int) -> list[Any]:
    found = model.counterfactuals(f"class(new{at}, {wanted})", **options)
    rows = [cases.iloc[at].copy() for _ in found]
    for row, each in zip(rows, found, strict=True):
        for fact in each.change.add:
            row[predicate(fact)[0]] = float(str(arguments(fact)[1]))
    return rows[:ASKED]


def dice(explainer: Any, cases: Any, at: int, wanted: int) -> list[Any]:
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        try:
            reply = explainer.generate_counterfactuals(
                cases.iloc[[at]], ASKED, desired_class=wanted, random_seed=1
            ).cf_examples_list[0]
        except UserConfigValidationException:  # It found none.
            return []
    rows = reply.final_cfs_df if reply.final_cfs_df_sparse is None else reply.final_cfs_df_sparse
    return [row for _, row in rows[cases.columns].astype(float).iterrows()]


def measure(method: Method, classifier: Any, cases: Any, aims: list[int], spans: Any) -> list[str]:
    def distance(one: Any, other: Any) -> float:
        return float((abs(one - other) / spans).sum())

    valid, nearest, fewest, spread, seconds = [], [], [], [], []
    for at, wanted in enumerate(aims):
        start = perf_counter()
        rows, case = method(at, wanted), cases.iloc[at]
        seconds.append(perf_counter() - start)
        if rows:
            valid += list(classifier.predict(pd.DataFrame(rows)) == wanted)
            nearest.append(min(distance(row, case) for row in rows))
            fewest.append(min((~np.isclose(row, case)).sum() for row in rows))
            spread.append(np.mean([distance(*pair) for pair in combinations(rows, 2)] or [0]))
    means = (f"{np.mean(each):.2f}" for each in (nearest, fewest, spread))
    return [
        str(len(nearest)),
        f"{sum(valid)}/{len(valid)}",
        *means,
        f"{np.mean(seconds) * 1e3:.0f}",
    ]


def compare(name: str, rows: Any, classes: Any) -> None:
    random = np.random.default_rng(1)
    classifier = proofwalk.RuleClassifier(form="crisp").fit(rows, classes)
    cases, spans = rows.sample(CASES, random_state=1), rows.max() - rows.min()
    others = (np.setdiff1d(classes, own) for own in classifier.predict(cases))
    aims = [int(random.choice(each)) for each in others]
    data = dice_ml.Data(
        dataframe=rows.assign(y=classes), continuous_features=list(rows), outcome_name="y"
    )
    peer = dice_ml.Dice(data, dice_ml.Model(classifier, backend="sklearn"))
    with classifier.to_model(cases) as model:
        methods = {"default": partial(ours, model, cases, {})}
        for each in ("xor", "euc", "gen"):
            methods[each.upper()] = partial(ours, model, cases, {"method": each})
        methods["DiCE"] = partial(dice, peer, cases)
        for label, method in methods.items():
            method(0, aims[0])  # Warms it up.
            print_row(name, label, *measure(method, classifier, cases, aims, spans))


if __name__ == "__main__":
    print_header("Table|Method|Answered|Valid|Proximity|Sparsity|Diversity|Time, ms")
    compare("beer", *beer())
    compare("iris", *bundled(load_iris))
    compare("wine", *bundled(load_wine))
