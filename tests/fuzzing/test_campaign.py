import networkx as nx
import pytest
from samples import Forgetful

import unriddle as u
from unriddle import Backend
from unriddle.core.walks import postorder
from unriddle.fuzzing import fuzz
from unriddle.fuzzing.examples import EvenSum
from unriddle.fuzzing.generator import Case
from unriddle.fuzzing.grids import PLANES
from unriddle.fuzzing.trial import decomposition_faults


class Fragile(Backend):
    name = "fragile"

    def solutions(self, job):
        import os

        os._exit(7)


def test_the_fuzzer_reports_faults_and_crashes_by_seed():
    assert any(": forgetful: list" in fault for fault in fuzz([Forgetful()], models=10).faults)
    crashed = fuzz([Fragile()], models=3)
    assert crashed.faults == [f"seed {seed}: its process died: exit code 7" for seed in range(3)]


@pytest.mark.slow
def test_a_quick_fuzz_finds_nothing(cli):
    (findings,) = cli("fuzz", "--models", 150, "--seed", 7600, "--workers", 2, "--json").records
    assert (findings["models"], findings["faults"]) == (150, [])
    assert findings["answered"]["backtrack"] == 150


def test_an_auxiliary_that_the_operands_do_not_determine_is_found(monkeypatch):
    def careless(self):
        return u.Decomposition(sum(self.args, u.auxiliary(0, 0)) % 2 == 0, [u.auxiliary(0, 1) >= 0])

    monkeypatch.setattr(EvenSum, "decompose", careless)
    found = (fault for seed in range(200) for fault in decomposition_faults(Case(seed).model))
    assert "can be met in 2 ways" in next(found)


@pytest.mark.slow
def test_the_models_have_words_fractions_patterns_and_every_kind_of_board():
    cases = [*map(Case, range(400))]
    models = [case.model for case in cases if case.expected]
    nodes = [node for model in models for node in postorder(model.conditions + model.objectives)]
    wanted = {"BitAnd", "BitOr", "BitXor", "LeftShift", "RightShift", "Gcd", "Matches", "Estimated"}
    assert wanted <= {type(node).__name__ for node in nodes}
    domains = [variable.domain for model in models for variable in model.variables]
    assert any(each.size > 256 and each.hi >= 2**63 for each in domains)
    assert any(model.rankings for model in models)
    tilings = [each for model in models for each in model.structures if each.kind == "tiling"]
    boards = {type(each.tray.grid).__name__ for each in tilings}
    assert boards == {"Grid", "HexGrid", "TriangleGrid", "Cubes"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind, size, fixed, free",
    [(u.Grid, 4, 19, 5), (u.HexGrid, 3, 11, 3), (u.TriangleGrid, 4, 14, 3)],
)
def test_the_plain_geometry_has_the_published_numbers_of_polyforms(kind, size, fixed, free):
    geometry, cells = PLANES[kind], [*kind.blank(4, 5)]
    graph = geometry.graph(cells, diagonal=False)
    pieces = {frozenset([cell]) for cell in cells}
    for _ in range(size - 1):
        pieces = {x | {near} for x in pieces for near in nx.node_boundary(graph, x)}
    for moves, count in (False, fixed), (True, free):
        left = set(pieces)
        for _ in range(count):
            left -= {*geometry.placements([*min(left, key=sorted)], cells, moves, moves)}
        assert not left
