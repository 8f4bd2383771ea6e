"""Puzzles on hexagons and triangles, written as a user would, from reading them to a booklet."""

import itertools
import json
import re
from dataclasses import replace

import networkx as nx
import pytest

import unriddle as u
from unriddle.formats.pencil import hex_reader, read_one, triangle_reader, write_indented
from unriddle.pictures import Board


def slitherlink_on(kind, read):
    def draw_clues(clues):
        return Board(kind(clues), ruling="dots")

    def draw(solution, clues):
        return replace(draw_clues(clues), loop=solution["loop"])

    def read_off(solution, clues):
        grid, loop = kind(clues), solution.model["loop"]
        used = {cell: sum(solution[loop.uses(*side)] for side in grid.sides(cell)) for cell in grid}
        return grid.rows({cell: u.optional(number) for cell, number in used.items()})

    @u.puzzle(read=read, draw=draw, draw_clues=draw_clues, clues=read_off)
    def slitherlink(clues):
        """Draw one loop along the sides. A clue counts those of its cell that are used."""
        model, grid = u.Model(), kind(clues)
        loop = u.simple_cycle(model, grid.corner_graph(), name="loop")
        for cell, number in grid.clues.items():
            used = sum(loop.uses(*side) for side in grid.sides(cell))
            model.add(used == number, label=grid.label(cell))
        return model

    return slitherlink


READERS = {u.HexGrid: hex_reader(range(7)), u.TriangleGrid: triangle_reader(range(4))}
SLITHERLINKS = {kind: slitherlink_on(kind, read) for kind, read in READERS.items()}


def draw_rooms(rooms):
    grid = u.HexGrid(rooms)
    return Board(grid.rows({}), regions=grid)


def draw_stars(solution, rooms):
    return replace(draw_rooms(rooms), filled=[x for x, on in solution["star"].items() if on])


def new_rooms(solution, rooms, rng):
    grid = u.HexGrid(rooms)
    owners = {cell: at for at, cell in enumerate(x for x in grid if solution["star"][x])}
    while len(owners) < len(grid):
        cell = rng.choice(list(owners))
        owners.setdefault(rng.choice(grid.neighbours(cell)), owners[cell])
    return grid.rows(owners)


@u.puzzle(draw=draw_stars, draw_clues=draw_rooms, clues=new_rooms, write=write_indented)
def stars(rooms):
    """Shade one cell in each room. No two may touch, and each row has one."""
    model, grid = u.Model(), u.HexGrid(rooms)
    star = model.bool_dict("star", grid)
    model.add((~(star[a] & star[b]) for a, b in grid.graph().edges), name="no two touch")
    model.add(
        (sum(map(star.get, row)) == 1 for row in grid.lines[: len(rooms)]), name="one to a row"
    )
    for room, cells in grid.regions().items():
        model.add(sum(map(star.get, cells)) == 1, label=f"room {room}")
    return model


def loops_that_fit(grid):
    for cycle in nx.simple_cycles(grid.corner_graph()):
        sides = set(map(frozenset, itertools.pairwise([*cycle, cycle[0]])))
        if all(len(sides & {*map(frozenset, grid.sides(x))}) == n for x, n in grid.clues.items()):
            yield set(cycle)


@pytest.mark.parametrize(
    ("kind", "blank"),
    [(u.HexGrid, u.HexGrid.parallelogram(3, 3)), (u.TriangleGrid, u.TriangleGrid.triangle(4))],
)
def test_a_new_slitherlink_is_read_again_and_has_one_loop(kind, blank):
    made = u.generate(SLITHERLINKS[kind](blank.rows({})), seed=1)
    rows = read_one(READERS[kind], made.text)
    assert list(kind(rows)) == list(blank)
    assert list(loops_that_fit(kind(rows))) == [
        set(u.solve(SLITHERLINKS[kind](rows)).solution["loop"])
    ]


