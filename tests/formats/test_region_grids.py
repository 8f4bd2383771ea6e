"""Files and addresses of genres with regions. A / parts the lines of a file."""

import random

import pytest

from unriddle import Grid, ModelError
from unriddle.formats.pencil import Rooms, region_reader, room_reader, write_regions, write_rooms
from unriddle.formats.puzzlink import read_address, write_address

READ_REGIONS, READ_ROOMS = region_reader(holes=True), room_reader(range(9))
LABELS = [[*"AAB"], [*"ABB"]]
CLUES = [[None, 1, None], [None, None, None]]


def file(text):
    return text.replace("/", "\n")


@pytest.mark.parametrize(
    "text",
    [
        "A A B/A B B",
        "AAB/ABB",
        "2 3/AAB/ABB",
        "2x3/A A B/A B B",
        "Puzzle 1/2 3/A A B/A B B",
        "A,A,B,/A,B,B,/,,,",
        "===/AAB/ABB/===",
        "| A | A | B |/|---|---|---|/| A | B | B |",
        "2 3/- - -/- - -/A A B/A B B",
        ". . ./. . .//A A B/A B B",
    ],
)
def test_a_grid_of_regions_in_any_layout(reading, text):
    assert reading(READ_REGIONS, file(text)) == ([LABELS], [], [])


@pytest.mark.parametrize(
    "text",
    [
        "2 3/- 1 -/- - -/A A B/A B B",
        ".1./.../AAB/ABB",
        ". 1 ./. . .//A A B/A B B",
        ". 1 ./. . ./-----/A A B/A B B",
        "2,3,/,1,/,,/A,A,B/A,B,B",
        "# easy/2 3/. 1 . # checked/. . ./A A B/A B B",
    ],
)
def test_clues_and_rooms_in_any_layout(reading, text):
    assert reading(READ_ROOMS, file(text)) == ([Rooms(CLUES, LABELS)], [], [])


def test_a_saved_file_is_the_same(reading, resave):
    rooms = Rooms([[0, None, 1], [None] * 3], [[*"112"], [*"122"]])
    assert reading(READ_ROOMS, resave(write_rooms(rooms))).instances == [rooms]
    assert rooms.regions in reading(READ_REGIONS, resave(write_regions(rooms.regions))).instances


def test_gaps_and_sizes_part_puzzles_but_not_clues_from_their_rooms(reading):
    for between, size in ("//", ""), ("/", "2 3/"):
        text = file(between.join([size + ". 1 ./. . .//A A B/A B B"] * 2))
        assert reading(READ_ROOMS, text) == ([Rooms(CLUES, LABELS)] * 2, [], [])
        text = file(between.join([size + "A A B/A B B"] * 2))
        assert reading(READ_REGIONS, text) == ([LABELS] * 2, [], [])


