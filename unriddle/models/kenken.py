import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import prod
from random import Random
from typing import Any, NamedTuple

from unriddle import (
    Condition,
    Expr,
    Grid,
    Model,
    ModelError,
    Solution,
    all_different,
    any_of,
    puzzle,
)
from unriddle.formats.pencil import Layout, Sheet, cell_reader, read_one, read_sheets, write_rows
from unriddle.pictures import Board

_TYPED_SIGNS = {"+": "+", "-": "-", "?": "", "": ""} | dict.fromkeys("*xX×·", "*")
_TYPED_SIGNS |= dict.fromkeys("/÷:", "/")
_CLUE = re.compile(r"([^0-9]?)([0-9]{1,400})(?:\.0+)?([^0-9]?)")
_BLANK = cell_reader(advice="a clue such as 5+, 1-, 12*, 2/ or 3, or . for a blank")


class Cage(NamedTuple):
    """`sign` is one of + - * /, or "" for any operation. A cage with no clue has no `target`."""

    target: int | None
    sign: str
    cells: list[tuple[int, int]]


class Kenken(NamedTuple):
    """The cages are in the order of their first cells."""

    size: int
    cages: list[Cage]


def read_kenkens(lines: Iterable[str]) -> Iterator[Kenken | ModelError]:
    """Each has a grid of clues, and then the cage of each cell.

    Args:
        lines: The lines of a file.

    >>> [kenken] = read_kenkens(["2 2", "4x .", ". 1", "a a", "a b"])
    >>> kenken.cages[0]
    Cage(target=4, sign='*', cells=[(0, 0), (0, 1), (1, 0)])
    """
    return read_sheets(lines, Layout(str, lambda size: (2 * size,)), _kenken)


def write_kenken(clues: Kenken) -> str:
    """The puzzle as text that `read_kenkens` reads."""
    size, cages = clues
    texts = {min(cells): f"{target}{sign}" for target, sign, cells in cages if target is not None}
    labels = {cell: number for number, (_, _, cells) in enumerate(cages, 1) for cell in cells}
    grid = Grid.blank(size, size)
    return write_rows(grid.rows(texts) + grid.rows(labels), size)


def _clue(text: str) -> Any:
    """Its target and its sign; or None."""
    found = _CLUE.fullmatch(text)
    if found and (sign := found[1] + found[3]) in _TYPED_SIGNS:
        return int(found[2]), _TYPED_SIGNS[sign]
    return _BLANK(text)


def _kenken(sheet: Sheet) -> Kenken:
    size = len(sheet.rows) // 2
    clues = Grid([row.read(_clue) for row in sheet.rows[:size]]).clues
    labels = Grid(sheet.regions(expected=len(clues), start=size))
    cages = {label: Cage(None, "", cells) for label, cells in labels.regions().items()}
    for (r, c), (target, sign) in clues.items():
        label = labels.clues[r, c]
        if cages[label].target is not None:
            raise sheet.rows[r].line.error(
                f"{sheet.rows[r].cells[c]} is a second clue for the cage {label}: "
                "remove it, or give its cage a label of its own"
            )
        cages[label] = Cage(target, sign, cages[label].cells)
    return Kenken(size, list(cages.values()))


EXAMPLE = read_one(
    read_kenkens,
    """
    5 5
     9+   .   .  6+ 20*
    15* 11+   .   .   .
      .   . 10+   .   .
     1-  5/   .   .  9+
      .   .   3   .   .
    A A A B C
    D E E B C
    D E F B C
    G H F F I
    G H J I I
    """,
)

SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "": ""}


def gives(numbers: list[Expr], sign: str, target: int) -> Condition | bool:
    """To subtract or divide, start from the largest number."""
    splits = [(first, numbers[:at] + numbers[at + 1 :]) for at, first in enumerate(numbers)]
    match sign:
        case "+":
            return sum(numbers) == target
        case "*":
            return prod(numbers) == target
        case "-":
            return any_of(first - sum(rest) == target for first, rest in splits)
        case "/":
            return any_of(first == target * prod(rest) for first, rest in splits)
        case "":
            return any_of(gives(numbers, each, target) for each in "+-*/")
    raise ModelError(f"{sign!r} is no operation: write one of + - * /, or '' for any")


def draw_clues(clues: Kenken) -> Board:
    size, cages = clues
    grid = Grid.blank(size, size)
    regions = {cell: number for number, (_, _, cells) in enumerate(cages) for cell in cells}
    notes = {
        min(cells): f"{target}{SIGNS[sign]}" for target, sign, cells in cages if target is not None
    }
    return Board(grid.rows({}), regions=grid.rows(regions), notes=notes, givens=())


def draw(solution: Solution, clues: Kenken) -> Board:
    return replace(draw_clues(clues), cells=solution["grid"])


def blank(shape: tuple[int, int]) -> Model:
    return kenken(Kenken(shape[0], []))


def read_off(solution: Solution, rng: Random) -> Kenken:
    grid, cages = Grid(solution["grid"]), []
    for cells in grid.cut(rng, largest=rng.randint(2, 4)):
        largest, *rest = sorted((grid.clues[cell] for cell in cells), reverse=True)
        targets = {"+": largest + sum(rest), "*": largest * prod(rest)} if rest else {"": largest}
        if len(rest) == 1:
            targets["-"] = largest - rest[0]
            targets |= {} if largest % rest[0] else {"/": largest // rest[0]}
        sign = rng.choice(list(targets))
        cages.append(Cage(targets[sign], sign, cells))
    return Kenken(grid.shape[0], cages)


@puzzle(
    read=read_kenkens,
    write=write_kenken,
    draw=draw,
    draw_clues=draw_clues,
    answers=blank,
    clues=read_off,
)
def kenken(clues: Kenken = EXAMPLE) -> Model:
    """Fill a Latin square so that the numbers in each cage give its clue. A cage may repeat one.

    Args:
        clues: The size; and for each cage, its target, its sign and its cells. The sign is one of
            + - * /, or "" for any of them.

    To subtract or divide, start from a cage's largest number.

    A file has a grid of clues such as `5+`, `1-`, `12*`, `2/`, or `3` for any operation. `x`, `×`,
    `÷` and `:` are signs too. The label of each cell's cage follows, in a second grid.

    ```text
    2 2
    4* .
    . 1
    a a
    a b
    ```

    The answer is the array `grid`.

    >>> from unriddle import solve
    >>> solve(kenken((2, [(4, "+", [(0, 0), (0, 1), (1, 1)])]))).solution["grid"]
    [[1, 2], [2, 1]]
    """
    size, cages = clues
    model, grid = Model(), Grid.blank(size, size)
    numbers = model.int_array("grid", grid.shape, 1, size)
    for name, line in grid.named_lines.items():
        model.add(all_different(numbers[cell] for cell in line), name=name)
    for target, sign, cells in cages:
        if not cells or not all(cell in grid for cell in cells):
            raise ModelError(f"the cage of {target}{sign} is not within the {size}×{size} grid")
        if target is not None:
            rule = gives([numbers[cell] for cell in cells], sign, target)
            model.add(rule, label=f"cage {grid.name(min(cells))} = {target}{sign}")
    return model
