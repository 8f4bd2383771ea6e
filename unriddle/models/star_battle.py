from dataclasses import replace

from unriddle import Grid, Model, Solution, puzzle
from unriddle.formats.pencil import StarBattle, read_one, read_star_battles
from unriddle.pictures import Board

EXAMPLE = read_one(
    read_star_battles,
    """
    6 6 1
    A A A B B B
    A A A B C C
    D E E E C C
    D D D C C C
    F F D C C C
    F F C C C C
    """,
)


def draw_clues(clues: StarBattle) -> Board:
    regions, stars = clues
    caption = f"{stars} ★ in each row, column and region"
    return Board(Grid(regions).rows({}), regions=regions, givens=(), caption=caption)


def draw(solution: Solution, clues: StarBattle) -> Board:
    cells = [["★" * star for star in row] for row in solution["stars"]]
    return replace(draw_clues(clues), cells=cells)


@puzzle(read=read_star_battles, draw=draw, draw_clues=draw_clues)
def star_battle(clues: StarBattle = EXAMPLE) -> Model:
    """Put the same number of stars in each row, column and region. None touch, even at a corner.

    Args:
        clues: The label of each cell's region, row by row; and that number.

    >>> from unriddle import count
    >>> count(star_battle((["AABB", "ABBB", "CCBB", "CCDD"], 1)))
    1
    """
    regions, each = clues
    model, grid = Model(), Grid(regions)
    stars = model.bool_array("stars", grid.shape)
    in_lines = (sum(stars[cell] for cell in line) == each for line in grid.lines)
    model.add(in_lines, label=f"{each} in each row and column")
    for name, cells in grid.regions().items():
        model.add(sum(stars[cell] for cell in cells) == each, label=f"region {name}")
    for block in grid.blocks(*(min(side, 2) for side in grid.shape)):
        model.add(sum(stars[cell] for cell in block) <= 1, name="stars never touch")
    return model
