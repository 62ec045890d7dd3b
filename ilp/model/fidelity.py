"""What a surrogate keeps of its black box: its answers, and how well the rules imitate them."""

from dataclasses import dataclass

Label = bool | str | int | float


@dataclass(frozen=True)
class Quality:
    """The size of the rules, and shares of the `unseen` cases, which they were not learned from."""

    unseen: int
    fidelity: float
    completeness: float
    stability: float
    rules: int
    conditions: int

    def __str__(self) -> str:
        return (
            f"Fidelity: {self.fidelity:.1%} of {self.unseen:,} unseen cases get the black box's "
            f"answer\nCompleteness: {self.completeness:.1%} are decided by a rule, not by default\n"
            f"Stability: {self.stability:.1%} keep their answer when a tenth of the training cases "
            f"is left out\nSize: {self.rules:,} rule{'s' * (self.rules != 1)} with "
            f"{self.conditions:,} condition{'s' * (self.conditions != 1)}"
        )
