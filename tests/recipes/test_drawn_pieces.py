"""Pieces as people type them: drawn for their board, or as a matrix by mistake."""

import warnings

import numpy as np
import pytest

import unriddle as u


@pytest.mark.parametrize("rows", [[[1, 0], [1, 1]], np.array([[0, 1], [1, 0], [1, 1]])])
def test_lists_that_could_be_a_matrix_are_cells_with_a_warning(rows):
    with pytest.warns(UserWarning, match="If it is a matrix"):
        assert len(u.placements(rows, "XX/XX")) == 4


@pytest.mark.parametrize(
    "rows", [[[1, 1], [1, 1]], [[1, 1, 1, 1]], ((1, 1, 1, 1), (1, 0, 0, 0)), [[1], [1]]]
)
def test_a_plain_matrix_is_refused_as_a_piece_or_a_board(rows):
    for piece, board in (rows, "XX"), ("XX", rows):
        with pytest.raises(u.ModelError, match=r'matrix.*draw it, as "X'):
            u.placements(piece, board)


@pytest.mark.parametrize(
    "cells", [[(1, 0), (1, 1)], [[0, 0], [0, 1]], [[0, 0], [0, 1], [1, 0]], [[1, 1], [1, 2]]]
)
def test_cells_are_taken_in_silence(cells):
    with warnings.catch_warnings(action="error"):
        assert len(u.placements(cells, "XX/XX")) == 4
        laid = u.tiling(u.Model(), "XX/XX", {"a": "XX"}, reuse=True)
        laid.uses("a", [[1, 0], [1, 1]])


@pytest.mark.parametrize(
    ("drawing", "board", "places"),
    [
        (".X./XXX", u.TriangleGrid.triangle(2), 1),
        ("..X./.XXX", u.TriangleGrid.triangle(2), 1),
        ("XXX/.X.", u.TriangleGrid.triangle(2), 1),
        ("XXX/XXX", u.TriangleGrid.hexagon(1), 1),
        (" X/X X", u.HexGrid.hexagon(2), 6),
        ("X X/ X", u.HexGrid.hexagon(2), 6),
        (".X./X.X", u.HexGrid.hexagon(2), 6),
        ("X/ X/  X", u.HexGrid.hexagon(2), 3),
        ("X X X", u.HexGrid.hexagon(2), 3),
        (" X X/X . X/ X X", u.HexGrid.hexagon(2), 1),
    ],
)
def test_a_drawing_is_the_piece_that_it_looks_like(drawing, board, places):
    assert len(u.placements(drawing, board)) == places


def test_a_drawing_of_squares_is_refused_on_other_grids():
    with pytest.raises(u.ModelError, match="as hexagons lie"):
        u.placements(".X/XX", u.HexGrid.hexagon(2))
    with pytest.raises(u.ModelError, match="falls apart"):
        u.placements("X/X/X", u.TriangleGrid.hexagon(2))


def test_indexing_a_tiling_gets_advice():
    with pytest.raises(u.ModelError, match=r"tiling\.at\("):
        u.tiling(u.Model(), "XX", {"a": "XX"})[0, 0]


@pytest.mark.parametrize("reuse", [False, True])
@pytest.mark.parametrize("name", ["a", "b", None])
def test_the_piece_on_a_cell_is_compared_with_a_name(reuse, name):
    model = u.Model()
    laid = u.tiling(model, "XXXX", {"a": "XX", "b": "X"}, reuse=reuse, cover=False)
    term = laid.at((0, 1))
    for solution in u.solutions(model):
        there = next((piece for piece, cells in solution[laid] if (0, 1) in cells), None)
        assert (solution[term == name], solution[term != name]) == (there == name, there != name)
