"""Grids of each shape, against plane geometry and published counts."""

import itertools
import math
import pickle
import random

import networkx as nx
import pytest

from unriddle import (
    Grid,
    HexGrid,
    Model,
    ModelError,
    TriangleGrid,
    count,
    puzzle,
    simple_cycle,
    solve,
)
from unriddle.pictures import Board, picture_of

GRIDS = [
    Grid.blank(3, 4),
    *(kind.hexagon(2) for kind in (HexGrid, TriangleGrid)),
    *(kind.triangle(n) for kind in (HexGrid, TriangleGrid) for n in (1, 3, 4)),
    *(kind.blank(4, 3) for kind in (HexGrid, TriangleGrid)),
    *(kind.parallelogram(3, 2) for kind in (HexGrid, TriangleGrid)),
    HexGrid(["abc", "de", "fgh"]),
    TriangleGrid(["abcde", "fgh", "i"]),
]
each_grid = pytest.mark.parametrize("grid", GRIDS, ids=lambda x: f"{type(x).__name__}{x.shape}")


@each_grid
def test_cells_are_regular_and_neighbours_share_what_they_should(grid):
    for cell in grid:
        sides = [[grid.point(end) for end in side] for side in grid.sides(cell)]
        for (x, y), (u, v) in sides:
            assert math.dist(((x + u) / 2, (y + v) / 2), grid.centre(cell)) == pytest.approx(0.5)
        assert sum(x * v - y * u for (x, y), (u, v) in sides) > 0  # Clockwise, with y downwards.
        shared = {x: len({*grid.corners(x)} & {*grid.corners(cell)}) for x in grid if x != cell}
        assert sorted(grid.neighbours(cell)) == [x for x in shared if shared[x] == 2]
        assert sorted(grid.neighbours(cell, diagonal=True)) == [x for x in shared if shared[x]]
        for diagonal in False, True:
            near = grid.neighbours(cell, diagonal=diagonal)
            assert set(grid.graph(diagonal=diagonal)[cell]) == set(near)
        assert all(0 <= cell[axis] < grid.shape[axis] for axis in (0, 1))


@each_grid
def test_the_corners_obey_eulers_formula(grid):
    graph = grid.corner_graph()
    assert len(graph) - graph.number_of_edges() + len(grid) == 1
    assert len({grid.point(corner) for corner in graph}) == len(graph)
    assert min(map(min, graph)) >= 0


def test_the_graphs_of_squares_keep_the_order_that_stored_proofs_depend_on():
    for ours, theirs in [
        (Grid.blank(3, 4).graph(), nx.grid_2d_graph(3, 4)),
        (Grid.blank(3, 4).corner_graph(), nx.grid_2d_graph(4, 5)),
    ]:
        assert [(x, list(ours[x])) for x in ours] == [(x, list(theirs[x])) for x in theirs]


