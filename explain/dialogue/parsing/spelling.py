"""A composed query as a sentence in the plain form that `groups.py` reads."""

from proofwalk.explain.dialogue.queries import Cases, Composed, Condition, Outcome, Setting
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.language.messages import readings as messages


def spelled(explainer: Explainer, query: Composed) -> str:
    noun, name = explainer.lexicon.noun, explainer.wording.name
    target = noun(explainer.model.task.targets[0][0])

    def condition(test: Condition | Setting) -> str:
        values = test.value if isinstance(test.value, frozenset) else [test.value]
        said = sorted(name(value) for value in values if value is not None)
        if isinstance(test.column, Outcome):
            return messages.outcome(target, said, test.column is Outcome.VERDICT)
        return messages.condition(noun(test.column), test.op, said, getattr(test, "percent", False))

    def group(cases: Cases) -> str:
        sides = [(*cases.conditions, *side) for side in cases.either or [()]]
        tests = [[*map(condition, side), *map(condition, cases.described)] for side in sides]
        return messages.group([*map(name, cases.ids)], tests, cases.previous, bool(cases.described))

    return messages.question(
        query.ask,
        [*query.statistics, *query.metrics],
        [*map(noun, query.columns)],
        group(query.cases),
        None if query.versus is None else group(query.versus) * (query.versus != Cases()),
        noun(query.by) if query.by else "",
        [*map(condition, query.suppose)],
    )
