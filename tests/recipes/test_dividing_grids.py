import pickle
from itertools import product

import networkx as nx
import pytest

import unriddle as u
from unriddle import Grid, HexGrid, Model, ModelError, TriangleGrid, partition

PAIR = Grid.blank(1, 2)


def in_two(grid, holes=()):
    """Two connected regions, of which the first holds the first cell."""
    model, parts = Model(), [[cell] for cell in grid if cell not in holes]
    cut = partition(model, grid, {"A": parts, "B": parts}, holes=holes)
    for region in map(cut.region, "AB"):
        model.add(u.connected(grid.graph().subgraph(region), region), u.any_of(region.values()))
    model.add(cut[parts[0][0]] == 1)
    return model


@pytest.mark.parametrize(
    ("grid", "holes"),
    [
        (Grid.blank(2, 3), []),
        (HexGrid.hexagon(2), []),
        (TriangleGrid.hexagon(1), []),
        (Grid.blank(3, 3), [(1, 1)]),
    ],
)
def test_it_divides_any_grid_as_brute_force_does(grid, holes):
    cells, graph, expected = [cell for cell in grid if cell not in holes], grid.graph(), []
    for numbers in product([1], *[(1, 2)] * (len(cells) - 1)):
        of = dict(zip(cells, numbers, strict=True))
        regions = [[cell for cell in cells if of[cell] == number] for number in (1, 2)]
        if all(each and nx.is_connected(graph.subgraph(each)) for each in regions):
            expected.append(grid.rows(of))
    listed = [each["grid"] for each in u.solutions(in_two(grid, holes))]
    assert sorted(listed, key=repr) == sorted(expected, key=repr)


def test_the_verbs_take_it_as_rows_of_numbers():
    model = pickle.loads(pickle.dumps(in_two(Grid.blank(1, 3))))
    assert u.count(model, over="grid") == 2
    assert "solve" in u.export(model, "flatzinc")
    assert not u.violations(model, {"grid": [[1, 2, 2]]})
    assert all(u.violations(model, {"grid": [row]}) for row in ([1, 2, 1], [1, 2, 3]))
    assert [dict(each) for each in u.marginals(model)["grid"][0]] == [{1: 2}, {1: 1, 2: 1}, {2: 2}]
    assert str(u.hint(in_two(PAIR)).deduced[0]) == "r1c1 is in region A"


def test_explain_names_a_cell_that_no_region_reaches():
    partition(model := Model(), PAIR, {"A": [[(0, 0)]]})
    assert "some region reaches r1c2" in str(u.explain(model))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: partition(model, [[1]], {}), "write partition"),
        (lambda model: partition(model, PAIR, {"A": list(PAIR)}), "each part a list of cells"),
        (lambda model: partition(model, PAIR, {"A": [[(0, 2)]]}), r"holds \(0, 2\)"),
        (lambda model: partition(model, PAIR, {"A": [PAIR]}).region("B"), "no region 'B'"),
        (lambda model: partition(model, PAIR, {"A": [PAIR]})[0], "has no cell 0"),
    ],
)
def test_a_slip_is_named(call, message):
    with pytest.raises(ModelError, match=message):
        call(Model())


def test_parts_may_come_from_one_generator_and_repeat_a_cell():
    grid, model = Grid.blank(1, 2), Model()
    partition(model, grid, dict.fromkeys("AB", ([cell, cell] for cell in grid)))
    assert u.count(model) == 4
    with pytest.raises(ModelError, match="is empty"):
        partition(Model(), grid, {"A": [list(grid), []]})
