"""Turns goals into a drawing: things become boxes, relations arrows, and properties notes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from explain.things import Parts, Things, positive
from explain.wording import Wording
from media.album import Picture
from media.drawing import Drawing, Edge, Node, Note
from prolog.terms import Compound, Term, arguments, predicate, subterms, variables

MOST_NOTES = 8
MOST_ITEMS = 12


@dataclass
class _Box:
    index: int
    label: str
    marked: bool = False
    constants: str = ""
    notes: list[Note] = field(default_factory=list)


class Sketch:
    """Collects goals that hold. The `hub` is a case with too many parts for an arrow to each."""

    def __init__(self, things: Things, wording: Wording, hub: Term | None = None) -> None:
        self._things, self._wording, self.hub = things, wording, hub
        self.boxes: dict[Term, _Box] = {}
        self.edges: list[Edge] = []
        self.left_out: dict[str, None] = {}
        self._keys: dict[str, dict[str, None]] = {"Boxes": {}, "Arrows": {}}
        self._owners: dict[Term, _Box] = {}

    def ends(self, goal: Term) -> list[Term]:
        """The things that `goal` is drawn on, leaving out a case that only holds the others."""
        parts = self._things.parts(positive(goal))
        held = parts.case == self.hub and len(arguments(positive(goal))) > 2
        if len(parts.things) > (1 if held else 2):
            return [thing for thing in parts.things if thing != parts.case]
        return list(parts.things)

    def add(self, goal: Term, marked: bool = False, concluded: bool = False) -> None:
        plain = positive(goal)
        parts, ends = self._things.parts(plain), self.ends(goal)
        groups = [value for value in parts.values if isinstance(value, tuple)]
        if self.hub is not None and not marked:
            if groups:
                self.left_out[f"“{predicate(plain)[0]}”"] = None
                return
            if len(ends) == 2 and self.hub in ends:
                self.thing(ends[ends[0] == self.hub])
                return
        if predicate(plain)[0] in (",", ";", "->") or not ends:
            self._aside(goal, concluded)
            return
        boxes = [self.thing(end, marked, parts.things[end]) for end in ends if not variables(end)]
        self._owners |= dict.fromkeys(parts.values, boxes[-1]) if boxes else {}
        if self.hub is not None:
            for member in (part for group in groups for part in subterms(group)):
                if isinstance(member, str):
                    self.thing(member, marked)
        if not boxes:
            self._aside(goal, concluded)
        elif len(boxes) == 1 and ends[0] != self.hub and self._is_record(goal, parts):
            self._record(goal, parts, boxes[0], marked)
        elif len(boxes) == 2 and not variables(goal) and _distinct(plain, parts):
            label, forward = self._label(plain, parts, ends)
            source, target = (box.index for box in (boxes if forward else boxes[::-1]))
            self.edges.append(Edge(source, target, label, marked, goal != plain, concluded))
        else:
            self._note(boxes[0], goal, marked, concluded)
            if goal == plain:
                self.edges += [Edge(boxes[0].index, b.index, "", marked) for b in boxes[1:]]

    def thing(self, thing: Term, marked: bool = False, noun: str = "") -> _Box:
        """The box of `thing`. A structure is called by its type, and shows what it is made of."""
        if thing not in self.boxes:
            label = self._wording.name(thing)
            box = self.boxes[thing] = _Box(len(self.boxes), label)
            if isinstance(thing, Compound) and noun:
                box.label = noun
                box.notes.append(Note(label.replace(",", ", ")))
            elif _holds_structures(thing):
                box.label = noun or "list"
        self.boxes[thing].marked |= marked
        return self.boxes[thing]

    def drawing(
        self, caption: str, picture: Callable[[Term], Picture | None], told: Iterable[str] = ()
    ) -> Drawing:
        """The alt text is the caption and the sentences `told`."""
        for thing in list(self.boxes):
            if _holds_structures(thing):
                self._unfold(thing)
        nodes = [
            Node(
                box.constants or box.label,
                shown,
                box.marked,
                [*[Note(box.label)] * bool(box.constants), *box.notes],
            )
            for box, shown in zip(self.boxes.values(), self._pictures(picture), strict=True)
        ]
        remarks = [f"{part}: {' or '.join(keys)}." for part, keys in self._keys.items() if keys]
        if self.hub is not None:
            remarks.append(
                f"Arrows from {self._wording.name(self.hub)} to its parts are not drawn."
            )
        if self.left_out:
            remarks.append(f"Left out: {', '.join(self.left_out)}.")
        alt = " ".join([caption, *told, *remarks])
        return Drawing(nodes, self.edges, alt, " ".join([caption, *remarks]), self.hub is not None)

    def _pictures(self, picture: Callable[[Term], Picture | None]) -> list[Picture | None]:
        """Where a whole is shown with its parts, it highlights them and they are close-ups."""
        found = [picture(thing) for thing in self.boxes]
        own = {i: one for i, one in enumerate(found) if one and not one.borrowed_from}
        marks = [box.marked for box in self.boxes.values()]
        for index, whole in own.items():
            parts = {i: p.box for i, p in own.items() if p.file == whole.file and p.box}
            if not whole.box:
                found[index] = replace(whole, parts=tuple(parts[i] for i in parts if marks[i]))
                for part in parts:
                    found[part] = replace(own[part], close_up=True)
        return found

    def _unfold(self, items: Term) -> None:
        """A list hangs its items on arrows that give their places."""
        source = self.boxes[items].index
        for place, item in enumerate(arguments(items)[:MOST_ITEMS], 1):
            box = self.thing(item, noun="item")
            box.label = f"{box.label} {place}" if isinstance(item, Compound) else box.label
            if not any((e.source, e.target) == (source, box.index) for e in self.edges):
                self.edges.append(Edge(source, box.index, f"item {place}"))
        if len(arguments(items)) > MOST_ITEMS:
            self.left_out[f"items after the first {MOST_ITEMS}"] = None

    def _is_record(self, goal: Term, parts: Parts) -> bool:
        return self.hub in parts.things and bool(parts.constants) and goal == positive(goal)

    def _record(self, goal: Term, parts: Parts, box: _Box, marked: bool) -> None:
        """A part of the hub is labelled with its constants, as an atom is with its element."""
        if box.constants:
            self._note(box, goal, marked, False)
            return
        box.constants = self._list(parts.values[index] for index in parts.constants)
        self._keys["Boxes"][f"{predicate(goal)[0]} ({', '.join(parts.constants.values())})"] = None
        roles = self._wording.vocabulary.roles(goal)
        for value, role in zip(arguments(goal), roles, strict=True):
            if value not in parts.things and role.signs != "#":
                if marked:
                    box.notes.append(Note(f"{role.noun} {self._wording.name(value)}", True))
                else:
                    self.left_out[f"the {role.noun or 'details'} of grey boxes"] = None

    def _label(self, goal: Term, parts: Parts, ends: list[Term]) -> tuple[str, bool]:
        """An arrow's words, and whether they read from the first end to the second."""
        name, values = predicate(goal)[0], self._list(parts.values)
        if len(ends) < len(parts.things):
            key = f"{name} ({', '.join(parts.constants.values())})"
            if self.hub is not None and values and set(self._keys["Arrows"]) <= {key}:
                self._keys["Arrows"][key] = None
                return values, True
        else:
            phrase, said = self._wording.vocabulary.phrase(goal)
            if phrase.verb and phrase.subject and (subject := said[phrase.subject.index]) in ends:
                label = self._predication(goal, subject) if values else self._wording.relation(goal)
                return label, subject == ends[0]
        return f"{name} ({values})" if values else name, True

    def _note(self, box: _Box, goal: Term, marked: bool, concluded: bool) -> None:
        if not marked and len(box.notes) >= MOST_NOTES:
            self.left_out["further properties"] = None
            return
        subject = next(thing for thing, other in self.boxes.items() if other is box)
        box.notes.append(Note(self._predication(goal, subject), marked, concluded))

    def _predication(self, goal: Term, subject: Term) -> str:
        """The statement without `subject`, if it starts with it: "is short"."""
        statement, name = self._wording.statement(goal), self._wording.name(subject)
        for article in ("", "a ", "an "):
            if statement.startswith(f"{article}{name} "):
                return statement.removeprefix(f"{article}{name} ")
        return statement

    def _aside(self, goal: Term, concluded: bool) -> None:
        """A test of values goes on the box that has one of them, or else on a box of its own."""
        owner = next((self._owners[v] for v in subterms(goal) if v in self._owners), None)
        if owner:
            owner.notes.append(Note(self._wording.statement(goal), True, concluded))
        else:
            self.boxes.setdefault(goal, _Box(len(self.boxes), self._wording.sentence(goal), True))

    def _list(self, values: Iterable[Term]) -> str:
        return ", ".join(map(self._wording.name, values))


def _distinct(goal: Term, parts: Parts) -> bool:
    return len(parts.things) + len(parts.values) == len(arguments(goal))


def _holds_structures(thing: Term) -> bool:
    return isinstance(thing, tuple) and any(isinstance(item, Compound) for item in thing)
