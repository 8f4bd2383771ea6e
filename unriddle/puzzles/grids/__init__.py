"""Grids of squares, hexagons and triangles."""

from .hexagons import HexGrid
from .squares import Grid
from .triangles import TriangleGrid

__all__ = ["Grid", "HexGrid", "TriangleGrid"]
