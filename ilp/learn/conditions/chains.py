"""Components whose variables have types, and the literals that the modes let them gain."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import NamedTuple

from proofwalk.ilp.aleph.bottom import Shape
from proofwalk.ilp.aleph.coverage import Component, bitset, indexes, words
from proofwalk.ilp.task.task import Place
from proofwalk.prolog.terms import Predicate

Examples = tuple[int, int]  # bitsets, indexed by POS and NEG

NEW = ""  # as an argument: a new variable, or a constant that is still to be found
MOST_WIRINGS = 60  # of one mode to one chain


class Form(NamedTuple):
    """A mode, or a built-in test, with the number of its template.

    A `single` one has at most one answer, so a rule need not call it twice on the same inputs.
    """

    template: int
    places: tuple[Place, ...]
    predicate: Predicate
    recall: int | None = None
    single: bool = False
    inverse: tuple[str | int, ...] = ()  # the predicate that it merely turns round

    def inputs(self, arguments: Sequence[int | str]) -> list[int | str]:
        return [a for a, place in zip(arguments, self.places, strict=True) if place.sign == "+"]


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
        layers = [variables[str(name)].depth or 0 for name in form.inputs(arguments)]
        for n, (place, name) in enumerate(zip(form.places, component.literal[1:], strict=True), 1):
            if isinstance(name, str) and (name not in variables or variables[name].depth is None):
                variables[name] = Variable(place.type, depth, (form.template, n))
        body = (*self.body, (form, component.literal[1:]))
        return Chain(component, variables, body, max(self.depth, 1 + max(layers, default=0)))

    def wirings(self, form: Form, links: Sequence[str]) -> Iterator[Shape]:
        """The arguments with which `form` uses one of `links`, its constants left open."""
        choices = [self._choices(place) for place in form.places]
        alone = not self.body and all(place.sign == "#" for place in form.places)
        for arguments in islice(product(*choices), 50 * MOST_WIRINGS):
            named = [each for each in arguments if each]
            linked = alone or set(links).intersection(named)
            if linked and len(set(named)) == len(named) and not self._answer(form, arguments):
                yield arguments

    def joined(
        self, body: Sequence[tuple[Form, Shape]], shared: int | None = None
    ) -> tuple["Chain", dict[int | str, int | str]]:
        """This chain followed by a copy of another's `body`, and the new names of its variables.

        A literal is left out if one of the first `shared` here has found the same answer.
        """
        chain, names = self, dict[int | str, int | str]()
        for form, arguments in body:
            own = [names.get(each, NEW if str(each)[0] == "V" else each) for each in arguments]
            found = self._answer(form, own, shared)
            if not found or any(a not in (NEW, b) for a, b in zip(own, found, strict=True)):
                chain = chain.add(form, own)
                found = chain.body[-1][1]
            names.update(zip(arguments, found, strict=True))
        return chain, names

    def _answer(self, form: Form, own: Sequence[int | str], shared: int | None = None) -> Shape:
        """The arguments of a literal that has made the same call already, if that settles it."""
        for other, arguments in self.body[:shared]:
            same = other == form and form.inputs(arguments) == form.inputs(own)
            if same and (form.single or arguments == tuple(own)):
                return arguments
            is_back = form.single and other.inverse == form.predicate  # from an order to its buyer
            if is_back and form.inputs(arguments[::-1]) == form.inputs(own):
                return arguments[::-1]
        return ()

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
