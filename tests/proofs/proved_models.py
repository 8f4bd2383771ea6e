"""The models of the stored proofs. They must never change. Run this file to store new proofs."""

import itertools
from pathlib import Path

import networkx as nx

import unriddle as u
from unriddle.proofs.primitives import LOWERING


def pigeons():
    model = u.Model()
    holes = model.int_array("hole", 5, 0, 3)
    model.add(a != b for a, b in itertools.combinations(holes, 2))
    return model


def values():
    model = u.Model()
    x, back = model.int_array("x", 5, 0, 4), model.int_array("back", 5, 0, 4)
    no_repeats = {
        (last, v): v % 2 for last in (0, 1, 2) for v in range(5) if last != v % 2 or v > 2
    }
    model.add(u.inverse(x, back), u.regular(x, no_repeats, 2, [0, 1]), u.all_different(x))
    model.add(u.table(x[:3], [row for row in itertools.permutations(range(5), 3) if sum(row) % 3]))
    model.add(x[0] * x[1] <= u.element(x, back[2]) + u.maximum(x[3:]), x[0] + x[2] + x[4] == 7)
    return model


def schedule():
    model = u.Model()
    start, lane = model.int_array("start", 5, 0, 20), model.int_array("lane", 5, 0, 2)
    takes, needs, extra = [3, 4, 2, 5, 3], [1, 2, 1, 2, 2], model.bool_var("extra")
    model.add(u.no_overlap(start[:4], takes[:4], present=[True, True, True, extra]))
    model.add(u.cumulative(start, takes, needs, 3), u.no_overlap_2d(start, lane, takes, needs))
    model.minimize(u.maximum(start + takes), sum(start))
    model.prefer(extra, 2)
    return model


def tour():
    model, graph = u.Model(), nx.complete_graph(7)
    places = [0, 3, 4, 50, 54, 59, 100]
    for a, b in graph.edges:
        graph[a][b]["weight"] = abs(places[a] - places[b]) + (a * b) % 5
    model.minimize(u.hamiltonian_cycle(model, graph).cost())
    return model


def loops():
    model = u.Model()
    route = u.simple_cycle(model, nx.grid_2d_graph(3, 4))
    model.add(route.includes((0, 0)), route.includes((2, 3)))
    return model


def pieces():
    model, graph = u.Model(), nx.grid_2d_graph(3, 4)
    sea = model.bool_array("sea", (3, 4))
    model.add(u.connected(graph, sea), u.acyclic(graph, sea))
    model.add(u.component_sizes(graph, {(0, 0): 2, (2, 3): 3}, ~sea, one_each=True))
    model.add(u.component_size(graph, (1, 1), sea) >= 7)
    return model


def squares():
    model = u.Model()
    x, y = model.int_array("x", 3, 0, 3), model.int_array("y", 3, 0, 2)
    model.add(u.no_overlap_2d(x, y, [2, 2, 2], [2, 2, 1]), u.minimum(y) == 1, x[0] == 1, y[2] == 1)
    model.add(u.minimum([x[1], x[2], y[0]]) == 0)
    return model


#: Each with its claim, count and objectives, as CP-SAT finds them.
MODELS = {
    "pigeons": (pigeons, ("unsatisfiable", 0, [])),
    "values": (values, ("solutions", 2, [])),
    "schedule": (schedule, ("optimal", None, [12, 13, 2])),
    "tour": (tour, ("optimal", None, [204])),
    "squares": (squares, ("solutions", 2, [])),
    "loops": (loops, ("solutions", 8, [])),
    "pieces": (pieces, ("solutions", 2, [])),
}

if __name__ == "__main__":
    for name, (build, _) in MODELS.items():
        u.prove(build(), Path(__file__).parent / "specimens" / f"{name}.{LOWERING}.proof.gz")
