import random
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from unriddle import Expr, Grid, Model, ModelError, Solution, optional, puzzle
from unriddle.formats.pencil import MAX_SIDE, Rows, counted_reader, read_one, write_rows
from unriddle.formats.puzzlink import Address, Packed, pack_numbers
from unriddle.pictures import Board, Tent, Tree


class Campsite(NamedTuple):
    """The tents in each column and in each row, or None; and the rows, with "x" for a tree."""

    columns: list[int | None]
    rows: list[int | None]
    trees: Rows


#: It takes a file's lines, and yields each `Campsite` there.
read_campsites = counted_reader(Campsite, "x", {"t": "x"})
EXAMPLE = read_one(
    read_campsites,
    """
    2 0 2 2 0 3 1
    2 0 3 0 3 0 2
    - - - - - - x
    - - - x - - -
    - x - - - - -
    x - - - - x -
    - - x - - x -
    x - - - - - -
    - - - x x - -
    """,
)
#: In an address, the first 18 are a tree and up to 17 blanks; and the rest are 1 to 18 blanks.
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
#: The steps to those cells that touch one, and come after it.
ONWARD = (0, 1), (1, -1), (1, 0), (1, 1)


def grid_of(clues: Campsite) -> Grid:
    columns, rows, trees = clues
    grid = Grid(trees)
    if (len(rows), len(columns)) != grid.shape or {*grid.clues.values()} - {"x"}:
        raise ModelError('give a count or None for each column and row, and "x" or None in a cell')
    return grid


def write_campsite(clues: Campsite) -> str:
    columns, rows, trees = clues
    size, grid = write_rows(trees).split("\n", 1)
    counts = (" ".join("." if n is None else str(n) for n in line) for line in (columns, rows))
    return "\n".join([size, *counts, grid])


def draw_clues(clues: Campsite) -> Board:
    columns, rows, trees = clues
    outside = {(-1, c): n for c, n in enumerate(columns)} | {(r, -1): n for r, n in enumerate(rows)}
    grid = Grid(trees)
    return Board(grid.rows({}), marks=[*map(Tree, grid.clues)], outside=outside)


def draw(solution: Solution, clues: Campsite) -> Board:
    board, pitched = draw_clues(clues), Grid(solution["tents"]).regions().get(1, [])
    return replace(board, marks=[*board.marks, *map(Tent, pitched)])


def with_new_trees(shape: tuple[int, int], rng: random.Random) -> Model:
    """Each is planted beside a place for its tent, so that there is an answer."""
    grid, trees, pitched = Grid.blank(*shape), {}, set[tuple[int, int]]()
    for cell in rng.sample([*grid], len(grid)):
        free = [near for near in grid.neighbours(cell) if near not in trees]
        if free and cell not in trees and pitched.isdisjoint(grid.neighbours(cell, diagonal=True)):
            trees[rng.choice(free)] = "x"
            pitched.add(cell)
    return tents(Campsite([None] * shape[1], [None] * shape[0], grid.rows(trees)))


def read_off(solution: Solution, clues: Campsite, difficulty: str | None) -> Campsite:
    """Only a hard puzzle may lack some counts."""

    def counts(lines: Iterable[Iterable[int]]) -> list[Any]:
        return [optional(n) if difficulty in ("hard", "expert") else n for n in map(sum, lines)]

    rows = solution["tents"]
    return Campsite(counts(zip(*rows, strict=True)), counts(rows), clues.trees)


def unpack(packed: Packed, height: int, width: int) -> Campsite:
    def meaning(digit: str) -> list[str | None]:
        is_blank, blanks = divmod(DIGITS.index(digit), 18)
        return [None if is_blank else "x"] + [None] * blanks

    [counts] = packed.numbers(1, width + height, range(MAX_SIDE + 1), {"?": None})
    trees = packed.cells(height, width, "[0-9a-z]", meaning)
    return Campsite(counts[:width], counts[width:], trees)


def pack(clues: Campsite) -> tuple[int, int, str]:
    columns, rows, _ = clues
    grid = grid_of(clues)
    pieces = re.findall("x {0,17}| {1,18}", "".join(grid.clues.get(cell, " ") for cell in grid))
    digits = (DIGITS[len(piece) - 1 + 18 * piece.isspace()] for piece in pieces)
    return *grid.shape, pack_numbers([[*columns, *rows]]) + "".join(digits)


@puzzle(
    read=read_campsites,
    address=Address("tents", unpack, pack),
    write=write_campsite,
    draw=draw,
    draw_clues=draw_clues,
    answers=with_new_trees,
    clues=read_off,
)
def tents(clues: Campsite = EXAMPLE) -> Model:
    """Pair each tree with a tent beside it. Tents do not touch, even at a corner.

    A clue counts the tents in its row or column.

    Args:
        clues: The columns' counts; the rows' counts; and a list for each row, with "x" for a tree.
            A blank is None.

    A file has the columns' counts on a line, the rows' on the next, and then the grid, where a tree
    is `x` or `T`. A count may be blank. The counts may instead stand in the margins, as in a book.

    ```text
    1 0 1 -
    2 0
    - x - -
    - - x -
    ```

    The answer is the array `tents`. Where a tent could belong to several trees, the helper `pairs`
    says which it does. Solutions that differ only in that count once.

    >>> from unriddle import solve
    >>> solve(tents(([0, 0, 1], [None], [[None, "x", None]]))).solution["tents"]
    [[0, 0, 1]]
    """
    columns, rows, _ = clues
    model, grid = Model(), grid_of(clues)
    tents = model.bool_array("tents", grid.shape)
    model.shown = [*tents.items]  # Round a ring of trees, the same tents pair up in two ways.

    trees_beside: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for tree in grid.clues:
        for cell in grid.neighbours(tree):
            if cell not in grid.clues:
                trees_beside.setdefault(cell, []).append(tree)
    sites = {cell: tents[cell] for cell in trees_beside}
    model.add((~tents[tree] for tree in grid.clues), name="a tree is no tent")
    far = [tents[cell] for cell in grid if cell not in sites and cell not in grid.clues]
    model.add(sum(far) == 0, name="each tent is beside a tree")

    shared = {cell: near for cell, near in trees_beside.items() if len(near) > 1}
    pairs = model.bool_dict("pairs", [(tree, cell) for cell in shared for tree in shared[cell]])
    owned: dict[tuple[int, int], list[Expr]] = {tree: [] for tree in grid.clues}
    for cell, near in trees_beside.items():
        for tree in near:
            owned[tree].append(pairs[tree, cell] if cell in shared else sites[cell])
    for tree, choices in owned.items():
        model.add(sum(choices) == 1, name=f"the tree at {grid.name(tree)} has one tent")
    one_tree = (sum(pairs[tree, cell] for tree in shared[cell]) == sites[cell] for cell in shared)
    model.add(one_tree, name="a tent has one tree")

    touching = (((r, c), (r + down, c + across)) for r, c in sites for down, across in ONWARD)
    model.add((~(sites[a] & sites[b]) for a, b in touching if b in sites), name="tents never touch")
    for (name, line), number in zip(grid.named_lines.items(), [*rows, *columns], strict=True):
        if number is not None:
            pitched = sum(sites[cell] for cell in line if cell in sites)
            model.add(pitched == number, label=f"{name} = {number}")
    return model
