"""Heyawake, LITS, Norinori, Shikaku and Galaxies against their rules in plain Python."""

import random
from functools import cache
from itertools import combinations, pairwise, product
from xml.etree import ElementTree

import pytest

import unriddle as u
from unriddle.formats.pencil import read_one
from unriddle.formats.puzzlink import address_of
from unriddle.pictures import picture_of
from unriddle.puzzles import catalogue

GENRES = ["heyawake", "lits", "norinori", "shikaku", "galaxies"]


def cells_of(height, width):
    return list(product(range(height), range(width)))


def as_rows(values, height, width):
    return [[values.get((r, c)) for c in range(width)] for r in range(height)]


def beside(cells):
    return {near for r, c in cells for near in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]}


def is_connected(cells):
    reached = set(sorted(cells)[:1])
    while more := beside(reached) & set(cells) - reached:
        reached |= more
    return len(reached) == len(cells)


def some_regions(rng, height, width, count, holes=0):
    """The label of each cell but the holes, and the cells of each label."""
    labels = dict(zip(rng.sample(cells_of(height, width), count), "ABCDEF", strict=False))
    while len(labels) < height * width - holes:
        cell = rng.choice(cells_of(height, width))
        if cell not in labels and (near := sorted(beside([cell]) & labels.keys())):
            labels[cell] = labels[rng.choice(near)]
    return labels, [{x for x in labels if labels[x] == name} for name in "ABCDEF"[:count]]


def shading(shaded, height, width):
    return as_rows({cell: int(cell in shaded) for cell in cells_of(height, width)}, height, width)


def heyawake(rng):
    labels, rooms = some_regions(rng, 3, 4, 4)
    clues = {rng.choice(sorted(room)): rng.randrange(3) for room in rooms[:2]}
    lines = [[x for x in sorted(labels) if x[axis] == at] for axis in (0, 1) for at in range(4)]
    runs = [line[a:b] for line in lines for a, b in combinations(range(5), 2)]
    long = [run for run in runs if sum(labels[a] != labels[b] for a, b in pairwise(run)) > 1]
    every = (set(each) for size in range(6) for each in combinations(labels, size))
    return (as_rows(clues, 3, 4), as_rows(labels, 3, 4)), [
        shading(shaded, 3, 4)
        for shaded in every
        if not beside(shaded) & shaded and all(shaded.intersection(run) for run in long)
        if all(sum(labels[x] == labels[cell] for x in shaded) == n for cell, n in clues.items())
        if is_connected(labels.keys() - shaded)
    ]


