"""A question that `check` puts to each back end, in place of asking for its solutions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

from ..core.numbers import spelt
from ..search.verified import VerifiedSearch

#: A number of solutions or of classes; and for each term, as text, how many have each value.
Answer: TypeAlias = tuple[int, dict[str, dict[str, int]]]


class Question(NamedTuple):
    name: Literal["distribution", "marginals", "classes"]
    ask: Callable[[VerifiedSearch], Answer]


def answer_of(total: int, distributions: Iterable[tuple[str, dict[Any, int]]]) -> Answer:
    """Named values become text, which any process can send and compare."""
    return total, {
        term: {spelt(value): count for value, count in counts.items()}
        for term, counts in distributions
    }
