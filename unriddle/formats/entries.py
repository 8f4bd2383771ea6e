"""What a person has filled in so far: a half-solved grid, and facts such as `r1c2 = 5`.

`hint --known` reads this. The grid is the array named `grid`, or else the only array, or dictionary
over a grid, to fill in. In it, `.` is a blank, and so is 0 unless a cell can hold it; `#` is a
shaded cell, like 1. A fact may be about:

- A cell of the array `grid`, or of another: `r1c2 = 5`, `r1c2 ≠ 5` or `r1c2 != 5`;
  `shaded r1c2 = 1`.
- A cell's condition, in words: `r1c2 is shaded`; `r1c2 is not shaded`; `r1c2 has no bulb`.
- A variable, or an item of a dictionary: `zebra = 5`; `pet[Ann] = cat`; `bridges r1c1-r1c4 = 2`.
- A route between cells, or along their sides: `loop uses r1c1-r1c2`; `loop avoids the top of r1c1`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from ..core.iterables import items_of
from ..core.numbers import whole
from ..core.places import grid_of
from ..core.unknowns import Unknown, cell_name, is_cell
from ..puzzles.facts import Fact, Step
from ..puzzles.grids import HexGrid
from ..puzzles.wording import wording_of
from ..runtime.errors import ModelError, suggestion
from .lines import numbered, read_lines
from .pencil import grid_reader
from .pencil.indented import hex_reader, triangle_reader
from .records import only
from .typed import normalised, whole_number

GridReader = Callable[[Iterable[str]], Iterable[Any]]

_VALUE = re.compile(r"(.+?)\s*(==|!=|<>|=|≠)\s*(.+)")
_EDGE = re.compile(r"(.+?)\s+(uses?|avoids?)\s+(.+)", re.IGNORECASE)
_WORDED = re.compile(
    r"(.*?r[0-9]+c[0-9]+)\s+(?:is|has|holds)(n['’]t|\s+not?)?\s+(?:an?\s+)?(.+)", re.IGNORECASE
)
_VERB = re.compile(r"[=≠]+|<>|\s(?:uses?|avoids?)\s|[0-9]\s+(?:is|isn|has|holds)\b", re.IGNORECASE)
# `hint` and `steps` print these around their facts.
NUMBERING = re.compile(r"^\s*[0-9]+[.)]\s+")
REASONS = re.compile(r"\s*(rule|clue|fact)s?:", re.IGNORECASE)
_CELL_AND_COLON = re.compile(r"\b(r[0-9]+c[0-9]+)\s*:", re.IGNORECASE)
#: A name may hold a #, as `machine for #12 1` does.
_REMARK = re.compile(r"(?:^|\s)#(?![0-9]| [0-9].*=).*")
_SHADED_ROW = re.compile(r"[\s,;|]*(?:[#01._-][\s,;|]*){2,}")


class BadEntry(ModelError):
    """What is known cannot be read, as opposed to the puzzle."""


class Entries:
    """Turns what a person knows into facts about some unknowns.

    `grid` has the name and shape of the array that rows fill. `read` is the puzzle's own reader.
    """

    def __init__(
        self,
        unknowns: Sequence[Unknown],
        grid: tuple[str, tuple[int, ...]] | None,
        read: GridReader | None = None,
    ) -> None:
        self.unknowns, self.grid, self.read = unknowns, grid, read
        self._by_key = {unknown.key: unknown for unknown in unknowns}
        # A hexagon that the model holds knows its name, and the plain pair that equals it does not.
        self._own_cells = {cell: cell for x in unknowns if len(x.cells) == 1 for cell in x.cells}
        self._by_name: dict[str, list[Unknown]] = {}
        for unknown in unknowns:
            for name in {_loose(name) for name in unknown.names}:
                self._by_name.setdefault(name, []).append(unknown)

    def of(self, known: Any) -> list[Fact]:
        """From the text of a file, rows, a dict from names to values, or facts and steps."""
        try:
            return self._of(known)
        except ModelError as error:
            raise BadEntry(str(error)) from None

    def _of(self, known: Any) -> list[Fact]:
        if isinstance(known, str):
            return self._in_file(known.splitlines())
        if isinstance(known, Mapping):
            return [fact for name, value in known.items() for fact in self._named(name, value)]
        items = list(items_of(known)) if isinstance(known, Iterable) else [known]
        if all(isinstance(item, str) for item in items):
            return self._in_file(items)
        if all(isinstance(item, Fact | Step | str) for item in items):
            facts = chain(*(item.deduced if isinstance(item, Step) else [item] for item in items))
            return [self._fact(x) if isinstance(x, str) else self._own(x) for x in facts]
        if not all(isinstance(item, Iterable) for item in items):
            raise ModelError('known= takes rows, a dict such as {"r1c2": 5}, or facts as text')
        return self._in_rows([list(items_of(row)) for row in items])

    def _own(self, fact: Fact) -> Fact:
        """The same fact, about our own unknown."""
        unknown = self._by_key.get(fact.unknown.key) or self._unknown(fact.name)
        return Fact(unknown, _code(unknown, fact.value), fact.equal)

    def _in_file(self, source: Iterable[str]) -> list[Fact]:
        rest, facts, first_other = [raw for _, raw in numbered(source)], list[Fact](), None
        if self._cells() and self._cells()[0].term.boolean:  # Then # shades a cell.
            rest = [raw.replace("#", "1") if _SHADED_ROW.fullmatch(raw) else raw for raw in rest]
        for line in read_lines(list(rest), names=True):
            text = NUMBERING.sub("", _REMARK.sub("", line.text)).strip('" ')
            text = _CELL_AND_COLON.sub(r"\1=", text)
            if not text or REASONS.match(text):
                rest[line.number - 1] = "#"  # A blank line would part one grid from another.
            elif not line.is_empty and any(x.fullmatch(text) for x in (_VALUE, _EDGE, _WORDED)):
                rest[line.number - 1] = "#"
                try:
                    facts += self._facts(text)
                except ModelError as error:
                    raise line.error(error) from None
            elif not line.is_empty:
                first_other = first_other or line
        if first_other is None:
            return facts
        if self.grid is None:
            example = Fact(self.unknowns[0], self.unknowns[0].term.hi) if self.unknowns else "x = 1"
            raise first_other.error(
                f"this is no fact, and the puzzle has no one grid to fill in: write as in {example}"
            )
        return self._in_rows(only((self.read or self._grid_reader())(rest), "grid")) + facts

    def _facts(self, text: str) -> list[Fact]:
        if len(_VERB.findall(text)) == 1:
            return [self._fact(text.strip(",;\t "))]
        # Semicolons part those that hold commas of their own.
        between = ";" if ";" in text.rstrip("; ") else r"[,;\t](?![^\[]*\])"
        parts = (part.strip(' ",') for part in re.split(between, text))
        return [self._fact(part) for part in parts if part]

    def _fact(self, text: str) -> Fact:
        if found := _VALUE.fullmatch(text):
            unknown = self._unknown(found[1])
            return Fact(unknown, _code(unknown, found[3]), found[2] in ("=", "=="))
        if found := _EDGE.fullmatch(text):
            return Fact(self._unknown(found[3], found[1]), int(found[2].lower().startswith("use")))
        if found := _WORDED.fullmatch(text):
            return self._worded(found[1], not found[2], found[3].rstrip("."))
        raise ModelError(f"{text[:40]!r} is no fact: write NAME = VALUE")

    def _worded(self, cell: str, holds: bool, words: str) -> Fact:
        """The words are those of one of the cell's conditions, or else are its value."""
        worded = [x for x in self._by_name.get(_loose(cell), []) if wording_of(x)]
        for unknown in worded:
            own = _WORDED.sub(r"\3", str(Fact(unknown, 1)))
            for text, is_same in (own, True), (f"un{own}", False):
                if _loose(words) == _loose(text):
                    return Fact(unknown, int(holds == is_same))
        if worded:
            example = f"{Fact(worded[0], 1)}, or {Fact(worded[0], 0)}"
            raise ModelError(f"this puzzle does not speak of {words[:40]!r}: write {example}")
        return Fact(unknown := self._unknown(cell), _code(unknown, words), holds)

    def _unknown(self, name: str, route: str | None = None) -> Unknown:
        found = self._by_name.get(_loose(name), [])
        exact = [x for x in found if name == x.name and route in (None, x.route)]
        on_route = (x for x in found if route and _loose(route) == _loose(x.route or ""))
        found = exact or list(on_route) or found
        if len(found) > 1:
            raise ModelError(f"{name!r} could be {found[0].name} or {found[1].name}: write which")
        if not found:
            known = [unknown.name for unknown in self.unknowns]
            raise ModelError(
                f"nothing to fill in is named {name[:40]!r}. {suggestion(name, known)}"
            )
        return found[0]

    def _named(self, name: Any, value: Any) -> Iterator[Fact]:
        """A name is the model's for an array, a dictionary or a route; or that of one unknown."""
        if self.grid and name == self.grid[0] and not isinstance(value, Mapping):
            yield from self._in_rows([list(items_of(row)) for row in items_of(value)])
        elif any(key[0] == name for key in self._by_key):
            yield from self._under((name,), value)
        elif value is not None:
            text = cell_name(self._own_cells.get(name, name)) if is_cell(name) else str(name)
            unknown = self._unknown(text)
            yield Fact(unknown, _code(unknown, value))

    def _under(self, key: tuple[Any, ...], value: Any) -> Iterator[Fact]:
        flipped = (key[0], key[1][::-1]) if isinstance(key[-1], tuple) else key
        if unknown := self._by_key.get(key) or self._by_key.get(flipped):
            yield from [] if value is None else [Fact(unknown, _code(unknown, value))]
        elif isinstance(value, Iterable) and not isinstance(value, str):
            parts = value.items() if isinstance(value, Mapping) else enumerate(items_of(value))
            for index, each in parts:
                yield from self._under((*key, index), each)
        elif value is not None:
            place = str(key[0]) + "".join(f"[{index!r}]" for index in key[1:])
            raise ModelError(f"there is no {place} to fill in: give a route as a dict of its edges")

    def _in_rows(self, rows: Sequence[Sequence[Any]]) -> list[Fact]:
        if self.grid is None:
            raise ModelError(
                "this puzzle has no grid to fill in: give facts, as `steps` prints them"
            )
        name, (height, width) = self.grid
        cells, wanted = [[(r, c) for c in range(width)] for r in range(height)], str(width)
        if (board := grid_of([self.grid[1]])) and {*map(len, rows)} != {width}:
            cells = board.lines[:height]
            wanted = ", ".join(str(len(line)) for line in cells)
        if [*map(len, rows)] != [*map(len, cells)]:
            size = f"{len(rows)}×{max(map(len, rows), default=0)}"
            raise ModelError(
                f"this grid is {size}: give {height} rows of {wanted}, with . for a blank"
            )
        facts = []
        for cell, value in zip(chain(*cells), chain(*rows), strict=True):
            unknown = self._by_key.get((name, *cell)) or self._by_key.get((name, cell))
            if unknown and value is not None and (value or _has_zero(unknown)):
                facts.append(Fact(unknown, _code(unknown, value)))
        return facts

    def _cells(self) -> list[Unknown]:
        return [each for each in self.unknowns if self.grid and each.key[0] == self.grid[0]]

    def _grid_reader(self) -> GridReader:
        cells, board = self._cells(), self.grid and grid_of([self.grid[1]])
        indented = hex_reader if isinstance(board, HexGrid) else triangle_reader
        reader = indented if board else grid_reader
        if cells and (values := cells[0].values):
            return reader({cells[0].spelt(code): value for code, value in values.items()})
        least = min([0, *(each.term.lo for each in cells)])
        return reader(range(least, max([0, *(each.term.hi for each in cells)]) + 1))


def _has_zero(unknown: Unknown) -> bool:
    """If not, 0 is a blank."""
    return 0 in (unknown.values.values() if unknown.values else getattr(unknown.term, "domain", ()))


def _code(unknown: Unknown, value: Any) -> int:
    if (code := unknown.code_of(value)) is not None:
        return code
    if not unknown.values:
        if not isinstance(value, str):
            return whole(value, f"the value of {unknown.name}")
        number = {"true": 1, "false": 0}.get(value.lower(), whole_number(value))
        if number is None:
            raise ModelError(f"{unknown.name} cannot be {value[:40]!r}: write a whole number")
        return number
    spelt = {unknown.spelt(code): code for code in unknown.values}
    equal = (code for code, each in unknown.values.items() if each == value)
    as_spelt = (code for text, code in spelt.items() if text == value)
    nearly = (code for text, code in spelt.items() if _loose(text) == _loose(str(value)))
    for code in chain(equal, as_spelt, nearly):
        return code
    raise ModelError(f"{unknown.name} cannot be {value!r}. {suggestion(str(value), spelt)}")


def _loose(name: str) -> str:
    return re.sub(r"^the\s|[\s'\"]", "", normalised(name).strip().casefold())
