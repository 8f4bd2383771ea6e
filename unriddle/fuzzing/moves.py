"""Random moves and conditions on a board, each beside its meaning in plain Python."""

from __future__ import annotations

import operator
import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import unriddle as u

from . import meanings
from .boards import Board, View
from .expressions import RandomExpressions
from .paired import Paired, apply, call, chosen, fixed, listed
from .plans import State


class PlainMove(NamedTuple):
    """The plain value of a change is a dict from variables' indices to their new values."""

    changes: Sequence[Paired]
    when: Sequence[Paired] = ()


class RandomMoves(RandomExpressions):
    """With one seed and another `view`, all that it makes is the image under that symmetry.

    With the other `sign`, each of the `reversible` moves is the one that undoes it. No move can
    give a variable two values, in any state.
    """

    def __init__(self, board: Board, seed: int, view: View, sign: int = 1) -> None:
        super().__init__(random.Random(seed))
        self.board, self.view, self.sign, self.size = board, view, sign, board.size
        self.huge, self.has_bits = self.rng.random() < 0.1, self.rng.random() < 0.4
        self.array = board.array[list(view.places)]
        self.values = [board.values[at] for at in view.values]
        #: The index of each variable, as it is seen from here.
        self.places = [*view.places, *range(board.size, len(board.variables))]
        self.variables = [board.variables[place] for place in self.places]
        self.cells, self.pointer = self.variables[: self.size], self.variables[self.size]
        # A symmetry of values would not survive arithmetic on them.
        for each in self.variables[self.size * board.moves_values : board.active]:
            if not isinstance(each.expr, u.Expr):
                self.named.append(each)
            else:
                (self.flags if each.expr.boolean else self.numbers).append(each)

    def move(self, reversible: bool) -> PlainMove:
        makers: list[Callable[[], PlainMove]] = [
            *[self.rearrange, self.step, self.repaint] * 2,
            self.slide,
            self.carry,
            self.toggle,
            self.flip_bits,
        ]
        if not reversible:
            makers += [self.assign, self.assign, self.put, self.put, self.fill, self.pour]
        changes, when = self.rng.choice(makers)()
        if self.rng.random() < 0.03:
            return PlainMove([])
        if self.board.variables[self.board.active :] and self.rng.random() < 0.5:
            at = self.rng.choice([-1, -1, -2, -9])
            changes = [*changes, self.becomes(at, _both(lambda x: 255 - x, self.variables[at]))]
        if self.rng.random() < (0.05 if reversible else 0.4):
            when = [*when, self.test()]
        return PlainMove(changes, when)

    def test(self) -> Paired:
        rng, cells = self.rng, self.cells
        if rng.random() < 0.5:
            return self.condition(rng.choice([0, 1, 1, 2]))
        compare, (one, other) = rng.choice([operator.eq, operator.ne]), rng.sample(cells, 2)
        return _both(compare, one, rng.choice([other, self.value(), self.value()]))

    def value(self) -> Paired:
        return fixed(self.rng.choice(self.values))

    def image(self, state: State) -> State:
        return self.board.image(state, self.view)

    def matches(self, state: State, places: Sequence[int]) -> Paired:
        """That these variables are as in the image of that state."""
        variables, image = [self.variables[at] for at in places], self.image(state)
        tests = [_both(operator.eq, x, fixed(x.plain(image))) for x in variables]
        return apply(u.all_of, all, listed(tests))

    def becomes(self, at: int, value: Paired) -> Paired:
        change = u.becomes(self.variables[at].expr, value.expr)
        return Paired(change, lambda state: {self.places[at]: value.plain(state)})

    def item(self, index: Paired) -> Paired:
        return Paired(self.array[index.expr], lambda state: state[self._place(index, state)])

    def item_becomes(self, index: Paired, value: Paired, target: Any = None) -> Paired:
        change = u.becomes(self.array[index.expr] if target is None else target, value.expr)
        return Paired(change, lambda state: {self._place(index, state): value.plain(state)})

    def _place(self, index: Paired, state: Sequence[Any]) -> int:
        return meanings.element(self.places[: self.size], index.plain(state))

    def rearrange(self) -> PlainMove:
        """It reverses, rotates or shuffles a slice."""
        rng, first = self.rng, self.rng.randrange(self.size - 1)
        part = slice(first, rng.randint(first + 2, self.size))
        own = list(range(self.size))[part]
        order = rng.choice([own[::-1], own[1:] + own[:1], rng.sample(own, len(own))])
        arrays = [self.array[part], self.array[order]][:: self.sign]
        pairs = [
            [self.places[at] for at in pair][:: self.sign] for pair in zip(own, order, strict=True)
        ]
        return PlainMove(
            [Paired(u.becomes(*arrays), lambda state: {a: state[b] for a, b in pairs})]
        )

    def slide(self) -> PlainMove:
        """A blank changes places with another cell."""
        (a, b), blank = self.rng.sample(range(self.size), 2)[:: self.sign], fixed(self.values[0])
        changes = [self.becomes(a, self.cells[b]), self.becomes(b, blank)]
        return PlainMove(changes, [_both(operator.eq, self.cells[a], blank)])

    def carry(self) -> PlainMove:
        """The pointer takes its item along. Where it stays put, the two changes agree."""
        step, wraps = self.rng.choice([1, 1, -1, 2]) * self.sign, self.rng.random() < 0.4
        here = self.pointer
        there = _both(lambda x: (x + step) % self.size if wraps else x + step, here)
        swap = [self.item_becomes(a, self.item(b)) for a, b in [(here, there), (there, here)]]
        return PlainMove([*swap, self.becomes(self.size, there)])

    def repaint(self) -> PlainMove:
        """One variable goes from one value to another."""
        at = self.rng.randrange(self.board.active)
        values = self.values if at < self.size else self.board.domains[at][:4]
        old, new = [*map(fixed, self.rng.sample(values, min(2, len(values))) * 2)][:2][:: self.sign]
        return PlainMove([self.becomes(at, new)], [_both(operator.eq, self.variables[at], old)])

    def step(self) -> PlainMove:
        """A counter, which may wrap around."""
        at = self._some(self.numbers, 1)[0]
        lo, size = (x := self.variables[at]).expr.lo, x.expr.hi - x.expr.lo + 1
        step = self.rng.choice([1, 1, -1, 2]) * max(1, size // 5) * self.sign
        if size < 10 and self.rng.random() < 0.5:
            return PlainMove([self.becomes(at, _both(lambda x: (x - lo + step) % size + lo, x))])
        return PlainMove([self.becomes(at, _both(lambda x: x + step, x))])

    def flip_bits(self) -> PlainMove:
        at, mask = self._some(self.numbers, 1)[0], fixed(self.rng.choice([1, 1, 2, 3, -1, 256]))
        return PlainMove(
            [self.becomes(at, apply(u.bit_xor, operator.xor, self.variables[at], mask))]
        )

    def toggle(self) -> PlainMove:
        places = self._some(self.flags, self.rng.randint(1, 3))
        flipped = [apply(operator.invert, operator.not_, self.variables[at]) for at in places]
        return PlainMove([*map(self.becomes, places, flipped)]) if places else self.step()

    def assign(self) -> PlainMove:
        """Any terms, which may be undefined or out of range."""
        changes = []
        for at in self._some(self.numbers + self.flags, self.rng.randint(1, 2)):
            x, term = self.variables[at].expr, self.term(self.rng.randint(0, 2))
            if self.rng.random() < 0.6:
                term = _both(lambda y, x=x: y % min(x.hi - x.lo + 1, 7) + x.lo, term)
            changes.append(self.becomes(at, term))
        return PlainMove(changes)

    def put(self) -> PlainMove:
        """At an index that may be undefined or out of range, in a row or in a grid of two rows."""
        rng, width = self.rng, self.size // 2
        index = rng.choice([self.pointer, self.term(1)])
        value = rng.choice([self.value(), self.value(), *rng.sample(self.cells, 1)])
        if rng.random() < 0.2:
            value = chosen(self.test(), rng.choice(self.cells), self.item(self.pointer))
        if rng.random() < 0.7:
            return PlainMove([self.item_becomes(index, value)])
        row, grid = self.term(0), self.array[: 2 * width].reshape(2, width)
        down, across = (call(u.element, fixed(range(n)), x) for n, x in [(2, row), (width, index)])
        flat = _both(lambda a, b: a * width + b, down, across)
        return PlainMove([self.item_becomes(flat, value, grid[row.expr, index.expr])])

    def fill(self) -> PlainMove:
        part, value = slice(self.rng.randrange(self.size), self.size, 2), self.value()
        change = u.becomes(self.array[part], value.expr)
        return PlainMove([Paired(change, lambda _: dict.fromkeys(self.places[part], value.expr))])

    def pour(self) -> PlainMove:
        if len(places := self._some(self.numbers, 2)) < 2:
            return self.fill()
        a, b = (self.variables[at] for at in places)
        spare = [_both(lambda x: x - a.expr.lo, a), _both(lambda x: b.expr.hi - x, b)]
        amount = apply(u.minimum, min, listed(spare))
        values = _both(operator.sub, a, amount), _both(operator.add, b, amount)
        return PlainMove([*map(self.becomes, places, values)])

    def _some(self, among: list[Paired], most: int) -> list[int]:
        places = [at for at, x in enumerate(self.variables) if any(x is y for y in among)]
        return self.rng.sample(places, min(most, len(places)))


def _both(function: Callable[..., Any], *operands: Paired) -> Paired:
    """For a function that reads the same on terms and on numbers."""
    return apply(function, function, *operands)
