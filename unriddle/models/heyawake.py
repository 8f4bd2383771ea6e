from dataclasses import replace
from itertools import pairwise

from unriddle import Grid, Model, ModelError, Solution, any_of, connected, optional, puzzle, solve
from unriddle.formats.pencil import MAX_SIDE, Rooms, read_one, room_reader, write_rooms
from unriddle.formats.puzzlink import room_address
from unriddle.models._layouts import chances, into_rectangles, seeds
from unriddle.pictures import Board

CLUES = range(MAX_SIDE**2 + 1), {"?": None}
#: It takes a file's lines, and yields the `Rooms` of each Heyawake there.
read_heyawakes = room_reader(*CLUES)
EXAMPLE = read_one(
    read_heyawakes,
    """
    0 . . . . 0 .
    5 . . . . . .
    . . . . . . .
    1 . . . . . .
    . 2 . . . . .
    . . . . . . .
    . . . 2 . . .
    A A A A A B C
    D D D D D B C
    D D D D D B C
    E E E E E B F
    G H H I I I F
    G H H J J J F
    G H H K K K K
    """,
)


def draw_clues(clues: Rooms) -> Board:
    numbers, rooms = clues
    return Board(numbers, regions=rooms)


def draw(solution: Solution, clues: Rooms) -> Board:
    return replace(draw_clues(clues), filled=Grid(solution["shaded"]).regions().get(1, []))


def read_off(solution: Solution, shape: tuple[int, int]) -> Rooms:
    """Narrow rooms may leave no way to break the runs, and are then laid out again."""
    grid, rngs = Grid.blank(*shape), chances(solution)
    for _ in range(100):
        rooms = sorted(into_rectangles(grid, rngs))
        labels = grid.rows({cell: str(n) for n, cells in enumerate(rooms, 1) for cell in cells})
        model = heyawake(Rooms(grid.rows({}), labels))
        for cell, rng in rngs.items():
            model.search([model["shaded"][cell]], choose=rng.choice(["min", "max"]))
        if answer := solve(model, solver="learn").solution:
            counts = {x[0]: sum(answer[model["shaded"][cell]] for cell in x) for x in rooms}
            return Rooms(grid.rows({cell: optional(n) for cell, n in counts.items()}), labels)
    raise ModelError("no rooms that were tried fit so narrow a grid: choose a wider one")


@puzzle(
    read=read_heyawakes,
    address=room_address("heyawake heyawacky", *CLUES),
    write=write_rooms,
    draw=draw,
    draw_clues=draw_clues,
    answers=seeds,
    clues=read_off,
)
def heyawake(clues: Rooms = EXAMPLE) -> Model:
    """Shade cells so that each clue counts those in its room, and no white run crosses two borders.

    Shaded cells share no side, and the rest are connected. A run is straight. A room may have any
    shape, and a run that leaves one and comes back has crossed two borders.

    Args:
        clues: A list for each row, of numbers or None; and one for each row, of the label of each
            cell's room. A room's number may be in any of its cells.

    A file has those two grids, one below the other. A `?` is a blank too.

    ```text
    2 3
    . . 1
    . . .
    A B C
    A B C
    ```

    The answer is the array `shaded`.

    >>> from unriddle import solve
    >>> solve(heyawake(([[0, None, None]], ["ABC"]))).solution["shaded"]
    [[0, 0, 1]]
    """
    model, (grid, rooms) = Model(), map(Grid, clues)
    if grid.shape != rooms.shape or len(rooms.clues) < len(rooms):
        raise ModelError("give each cell of the grid of clues the label of its room")
    shaded, graph = model.bool_array("shaded", grid.shape), grid.graph()
    room_of, cells_of = rooms.clues, rooms.regions()
    for cell, number in grid.clues.items():
        inside = (shaded[each] for each in cells_of[room_of[cell]])
        model.add(sum(inside) == number, label=grid.label(cell))
    model.add((~(shaded[a] & shaded[b]) for a, b in graph.edges), name="shaded cells never touch")
    model.add(connected(graph, ~shaded), name="the white cells are connected")
    for line in grid.lines:
        borders = [at for at, (a, b) in enumerate(pairwise(line)) if room_of[a] != room_of[b]]
        runs = (line[first : second + 2] for first, second in pairwise(borders))
        broken = (any_of([shaded[cell] for cell in run]) for run in runs)
        model.add(broken, name="no white run crosses two borders")
    return model
