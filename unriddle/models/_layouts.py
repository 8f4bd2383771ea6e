"""Regions that are laid out by chance, for `generate`.

Each cell of an answer has a seed, from which all choices there are made. If a puzzle proves
ambiguous, `generate` draws new seeds only near the doubt, so the rest of the layout stays.
"""

from itertools import product
from random import Random

from unriddle import Grid, Model, Solution

Cell = tuple[int, int]


def seeds(shape: tuple[int, int]) -> Model:
    model = Model()
    model.int_array("seeds", shape, 0, 9999)
    return model


def chances(solution: Solution) -> dict[Cell, Random]:
    """A source for each cell, and the order in which to visit them."""
    drawn = Grid(solution["seeds"]).clues
    return {cell: Random(drawn[cell]) for cell in sorted(drawn, key=drawn.__getitem__)}


def into_rectangles(grid: Grid, rngs: dict[Cell, Random]) -> list[list[Cell]]:
    """Few have just one cell."""
    free, found, largest = set(grid), [], max(4, min(len(grid) // 4, 12))
    sides = [(h, w) for h, w in product(range(1, largest // 2 + 1), repeat=2) if h * w <= largest]

    def strands_a_cell(block: list[Cell]) -> bool:
        beside = {near for cell in block for near in grid.neighbours(cell) if near in free}
        nears = (free.intersection(grid.neighbours(cell)) for cell in beside.difference(block))
        return any(each.issubset(block) for each in nears)

    for (r, c), rng in rngs.items():
        if (r, c) in free:
            blocks = (
                [*product(range(r - up, r - up + h), range(c - left, c - left + w))]
                for h, w in rng.sample(sides, len(sides))
                for up, left in rng.sample([*product(range(h), range(w))], h * w)
            )
            fitting = (x for x in blocks if x[1:] and free.issuperset(x) and not strands_a_cell(x))
            found.append(next(fitting, [(r, c)]))
            free.difference_update(found[-1])
    return found
