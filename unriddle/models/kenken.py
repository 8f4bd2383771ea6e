from dataclasses import replace
from math import prod
from random import Random
from typing import Any

from unriddle import Grid, Model, ModelError, Solution, all_different, any_of, puzzle
from unriddle.formats.pencil import Cage, Kenken, read_kenkens, read_one, write_kenken
from unriddle.pictures import Board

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


def gives(numbers: list[Any], sign: str, target: int) -> Any:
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
