"""Reads the *clocks* of a route: a variable for each node, which arcs push up.

It may be the time of arrival, the place in the order, or the load so far.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...lowering.flat import Clause, Linear, Lookup, Member, variable_of
from .shops import differences
from .space import Space
from .tours import Tour

_MOST_NODES: Final = 1000
_LATEST: Final = 1 << 40
_UNKNOWN: Final = 1 << 61


@final
class Clocks:
    """The route is taken to begin at `depot`, where the clock is not pushed."""

    def __init__(self, space: Space, tour: Tour, variables: list[int]) -> None:
        self.space, self.successors, self.variables = space, tour.successors, variables
        self.size: i64 = tour.size
        self.opens = vec[i64]([space.lo(each) for each in variables])
        self.closes = vec[i64]([space.hi(each) for each in variables])
        self.depot: i64 = min([(int(space.hi(x)), at) for at, x in enumerate(variables)])[1]
        nodes, edges = {x: node for node, x in enumerate(variables)}, differences(space)
        #: For each node, those that must come later.
        self.later = [
            [nodes[y] for y, length in edges.get(x, []) if y in nodes and length > 0]
            for x in variables
        ]
        self.gaps = vec[i64]([_UNKNOWN] * (len(variables) * len(variables)))

    def gap(self, tail: i64, head: i64) -> i64:
        """How much the arc adds. If it is impossible, that is enough to be late."""
        if (gap := self.gaps[tail * self.size + head]) == _UNKNOWN:
            self.gaps[tail * self.size + head] = gap = self._probe(tail, head)
        return gap

    def _probe(self, tail: i64, head: i64) -> i64:
        """Take the arc as late as it can be, and see what follows, however that is worded."""
        space, before, after = self.space, self.variables[tail], self.variables[head]
        space.begin()
        if space.fix(self.successors[tail], head) and space.settle():
            if space.fix(before, space.hi(before)) and space.settle():
                is_pushed = space.lo(after) > self.opens[head]
                return space.lo(after) - space.lo(before) if is_pushed else -_LATEST
        return max(self.closes[head] - self.opens[tail], 0) + 1


def read_clocks(space: Space, tour: Tour) -> Clocks | None:
    space.begin()
    origins = {space.definitions.origin(x)[0]: node for node, x in enumerate(tour.successors)}
    if tour.size > _MOST_NODES or len(origins) < tour.size or not tour.is_priced:
        return None
    variables = _looked_up(space, tour, origins) or _implied(space, origins)
    reach = max([0] + [int(max(-space.lo(x), space.hi(x))) for x in variables])
    if len(set(variables)) < tour.size or reach > _LATEST >> 2:
        return None
    return Clocks(space, tour, variables)


def _looked_up(space: Space, tour: Tour, origins: dict[int, int]) -> list[int]:
    """Those of an array that successors index, as in `time[after[i]]`: the widest, of several."""
    origin, arrays = space.definitions.origin, dict[int, dict[int, int]]()
    for each in space.flat.primitives:
        if isinstance(each, Lookup) and (index := origin(each.index))[0] in origins:
            _, scale, offset = origin(tour.successors[origins[index[0]]])
            open_ = [
                x for x in each.options if not space.is_fixed(x) and origin(x)[0] not in origins
            ]
            if index[1] == scale and open_:
                space.spend(len(each.options))
                places = space.flat.domains[each.index]
                found = {place - index[2] + offset: each.options[place] for place in places}
                known = [
                    key
                    for key, array in arrays.items()
                    if not set(open_).isdisjoint(array.values())
                ]
                arrays.setdefault(known[0] if known else open_[0], {}).update(found)
    whole = [[each.get(node, -1) for node in range(int(tour.size))] for each in arrays.values()]
    whole = [_with_a_depot(space, array) for array in whole if array.count(-1) <= 1]
    sizes = [sum([space.flat.domains[x].size for x in array]) for array in whole]
    return whole[sizes.index(max(sizes))] if whole else []


def _with_a_depot(space: Space, variables: list[int]) -> list[int]:
    """No arc speaks of the clock at the start, which is a constant. The least will do for it."""
    constants = [x for x, domain in enumerate(space.flat.domains) if domain.size == 1]
    others = [x for x in constants if x not in variables]
    if -1 not in variables or not others:
        return [] if -1 in variables else variables
    depot = min(others, key=lambda x: abs(space.flat.domains[x].lo))
    return [depot if x < 0 else x for x in variables]


def _implied(space: Space, origins: dict[int, int]) -> list[int]:
    """Those in rules such as `implies(after[i] == j, time[j] >= time[i] + d)`."""
    definitions, met = space.definitions, dict[int, dict[int, int]]()
    for each in definitions.primitives:
        if isinstance(each, Clause) and len(each.literals) == 2:
            rules = [definitions.of.get(variable_of(literal)) for literal in each.literals]
            for arc, rule in [(rules[0], rules[1]), (rules[1], rules[0])]:
                if (
                    isinstance(arc, Member)
                    and isinstance(rule, Linear)
                    and len(rule.variables) == 2
                ):
                    node = origins.get(definitions.origin(arc.variable)[0], -1)
                    counts = met.setdefault(node, {})
                    for variable in rule.variables:
                        counts[variable] = counts.get(variable, 0) + 1
    # The arcs out of a node all speak of its own clock.
    clocks = [max(met[x], key=met[x].__getitem__) if x in met else -1 for x in range(len(origins))]
    return _with_a_depot(space, clocks) if clocks.count(-1) <= 1 else []
