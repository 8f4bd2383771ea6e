"""Reads a regular expression as `re` does, and has automata-lib build its automaton.

Each library of automata has its own dialect, which differs from `re` in silence. So `re` parses the
pattern, and says which letters each class holds. The library sees only brackets, bars and counts,
around a made-up symbol for each class and each look-around.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any, NamedTuple

from ...runtime.errors import ModelError
from ..nondeterminism import TooLarge

MAX_SYMBOLS = 20_000

_FIRST_SYMBOL = 0xF0000  # Unicode leaves these for private use.
_REFUSED = {
    "GROUPREF": "a back-reference, which no automaton can follow: write xs[i] == xs[j] beside it",
    "GROUPREF_EXISTS": "a conditional group, which refers back: write both cases out, with |",
    "ATOMIC_GROUP": "an atomic group: write (?:...), and a look-ahead for what may not follow",
    "POSSESSIVE_REPEAT": "a possessive quantifier: for a*+, write a*(?!a)",
}
#: Each anchor as look-arounds, without MULTILINE and with it.
_ANCHORS = {
    "AT_BEGINNING": (r"\A", r"(?<![^\n])"),
    "AT_END": (r"(?=\n?\Z)", r"(?![^\n])"),
    "AT_BEGINNING_STRING": (r"(?<!(?s:.))",) * 2,
    "AT_END_STRING": (r"(?!(?s:.))",) * 2,
    "AT_BOUNDARY": (r"(?<=\w)(?!\w)|(?<!\w)(?=\w)",) * 2,
    "AT_NON_BOUNDARY": (r"(?<=\w)(?=\w)|(?<!\w)(?!\w)",) * 2,
}


class Look(NamedTuple):
    """A look-around: whether the automaton that begins at `start` must match here, or must not."""

    start: int
    behind: bool
    wanted: bool


#: The letters that an arc reads; or a look-around; or None, if it is taken freely.
Label = frozenset[str] | Look | None


class Machines:
    """The automata of a pattern and of its look-arounds, for text of these letters and this length.

    They share one numbering of states, and an inner one comes before those that use it.
    """

    #: Where the whole pattern has matched, and where a look-around has.
    END, FOUND = 0, 1

    def __init__(self, pattern: re.Pattern[str], alphabet: Iterable[str], length: int) -> None:
        self.alphabet, self.length = frozenset(alphabet), length
        self.arcs: list[list[tuple[Label, int]]] = [[], []]
        self.starts_behind: list[int] = []
        self._labels: dict[Label, str] = {}
        self._known: dict[Hashable, str] = {}
        self._symbols = 0
        self.start = self._built(
            _parser.parse(pattern.pattern, pattern.flags), pattern.flags, self.END
        )

    def _built(self, items: Any, flags: int, end: int) -> int:
        from automata.fa.nfa import NFA

        text, size = self._sequence(items, flags)
        self._symbols += size
        if self._symbols > MAX_SYMBOLS:
            raise TooLarge
        built = NFA.from_regex(text, input_symbols=set(self._labels.values()))
        labels = {symbol: label for label, symbol in self._labels.items()}
        numbers = {state: n for n, state in enumerate(sorted(built.states), len(self.arcs))}
        for state in numbers:
            out = sorted(built.transitions[state].items())
            arcs = [
                (labels.get(symbol), numbers[to]) for symbol, each in out for to in sorted(each)
            ]
            self.arcs.append(arcs + [(None, end)] * (state in built.final_states))
        return numbers[built.initial_state]

    def _sequence(self, items: Any, flags: int) -> tuple[str, int]:
        """It in the library's syntax, and its number of symbols with every count written out."""
        parts = [self._item(kind, detail, flags) for kind, detail in items]
        if items.getwidth()[0] > self.length:
            return self._symbol(frozenset()), 1
        return f"({''.join(text for text, _ in parts)})", sum(size for _, size in parts) or 1

    def _item(self, kind: Any, detail: Any, flags: int) -> tuple[str, int]:
        match kind.name:
            case "LITERAL" | "NOT_LITERAL" | "ANY" | "IN" | "FAILURE" | "ASSERT" | "ASSERT_NOT":
                if (key := (kind, repr(detail), flags)) not in self._known:
                    self._known[key] = self._symbol(self._label(kind, detail, flags))
                return self._known[key], 1
            case "BRANCH":
                parts = [self._sequence(option, flags) for option in detail[1]]
                return f"({'|'.join(text for text, _ in parts)})", sum(size for _, size in parts)
            case "SUBPATTERN":
                _, added, removed, inner = detail
                return self._sequence(inner, _compiler._combine_flags(flags, added, removed))
            case "MAX_REPEAT" | "MIN_REPEAT":  # A lazy one tries the same counts, least first.
                return self._repeated(detail, flags)
            case "AT":
                text = _ANCHORS[detail.name][bool(flags & re.MULTILINE)]
                return self._sequence(_parser.parse(text), flags)
        raise ModelError(f"matches cannot take {_REFUSED.get(kind.name, kind.name)}")

    def _repeated(self, detail: Any, flags: int) -> tuple[str, int]:
        """Counts past the length make no difference, since some rounds must then be empty."""
        least, most, inner = detail
        text, size = self._sequence(inner, flags)
        if not most:
            return "()", 1
        least = min(least, self.length + 1)
        if most * max(inner.getwidth()[0], 1) >= self.length:
            return f"{text}{{{least},}}", size * max(least, 1)
        return f"{text}{{{least},{most}}}", size * most

    def _label(self, kind: Any, detail: Any, flags: int) -> Label:
        if kind.name.startswith("ASSERT"):
            look = Look(
                self._built(detail[1], flags, self.FOUND), detail[0] < 0, kind.name == "ASSERT"
            )
            self.starts_behind += [look.start] * look.behind
            return look
        alone = _compiler.compile(_parser.SubPattern(_parser.State(), [(kind, detail)]), flags)
        return frozenset(filter(alone.fullmatch, self.alphabet))

    def _symbol(self, label: Label) -> str:
        return self._labels.setdefault(label, chr(_FIRST_SYMBOL + len(self._labels)))
