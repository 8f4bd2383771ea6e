"""Published tours, from a copy of TSPLIB; and tours with time windows or precedences."""

import math
import re
from itertools import combinations

import networkx as nx

from unriddle import Model, circuit, element, hamiltonian_cycle

#: All are EUC_2D. They come from different sources, and some are clustered or lie on a lattice.
TOURS = "kroA100 bier127 ch150 d198 kroA200 ts225 pr264 a280 lin318 rd400 fl417 pr439 pcb442 d493"
LARGE_TOURS = "pr1002 u1060 vm1084"
WITH_PRECEDENCES = "ft70.2 kro124p.1 rbg150a"


def on_a_graph(distance):
    roads = nx.Graph()
    pairs = combinations(range(len(distance)), 2)
    roads.add_weighted_edges_from((u, v, distance[u][v]) for u, v in pairs)
    model = Model()
    model.minimize(hamiltonian_cycle(model, roads).cost())
    return model


def by_successors(distance):
    n = len(distance)
    model = Model()
    after = model.int_array("after", n, 0, n - 1)
    model.add(circuit(after))
    model.minimize(sum(element(distance[i], after[i]) for i in range(n)))
    return model


def with_precedences(distance):
    """A path from the first place to the last. -1 says that its column comes before its row."""
    n = len(distance)
    model = Model()
    after, place = model.int_array("after", n, 0, n - 1), model.int_array("place", n, 0, n - 1)
    model.add(circuit(after), after[n - 1] == 0, place[0] == 0)
    model.add(place[after[i]] == place[i] + 1 for i in range(n - 1))
    for i, row in enumerate(distance[1:], 1):
        model.add([place[j] < place[i], after[i] != j] for j in range(1, n) if row[j] < 0)
    model.minimize(sum(element([max(d, 0) for d in distance[i]], after[i]) for i in range(n - 1)))
    return model


def read_cities(path):
    rows = path.read_text().partition("NODE_COORD_SECTION")[2].removesuffix("EOF\n").splitlines()
    places = [tuple(map(float, row.split()[1:])) for row in rows if len(row.split()) == 3]
    return [[int(math.dist(here, there) + 0.5) for there in places] for here in places]


def read_matrix(path):
    size, *numbers = map(int, re.findall(r"-?\d+", path.read_text().partition("_SECTION")[2]))
    return [numbers[row * size : (row + 1) * size] for row in range(size)]


def shortest_known(folder):
    lines = (folder / "bestSolutions.txt").read_text()
    return {name: int(length) for name, length in re.findall(r"(\S+) *: *\[?(?:\d+,)?(\d+)", lines)}
