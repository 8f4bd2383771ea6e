"""Grids of hexagons."""


class HexGrid:
    pass
