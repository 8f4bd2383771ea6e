"""Integer terms that stand in for fractions, where only their order matters."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from .expressions import Constant
from .rationals import has_fractions, rational
from .ratios import Ratio, common_scale


class Ranking:
    """Each fraction has a *key*. Keys compare as the fractions do, and are undefined as they are.

    Over constant denominators, the keys are the numerators on a common one. Two fractions whose
    denominators are at most D differ by 1/D² or more, if at all. So times D² + 1, and rounded down,
    they still differ.
    """

    def __init__(self, numbers: Sequence[object]) -> None:
        self.numbers = [*map(rational, numbers)]
        ratios = [number.ratio for number in self.numbers]
        self.scale = common_scale(*ratios)
        self.widest = max(max(-each.bottom.lo, each.bottom.hi, 1) for each in ratios)
        self.stretch = 1 if all(each.is_scaled for each in ratios) else self.widest**2 + 1
        tops = [each.top_for(self.scale * self.stretch) for each in ratios]
        self.keys = [Ratio(top, 1, x.bottom).floor() for top, x in zip(tops, ratios, strict=True)]

    @property
    def is_scaled(self) -> bool:
        """Whether the denominators are constants."""
        return self.stretch == 1

    def key(self, value: Fraction) -> int:
        return value * self.scale * self.stretch // 1

    def value(self, key: int) -> Fraction:
        """The fraction that has this key. For keys that none has, it still never decreases."""
        if self.is_scaled:
            return Fraction(key, self.scale)
        return Fraction(2 * key + 1, 2 * self.stretch).limit_denominator(self.widest) / self.scale


def keys_of(items: list[Any]) -> list[Any]:
    """Items that compare with one another as these do, with no fraction among them."""
    if not has_fractions(items):
        return items
    return [key.lo if isinstance(key, Constant) else key for key in Ranking(items).keys]
