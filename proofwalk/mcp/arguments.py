"""A composed query as an assistant writes it in JSON. The executor checks its names and values."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from proofwalk.explain.dialogue import queries
from proofwalk.explain.dialogue.queries import Outcome
from proofwalk.prolog.errors import Error

Value = bool | Annotated[int, Field(gt=-(2**63), lt=2**63)] | float | str
Metric = Literal["accuracy", "precision", "recall", "specificity", "f1", "auc"]


class Strict(BaseModel, extra="forbid", allow_inf_nan=False):
    """To ignore a misspelt field would be to answer another question."""


class Condition(Strict):
    column: str
    op: queries.Operator = "="
    value: Value | Annotated[list[Value], Field(min_length=1)] | None = Field(
        description="A list is any of its members, and null a missing value. A date is 2024-01-31."
    )

    def read(self) -> queries.Condition:
        value = frozenset(self.value) if isinstance(self.value, list) else self.value
        return queries.Condition(self.column, self.op, value)


class Setting(Strict):
    column: str
    op: Literal["=", "+", "-"] = "="
    value: Value
    percent: bool = Field(default=False, description="Raise or lower by this percentage.")

    def read(self) -> queries.Setting:
        if self.percent and self.op == "=":
            raise Error("A percentage raises or lowers a value. Give the op + or -.")
        return queries.Setting(self.column, self.op, self.value, self.percent)


class Cases(Strict):
    """The cases that meet all that is given."""

    ids: list[int | str] = []
    where: list[Condition] = []
    either: list[Annotated[list[Condition], Field(min_length=1)]] = Field(
        default=[], description="All the conditions in one of these lists must hold."
    )
    label: str | int | None = Field(default=None, description="The class recorded in the data.")
    verdict: str | int | None = Field(default=None, description="The class that the model gives.")
    mistake: bool | None = Field(default=None, description="Whether those two differ.")
    new: list[Setting] = Field(default=[], description="The values of a case not in the data.")

    def read(self) -> queries.Cases:
        outcomes = {
            Outcome.LABEL: self.label,
            Outcome.VERDICT: self.verdict,
            Outcome.MISTAKE: None if self.mistake is None else "yes" if self.mistake else "no",
        }
        tests = [queries.Condition(key, "=", v) for key, v in outcomes.items() if v is not None]
        return queries.Cases(
            (*map(Condition.read, self.where), *tests),
            tuple(self.ids),
            either=tuple(tuple(map(Condition.read, each)) for each in self.either),
            described=tuple(map(Setting.read, self.new)),
        )


class Query(Strict):
    ask: list[queries.Ask] = Field(
        min_length=1, description="`labels` are the recorded classes, and `show` lists the cases."
    )
    cases: Cases = Cases()
    suppose: list[Setting] = []
    versus: Cases | None = Field(default=None, description="A second group; {} is all the others.")
    by: str | None = Field(default=None, description="Compare the groups of this column's values.")
    columns: list[str] = Field(default=[], description="Those to show, summarise or rank.")
    statistics: list[queries.Statistic] = []
    metrics: list[Metric] = []
    top: int | None = Field(default=None, ge=1, description="The length of a list.")
    least: bool = Field(default=False, description="Start the list from its other end.")
    wanted: str | int | None = Field(default=None, description="The class that is asked about.")

    def read(self) -> queries.Composed:
        plain = self.model_dump(include={"by", "top", "least", "wanted"})
        return queries.Composed(
            tuple(self.ask),
            self.cases.read(),
            tuple(map(Setting.read, self.suppose)),
            versus=self.versus.read() if self.versus else None,
            columns=tuple(self.columns),
            statistics=tuple(self.statistics),
            metrics=tuple(self.metrics),
            **plain,
        )
