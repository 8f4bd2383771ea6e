import re
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import chain, islice

from unriddle import Grid, Model, ModelError, Solution, check_size, connected, partition, puzzle
from unriddle.formats.pencil import Rows, grid_reader, read_one, write_rows
from unriddle.formats.puzzlink import Address, Packed, pack_bits, pack_pieces
from unriddle.models._layouts import Cell, chances, seeds
from unriddle.pictures import Board, Dot

#: What a clue adds for a centre that is half a cell to the right, half a cell down, or black.
RIGHT, DOWN, BLACK = 1, 2, 4
HOLE = "x"


def core(cell: Cell, clue: int) -> list[Cell]:
    """The cells that a centre touches. It is halfway between the first and the last."""
    rows, columns = range(1 + bool(clue & DOWN)), range(1 + bool(clue & RIGHT))
    return [(cell[0] + down, cell[1] + right) for down in rows for right in columns]


def cores_of(clues: Rows) -> dict[Cell, list[Cell]]:
    grid = Grid(clues)
    if odd := [cell for cell, clue in grid.clues.items() if clue not in (*range(8), HOLE)]:
        raise ModelError(f"{grid.label(odd[0])} is no centre: write 0 to 7, or {HOLE!r} for a hole")
    cores = {cell: core(cell, clue) for cell, clue in grid.clues.items() if clue != HOLE}
    free = set(grid).difference(grid.clues)
    for cell, (_, *others) in cores.items():
        if not free.issuperset(others):
            raise ModelError(
                f"the centre {grid.label(cell)} touches the edge, a hole, or a cell that another "
                "does: write each in the first cell that it touches"
            )
        free.difference_update(others)
    return cores


def opposite_pairs(grid: Grid, cells: list[Cell], free: Container[Cell]) -> Iterator[list[Cell]]:
    """The free cells that a galaxy could spread to from its core, each with its image."""
    (top, left), (bottom, right) = cells[0], cells[-1]
    reached, seen = [*cells], {*cells}
    for r, c in (near for cell in reached for near in grid.neighbours(cell) if near not in seen):
        seen.update(pair := [(r, c), (top + bottom - r, left + right - c)])
        if pair[0] in free and pair[1] in free:
            reached.append((r, c))
            yield pair


#: It takes a file's lines, and yields the clues of each Galaxies there.
read_galaxies = grid_reader(range(8), HOLE, check=cores_of)
EXAMPLE = read_one(
    read_galaxies,
    """
    0 . 1 . 2 3 .
    1 . . . . . .
    . . 3 . . 1 .
    0 . . . . . .
    3 . . . 2 . .
    . . . . . 0 2
    1 . . . 1 . .
    """,
)


def draw_clues(clues: Rows) -> Board:
    dots = [
        Dot(((r + cells[-1][0]) / 2, (c + cells[-1][1]) / 2), "b" if clues[r][c] & BLACK else "w")
        for (r, c), cells in cores_of(clues).items()
    ]
    crosses = [["×" * (clue == HOLE) for clue in row] for row in clues]
    return Board(crosses, regions=[[None if x else 0 for x in row] for row in crosses], marks=dots)


def draw(solution: Solution, clues: Rows) -> Board:
    regions = Grid(solution["grid"])
    black = [regions.clues[r, c] for r, c in cores_of(clues) if clues[r][c] & BLACK]
    filled = [cell for cell, number in regions.clues.items() if number in black]
    return replace(draw_clues(clues), regions=solution["grid"], filled=filled)


