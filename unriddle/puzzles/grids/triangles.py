"""Grids of triangles."""


class TriangleGrid:
    pass
