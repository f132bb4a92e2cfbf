"""A pattern of courses, and how a bricklayer fits it between a wall's ends."""

import bisect
import functools
from dataclasses import dataclass

import numpy as np

from ...core.caches import cached
from .sheets import Kind
from .walls import Wall

SHORTEST_CUT = 0.22  # of a piece. Less would be a sliver
_MOST_CROPPED = 0.13  # of a piece, which a corner brick may lose to reach a joint
_PHASES = 96  # to a piece
_MORTAR = 0.005  # a narrower joint is a tiler's
STYLES = 4
# What a corner costs that has cut stretchers, stretchers on both walls, or joint above joint.
_THREE_QUARTERS, _UNBONDED, _STRAIGHT = 0.4, 1.0, 1.5


@dataclass(frozen=True)
class Bond:
    height: float  # of a course with its joint
    bottom: float  # the pattern's y at which course 0 starts
    repeat: float  # along the courses
    joint: float
    joints: tuple[tuple[float, ...], ...]  # the x of those in one repeat, for each course of it

    @functools.cached_property
    def stretcher(self) -> tuple[float, int, float]:
        """The longest piece's length, course and start."""
        return max(
            (round(end - start, 5), row, start)
            for row, joints in enumerate(self.joints)
            for start, end in zip(joints, (*joints[1:], joints[0] + self.repeat), strict=True)
        )

    @property
    def length(self) -> float:
        return self.stretcher[0]

    @functools.cached_property
    def is_masonry(self) -> bool:
        """Whether its courses overlap in mortar, so that a corner must be bonded."""
        return self.joint >= _MORTAR and len(set(self.joints)) > 1

    @property
    def most_eased(self) -> float:
        """The share by which a course can be opened or closed, and nobody see it."""
        return min(max(1.2 * self.joint / self.length, 0.015), 0.05)

    def is_pier(self, width: float) -> bool:
        """Whether a wall so narrow has room for its corner bricks alone, as a reveal has."""
        return self.is_masonry and width < 1.2 * self.length + self.quoin(1, 0)

    def is_one_brick(self, width: float) -> bool:
        return width < self.quoin(0, 0) + 0.33 * self.length

    def quoin(self, row: int, style: int) -> float:
        """From a corner to the first joint's middle, in one of the STYLES.

        Odd styles have their stretchers in odd courses, and the last two cut those to three
        quarters. Header bond has such cut bricks in any style.
        """
        lengths = (0.75 if style > 1 else 1.0, 0.5) if self.length > 0.16 else (1.5, 1.0)
        return lengths[(row + style) % 2] * self.length - self.joint / 2

    def closed(self, joints: list[float], quoin: float) -> tuple[float, float]:
        """From a wall's end, the corner brick's length and that of the cut piece after it."""
        index = bisect.bisect_left(joints, quoin - _MOST_CROPPED * self.length)
        gap = joints[index] - quoin
        return (quoin + gap, 0.0) if gap < SHORTEST_CUT * self.length else (quoin, gap)

    def between(self, row: int, low: float, high: float) -> np.ndarray:
        """A course's joints, from some before `low` to some after `high`."""
        repeats = np.arange(np.floor(low / self.repeat) - 3, high / self.repeat + 3)
        return (self.repeat * repeats[:, None] + self.joints[row % len(self.joints)]).ravel()


@dataclass(frozen=True)
class Fit:
    """The pattern's x at some of a wall's u. It runs evenly between them, and true beyond."""

    us: np.ndarray
    xs: np.ndarray
    turn: int = 0  # courses by which the pattern is raised
    styles: tuple[int, ...] = ()  # of the corner at each end


def fitted(bond: Bond, wall: Wall, wishes: dict[int, int]) -> Fit:
    """`wishes` has the parity that a corner needs here, if its other wall is laid already."""
    if wall.girth:
        repeats = max(round(wall.girth / bond.repeat), 1)
        laps = np.array([-2.0, 3.0])
        return Fit(wall.low[0] + laps * wall.girth, laps * repeats * bond.repeat)
    if not wall.ends:
        return _carried_on(Fit(wall.low[:1], np.zeros(1)), wall, bond)
    if bond.is_pier(width := wall.ends[-1].u - wall.ends[0].u) and len(wall.ends) == 2:
        first, last = (wishes.get(end.corner) for end in wall.ends)
        swaps = not bond.is_one_brick(width)
        parity = first if first is not None else ((last or 0) + swaps) % 2
        styles = (parity, (parity + swaps) % 2)
        return _carried_on(Fit(wall.low[:1], np.zeros(1), 0, styles), wall, bond)
    # English bond turns a corner by changing a course of stretchers into one of headers.
    turns = (0, 1) if len(set(map(len, bond.joints))) > 1 else (0,)
    _, best = min((_cheapest(bond, wall, wishes, turn) for turn in turns), key=lambda each: each[0])
    return _carried_on(best, wall, bond)