def test_new_rooms_leave_one_way_to_place_the_stars():
    made = u.generate(stars(u.HexGrid.hexagon(3).rows({})), seed=1)
    grid = u.HexGrid(made.clues)
    ways = [
        way
        for way in itertools.product(*grid.lines[:5])
        if len({*map(grid.clues.get, way)}) == 5 and not grid.graph().subgraph(way).edges
    ]
    assert ways == [tuple(cell for cell, on in made.solution["star"].items() if on)]


@pytest.mark.slow
def test_a_booklet_has_every_clue(tmp_path):
    pypdf = pytest.importorskip("pypdf")
    made = [u.generate(x(kind.hexagon(2).rows({})), seed=2) for kind, x in SLITHERLINKS.items()]
    u.booklet(made, tmp_path / "loops.pdf")
    answers = pypdf.PdfReader(tmp_path / "loops.pdf").pages[-1].extract_text()
    clues = "".join(each.text for each in made)
    assert answers.count("3") == clues.count("3") and answers.count("0") == clues.count("0")
    assert sum(map(str.isdigit, answers)) == sum(map(str.isdigit, clues)) + 3  # Its numbering.


def test_a_hint_counts_along_a_row_as_the_clues_labels_do():
    model, grid = u.Model(), u.HexGrid([[None] * 2, [None] * 3, [1, None]])
    x = model.int_dict("x", grid, 1, 7)
    model.add(x[2, 1] == 1, label=grid.label((2, 1)))
    model.add((x[b] == x[a] + 1 for a, b in itertools.pairwise(grid.lines[2])), name="one more")
    model.add((x[cell] == x[2, 2] + 1 for cell in list(grid)[:5]), name="the rest")
    assert str(u.hint(model).deduced[0]) == "x r3c2 = 2"
    for known in "r3c2 = 2", {(2, 2): 2}:
        assert {fact.value for fact in u.hint(model, known=known).deduced} == {3}


@pytest.mark.parametrize(
    ("kind", "rows", "sides"),
    [
        (
            u.HexGrid,
            [[1, 1], [6]],
            ["top left", "top right", "left", "right", "bottom left", "bottom right"],
        ),
        (u.TriangleGrid, [[0], [3, 1, 0]], ["left", "right", "bottom"]),
    ],
)
def test_steps_name_the_sides_of_a_cell_and_show_them_round_it(kind, rows, sides):
    page = u.steps(SLITHERLINKS[kind](rows)).html()
    data = json.loads(re.search(r'id="data">(.*)</script>', page)[1])
    facts = [fact for step in data["steps"] for fact in step["facts"]]
    used = [data["unknowns"][at] for at, value, equal in facts if (value == "1") == equal]
    ends = [data["board"]["corners"][f"{r},{c}"] for side in used for r, c in side["cells"]]
    x, y = map(float, re.search(rf'<text x="(.*?)" y="(.*?)".*>{len(sides)}<', page).groups())
    assert [sum(axis) / len(ends) for axis in zip(*ends, strict=True)] == pytest.approx(
        [x, y - 7], abs=0.2
    )
    known = [f"loop uses the {side} of r2c1" for side in sides]
    assert len(used) == len(sides) and u.hint(SLITHERLINKS[kind](rows), known=known).status in (
        "found",
        "solved",
    )


def mines_on(kind, **options):
    """Its clues are read off as plain rows, which know no grid."""

    def read_off(solution, clues):
        grid = kind(clues)
        return [[u.optional(solution["mine"][x]) for x in row] for row in grid.lines[: len(clues)]]

    @u.puzzle(**{"clues": read_off} | options)
    def mines(clues):
        model, grid = u.Model(), kind(clues)
        mine = model.bool_dict("mine", grid)
        model.add(sum(mine.values()) == 2)
        for cell, number in grid.clues.items():
            model.add(mine[cell] == number, label=grid.label(cell))
        return model

    return mines


