"""Addresses at puzz.link, of made-up puzzles, worked out without the code under test."""

import random
import subprocess
import sys

import pytest

from unriddle import ModelError
from unriddle.formats.pencil import Skyscrapers, StarBattle, Sums
from unriddle.formats.puzzlink import is_address, read_address, write_address
from unriddle.models.nonogram.reading import Runs

_ = None
SITE = "https://puzz.link/p?"
LOOP = [[3, _, 1], [_, _, _]]
SIDES = [3, _, _], [_, 2, _], [_, _, 1], [_, _, _]
KAKURO = [[_, Sums(4, _), Sums(20, _), _], [Sums(_, 12), 0, 0, _], [_, Sums(_, 45), 0, 0]]
PAIRS = [
    ("slitherlink", "slither/3/2/8bg", LOOP),
    ("slitherlink", "slither/12/2/zg04a", [[_] * 12, [_] * 9 + [0, 4, 0]]),
    ("masyu", "mashu/2/2/bi", [["w", _], ["b", "b"]]),
    ("numberlink", "numlin/3/2/1g-10-101g", [[1, _, 16], [16, 1, _]]),
    ("hashi", "hashi/3/2/8g1i", [[8, _, 1], [_, _, _]]),
    ("hashi", "hashi/3/1/.g1", [["?", _, 1]]),
    ("hitori", "hitori/3/1/1.2", [[1, _, 2]]),
    ("hitori", "hitori/2/2/1a-112", [[1, 10], [37, 2]]),
    ("nurikabe", "nurikabe/2/2/+100h./", [[256, _], [_, "?"]]),
    ("fillomino", "fillomino/1/3/fg2", [[15], [_], [2]]),
    ("star-battle", "starbattle/3/3/1/f08g", StarBattle([[*"112"], [*"132"], [*"133"]], 1)),
    ("kakuro", "kakuro/3/2/l.-Zl4Ac", KAKURO),
    ("skyscrapers", "skyscrapers/3/3/3i2i1i", Skyscrapers(*SIDES, [[_] * 3] * 3)),
    (
        "skyscrapers",
        "skyscrapers/3/3/3i2i1ig2m",
        Skyscrapers(*SIDES, [[_, 2, _], [_] * 3, [_] * 3]),
    ),
    ("sudoku", "sudoku/4/4/1k2h3k4", [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]),
    ("nonogram", "nonogram/4/2/11g112h", Runs([[2, 1], []], [[1], [1], [], [1]])),
]


@pytest.mark.parametrize(("name", "address", "value"), PAIRS)
def test_both_ways(name, address, value):
    assert read_address(SITE + address) == (name, value)
    assert write_address(name, value) == SITE + address


@pytest.mark.parametrize(
    "text",
    [
        "http://pzv.jp/p.html?slither/3/2/8bg",
        "puzz.link/p?slitherlink/3/2/8bg/",
        "https://pzprxs.vercel.app/p?slither_edit/3/2/8bg",
        " <HTTPS://PUZZ.LINK/p?type=editor&slither/3/2/8bg&from=chat>\n",
        "https://puzz.link/p?slither%2F3%2F2%2F8bg#top",
        "https://puzz.link/p?slither/3/2/3.1h.",
        "p?slither/3/2/8bg",
        "http://localhost:8000/p.html?slither/3/2/8bg?fbclid=x",
        "https://puzz.link/p?utm_source=a.b&amp;x=&slither/3/2/8bg=&fbclid=x",
        "https://puzz.link/p?slither%2f3%2f2%2f8bg%3d",
        "https://puzz.link/p\\?slither/3/2/8bg",
        "(https://puzz.link/p?slither/3/2/8bg),",
        "https://puzz.link/p?slither/3/2/8bg.",
        "[Monday](https://puzz.link/p?slither/3/2/8bg)",
    ],
)
def test_other_forms_of_an_address(text):
    assert is_address(text)
    assert read_address(text) == ("slitherlink", LOOP)


@pytest.mark.parametrize("text", ["sudoku", "a/p.py", "A + B = C?", "my.puzzles/p", "2..4"])
def test_what_is_no_address(text):
    assert not is_address(text)


@pytest.mark.parametrize(
    "query",
    [
        "a=b&slither/4/4/dgdh2c71",
        "slither/4/4/dgdh2c71=",
        "http://pzv.jp/p.html?slither/4/4/dgdh2c71",
    ],
)
def test_what_sites_add_to_an_address(query):
    rows = [[3, _, _, _], [3, _, _, _], [_, 2, 2, _], [_, 2, _, 1]]
    assert read_address(SITE + query) == ("slitherlink", rows)


