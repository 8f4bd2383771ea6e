"""Random terms on bits, and the values and constants that make them wide."""

from __future__ import annotations

import operator
import random
from collections.abc import Callable, Sequence
from functools import partial, reduce

import unriddle as u

from . import meanings
from .paired import Paired, Source, apply, fixed

_WIDTHS = [4, 8, 8, 9, 16, 31, 32, 32, 53, 58, 60, 63, 64, 64]
_LONGEST_SHIFT = 70


def word(rng: random.Random) -> int:
    """Random bits, a mask or a single bit; or the complement of one of those."""
    width = rng.choice(_WIDTHS)
    bits = rng.choice([rng.getrandbits(width), 2**width - 1, 2 ** (width - 1)])
    return ~bits if rng.random() < 0.25 else bits


def word_values(rng: random.Random, size: int) -> Sequence[int]:
    """At most so many: a few words, or a run that may lack one, and may cross a power of two."""
    if size < 7 and rng.random() < 0.5:
        return [word(rng) for _ in range(size)]
    edge = rng.choice([0, 0, 0, 2**32, 2**58, 2**63, -(2**63), 2**64])
    run = range(lo := edge - rng.choice([0, size // 2, size]), lo + size)
    gap = rng.choice(run) if size > 1 and rng.random() < 0.2 else None
    return [value for value in run if value != gap]


def on_bits(source: Source, depth: int) -> list[Callable[[], Paired]]:
    rng = source.rng

    def joined(build: Callable[..., object], plain: Callable[..., int]) -> Paired:
        if rng.random() < 0.2:
            return apply(build, partial(reduce, plain), source.terms(depth, rng.randint(1, 3)))
        return apply(build, plain, source.term(depth), source.term(depth))

    def shift(way: Callable[..., int]) -> Paired:
        count = source.term(depth)
        if rng.random() < 0.5 or (way is operator.lshift and count.expr.hi > _LONGEST_SHIFT):
            count = fixed(rng.choice([0, 1, 1, 2, 3, 7, rng.randint(-1, _LONGEST_SHIFT)]))
        return apply(way, lambda *pair: meanings.shifted(way, *pair), source.term(depth), count)

    def cut() -> Paired:
        part = rng.choice([operator.mod, operator.mod, operator.floordiv])
        return apply(part, part, source.term(depth), fixed(2 ** rng.choice([1, 2, 3, *_WIDTHS])))

    return [
        lambda: joined(u.bit_and, operator.and_),
        lambda: joined(u.bit_or, operator.or_),
        lambda: joined(u.bit_xor, operator.xor),
        lambda: shift(operator.lshift),
        lambda: shift(operator.rshift),
        cut,
    ]
