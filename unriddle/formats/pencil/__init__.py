"""The reader of grids, in the layouts that people type and that large collections use.

`grid_reader` serves where a puzzle is one grid of clues, `region_reader` where it is a grid of
regions, `room_reader` where it has both, `counted_reader` where its lines have counts, `hex_reader`
and `triangle_reader` where its cells are no squares, and `read_sheets` for any other. `Rows` is the
type of a grid, and `MAX_SIDE` the most cells that it may have on a side.

These rules settle what is ambiguous:

- A first line that is the size of the grid below it is taken as that, even where it could be a row.
- With no size line, an empty row or column of a spreadsheet may be blanks or a margin. A warning
  says how it was read.
- With no size line, a run of dashes as long as a row is a row of blanks, unless it frames the grid
  or parts two squares. Where it could be either, a warning says how it was read.
- A space is never a cell. Rows that would line up only if it were are refused.
- A line of nothing but cells and `#` is a row, and is refused if the genre has no such cell.
- Labels that differ only in case are one region, unless the number of regions or of clues shows
  that they are two. For `region_reader` and `room_reader` it is their places that show it: if any
  such labels lie apart, case counts throughout the grid.
- Cells that have one label are one region, even if they lie apart. Those two readers warn of that.
"""

import sys
from typing import Any

from ...puzzles import catalogue
from .cells import Rows, cell_reader, region_label
from .counted import counted_reader
from .indented import hex_reader, triangle_reader, write_indented
from .layout import Layout
from .one_grid import grid_reader, read_one, write_rows
from .rooms import Rooms, region_reader, room_reader, write_regions, write_rooms
from .rows import MAX_SIDE
from .sheets import Sheet, read_sheets

__all__ = [
    "MAX_SIDE",
    "Layout",
    "Rooms",
    "Rows",
    "Sheet",
    "cell_reader",
    "counted_reader",
    "grid_reader",
    "hex_reader",
    "read_one",
    "read_sheets",
    "region_label",
    "region_reader",
    "room_reader",
    "triangle_reader",
    "write_indented",
    "write_regions",
    "write_rooms",
    "write_rows",
]

#: Version 0.1.0 promised these here, though each is now with its puzzle. No new genre joins them.
_PROMISED = {
    "fillomino": ["read_fillominoes"],
    "hashi": ["read_hashis"],
    "hitori": ["read_hitoris"],
    "kakuro": ["Sums", "read_kakuros"],
    "kenken": ["Cage", "Kenken", "read_kenkens", "write_kenken"],
    "masyu": ["read_masyus"],
    "minesweeper": ["Minefield", "read_minefields"],
    "numberlink": ["read_numberlinks"],
    "nurikabe": ["read_nurikabes"],
    "pentominoes": ["read_pentomino_boards"],
    "skyscrapers": ["Skyscrapers", "read_skyscrapers", "write_skyscrapers"],
    "slitherlink": ["read_slitherlinks"],
    "star-battle": ["StarBattle", "read_star_battles"],
}
__all__ += [name for names in _PROMISED.values() for name in names]


def __getattr__(name: str) -> Any:
    for puzzle, names in _PROMISED.items():
        if name in names:
            return getattr(sys.modules[catalogue.find(puzzle).__module__], name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
