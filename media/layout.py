"""Places the boxes of a directed graph and routes its edges, so that no box or label overlaps.

A point is a complex number, x + yj with y downwards, and so is a size. Boxes are placed by stress
majorisation: their distances on the page follow their distances in the graph, which makes a ring
round and a chain straight. Each edge then takes the straightest curve with room for its label.
"""

import cmath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Matrix = NDArray[np.float64]

GAP = 26 + 26j  # between boxes
CLEARANCE = 6 + 6j  # around an arrow's ends and a label
ROW = 4  # a longer chain winds in rows of this many
CURVE = np.linspace(0, 1, 33)


@dataclass(frozen=True)
class Link:
    source: int
    target: int
    size: complex  # of its label
    shaft: complex = 56 + 56j  # what the arrow needs besides


@dataclass(frozen=True)
class Route:
    points: list[complex]  # from the source's border to the target's
    label: complex  # its centre


def layout(sizes: Sequence[complex], links: Sequence[Link]) -> tuple[list[complex], list[Route]]:
    """The centre of each box and the route of each link."""
    boxes = np.array(sizes, dtype=complex)
    centres = _place(boxes, [link for link in links if link.source != link.target])
    router = _Router(centres, boxes)
    return centres.tolist(), [router.route(link) for link in links]


def _place(sizes: Points, links: Sequence[Link]) -> Points:
    touching = (sizes[:, None] + sizes) / 2
    room = touching + GAP  # how far apart two centres must be, either across or down
    arrows = np.zeros(room.shape)
    for link in links:
        pair = [link.source, link.target], [link.target, link.source]
        room[pair] = np.maximum(room[pair], touching[pair] + link.size + link.shaft)
        arrows[link.source, link.target] += 1
    hops = _distances(arrows + arrows.T > 0)

    # The connected parts stand side by side, in rows.
    centres, corner, bottom = np.zeros_like(sizes), 0j, 0.0
    width = 250 * len(sizes) ** 0.5
    for first in range(len(sizes)):
        part = np.flatnonzero(np.isfinite(hops[first]))
        if part[0] < first:
            continue
        among = np.ix_(part, part)
        points = _connected(hops[among], arrows[among], room[among])
        low, high = points - sizes[part] / 2, points + sizes[part] / 2
        start = complex(low.real.min(), low.imag.min())
        extent = complex(high.real.max(), high.imag.max()) - start + 2 * GAP
        if (corner + extent).real > width:
            corner = bottom * 1j
        centres[part] = points - start + corner
        corner, bottom = corner + extent.real, max(bottom, (corner + extent).imag)
    return centres


def _connected(hops: Matrix, arrows: Matrix, room: Points) -> Points:
    if len(hops) == 1:
        return np.zeros(1, dtype=complex)
    usual = room[arrows > 0]
    if np.array_equal(np.sort(hops[hops.max(axis=1).argmax()]), np.arange(len(hops))):
        return _winding(hops, arrows, usual.real.max(), usual.imag.max())
    step = np.sort(np.maximum(usual.real, usual.imag))[len(usual) * 3 // 4]
    return _spread(_level(_relax(hops) * step, arrows), room)


def _distances(linked: NDArray[np.bool_]) -> Matrix:
    """Shortest paths. The links of a hub count as longer, to make room around it."""
    length = np.sqrt(np.maximum(linked.sum(axis=1) / 5, 1))
    hops = np.where(linked, np.maximum(length[:, None], length), np.inf)
    np.fill_diagonal(hops, 0)
    for middle in range(len(hops)):
        hops = np.minimum(hops, hops[:, middle, None] + hops[middle])
    return hops


def _winding(hops: Matrix, arrows: Matrix, across: float, down: float) -> Points:
    """A chain, in rows that run right and left in turn."""
    order = hops[hops.max(axis=1).argmax()]
    if _flow(order, arrows) < 0:
        order = order.max() - order
    row, column = np.divmod(order, ROW if len(hops) > ROW + 1 else ROW + 1)
    return np.asarray(np.where(row % 2, ROW - 1 - column, column) * across + row * down * 1j)


def _relax(hops: Matrix) -> Points:
    """Points whose distances are close to `hops`, starting from classical scaling."""
    centring = np.eye(len(hops)) - 1 / len(hops)
    gram = centring @ hops**2 @ centring / -2
    across = _main_axis(gram)
    points: Points = across + 1j * _main_axis(gram - np.outer(across, across))
    points += 0.05 * np.exp(2.4j * np.arange(len(hops)))  # Twins would never part.
    weights = np.where(hops, hops, np.inf) ** -2
    solver = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1)
    for _ in range(80):
        offsets = points[:, None] - points
        points = solver @ (offsets * (weights * hops / (abs(offsets) + 1e-9))).sum(axis=1)
    return points


def _main_axis(gram: Matrix) -> Matrix:
    """The top eigenvector, by repeated squaring: `eigh` waits for threads on a busy machine."""
    power = gram + (np.linalg.norm(gram) + 1) * np.eye(len(gram))
    for _ in range(10):
        power = power @ power
        power /= power.trace()
    axis = power[power.diagonal().argmax()]
    return np.asarray(axis * abs(axis @ gram @ axis) ** 0.5 / (axis @ axis))


