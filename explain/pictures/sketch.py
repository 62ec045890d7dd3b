"""Turns goals into a drawing: things become boxes, relations arrows, and properties notes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from proofwalk.explain.facts.goals import positive
from proofwalk.explain.language.wording import Wording
from proofwalk.explain.pictures.things import Parts, Things, is_flat
from proofwalk.media.album import Picture
from proofwalk.media.drawing import Drawing, Edge, Node, Note
from proofwalk.prolog.terms import Compound, Term, arguments, predicate, subterms, variables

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
        """The things that `goal` is drawn on, without a hub that only holds the others."""
        parts = self._things.parts(positive(goal))
        held = self.hub in parts.things and len(arguments(positive(goal))) > 2
        others = [thing for thing in parts.things if thing != self.hub]
        return others if held and others else list(parts.things)

    def add(self, goal: Term, marked: bool = False, concluded: bool = False) -> None:
        plain = positive(goal)
        parts, ends = self._things.parts(plain), self.ends(goal)
        if self.hub is not None and not self._among_parts(goal, parts, ends, marked):
            return
        if not (is_flat(plain) or self._wording.vocabulary.own(predicate(plain))):
            ends = []  # A sum or a conjunction is no thing.
        boxes = [self.thing(end, marked, parts.things[end]) for end in ends if not variables(end)]
        if not boxes:
            self._aside(goal, marked, concluded)
            return
        self._owners |= dict.fromkeys(parts.values, boxes[-1])
        exact = not variables(goal) and len(parts.things) + len(parts.values) == len(
            arguments(plain)
        )
        held = len(ends) < len(parts.things)
        if exact and len(boxes) == 2:
            label, forward = self._label(plain, parts, ends)
            source, target = (box.index for box in (boxes if forward else boxes[::-1]))
            self.edges.append(Edge(source, target, label, marked, goal != plain, concluded))
        elif goal == plain and len(boxes) > 1:
            self._junction(goal, parts, marked, concluded)
        elif goal == plain and held and parts.constants and not (boxes[0].constants or concluded):
            self._record(goal, parts, boxes[0], marked)
        else:
            self._note(boxes[0], goal, marked, concluded)

    def thing(self, thing: Term, marked: bool = False, noun: str = "") -> _Box:
        """The box of `thing`. A structure is called by its type, and shows what it is made of."""
        if thing not in self.boxes:
            label = self._wording.name(thing)
            box = self.boxes[thing] = _Box(len(self.boxes), label)
            if isinstance(thing, Compound) and noun:
                box.label = noun
                box.notes.append(Note(label))
            elif _holds_structures(thing):
                box.label = noun or "list"
        box = self.boxes[thing]
        box.marked |= marked
        if box.label.isdecimal() and noun not in ("", "number"):
            box.label = f"{noun} {box.label}"
        return box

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
        if self.left_out:
            remarks.append(f"Left out: {'; '.join(self.left_out)}.")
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
        listed = arguments(items)[:MOST_ITEMS]
        noun = next((self.boxes[item].label for item in listed if item in self.boxes), "item")
        for place, item in enumerate(listed, 1):
            box = self.thing(item, noun=noun)
            if not any((e.source, e.target) == (source, box.index) for e in self.edges):
                self.edges.append(Edge(source, box.index, f"item {place}"))
        if len(arguments(items)) > MOST_ITEMS:
            self.left_out[f"items after the first {MOST_ITEMS}"] = None

    def _among_parts(self, goal: Term, parts: Parts, ends: list[Term], marked: bool) -> bool:
        """Whether `goal` is drawn. A spoke of the hub or a list of its parts must be marked."""
        groups = [value for value in parts.values if isinstance(value, tuple)]
        spoke = len(ends) == 2 and self.hub in ends and not marked
        if spoke or len(ends) < len(parts.things):
            case = self._wording.name(self.hub or "")
            self.left_out[f"the links from {case} to its parts"] = None
        if spoke:
            self.thing(ends[ends[0] == self.hub])
        elif groups and not marked:
            self.left_out[f"“{predicate(goal)[0]}”"] = None
        elif goal == positive(goal):
            for member in subterms(tuple(groups)):
                if isinstance(member, str):
                    self.thing(member, marked)
        return marked or not (spoke or groups)

    def _junction(self, goal: Term, parts: Parts, marked: bool, concluded: bool) -> None:
        """A relation of three or more things is a box, with an arrow for each argument."""
        note = Note(self._signature(goal, parts), marked, concluded)
        box = self.boxes.setdefault(goal, _Box(len(self.boxes), "", marked, notes=[note]))
        for place, value in enumerate(arguments(goal), 1):
            if value in parts.things and value in self.boxes:
                end = self.boxes[value].index
                self.edges.append(Edge(box.index, end, f"place {place}", marked, False, concluded))

    def _signature(self, goal: Term, parts: Parts) -> str:
        return predicate(goal)[0] + (f" ({self._list(parts.values)})" if parts.values else "")

    def _record(self, goal: Term, parts: Parts, box: _Box, marked: bool) -> None:
        """A part of the hub is labelled with its constants, as an atom is with its element."""
        box.constants = self._list(parts.values[index] for index in parts.constants)
        self._keys["Boxes"][f"{predicate(goal)[0]} ({', '.join(parts.constants.values())})"] = None
        for index, noun in parts.details.items():
            if marked:
                box.notes.append(Note(f"{noun} {self._wording.name(parts.values[index])}", True))
            else:
                self.left_out[f"each {noun} that is not used"] = None

    def _label(self, goal: Term, parts: Parts, ends: list[Term]) -> tuple[str, bool]:
        """An arrow's words, and whether they read from the first end to the second."""
        name, values = predicate(goal)[0], self._list(parts.values)
        if len(ends) < len(parts.things):
            key = f"{name} ({', '.join(parts.constants.values())})"
            if (
                parts.constants
                and len(parts.constants) == len(parts.values)
                and set(self._keys["Arrows"]) <= {key}
            ):
                self._keys["Arrows"][key] = None
                return values, True
        else:
            phrase, said = self._wording.vocabulary.phrase(goal)
            if phrase.verb and phrase.subject and (subject := said[phrase.subject.index]) in ends:
                words = self._wording
                label = words.predication(goal, subject) if values else words.arrow(goal)
                return label, subject == ends[0]
        return self._signature(goal, parts), True

    def _note(self, box: _Box, goal: Term, marked: bool, concluded: bool) -> None:
        if not marked and len(box.notes) >= MOST_NOTES:
            self.left_out["further properties"] = None
            return
        subject = next(thing for thing, other in self.boxes.items() if other is box)
        box.notes.append(Note(self._wording.predication(goal, subject), marked, concluded))

    def _aside(self, goal: Term, marked: bool, concluded: bool) -> None:
        """A test goes on the box of its first thing or value, or else on a box of its own."""
        note = Note(self._wording.statement(goal), marked, concluded)
        known = self._owners | self.boxes
        owner = next((known[part] for part in subterms(goal) if part in known), None)
        if owner:
            owner.notes.append(note)
        else:
            self.boxes.setdefault(goal, _Box(len(self.boxes), "", marked, notes=[note]))

    def _list(self, values: Iterable[Term]) -> str:
        return ", ".join(map(self._wording.name, values))


def _holds_structures(thing: Term) -> bool:
    return isinstance(thing, tuple) and any(isinstance(item, Compound) for item in thing)
