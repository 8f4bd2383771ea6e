from itertools import islice, product

from unriddle import Grid, ModelError, Solution, StateSpace, becomes, check_size, puzzle
from unriddle.formats.pencil import Rows
from unriddle.models.peg_solitaire.reading import grid_of, read_peg_boards
from unriddle.pictures import Board

ENGLISH = """
    - - o o o - -
    - - o o o - -
    o o o o o o o
    o o o . o o o
    o o o o o o o
    - - o o o - -
    - - o o o - -
"""
WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def draw(state: Solution, board: Rows | str) -> Board:
    pearls = {hole: "b" if has_peg else "w" for hole, has_peg in state["peg"].items()}
    wood = dict.fromkeys(pearls, "#ecd3a5")
    return Board(grid_of(board).rows({}), ruling="none", pearls=pearls, colours=wood)


@puzzle(read=read_peg_boards, draw=draw)
def peg_solitaire(board: Rows | str = ENGLISH, finish: str = "centre") -> StateSpace:
    """Jump pegs over their neighbours, which are taken off, until one is left in the centre.

    Args:
        board: A list for each row, with True for a peg, False for an empty hole and None for no
            hole; or a file's text. If no hole is empty, the peg in the centre is taken out first.
        finish: Where the last peg is to be: "centre", "anywhere", or a hole such as "r1c3".

    In a file, a peg is `o`, `x`, `*` or `1`, and an empty hole is `.`, `_` or `0`. Where there is
    no hole, write `-`, `#` or a space. A state has the dictionary `peg`, by (row, column).

    >>> from unriddle import solve
    >>> solve(peg_solitaire("o o . o", finish="anywhere")).solution["moves"]
    ['r1c1 jumps right', 'r1c4 jumps left']
    """
    space, grid = StateSpace(), grid_of(board)
    check_size(terms=200 * len(grid.clues))
    holes, (height, width) = grid.clues, grid.shape
    named = {grid.name(hole): hole for hole in holes}
    if height % 2 and width % 2 and (centre := (height // 2, width // 2)) in holes:
        named["centre"] = named["center"] = centre
    if (finish := finish.strip().lower()) not in (*named, "anywhere"):
        raise ModelError(
            f"this board has no hole at {finish!r}: write finish=anywhere, "
            f"or name one, as in finish={next(iter(named))}"
        )
    if all(holes.values()) and "centre" in named:
        holes = holes | {named["centre"]: False}

    peg = space.bool_dict("peg", holes)
    space.start(peg[hole] == is_full for hole, is_full in holes.items())
    if finish == "anywhere":
        space.goal(sum(peg.values()) == 1)
    else:
        space.goal(peg[hole] == (hole == named[finish]) for hole in holes)
    for hole, (way, step) in product(holes, WAYS.items()):
        line = [peg[each] for each in (hole, *islice(grid.ray(hole, step), 2)) if each in holes]
        if len(line) == 3:
            jump, ready = becomes(line, [False, False, True]), [line[0], line[1], ~line[2]]
            space.move(f"{grid.name(hole)} jumps {way}", jump, when=ready)
    space.symmetry(peg, places=Grid(grid.rows(dict.fromkeys(holes, "hole"))).symmetries())
    return space
