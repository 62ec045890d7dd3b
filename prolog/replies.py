"""The records with which the predicates of client.py reply.

Replies are JSON, so a tuple of fixed length, here or there, arrives as a list: unpack it.
"""

from typing import Literal, NotRequired, TypedDict

from proofwalk.prolog.terms import Compound, Term

VerdictName = str  # "yes", "no" or "undecided"
UndecidedCause = Literal["budget", "undefined", "error"]
StepKind = Literal["learned", "rule", "fact", "builtin", "absent"]


class Declaration(TypedDict):
    term: Compound | str
    file: str
    line: int


class LoadedTask(TypedDict):
    declarations: list[Declaration]
    positives: int
    negatives: int


class Consult(TypedDict):
    """A directive at which reading paused, to read other files first."""

    files: list[str]
    line: int
    role: str


class ReadClause(TypedDict):
    text: str
    line: int
    predicate: tuple[str, int]


class Assessment(TypedDict):
    size: int
    yes: list[list[int]]  # an example's index, then the numbers of the rules that prove it
    undecided: list[int]
    covering: list[int]  # the number of a weighted rule, once for each example that it holds of


class WeighedRule(TypedDict):
    number: int
    verdict: VerdictName
    term: Term
    handle: str


class Weighed(TypedDict):
    verdict: VerdictName
    rules: list[WeighedRule]


class Misfit(TypedDict):
    goal: str
    file: str
    line: int


class ModeCalls(TypedDict):
    all: list[tuple[str, int]]
    undefined: list[tuple[str, int]]


class ModeSurvey(TypedDict):
    fitted: list[int]
    misfits: list[Misfit]
    calls: list[ModeCalls]
    defined: list[tuple[str, int]]


class Relation(TypedDict):
    name: str
    target: int
    rows: int
    columns: tuple[tuple[Term, ...], ...]


class TargetCalls(TypedDict):
    callers: list[int]
    defined: bool


class GoalVerdict(TypedDict):
    verdict: VerdictName
    cause: UndecidedCause | None
    goal: str
    handle: str  # names the proof of a yes


class Premise(TypedDict):
    handle: str
    aside: bool  # It had to fail for this branch to be taken.


class Origin(TypedDict, total=False):
    """Where a clause comes from."""

    file: str
    line: int
    rule: int
    supposed: bool


class ProofStep(Origin):
    goal: str
    term: Term
    kind: StepKind
    premises: list[Premise]


class Way(ProofStep):
    """Unless the verdict is yes, it is the only field."""

    verdict: VerdictName


class AllPremises(TypedDict):
    handles: list[str]
    whole: bool


class FailedCondition(TypedDict):
    holds: list[str]
    failed: Term
    against: list[str]
    chosen: bool


class FailedAttempt(Origin, FailedCondition):
    cause: Literal["condition", "head", "cut"]
    before: NotRequired[int]
    fails: str
    unmet: list[FailedCondition]


class FailedGoal(TypedDict):
    attempts: list[FailedAttempt]
    instead: list[str]


class Trial(TypedDict):
    rule: int | None
    hold: list[Term]
    fail: list[Term]
    values: list[Term]
    lost: list[Term]
    barred: list[Term]
    whole: bool


class FactGroup(TypedDict):
    position: int
    count: int
    facts: list[Term]


class Definition(TypedDict):
    facts: list[Term]
    fact_count: int
    rules: list[Term]
    rule_count: int


class Nearest(TypedDict):
    found: list[Term]
    compared: int
    all: bool
