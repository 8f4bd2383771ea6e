"""Varies the examples that each constraint records, so that a new one is tested unasked."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from ..constraints.base import Constraint
from ..core.decomposition import Decomposition, auxiliary

_TAKES_TERMS = re.compile(r"\b(Terms?|Comparables?|Proposition|Conditions|object)\b")


def _takes_terms(annotation: object) -> bool:
    return annotation == "Any" or bool(_TAKES_TERMS.search(str(annotation)))


def with_terms_replaced(
    function: Callable[..., Any], arguments: tuple[Any, ...], replace: Callable[[int], Any]
) -> list[Any]:
    """The arguments, with each number replaced where the function would also take a variable."""

    def varied(value: Any) -> Any:
        if isinstance(value, list):
            return [varied(each) for each in value]
        return replace(value) if isinstance(value, int) else value

    kinds = [kind for name, kind in function.__annotations__.items() if name != "return"]
    kinds += kinds[-1:] * len(arguments)
    pairs = zip(arguments, kinds, strict=False)
    return [varied(each) if _takes_terms(kind) else each for each, kind in pairs]


class EvenSum(Constraint, parameters=[]):
    """A constraint whose decomposition has auxiliary variables few enough to try in full."""

    def meaning(self, values: Any) -> bool:
        return bool(sum(values) % 2 == 0)

    def decompose(self) -> Decomposition:
        total: Any = sum(self.args, auxiliary(0, 0))
        half, odd = auxiliary(total.lo // 2, total.hi // 2), auxiliary(0, 1)
        return Decomposition(odd == 0, definitions=[total == 2 * half + odd])