@pytest.mark.parametrize(
    ("old", "size", "new"),
    [
        (u.HexGrid.hexagon(2), {"rows": 5}, u.HexGrid.hexagon(3)),
        (u.HexGrid.triangle(2), {"rows": 3}, u.HexGrid.triangle(3)),
        (u.HexGrid.parallelogram(3, 2), {"rows": 4, "cols": 3}, u.HexGrid.parallelogram(4, 3)),
        (u.HexGrid.blank(3, 2), {"rows": 3}, u.HexGrid.blank(3, 3)),
        (u.TriangleGrid.triangle(2), {"rows": 3}, u.TriangleGrid.triangle(3)),
        (u.TriangleGrid.hexagon(2), {"rows": 2}, u.TriangleGrid.hexagon(1)),
    ],
)
def test_a_board_of_another_size_keeps_its_outline(old, size, new):
    kind = type(old)
    made = u.generate(mines_on(kind)(old.rows({})), seed=1, **size)
    assert list(kind(read_one(READERS[kind], made.text))) == list(new)


@pytest.mark.parametrize(
    ("rows", "pattern"),
    [
        ([[None] * n for n in (3, 4, 5, 4, 3)], "rotational"),
        ([[None] * n for n in (2, 3, 4)], "mirror"),
        ([[None] * 3] * 4, "rotational"),
    ],
)
def test_a_pattern_is_symmetric_as_the_board_is_seen(rows, pattern):
    made = u.generate(mines_on(u.HexGrid)(rows), seed=1, pattern=pattern)
    shown = [[clue is not None for clue in row] for row in made.clues]
    assert shown == [row[::-1] for row in shown[:: 1 if pattern == "mirror" else -1]]
    assert not all(map(all, shown)) and u.unique(made.model)


@pytest.mark.parametrize(
    ("grid", "hooks", "options", "message"),
    [
        (u.HexGrid.hexagon(2), {}, {"rows": 4}, "no such hexagon has 4 rows"),
        (u.HexGrid.triangle(3), {}, {"rows": 4, "cols": 5}, "rows= alone"),
        (u.HexGrid([[None] * 3, [None] * 2]), {}, {"rows": 4}, "a blank board of the size"),
        (u.HexGrid.triangle(3), {}, {"pattern": "rotational"}, "choose mirror"),
        (u.HexGrid.blank(2, 2), {}, {"pattern": "diagonal"}, "no diagonal symmetry"),
        (u.HexGrid.hexagon(2), {"clues": None}, {}, "needs a clues= function"),
        (
            u.HexGrid.triangle(2),
            {"clues": lambda solution: u.HexGrid.triangle(2).rows({})},
            {"rows": 3},
            "returned 2 rows for a board of 3",
        ),
    ],
)
def test_what_cannot_be_generated_on_hexagons_is_refused(grid, hooks, options, message):
    with pytest.raises(u.ModelError, match=message):
        u.generate(mines_on(u.HexGrid, **hooks)(grid.rows({})), **options)


@pytest.mark.parametrize("grid", [u.HexGrid.hexagon(2), u.TriangleGrid.triangle(3)])
@pytest.mark.parametrize("on_sides", [False, True])
def test_the_marginals_of_a_loop_stand_on_its_edges(grid, on_sides):
    graph, at = (grid.corner_graph(), grid.point) if on_sides else (grid.graph(), grid.centre)
    model, cycles = u.Model(), list(nx.simple_cycles(graph))
    u.simple_cycle(model, graph, name="loop")
    used = [{*map(frozenset, itertools.pairwise([*x, x[0]]))} for x in cycles]
    middles = {frozenset(x): sum(complex(*at(end)) for end in x) / 2 for x in graph.edges}
    edges = sorted(middles, key=lambda x: (round(middles[x].imag, 3), middles[x].real))
    shares = [int(100 * sum(edge in x for x in used) / len(used) + 0.5) for edge in edges]
    picture = u.marginals(model).picture()
    assert [*map(int, re.findall(r"(\d+)%", picture.text()))] == shares
    assert picture.svg().count("%<") == len(edges)
