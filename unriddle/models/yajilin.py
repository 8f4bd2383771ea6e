import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from string import ascii_lowercase

from unriddle import (
    Grid,
    Model,
    ModelError,
    Solution,
    any_of,
    implies,
    optional,
    puzzle,
    simple_cycle,
)
from unriddle.formats.pencil import Layout, Rows, cell_reader, read_one, read_sheets, write_rows
from unriddle.formats.puzzlink import Address, Packed, pack_pieces
from unriddle.pictures import ArrowClue, Board

#: An address numbers them in this order, from 1.
WAYS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}
CLUE = re.compile(r"([0-9]{1,3}|\?)([nswe])")
ADVICE = "a number and one of n e s w, as in 2e; or x for a clue that says nothing"
_silent_or_blank = cell_reader(dict.fromkeys("x@?", "x"), advice=f"{ADVICE}; or . for a blank")


def read_cell(text: str) -> str | None:
    clue = text.lower().translate(str.maketrans("↑↓←→", "nswe"))
    return clue if CLUE.fullmatch(clue) else _silent_or_blank(text)


def read_yajilins(lines: Iterable[str]) -> Iterator[Rows | ModelError]:
    """The clues of each Yajilin in a file.

    Args:
        lines: The lines of the file.

    >>> list(read_yajilins(["2E - @ 0←"]))
    [[['2e', None, 'x', '0w']]]
    """
    return read_sheets(lines, Layout(read_cell), lambda sheet: sheet.read(read_cell))


EXAMPLE = read_one(
    read_yajilins,
    """
    2e  -  -  -  -  -  -
     -  -  -  -  -  - 2s
     -  -  -  -  -  -  -
     -  - 2e  -  -  - 3w
     - 2e  - 1n  - 1w  -
     -  -  -  -  -  -  -
    1e  - 1n  -  -  -  -
    """,
)


def arrows(grid: Grid) -> Iterator[tuple[tuple[int, int], int | str, str]]:
    """The cell, number and way of each clue that has an arrow."""
    for cell, clue in grid.clues.items():
        if found := CLUE.fullmatch(str(clue)):
            yield cell, "?" if found[1] == "?" else int(found[1]), found[2]
        elif clue != "x":
            raise ModelError(f"{grid.label(cell)} is no clue: write {ADVICE}")


def draw_clues(clues: Rows) -> Board:
    grid = Grid(clues)
    marks = [ArrowClue(cell, number, WAYS[way]) for cell, number, way in arrows(grid)]
    return Board(grid.rows(dict.fromkeys(grid.regions().get("x", []), "?")), marks=marks)


def draw(solution: Solution, clues: Rows) -> Board:
    loop, shaded = solution["loop"], Grid(solution["shaded"]).regions().get(1, [])
    return replace(draw_clues(clues), filled=shaded, lines=[[*loop, loop[0]]])


def with_room_for_clues(shape: tuple[int, int]) -> Model:
    """A cell that is neither shaded nor on the loop is to hold one."""
    model, grid = Model(), Grid.blank(*shape)
    shaded, loop = model.bool_array("shaded", shape), simple_cycle(model, grid, name="loop")
    off = {cell: ~loop.includes(cell) for cell in grid}
    model.add(implies(shaded[cell], off[cell]) for cell in grid)
    # Clues keep apart, as shaded cells do. In an open space, the loop would have a choice.
    model.add(implies(off[a] & off[b], shaded[a] != shaded[b]) for a, b in grid.graph().edges)
    model.add(any_of(off[cell] for cell in block) for block in grid.blocks(3, 3))
    return model


def read_off(solution: Solution, difficulty: str | None) -> Rows:
    """Each points to the most shaded cells. Only in a hard puzzle may some say nothing."""
    grid, loop, clues = Grid(solution["shaded"]), set(solution["loop"]), {}
    for cell in (cell for cell in grid.regions()[0] if cell not in loop):
        seen = {way: [grid.clues[each] for each in grid.ray(cell, WAYS[way])] for way in WAYS}
        number, _, way = max((sum(cells), len(cells), way) for way, cells in seen.items())
        clue = f"{number}{way}"
        clues[cell] = optional(clue, otherwise="x") if difficulty in ("hard", "expert") else clue
    return grid.rows(clues)


def unpack(packed: Packed, height: int, width: int) -> Rows:
    """A clue is its way and then its number, in hexadecimal. Ways from 5 on have two digits."""

    def meaning(piece: str) -> list[str | None]:
        if piece.isalpha():
            return [None] * (ascii_lowercase.index(piece) + 1)
        if piece in ("+", "0."):
            return ["x"]
        if not (way := int(piece[0]) % 5):
            raise ModelError("a number in this address has no arrow: give it one, or make it a ?")
        return [f"{'?' if piece[1] == '.' else int(piece[1:], 16)}{[*WAYS][way - 1]}"]

    return packed.cells(height, width, "[a-z+]|[0-4][0-9a-f.]|[5-9][0-9a-f]{2}", meaning)


def pack(clues: Rows) -> tuple[int, int, str]:
    grid = Grid(clues)
    pieces = dict.fromkeys(grid.clues, "0.")
    for cell, number, way in arrows(grid):
        if len(digits := "." if number == "?" else f"{number:x}") > 2:
            raise ModelError(f"an address cannot hold the clue {number}{way}")
        pieces[cell] = f"{[*WAYS].index(way) + 5 * len(digits) - 4}{digits}"
    return *grid.shape, pack_pieces((pieces.get(cell, "") for cell in grid), ascii_lowercase)


@puzzle(
    read=read_yajilins,
    address=Address("yajilin yajirin", unpack, pack, flags="b"),
    write=write_rows,
    draw=draw,
    draw_clues=draw_clues,
    answers=with_room_for_clues,
    clues=read_off,
)
def yajilin(clues: Rows = EXAMPLE) -> Model:
    """Shade cells that share no side, and draw one loop through the others that hold no clue.

    A clue counts the shaded cells that way, as far as the grid's edge. There must be a loop.

    Args:
        clues: A list for each row, of None; a number and one of n, e, s and w, as in "2e"; or "x"
            for a clue that says nothing, as "?e" does too.

    In a file, the way may be an arrow, as in `2→`, and `@` or `?` is an `x`. To drop a clue, as
    `explain` may suggest, is to make it `x`.

    The answer is the array `shaded`, and the route `loop`, over cells.

    >>> from unriddle import solve
    >>> solve(yajilin([[None, None, None], [None, None, "1n"]])).solution["loop"]
    [(0, 0), (0, 1), (1, 1), (1, 0)]
    """
    model, grid = Model(), Grid(clues)
    shaded, graph = model.bool_array("shaded", grid.shape).by_index(), grid.graph()
    graph.remove_edges_from([*graph.edges(grid.clues)])
    loop = simple_cycle(model, graph, name="loop")
    model.add((~shaded[cell] for cell in grid.clues), name="a clue is not shaded")
    for cell in (cell for cell in grid if cell not in grid.clues):
        used = sum(loop.uses(cell, near) for near in graph[cell])
        model.add(used + 2 * shaded[cell] == 2, name=f"{grid.name(cell)} is shaded or on the loop")
    model.add((~(shaded[a] & shaded[b]) for a, b in graph.edges), name="shaded cells never touch")
    for cell, number, way in arrows(grid):
        seen = sum(shaded[each] for each in grid.ray(cell, WAYS[way]) if each not in grid.clues)
        model.add(number == "?" or seen == number, label=grid.label(cell))
    return model
