"""From the declarations that a task's directives made to a `Task`."""

from collections.abc import Iterable

from proofwalk.ilp.task.task import Declared, Mode, Task
from proofwalk.prolog.errors import Error
from proofwalk.prolog.replies import Declaration
from proofwalk.prolog.terms import Compound, Predicate, Term, Var, subterms


def declared_task(
    name: str, declarations: Iterable[Declaration], positives: int, negatives: int
) -> Task:
    heads, bodies, determinations, settings, others = [], [], [], [], []
    command = None
    for declaration in declarations:
        term, place = declaration["term"], (declaration["file"], declaration["line"])
        if isinstance(term, str):
            command = term
            continue
        if len(term.args) == 1:
            others.append(Declared(term.name, term.args[0], *place))
            continue
        first, second = term.args
        if term.name == "set":
            settings.append(Declared(str(first), second, *place))
        elif term.name == "determination":
            determinations.append(((_predicate(first, *place), _predicate(second, *place)), place))
        else:
            mode = _mode(first, second, *place)
            if term.name != "modeb":
                heads.append(mode)
            if term.name != "modeh":
                bodies.append(mode)
    return Task(
        name,
        tuple(heads),
        tuple(bodies),
        dict(determinations),
        tuple(settings),
        positives,
        negatives,
        tuple(others),
        command,
    )


def _mode(recall: Term, template: Term, file: str, line: int) -> Mode:
    if recall != "*" and not (isinstance(recall, int) and recall > 0):
        raise Error("A mode's recall must be * or a whole number above 0.", file, line)
    if not isinstance(template, str | Compound):
        raise Error("A mode needs a goal, such as parent(+person, -person).", file, line)
    for part in subterms(template):
        match part:
            case Compound("+" | "-" | "#", (Var(),)):
                raise Error("A type must start with a lower-case letter.", file, line)
    return Mode(recall if isinstance(recall, int) else None, template, file, line)


def _predicate(term: Term, file: str, line: int) -> Predicate:
    match term:
        case Compound("/", (str(name), int(arity))):
            return name, arity
    raise Error("Write a determination as determination(target/1, other/2).", file, line)
