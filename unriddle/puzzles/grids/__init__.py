"""Grids of squares, hexagons and triangles."""

from .base import BaseGrid
from .hexagons import HexGrid
from .squares import Grid
from .triangles import TriangleGrid

__all__ = ["BaseGrid", "Grid", "HexGrid", "TriangleGrid"]
