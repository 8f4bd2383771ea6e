"""Plans as numbered moves and as strips, and the pictures of their states."""

from xml.etree import ElementTree

import pytest

import unriddle as u
from unriddle.pictures import Banks, Board, Piles, Text, Vessels, picture_of
from unriddle.pictures.strips import Strip

MARKUP = '<b a="1">&amp;'


def words_in(picture):
    texts = ElementTree.fromstring(picture.svg()).findall(".//{*}text")
    return [each.text.replace("\xa0", " ") for each in texts]


def counter(name="add 1"):
    space = u.StateSpace()
    n, lit = space.int_var("n", 0, 5), space.enum_var("lamp", ["on", "off"])
    space.start(n == 0, lit == "off")
    space.goal(n == 5)
    space.move(name, u.becomes(n, n + 1), when=n == 0)
    space.move("leap", u.becomes([n, lit], [n + 4, "on"]), cost=3)
    return space


def test_a_state_of_a_few_numbers_shares_its_moves_line():
    assert picture_of(u.solve(counter()).solution).text().splitlines() == [
        "   start           n = 0, lamp = off",
        "1. add 1           n = 1, lamp = off",
        "2. leap (cost 3)   n = 5, lamp = on",
    ]


def test_draw_takes_one_state():
    drawn = u.puzzle(draw=lambda state: f"{state['n']}\n{state['lamp']}")(counter)
    plan = u.solve(drawn()).solution
    assert picture_of(plan["states"][1]).text() == "1\noff"
    assert picture_of(plan).text().startswith("start\n   0\n   off\n\n1. add 1\n   1\n   off\n\n2.")


def test_a_long_plan_has_every_move_as_text_and_says_what_its_strip_leaves_out():
    drawn = []
    strip = Strip(["go"] * 1000, lambda number: drawn.append(number) or Text(f"at {number}"))
    words = " ".join(words_in(strip))
    assert "at 99 moves 100 to 972 are left out: see the text 973. go at 973" in words
    assert drawn == [*range(100), *range(973, 1001)]
    assert strip.text().splitlines()[500].split() == ["500.", "go", "at", "500"]


def test_a_strip_wraps_into_rows():
    sizes = [
        ElementTree.fromstring(Strip(["go"] * moves, lambda _: Text("x")).svg()).attrib
        for moves in (20, 100)
    ]
    assert sizes[0]["width"] == sizes[1]["width"]
    assert int(sizes[1]["height"]) > 4 * int(sizes[0]["height"])


@pytest.mark.parametrize(
    "draw",
    [
        lambda: picture_of(u.solve(counter(MARKUP)).solution),
        lambda: Piles({MARKUP: [1]}),
        lambda: Vessels({MARKUP: (1, 2)}),
        lambda: Banks([MARKUP], []),
    ],
)
def test_a_users_text_stays_text(draw):
    picture = draw()
    assert MARKUP in picture.text() and MARKUP in " ".join(words_in(picture))


def test_large_things_stay_short():
    assert Piles({"A": range(11, 1, -1), "B": [], "C": [1]}).text().endswith("3 2  B:  C: 1")
    tank = Vessels({"tank": (5 * 10**400, 10**401)})
    assert tank.text().startswith("tank ██████░░░░░░ ") and "tank" in words_in(tank)


def test_a_cell_has_its_colour():
    drawing = ElementTree.fromstring(Board([[1, 2]], colours={(0, 1): "gold"}).svg())
    assert drawing.find(".//*[@fill='gold']").get("d") == "M44,0h44v44h-44z"


@pytest.mark.parametrize(
    ("draw", "complaint"),
    [
        (lambda: Board([[1]], colours={(0, 0): 'red" onload="x'}), "use a name"),
        (lambda: Board([[1]], colours={(0, 1): "red"}), "not a cell"),
        (lambda: Piles({"A": [0]}), "1 or more"),
        (lambda: Vessels({"jug": (4, 3)}), "4 of 3"),
        (lambda: Banks([], [], "north"), "'left' or 'right'"),
    ],
)
def test_what_cannot_be_drawn_is_refused(draw, complaint):
    with pytest.raises(u.ModelError, match=complaint):
        draw()


@pytest.mark.parametrize(
    ("words", "last"),
    [
        (["jugs", 5, 3, 2], "big ██░░░ 2/5   small ███ 3/3"),
        (["river-crossing", 1], "    │~~~~\\_/│ M C"),
        (["river-crossing", 21, 0, 21], " 0 M  0 C │~~~~\\_/│ 21 M  0 C"),
        (["bridge-and-torch", "7,9"], "    │══════*│ 7 9"),
        (["hanoi", 1], " │   │  ▄▄▄\n─A─ ─B─ ─C─"),
        (["sliding-tiles", "1 2/0 3"], "1 2\n3 ·"),
        (["rush-hour", "AAo/xoo"], "┃ · ┃ A   A ┃ →"),
        (["peg-solitaire", "oo.", "r1c3"], "○ ○ ●"),
        (["pocket-cube", "F"], "┃ O   O ┃ G   G ┃ R   R ┃ B   B ┃"),
    ],
)
def test_each_puzzle_draws_its_goal(words, last):
    plan = u.solve(u.load(*words)).solution
    assert last in picture_of(plan["states"][-1]).text()
    assert "start" in words_in(picture_of(plan))
