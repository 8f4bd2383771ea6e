"""A random global constraint, beside its meaning in plain Python."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import unriddle as u

from . import meanings
from .examples import EvenSum
from .paired import Paired, Source, apply, call, fixed, keyed, listed


class RandomConstraints:
    """Each of `makers` gives one on the terms `xs`, or on others."""

    def __init__(self, source: Source, depth: int) -> None:
        self.source, self.depth, self.rng = source, depth, source.rng
        self.xs = source.terms(depth)
        self.size = len(self.xs.expr)

    @property
    def makers(self) -> list[Callable[[], Paired]]:
        source, xs, rng = self.source, self.xs, self.rng
        return [
            self.table,
            self.regular,
            self.regular,
            self.cardinality,
            self.one_of,
            self.predicate,
            self.inverse,
            lambda: call(u.all_different, xs, ignoring=fixed(self.values(rng.randint(1, 2)))),
            self.all_different_rows,
            lambda: self.optional(u.no_overlap, lambda: [xs, self.amounts()]),
            self.tasks_with_setups,
            lambda: self.optional(u.cumulative, self.tasks),
            lambda: call(u.no_overlap_2d, *self.rectangles()),
            lambda: self.optional(u.no_overlap_2d, self.rectangles),
            self.bin_packing,
            self.value_precedence,
            lambda: apply(EvenSum, lambda items: sum(items) % 2 == 0, xs),
            lambda: call(u.all_different, xs),
            lambda: call(u.all_different, source.terms(1)),
            lambda: call(u.all_equal, xs),
            lambda: call(u.increasing, xs, fixed(rng.random() < 0.5)),
            lambda: apply(u.lex_leq, operator.le, xs, self.beside()),
            lambda: apply(u.lex_less, operator.lt, xs, self.beside()),
            lambda: call(u.circuit, xs),
            lambda: call(u.no_overlap, xs, self.amounts()),
            lambda: call(u.cumulative, *self.tasks()),
        ]

    def alike(self) -> Paired:
        """As many terms as `xs` has."""
        return self.source.terms(self.depth, self.size)

    def beside(self) -> Paired:
        return self.source.terms(self.depth, self.rng.choice([self.size, None]))

    def amounts(self) -> Paired:
        if self.rng.random() < 0.4:
            return self.alike()
        least = self.rng.randint(0, 1)
        return fixed([self.rng.randint(least, 3) for _ in range(self.size)])

    def values(self, count: int) -> list[int]:
        return [self.rng.randint(-1, 3) for _ in range(count)]

    def tasks(self) -> list[Paired]:
        return [self.xs, self.amounts(), self.amounts(), self.source.term(0)]

    def rectangles(self) -> list[Paired]:
        return [self.xs, self.alike(), self.amounts(), self.amounts()]

    def table(self) -> Paired:
        rows = fixed([self.values(self.size) for _ in range(self.rng.choice([0, 3, 10, 80]))])
        return apply(u.table, meanings.one_of, self.xs, rows)

    def regular(self) -> Paired:
        rng, is_deterministic = self.rng, self.rng.random() < 0.5

        def states() -> int | list[int]:
            return rng.randrange(3) if is_deterministic else rng.sample(range(3), rng.randint(1, 2))

        moves = {(rng.randrange(3), value): states() for value in self.values(12)}
        accepting = rng.sample(range(3), rng.randint(0, 3))
        return call(u.regular, self.xs, *map(fixed, (moves, states(), accepting)))

    def cardinality(self) -> Paired:
        rng, counted = self.rng, list(set(self.values(2)))
        ranges = (range(rng.randint(-1, 2), rng.randint(1, 5), rng.randint(1, 2)) for _ in counted)
        counts = [
            fixed(each) if rng.random() < 0.5 else self.source.term(self.depth) for each in ranges
        ]

        return call(u.cardinality, self.xs, keyed(dict(zip(counted, counts, strict=True))))

    def one_of(self) -> Paired:
        options = self.xs if self.rng.random() < 0.3 else fixed(self.values(self.size))
        return call(u.one_of, self.source.term(self.depth), options)

    def predicate(self) -> Paired:
        items = self.source.terms(self.depth, self.rng.randint(0, 3))
        test = meanings.thirds
        return apply(lambda xs: u.predicate(test, *xs), lambda xs: test(*xs), items)

    def inverse(self) -> Paired:
        count = self.rng.randint(0, 3)
        forth, back = (self.source.terms(self.depth, count) for _ in range(2))
        return call(u.inverse, forth, back)

    def all_different_rows(self) -> Paired:
        return apply(
            lambda *columns: u.all_different_rows(zip(*columns, strict=True)),
            lambda *columns: len(set(zip(*columns, strict=True))) == self.size,
            self.xs,
            self.alike(),
        )

    def presence(self) -> Paired:
        return listed([self.source.condition(0) for _ in range(self.size)])

    def optional(self, function: Callable[..., Any], tasks: Callable[[], list[Paired]]) -> Paired:
        return call(function, *tasks(), present=self.presence())

    def tasks_with_setups(self) -> Paired:
        setups = [self.rng.choices([0, 0, 1, 2, 4], k=self.size) for _ in range(self.size)]
        present = self.presence() if self.rng.random() < 0.5 else fixed(None)
        return call(u.no_overlap, self.xs, self.amounts(), present=present, setups=fixed(setups))

    def bin_packing(self) -> Paired:
        """Random loads would hardly ever be right, so some are those of one packing."""
        count, sizes = self.rng.randint(0, 3), self.amounts()
        loads = self.source.terms(self.depth, count)
        if count and self.rng.random() < 0.6 and all(type(size) is int for size in sizes.expr):
            totals = [0] * count
            for size in sizes.expr:
                totals[self.rng.randrange(count)] += size
            loads = listed([self.source.term(0), *map(fixed, totals[1:])])
        return call(u.bin_packing, self.xs, sizes, loads)

    def value_precedence(self) -> Paired:
        values = fixed(self.rng.sample(range(-1, 4), self.rng.randint(0, 4)))
        return call(u.value_precedence, self.xs, values)
