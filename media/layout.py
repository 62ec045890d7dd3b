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
SHAFT = 56 + 56j  # what an arrow needs besides its label
CLEARANCE = 6 + 6j  # around an arrow's ends and a label
ROW = 4  # a longer chain winds in rows of this many
CURVE = np.linspace(0, 1, 33)


@dataclass(frozen=True)
class Link:
    source: int
    target: int
    size: complex  # of its label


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
    if len(sizes) < 2:
        return np.zeros_like(sizes)
    touching = (sizes[:, None] + sizes) / 2
    room = touching + GAP  # how far apart two centres must be, either across or down
    hops = np.where(np.eye(len(sizes)), 0, np.inf)
    for link in links:
        pair = [link.source, link.target], [link.target, link.source]
        room[pair] = np.maximum(room[pair], touching[pair] + link.size + SHAFT)
        hops[pair] = 1
    for middle in range(len(sizes)):
        hops = np.minimum(hops, hops[:, middle, None] + hops[middle])
    linked = hops == 1
    if hops.max() == len(sizes) - 1:
        across, down = room[linked].real.max(), room[linked].imag.max()
        return _rightwards(_winding(hops, across, down), links)
    usual = room[linked] if links else room
    step = float(np.median(np.maximum(usual.real, usual.imag)))
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() * 0.7 + 1
    centres = _rightwards(_level(_relax(hops) * step, links), links)
    return _spread(centres, room)


def _winding(hops: Matrix, across: float, down: float) -> Points:
    """A chain, in rows that run right and left in turn."""
    end = hops.max(axis=1).argmax()
    row, column = np.divmod(hops[end], ROW if len(hops) > ROW + 1 else ROW + 1)
    return np.asarray(np.where(row % 2, ROW - 1 - column, column) * across + row * down * 1j)


def _relax(hops: Matrix) -> Points:
    """Points whose distances are close to `hops`, starting from classical scaling."""
    centring = np.eye(len(hops)) - 1 / len(hops)
    values, vectors = np.linalg.eigh(centring @ hops**2 @ centring / -2)
    points: Points = (vectors[:, -2:] * np.sqrt(abs(values[-2:]))) @ np.array([1j, 1])
    points += 0.05 * np.exp(2.4j * np.arange(len(hops)))  # Twins would never part.
    weights = np.where(hops, hops, np.inf) ** -2
    solver = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1)
    for _ in range(80):
        offsets = points[:, None] - points
        points = solver @ (offsets * (weights * hops / (abs(offsets) + 1e-9))).sum(axis=1)
    return points


def _level(points: Points, links: Sequence[Link]) -> Points:
    """Turned so that a link is horizontal: the one that leaves the drawing lowest."""
    turns = [cmath.rect(1, -cmath.phase(points[k.target] - points[k.source])) for k in links]
    turned: Points = points * min(turns, key=lambda t: round(np.ptp((points * t).imag)), default=1)
    rise = sum(turned[link.target].imag - turned[link.source].imag for link in links)
    return turned.conj() if rise > 1 else turned


def _rightwards(points: Points, links: Sequence[Link]) -> Points:
    """Mirrored if need be, so that the arrows run in the direction of reading."""
    top = [k for k in links if max(points[k.source].imag, points[k.target].imag) == 0] or links
    flow = sum(points[link.target].real - points[link.source].real for link in top)
    return -points.conj() if flow < -1 else points


def _spread(centres: Points, room: Points) -> Points:
    """Pushes crowded boxes apart, then enlarges the whole by whatever is still lacking."""
    for _ in range(60):
        offsets = centres[:, None] - centres
        share = np.maximum(abs(offsets.real) / room.real, abs(offsets.imag) / room.imag)
        np.fill_diagonal(share, np.inf)
        tightest = float(share.min())
        if tightest > 0.97:
            break
        push = (offsets * np.maximum(1 / (share + 1e-9) - 1, 0)).sum(axis=1) / 2
        centres, before = centres + push, centres
    else:
        centres = before
    return centres / min(tightest, 1)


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
            if attempt < 5 and self._crosses(curve, ends):
                continue
            points = self._between(curve, link)
            if (label := self._spot(points, link.size)) is not None:
                break
        self.used.add((*ends, attempt))
        self.taken = np.append(self.taken, label or 0)
        self.taken_sizes = np.append(self.taken_sizes, link.size + CLEARANCE)
        straight = attempt == 0 and link.source != link.target
        return Route((points[[0, -1]] if straight else points).tolist(), label or 0)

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
            yield centre + out * 4 * CURVE * (1 - CURVE) * (reach + sway * 1.2)

    def _crosses(self, curve: Points, ends: tuple[int, int]) -> bool:
        hit = _within(curve[:, None] - self.centres, self.sizes).any(axis=0)
        hit[list(ends)] = False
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
