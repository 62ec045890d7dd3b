"""Popper's bias file, which is an answer-set program, evaluated with clingo."""

import re
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from threading import Thread
from typing import TypeVar

import clingo
from clingo import ast

from ilp.sources import POPPER_FILES
from prolog.errors import Error, Notice, did_you_mean
from prolog.terms import Term

FILE = POPPER_FILES[0]
MOST_RULES, MOST_SECONDS = 50_000, 20
KNOWN = {"head_pred": 2, "body_pred": 2, "type": 2, "direction": 2, "enable_recursion": 0}
KNOWN |= dict.fromkeys(("max_vars", "max_body", "max_clauses"), 1)
T = TypeVar("T")
_ENDLESS = (
    f"This bias yields over {MOST_RULES:,} facts or takes over {MOST_SECONDS} s. "
    "Look for a rule that makes new terms without end."
)
_ONE_OF_A_TYPE = re.compile(
    r"#false:-clause\(([A-Z]\w*)\);1!=#count\{([A-Z]\w*):var_type\(\1,\2,([a-z]\w*)\)\}\."
)


@dataclass
class Bias:
    """`facts` has, by name, the arguments and the line of each declaration. `single` has the
    types of which a rule may have one variable only, with the line that says so."""

    facts: defaultdict[str, dict[tuple[Term, ...], int]]
    single: dict[str, int] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)

    def ignore(self, what: str, line: int, hint: str = "") -> None:
        self.notices.append(Notice(f"{what} is not honoured.{hint}", FILE, line))


def evaluate(text: str) -> Bias:
    bias = Bias(defaultdict(dict))
    statements: list[ast.AST] = []
    # The parser would open an included file at once, so it is given a harmless directive instead.
    harmless = text.replace("#include", "#show")
    # A character outside ASCII is fatal in clingo's messages; a backquote is a plain mistake.
    harmless = re.sub(r"[^\x01-\x7f]", "`", harmless)
    _reported(lambda log: ast.parse_string(harmless, statements.append, logger=log))
    kept, lines = [], text.split("\n")
    for statement in statements:
        line = statement.location.begin.line
        if statement.ast_type == ast.ASTType.Definition:
            kept.append(statement)
        elif statement.ast_type != ast.ASTType.Rule:
            if word := re.match(r"\s*(#include|#script|#minimi|#maximi|:~)\w*", lines[line - 1]):
                bias.ignore(word[0].strip(), line, " Write plain facts and rules in this file.")
        elif one := _ONE_OF_A_TYPE.fullmatch(str(statement).replace(" ", "")):
            bias.single[one[3]] = line
        elif str(statement.head) == "#false":
            bias.ignore("This constraint", line, " A learned rule may break it.")
        else:
            kept.append(statement)
    rules = [each for each in kept if each.ast_type == ast.ASTType.Rule]
    used = {word for rule in rules for part in rule.body for word in re.findall(r"\w+", str(part))}
    places: dict[str, int] = {}
    for rule in rules:
        head = str(rule.head)
        for key in (head, *re.findall(r"\w+", head)):
            places.setdefault(key, rule.location.begin.line)
    for symbol, certain in _reported(lambda log: _ground(kept, log)):
        name, arity = symbol.name, len(symbol.arguments)
        if certain and KNOWN.get(name) == arity:
            line = places.get(str(symbol), places[name])
            bias.facts[name][tuple(map(_term, symbol.arguments))] = line
        elif name == "enable_pi":
            bias.ignore(name, places[name], " No predicate is invented; define helpers in bk.pl.")
        elif name in KNOWN or name not in used:
            hint = "" if name in KNOWN else did_you_mean(name, KNOWN)
            bias.ignore(f"{name}/{arity}" if certain else "This choice", places[name], hint)
    return bias


def _reported(step: Callable[[clingo.Logger], T]) -> T:
    """Runs `step` for a limited time. What clingo complains of becomes an `Error`."""
    messages: list[str] = []
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(step(lambda _, message: messages.append(message)))
        except Exception as error:
            result.set_exception(error)

    Thread(target=run, daemon=True).start()  # clingo cannot be interrupted while it grounds.
    try:
        return result.result(MOST_SECONDS)
    except (OverflowError, TimeoutError):
        raise Error(_ENDLESS, FILE) from None
    except RuntimeError:
        raise _located(messages) from None


def _located(messages: list[str]) -> Error:
    found = re.search(r"<string>:(\d+):\S+ error: (.*?)( in:)?$", "\n".join(messages), re.MULTILINE)
    cause, line = (found[2], int(found[1])) if found else ("an unknown error", None)
    return Error(f"clingo cannot read this: {cause}. Correct it here or just above.", FILE, line)


class _Counter(clingo.Observer):
    rules = 0

    def rule(self, choice: bool, head: object, body: object) -> None:
        self.rules += 1
        if self.rules > MOST_RULES:
            raise OverflowError


def _ground(statements: list[ast.AST], log: clingo.Logger) -> list[tuple[clingo.Symbol, bool]]:
    """Each atom that may hold, and whether it must."""
    control = clingo.Control(["--warn=none"], logger=log)
    control.register_observer(_Counter())
    with ast.ProgramBuilder(control) as builder:
        for statement in statements:
            builder.add(statement)
    control.ground([("base", [])])
    return [(atom.symbol, atom.is_fact) for atom in control.symbolic_atoms]


def _term(symbol: clingo.Symbol) -> Term:
    if symbol.type == clingo.SymbolType.Number:
        return symbol.number
    if symbol.type == clingo.SymbolType.Function and not symbol.name:
        return tuple(map(_term, symbol.arguments))
    return str(symbol).strip('"')
