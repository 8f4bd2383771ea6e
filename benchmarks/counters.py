"""Peers that count: Ganak on a direct CNF encoding, and Graphillion on a graph."""

import itertools
import os

from unriddle.models.keypad import FIRST_DIGITS, HOPS


def exactly_one(literals):
    return [literals, *([-a, -b] for a, b in itertools.combinations(literals, 2))]


def keypad_clauses(n):
    def dials(place, key):
        return 10 * place + key + 1

    clauses = [[dials(0, key) for key in FIRST_DIGITS]]
    for place in range(n):
        clauses += exactly_one([dials(place, key) for key in HOPS])
    for place, key in itertools.product(range(n - 1), HOPS):
        clauses.append([-dials(place, key), *(dials(place + 1, to) for to in HOPS[key])])
    return clauses


def domino_clauses(n):
    cells = list(itertools.product(range(n), repeat=2))
    tiles = [((r, c), to) for r, c in cells for to in ((r + 1, c), (r, c + 1)) if max(to) < n]
    covers = ([number for number, tile in enumerate(tiles, 1) if cell in tile] for cell in cells)
    return [clause for cover in covers for clause in exactly_one(cover)]


def ganak(clauses):
    import pyganak

    def work():
        counter = pyganak.Counter()
        counter.add_clauses(clauses)
        return counter.count()

    return work


def graphillion_cycles(graph):
    os.environ["OMP_NUM_THREADS"] = "1"
    from graphillion import GraphSet

    def work():
        GraphSet.set_universe(sorted(graph.edges))
        return GraphSet.cycles(is_hamilton=True).len()

    return work
