"""Hints word a cell's condition as people do, and pass over what a clue plainly states."""

import re

import pytest

import unriddle as u
from unriddle.models.nurikabe import nurikabe

GRIDS = u.Grid.blank(2, 2), u.HexGrid.hexagon(2), u.TriangleGrid([[None], [None] * 3])


def last_only(grid, name="shaded", kind="array"):
    """Just the last cell holds, which takes two steps to see."""
    model = u.Model()
    cells = model.bool_array(name, grid.shape) if kind == "array" else model.bool_dict(name, grid)
    *others, last = grid
    model.add(sum(cells[each] for each in others) == 0, name="few")
    model.add(cells[last] != cells[others[0]], name="unlike")
    return model


@pytest.mark.parametrize(
    ("name", "false", "true"),
    [
        ("shaded", "r1c1 is not shaded", "r1c2 is shaded"),
        ("grid", "r1c1 is not shaded", "r1c2 is shaded"),
        ("inside", "r1c1 is not inside", "r1c2 is inside"),
        ("on", "r1c1 is not on", "r1c2 is on"),
        ("grass", "r1c1 is not grass", "r1c2 is grass"),
        ("is_wall", "r1c1 is not a wall", "r1c2 is a wall"),
        ("bulbs", "r1c1 has no bulb", "r1c2 has a bulb"),
        ("tent", "r1c1 has no tent", "r1c2 has a tent"),
        ("has_owl", "r1c1 has no owl", "r1c2 has an owl"),
        ("black_boxes", "r1c1 has no black box", "r1c2 has a black box"),
        ("Berries", "r1c1 has no berry", "r1c2 has a berry"),
        ("x", "x r1c1 = 0", "x r1c2 = 1"),
        ("cells", "cells r1c1 = 0", "cells r1c2 = 1"),
        ("layer 2", "layer 2 r1c1 = 0", "layer 2 r1c2 = 1"),
    ],
)
def test_a_condition_is_worded_by_its_name_and_read_back(name, false, true):
    model = last_only(u.Grid.blank(1, 2), name)
    assert [str(fact) for step in u.steps(model) for fact in step.deduced] == [false, true]
    assert u.hint(model, false).to_dict()["deduced"] == [true]
    assert u.hint(model, f"{false}, {true}").status == "solved"


@pytest.mark.parametrize(("grid", "kind"), [(GRIDS[0], "array"), *((x, "dict") for x in GRIDS)])
def test_a_cell_has_the_name_that_its_grid_gives_it(grid, kind):
    model, (*others, last) = last_only(grid, kind=kind), grid
    result = u.steps(model)
    assert {str(fact) for step in result for fact in step.deduced} == {
        *(f"{grid.name(cell)} is not shaded" for cell in others),
        f"{grid.name(last)} is shaded",
    }
    assert u.hint(model, str(result)).status == "solved"
    rows = grid.rows({others[0]: 0, last: 0})
    text = "\n".join(" ".join("." if x is None else str(x) for x in row) for row in rows)
    for known in rows, text, {tuple(last): 0}:
        assert str(u.hint(model, known)) == f"wrong: {grid.name(last)} is not shaded"


def test_a_side_of_a_hexagon_is_named_by_its_cell(m):
    grid = u.HexGrid.hexagon(2)
    loop = u.simple_cycle(m, grid.corner_graph(), name="loop")
    m.add(sum(loop.uses(*side) for side in grid.sides(min(grid))) == 6, label="all round")
    result = u.steps(m)
    assert "loop uses the top left of r1c1" in map(str, result[0].deduced)
    assert u.hint(m, str(result)).status == "solved"


@pytest.mark.parametrize(
    "text", ["r1c2 is not shaded", "R1C2 isn't Shaded.", "1. r1c2 is unshaded", "shaded r1c2 = 0"]
)
def test_a_condition_may_be_typed_in_several_ways(text):
    assert str(u.hint(last_only(u.Grid.blank(1, 2)), text)) == "wrong: r1c2 is not shaded"


def test_words_that_the_puzzle_does_not_use_are_refused():
    with pytest.raises(u.ModelError, match=r"line 1: .* write r1c2 is shaded, or r1c2 is not"):
        u.hint(last_only(u.Grid.blank(1, 2)), "r1c2 is black")


def deduced_cells(result):
    return {fact.unknown.cells for step in result for fact in step.deduced}


@pytest.mark.parametrize("spelling", ["apart", "together", "within"])
def test_no_step_says_that_a_clue_is_not_shaded(m, spelling):
    shaded = m.bool_array("shaded", (1, 3))
    own, others = ~shaded[0, 0], shaded[0, 1] != shaded[0, 2]
    clue = {"apart": [own, others], "together": own & others, "within": own * 2 + others == 3}
    m.add(clue[spelling], label="r1c1 = 1")
    m.add(shaded[0, 0] != shaded[0, 1], name="unlike")
    result = u.steps(m)
    assert deduced_cells(result) == {((0, 1),), ((0, 2),)}
    assert str(u.hint(m)) == "r1c2 is shaded\n  rule: unlike\n  fact: r1c1 is not shaded"


def test_a_clue_that_places_other_cells_too_is_a_step(m):
    shaded = m.bool_array("shaded", (1, 2))
    m.add(shaded.sum() == 0, label="r1c1 = 0")
    assert deduced_cells(u.steps(m)) == {((0, 0),), ((0, 1),)}


def test_a_clue_that_is_only_found_by_a_cell_is_a_step(m):
    shaded = m.bool_array("shaded", (1, 2))
    m.add(2 * shaded[0, 0] + shaded[0, 1] >= 2, label="the region at r1c1")
    m.add(shaded[0, 0] != shaded[0, 1])
    assert deduced_cells(u.steps(m)) == {((0, 0),), ((0, 1),)}


@pytest.mark.parametrize("clue", [1, "?"])
def test_no_step_says_that_an_islands_clue_is_on_it(clue):
    model = nurikabe([[clue, None, 2], [None] * 3])
    model.add(model["shaded"].sum() == 3)
    result = u.steps(model)
    facts = {str(fact) for step in result for fact in step.deduced if "shaded" in str(fact)}
    assert facts == {"r1c2 is shaded", "r2c1 is shaded", "r2c2 is shaded", "r2c3 is not shaded"}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["akari", "kenken", "numberlink", "nurikabe", "tapa", "yajilin"])
def test_no_step_in_a_genre_restates_a_clue(name):
    model = u.load(name)
    labels = " | ".join({rule.label for rule in model.rules if rule.label})
    own = set(re.findall(r"r\d+c\d+", labels))
    if name == "kenken":  # Only a cage of one cell states it.
        own = set(re.findall(r"(r\d+c\d+) = \d+(?: |$)", labels))
    result = u.steps(model)
    assert own and result.status == "solved"
    assert not own & {str(fact).split()[0] for step in result for fact in step.deduced}
    assert u.hint(model, str(result)).status == "solved"


def test_what_a_clue_states_costs_nothing(m):
    x = m.int_array("x", 2, 0, 3)
    m.add(x == [1, 2], label="both are given")
    assert (u.grade(m).score, u.hint(m).status, len(u.steps(m))) == (0, "solved", 0)
