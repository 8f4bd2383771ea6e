"""Each genre against its rules in plain Python, on grids small enough for brute force."""

import itertools
import math
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest

import unriddle as u
from unriddle.formats.pencil import Cage, Kenken, Skyscrapers, StarBattle, Sums
from unriddle.formats.puzzlink import read_address
from unriddle.models.pentominoes import PIECES
from unriddle.puzzles import catalogue

GENRES = [
    "slitherlink", "masyu", "numberlink", "hashi", "hitori", "nurikabe", "fillomino", "star-battle",
    "kakuro", "kenken", "skyscrapers", "pentominoes",
]  # fmt: skip


def example(genre):
    return next(iter(catalogue.find(genre)().origin.arguments.values()))


def scattered(rng, height, width, values, count):
    cells = rng.sample(list(itertools.product(range(height), range(width))), count)
    clues = {cell: rng.choice(values) for cell in cells}
    return clues, [[clues.get((r, c)) for c in range(width)] for r in range(height)]


def fillings(height, width, values):
    """Each as a dict from cells, and as rows."""
    cells = list(itertools.product(range(height), range(width)))
    for flat in itertools.product(values, repeat=len(cells)):
        rows = [list(flat[r * width : (r + 1) * width]) for r in range(height)]
        yield dict(zip(cells, flat, strict=True)), rows


def pieces(cells):
    around = [
        ((r, c), near) for r, c in cells for near in [(r + 1, c), (r, c + 1)] if near in cells
    ]
    graph = nx.Graph(around)
    graph.add_nodes_from(cells)
    return list(nx.connected_components(graph))


def sides_of(loop):
    return {frozenset(side) for side in itertools.pairwise([*loop, loop[0]])}


def latin_squares(size):
    for rows in itertools.permutations(itertools.permutations(range(1, size + 1)), size):
        if all(len(set(column)) == size for column in zip(*rows, strict=True)):
            yield [list(row) for row in rows]


def slitherlink(rng):
    clues, rows = scattered(rng, 3, 3, range(4), 3)

    def used(loop, r, c):
        return len(sides_of(loop) & sides_of([(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)]))

    loops = nx.simple_cycles(nx.grid_2d_graph(4, 4))
    return rows, [x for x in loops if all(used(x, *cell) == n for cell, n in clues.items())]


def masyu(rng):
    clues, rows = scattered(rng, 4, 4, "wb", 2)

    def fits(loop, cell, colour):
        def straight(at):
            before, after = loop[(at - 1) % len(loop)], loop[(at + 1) % len(loop)]
            return before[0] == after[0] or before[1] == after[1]

        at = loop.index(cell)
        beside = straight(at - 1) and straight(at + 1)
        return straight(at) and not beside if colour == "w" else beside and not straight(at)

    loops = (x for x in nx.simple_cycles(nx.grid_2d_graph(4, 4)) if clues.keys() <= set(x))
    return rows, [x for x in loops if all(fits(x, *clue) for clue in clues.items())]


def numberlink(rng):
    graph = nx.grid_2d_graph(3, 4)
    a, b, c, d = rng.sample(list(graph), 4)
    rows = [[{a: 7, b: 7, c: 2, d: 2}.get((r, col)) for col in range(4)] for r in range(3)]
    both = itertools.product(nx.all_simple_paths(graph, a, b), nx.all_simple_paths(graph, c, d))
    return rows, [
        [[7 * ((r, col) in one) + 2 * ((r, col) in other) for col in range(4)] for r in range(3)]
        for one, other in both
        if not set(one) & set(other)
    ]


def hashi(rng):
    """Four corners, and four more islands whose two bridges would cross."""
    ring = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)]
    pairs = [*map(tuple, map(sorted, sides_of(ring))), ((0, 1), (2, 1)), ((1, 0), (1, 2))]

    def totals(bridges):
        return {x: sum(n for pair, n in bridges.items() if x in pair) for x in ring}

    clues = totals({pair: rng.choice([0, 1, 1, 2]) for pair in pairs[:-1]})
    choices = (
        dict(zip(pairs, each, strict=True)) for each in itertools.product(range(3), repeat=10)
    )
    plausible = (x for x in choices if x[(0, 0), (0, 1)] + x[(0, 0), (1, 0)] == clues[0, 0])
    return [[clues.get((r, c)) for c in range(3)] for r in range(3)], [
        x
        for x in plausible
        if not (x[pairs[-1]] and x[pairs[-2]]) and totals(x) == clues and all(clues.values())
        if nx.is_connected(nx.Graph(pair for pair in pairs if x[pair]))
    ]


