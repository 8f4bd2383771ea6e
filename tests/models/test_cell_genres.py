"""Akari, Binairo, Tapa, Tents and Yajilin, against their rules in plain Python on tiny grids."""

import itertools
import random
import re
from xml.etree import ElementTree

import networkx as nx
import pytest

import unriddle as u
from unriddle.formats.pencil import read_one
from unriddle.formats.puzzlink import read_address, write_address
from unriddle.models.akari import akari
from unriddle.models.binairo import binairo
from unriddle.models.tapa import tapa
from unriddle.models.tents import Campsite, tents
from unriddle.models.yajilin import yajilin
from unriddle.puzzles import catalogue

GENRES = ["akari", "binairo", "tapa", "tents", "yajilin"]
WAYS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}


def read(genre, text):
    return read_one(catalogue.find(genre).read, text.replace("/", "\n"))


def scattered(rng, shapes, values, counts):
    """The rows, their clues by cell, and the other cells."""
    height, width = rng.choice(shapes)
    cells = list(itertools.product(range(height), range(width)))
    clues = {cell: rng.choice(values) for cell in rng.sample(cells, rng.choice(counts))}
    rows = [[clues.get((r, c)) for c in range(width)] for r in range(height)]
    return rows, clues, [cell for cell in cells if cell not in clues]


def subsets(cells):
    return (set(each) for n in range(len(cells) + 1) for each in itertools.combinations(cells, n))


def beside(cell):
    return {(cell[0] + r, cell[1] + c) for r, c in WAYS.values()}


def beyond(cell, way):
    return [(cell[0] + n * way[0], cell[1] + n * way[1]) for n in range(1, 6)]


def graph_of(cells):
    return nx.Graph({cell: beside(cell) & cells for cell in cells})


def marked(solution, name):
    return sorted(u.Grid(solution[name]).regions().get(1, []))


def agree(trial, tries):
    """Each trial gives all the answers twice. Enough must have some, and some must have none."""
    rng, solvable = random.Random(1), 0
    for _ in range(tries):
        found, expected = trial(rng)
        assert sorted(found) == sorted(expected)
        solvable += bool(expected)
    assert tries / 5 <= solvable < tries


def test_akari():
    def trial(rng):
        rows, walls, free = scattered(rng, [(3, 3), (2, 4), (1, 5)], [0, 1, 2, "x"], [1, 2, 3])

        def obeys(bulbs):
            rays = (beyond(bulb, way) for bulb in bulbs for way in WAYS.values())
            lit = {cell for ray in rays for cell in itertools.takewhile(free.__contains__, ray)}
            counted = all(n in ("x", len(beside(wall) & bulbs)) for wall, n in walls.items())
            return counted and lit == set(free) - bulbs

        found = [marked(each, "bulbs") for each in u.solutions(akari(rows))]
        return found, [sorted(each) for each in subsets(free) if obeys(each)]

    agree(trial, 30)


def test_tents():
    def trial(rng):
        rows, trees, free = scattered(rng, [(3, 4), (4, 3), (1, 5)], "x", [1, 2, 3, 4])
        counts = [rng.choices([0, 1, 2, None], [1, 1, 1, 12], k=len(x)) for x in (rows, rows[0])]

        def obeys(pitched):
            pairs = itertools.combinations(pitched, 2)
            return all(abs(a[0] - b[0]) > 1 or abs(a[1] - b[1]) > 1 for a, b in pairs) and all(
                n in (None, sum(cell[axis] == at for cell in pitched))
                for axis in (0, 1)
                for at, n in enumerate(counts[axis])
            )

        pairings = itertools.product(*(beside(tree) & set(free) for tree in trees))
        expected = {frozenset(each) for each in pairings if obeys(each)}
        found = u.solutions(tents(Campsite(counts[1], counts[0], rows)))
        return [marked(each, "tents") for each in found], [*map(sorted, expected)]

    agree(trial, 40)


@pytest.mark.parametrize("solver", ["auto", "learn", "frontier"])
def test_tents_that_pair_up_in_two_ways_are_one_solution(solver):
    ring = tents(read("tents", "2 0 2/2 0 2/- x -/x - x/- x -"))
    assert u.count(ring, solver=solver) == 1
    assert u.count(ring, over=["tents", "pairs"], solver=solver) == 2
    assert u.unique(ring).status == "unique"


