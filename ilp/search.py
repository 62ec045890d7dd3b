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
from functools import cache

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
    scores: dict[int, float]  # the best score as it stood, from each index on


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
        self._least = cache(self._least_positives)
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
        if settings.clauselength > 1 and self._pos.bit_count() >= self._needed(1, self.score):
            first = [each for each in self._bottom.body if not each.inputs & ~head.inputs]
            self._expand((), [], head.inputs, self._pos, self._neg, first)
        patient = settings.search == "bf" and settings.openlist == math.inf
        while self.nodes < settings.nodes and self.best_cover.bit_count() < self._enough:
            if self._waiting and not (patient and self._open):
                self._enqueue()
            if not self._open:
                break
            _, _, _, family, index, pos, neg = heapq.heappop(self._open)
            if pos.bit_count() >= self._needed(len(family.body) + 2, self.score):
                self._extend(family, index, pos, neg)

    def _extend(self, family: _Family, index: int, pos: int, neg: int) -> None:
        """Expands a child: by literals that use its outputs, then by its younger siblings'."""
        last = family.literals[index]
        body, bound = (*family.body, last), family.bound | last.outputs
        literals = family.literals[index + 1 :]
        if last.consumers:
            unbound = ~bound
            ready = [c for c in last.consumers if not c.inputs & unbound and c not in body]
            literals = list(dict.fromkeys(ready + literals))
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
        if self.nodes + len(literals) > settings.nodes:
            literals = literals[: int(settings.nodes) - self.nodes]
        components = self._components(body, parts, literals)
        if settings.newvars != math.inf or settings.language != math.inf:
            for index, literal in enumerate(literals):
                if not self._in_language((*body, literal)):
                    components[index] = self._coverage.nothing
        family = _Family(body, parts, bound, pos, neg, literals, components, {0: self.score})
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
        least = self._least(length, self.score)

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
                    family.scores[count] = self.score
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

    def _enqueue(self) -> None:
        """Scores the waiting children that are worth extending, and puts them in line."""
        families, self._waiting, settings = self._waiting, [], self._settings
        self._settle_positives([each for family in families for each in family.components])
        children = [child for family in families for child in self._survivors(family)]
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

    def _survivors(self, family: _Family) -> list[tuple[_Family, int, Component, int]]:
        """The children that are still promising. A literal that was not even promising when it
        was tried leaves the family, so that its siblings are not extended by it."""
        length, pos, scores = len(family.body) + 2, family.pos, family.scores
        needed, kept, survivors = self._needed(length, self.score), [], []
        for index, each in enumerate(family.components):
            if index in scores:
                needed_then = self._needed(length, scores[index])
            if (count := (cover := pos & each.pos).bit_count()) >= needed_then:
                if count >= needed:
                    survivors.append((family, len(kept), each, cover))
                kept.append(family.literals[index])
        family.literals = kept
        return survivors

    def _settle_positives(self, components: list[Component]) -> None:
        distinct = {id(each): each for each in components}.values()
        self._coverage.settle(POS, [(each, self._pos & each.possible_pos) for each in distinct])

    def _needed(self, length: int, score: float) -> int:
        """The fewest positives with which a clause is worth extending."""
        return self._minpos if self._settings.explore else self._least(length + 1, score)

    def _least_positives(self, length: int, score: float) -> int:
        """The fewest positives with which a clause of this length could beat `score`."""
        counts = range(self._minpos, self._context.positives + 1)
        return self._minpos + bisect_right(
            counts, score, key=lambda p: self._evalfn(p, 0, length, self._context)
        )

    def _in_language(self, body: Body) -> bool:
        variables = 0
        for literal in body:
            variables |= literal.locals
        uses = sum(literal.predicate == body[-1].predicate for literal in body)
        return variables.bit_count() <= self._settings.newvars and uses <= self._settings.language
