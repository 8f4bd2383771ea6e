"""The boards and the cube, for the peers. None of this comes from the catalogue."""

from itertools import product

WAYS = (0, 1), (1, 0), (0, -1), (-1, 0)

CORNERS = "URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DRB"
#: Each is its own face, and then its corner's other two, clockwise. The corner DBL is held still.
STICKERS = [corner[i:] + corner[:i] for corner in CORNERS for i in range(3)]
AROUND = {"U": "FLBR", "R": "FUBD", "F": "URDL"}


def turn(face, quarters):
    """Where each sticker goes."""
    ring = AROUND[face]
    onward = str.maketrans(ring, ring[quarters:] + ring[:quarters])
    return {at: at.translate(onward) if face in at else at for at in STICKERS}


TURNS = {face + mark: turn(face, n) for face in AROUND for n, mark in enumerate(["", "2", "'"], 1)}


def scrambled(scramble):
    """Where the first sticker of each corner is."""
    cube = CORNERS
    for name in scramble.split():
        cube = [TURNS[name][at] for at in cube]
    return cube


def cells_of(board, without=""):
    rows = (row.split() if " " in row else row for row in board.splitlines())
    return {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row) if x not in without}


def lines_of(cells, length):
    """Each straight run of so many cells, from both ends."""
    starts = product(cells, WAYS)
    lines = ([(r + i * dr, c + i * dc) for i in range(length)] for (r, c), (dr, dc) in starts)
    return [line for line in lines if all(cell in cells for cell in line)]


def lanes_of(board):
    """For each car, its place at the start, and the cells that it covers at each place."""
    cells, lanes = cells_of(board), {}
    for car in sorted(set(cells.values()) - {"."}):
        body = [cell for cell in cells if cells[cell] == car]
        axis = 0 if body[0][0] == body[1][0] else 1
        lane = [cell for cell in cells if cell[axis] == body[0][axis]]
        places = [lane[i : i + len(body)] for i in range(len(lane) - len(body) + 1)]
        lanes[car] = places.index(body), places
    return lanes
