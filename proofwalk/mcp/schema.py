"""The names that an assistant may use in its queries."""

from typing import Any

import numpy as np

from proofwalk.explain.explainer import Explainer
from proofwalk.explain.groups.population import Population, population
from proofwalk.prolog.terms import predicate

MOST_VALUES, MOST_EXAMPLES = 50, 3


def describe(explainer: Explainer) -> dict[str, Any]:
    cases, model, text = explainer.once(population), explainer.model, explainer.knowledge.text
    first = range(min(len(cases), MOST_EXAMPLES))
    modes = (mode.template for mode in model.task.modes)
    return {
        "targets": [f"{name}/{arity}" for name, arity in model.task.targets],
        "classes": [*map(str, model.sides or cases.classes)],
        "cases": len(cases),
        "examples": [{"id": str(cases.ids[n]), "goal": text(cases.goal(n))} for n in first],
        "columns": {name: _column(cases, name) for name in cases.features},
        "modes": [text(one) for one in modes if predicate(one) in explainer.knowledge.predicates],
        "predicates": [f"{name}/{arity}" for name, arity in sorted(explainer.knowledge.predicates)],
    }


def _column(cases: Population, name: str) -> dict[str, Any]:
    column, schema = cases.column(name), cases.prover.model.schema.column(name)
    found: dict[str, Any] = {"heading": schema.heading} if schema else {}
    if column is None:
        return found | {"kind": "several values for a case"}
    known = column.values[~np.isnan(column.values)]
    if not len(known):
        return found | {"kind": "no stated values"}
    found["missing"] = len(cases) - len(known)
    if (values := column.categories) is not None:
        return found | {"kind": "category", "distinct": len(values), "values": values[:MOST_VALUES]}
    ends = [column.value(float(end(known))) for end in (np.min, np.max)]
    return found | {"kind": "date" if column.is_date else "number", "range": ends}