def _carried_on(fit: Fit, wall: Wall, bond: Bond) -> Fit:
    reach = wall.high[0] - wall.low[0] + 9 * bond.repeat
    us, xs = (np.r_[each[0] - reach, each, each[-1] + reach] for each in (fit.us, fit.xs))
    return Fit(us, xs, fit.turn, fit.styles)


def _cheapest(bond: Bond, wall: Wall, wishes: dict[int, int], turn: int) -> tuple[float, Fit]:
    """Viterbi's search for the phase at each end, where easing and bad corners both cost."""
    costs = _end_costs(bond, turn)
    count = costs.shape[2]
    phases = np.arange(count) * bond.repeat / count
    total, trail, styles = np.zeros(count), [], []
    for before, end in zip([None, *wall.ends], wall.ends, strict=False):
        if before:
            length = end.u - before.u
            slips = (phases - length + bond.repeat / 2) % bond.repeat - bond.repeat / 2
            strains = np.abs(slips) / (bond.most_eased * length + 0.51 * phases[1])
            steps = np.flatnonzero(strains <= 1)
            earlier = (np.arange(count)[:, None] - steps) % count
            options = total[earlier] + 0.1 * strains[steps] ** 2 * max(end.starts, end.stops)
            best = options.argmin(axis=1)
            trail.append((earlier[np.arange(count), best], length + slips[steps[best]]))
            total = options.min(axis=1)
        own = end.starts * costs[0] + end.stops * costs[1]
        if bond.is_masonry and end.corner in wishes and wall.kind is not Kind.DIRECTED:
            own[1 - wishes[end.corner] :: 2] += _UNBONDED * (end.starts + end.stops)
        styles.append(own.argmin(axis=0))
        total = total + own.min(axis=0)
    chosen = [int(total.argmin())]
    runs: list[float] = []
    for earlier, lengths in reversed(trail):
        runs.insert(0, lengths[chosen[0]])
        chosen.insert(0, earlier[chosen[0]])
    xs = phases[chosen[0]] + np.cumsum([0.0, *runs])
    picked = tuple(int(each[phase]) for each, phase in zip(styles, chosen, strict=True))
    return total.min(), Fit(np.array([end.u for end in wall.ends]), xs, turn, picked)


@cached(16)
def _end_costs(bond: Bond, turn: int) -> np.ndarray:
    """How badly a wall would end: for its start and its stop, by style and by phase."""
    count = round(_PHASES * bond.repeat / bond.length)
    rows = range(np.lcm(len(bond.joints), 2))
    courses = [bond.between(row + turn, 0, bond.repeat) for row in rows]
    costs = np.zeros((2, STYLES, count))
    for side, phase in np.ndindex(2, count):
        ahead = (np.sort((1 - 2 * side) * (each - phase * bond.repeat / count)) for each in courses)
        joints = [each[each > 1e-3 * bond.length].tolist() for each in ahead]
        if bond.is_masonry:
            costs[side, :, phase] = [_quoin_cost(bond, joints, n) for n in range(STYLES)]
        else:
            shares = np.array([each[0] for each in joints]) / bond.length
            costs[side, :, phase] = np.mean(
                8 * (0.5 - shares).clip(0) ** 2 + 0.3 * (1 - shares) ** 2
            )
    return costs


def _quoin_cost(bond: Bond, courses: list[list[float]], style: int) -> float:
    cost, laid = _THREE_QUARTERS * (style > 1) * len(courses), []
    for row, joints in enumerate(courses):
        quoin, closer = bond.closed(joints, wanted := bond.quoin(row, style))
        quarters = 4 * closer / bond.length
        cost += 12 * ((quoin - wanted) / bond.length) ** 2
        cost += closer and 0.3 + (quarters - round(quarters)) ** 2
        laid.append([quoin, *(joint for joint in joints if joint > quoin)])
    for ours, theirs in zip(laid, [*laid[1:], laid[0]], strict=True):
        cost += _STRAIGHT * (np.abs(np.subtract.outer(ours, theirs)).min() < 0.12 * bond.length)
    return cost / len(courses)
