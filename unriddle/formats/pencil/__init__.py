"""Readers and writers for pencil puzzles, in the layouts that large collections use."""

from .cells import Rows
from .kakuro import Sums, read_kakuros
from .minesweeper import Minefield, read_minefields
from .plain import (
    grid_reader,
    read_fillominoes,
    read_hashis,
    read_hitoris,
    read_masyus,
    read_numberlinks,
    read_nurikabes,
    read_one,
    read_pentomino_boards,
    read_slitherlinks,
    write_rows,
)
from .regions import Cage, Kenken, StarBattle, read_kenkens, read_star_battles, write_kenken
from .rows import MAX_SIDE
from .skyscrapers import Skyscrapers, read_skyscrapers, write_skyscrapers

__all__ = [
    "MAX_SIDE",
    "Cage",
    "Kenken",
    "Minefield",
    "Rows",
    "Skyscrapers",
    "StarBattle",
    "Sums",
    "grid_reader",
    "read_fillominoes",
    "read_hashis",
    "read_hitoris",
    "read_kakuros",
    "read_kenkens",
    "read_masyus",
    "read_minefields",
    "read_numberlinks",
    "read_nurikabes",
    "read_one",
    "read_pentomino_boards",
    "read_skyscrapers",
    "read_slitherlinks",
    "read_star_battles",
    "write_kenken",
    "write_rows",
    "write_skyscrapers",
]