@pytest.mark.parametrize(
    ("text", "rows", "warning"),
    [
        ("# A B/A A @", [[None, "A", "B"], ["A", "A", None]], ""),
        ("[ [ = =/] ] = (", [[*"[[=="], [*"]]=("]], ""),
        ("a b A/a B A", [[*"abA"], [*"aBA"]], ""),
        ("A a B/A B B", LABELS, "line 1: A and a were taken for one region"),
        ("A B B/B B A", [[*"ABB"], [*"BBA"]], "line 2: the cells labelled A lie apart"),
    ],
)
def test_holes_case_and_labels_that_are_used_twice(reading, text, rows, warning):
    found = reading(READ_REGIONS, file(text))
    assert found.instances == [rows]
    assert found.messages.startswith(warning) and bool(found.messages) == bool(warning)


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (READ_REGIONS, "A A B/A . B", "line 2: a cell cannot hold '.'"),
        (READ_REGIONS, "2 3/- x -/- - -/A A B/A B B", "line 1: this genre has no clues"),
        (READ_REGIONS, "[[1, 1, 2], [1, 2, 2]]", "line 1: a cell cannot hold '[[1'"),
        (READ_REGIONS, "@ @ @", "line 1: there is no region here"),
        (READ_ROOMS, "1 . ./1 . ./A A B/A B B", "line 2: this has a second clue for the region A"),
        (READ_ROOMS, "1 . ./. . ./A A B", "line 1: give a grid of clues, and then"),
        (READ_ROOMS, "2 3/A A B/A B B", "line 1: this size calls for 4 rows of 3"),
        (READ_ROOMS, "1 . ./A A @", "line 2: a cell cannot hold '@': it marks a hole"),
        (READ_ROOMS, "/".join([". . . ."] * 201 + ["A A A A"] * 201), "at most 200 cells a side"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused(reading, read, text, message):
    found = reading(read, file(text))
    assert not found.instances and message in found.errors[0]


def test_the_tallest_grid_has_room_for_its_clues(reading):
    rooms = Rooms([[None] * 3] * 200, [["A"] * 3] * 200)
    assert reading(READ_ROOMS, write_rooms(rooms)).instances == [rooms]


def rows(text):
    cell = {".": None} | {str(number): number for number in range(999)}
    return [[cell.get(word, word) for word in line.split()] for line in text.split("/")]


def labels(text):
    return [list(line) for line in text.split("/")]


# The addresses are those that pzpr writes for these puzzles.
@pytest.mark.parametrize(
    ("genre", "value", "address"),
    [
        (
            "heyawake",
            (rows("0 . . ./. . 17 ./. . . ."), labels("1112/1122/3344")),
            "heyawake/4/3/545s0-11h",
        ),
        ("heyawake", (rows(". . ./2 . ."), labels("122/222")), "heyawake/3/2/ggg2"),
        ("lits", labels("11112/33222/33333"), "lits/5/3/2g0u7"),
        ("norinori", labels("1122/3124/3344"), "norinori/4/3/bkio"),
        ("shikaku", rows("? . 16/. . ./300 . 2"), "shikaku/3/3/.g-10i+12cg2"),
        ("galaxies", rows("0 2 ./. . 4"), "tentaisho/3/2/ccf"),
        (
            "galaxies",
            rows("7 . . . . . . ./. . . . . . . ./. . . . . . . ./. . . . . 5 . ."),
            "tentaisho/8/4/vfzzzwf",
        ),
        ("galaxies", rows("1 . x/2 x 0/. 1 ."), "tentaisho/3/3/gek0ee50"),
    ],
)
def test_an_address_agrees_with_pzpr(genre, value, address):
    assert read_address(f"https://puzz.link/p?{address}") == (genre, value)
    assert write_address(genre, value) == f"https://puzz.link/p?{address}"


def test_an_address_takes_a_clue_from_any_cell_of_its_room():
    address = write_address("heyawake", Rooms(CLUES, LABELS))
    assert read_address(address)[1] == (rows("1 . ./. . ."), labels("112/122"))
    assert read_address("puzz.link/p?heyawacky/2/1/g.1")[1] == ([[None, 1]], [["1", "2"]])


def test_any_centres_survive_an_address():
    rng = random.Random(1)
    for _ in range(50):
        grid = Grid.blank(height := rng.randint(1, 12), width := rng.randint(1, 12))
        cells = [(r, c) for r, c in grid if r % 2 == c % 2 == 0 and rng.random() < 0.3]
        fits = ((r, c, 4 + 2 * (r + 1 < height) + (c + 1 < width)) for r, c in cells)
        clues = grid.rows({(r, c): rng.randrange(8) & most for r, c, most in fits})
        assert read_address(write_address("galaxies", clues)) == ("galaxies", clues)


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("heyawake/2/2/g0g", "a wall inside a region"),
        ("lits/2/2/g0", "a wall inside a region"),
        ("lits/d/2/2/0011", "the flag 'd'"),
        ("ayeheya/2/1/gh", "'ayeheya' is not supported"),
        ("heyawake/2/1/g1", "ends before its grid does"),
        ("tentaisho/2/1/0e", "a cell that another does"),
    ],
)
def test_what_a_genre_cannot_hold_is_refused(address, message):
    with pytest.raises(ModelError, match=message):
        read_address(f"https://puzz.link/p?{address}")


def test_a_wall_inside_a_region_is_nothing_to_norinori():
    assert read_address("puzz.link/p?norinori/2/2/g0") == ("norinori", labels("11/11"))


@pytest.mark.parametrize(
    ("genre", "value", "message"),
    [
        ("lits", [["A", None]], "each cell must be in a region"),
        ("norinori", ["ABA"], "in one piece"),
        ("heyawake", ([[1, 1]], ["AA"]), "at most one clue in each"),
        ("heyawake", ([[1]], ["AA"]), "a grid of regions"),
        ("galaxies", [[1]], "touches the edge"),
    ],
)
def test_what_an_address_cannot_hold_is_refused(genre, value, message):
    with pytest.raises(ModelError, match=message):
        write_address(genre, value)
