"""The pictures of the things that a goal mentions, and a drawing of how it relates them."""

from explain.knowledge import Knowledge
from explain.wording import Wording
from media.album import Album, Picture
from media.drawing import Drawing, Edge, Node
from prolog.terms import Compound, Term, Var, arguments, head_and_body


class Illustrator:
    def __init__(self, album: Album, knowledge: Knowledge, wording: Wording) -> None:
        self.album = album
        self._knowledge = knowledge
        self._wording = wording

    def picture(self, thing: Term) -> Picture | None:
        if self.album.empty or not isinstance(thing, str):
            return None
        name = self._wording.name
        ancestors = ((str(kind), name(kind)) for kind in self._knowledge.ancestors(thing))
        return self.album.find(thing, name(thing), ancestors)

    def pictures(self, goal: Term) -> list[Picture]:
        things = dict.fromkeys(arguments(_positive(goal)))
        return [picture for thing in things if (picture := self.picture(thing))]

    def thing(self, thing: Term) -> Drawing:
        name = self._wording.name(thing)
        return Drawing([Node(name, self.picture(thing), marked=True)], [], name, caption=name)

    def rule(self, clause: Term) -> Drawing:
        return self.goal(head_and_body(clause)[0])

    def goal(self, goal: Term) -> Drawing:
        """Two things are joined by an arrow; any other number hang on a node for the relation."""
        positive, sentence = _positive(goal), self._wording.sentence(goal)
        mentioned = arguments(positive)
        things = list(dict.fromkeys(mentioned))
        nodes = [
            Node("anything" if isinstance(one, Var) else self._wording.name(one), self.picture(one))
            for one in things
        ]
        ends = [things.index(thing) for thing in mentioned]
        if len(ends) == 2:
            edges = [
                Edge(ends[0], ends[1], self._wording.relation(positive), negated=positive != goal)
            ]
        else:
            roles = self._wording.vocabulary.roles(positive)
            edges = [
                Edge(len(nodes), end, role.noun) for end, role in zip(ends, roles, strict=True)
            ]
            nodes.append(Node(self._wording.relation(goal), marked=True))
        return Drawing(nodes, edges, sentence, caption=sentence)


def _positive(goal: Term) -> Term:
    match goal:
        case Compound("\\+" | "not", (inner,)):
            return inner
    return goal
