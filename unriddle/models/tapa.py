import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import compress, product

from unriddle import Grid, Model, ModelError, Solution, all_of, connected, optional, puzzle, table
from unriddle.formats.pencil import Layout, Rows, cell_reader, read_one, read_sheets, write_rows
from unriddle.formats.puzzlink import Address, Packed, pack_pieces
from unriddle.pictures import Board, Numbers

CLUE = re.compile(r"0\??|[1-8?]{1,4}")
ADVICE = "0, or up to four runs together, as in 113 or 2?"
RING = (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)
_blank = cell_reader(advice=f"{ADVICE}; or . for a blank")


def read_cell(text: str) -> str | None:
    clue = re.sub(r"(?<=.)\.0$", "", text).replace("9", "?")  # A data frame saves 13 as 13.0.
    return clue if CLUE.fullmatch(clue) else _blank(text)


def read_tapas(lines: Iterable[str]) -> Iterator[Rows | ModelError]:
    """The clues of each Tapa in a file, as text.

    Args:
        lines: The lines of the file.

    >>> list(read_tapas(["- 13 2?"]))
    [[[None, '13', '2?']]]
    """
    return read_sheets(lines, Layout(read_cell), lambda sheet: sheet.read(read_cell))


EXAMPLE = read_one(
    read_tapas,
    """
     -  -  -  -  2  -
     -  6  -  -  -  -
     3  -  -  -  -  -
     -  -  -  -  - 12
     -  - 24  -  -  1
     - 11  -  -  -  1
    """,
)


@cache
def runs_in(ring: tuple[int, ...]) -> str:
    """The clue for these eight neighbours, each 1 if it is shaded."""
    first, _, rest = "".join(map(str, ring)).partition("0")
    return "".join(sorted(str(len(run)) for run in re.findall("1+", rest + first))) or "0"


@cache
def shadings(clue: str, is_free: tuple[bool, ...]) -> list[tuple[int, ...]]:
    """Those of the free neighbours that fit the clue. The others are clues, or off the grid."""

    @cache
    def fits(runs: str) -> bool:
        if "0" in (runs, clue[0]):
            return runs == clue or (clue == "0?" and len(runs) == 1)
        return len(runs) == len(clue) and Counter(clue.replace("?", "")) <= Counter(runs)

    rings = product(*(range(1 + free) for free in is_free))
    return [tuple(compress(ring, is_free)) for ring in rings if fits(runs_in(ring))]


def draw_clues(clues: Rows) -> Board:
    grid = Grid(clues)
    marks = [Numbers(cell, str(clue).replace("0?", "?")) for cell, clue in grid.clues.items()]
    return Board(grid.rows({}), marks=marks)


def draw(solution: Solution, clues: Rows) -> Board:
    return replace(draw_clues(clues), filled=Grid(solution["shaded"]).regions().get(1, []))


def well_spread(shape: tuple[int, int]) -> Model:
    """The shading comes near every cell."""
    grid = Grid.blank(*shape)
    model = tapa(grid.rows({}))
    model.add(sum(model["shaded"][cell] for cell in block) > 1 for block in grid.blocks(3, 3))
    return model


def read_off(solution: Solution) -> Rows:
    grid = Grid(solution["shaded"])
    rings = {
        (r, c): tuple(grid.clues.get((r + down, c + across), 0) for down, across in RING)
        for r, c in grid.regions().get(0, [])
    }
    return grid.rows({cell: optional(runs_in(ring)) for cell, ring in rings.items()})


def address_codes() -> dict[str, str]:
    """From each piece of an address to its clue. Those of several runs are numbered in base 36."""
    digits = "0123456789abcdefghijklmnopqrstuvwxyz"
    several = [*product("?12345", repeat=2), *product("?123", repeat=3), *product("?1", repeat=4)]
    codes = zip(product(digits[10:], digits), several, strict=False)
    singles = dict(zip(".0123456789", ["0?", *"012345678", "1111"], strict=True))
    return {"".join(code): "".join(runs) for code, runs in codes} | singles


def unpack(packed: Packed, height: int, width: int) -> Rows:
    codes = address_codes()

    def meaning(piece: str) -> list[str | None]:
        return [codes[piece]] if piece in codes else [None] * (int(piece, 36) - 15)

    return packed.cells(height, width, "[0-9.g-z]|[a-c][0-9a-z]|d[0-7]", meaning)


def pack(clues: Rows) -> tuple[int, int, str]:
    grid, pieces = Grid(clues), {clue: code for code, clue in address_codes().items()}
    for clue in (clue for clue in grid.clues.values() if str(clue) not in pieces):
        advice = ", which may be 0 there: to allow that, write 0?" * (clue == "?")
        raise ModelError(f"an address cannot hold the clue {clue}{advice}")
    return *grid.shape, pack_pieces(pieces.get(str(clue), "") for row in clues for clue in row)


@puzzle(
    read=read_tapas,
    address=Address("tapa", unpack, pack),
    write=write_rows,
    draw=draw,
    draw_clues=draw_clues,
    answers=well_spread,
    clues=read_off,
)
def tapa(clues: Rows = EXAMPLE) -> Model:
    """Shade cells so that each clue gives the runs among its eight neighbours, in any order.

    The shaded cells are connected, and hold no clue and no 2×2 block.

    Args:
        clues: A list for each row, of None or a clue's runs written together, as in 13 or "2?".

    A `?` is a run of any length, and in a file so is `9`. At puzz.link, one that stands alone may
    also be 0, and that clue is written `0?` here. The answer is the array `shaded`.

    >>> from unriddle import solve
    >>> solve(tapa([[None, 5, None], [None] * 3])).solution["shaded"]
    [[1, 0, 1], [1, 1, 1]]
    """
    model, grid = Model(), Grid(clues)
    shaded = model.bool_array("shaded", grid.shape)
    for (r, c), clue in grid.clues.items():
        if not CLUE.fullmatch(str(clue)):
            raise ModelError(f"{grid.label((r, c))} is no clue: write {ADVICE}")
        ring = [(r + down, c + across) for down, across in RING]
        is_free = tuple(cell in grid and cell not in grid.clues for cell in ring)
        around = [shaded[cell] for cell in compress(ring, is_free)]
        model.add(table(around, shadings(str(clue), is_free)), label=grid.label((r, c)))
    model.add((~shaded[cell] for cell in grid.clues), name="a clue is not shaded")
    model.add(connected(grid, shaded), name="the shaded cells are connected")
    blocks = filter(grid.clues.keys().isdisjoint, grid.blocks(2, 2))
    model.add((~all_of(shaded[cell] for cell in each) for each in blocks), name="no shaded square")
    return model
