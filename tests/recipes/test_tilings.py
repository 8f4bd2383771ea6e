"""Tilings, against a brute force that shares no geometry with them."""

import enum
import json
import pickle
import random
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest

import unriddle as u
from unriddle.recipes import tilings

SOMA = {"V": "XX/X.", "L": "XXX/X..", "T": "XXX/.X.", "Z": "XX./.XX"}
SOMA |= {"A": "XX/X.|.X/..", "B": "XX/X.|../X.", "P": "XX/X.|X./.."}
DOMINO = {"domino": "XX"}


def on_triangles(move):
    """A triangle is taken as three times its centre, in axes that lie along two of its sides."""

    def moved(cell):
        r, c = cell
        down = 3 * r + 2 - (r + c) % 2
        down, along = move((down, (3 * c + down) // 2))
        return down // 3, (2 * along - down) // 3

    return moved


def sixth(cell):
    return cell[1], cell[1] - cell[0]


def slanted_mirror(cell):
    return cell[0], cell[0] - cell[1]


#: A board to take cells from, the turns that make up all others, and the mirror.
LATTICES = {
    "squares": (u.Grid.blank(3, 3), [lambda p: (p[1], -p[0])], lambda p: (p[0], -p[1])),
    "hexagons": (u.HexGrid.hexagon(2), [sixth], slanted_mirror),
    "triangles": (u.TriangleGrid.triangle(3), [on_triangles(sixth)], lambda p: (p[0], -p[1])),
    "cubes": (
        list(product(range(2), repeat=3)),
        [lambda p: (p[1], p[2], p[0]), lambda p: (p[0], p[2], -p[1])],
        lambda p: (p[0], p[1], -p[2]),
    ),
}


def outline(cells, lattice):
    """The same for two lists of cells just if a slide takes the one to the other."""
    first = min(cells)
    steps = frozenset(tuple(a - b for a, b in zip(x, first, strict=True)) for x in cells)
    return steps, lattice == "triangles" and sum(first) % 2


def images(cells, lattice, turn, flip):
    _, turns, mirror = LATTICES[lattice]
    found = [tuple(cells)]
    for each in found:
        moved = {tuple(map(move, each)) for move in turns * turn + [mirror] * flip}
        found += moved - set(found)
    return found


def fits(piece, board, lattice, turn, flip):
    flip = lattice != "cubes" if flip is None else flip
    outlines = {outline(each, lattice) for each in images(piece, lattice, turn, flip)}
    sets = combinations(board, len(piece))
    return {frozenset(each) for each in sets if outline(each, lattice) in outlines}


class Case:
    def __init__(self, seed):
        rng = random.Random(seed)
        self.lattice = sorted(LATTICES)[seed % 4]
        everywhere = list(LATTICES[self.lattice][0])
        self.board = rng.sample(everywhere, len(everywhere) - rng.choice([0, 0, 1, 2, 3]))
        self.turn, self.flip = rng.random() < 0.7, rng.choice([None, True, False])
        self.reuse, self.cover = rng.random() < 0.5, rng.random() < 0.6
        rest, self.pieces = rng.sample(self.board, len(self.board)), {}
        while rest and len(self.pieces) < (4 if self.cover and not self.reuse else 2):
            size = rng.randint(1 + (not self.cover), 3)
            self.pieces["abcd"[len(self.pieces)]], rest = rest[:size], rest[size:]
        self.model = u.Model()
        options = self.turn, self.flip, self.reuse, self.cover
        self.tiling = u.tiling(self.model, self.board, self.pieces, "t", *options)
        self.options = [
            (name, cells)
            for name, piece in self.pieces.items()
            for cells in fits(piece, self.board, self.lattice, self.turn, self.flip)
        ]
        self.expected = set(self.extended((), set(self.board)))

    def extended(self, laid, free):
        if not free:
            if self.reuse or sorted(name for name, _ in laid) == sorted(self.pieces):
                yield frozenset(laid)
            return
        if not self.cover:
            yield from self.extended(laid, free - {min(free)})
        for name, cells in self.options:
            if min(free) in cells and cells <= free:
                yield from self.extended((*laid, (name, cells)), free - cells)

    def assert_solutions(self, model, expected, solver="backtrack"):
        found = (each["t"] for each in u.solutions(model, solver=solver))
        listed = Counter(frozenset((name, frozenset(x)) for name, x in each) for each in found)
        assert listed == Counter(expected)


@pytest.fixture(params=["by cells", "by placements"])
def either_form(request, monkeypatch):
    if request.param == "by placements":
        monkeypatch.setattr(tilings, "_MOST_ENTRIES", 0)


@pytest.mark.parametrize("lattice", LATTICES)
def test_placements_are_the_sets_of_cells_that_have_the_pieces_shape(lattice):
    rng, everywhere = random.Random(1), list(LATTICES[lattice][0])
    for turn, flip, size in product((True, False), (None, True, False), (1, 2, 3, 4, 4, 4)):
        piece, board = rng.sample(everywhere, size), rng.sample(everywhere, len(everywhere) - 1)
        found = u.placements(piece, board, turn, flip)
        assert Counter(found) == Counter(fits(piece, board, lattice, turn, flip))


def test_each_tiling_is_found_once(either_form):
    cases = [*map(Case, range(40))]
    assert 20 < sum(bool(case.expected) for case in cases) < 40
    for case in cases:
        case.assert_solutions(case.model, case.expected)


@pytest.mark.slow
@pytest.mark.parametrize("solver", ["learn", "sat", "cpsat", "frontier", "python-constraint"])
def test_every_back_end_agrees(solver, either_form):
    for case in map(Case, range(100, 116)):
        if len(case.expected) < 200:
            case.assert_solutions(case.model, case.expected, solver)


def terms_and_meanings(case, rng):
    laid, (a, b), name = case.tiling, rng.sample(case.board, 2), rng.choice(list(case.pieces))
    cells = rng.choice([x for _, x in case.options])

    def at(cell, pieces):
        return next((name for name, cells in pieces if cell in cells), None)

    return [
        (laid.at(a) == name, lambda x: at(a, x) == name),
        (laid.at(a) == laid.at(b), lambda x: at(a, x) == at(b, x)),
        (laid.covered(a), lambda x: at(a, x) is not None),
        (laid.covered(a, by=name), lambda x: at(a, x) == name),
        (laid.together(a, b), lambda x: any({a, b} <= each for _, each in x)),
        (laid.uses(name, cells), lambda x: (name, cells) in x),
        (laid.count(name) == 1, lambda x: [each for each, _ in x].count(name) == 1),
        (laid.count() > 2, lambda x: len(x) > 2),
    ]


@pytest.mark.slow
def test_its_terms_and_their_negations_mean_what_they_say(either_form):
    rng = random.Random(2)
    for case in (x for x in map(Case, range(200, 230)) if 0 < len(x.expected) < 300):
        for condition, meaning in terms_and_meanings(case, rng):
            holds = set(filter(meaning, case.expected))
            case.assert_solutions(case.model.restricted(condition), holds)
            case.assert_solutions(case.model.restricted(~condition), case.expected - holds, "learn")


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("lattice", LATTICES)
def test_classes_are_those_of_the_boards_own_symmetries(lattice, flip, either_form):
    board, reuse = sorted(LATTICES[lattice][0]), lattice in ("cubes", "triangles")
    model, pieces = u.Model(), {"a": board[:3], "b": board[1:3]}
    laid = u.tiling(model, board, pieces, flip=True, reuse=reuse, cover=False)
    model.symmetry(laid, places=laid.turns_and_flips() if flip else laid.turns())
    moves = [
        dict(zip(board, map(dict(zip(sorted(x), board, strict=True)).get, x), strict=True))
        for x in images(board, lattice, True, flip)
        if outline(x, lattice) == outline(board, lattice)
    ]
    classes = {
        min(tuple(sorted((name, *sorted(map(move.get, x))) for name, x in each)) for move in moves)
        for each in (solution[laid] for solution in u.solutions(model))
    }
    assert u.count(model, up_to_symmetry=True) == len(classes)


@pytest.mark.slow
def test_the_soma_cube_has_the_published_numbers(either_form):
    model = u.Model()
    cube = u.tiling(model, product(range(3), repeat=3), SOMA)
    assert u.count(model) == 11520
    model.symmetry(cube, places=cube.turns())
    assert u.count(model, up_to_symmetry=True) == 480
    model.symmetry(cube, places=cube.turns_and_flips())  # A mirror exchanges two of the pieces.
    assert u.count(model, up_to_symmetry=True) == 240


def test_a_move_that_makes_a_piece_into_none_is_left_out_or_refused():
    model = u.Model()
    laid = u.tiling(model, u.Grid.blank(3, 3), {"S": ".XX/XX."}, flip=False, cover=False)
    assert laid.turns_and_flips() == laid.turns() != []
    with pytest.raises(u.ModelError, match="to where none can lie"):
        model.symmetry(laid, places=lambda cell: cell[::-1])


def test_a_rule_that_breaks_the_symmetry_is_noticed(either_form):
    model = u.Model()
    laid = u.tiling(model, "XX/XX", {"a": "XX", "b": "XX"})
    model.symmetry(laid, places=laid.turns())
    model.add(laid.at((0, 0)) == "a")
    with pytest.raises(u.ModelError, match="is false"):
        u.count(model, up_to_symmetry=True)


@pytest.mark.parametrize(
    ("board", "pieces", "options", "expected"),
    [
        ("XX/XX", {"a": "XX", "b": "XX"}, {}, 4),
        ("XX/XX", {"a": "XX", "b": "XX"}, {"reuse": True}, 8),
        ("XXXX", {"apart": "X.X"}, {"reuse": True}, 1),
        ("XXX", DOMINO, {"reuse": True, "cover": False}, 3),
        ("XX", {"long": "XXX", "short": "X"}, {"reuse": True}, 1),
        ("X.X", DOMINO, {"reuse": True}, 0),
        ("XX", {}, {}, 0),
        ("XX", {}, {"cover": False}, 1),
        ([], {}, {}, 1),
        ([], DOMINO, {}, 0),
        ([], DOMINO, {"reuse": True}, 1),
        ([(-5, 10**30), (-5, 10**30 + 1), (-5, 10**30)], DOMINO, {}, 1),
        ("XX/XX|XX/XX", DOMINO, {"reuse": True, "turn": False}, 1),
    ],
)
def test_edge_cases(board, pieces, options, expected, either_form):
    model = u.Model()
    u.tiling(model, board, pieces, **options)
    assert u.count(model) == expected
    assert ("tiling" in str(u.solve(model))) == bool(expected)


@pytest.mark.parametrize(
    "piece",
    [
        "xx/x",
        "\n    ##\r\n    #. \r\n    ",
        ["XX", "X."],
        {(7, -1), (7, 0), (8, -1)},
        [[0, 0], [0, 1], [1, 0]],
        np.array([[0, 0], [0, 1], [1, 0]]),
        np.array([[True, True], [True, False]]),
        u.Grid([[1, 1], [1, None]]).clues,
    ],
)
def test_the_ways_to_give_a_piece(piece):
    [found] = u.placements(piece, u.Grid.blank(2, 2), turn=False, flip=False)
    assert json.dumps(sorted(found)) == "[[0, 0], [0, 1], [1, 0]]"


def test_cells_taken_from_a_grid_keep_its_shape():
    ring = {cell for cell in u.HexGrid.hexagon(2) if cell != (1, 1)}
    assert len(u.placements("XX", ring)) == 6
    assert len(u.placements("XX", [(r, c) for r, c in ring])) == 4


@pytest.mark.parametrize(
    ("board", "pieces", "message"),
    [
        ("XX", ["XX"], r"dict\(enumerate"),
        ("XX", {None: "XX"}, "not None"),
        ("XX", {"a": []}, "'a' has no cells"),
        ("XX", {"a": [(0, 0), (0, 0)]}, r"\(0, 0\) twice"),
        ("XX", {"a": "XX X."}, "drawn with ' '"),
        ("XX", {"a": "L"}, "drawn with 'L'"),
        ("XX", {"a": 5}, "give a list of cells"),
        ("XX", {"a": (0, 1)}, "no cell"),
        ("XX", {"a": [(0, 0.5)]}, "no cell"),
        ("XX", {"a": [[True, False], [True, True]]}, "no cell"),
        ("XX", {"a": "X|X"}, "the board is flat"),
        ("XX", {"a": u.Grid(["XX", "X."])}, "several values"),
        ("XX", {"a": u.HexGrid.triangle(2)}, "from a HexGrid"),
        ([(0, 0), (0, 0, 1)], DOMINO, "two coordinates"),
        ([*u.HexGrid.blank(1, 1), *u.TriangleGrid.triangle(2)], DOMINO, "hexagons and triangles"),
    ],
)
def test_what_is_refused_leaves_the_model_as_it_was(board, pieces, message):
    model = u.Model()
    with pytest.raises(u.ModelError, match=message):
        u.tiling(model, board, pieces)
    assert (model.variables, model.rules, model.named) == ([], [], {})


def test_a_cell_is_called_what_its_grid_calls_it():
    model = u.Model()
    u.tiling(model, [(cell := list(u.HexGrid.hexagon(2))[-1])], {"a": "X"}, reuse=True)
    assert (cell, str(model).split()[-3:]) == ((2, 2), ["r3c2]", "==", "1"])


def test_a_cell_or_a_piece_that_it_lacks_is_refused():
    laid = u.tiling(u.Model(), "XX", DOMINO)
    with pytest.raises(u.ModelError, match=r"not on the board of tiling: its cells look like"):
        laid.at((1, 0))
    with pytest.raises(u.ModelError, match=r"no piece 'L': choose from \['domino'\]"):
        laid.count("L")


def test_too_many_placements_are_refused():
    with pytest.raises(u.ModelError, match="2,000,000 placements"):
        u.tiling(u.Model(), product(range(45), repeat=3), SOMA, reuse=True)


@pytest.mark.parametrize(
    ("board", "pieces", "clue"),
    [
        ("XXX", DOMINO, "an area of 3, where the pieces cover 2"),
        ("XXX", {"L": "XX/X."}, "the piece L, which fits nowhere"),
    ],
)
def test_explain_names_what_plainly_cannot_be(board, pieces, clue, either_form):
    model = u.Model()
    u.tiling(model, board, pieces, cover="L" not in pieces)
    assert clue in str(u.explain(model))


def test_an_area_that_no_copies_add_up_to_needs_no_search():
    model = u.Model()
    u.tiling(model, u.Grid.blank(20, 20), {"L": "XX/X.", "slab": "XXX/XXX"}, reuse=True)
    assert "an area of 400, where the pieces cover a multiple of 3" in str(u.explain(model))


@pytest.mark.parametrize("reuse", [False, True])
def test_an_impossible_tiling_has_a_proof(reuse, either_form):
    model = u.Model()
    u.tiling(
        model, ".XXX/XXXX/XXXX/XXX.", dict.fromkeys("abcdefg"[: 7 - 6 * reuse], "XX"), reuse=reuse
    )
    assert u.prove(model, "tiling.proof").status == "proved"
    assert u.verify(model, "tiling.proof")


class Kind(enum.Enum):
    LONG = 1


def test_a_solution_comes_back_from_json_and_from_a_pickle(either_form):
    model = u.Model()
    laid = u.tiling(model, u.HexGrid.triangle(3), {Kind.LONG: "XXX", ("a", 1): "XX", 7: "X"})
    result = u.solve(model)
    [printed] = json.loads(json.dumps(result.to_dict()))["solutions"]
    assert [name for name, _ in printed["tiling"]] == ["LONG", ["a", 1], 7]
    assert u.violations(model, printed) == [] != u.violations(model, {"tiling": []})
    assert pickle.loads(pickle.dumps(result.solution))["tiling"] == result.solution[laid]
    with pytest.raises(u.ModelError, match="7 on r1c1 r2c1: it does not fit"):
        u.violations(model, {"tiling": [(7, [(0, 0), (1, 0)])]})


def test_marginals_projections_and_hints(either_form):
    model = u.Model()
    laid, spare = u.tiling(model, "XXX", {"long": "XX", "short": "X"}), model.bool_var("spare")
    assert (u.count(model), u.count(model, over=laid)) == (4, 2)
    assert u.marginals(model)[laid][0, 0] == {"long": 2, "short": 2}
    model.add(spare, laid.covered((0, 0), by="short"))
    assert "long" in str(u.steps(model))


def test_it_may_be_held_in_variables_of_ones_own():
    model = u.Model()
    grid = model.int_array("grid", (2, 2), 0, 2)
    u.tiling(model, "XX/X.", {"long": "XX", "short": "X"}, into=grid)
    found = sorted(tuple(each.items()) for each in u.solutions(model))
    assert found == [(("grid", [[1, 1], [2, 0]]),), (("grid", [[1, 2], [1, 0]]),)]
    with pytest.raises(u.ModelError, match=r"a variable in 0\.\.1 for each cell"):
        u.tiling(model, "XX", DOMINO, into=grid)
    with pytest.raises(u.ModelError, match="each of its 2 placements"):
        u.tiling(model, "XXX", DOMINO, reuse=True, into={"domino": [model.bool_var("b")]})
    with pytest.raises(u.ModelError, match="twice"):
        u.tiling(model, "XXX", DOMINO, reuse=True, into={"domino": [model["b"]] * 2})
