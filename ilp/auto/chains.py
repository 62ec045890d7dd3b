"""Components whose variables have types, and the literals that the modes let them gain."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import NamedTuple

from ilp.bottom import Shape
from ilp.coverage import Component, bitset, indexes, words
from ilp.task import Place
from prolog.terms import Predicate

Examples = tuple[int, int]  # bitsets, indexed by POS and NEG

NEW = ""  # as an argument: a new variable, or a constant that is still to be found
MOST_WIRINGS = 60  # of one mode to one chain


class Form(NamedTuple):
    """A mode, or a built-in test, with the number of its template."""

    template: int
    places: tuple[Place, ...]
    predicate: Predicate
    recall: int | None = None


class Variable(NamedTuple):
    """`depth` is the layer of a bottom clause that would bring it in, and `origin` the template
    and place at which it first stands. An output of the head has no depth until it is bound."""

    type: str
    depth: int | None
    origin: tuple[int, int]


@dataclass(frozen=True, eq=False)
class Chain:
    """A head and body literals. `depth` is the deepest layer that one of them is in."""

    component: Component
    variables: dict[str, Variable]
    body: tuple[tuple[Form, Shape], ...] = ()  # each with its arguments
    depth: int = 0

    @classmethod
    def bare(cls, root: Component, head: Form) -> "Chain":
        variables: dict[str, Variable] = {}
        for n, (place, name) in enumerate(zip(head.places, root.literal[1:], strict=True), 1):
            if isinstance(name, str) and (name not in variables or place.sign == "+"):
                variables[name] = Variable(place.type, 0 if place.sign == "+" else None, (0, n))
        return cls(root, variables)

    @property
    def locals(self) -> list[str]:
        return [name for name in self.variables if name[0] != "H"]

    @property
    def fresh(self) -> list[str]:
        """The variables that its last literal brings in."""
        return [name for name in self.variables if name.startswith(f"V{len(self.body)}_")]

    @property
    def is_path(self) -> bool:
        """Whether it is one or two literals that only lead from the head to new variables."""
        constants = any(isinstance(each, int) for _, its in self.body for each in its)
        return len(self.body) <= 2 and len(self.heads) <= 1 and bool(self.fresh) and not constants

    @property
    def heads(self) -> set[str]:
        """The head's variables that its body mentions."""
        used = {name for _, arguments in self.body for name in arguments}
        return {name for name in self.variables if name[0] == "H" and name in used}

    @property
    def key(self) -> tuple[str, ...]:
        """The same for chains that differ only in order and in the names of local variables."""
        uses = defaultdict(list)
        for form, arguments in self.body:
            fixed = [each for each in arguments if str(each)[0] != "V"]
            for n, each in enumerate(arguments):
                uses[each].append(f"{form.template}{fixed}{n}")
        names: dict[int | str, str] = {name: str(sorted(uses[name])) for name in self.locals}
        return tuple(
            sorted(f"{f.template}{[names.get(a, a) for a in its]}" for f, its in self.body)
        )

    def add(self, form: Form, arguments: Sequence[int | str]) -> "Chain":
        shape = (form.template, *(each or f"N{n}" for n, each in enumerate(arguments, 1)))
        component, variables = self.component[shape], dict(self.variables)
        known = [variables[name].depth for name in arguments if name in variables]
        depth = 1 + max((each for each in known if each is not None), default=0)
        inputs = zip(form.places, arguments, strict=True)
        layers = [variables[str(name)].depth or 0 for place, name in inputs if place.sign == "+"]
        for n, (place, name) in enumerate(zip(form.places, component.literal[1:], strict=True), 1):
            if isinstance(name, str) and (name not in variables or variables[name].depth is None):
                variables[name] = Variable(place.type, depth, (form.template, n))
        body = (*self.body, (form, component.literal[1:]))
        return Chain(component, variables, body, max(self.depth, 1 + max(layers, default=0)))

    def wirings(self, form: Form, links: list[str]) -> Iterator[Shape]:
        """The arguments with which `form` uses one of `links`, its constants left open."""
        choices = [self._choices(place) for place in form.places]
        alone = not self.body and all(place.sign == "#" for place in form.places)
        for arguments in islice(product(*choices), 50 * MOST_WIRINGS):
            named = [each for each in arguments if each]
            if (alone or set(links).intersection(named)) and len(set(named)) == len(named):
                yield arguments

    def joined(self, other: "Chain") -> tuple["Chain", dict[int | str, int | str]]:
        """This chain followed by a copy of `other`, and the new names of the other's variables."""
        chain, names = self, dict[int | str, int | str]()
        for form, arguments in other.body:
            renamed = [names.get(each, NEW if each in other.locals else each) for each in arguments]
            chain = chain.add(form, renamed)
            names.update(zip(arguments, chain.body[-1][1], strict=True))
        return chain, names

    def _choices(self, place: Place) -> list[str]:
        if place.sign == "#":
            return [NEW]
        known = [
            name
            for name, variable in self.variables.items()
            if variable.type == place.type and (place.sign == "-" or variable.depth is not None)
        ]
        return known if place.sign == "+" else [NEW, *known]


def sample(examples: Examples, most: int) -> Examples:
    """Up to `most` of each side, evenly spread."""
    pos, neg = (each[:: len(each) // (most + 1) + 1] for each in map(indexes, examples))
    return bitset(pos), bitset(neg)


def listed(examples: Examples) -> str:
    """As `candidates.pl` reads them."""
    return "[pos-{},neg-{}]".format(*map(words, examples))
