"""Tents and Akari, typed as books print them."""

import pytest

from unriddle import ModelError
from unriddle.formats.pencil import read_one
from unriddle.models.akari import read_akaris
from unriddle.models.tents import read_campsites

CAMPSITE = [1, 0, 1, None], [2, 0], [[None, "x", None, None], [None, None, "x", None]]
LAYOUTS = [
    "  1 0 1 -\n2 - x - -\n0 - - x -",
    ". 1 0 1 -\n2 - T - -\n0 - - T -",
    "1 0 1 -\n- x - - 2\n- - x - 0",
    "- x - - 2\n- - x - 0\n1 0 1 -",
    "2 - x - -\n0 - - x -\n  1 0 1 -",
    "2 4\n  1 0 1 -\n2 - x - -\n0 - - x -",
    "  101.\n2 .x..\n0 ..x.",
    ",1,0,1,\n2,,x,,\n0,,,x,",
    "  | 1 0 1 .\n--+--------\n2 | . x . .\n0 | . . x .",
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_counts_may_stand_in_any_margin(text):
    assert read_one(read_campsites, text) == CAMPSITE


def test_each_puzzle_in_a_file_has_its_own_margins():
    assert list(read_campsites("\n\n".join(LAYOUTS[:6]).splitlines())) == [CAMPSITE] * 6


@pytest.mark.parametrize("text", ["1 0\n2 - x - -\n0 - - x -", "2 - x - -\n0 - - x -"])
def test_margins_that_do_not_fit_get_one_message(text):
    [error] = read_campsites(text.splitlines())
    assert isinstance(error, ModelError) and "in the margins" in str(error)


@pytest.mark.parametrize("text", [". . .\n. . .\n# 1 .", "# 1 .\n. . #\n# # #", "#.1\n..#"])
def test_a_hash_is_a_wall_in_an_akari(text):
    assert read_one(read_akaris, text) == read_one(read_akaris, text.replace("#", "x"))
