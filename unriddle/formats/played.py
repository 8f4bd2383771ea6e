"""The moves that a person has made so far, for `hint --known` on a puzzle of moves.

There is one name to a line, with or without its number, as in `2. pour big into small`. Letter case
and spacing count only where they tell two moves apart. What `solve` prints can be read as it is,
or cut short: its costs, its pictures and its closing line are passed over.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from itertools import accumulate

from ..runtime.errors import ModelError, suggestion
from .lines import numbered
from .typed import normalised

_NUMBERED = re.compile(r"([0-9]{1,9})[.):]\s*(.+)")
_REMARK = re.compile(r"(?:^#|\s#(?:\s|$)).*")
# `solve` prints these around the names.
_STATE = re.compile(r" {3}.*")
_COST = re.compile(r"\(cost [0-9]+\)$")
_CLOSING = re.compile(r"(optimal|stopped), .*\(.* m?s\)")
_FIRST = re.compile(r"\n *1\. ")


class MoveNames:
    """Finds the declared name for one that is typed."""

    def __init__(self, declared: Iterable[str]) -> None:
        self.declared = dict.fromkeys(declared)
        self._loosely: dict[str, list[str]] = {}
        for name in self.declared:
            self._loosely.setdefault(_loose(name), []).append(name)

    def in_list(self, items: Iterable[object]) -> list[str]:
        return [self._named(item, f"move {number}") for number, item in enumerate(items, 1)]

    def in_text(self, text: str) -> list[str]:
        names: list[str] = []
        pictures = math.inf  # How far the lines of a picture would be indented here.
        for at, line in numbered(text.removeprefix("\ufeff").splitlines()):
            (number, name), indent = self._entry(line.strip()), len(line) - len(line.lstrip())
            is_next = number == len(names) + 1 and self._meanings(name)
            if not name or (indent >= pictures and not is_next):
                continue
            is_a_move = number is not None or self._meanings(name)
            if not (names or number) and name == "start" and (not is_a_move or _FIRST.search(text)):
                pictures = indent + 3
            elif number not in (None, len(names) + 1):
                raise ModelError(f"line {at}: move {len(names) + 1} comes next, and not {number}")
            elif is_a_move or not _CLOSING.fullmatch(line.strip()):
                names.append(self._named(name, f"line {at}"))
                pictures = math.inf if number is None else indent + 3
        return names

    def _entry(self, line: str) -> tuple[int | None, str]:
        """Its number and its name. As little is cut off as will leave a name that is declared."""
        readings: list[tuple[int | None, str]] = [(None, line)]
        if parts := _NUMBERED.fullmatch(line) or _NUMBERED.fullmatch(normalised(line)):
            readings.append((int(parts[1]), parts[2]))
        for number, whole in readings:
            for name in accumulate([_REMARK, _STATE, _COST], _without, initial=whole):
                if self._meanings(name):
                    return number, name
        return number, name

    def _meanings(self, typed: str) -> list[str]:
        return [typed] if typed in self.declared else self._loosely.get(_loose(typed), [])

    def _named(self, typed: object, place: str) -> str:
        if not isinstance(typed, str):
            raise ModelError(f"{place}: {typed!r:.60} is not text: give the name of each move")
        if not (meanings := self._meanings(typed)):
            known = suggestion(typed, self.declared)
            raise ModelError(f"{place}: no move is named {typed[:60]!r}. {known}")
        if meanings[1:]:
            choices = " or ".join(map(repr, meanings))
            raise ModelError(f"{place}: {typed!r} could be {choices}: write one of those")
        return meanings[0]


def _loose(name: str) -> str:
    return " ".join(normalised(name).casefold().split())


def _without(text: str, part: re.Pattern[str]) -> str:
    return part.sub("", text).strip()
