"""What a person has told a model to get right, as plain values."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["positive", "negative", "forbid", "require", "add", "remove"]


@dataclass(frozen=True)
class Correction:
    """`subject` is Prolog text: a goal to label, a `name/arity` to forbid, a condition to require,
    or a fact to add or remove.

    `rule` is the clause in which to forbid or require, since a rule's number does not last. A
    required condition shares that clause's variables by name.
    """

    kind: Kind
    subject: str
    rule: str | None = None

    def __str__(self) -> str:
        place = f" in the rule {' '.join(self.rule.split()).rstrip('.')}" if self.rule else ""
        return f"{self.kind} {self.subject}{place}"
