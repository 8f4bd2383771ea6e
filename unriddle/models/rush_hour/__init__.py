from itertools import chain, cycle, permutations

from unriddle import Condition, Solution, StateSpace, all_of, becomes, check_size, puzzle
from unriddle.formats.pencil import Rows
from unriddle.models.rush_hour.reading import WALL, Cell, cars_of, grid_of, read_car_parks
from unriddle.pictures import Board

EXAMPLE = """
    . . B C C .
    . . B . D .
    . A A . D E
    F F G . D E
    . . G H H .
    . . . . . x
"""
RED = "#f2555a"
PAINTS = "#8ec8f6", "#ffd966", "#9bdba4", "#c9b2f2", "#ffb877", "#7fdbd4", "#d3c0a5", "#c8dd6e"


def draw(state: Solution, board: Rows | str) -> Board:
    grid, position = grid_of(board), state["position"]
    cars, walls = cars_of(grid), grid.regions().get(WALL, [])
    paint = dict(zip(cars, chain([RED], cycle(PAINTS)), strict=False))
    parked = {cell: name for name, car in cars.items() for cell in car.cells(position[name])}
    row, edge = cars["A"].lane[-1]
    return Board(
        grid.rows(parked),
        regions=grid.rows(dict.fromkeys(grid, "") | dict.fromkeys(walls, WALL) | parked),
        colours={cell: paint[name] for cell, name in parked.items()},
        filled=walls,
        outside={(row, edge + 1): "→"},
    )


@puzzle(read=read_car_parks, draw=draw)
def rush_hour(board: Rows | str = EXAMPLE) -> StateSpace:
    """Slide cars along their lanes, any distance in a move, until car A touches the right edge.

    Args:
        board: A list or a string for each row, or a file's text. A car is a line of two or more of
            one letter. `.` or `o` is an empty cell, and `x` a wall; but `O` and `X` are cars.

    In a file, a board is a grid or one line: the cells of a square, such as 36 letters, or rows
    with spaces or `/` between. Numbers beside it are passed over, as in Fogleman's database.

    A state has the dictionary `position`: how many cells are above each car, or to its left.

    >>> from unriddle import solve
    >>> solve(rush_hour(["AAB.", "..B.", "...."])).solution["moves"]
    ['B down 1', 'A right 2']
    """
    space, grid = StateSpace(), grid_of(board)
    cars, walls = cars_of(grid), set(grid.regions().get(WALL, []))
    check_size(terms=sum(len(car.lane) ** 3 for car in cars.values()))
    position = space.int_dict("position", cars, 0, max(grid.shape) - 2)
    space.start(position[name] == car.start for name, car in cars.items())
    space.goal(position["A"] == cars["A"].places[-1])

    def is_free(cell: Cell) -> Condition:
        steps = {name: car.lane.index(cell) for name, car in cars.items() if cell in car.lane}
        return all_of(
            (position[name] > step) | (position[name] + cars[name].length <= step)
            for name, step in steps.items()
        )

    free = {cell: is_free(cell) for cell in grid if cell not in walls}
    for name, car in cars.items():
        for here, there in permutations(car.places, 2):
            if walls.isdisjoint(entered := car.entered(here, there)):
                way = f"{name} {car.ways[there > here]} {abs(there - here)}"
                clear = [position[name] == here, *(free[cell] for cell in entered)]
                space.move(way, becomes(position[name], there), when=clear)
    return space
