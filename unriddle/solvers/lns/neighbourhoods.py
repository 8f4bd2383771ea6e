"""Neighbourhoods that any model has."""

from __future__ import annotations

from typing import Final, final

from .choices import Choices
from .methods import Method, Neighbourhood
from .repairs import Repairs
from .subproblems import Subproblem

_LARGE_CONSTRAINT: Final = 300
_STEPS_FOR_A_CHOICE: Final = 300


class _OfChoices(Neighbourhood):
    def __init__(self, repairs: Repairs, name: str, choices: Choices) -> None:
        super().__init__(repairs, name, len(choices.units))
        self.units, self.unit_of = choices.units, choices.unit_of

    def chosen(self, size: int) -> list[int]:
        """The places of the units to free. By default, they are random."""
        return self.repairs.shuffled(list(range(self.most)), size)

    def restrict(self, part: Subproblem, size: int) -> list[int]:
        free = set(self.chosen(size))
        self._fix([place for place in range(self.most) if place not in free])
        return [variable for place in free for variable in self.units[place]]

    def _fix(self, places: list[int]) -> None:
        space, values = self.space, self.repairs.values
        space.spend(len(places) >> 1)
        for place in places:
            for variable in self.units[place]:
                space.fix(variable, values[variable])
        space.settle()


@final
class _Guided(_OfChoices):
    """It fixes choices at random, until few are left that propagation has not fixed too.

    See Perron, Shaw and Furnon, "Propagation guided large neighborhood search".
    """

    def restrict(self, part: Subproblem, size: int) -> list[int]:
        space, units, left = self.space, self.units, self.chosen(self.most)
        while len(left) > size:
            kept = size + 3 * (len(left) - size) // 4
            self._fix(left[kept:])
            left = [at for at in left[:kept] if not all([space.is_fixed(x) for x in units[at]])]
        return [variable for place in left for variable in units[place]]


@final
class _Runs(_OfChoices):
    """A few runs of choices that were declared in a row."""

    def chosen(self, size: int) -> list[int]:
        random, runs = self.repairs.random, 1 + self.repairs.random.randrange(4)
        starts = [int(random.randrange(self.most)) for _ in range(runs)]
        return [(start + step) % self.most for start in starts for step in range(1 + size // runs)]


@final
class _SameValues(_OfChoices):
    """The choices that have one of a few values, such as the items in a few bins."""

    def chosen(self, size: int) -> list[int]:
        repairs, takers = self.repairs, dict[int, list[int]]()
        self.space.spend(2 * self.most)
        for place, unit in enumerate(self.units):
            taken = [repairs.values[variable] for variable in unit]
            value = taken.index(1) if len(unit) > 1 and 1 in taken else taken[0]
            takers.setdefault(value, []).append(place)
        free: list[int] = []
        most = 1 + size // (2 + repairs.random.randrange(3))
        for value in repairs.shuffled(list(takers), size):
            free += repairs.shuffled(takers[value], most)
        return free[:size]


class _Connected(_OfChoices):
    """It spreads through the graph of variables and constraints, from one random choice."""

    def seed(self) -> int:
        return self.units[self.repairs.random.randrange(self.most)][0]

    def chosen(self, size: int) -> list[int]:
        space, random = self.space, self.repairs.random
        free: dict[int, None] = {}
        met: set[int] = set()
        waiting: list[int] = []
        for _ in range(_STEPS_FOR_A_CHOICE * size):
            if len(free) >= size:
                break
            if not waiting or not random.randrange(size):
                waiting += space.uses[self.seed()]
            if waiting:
                at = random.randrange(len(waiting))
                waiting[at], waiting[-1] = waiting[-1], waiting[at]
                for variable in self._beneath(self._operands(waiting.pop()), met, size - len(free)):
                    free[self.unit_of[variable]] = None
                    waiting += self._above(variable)
        return list(free)

    def _operands(self, place: int) -> list[int]:
        mentions = self.space.flat.primitives[place].mentions()
        self.space.spend(2 + (len(mentions) >> 3))
        return [] if self.space.flat.cost in mentions else mentions

    def _above(self, variable: int) -> list[int]:
        """The primitives that mention it, or mention a variable that it helps to define."""
        space, random, places = self.space, self.repairs.random, []
        for _ in range(4):
            at = variable
            while space.uses[at]:
                place = space.uses[at][random.randrange(len(space.uses[at]))]
                primitive = space.flat.primitives[place]
                mentions = primitive.mentions()
                if len(mentions) > _LARGE_CONSTRAINT or not random.randrange(8):
                    break
                results = [x for x in mentions if space.definitions.of.get(x) is primitive]
                places.append(place)
                if not results or results[0] == at:
                    break
                at = results[0]
        return places

    def _beneath(self, variables: list[int], met: set[int], most: int) -> list[int]:
        """At most so many choices that these depend on, and that have not been met."""
        definitions, found = self.space.definitions, list[int]()
        stack = self.repairs.shuffled(variables, _LARGE_CONSTRAINT)
        while stack and len(found) < most:
            self.space.spend(2)
            if (variable := stack.pop()) not in met:
                met.add(variable)
                if variable in self.unit_of:
                    found.append(variable)
                elif variable in definitions.of:
                    stack += self.repairs.shuffled(definitions.inputs(variable), _LARGE_CONSTRAINT)
        return found


@final
class _Constraints(_Connected):
    """The choices beneath a few constraints, such as a few rows of a roster."""

    def chosen(self, size: int) -> list[int]:
        free: dict[int, None] = {}
        met: set[int] = set()
        most = 1 + size // (1 + self.repairs.random.randrange(3))
        for _ in range(4 * size):
            if len(free) < size and (places := self._above(self.seed())):
                operands = max([self._operands(place) for place in places[:3]], key=len)
                for variable in self._beneath(operands, met, min(most, size - len(free))):
                    free[self.unit_of[variable]] = None
        return list(free)


@final
class _Costly(_Connected):
    """It spreads from the terms of the cost that are furthest above their least."""

    def __init__(self, repairs: Repairs, name: str, choices: Choices) -> None:
        super().__init__(repairs, name, choices)
        space, terms = self.space, self.space.definitions.cost_terms()[0]
        self.terms = [
            (term, weight, int(space.lo(term) if weight > 0 else space.hi(term)))
            for term, weight in terms.items()
        ]
        self.promise = float(len(terms) > 2)

    def seed(self) -> int:
        repairs, best, most = self.repairs, super().seed(), 0
        for _ in range(min(len(self.terms), 2 + repairs.random.randrange(30))):
            term, weight, least = self.terms[repairs.random.randrange(len(self.terms))]
            if (excess := weight * (repairs.values[term] - least)) > most:
                best, most = term, excess
        return (self._beneath([best], set(), 1) or [best])[0]


def neighbourhoods(repairs: Repairs, choices: Choices) -> list[Method]:
    return [
        _OfChoices(repairs, "random", choices),
        _Guided(repairs, "guided", choices),
        _Runs(repairs, "runs", choices),
        _SameValues(repairs, "values", choices),
        _Connected(repairs, "connected", choices),
        _Constraints(repairs, "constraints", choices),
        _Costly(repairs, "costly", choices),
    ]
