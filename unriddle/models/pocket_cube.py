import re
from itertools import product
from operator import mul

from unriddle import Grid, ModelError, Solution, StateSpace, becomes, puzzle
from unriddle.formats import normalised
from unriddle.pictures import Board

#: From the cube's centre: to the right, up, and to the front.
Point = tuple[int, ...]

FACES = {"U": (0, 1, 0), "R": (1, 0, 0), "F": (0, 0, 1)}
FACES |= {"D": (0, -1, 0), "L": (-1, 0, 0), "B": (0, 0, -1)}
COLOURS = {"U": "white", "R": "red", "F": "green", "D": "yellow", "L": "orange", "B": "blue"}
OPPOSITE = dict(zip("URFDLB", "DLBURF", strict=True))
QUARTERS = {"": 1, "2": 2, "'": 3}


def height(point: Point, face: str) -> int:
    return sum(map(mul, point, FACES[face]))


def sticker_at(corner: Point, face: str) -> Point:
    return tuple(a + b for a, b in zip(corner, FACES[face], strict=True))


#: The face of each sticker. A corner is at (±1, ±1, ±1), and its stickers are one step further out.
STICKERS = {
    sticker_at(corner, face): face
    for face, corner in product(FACES, product((-1, 1), repeat=3))
    if height(corner, face) > 0
}
#: Those of the corner that no turn of U, R or F moves.
HELD = [sticker_at((-1, -1, -1), face) for face in "DLB"]


def turned(point: Point, face: str, quarters: int) -> Point:
    """Where a sticker goes when a face turns clockwise."""
    (a, b, c), along = FACES[face], height(point, face)
    for _ in range(quarters if along > 0 else 0):
        x, y, z = point
        point = a * along + y * c - z * b, b * along + z * a - x * c, c * along + x * b - y * a
    return point


def scrambled(scramble: str) -> dict[Point, str]:
    """For each sticker, the face that it came from."""
    cube = STICKERS
    for turn in re.findall(r"[^\s,][^\s,A-Z]*", normalised(scramble)):
        if not re.fullmatch("[URFDLB](2'?|')?", turn):
            raise ModelError(
                f"{turn[:20]!r} is no turn: write U, R, F, D, L or B in capitals, "
                "with ' after it to go anticlockwise, or 2 for a half turn"
            )
        cube = {turned(at, turn[0], QUARTERS[turn[1:2]]): home for at, home in cube.items()}
    return cube


#: For each face in the net: its middle, and the faces that are below it and to its right.
NET = {"U": (1, 3, "F", "R"), "L": (3, 1, "D", "F"), "F": (3, 3, "D", "R")}
NET |= {"R": (3, 5, "D", "B"), "B": (3, 7, "D", "L"), "D": (5, 3, "B", "R")}
PAINTS = {"red": "#f2555a", "green": "#4cc66a", "blue": "#5b9df5", "yellow": "#ffe145"}


def draw(state: Solution, scramble: str) -> Board:
    held = {at: COLOURS[home] for at, home in scrambled(scramble).items()}
    letters, faces, paints = {}, {}, {}
    for at, colour in (held | state["colour"]).items():
        row, column, below, beside = NET[STICKERS[at]]
        cell = row - (height(at, below) < 0), column - (height(at, beside) < 0)
        letters[cell], faces[cell] = colour[0].upper(), STICKERS[at]
        paints[cell] = PAINTS.get(colour, colour)
    net = Grid.blank(6, 8)
    return Board(net.rows(letters), regions=net.rows(faces), colours=paints)


@puzzle(draw=draw)
def pocket_cube(scramble: str = "R U F' U2 R' F2 U") -> StateSpace:
    """Turn a 2×2×2 cube until each face has one colour. A half turn counts as one move.

    The corner at the down, left and back faces is held still, so a plan turns only U, R and F.
    The scramble may turn D, L and B too: the plan is for the cube just as that leaves it.

    Args:
        scramble: The turns that were made, from white on top and green in front. R turns the right
            face clockwise, R' anticlockwise and R2 by half. With none, the cube is solved.

    A state has the dictionary `colour`, for the 21 stickers that move. A key is a sticker's place
    from the centre: to the right, up, and to the front.

    >>> from unriddle import solve
    >>> solve(pocket_cube("R U2")).solution["moves"]
    ['U2', "R'"]
    """
    space, cube = StateSpace(), scrambled(scramble)
    colour = space.enum_dict("colour", [at for at in STICKERS if at not in HELD], COLOURS.values())
    # The held corner settles which colour belongs on each face.
    home = {STICKERS[at]: cube[at] for at in HELD}
    home |= {OPPOSITE[face]: OPPOSITE[other] for face, other in home.items()}
    space.start(colour[at] == COLOURS[cube[at]] for at in colour)
    space.goal(colour[at] == COLOURS[home[STICKERS[at]]] for at in colour)
    for face, (mark, quarters) in product("URF", QUARTERS.items()):
        layer = [at for at in colour if height(at, face) > 0]
        turn = (becomes(colour[turned(at, face, quarters)], colour[at]) for at in layer)
        space.move(face + mark, turn)
    return space
