import string
from itertools import combinations

from unriddle import Grid, Model, ModelError, Solution, connected, puzzle
from unriddle.formats.pencil import MAX_SIDE, Rows, grid_reader, read_one
from unriddle.formats.puzzlink import Address, Packed
from unriddle.pictures import Board

DIGITS = string.digits + string.ascii_lowercase
#: It takes a file's lines, and yields the clues of each Hitori there.
read_hitoris = grid_reader(range(1, MAX_SIDE**2 + 1), {"?": None}, is_full=True)
EXAMPLE = read_one(
    read_hitoris,
    """
    2 6 6 2 5 4
    6 4 1 3 2 5
    4 3 4 4 5 2
    2 1 4 5 4 2
    5 6 6 4 5 1
    2 5 2 1 6 3
    """,
)


def draw_clues(clues: Rows) -> Board:
    return Board(clues)


def draw(solution: Solution, clues: Rows) -> Board:
    return Board(clues, filled=Grid(solution["shaded"]).regions().get(1, []))


def unpack(packed: Packed, height: int, width: int) -> Rows:
    """The numbers are in base 36, and a dash starts one of two digits."""

    def meaning(piece: str) -> list[int | None]:
        return [None if piece in ".%@" else int(piece.lstrip("-"), 36)]

    return packed.cells(height, width, "[1-9a-z.%@]|-(?!00)[0-9a-z]{2}", meaning)


def pack(clues: Rows) -> tuple[int, int, str]:
    def piece(number: int | None) -> str:
        if number is None:
            return "."
        if number not in range(1, 36**2):
            raise ModelError(f"an address cannot hold the clue {number}")
        high, low = (DIGITS[digit] for digit in divmod(number, 36))
        return low if number < 36 else f"-{high}{low}"

    return *Grid(clues).shape, "".join(piece(number) for row in clues for number in row)


@puzzle(
    read=read_hitoris, address=Address("hitori", unpack, pack), draw=draw, draw_clues=draw_clues
)
def hitori(clues: Rows = EXAMPLE) -> Model:
    """Shade cells so that no line repeats an unshaded number.

    Shaded cells share no side, and the rest are connected.

    Args:
        clues: A list for each row, of numbers or None. A blank repeats nothing, and may be shaded.

    In a file, a cell is a number from 1, and `?` is a blank too. The answer is the array `shaded`.

    >>> from unriddle import solve
    >>> solve(hitori([[1, 1], [1, 2]])).solution["shaded"]
    [[1, 0], [0, 0]]
    """
    model, grid = Model(), Grid(clues)
    shaded, graph = model.bool_array("shaded", grid.shape), grid.graph()
    for cells in grid.regions().values():
        for a, b in combinations(cells, 2):
            if a[0] == b[0] or a[1] == b[1]:
                model.add(shaded[a] | shaded[b], label=f"{grid.name(a)} = {grid.label(b)}")
    model.add((~(shaded[a] & shaded[b]) for a, b in graph.edges), name="shaded cells never touch")
    model.add(connected(graph, ~shaded), name="the white cells are connected")
    return model
