"""The variables of a random state space, and the symmetries that it may declare."""

from __future__ import annotations

import operator
import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import unriddle as u

from .paired import Paired
from .plans import State

_NAMES = ["red", "green", None, ("a", 1), 2]
_LARGEST_GROUP = 6


class View(NamedTuple):
    """A symmetry: it takes cell i to `places[i]`, and the board's value k to `values[k]`."""

    places: tuple[int, ...]
    values: tuple[int, ...]

    def then(self, other: View) -> View:
        return View(*(tuple(b[at] for at in a) for a, b in zip(self, other, strict=True)))


class Board:
    """An array of `size` cells that share their `values`, and then a pointer and other variables.

    `variables` and `domains` have them all. A plain state holds names, and not their codes.
    `views` is the group of symmetries, with the identity first.
    """

    def __init__(self, rng: random.Random, space: u.StateSpace, tiny: bool) -> None:
        self.rng, self.space = rng, space
        self.size = 2 if tiny else rng.choice([2, 3, 3, 4, 4, 4, 5, 6])
        self.kind = rng.choice(["bool", "enum", "int", "int", "int"])
        self.array, self.values = self._declare_cells(2 if tiny else rng.randint(2, self.size + 1))
        self.variables: list[Paired] = []
        self.domains: list[Sequence[Any]] = []
        for cell in self.array:
            self._keep(cell, self.values)
        pointer = range(-(rng.random() < 0.2), self.size + rng.choice([-1, 0, 0, 0, 1]))
        self._keep(space.int_var("at", values=pointer), pointer)
        for number in range(0 if tiny else rng.choice([0, 0, 1, 1, 2, 3])):
            self._declare_one(f"x{number}")
        #: Those before it are for the moves. The rest only make a state longer than a word.
        self.active = len(self.variables)
        if not tiny and rng.random() < 0.1:
            for cell in space.int_array("wide", 9, 0, 255):
                self._keep(cell, range(256))
        self.views = [View(tuple(range(self.size)), tuple(range(len(self.values))))]
        if rng.random() < 0.3:
            self._declare_symmetries()
        self.moves_values = any(view.values != self.views[0].values for view in self.views)

    def plain(self, assignment: Sequence[int]) -> State:
        pairs = zip((each.expr for each in self.variables), assignment, strict=False)
        return tuple(code if isinstance(x, u.Expr) else x.decoded(code) for x, code in pairs)

    def image(self, state: State, view: View) -> State:
        cells = [state[view.places.index(place)] for place in range(self.size)]
        values = [self.values[view.values[self.values.index(each)]] for each in cells]
        return (*values, *state[self.size :])

    def _keep(self, variable: Any, domain: Sequence[Any]) -> None:
        self.variables.append(Paired(variable, operator.itemgetter(len(self.variables))))
        self.domains.append(domain)

    def _declare_cells(self, count: int) -> tuple[Any, Sequence[Any]]:
        if self.kind == "bool":
            return self.space.bool_array("a", self.size), range(2)
        if self.kind == "enum":
            names = self.rng.sample(_NAMES, min(count, len(_NAMES)))
            return self.space.enum_array("a", self.size, names), names
        values = self._numbers(count)
        return self.space.int_array("a", self.size, values=values), values

    def _declare_one(self, name: str) -> None:
        rng, space, roll = self.rng, self.space, self.rng.random()
        if roll < 0.2:
            self._keep(space.bool_var(name), range(2))
        elif roll < 0.35:
            names = rng.sample(_NAMES, rng.randint(1, 3))
            self._keep(space.enum_var(name, names), names)
        elif roll < 0.5:
            lo, size = rng.choice([0, -5]), rng.choice([257, 300, 300, 70_000, 2**62])
            self._keep(space.int_var(name, lo, lo + size - 1), range(lo, lo + size))
        else:
            values = self._numbers(rng.randint(1, 7))
            self._keep(space.int_var(name, values=values), values)

    def _numbers(self, count: int) -> Sequence[int]:
        rng = self.rng
        if rng.random() < 0.25:
            spread = rng.choice([1, 1, 1, 100, 100, 2**60])
            return sorted(spread * each for each in rng.sample(range(-4, 7), count))
        lo = rng.choice([0] * 8 + [1, 1, -1, -3, -3, 1000, 2**62 - 2, -(2**63) - 1])
        return range(lo, lo + count)

    def _declare_symmetries(self) -> None:
        rng, identity, generators = self.rng, self.views[0], list[View]()
        for kind in rng.choices(["onto", "places", "values", "pairs"], k=rng.randint(1, 2)):
            places = identity.places if kind == "values" else self._permutation(self.size)
            values = self._permutation(len(self.values))
            view = View(places, values if kind in ("values", "pairs") else identity.values)
            group = [identity]
            for each in group:
                group += sorted({each.then(other) for other in [*generators, view]} - {*group})
                if len(group) > _LARGEST_GROUP:
                    return
            self.views = group
            generators.append(view)
            self._declare(kind, view)

    def _permutation(self, size: int) -> tuple[int, ...]:
        """A reflection, or a cycle of the first few."""
        cycle = self.rng.randint(2, min(size, 4))
        turned = (*range(1, cycle), 0, *range(cycle, size))
        return self.rng.choice([turned, tuple(reversed(range(size)))])

    def _declare(self, kind: str, view: View) -> None:
        places = dict(enumerate(view.places))
        values = {self.values[a]: self.values[b] for a, b in enumerate(view.values)}
        ways: dict[str, Any] = {
            "onto": self.array[list(view.places)],
            "places": places,
            "values": values,
            "pairs": {(at, x): (places[at], values[x]) for at in places for x in values},
        }
        self.space.symmetry(self.array, **{kind: ways[kind]})