def test_tapa():
    def fits(cell, clue, shaded):
        ring = {(cell[0] + r, cell[1] + c) for r in (-1, 0, 1) for c in (-1, 0, 1)} & shaded
        runs = [str(len(each)) for each in nx.connected_components(graph_of(ring))]
        pattern = {"0": "", "0?": ".?"}.get(clue, clue.replace("?", "."))
        return any(re.fullmatch(pattern, "".join(each)) for each in itertools.permutations(runs))

    def trial(rng):
        values = ["0", "1", "2", "3", "5", "?", "0?", "11", "21", "1?", "??", "???"]
        rows, clues, free = scattered(rng, [(3, 3), (2, 4)], values, [1, 1, 2])
        expected = [
            sorted(shaded)
            for shaded in subsets(free)
            if not any({(r, c + 1), (r + 1, c), (r + 1, c + 1)} <= shaded for r, c in shaded)
            and all(fits(cell, clue, shaded) for cell, clue in clues.items())
            and nx.number_connected_components(graph_of(shaded)) < 2
        ]
        return [marked(each, "shaded") for each in u.solutions(tapa(rows))], expected

    agree(trial, 25)


@pytest.mark.parametrize(("clue", "count"), [(0, 1), (8, 1), (3, 8), ("?", 57), ("0?", 58)])
def test_a_run_of_tapa_may_go_round_any_corner(clue, count):
    """A run of one to seven cells starts in any of eight places."""
    assert u.count(tapa([[None] * 3, [None, clue, None], [None] * 3])) == count


def test_yajilin():
    def sides(loop):
        return sorted(map(sorted, itertools.pairwise([*loop, loop[0]])))

    def trial(rng):
        values = ["x", "?e", *(f"{n}{way}" for n in (0, 0, 1) for way in WAYS)]
        rows, clues, free = scattered(rng, [(3, 4), (4, 3), (4, 4)], values, [0, 1, 2, 3])
        numbered = {cell: clue for cell, clue in clues.items() if clue[0].isdigit()}
        expected = [
            (sorted(shaded), sides(loop))
            for loop in nx.simple_cycles(graph_of(set(free)))
            if not graph_of(shaded := set(free) - set(loop)).edges
            and all(
                len(shaded.intersection(beyond(cell, WAYS[way]))) == int(n)
                for cell, (n, way) in numbered.items()
            )
        ]
        found = u.solutions(yajilin(rows))
        return [(marked(each, "shaded"), sides(each["loop"])) for each in found], expected

    agree(trial, 20)


@pytest.mark.parametrize("text", ["x", "- x", "x x/x x", "1e -/- x"])
def test_a_yajilin_needs_a_loop(text):
    assert u.count(yajilin(read("yajilin", text))) == 0


@pytest.mark.parametrize("distinct", [True, False])
@pytest.mark.parametrize("symbols", [(0, 1), (1, 2), ("o", "x")])
def test_binairo(symbols, distinct):
    def is_line(line):
        is_even = 2 * line.count(symbols[0]) == len(line)
        return is_even and all(len([*run]) < 3 for _, run in itertools.groupby(line))

    def grids(height, width):
        lines = filter(is_line, itertools.product(symbols, repeat=width))
        for rows in itertools.product(lines, repeat=height):
            columns = [*zip(*rows, strict=True)]
            differ = len({*rows}) + len({*columns}) == height + width
            if all(map(is_line, columns)) and (differ or not distinct):
                yield [*map(list, rows)]

    every = {shape: [*grids(*shape)] for shape in [(4, 4), (2, 6), (6, 2)]}

    def trial(rng):
        rows, givens, _ = scattered(rng, [(4, 4), *every], symbols, [4, 5])
        full = every[len(rows), len(rows[0])]
        expected = [x for x in full if all(x[r][c] == v for (r, c), v in givens.items())]
        return [each["grid"] for each in u.solutions(binairo(rows, distinct))], expected

    agree(trial, 15)


