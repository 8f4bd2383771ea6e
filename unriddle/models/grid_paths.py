from unriddle import Grid, Model, ModelError, Solution, puzzle, simple_path, turns_and_flips
from unriddle.pictures import Board


def draw(solution: Solution, n: int) -> Board:
    ends = {(n - 1, n - 1): "B", (0, 0): "A"}
    return Board(Grid.blank(n, n).rows(ends), circled=ends, lines=[solution["path"]])


@puzzle(draw=draw)
def grid_paths(n: int = 4) -> Model:
    """Cross a square grid from corner to corner, without visiting any cell twice.

    Args:
        n: The number of cells along each side.

    The answer is the route `path`.

    >>> from unriddle import count
    >>> count(grid_paths(10))
    41044208702632496804
    """
    if n < 1:
        raise ModelError(f"n is {n}: give 1 or more")
    model, start, end = Model(), (0, 0), (n - 1, n - 1)
    path = simple_path(model, Grid.blank(n, n).graph(), start, end, name="path")
    model.symmetry(path, places=turns_and_flips(n, keeping=[start, end]))
    return model