def test_skyscraper_in_the_singular():
    sides = [_, _, 4, _, _, _], [_, 2, _, _, 2, _], [3, _, 3, _, _, 4], [_, 5, _, 2, _, 2]
    clues = Skyscrapers(*sides, [[_] * 6] * 6)
    assert read_address(SITE + "skyscraper/6/6/h4j2h2g3g3h4g5g2g2") == ("skyscrapers", clues)


@pytest.mark.parametrize("flag", ["v:/", "v:12/"])
def test_a_variant_that_states_no_rules_is_refused_unless_asked_for(flag):
    address = f"{SITE}slither/{flag}3/2/8bg"
    with pytest.raises(ModelError, match=f"delete {flag} from it, or .* usual_rules=True"):
        read_address(address)
    assert read_address(address, usual_rules=True) == ("slitherlink", LOOP)


def test_older_spellings_and_empty_question_marks():
    assert read_address(SITE + "kakuro/3/2/l.0Zl4Ac")[1] == KAKURO
    assert read_address(SITE + "building/3/3/3.h2i1i")[1][:4] == SIDES
    assert read_address(SITE + "hitori/3/1/@%1")[1] == [[_, _, 1]]
    assert read_address(SITE + "fillomino/2/1/.2")[1] == [[_, 2]]


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("nurimaze/2/2/j", "the genre 'nurimaze' is not supported"),
        ("slither", "has no size"),
        ("slither/f/3/2/8bg", "the flag 'f' may change the rules"),
        ("slither/3/2/8b", "ends before its grid does"),
        ("slither/3/2/8bg1", "holds more than the clues"),
        ("slither/3/2/8bz", "holds more than the clues"),
        ("slither/3/2/8f", "cannot be read from 'f' on"),
        ("slither/0/2/g", "a row and a column at least"),
        ("slither/201/2/g", "at most 200 cells a side"),
        ("kakuro/200/2/k", "at most 200 cells a side"),
        pytest.param(f"slither/{'9' * 5000}/2/g", "at most 200 cells a side", id="wide"),
        pytest.param("slither/3/2/" + "g" * 10**6, "at most 200,000 characters", id="long"),
        ("mashu/2/2/bj", "holds more than the clues"),
        ("numlin/3/1/.g.", r"the clue \? is not supported"),
        ("hashi/3/1/9g1", "the clue 9 is not supported"),
        ("numlin/3/1/1g2", "exactly twice"),
        ("nurikabe/2/1/g-1", "cannot be read from '-1' on"),
        ("starbattle/3/2/1/00", "must be square"),
        ("sudoku/8/8/zzzj", "cannot be 8 wide"),
        ("sudoku/4/4/5u", "the clue 5"),
        ("kakuro/3/2/l.-Zl4A", "ends before"),
    ],
)
def test_a_bad_address_is_refused(address, message):
    with pytest.raises(ModelError, match=message):
        read_address(SITE + address)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("kenken", [], "kenken has no puzz.link address"),
        ("slitherlink", [[5]], "the clue 5"),
        ("slitherlink", [[1], [1, 2]], "equally long rows"),
        ("slitherlink", 7, "7 is not what slitherlink takes"),
        ("nurikabe", [[5000]], "cannot hold the clue 5000"),
        ("star-battle", StarBattle(["ab", "ba"], 1), "in one piece"),
        ("kakuro", [[_, Sums(3, _)], [_, 3]], "given digits"),
        ("kakuro", [[Sums(_, 3), 0], [_, _]], "top row and left column"),
        ("kakuro", [[_, Sums(3, 4)], [_, 0]], "has no run"),
        ("skyscrapers", Skyscrapers(*SIDES, [[_] * 3] * 3, 2), "empty lots"),
        ("sudoku", [[0] * 8] * 8, "cannot be 8 wide"),
        ("nonogram", Runs([[1, 1]], [[1], [1]]), "no room for 2 runs"),
    ],
)
def test_what_an_address_cannot_hold_is_refused(name, value, message):
    with pytest.raises(ModelError, match=message):
        write_address(name, value)


@pytest.mark.slow
@pytest.mark.parametrize("address", [address for _name, address, _value in PAIRS])
def test_a_damaged_address_is_refused_or_is_a_puzzle(address):
    rng = random.Random(address)
    for _round in range(300):
        start = rng.randrange(address.index("/"), len(address) + 1)
        text = address[:start] + rng.choice([*"0129afgkzZ.-+/%=é", ""]) + address[start + 1 :]
        try:
            puzzle = read_address(SITE + text)
        except ModelError:
            continue
        assert read_address(write_address(*puzzle)) == puzzle


def test_a_command_without_an_address_does_not_load_the_readers():
    command = [sys.executable, "-X", "importtime", "-m", "unriddle", "solve", "SEND + MORE = MONEY"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "unriddle.formats.links" in imported
    assert "unriddle.formats.puzzlink" not in imported
    assert "unriddle.formats.pencil" not in imported
