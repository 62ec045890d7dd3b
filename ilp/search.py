"""Aleph's search for the best clause under one bottom clause.

It visits the same nodes in the same order, but takes all the children of a node at once, and
proves no more about them than it needs: most are dismissed by one negative example, and an exact
score matters only for a clause that may win or whose turn to be extended has come.
"""

import heapq
import math
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass

from ilp.bottom import Bottom, Literal
from ilp.coverage import ALL, NEG, POS, Component, Coverage
from ilp.scores import SCORES, Context, score_to_beat
from ilp.settings import Settings

Body = tuple[Literal, ...]


class _Group(dict[Literal, Component]):
    """Literals of this bottom clause as a component. Indexed by a further one, the longer one."""

    __slots__ = ("component", "names")

    def __init__(self, component: Component, names: Mapping[int, str]) -> None:
        self.component, self.names = component, names

    def __missing__(self, literal: Literal) -> Component:
        shape = tuple(map(self.names.get, literal.terms, literal.shape))
        child = self[literal] = self.component[shape]
        return child


class _Groups(dict[Body, _Group]):
    def __missing__(self, body: Body) -> _Group:
        before, last = self[body[:-1]], body[-1]
        prefix = f"V{len(body)}_"
        names = {
            term: name.replace("N", prefix)
            for term, name in zip(last.terms, last.shape, strict=True)
            if isinstance(name, str)
        }
        names.update(before.names)
        group = self[body] = _Group(before[last], names)
        return group


@dataclass(slots=True)
class _Family:
    """A clause, the literals that can be added to it, and the component that each one makes."""

    body: Body
    parts: list[tuple[int, Body]]  # its components: their variables and their literals
    bound: int  # the variables that can be inputs
    pos: int
    neg: int
    literals: list[Literal]
    components: list[Component]


