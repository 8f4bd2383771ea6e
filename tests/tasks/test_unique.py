import networkx as nx
import pytest

import unriddle as u
from unriddle.models import killer_sudoku
from unriddle.models.golomb import golomb
from unriddle.models.graph_colouring import graph_colouring
from unriddle.models.nonogram import nonogram
from unriddle.models.queens import queens
from unriddle.models.sudoku import sudoku
from unriddle.models.zebra import zebra


def test_unique():
    defaults = sudoku(), killer_sudoku.killer_sudoku(), nonogram(), zebra()
    assert [u.unique(model).status for model in defaults] == ["unique"] * 4
    assert u.unique(queens(3)).status == "none"
    mirrored = u.unique(golomb(4))
    assert {tuple(s["marks"]) for s in mirrored.solutions} == {(0, 1, 4, 6), (0, 2, 5, 6)}
    assert set(mirrored.differences) == {"marks[1]", "marks[2]"}


@pytest.mark.slow
def test_colourings_that_differ_only_by_renaming_are_one():
    assert u.count(graph_colouring(nx.cycle_graph(5))) == 30 // 6
    assert u.count(graph_colouring(nx.petersen_graph())) == 120 // 6
    assert u.count(graph_colouring(nx.empty_graph(3))) == 1
    best = u.solve(graph_colouring(nx.mycielski_graph(6)))
    assert (best.status, best.objective) == ("optimal", 6)