def hitori(rng):
    clues, rows = scattered(rng, 3, 3, range(1, 5), 9)

    def fits(shaded):
        white = {cell for cell in shaded if not shaded[cell]}
        seen = [(axis, cell[axis], clues[cell]) for cell in white for axis in (0, 1)]
        apart = all(len(piece) == 1 for piece in pieces(shaded.keys() - white))
        return len(set(seen)) == len(seen) and apart and len(pieces(white)) == 1

    return rows, [answer for shaded, answer in fillings(3, 3, (0, 1)) if fits(shaded)]


def nurikabe(rng):
    clues, rows = scattered(rng, 3, 4, [1, 2, 3, 4, "?"], 2)

    def fits(shaded):
        sea = {cell for cell in shaded if shaded[cell]}
        if sea & clues.keys() or any(
            {(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= sea for r, c in sea
        ):
            return False
        islands = pieces(shaded.keys() - sea)
        held = [([clues[cell] for cell in each if cell in clues], len(each)) for each in islands]
        return len(pieces(sea)) <= 1 and all(found in ([size], ["?"]) for found, size in held)

    return rows, [answer for shaded, answer in fillings(3, 4, (0, 1)) if fits(shaded)]


def fillomino(rng):
    clues, rows = scattered(rng, 2, 3, range(1, 5), 2)

    def fits(grid):
        regions = ((n, pieces({x for x in grid if grid[x] == n})) for n in set(grid.values()))
        return all(len(piece) == n for n, found in regions for piece in found)

    grids = fillings(2, 3, range(1, 7))
    return rows, [answer for grid, answer in grids if clues.items() <= grid.items() and fits(grid)]


def star_battle(rng):
    clues, rows = scattered(rng, 5, 5, "ABCDE", 25)
    return StarBattle(rows, 1), [
        [[int(c == column) for c in range(5)] for column in columns]
        for columns in itertools.permutations(range(5))
        if all(abs(a - b) > 1 for a, b in itertools.pairwise(columns))
        and sorted(clues[star] for star in enumerate(columns)) == sorted(set(clues.values()))
    ]


def kakuro(rng):
    down, across, given = rng.randint(4, 16), rng.randint(4, 16), rng.randint(1, 9)
    rows = [[None, Sums(down, None), None], [Sums(None, across), 0, 0], [None, 0, given]]
    return rows, [
        [[0, 0, 0], [0, a, b], [0, c, given]]
        for a, b, c in itertools.product(range(1, 10), repeat=3)
        if (a + c, a + b) == (down, across) and not {a, given} & {b, c}
    ]


def kenken(rng):
    squares, cells = list(latin_squares(4)), [(0, 0), (0, 1), (1, 1)][: rng.randint(1, 3)]

    def results(square, sign):
        largest, *rest = sorted((square[r][c] for r, c in cells), reverse=True)
        found = [largest + sum(rest), largest - sum(rest), largest * math.prod(rest)]
        found = dict(zip("+-*/", [*found, largest / math.prod(rest)], strict=True))
        return [found[sign]] if sign else found.values()

    target, sign = rng.randint(1, 6), rng.choice(["+", "-", "*", "/", ""])
    clues = Kenken(4, [Cage(target, sign, cells), Cage(None, "", [(3, 3)])])
    return clues, [square for square in squares if target in results(square, sign)]


def skyscrapers(rng):
    sides, squares = scattered(rng, 4, 4, [1, 2, 2, 3], 3)[1], latin_squares(4)
    given, rows = scattered(rng, 4, 4, range(1, 5), 1)

    def fits(square):
        columns = list(zip(*square, strict=True))
        views = [*columns, *(x[::-1] for x in columns), *square, *(x[::-1] for x in square)]
        seen = [len(set(itertools.accumulate(line, max))) for line in views]
        pairs = zip(itertools.chain(*sides), seen, strict=True)
        kept = all(square[r][c] == height for (r, c), height in given.items())
        return kept and all(clue in (None, count) for clue, count in pairs)

    return Skyscrapers(*sides, rows), list(filter(fits, squares))


ANSWERS = {
    slitherlink: "loop", masyu: "loop", numberlink: "grid", hashi: "bridges", hitori: "shaded",
    nurikabe: "shaded", fillomino: "grid", star_battle: "stars", kakuro: "grid", kenken: "grid",
    skyscrapers: "grid",
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("genre", ANSWERS, ids=lambda genre: genre.__name__)
def test_its_solutions_are_those_of_its_rules(genre):
    def spelt(answer):
        if ANSWERS[genre] == "loop":
            return sorted(map(sorted, sides_of(answer)))
        return sorted(answer.items()) if isinstance(answer, dict) else answer

    total = 0
    for seed in range(10):
        clues, expected = genre(random.Random(seed))
        model, total = catalogue.find(genre.__name__)(clues), total + len(expected)
        for solver in "auto", "learn":
            found = [each[ANSWERS[genre]] for each in u.solutions(model, solver=solver)]
            assert sorted(map(spelt, found)) == sorted(map(spelt, expected)), clues
    assert total >= 3


def test_an_island_with_a_question_mark_may_have_any_number_of_bridges():
    found = u.solutions(catalogue.find("hashi")([[1, None, "?", None, "?"]]))
    assert sorted([*each["bridges"].values()] for each in found) == [[1, 1], [1, 2]]


def test_blanks_of_a_hitori_repeat_nothing_and_may_be_shaded():
    found = u.solutions(catalogue.find("hitori")([[None, 1, None]]))
    expected = [[0, 0, 0], [0, 0, 1], [1, 0, 0], [1, 0, 1]]  # The middle would part the rest.
    assert sorted(each["shaded"][0] for each in found) == expected


@pytest.mark.parametrize("tallest", [2, 3])
def test_empty_lots_are_not_seen(tallest):
    def seen(line):
        return len(set(itertools.accumulate(line, max)) - {0})

    lines = set(itertools.permutations([0] * (4 - tallest) + [*range(1, tallest + 1)]))
    expected = [
        [list(row) for row in rows]
        for rows in itertools.permutations(lines, 4)
        if seen(rows[0]) == 2 and seen(rows[1][::-1]) == 1 and rows[3][1] == 0
        if lines.issuperset(zip(*rows, strict=True))
    ]
    blank, givens = [None] * 4, [[None] * 4] * 3 + [[None, 0, None, None]]
    clues = Skyscrapers(blank, blank, [2, None, None, None], [None, 1, None, None], givens, tallest)
    found = u.solutions(catalogue.find("skyscrapers")(clues))
    assert expected and sorted(each["grid"] for each in found) == sorted(expected)


def test_a_new_skyscrapers_keeps_the_empty_lots_of_its_pattern(cli):
    Path("old.txt").write_text("4 4 3\n" + "- - - -\n" * 4)
    text = cli("generate", "skyscrapers", "-f", "old.txt", "--seed", "1").stdout
    assert text.startswith("4 4 3\n")
    assert cli("count", "skyscrapers", "-f", "-", stdin=text).stdout == "1\n"


def test_numberlink_may_have_to_fill_the_grid():
    rows, puzzle = [[1, None, None], [1, None, None]], catalogue.find("numberlink")
    for solver in "tight-first", "backtrack":
        assert [u.count(puzzle(rows, cover), solver=solver) for cover in (False, True)] == [3, 1]


def test_the_pentominoes_are_the_twelve_and_tile_a_strip_in_the_known_ways():
    found = {x for shape in PIECES.values() for x in u.placements(shape, u.Grid.blank(5, 5))}
    assert sum(min(r for r, _ in x) == min(c for _, c in x) == 0 for x in found) == 63
    assert u.count(catalogue.find("pentominoes")(rows=3, cols=20), solver="backtrack") == 2 * 4


@pytest.mark.slow
@pytest.mark.parametrize("genre", GENRES)
def test_the_default_is_unique_and_is_drawn_with_and_without_its_answer(genre):
    model = catalogue.find(genre)()
    report = u.check(model, ["backtrack", "learn"], time_limit=100)
    assert (report.verdict, report.count) == ("agree", 1)
    answer = u.pictures.picture_of(report.solution)
    assert answer.text() + "\n" != u.export(model, "text")
    drawings = [ElementTree.fromstring(svg) for svg in (u.export(model, "svg"), answer.svg())]
    assert len(drawings[0]) < len(drawings[1])


@pytest.mark.parametrize("genre", [g for g in GENRES if g not in ("kenken", "pentominoes")])
def test_an_address_gives_the_same_puzzle(genre):
    model = catalogue.find(genre)()
    name, clues = read_address(u.export(model, "puzzlink").strip())
    assert u.export(catalogue.find(name)(clues), "text") == u.export(model, "text")


@pytest.mark.parametrize(
    ("genre", "cell", "typed", "label"),
    [
        ("slitherlink", (1, 6), 0, "r2c7 = 0"),
        ("masyu", (0, 0), "w", "r1c1 = w"),
        ("hashi", (0, 0), 3, "r1c1 = 3"),
        ("nurikabe", (0, 4), 2, "r1c5 = 2"),
        ("nurikabe", (0, 3), 1, "r1c4 = 1"),
        ("fillomino", (0, 1), 1, "r1c2 = 1"),
        ("hitori", (1, 1), 6, "r2c1 = r2c2 = 6"),
        ("kakuro", (0, 1), Sums(3, None), "r1c2 down = 3"),
    ],
)
def test_explain_names_a_mistyped_clue(genre, cell, typed, label):
    rows = [list(row) for row in example(genre)]
    rows[cell[0]][cell[1]] = typed
    explanation = u.explain(catalogue.find(genre)(rows))
    assert explanation.status == "unsatisfiable"
    assert label in itertools.chain(*explanation.repairs)


def test_explain_names_a_mistyped_cage_region_or_outside_clue():
    size, (cage, *cages) = example("kenken")
    top, *others = example("skyscrapers")
    regions = [list(row) for row in example("star-battle").regions]
    regions[5][5] = "Z"
    for genre, clues, label in [
        ("kenken", (size, [cage._replace(target=14), *cages]), "cage r1c1 = 14+"),
        ("skyscrapers", ([*top[:4], 5], *others), "top 5 = 5"),
        ("star-battle", (regions, 1), "region Z"),
    ]:
        assert [label] in u.explain(catalogue.find(genre)(clues)).repairs


def test_a_file_and_an_address_on_the_command_line(cli):
    Path("two.txt").write_text("1 2\n4 1\n\n1 2\n3 3\n")
    records = cli("solve", "slitherlink", "-f", "two.txt", "--json").records
    assert [len(record["solutions"][0]["loop"]) for record in records] == [4, 6]
    assert cli("unique", "https://puzz.link/p?slither/2/1/33").stdout.endswith("unique\n")
    (record,) = cli("solve", "hashi", "2 - 2", "--json").records
    assert record["solutions"] == [{"bridges": [[[[0, 0], [0, 2]], 2]]}]


@pytest.mark.parametrize(
    ("genre", "arguments", "advice"),
    [
        ("slitherlink", [[[1, 2], [3]]], "same length"),
        ("slitherlink", ["3 3"], "list of rows"),
        ("slitherlink", [u.Grid([[3, None]])], "list of rows"),
        ("masyu", [[["x", None]]], "r1c1 = x is no pearl"),
        ("numberlink", [[[1, 1, 1]]], "r1c1 = r1c2 = r1c3 = 1"),
        ("kenken", [(2, [(3, "+", [(0, 2)])])], "not within"),
        ("kenken", [(2, [(3, "%", [(0, 0)])])], "no operation"),
        ("skyscrapers", [([1], [], [], [], [[None]])], "as many clues"),
        ("pentominoes", [None, 6], "rows=6 cols=10"),
    ],
)
def test_a_slip_in_an_argument_is_named(genre, arguments, advice):
    with pytest.raises(u.ModelError, match=re.escape(advice)):
        catalogue.find(genre)(*arguments)


def test_a_puzzle_with_no_picture_of_its_clues_says_so(m):
    with pytest.raises(u.ModelError, match="draw_clues"):
        u.export(m, "svg")


@pytest.mark.parametrize("genre", ["nurikabe", "lits", "hashi"])
def test_generate_refuses_a_genre_and_names_those_that_it_serves(cli, genre):
    refusal, served = cli("generate", genre, code=2).stderr.split("Choose from:")
    assert f"cannot make {genre} puzzles" in refusal
    assert {"akari", "sudoku"} <= {*served.replace(",", " ").split()} and genre not in served


def test_auto_counts_what_only_learn_can_finish():
    assert u.count(catalogue.find("numberlink")(), over="grid", time_limit=100) == 1