def unpack(packed: Packed, height: int, width: int) -> Rows:
    """The places are half a cell apart. A digit is a centre, with up to seven blanks after it."""

    def meaning(piece: str) -> list[int | None]:
        blanks, is_black = divmod(code := int(piece, 36), 2)
        return [None] * (code - 15) if code > 15 else [BLACK * is_black, *[None] * blanks]

    dots = Grid(packed.cells(2 * height - 1, 2 * width - 1, "[0-9a-z]", meaning, spare=7)).clues
    clues: dict[Cell, int | str]
    clues = {(r // 2, c // 2): x + r % 2 * DOWN + c % 2 * RIGHT for (r, c), x in dots.items()}
    holes = [] if packed.is_done else Grid(packed.bits(height, width)).regions().get(True, [])
    if len(clues := clues | dict.fromkeys(holes, HOLE)) < len(dots) + len(holes):
        raise ModelError("in this address a centre touches a hole, or a cell that another does")
    return Grid.blank(height, width).rows(clues)


def pack(clues: Rows) -> tuple[int, int, str]:
    height, width = Grid(clues).shape
    places = Grid.blank(2 * height - 1, 2 * width - 1)
    dots = {
        (r + x[-1][0], c + x[-1][1]): clues[r][c] // BLACK for (r, c), x in cores_of(clues).items()
    }
    text = "".join(str(dots.get(place, " ")) for place in places)

    def digit(dot: re.Match[str]) -> str:
        """The grid's last overshoots."""
        return f"{int(dot[1]) + 2 * (len(dot[2]) if dot.end() < len(text) else 7):x}"

    pieces = pack_pieces(map(str.strip, re.sub("([01])( {0,7})", digit, text)))
    holes = [[clue == HOLE for clue in row] for row in clues]
    return height, width, pieces + pack_bits(holes) * any(map(any, holes))


def read_off(solution: Solution, shape: tuple[int, int]) -> Rows:
    """Each cell that is still free starts a galaxy, about whichever centre lets it grow most."""
    grid, clues = Grid.blank(*shape), dict[Cell, int]()
    free = set(grid)
    for (r, c), rng in chances(solution).items():
        grown = {}
        for clue in rng.sample(range(4), 4):
            for up, left in core((0, 0), clue):
                if free.issuperset(cells := core((r - up, c - left), clue)):
                    pairs = islice(opposite_pairs(grid, cells, free), rng.randrange(6))
                    grown[cells[0], clue] = [*chain(cells, *pairs)]
        if grown:
            first, clue = max(grown, key=lambda centre: len(grown[centre]))
            clues[first] = clue
            free.difference_update(grown[first, clue])
    return grid.rows(clues)


@puzzle(
    read=read_galaxies,
    address=Address("tentaisho", unpack, pack),
    write=write_rows,
    draw=draw,
    draw_clues=draw_clues,
    answers=seeds,
    clues=read_off,
)
def galaxies(clues: Rows = EXAMPLE) -> Model:
    """Cut the grid into connected regions, each unchanged by a half turn about its one centre.

    Args:
        clues: A list for each row, of 0 to 7, "x" for a hole, or None.

    A centre is written in the first cell that it touches, in a file too. It is `0` in the middle of
    that cell, `1` on its right side, `2` on its bottom side, and `3` at its bottom right corner.
    Add 4 for a black centre, whose region is shaded in the answer's picture.

    To drop a clue, as `explain` may suggest, is to let its region fall apart, not to rub it out.

    The answer is `grid`, which numbers the regions from 1, in the order of their clues.

    >>> from unriddle import solve
    >>> solve(galaxies([[0, 2, None], [None, None, 0]])).solution["grid"]
    [[1, 2, 2], [2, 2, 3]]
    """
    model, grid, cores = Model(), Grid(clues), cores_of(clues)
    holes = grid.regions().get(HOLE, [])
    free = set(grid).difference(holes, *cores.values())
    parts, size = {}, 0
    for cell, cells in cores.items():
        parts[cell] = [cells, *opposite_pairs(grid, cells, free)]
        check_size(terms=(size := size + 20 * len(parts[cell])))  # In their rules, and in a graph.
    cut, graph = partition(model, grid, parts, holes=holes), grid.graph()
    for cell in cores:
        inside = cut.region(cell)
        model.add(inside[cell], name="a region holds its centre")
        model.add(connected(graph.subgraph(inside), inside), label=grid.label(cell))
    return model
