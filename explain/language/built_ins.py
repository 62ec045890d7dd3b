"""The phrases of Prolog's own predicates."""

from proofwalk.explain.language.guess import COMPARISONS
from proofwalk.explain.language.phrases import Phrase, Slot
from proofwalk.prolog.dates import DATE_TESTS, DATE_WORDS
from proofwalk.prolog.terms import Predicate

_A, _B, _C = (Slot(index, "bare") for index in range(3))
_BINARY = {name: f"is {text}" for name, text in COMPARISONS.items() if not name[0].isalpha()} | {
    "=": "is",
    "==": "is identical to",
    "\\=": "is different from",
    "\\==": "is different from",
    "dif": "is different from",
    "is": "is equal to",
    "@<": "sorts before",
    "@>": "sorts after",
    "@=<": "is no later than",
    "@>=": "is no earlier than",
    "member": "is in",
    "memberchk": "is in",
    "succ": "is one less than",
}
_TESTS = {
    "number": "a number",
    "integer": "an integer",
    "float": "a decimal number",
    "atom": "a name",
    "atomic": "a name or a number",
    "compound": "a structure",
    "is_list": "a list",
    "var": "not known yet",
    "nonvar": "known",
    "ground": "fully known",
}
_OF_A_LIST = {
    "length": "length",
    "sum_list": "sum",
    "sumlist": "sum",
    "max_list": "maximum",
    "min_list": "minimum",
    "last": "last item",
}
BUILT_IN: dict[Predicate, Phrase] = {
    **{(name, 2): Phrase.of(_A, f" {text} ", _B) for name, text in _BINARY.items()},
    **{(name, 1): Phrase.of(_A, f" is {text}") for name, text in _TESTS.items()},
    **{(name, 2): Phrase.of(_A, " has ", Slot(1, "value", n)) for name, n in _OF_A_LIST.items()},
    ("between", 3): Phrase(_C, "is", (" a whole number from ", _A, " to ", _B)),
    ("arg", 3): Phrase(_C, "is", (" part ", _A, " of ", _B)),
    ("append", 3): Phrase(_C, "is", (" ", _A, " followed by ", _B)),
    ("reverse", 2): Phrase(_B, "is", (" ", _A, " reversed")),
    ("msort", 2): Phrase(_B, "is", (" ", _A, " in order")),
    ("sort", 2): Phrase(_B, "is", (" ", _A, " in order without repeats")),
    ("true", 0): Phrase.of("nothing more is needed"),
    ("!", 0): Phrase.of("no alternative is tried"),
}
OF_DATES = {
    DATE_TESTS[name]: Phrase.of(_A, f" is {text} ", _B) for name, text in DATE_WORDS.items()
}
