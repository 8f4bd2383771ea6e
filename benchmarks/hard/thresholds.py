"""Random problems, near the density at which solutions vanish."""

from itertools import combinations, product

from unriddle import Model, table

from .family import Family


def random_graph(rng, n, degree, colours):
    edges = rng.sample(list(combinations(range(n), 2)), round(n * degree / 2))
    return {"n": n, "colours": colours, "edges": sorted(edges)}


def colouring(n, colours, edges):
    """The ends of each edge differ in colour."""
    model = Model()
    colour = model.int_array("colour", n, 0, colours - 1)
    model.add(colour[a] != colour[b] for a, b in edges)
    a, b = edges[0]
    model.add(colour[a] == 0, colour[b] == 1)  # The colours are all alike.
    return model


def random_tables(rng, n, values, constraints):
    """Each table allows half of the triples: `n * log2(values)` tables are the threshold."""
    triples = list(product(range(values), repeat=3))
    return {
        "n": n,
        "values": values,
        "scopes": [rng.sample(range(n), 3) for _ in range(constraints)],
        "allowed": [sorted(rng.sample(triples, len(triples) // 2)) for _ in range(constraints)],
    }


def tables(n, values, scopes, allowed):
    model = Model()
    x = model.int_array("x", n, 0, values - 1)
    for scope, rows in zip(scopes, allowed, strict=True):
        model.add(table([x[i] for i in scope], rows))
    return model


COLOURING = Family(random_graph, colouring)
TABLES = Family(random_tables, tables)