def _level(points: Points, arrows: Matrix) -> Points:
    """Turned to be low and wide, with one link horizontal and most running right and down."""
    turns = np.exp(-1j * np.angle((points - points[:, None])[arrows > 0]))
    points = points * min(turns, key=lambda t: round(np.ptp((points * t).imag)))
    right, down = (
        -axis if _flow(axis, arrows) < -1 else axis for axis in (points.real, points.imag)
    )
    return np.asarray(right + down * 1j)


def _flow(positions: Matrix, arrows: Matrix) -> float:
    return float((arrows * (positions - positions[:, None])).sum())


def _spread(centres: Points, room: Points) -> Points:
    """Pushes crowded boxes apart, then enlarges the whole by whatever is still lacking."""
    for round_ in count():
        offsets = centres[:, None] - centres
        share = np.maximum(abs(offsets.real) / room.real, abs(offsets.imag) / room.imag)
        np.fill_diagonal(share, np.inf)
        if share.min() > 0.9 or round_ == 60:
            break
        centres = centres + (offsets * np.maximum(1 / (share + 1e-9) - 1, 0)).sum(axis=1) / 2
    return centres / min(float(share.min()), 1)


class _Router:
    """Routes links one at a time, round the boxes and the labels placed so far."""

    def __init__(self, centres: Points, sizes: Points) -> None:
        self.centres, self.sizes = centres, sizes + CLEARANCE
        self.taken, self.taken_sizes = centres, self.sizes
        self.used: set[tuple[int, int, int]] = set()

    def route(self, link: Link) -> Route:
        ends = min(link.source, link.target), max(link.source, link.target)
        curves = self._loops(link) if link.source == link.target else self._arcs(link, *ends)
        for attempt, curve in enumerate(curves):
            if (*ends, attempt) in self.used:
                continue
            # In a dense graph no curve misses every box, so only the first few must.
            if attempt < 3 and self._crosses(curve, ends):
                continue
            points = self._between(curve, link)
            if (label := self._spot(points, link.size)) is not None:
                self.used.add((*ends, attempt))
                self.taken = np.append(self.taken, label)
                self.taken_sizes = np.append(self.taken_sizes, link.size + CLEARANCE)
                straight = attempt == 0 and link.source != link.target
                return Route((points[[0, -1]] if straight else points).tolist(), label)
        raise AssertionError("The curves grow without end, so one has room.")

    def _arcs(self, link: Link, low: int, high: int) -> Iterator[Points]:
        """The straight line, then ever wider arcs on either side."""
        start, end = self.centres[link.source], self.centres[link.target]
        side = cmath.rect(1, cmath.phase(self.centres[high] - self.centres[low])) * -1j
        for attempt in count():
            bulge = (attempt + 1) // 2 * 40 * (side if attempt % 2 else -side)
            yield start + (end - start) * CURVE + 4 * bulge * CURVE * (1 - CURVE)

    def _loops(self, link: Link) -> Iterator[Points]:
        """Ever larger loops above, below, right and left."""
        centre, size = self.centres[link.source], self.sizes[link.source]
        for attempt in count():
            out = (-1j, 1j, 1, -1)[attempt % 4]
            reach = abs((size / out).real) / 2 + abs((link.size / out).real) / 2
            reach += 32 + 30 * (attempt // 4)
            sway = (abs((link.size / out).imag) + 70) * (2 * CURVE - 1) * 1j
            yield centre + out * 4 * CURVE * (1 - CURVE) * (reach + sway * 0.9)

    def _crosses(self, curve: Points, ends: tuple[int, int]) -> bool:
        hit = _within(curve[:, None] - self.centres, self.sizes)
        hit[:, list(ends)] = False
        return bool(hit.any())

    def _between(self, curve: Points, link: Link) -> Points:
        """The part of `curve` that lies outside the boxes at its ends."""
        for end in (link.source, link.target):
            size, offsets = self.sizes[end], curve - self.centres[end]
            depth = np.maximum(abs(offsets.real) / size.real, abs(offsets.imag) / size.imag) * 2
            out = int((depth > 1).argmax())
            border = np.interp(1, depth[out - 1 : out + 1], curve[out - 1 : out + 1])
            curve = np.append(border, curve[out:])[::-1]
        return curve

    def _spot(self, points: Points, size: complex) -> complex | None:
        """The free place for a label that is nearest to the middle of `points`."""
        along = np.append(0, abs(np.diff(points)).cumsum())
        spots = np.interp(along[-1] * np.array([0.5, 0.4, 0.6, 0.3, 0.7]), along, points)
        free = ~_within(spots[:, None] - self.taken, self.taken_sizes + size).any(axis=1)
        return complex(spots[free.argmax()]) if free.any() else None


def _within(offsets: Points, sizes: Points) -> NDArray[np.bool_]:
    return (abs(offsets.real) < sizes.real / 2) & (abs(offsets.imag) < sizes.imag / 2)
