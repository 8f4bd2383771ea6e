"""A random global constraint, beside its meaning in plain Python."""

from __future__ import annotations

import operator
import random
from collections.abc import Callable
from typing import Any, Protocol

import unriddle as u

from . import meanings
from .examples import EvenSum
from .paired import Paired, apply, fixed, listed


class Source(Protocol):
    """Where the operands come from."""

    rng: random.Random

    def term(self, depth: int) -> Paired: ...
    def terms(self, depth: int, count: int | None = None) -> Paired: ...
    def condition(self, depth: int) -> Paired: ...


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
            self.cardinality,
            self.one_of,
            self.predicate,
            self.inverse,
            self.all_different_except,
            self.all_different_rows,
            self.optional_no_overlap,
            self.optional_cumulative,
            self.no_overlap_2d,
            self.bin_packing,
            self.value_precedence,
            lambda: apply(EvenSum, lambda items: sum(items) % 2 == 0, xs),
            lambda: apply(u.all_different, meanings.all_different, xs),
            lambda: apply(u.all_different, meanings.all_different, source.terms(1)),
            lambda: apply(u.all_equal, meanings.all_equal, xs),
            lambda: apply(u.increasing, meanings.increasing, xs, fixed(rng.random() < 0.5)),
            lambda: apply(u.lex_leq, operator.le, xs, self.beside()),
            lambda: apply(u.lex_less, operator.lt, xs, self.beside()),
            lambda: apply(u.circuit, meanings.circuit, xs),
            lambda: apply(u.no_overlap, meanings.no_overlap, xs, self.amounts()),
            lambda: apply(u.cumulative, meanings.cumulative, *self.tasks()),
        ]

    def beside(self) -> Paired:
        return self.source.terms(self.depth, self.rng.choice([self.size, None]))

    def amounts(self) -> Paired:
        if self.rng.random() < 0.4:
            return self.source.terms(self.depth, self.size)
        least = self.rng.randint(0, 1)
        return fixed([self.rng.randint(least, 3) for _ in range(self.size)])

    def values(self, count: int) -> list[int]:
        return [self.rng.randint(-1, 3) for _ in range(count)]

    def tasks(self) -> list[Paired]:
        return [self.xs, self.amounts(), self.amounts(), self.source.term(0)]

    def presence(self) -> Paired:
        return listed([self.source.condition(0) for _ in range(self.size)])

    def table(self) -> Paired:
        rows = fixed([self.values(self.size) for _ in range(self.rng.choice([0, 3, 10, 80]))])
        return apply(u.table, lambda row, allowed: row in allowed, self.xs, rows)

    def regular(self) -> Paired:
        rng = self.rng
        moves = {(rng.randrange(3), value): rng.randrange(3) for value in self.values(12)}
        accepting = rng.sample(range(3), rng.randint(0, 3))
        return apply(u.regular, meanings.regular, self.xs, *map(fixed, (moves, 0, accepting)))

    def cardinality(self) -> Paired:
        rng, counted = self.rng, list(set(self.values(2)))
        ranges = (range(rng.randint(-1, 2), rng.randint(1, 5), rng.randint(1, 2)) for _ in counted)
        counts = [
            fixed(each) if rng.random() < 0.5 else self.source.term(self.depth) for each in ranges
        ]

        def plain(items: list[int], wanted: list[Any]) -> bool:
            allowed = (each if isinstance(each, range) else [each] for each in wanted)
            return all(map(operator.contains, allowed, map(items.count, counted)))

        return apply(
            lambda items, wanted: u.cardinality(items, dict(zip(counted, wanted, strict=True))),
            plain,
            self.xs,
            listed(counts),
        )

    def one_of(self) -> Paired:
        options = self.xs if self.rng.random() < 0.3 else fixed(self.values(self.size))
        return apply(
            u.one_of, lambda x, allowed: x in allowed, self.source.term(self.depth), options
        )

    def predicate(self) -> Paired:
        return apply(
            lambda items: u.predicate(meanings.thirds, *items),
            lambda items: meanings.thirds(*items),
            self.source.terms(self.depth, self.rng.randint(0, 3)),
        )

    def inverse(self) -> Paired:
        count = self.rng.randint(0, 3)
        forth, back = (self.source.terms(self.depth, count) for _ in range(2))
        return apply(u.inverse, meanings.inverse, forth, back)

    def all_different_except(self) -> Paired:
        ignored = self.values(self.rng.randint(1, 2))
        return apply(
            lambda items: u.all_different(items, ignoring=ignored),
            lambda items: meanings.all_different([x for x in items if x not in ignored]),
            self.xs,
        )

    def all_different_rows(self) -> Paired:
        return apply(
            lambda *columns: u.all_different_rows(zip(*columns, strict=True)),
            lambda *columns: len(set(zip(*columns, strict=True))) == self.size,
            self.xs,
            self.source.terms(self.depth, self.size),
        )

    def optional_no_overlap(self) -> Paired:
        return apply(
            lambda present, *tasks: u.no_overlap(*tasks, present=present),
            lambda present, *tasks: meanings.no_overlap(*meanings.where(present, *tasks)),
            self.presence(),
            self.xs,
            self.amounts(),
        )

    def optional_cumulative(self) -> Paired:
        def plain(present: list[bool], *operands: Any) -> bool:
            starts, durations, demands = meanings.where(present, *operands[:3])
            return meanings.cumulative(starts, durations, demands, operands[3])

        return apply(
            lambda present, *operands: u.cumulative(*operands, present=present),
            plain,
            self.presence(),
            *self.tasks(),
        )

    def no_overlap_2d(self) -> Paired:
        columns = self.xs, self.source.terms(self.depth, self.size), self.amounts(), self.amounts()
        return apply(u.no_overlap_2d, meanings.no_overlap_2d, *columns)

    def bin_packing(self) -> Paired:
        """Random loads would hardly ever be right, so some are those of one packing."""
        count, sizes = self.rng.randint(0, 3), self.amounts()
        loads = self.source.terms(self.depth, count)
        if count and self.rng.random() < 0.6 and all(type(size) is int for size in sizes.expr):
            totals = [0] * count
            for size in sizes.expr:
                totals[self.rng.randrange(count)] += size
            loads = listed([self.source.term(0), *map(fixed, totals[1:])])
        return apply(u.bin_packing, meanings.bin_packing, self.xs, sizes, loads)

    def value_precedence(self) -> Paired:
        values = fixed(self.rng.sample(range(-1, 4), self.rng.randint(0, 4)))
        return apply(u.value_precedence, meanings.value_precedence, self.xs, values)
