"""Statements, comments and sets, as they stand on the page."""

from __future__ import annotations

import re

from ....core.domain import Domain

# A long line is broken after a comma, or before an operator, or at any space. None has a string.
_LINE = re.compile(
    r"(.{1,96}$|.{50,95},(?= )|.{50,96}(?= (?:[-+=|]|/\\|\\/|<?->) )|.{1,96}(?= )|\S+) ?"
)
_MOST_LISTED = 20
_LONGEST_LISTED_RUN = 3


def statement(text: str) -> str:
    return f"{text};" if len(text) < 100 else "\n    ".join(_LINE.findall(f"{text};"))


def comment(text: str) -> str:
    """Whatever could end the line becomes a space."""
    return "% " + "".join(each if each.isprintable() else " " for each in text)


def spelt_set(values: Domain) -> str:
    """Its length goes by the number of its intervals, however wide they are."""
    if len(values.intervals) == 1 < values.size:
        return f"{values.lo}..{values.hi}"
    if values.size <= _MOST_LISTED:
        return f"{{{', '.join(map(str, values))}}}"
    runs = [f"{lo}..{hi}" for lo, hi in values.intervals if hi - lo >= _LONGEST_LISTED_RUN]
    rest = Domain((lo, hi) for lo, hi in values.intervals if hi - lo < _LONGEST_LISTED_RUN)
    parts = runs + [f"{{{', '.join(map(str, rest))}}}"] * bool(rest.size)
    return " union ".join(parts) if len(parts) < 4 else f"array_union([{', '.join(parts)}])"