def lits(rng):
    labels, regions = some_regions(rng, 4, 5, 3, holes=rng.randrange(2))

    def shape(cells):
        return sorted((a - c) ** 2 + (b - d) ** 2 for (a, b), (c, d) in combinations(cells, 2))

    def fits(pieces):
        shaded = set().union(*pieces)
        has_block = any({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= shaded for r, c in shaded)
        clash = any(shape(a) == shape(b) and beside(a) & b for a, b in combinations(pieces, 2))
        return is_connected(shaded) and not has_block and not clash

    options = [[set(x) for x in combinations(each, 4) if is_connected(x)] for each in regions]
    answers = (set().union(*pieces) for pieces in product(*options) if fits(pieces))
    return as_rows(labels, 4, 5), [shading(shaded, 4, 5) for shaded in answers]


def norinori(rng):
    labels, regions = some_regions(rng, 4, 4, 3, holes=rng.randrange(2))
    every = (set().union(*x) for x in product(*(combinations(each, 2) for each in regions)))
    answers = (x for x in every if all(len(beside([cell]) & x) == 1 for cell in x))
    return as_rows(labels, 4, 4), [shading(shaded, 4, 4) for shaded in answers]


@cache
def connected_sets():
    every = (each for size in range(1, 13) for each in combinations(cells_of(3, 4), size))
    return [set(each) for each in every if is_connected(each)]


def divisions(options, cells):
    """Each way to take one set from every list, so that they hold these cells once."""
    for regions in product(*options):
        numbers = {cell: number for number, each in enumerate(regions, 1) for cell in each}
        if numbers.keys() == cells and sum(map(len, regions)) == len(cells):
            yield as_rows(numbers, 3, 4)


def shikaku(rng):
    cells = sorted(rng.sample(cells_of(3, 4), rng.randint(2, 4)))
    clues = {cell: rng.choice([2, 3, 4, 6, "?", "?"]) for cell in cells}
    boxes = [x for x in connected_sets() if x == set(product(*zip(*x, strict=True)))]
    options = [[x for x in boxes if cell in x and n in ("?", len(x))] for cell, n in clues.items()]
    return as_rows(clues, 3, 4), list(divisions(options, set(cells_of(3, 4))))


def galaxies(rng):
    """Some have a hole. Most sets of centres have no solution, so few of those are kept."""
    while True:
        *cells, hole = rng.sample(cells_of(3, 4), 6)
        clues = {(r, c): rng.randrange(8) & 4 + 2 * (r < 2) + (c < 3) for r, c in sorted(cells)}
        options, cores, holes = [], [], {hole} if rng.random() < 0.3 else set()
        for (r, c), clue in clues.items():
            down, across = 2 * r + clue // 2 % 2, 2 * c + clue % 2
            cores += (core := set(product({r, down - r}, {c, across - c})))
            around = (x for x in connected_sets() if core <= x)
            options.append([x for x in around if all((down - a, across - b) in x for a, b in x)])
        if len({*cores, *holes}) == len(cores) + len(holes):
            answers = list(divisions(options, set(cells_of(3, 4)) - holes))
            if answers or rng.random() < 0.1:
                return as_rows(clues | dict.fromkeys(holes, "x"), 3, 4), answers


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize("trials", [8, pytest.param(40, marks=pytest.mark.slow)])
def test_it_has_just_the_solutions_of_its_rules(genre, trials):
    rng, found = random.Random(trials), 0
    name = "grid" if genre in ("shikaku", "galaxies") else "shaded"
    for _ in range(trials):
        clues, answers = globals()[genre](rng)
        listed = [each[name] for each in u.solutions(catalogue.find(genre)(clues))]
        assert sorted(listed, key=repr) == sorted(answers, key=repr), clues
        found += len(answers)
    assert found


@pytest.mark.parametrize("genre", GENRES)
def test_the_example_is_unique_and_survives_a_file_and_an_address(genre):
    puzzle = catalogue.find(genre)
    [clues] = (model := puzzle()).origin.arguments.values()
    [solution] = u.solutions(model)
    assert read_one(puzzle.read, puzzle.write(clues)) == clues
    name = next(iter(solution))
    assert u.solve(u.load(address_of(model))).solution[name] == solution[name]
    drawn = [picture_of(each).svg() for each in (model, solution)]
    assert drawn[0] != drawn[1] and all(len(ElementTree.fromstring(x)) for x in drawn)


@pytest.mark.parametrize("genre", GENRES)
def test_steps_speak_of_cells_and_named_rules(genre):
    steps = u.steps(u.load(genre))
    assert steps.status == "solved" and "line " not in str(steps) and "part[" not in str(steps)
    assert u.hint(u.load(genre), known=str(steps[0])).deduced[0] not in steps[0].deduced


@pytest.mark.parametrize("genre", ["heyawake", "shikaku", "galaxies"])
@pytest.mark.parametrize("shape", [(1, 1), (2, 5), pytest.param((8, 9), marks=pytest.mark.slow)])
def test_a_new_puzzle_has_one_solution(genre, shape):
    made = u.generate(u.load(genre), seed=1, rows=shape[0], cols=shape[1])
    assert made.text.startswith("{} {}\n".format(*shape))
    assert u.count(u.load(genre, made.text)) == 1
    assert made.text == u.generate(u.load(genre), seed=1, rows=shape[0], cols=shape[1]).text


def test_explain_finds_a_mistyped_area():
    text = str(u.explain(u.load("shikaku", "3 . .\n. . 2\n5 . .")))
    assert "drop any one of these clues:\n  r3c1 = 5\n\n" in text


def test_a_black_centre_shades_its_galaxy():
    picture = picture_of(u.solve(u.load("galaxies", "5 . 0")).solution)
    assert set(picture.filled) == {(0, 0), (0, 1)}


@pytest.mark.parametrize(
    ("genre", "clues", "message"),
    [
        ("shikaku", [[0, 2]], "r1c1 = 0 is no area"),
        ("galaxies", [[8]], "r1c1 = 8 is no centre"),
        ("galaxies", [[None, 1]], "the centre r1c2 = 1 touches the edge"),
        ("galaxies", [[1, 0]], "the centre r1c1 = 1 touches"),
        ("lits", ["A" * 30] * 30, "the limit is 10,000,000"),
        ("heyawake", ([[1]], ["AA"]), "the label of its room"),
    ],
)
def test_a_bad_clue_is_refused(genre, clues, message):
    with pytest.raises(u.ModelError, match=message):
        catalogue.find(genre)(clues)
