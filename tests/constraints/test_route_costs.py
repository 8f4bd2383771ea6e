"""On a dense graph, a route's cost is one node that stands for a term for each arc."""

import random
from itertools import pairwise

import networkx as nx
import pytest

import unriddle as u
from unriddle.constraints.graphs import costs
from unriddle.lowering.provable import lower_provably
from unriddle.migration import fingerprint_1
from unriddle.runtime.clock import Clock
from unriddle.search.checkpoints.fingerprint import fingerprint, proof_fingerprint


@pytest.fixture(params=[nx.Graph, nx.DiGraph])
def graph(request):
    rng, graph = random.Random(1), nx.complete_graph(9, request.param)
    for edge in graph.edges:
        graph.edges[edge]["weight"] = rng.randint(-3, 9)
    return graph


def always_compact(monkeypatch):
    monkeypatch.setattr(costs, "_MANY_ARCS", 0)
    monkeypatch.setattr(costs, "_MANY_NEIGHBOURS", 0)


def bounded(graph, route=u.hamiltonian_cycle):
    model = u.Model()
    cost = route(model, graph).cost()
    model.add(2 * cost + 1 <= 40)
    model.minimize(cost)
    return model


@pytest.mark.parametrize("route", [u.hamiltonian_cycle, u.hamiltonian_path])
def test_stored_files_cannot_tell_it_from_the_sum(monkeypatch, graph, route):
    def as_stored(model):
        primitives = lower_provably(model, Clock()).primitives
        lowered = [
            (type(each), each.mentions(), getattr(each, "weights", 0)) for each in primitives
        ]
        checkpoints = fingerprint(model, None), fingerprint_1.fingerprint(model, None)
        return checkpoints, proof_fingerprint(model), lowered

    plain = bounded(graph, route)
    always_compact(monkeypatch)
    compact = bounded(graph, route)
    assert isinstance(compact.objective, costs.RouteCost)
    assert as_stored(compact) == as_stored(plain)


@pytest.mark.parametrize("solver", ["learn", "backtrack", "cpsat", "frontier", "lns"])
def test_it_adds_up_the_arcs(monkeypatch, graph, solver):
    always_compact(monkeypatch)
    graph = graph.subgraph(range(6))
    tours = (cycle for cycle in nx.simple_cycles(graph) if len(cycle) == 6)
    best = min(sum(graph[a][b]["weight"] for a, b in pairwise(x + x[:1])) for x in tours)
    assert u.solve(bounded(graph), solver=solver).objective == best


def test_the_terms_come_in_the_order_of_the_edges(graph):
    weights = [{v: data["weight"] for v, data in graph.adj[node].items()} for node in graph]
    edges = graph.edges(data="weight")
    both_ways = [arc for a, b, w in edges for arc in [(a, b, w), (b, a, w)]]
    assert list(costs.arcs_of(weights, graph.is_directed())) == (
        list(edges) if graph.is_directed() else both_ways
    )


def test_a_large_one_has_a_term_for_each_node():
    model = u.Model()
    assert len(u.hamiltonian_cycle(model, nx.complete_graph(100)).cost().args) == 100