def test_blank_binairos_are_as_many_as_oeis_a253316_says():
    assert [u.count(binairo([[None] * side] * side)) for side in (2, 4)] == [2, 72]


@pytest.mark.parametrize(
    ("genre", "text", "query"),
    [  # pzpr wrote these.
        ("akari", "x 0 - 1 -/- 2 - - -/- 3 x 4 -", "5/3/.5bch3.e"),
        ("akari", "- - - - - - - - - - - -/- - - - - - - - - - x 2", "12/2/zh.c"),
        ("tents", "2 - 0 16/1 - 0/x x - -/- - - -/- - - x", "4/3/2g0-101g0090"),
        ("tents", f"{'- ' * 19}/1 - 1/{'- ' * 18}x/{'- ' * 19}/- x{' -' * 17}", "19/3/y1g1zhkh"),
        ("tapa", "0 8 0? - 1111/15 51 ?? 2? -/113 3?1 ???? 1?11 -", "5/3/08.g9abava0acgbncdcsd3g"),
        ("yajilin", "2e - - 0n x/15s 16w ?e - -", "5/2/42b100.2f8104.b"),
        ("yajilin", "- - - - - - - - -/" * 3 + "- - - - - - - - 1w", "9/4/zi31"),
    ],
)
def test_addresses_both_ways(genre, text, query):
    clues, address = read(genre, text), f"https://puzz.link/p?{genre}/{query}"
    assert write_address(genre, clues) == address
    assert read_address(address) == (genre, clues)
    assert read(genre, catalogue.find(genre).write(clues)) == clues
    ElementTree.fromstring(u.export(u.load(address), "svg"))


def test_other_spellings_in_addresses():
    assert read_address("p?lightup/2/1/1.") == ("akari", [[1, "x"]])
    assert read_address("p?yajirin/b/3/1/+a41") == ("yajilin", [["x", None, "1e"]])
    assert read_address("p?tents/1/1/.00") == ("tents", ([None], [0], [["x"]]))


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("yajilin/2/1/03a", "has no arrow"),
        ("yajilin/o/2/1/b", "may change the rules"),
        ("tapa/2/1/d8g", "cannot be read from"),
        ("tents/2/2/j", "ends before"),
        ("tents/2/2/j4", "holds more"),
    ],
)
def test_an_address_that_is_refused(query, message):
    with pytest.raises(u.ModelError, match=message):
        read_address(f"p?{query}")


@pytest.mark.parametrize(
    ("genre", "clues", "message"),
    [
        ("tapa", [["?"]], r"write 0\?"),
        ("tapa", [["61"]], "cannot hold the clue 61"),
        ("yajilin", [["256e"]], "cannot hold the clue 256e"),
        ("tents", ([1], [1], [["x", None]]), "for each column"),
        ("tents", ([1], [1], [["o"]]), "for each column"),
        ("binairo", [[0, 1], [1, 0]], "has no puzz.link address"),
    ],
)
def test_what_no_address_holds(genre, clues, message):
    with pytest.raises(u.ModelError, match=message):
        write_address(genre, clues)


@pytest.mark.parametrize(
    "text",
    [
        "2 3/1 0 -/1 0/- x -/- - -",
        "1 0 ./1 0//.T./...",
        "10?/10/-X-/---",
        "2,3,/1,0,/1,0,/,x,/,,",
        "2;3;;/1;0;-;/1;0;;/-;x;-;/-;-;-;/;;;",
        "# Mine/2x3/1 0 -/1 0/-----/- x -/- - -",
    ],
)
def test_the_layouts_of_tents(text):
    assert read("tents", text) == ([1, 0, None], [1, 0], [[None, "x", None], [None] * 3])


def test_two_counts_are_told_from_a_size():
    clues = [1, 1], [1, 0, 1], [["x", None], [None, None], [None, "x"]]
    for size in "", "3 2/":
        assert read("tents", f"{size}1 1/1 0 1/x -/- -/- x") == clues
    assert read("tents", "1 2/- -/-/x -") == ([None, None], [None], [["x", None]])