@each_grid
def test_lines_rays_runs_and_sight_agree(grid):
    assert list(grid.named_lines.values()) == grid.lines
    assert sum(map(len, grid.lines)) == len(grid) * len(grid.directions) // 2
    for line in grid.lines:
        assert all(b in grid.neighbours(a) for a, b in itertools.pairwise(line))
        assert any([line[0], *grid.ray(line[0], step)] == line for step in grid.directions)
    walls = random.Random(1).sample(list(grid), len(grid) // 4)
    for cell in set(grid) - set(walls):
        seen = {x for run in grid.runs(walls) if cell in run for x in run} - {cell}
        assert sorted(grid.sight(cell, walls)) == sorted(seen)
        assert not seen & set(walls)


def test_the_lines_of_a_hexagon_and_of_a_triangle():
    assert list(map(len, HexGrid.hexagon(3).lines)) == [3, 4, 5, 4, 3] * 3
    grid = TriangleGrid(["a", "bcd", "efghi"])
    words = ["".join(map(grid.clues.get, line)) for line in grid.lines]
    assert words == ["a", "bcd", "efghi", "acbfe", "dhg", "i", "e", "bfg", "acdhi"]


@pytest.mark.parametrize(
    ("grid", "free", "one_sided", "fixed"),  # OEIS A000105, A000228, A000577 and their relatives.
    [
        (Grid.blank(9, 9), 12, 18, 63),
        (HexGrid.hexagon(5), 22, 33, 186),
        (TriangleGrid.hexagon(5), 4, 6, 36),
    ],
)
def test_the_pieces_of_five_cells(grid, free, one_sided, fixed):
    pieces = {(list(grid)[len(grid) // 2],)}
    for _ in range(4):
        pieces = {
            tuple(sorted({*piece, near}))
            for piece in pieces
            for cell in piece
            for near in grid.neighbours(cell)
            if near not in piece
        }
    pieces = {tuple(grid.orientations(x, turn=False, flip=False)[0]) for x in pieces}
    ways = {tuple(map(tuple, sorted(grid.orientations(piece)))) for piece in pieces}
    assert (len(ways), sum(map(len, ways))) == (free, fixed)
    assert len({str(min(grid.orientations(piece, flip=False))) for piece in pieces}) == one_sided


def test_a_triangle_slides_only_onto_one_that_points_its_way():
    grid = TriangleGrid.blank(2, 4)
    assert grid.shifted([(0, 0), (0, 1)], (0, 0), (1, 1)) == [(1, 1), (1, 2)]
    assert grid.shifted([(0, 0), (0, 1)], (0, 0), (1, 2)) is None


@pytest.mark.parametrize(
    ("grid", "order"),
    [
        (HexGrid.hexagon(3), 12),
        (TriangleGrid.hexagon(2), 12),
        (HexGrid.triangle(4), 6),
        (TriangleGrid.triangle(4), 6),
        (HexGrid.parallelogram(3, 3), 4),
        (TriangleGrid.parallelogram(2, 3), 2),
        (HexGrid(["ab", "bca", "ab"]), 6),
        (HexGrid(["ab", "cde", "fg"]), 1),
    ],
)
@pytest.mark.parametrize("corners", [False, True])
def test_symmetries_generate_the_whole_group(grid, order, corners):
    graph, moves = (
        grid.corner_graph() if corners else grid.graph(),
        grid.symmetries(corners=corners),
    )
    assert all(graph.has_edge(*move(edge)) for move in moves for edge in graph.edges)
    group = {tuple(graph)}
    while more := {tuple(map(move, each)) for each in group for move in moves} - group:
        group |= more
    assert len(group) == order


def test_loops_are_counted_up_to_symmetry():
    model, grid = Model(), TriangleGrid.triangle(2)
    loop = simple_cycle(model, grid.corner_graph(), name="loop")
    model.symmetry(loop, places=grid.symmetries(corners=True))
    # One corner alone; or the middle, with any of the three corners.
    assert (count(model), count(model, up_to_symmetry=True)) == (3 + 8, 1 + 4)


@each_grid
def test_rows_cages_and_pickles(grid):
    copy = pickle.loads(pickle.dumps(grid))
    assert (copy.lines, copy.shape, copy.clues) == (grid.lines, grid.shape, grid.clues)
    for r, row in enumerate(grid.rows({cell: grid.name(cell) for cell in grid}), 1):
        assert row == [f"r{r}c{c + 1}" for c in range(len(row))]
    cages = grid.cut(random.Random(0), 3)
    assert sorted(itertools.chain(*cages)) == list(grid)
    assert all(nx.is_connected(grid.graph().subgraph(cage)) for cage in cages)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: HexGrid(["ab", "abcd"]), "rows 1 and 2 of these hexagons"),
        (lambda: TriangleGrid(["a", "ab"]), "rows 1 and 2 of these triangles"),
        (lambda: HexGrid(["a", "b"], [0]), "a number for each row"),
        (lambda: TriangleGrid(["a"], [-1]), "count from 0"),
        (lambda: HexGrid("abc"), "a list of rows"),
        (lambda: HexGrid.hexagon(0), "a list of rows"),
        (lambda: HexGrid.hexagon(10**9), "variables"),
        (lambda: TriangleGrid.blank(10**9, 0), "variables"),
        (lambda: HexGrid.triangle(2).symmetries()[0]((0, 2)), "corners=True"),
        (lambda: list(TriangleGrid.triangle(2).ray((0, 2), (1, 0))), "no line of triangles"),
    ],
)
def test_bad_grids_are_refused(make, message):
    with pytest.raises(ModelError, match=message):
        make()


def test_an_array_is_refused_since_it_would_reach_off_the_board():
    for declare in Model().bool_array, lambda name, shape: Model().enum_array(name, shape, "ab"):
        with pytest.raises(ModelError, match=r"off the board.*int_dict"):
            declare("x", HexGrid.triangle(2).shape)


def test_symmetries_move_a_dictionary():
    model, grid = Model(), HexGrid.hexagon(2)
    model.symmetry(model.bool_dict("on", grid), places=grid.symmetries())
    assert count(model, up_to_symmetry=True) == 2 * 13  # The middle, and a bracelet of six beads.


def test_sides_and_corners_are_named_for_each_cell_that_has_them():
    grid = HexGrid.hexagon(2)
    assert grid.names_at(*grid.sides((2, 1))[0]) == [
        "the top right of r3c1",
        "the bottom left of r2c2",
    ]
    assert grid.names_at(grid.corners((0, 0))[5]) == ["the top left of r1c1"]
    grid = TriangleGrid([[1, 2]])
    assert [grid.names_at(*side) for side in grid.sides((0, 0))] == [
        ["the left of r1c2", "the right of r1c1"],
        ["the bottom of r1c1"],
        ["the left of r1c1"],
    ]


def test_cells_that_are_a_puzzles_argument_keep_their_grid():
    @puzzle(draw=lambda solution, cells: Board(dict.fromkeys(cells, 1)))
    def ones(cells):
        return Model()

    assert str(picture_of(solve(ones(list(HexGrid.triangle(2)))).solution)) == "  1\n1   1"
