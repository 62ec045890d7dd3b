"""The readings of a line that is in doubt, and the words that a reader teaches."""

from collections.abc import Sequence

from proofwalk.explain.language.english import capital, listed

NOT_SURE = "I am not sure what you ask. Pick a reading, or say it another way."
HOW_TO_TEACH = "To teach me a word, say “by WORD I mean COLUMN is VALUE”."
_ASKS = {
    "verdict": "give the predictions",
    "why": "explain the verdicts",
    "counterfactual": "give counterfactuals",
    "mistakes": "give the mistakes",
    "scores": "give the {figures}",
    "labels": "give the labels",
    "count": "give the count",
    "show": "list {columns}",
    "importance": "give the importance of {columns}",
    "statistic": "give the {figures} of {columns}",
}
_TESTS = {"=": "is", "!=": "is not", "<": "is under", "<=": "is at most", ">": "is over"}
_TESTS |= {">=": "is at least", "+": "rises by", "-": "falls by"}


def left_out(words: Sequence[str]) -> str:
    return f"I could not place {listed([f'“{word}”' for word in words])}. {HOW_TO_TEACH}"


def condition(column: str, op: str, values: Sequence[str], percent: bool) -> str:
    return f"{column} {_TESTS[op]} {' or '.join(values)}{'%' * percent}"


def outcome(target: str, values: Sequence[str], is_predicted: bool) -> str:
    return f"{'the predicted ' * is_predicted}{target} is {' or '.join(values)}"


def group(ids: Sequence[str], tests: Sequence[Sequence[str]], previous: bool, is_new: bool) -> str:
    """Of `tests`, the cases pass all of any one."""
    where = " or ".join(" and ".join(side) for side in tests)
    named = listed([f"case {name}" if name.isdecimal() else name for name in ids])
    cases = named or ("a new case" if is_new else "them" if previous else "all cases")
    return f"{cases} where {where}" if where else cases


def question(
    asks: Sequence[str],
    figures: Sequence[str],
    columns: Sequence[str],
    cases: str,
    versus: str | None,
    by: str,
    changes: Sequence[str],
) -> str:
    """An empty `versus` stands for all the other cases."""
    usual = "accuracy" if "scores" in asks else "statistics"
    details = {"figures": listed(figures) or usual, "columns": listed(columns) or "the features"}
    text = f"{listed([_ASKS[ask].format(**details) for ask in asks])} for {cases}"
    text += "" if versus is None else f" versus {versus or 'the others'}"
    return capital(text + f" by {by}" * bool(by) + f", if {listed(changes)}" * bool(changes))


def cases_with(conditions: str) -> str:
    return f"cases where {conditions}"


def taught(word: str, meaning: str, saved: str) -> str:
    return f"From now on, “{word}” means {meaning}. {saved}".strip()


def not_taught(meaning: str) -> str:
    return f"I could not read “{meaning}” as a column or a condition. {HOW_TO_TEACH}"