class Search:
    """Searches for a clause that covers many of the positives `pos` and few of the negatives `neg`.

    With `whole`, a body is proved in one piece. The result is in `best`, `score` and `nodes`.
    """

    def __init__(
        self,
        bottom: Bottom,
        coverage: Coverage,
        pos: int,
        neg: int,
        settings: Settings,
        context: Context,
        whole: bool,
    ) -> None:
        self._bottom, self._coverage, self._settings = bottom, coverage, settings
        self._pos, self._neg, self._context, self._whole = pos, neg, context, whole
        self._evalfn = SCORES[settings.evalfn]
        self._groups = _Groups({(): _Group(coverage.root, {})})
        self._minpos = max(
            settings.minpos,
            math.ceil(settings.minposfrac * context.positives),
            2 if settings.evalfn == "accuracy" else 1,
        )
        self._least: dict[int, int] = {}
        self._open: list[tuple[float, float, int, _Family, int, int, int]] = []
        self._waiting: list[_Family] = []
        self._pushed = 0
        self.best: Body | None = None
        self.best_cover = self.best_neg = 0
        self.score = score_to_beat(settings.evalfn, context)
        self.nodes = 1

    def component(self, body: Body) -> Component:
        """All of `body` as one component, whether it is linked or not."""
        return self._groups[body].component

    def run(self, all_positives: int) -> None:
        """Stops early at a clause that covers as many as `all_positives`."""
        settings, head = self._settings, self._bottom.head
        self._enough = math.inf if settings.explore else all_positives
        self._offer((), head.inputs, self._pos, self._neg)
        if settings.clauselength > 1 and self._promising(self._pos, 1):
            first = [each for each in self._bottom.body if not each.inputs & ~head.inputs]
            self._expand((), [], head.inputs, self._pos, self._neg, first)
        patient = settings.search == "bf" and settings.openlist == math.inf
        while self.nodes < settings.nodes and self.best_cover.bit_count() < self._enough:
            if self._waiting and not (patient and self._open):
                self._enqueue()
            if not self._open:
                break
            _, _, _, family, index, pos, neg = heapq.heappop(self._open)
            if self._promising(pos, len(family.body) + 2):
                self._extend(family, index, pos, neg)

    def _extend(self, family: _Family, index: int, pos: int, neg: int) -> None:
        """Expands a child: by literals that use its outputs, then by its younger siblings'."""
        last = family.literals[index]
        body, bound = (*family.body, last), family.bound | last.outputs
        literals = family.literals[index + 1 :]
        if last.consumers:
            unbound = ~bound
            literals[:0] = [c for c in last.consumers if not c.inputs & unbound and c not in body]
        if literals:
            linked, parts = last.locals, []
            for part in family.parts:
                if part[0] & last.locals:
                    linked |= part[0]
                else:
                    parts.append(part)
            if linked:
                parts.append((linked, tuple([each for each in body if each.locals & linked])))
            self._expand(body, parts, bound, pos, neg, literals)

    def _expand(
        self,
        body: Body,
        parts: list[tuple[int, Body]],
        bound: int,
        pos: int,
        neg: int,
        literals: list[Literal],
    ) -> None:
        settings = self._settings
        if settings.newvars != math.inf or settings.language != math.inf:
            literals = [each for each in literals if self._in_language((*body, each))]
        if self.nodes + len(literals) > settings.nodes:
            literals = literals[: int(settings.nodes) - self.nodes]
        components = self._components(body, parts, literals)
        family = _Family(body, parts, bound, pos, neg, literals, components)
        self.nodes += self._look_for_best(family)
        if len(body) + 2 < settings.clauselength:
            self._waiting.append(family)

    def _components(
        self, body: Body, parts: list[tuple[int, Body]], literals: list[Literal]
    ) -> list[Component]:
        groups = self._groups
        if self._whole or not parts:
            group = groups[body if self._whole else ()]
            return [group[each] for each in literals]
        *others, (mine, latest) = parts
        alone, group, theirs = groups[()], groups[latest], sum([part[0] for part in others])

        def joined(literal: Literal) -> Component:
            linked = sum([variables for variables, _ in parts if variables & literal.locals])
            return groups[tuple([each for each in body if each.locals & linked])][literal]

        return [
            joined(each) if each.locals & theirs else (group if each.locals & mine else alone)[each]
            for each in literals
        ]

    def _look_for_best(self, family: _Family) -> int:
        """Offers the children that may win, in order. Returns how many count as constructed."""
        pos, neg, noise = family.pos, family.neg, self._settings.noise
        components, length = family.components, len(family.body) + 2
        least = self._least_positives(length)

        def hopeful(among: list[Component]) -> list[Component]:
            if noise:
                among = [each for each in among if (neg & each.neg).bit_count() <= noise]
            else:
                among = [each for each in among if not neg & each.neg]
            return among and [each for each in among if (pos & each.pos).bit_count() >= least]

        if left := hopeful(components):
            self._coverage.settle(NEG, [(each, neg) for each in left], int(min(noise + 1, ALL)))
            left = hopeful(left)
        if left:
            self._settle_positives(left)
            chosen = set(map(id, hopeful(left)))
            for count, (literal, each) in enumerate(
                zip(family.literals, components, strict=True), 1
            ):
                if id(each) in chosen:
                    body, bound = (*family.body, literal), family.bound | literal.outputs
                    self._offer(body, bound, pos & each.pos, neg & each.neg)
                    if self.best_cover.bit_count() >= self._enough:
                        return count
        return len(components)

    def _offer(self, body: Body, bound: int, pos: int, neg: int) -> None:
        settings, p, n = self._settings, pos.bit_count(), neg.bit_count()
        if p < self._minpos or n > settings.noise or p / (p + n) < settings.minacc:
            return
        score = self._evalfn(p, n, len(body) + 1, self._context)
        if score > self.score and score >= settings.minscore:
            if not self._bottom.head.outputs & ~bound:
                self.best, self.best_cover, self.best_neg, self.score = body, pos, neg, score
                self._least.clear()

    def _enqueue(self) -> None:
        """Scores the waiting children that are worth extending, and puts them in line."""
        families, self._waiting, settings = self._waiting, [], self._settings
        self._settle_positives([each for family in families for each in family.components])
        children = []
        for family in families:
            pos = family.pos
            least = (
                self._minpos if settings.explore else self._least_positives(len(family.body) + 3)
            )
            children += [
                (family, index, each, cover)
                for index, each in enumerate(family.components)
                if (cover := pos & each.pos).bit_count() >= least
            ]
        distinct = {id(each): each for _, _, each, _ in children}.values()
        self._coverage.settle(NEG, [(each, self._neg & each.possible_neg) for each in distinct])
        for order, (family, index, each, pos) in enumerate(children, self._pushed):
            neg, length = family.neg & each.neg, len(family.body) + 2
            score = self._evalfn(pos.bit_count(), neg.bit_count(), length, self._context)
            match settings.search:
                case "bf":
                    self._open.append((length, -score, order, family, index, pos, neg))
                case "df":
                    self._open.append((-length, -score, order, family, index, pos, neg))
                case _:
                    self._open.append((-score, length, order, family, index, pos, neg))
        self._pushed += len(children)
        self._open.sort()
        if len(self._open) > settings.openlist:
            del self._open[int(settings.openlist) :]

    def _settle_positives(self, components: list[Component]) -> None:
        distinct = {id(each): each for each in components}.values()
        self._coverage.settle(POS, [(each, self._pos & each.possible_pos) for each in distinct])

    def _promising(self, pos: int, length: int) -> bool:
        """Whether a longer clause could win with these positives and no negatives."""
        least = self._minpos if self._settings.explore else self._least_positives(length + 1)
        return pos.bit_count() >= least

    def _least_positives(self, length: int) -> int:
        """The fewest positives with which a clause of this length could beat the best."""
        if length not in self._least:
            counts = range(self._minpos, self._context.positives + 1)
            self._least[length] = self._minpos + bisect_right(
                counts, self.score, key=lambda p: self._evalfn(p, 0, length, self._context)
            )
        return self._least[length]

    def _in_language(self, body: Body) -> bool:
        variables = 0
        for literal in body:
            variables |= literal.locals
        uses = sum(literal.predicate == body[-1].predicate for literal in body)
        return variables.bit_count() <= self._settings.newvars and uses <= self._settings.language
