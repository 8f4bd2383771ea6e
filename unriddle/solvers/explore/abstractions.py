"""A smaller space, in which the codes that a pattern does not tell apart are one."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i32, i64

from ...core.domain import Domain
from ..states import States
from .buckets import NEVER, Buckets
from .layout import Layout, members
from .meter import Meter
from .operators import Operator
from .patterns import Part
from .remappings import Remappings, Tables, column
from .successors import BATCH, Successors
from .terms import Terms

_MOST_CASES: Final = 1024
_ARCS_FOR_A_STATE: Final = 3
_LARGEST: Final = 1 << 29  # Arcs are numbered in 32 bits.
_LABEL: Final = 0xFFFFFFFF


class TooLarge(Exception):
    """The abstraction has more states or operators than were allowed."""


@final
class Abstraction:
    """Guards are dropped, so whatever can be done in the true space can be done here.

    It is explored forwards from the starts, and so holds no state that only a goal could lead to.
    """

    def __init__(self, whole: Layout, pattern: list[Part]) -> None:
        self.whole, self.pattern = whole, pattern
        told_apart: dict[int, int] = {}
        for part in pattern:
            for variable, codes in part.facts.items():
                told_apart[variable] = told_apart.get(variable, 0) | codes
        #: For each variable that it keeps, its place here, and what each of its codes becomes.
        self.places = {variable: place for place, variable in enumerate(sorted(told_apart))}
        self.codes = {x: _merged(told_apart[x], whole.fields[x].size) for x in self.places}
        self.layout = Layout([Domain.between(0, max(self.codes[x])) for x in self.places])
        self.mapping, zeros = Remappings(self.layout.width, Tables(True)), [0] * self.layout.width
        fields = [(whole.fields[x], self.layout.fields[at], x) for x, at in self.places.items()]
        self.mapping.add(zeros, zeros, [column(old, new, self.codes[x]) for old, new, x in fields])
        self.states = States(self.layout.width, 0)
        self.operators: list[Operator] = []
        self.shares: list[int] = []
        self._numbers: dict[Hashable, int] = {}
        self.fetched: i32 = 0
        #: The arcs of state `s` are those from `first[s]`. Each is a state above its operator.
        self.first, self.arcs = vec[i32](), vec[i64]()

    @property
    def size(self) -> int:
        """Its states, or as many as would usually have its arcs."""
        return max(self.states.size, len(self.arcs) // _ARCS_FOR_A_STATE)

    def take(self, operator: Operator, share: int) -> None:
        """Gain its images, which cost the `share` in a sum."""
        for image in self.images(operator):
            if not image.changed:
                continue
            number = self._numbers.setdefault(image.signature(), len(self.operators))
            if number == len(self.operators):
                self.operators.append(image)
                self.shares.append(share)
            self.operators[number].cost = min(self.operators[number].cost, image.cost)
            self.shares[number] = min(self.shares[number], share)

    def images(self, operator: Operator) -> list[Operator]:
        """Where its outcome depends on what is not kept, there is one for each outcome."""
        lookups = [(x, lookup) for x, lookup in operator.lookups.items() if x in self.places]
        hidden = list({x.source for at, x in lookups if not self._table(operator, at)})
        if operator.cases(hidden) > _MOST_CASES:
            raise TooLarge
        return [self._image(each) for each in operator.split(hidden)]

    def explore(self, starts: States, most: i64, meter: Meter) -> None:
        """It raises TooLarge far past this size."""
        states, successors = self.states, Successors(self.operators, Terms(self.layout))
        row, batch, done = vec[i64]([0] * states.width), successors.batch(), i64(0)
        numbers = {operator: number for number, operator in enumerate(self.operators)}
        labels = vec[i64]([numbers[operator] for operator in successors.operators])
        for number in range(starts.size):
            self.mapping.apply(0, starts.words, number * starts.width, row, 0)
            states.number(row)
        while done < states.size:
            batch.size, end = 0, min(states.size, done + BATCH)
            while done < end and batch.size < BATCH:
                self.first = append(self.first, i32(len(self.arcs) + batch.size))
                successors.expand(states.words, done, batch)
                done += 1
            states.number_all(batch.rows, batch.size, batch.numbers, True)
            for at in range(batch.size):
                batch.numbers[at] = batch.numbers[at] << 32 | labels[batch.operators[at]]
            self.arcs = extend(self.arcs, batch.numbers[: batch.size])
            if self.size > min(2 * most, _LARGEST):
                raise TooLarge
            meter.spend(BATCH, states, 12 * len(self.arcs))
        self.first = append(self.first, i32(len(self.arcs)))

    def turn_round(self, meter: Meter) -> None:
        """From now on, each arc leads from where it ended to where it began."""
        size, old = self.states.size, self.arcs
        first, new = vec[i32]([0] * (size + 1)), vec[i64]([0] * len(old))
        for arc in old:
            first[arc >> 32] += 1
        for state in range(size):
            first[state + 1] += first[state]
        for state in range(size):
            for at in range(i64(self.first[state]), i64(self.first[state + 1])):
                first[old[at] >> 32] -= 1
                new[i64(first[old[at] >> 32])] = state << 32 | old[at] & _LABEL
            meter.spend(1, self.states)
        self.first, self.arcs = first, new

    def distances(self, goals: list[Operator], costs: vec[i64], meter: Meter) -> vec[i32]:
        """To a goal, from each state, by Dijkstra's algorithm. The arcs must be turned round."""
        goal = Successors([self._image(each) for each in goals], Terms(self.layout))
        distances, queue = vec[i32]([NEVER] * self.states.size), Buckets()
        for state in range(self.states.size):
            if goal.applies(self.states.words, state):
                distances[state] = 0
                queue.push(0, state)
        first, arcs = self.first, self.arcs
        while (distance := queue.least) < NEVER:
            while len(states := queue.take(BATCH)):
                self._fetch(states, distances)
                for entry in states:
                    if i64(distances[state := i64(entry)]) == distance:
                        for at in range(i64(first[state]), i64(first[state + 1])):
                            total = min(distance + costs[arcs[at] & _LABEL], NEVER - 1)
                            if total < i64(distances[other := arcs[at] >> 32]):
                                distances[other] = i32(total)
                                queue.push(total, other)
                meter.spend(len(states), self.states)
            queue.settle()
        return distances

    def _fetch(self, states: vec[i32], distances: vec[i32]) -> None:
        """As `States` does, so that the waits for memory overlap."""
        last = len(self.arcs) - 1
        for state in states if last >= 0 else states[:0]:
            arc = self.arcs[min(i64(self.first[i64(state)]), last)]
            self.fetched ^= distances[i64(state)] ^ distances[arc >> 32]

    def _table(self, operator: Operator, target: int) -> list[int]:
        """A lookup's image; or nothing, if what is kept of its source does not settle it."""
        source, table = operator.lookups[target]
        if source not in self.places:
            return []
        image = [-1] * self.layout.fields[self.places[source]].size
        for code in members(operator.allowed(source)):
            old, new = self.codes[source][code], self.codes[target][table[code]]
            if image[old] not in (-1, new):
                return []
            image[old] = new
        return [max(code, 0) for code in image]

    def _image(self, operator: Operator) -> Operator:
        image, places = Operator(self.layout.fields, operator.move, operator.cost), self.places
        for variable, allowed in operator.tests.items():
            if variable in places:
                image.test(
                    places[variable], sum({1 << self.codes[variable][x] for x in members(allowed)})
                )
        for target, code in operator.writes.items():
            if target in places:
                image.write(places[target], self.codes[target][code])
        for target, lookup in operator.lookups.items():
            if target in places:
                image.look_up(places[target], places[lookup.source], self._table(operator, target))
        return image


def _merged(kept: int, size: int) -> list[int]:
    """Each code that is kept has a number of its own, and all the others have 0."""
    first = int(kept != (1 << size) - 1)
    numbers = {code: number for number, code in enumerate(members(kept), first)}
    return [numbers.get(code, 0) for code in range(size)]