def test_a_bad_campsite_spoils_no_other():
    good = "1 0 0\n1\n- x -\n"
    found = [
        *tents.read(f"{good}\n1 0 0\n1 0\n- x -\n\n{good}1 0 0\n1\n- q -\n{good}".splitlines())
    ]
    assert found[::2] == [read("tents", good)] * 3
    assert [str(each)[:8] for each in found[1::2]] == ["line 6: ", "line 14:"]


@pytest.mark.parametrize(
    ("genre", "text", "message"),
    [
        ("akari", "- 5/- -", "line 1: .* write 0 to 4, or x"),
        ("binairo", "0 1 -/- - -", "length is even"),
        ("binairo", "0 1/2 -", "the symbols are 0, 1, 2"),
        ("binairo", "q -/- -", "the symbols are q: use two"),
        ("tapa", "- -/10 -", "line 2: .* up to four runs"),
        ("tapa", "- -/11111 -", "line 2: .* up to four runs"),
        ("tents", "1 0 0/1", "line 1: .* not whole"),
        ("tents", "1 0/1 0 0/- x -/- - -", "line 3: this needs 2 cells"),
        ("tents", "2 3/1 0 0/1 0/- x -", "line 3: this counts 2 rows, but the grid has 1"),
        ("tents", "1 0 0/1/- x -/- - -", "line 2: .* the grid has more"),
        ("yajilin", "- -/- 2", "line 2: .* as in 2e"),
    ],
)
def test_a_file_that_is_refused(genre, text, message):
    with pytest.raises(u.ModelError, match=message):
        read(genre, text)


@pytest.mark.parametrize("text", ["2 3/- - -/2 x 1", "- - -/2 x 1", "2x3/.../2x1"])
def test_a_wall_between_two_clues_is_no_size(text):
    assert read("akari", text) == [[None] * 3, [2, "x", 1]]


def test_other_spellings_in_files():
    assert read("binairo", "X-/-o") == [["x", None], [None, "o"]]
    assert read("tapa", "9 29 13.0 -") == [["?", "2?", "13", None]]
    assert read("yajilin", "? @ X 2→ 10N") == [["x", "x", "x", "2e", "10n"]]


@pytest.mark.parametrize(
    ("genre", "clues"),
    [("akari", [[5]]), ("tapa", [[9]]), ("yajilin", [[2]]), ("tents", ([], [0], [[None]]))],
)
def test_a_wrong_clue_from_python_is_refused(genre, clues):
    with pytest.raises(u.ModelError, match=r"r1c1|for each column"):
        catalogue.find(genre)(clues)


@pytest.mark.parametrize(
    ("genre", "text", "labels"),
    [
        ("akari", "- 0/1 x", ["r1c2 = 0"]),
        ("binairo", "0 0/- -", ["r1c1 = 0", "r1c2 = 0"]),
        ("tapa", "- - -/- 11 -/- - -", ["r2c2 = 11"]),
        ("tents", "1 - 1/-/- x -", ["column 1 = 1", "column 3 = 1"]),
        ("yajilin", "- - 1w/- - x", ["r1c3 = 1w"]),
    ],
)
def test_a_conflict_is_told_by_its_clues(genre, text, labels):
    assert sorted(u.explain(catalogue.find(genre)(read(genre, text))).conflict) == labels


@pytest.mark.parametrize("genre", GENRES)
def test_the_example_has_one_solution(genre):
    assert u.unique(u.load(genre)).status == "unique"


@pytest.mark.slow
@pytest.mark.parametrize("genre", GENRES)
def test_a_generated_puzzle_reads_back_with_one_solution(genre):
    made = u.generate(u.load(genre), 1, rows=6, cols=8)
    assert made.text.startswith("6 8\n")
    assert u.count(u.load(genre, made.text)) == 1


@pytest.mark.slow
def test_counts_and_arrows_are_left_out_only_to_make_a_puzzle_hard():
    plain, hard = (u.generate(tents(), 1, difficulty=level).clues for level in (None, "hard"))
    assert None not in plain.rows + plain.columns
    assert None in hard.rows + hard.columns
    plain, hard = (u.generate(yajilin(), 1, rows=6, difficulty=x).text for x in (None, "hard"))
    assert "x" in hard and "x" not in plain
