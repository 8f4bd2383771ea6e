"""A rule that was compiled from another language, and is cited in that language's own words."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..core.expressions import Expr
from ..core.model import Rule


class Quotation(NamedTuple):
    """Rules that have the same one are a single constraint in the source."""

    file: str
    line: int
    text: str


class QuotedRule(Rule):
    """Its source may be slow to find, so it is looked up only when it is cited."""

    _trace: Callable[[int], Quotation]

    @staticmethod
    def of(condition: Expr, line: int, trace: Callable[[int], Quotation]) -> QuotedRule:
        """`line` is in the compiled file, and `trace` finds the source of such a line."""
        rule = QuotedRule(condition, None, "", line)
        rule._trace = trace
        return rule

    @property
    def quotation(self) -> Quotation:
        return self._trace(self.line)

    def __str__(self) -> str:
        return f"{self.quotation.file}:{self.quotation.line}"
