"""A question that `check` puts to each back end, in place of asking for its solutions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from .search import VerifiedSearch

#: A number of solutions or of classes; and for each term, as text, how many have each value.
Answer: TypeAlias = tuple[int, dict[str, dict[str, int]]]


class Question(NamedTuple):
    name: Literal["distribution", "marginals", "classes"]
    ask: Callable[[VerifiedSearch], Answer]
