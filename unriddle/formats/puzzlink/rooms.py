"""The addresses of genres whose grid comes divided into regions."""

from __future__ import annotations

from ...puzzles.grids import Grid
from ...puzzles.puzzle import Address
from ...runtime.errors import ModelError
from ..pencil.cells import Clues, Rows
from ..pencil.rooms import Rooms
from .packing import Packed, pack_numbers, pack_regions


def region_address(names: str, *, inner_walls: bool = False) -> Address:
    """For `@puzzle(address=...)`, where the first argument is the label of each cell's region.

    Args:
        names: The site's names for the genre, between spaces. The first is the one written.
        inner_walls: Whether to ignore a wall that has one region on both sides. If not, it is
            refused, since labels cannot hold it and it may change the answer.

    >>> region_address("norinori").write(["AB", "AB"])
    (2, 2, 'o0')
    """

    def write(regions: Rows) -> tuple[int, int, str]:
        text = pack_regions(regions)
        return len(regions), len(regions[0]), text

    return Address(names, Packed.regions if inner_walls else _regions, write)


def room_address(names: str, *clues: Clues) -> Address:
    """For `@puzzle(address=...)`, where the first argument is `Rooms`.

    An address does not say which cell of a region has its clue. It is read into the one where the
    site shows it: the highest of those furthest left. A wall inside a region is refused.

    Args:
        names, clues: As for `grid_address`.

    >>> room_address("heyawake", range(9)).write(([[None, None], [None, 1]], ["AB", "AB"]))
    (2, 2, 'o0g1')
    """

    def read(packed: Packed, height: int, width: int) -> Rooms:
        grid = Grid(regions := _regions(packed, height, width))
        tops = [min(cells, key=lambda cell: cell[::-1]) for cells in grid.regions().values()]
        [values] = packed.numbers(1, len(tops), *clues)
        return Rooms(grid.rows(dict(zip(tops, values, strict=True))), regions)

    def write(rooms: Rooms) -> tuple[int, int, str]:
        given, grid = map(Grid, rooms)
        walls, values = pack_regions(rooms[1]), dict.fromkeys(grid.regions())
        values |= {grid.clues.get(cell): value for cell, value in given.clues.items()}
        if given.shape != grid.shape or sum(x is not None for x in values.values()) < len(
            given.clues
        ):
            raise ModelError("an address holds a grid of regions, with at most one clue in each")
        return len(rooms[1]), len(rooms[1][0]), walls + pack_numbers([[*values.values()]])

    return Address(names, read, write)


def _regions(packed: Packed, height: int, width: int) -> Rows:
    start, regions = packed.place, packed.regions(height, width)
    if packed.text[start : packed.place] != pack_regions(regions):
        raise ModelError(
            "this address has a wall inside a region, which is a variant that is not supported: "
            "if the wall is a slip, remove it in the site's editor"
        )
    return regions
