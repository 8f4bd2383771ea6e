"""Random models that need search, a family for each of `learn`'s propagators.

A family fills in a model, and returns a plain test by which brute force finds its solutions.
"""

import itertools
import random

import networkx as nx

import unriddle as u
from unriddle.fuzzing import meanings


def variables(model, rng, count, values, each):
    """Each has some of the values."""
    return [
        model.int_var(f"x{len(model.variables)}", values=rng.sample(values, each))
        for _ in range(count)
    ]


def alike(model, xs, rule):
    """A rule that reads the same on variables and on numbers."""
    model.add(rule(*xs))
    return lambda *values: all(rule(*values))


def sums(model, rng):
    rows = [[rng.choice([-5, -2, -1, 1, 1, 3]) for _ in range(5)] for _ in range(3)]

    def rule(*xs):
        a, b, c = (sum(w * x for w, x in zip(row, xs, strict=True)) for row in rows)
        return [a <= 6, (b >= 2) | (c == 1), a + b != 3]

    return alike(model, variables(model, rng, 5, range(-3, 6), 3), rule)


def precedences(model, rng):
    gaps = [(*rng.sample(range(4), 2), rng.randint(1, 400), rng.randint(1, 400)) for _ in range(5)]
    xs = variables(model, rng, 4, range(2000), 7)
    return alike(
        model, xs, lambda *x: [(x[i] + a <= x[j]) | (x[j] + b <= x[i]) for i, j, a, b in gaps]
    )


def products(model, rng):
    least = rng.choice([-6, 0])
    xs = variables(model, rng, 4, range(least, 9), 8)
    return alike(model, xs, lambda a, b, c, d: [a * b >= c * d + 3, a * c <= 12, d * d >= b + 4])


def extremes(model, rng):
    xs = variables(model, rng, 6, range(7), 4)
    model.add(u.maximum(xs[:4]) == xs[4], u.minimum(xs[1:5]) + 1 >= xs[5], u.minimum(xs) <= 2)
    return lambda *x: max(x[:4]) == x[4] and min(x[1:5]) + 1 >= x[5] and min(x) <= 2


def lookups(model, rng):
    i, j = model.int_var("i", 0, 2), model.int_var("j", 0, 3)
    xs, costs = variables(model, rng, 4, range(8), 4), rng.choices(range(9), k=12)
    model.add(u.element(xs, j) + u.element(costs, 4 * i + j) == u.element(xs[1:], i) + 3)
    return lambda i, j, *x: x[j] + costs[4 * i + j] == x[1 + i] + 3


def distinct(model, rng):
    xs, total = variables(model, rng, 6, range(7), 4), rng.randint(6, 12)
    model.add(u.all_different(xs), sum(xs[:3]) == total, u.all_different([xs[0] + 1, xs[4], xs[5]]))
    return lambda *x: len(set(x)) == 6 and sum(x[:3]) == total and x[0] + 1 not in x[4:]


def distinct_with_givens(model, rng):
    """What one rule's givens leave may be a given of the next, or nothing at all."""
    xs = variables(model, rng, 3, range(9), 1) + variables(model, rng, 4, range(9), 3)
    rules = [[(i, rng.randint(-1, 1)) for i in rng.sample(range(7), 4)] for _ in range(3)]
    model.add(u.all_different([xs[i] + shift for i, shift in rule]) for rule in rules)
    return lambda *x: all(len({x[i] + shift for i, shift in rule}) == 4 for rule in rules)


def distinct_and_wide(model, rng):
    """The last has too many values to list, until a sum has its say."""
    xs = [model.int_var(f"x{i}", lo := rng.randint(0, 3), lo + rng.randint(1, 3)) for i in range(5)]
    model.add(u.all_different([*xs, 3000 * (xs[0] - xs[1]) + xs[2] + 1]))
    return lambda *x: len({*x, 3000 * (x[0] - x[1]) + x[2] + 1}) == 6


def tables(model, rng):
    xs, tests = variables(model, rng, 5, range(5), 4), []
    for width in 2, 3, 3:
        places = rng.sample(range(5), width)
        rows = [row for row in itertools.product(range(5), repeat=width) if rng.random() < 0.4]
        model.add(u.table([xs[place] for place in places], rows))
        tests.append((places, rows))
    return lambda *x: all(tuple(x[place] for place in places) in rows for places, rows in tests)


def automata(model, rng):
    moves = {(s, v): rng.randrange(4) for s in range(4) for v in range(3) if rng.random() < 0.85}
    xs = model.int_array("x", 7, 0, 2)
    model.add(u.regular(xs, moves, 0, [1, 2]), u.regular(xs[::-1], moves, 1, [0, 2]))

    def ends(state, values):
        for value in values:
            state = moves.get((state, value))
        return state

    return lambda *x: ends(0, x) in (1, 2) and ends(1, x[::-1]) in (0, 2)


def is_one_cycle(*after):
    visits = list(itertools.accumulate(after, lambda node, _: after[node], initial=0))
    return len(set(visits)) == len(after) and visits[-1] == 0


def circuits(model, rng):
    model.add(u.circuit(variables(model, rng, 7, range(7), 4)))
    return is_one_cycle


def bridged_circuits(model, rng):
    """Two triangles, with a few arcs between them."""
    after = []
    for node in range(6):
        own, other = (range(3), range(3, 6)) if node < 3 else (range(3, 6), range(3))
        heads = {*own, *rng.sample(other, rng.randint(1, 2))} - {node}
        after.append(model.int_var(f"after{node}", values=heads))
    model.add(u.circuit(after))
    model.search(after[:3], "largest", "split")
    return is_one_cycle


def inverses(model, rng):
    xs, ys = variables(model, rng, 4, range(4), 3), variables(model, rng, 4, range(4), 3)
    model.add(u.inverse(xs, ys))
    return lambda *x: all(x[4 + x[i]] == i for i in range(4))


def peak(starts, durations, demands):
    tasks = list(zip(starts, durations, demands, strict=True))
    return max(sum(need for s, d, need in tasks if s <= moment < s + d) for moment in starts)


def one_machine(model, rng):
    starts = [model.int_var(f"s{i}", lo := rng.randint(0, 7), lo + 7) for i in range(4)]
    fixed = rng.choices(range(2, 5), k=3)
    model.add(u.no_overlap(starts, [*fixed, model.int_var("d", 2, 3)]))
    return lambda *x: peak(x[:4], [*fixed, x[4]], [1] * 4) == 1


def optional_tasks(model, rng):
    starts = [model.int_var(f"s{i}", lo := rng.randint(0, 3), lo + 3) for i in range(4)]
    present, fixed = model.bool_array("on", 3), rng.choices(range(1, 4), k=3)
    model.add(u.no_overlap(starts, [*fixed, model.int_var("d", 2, 3)], present=[*present, True]))
    return lambda *x: peak(x[:4], [*fixed, x[7]], [*x[4:7], 1]) == 1


def rectangles(model, rng):
    xs, ys = model.int_array("x", 3, 0, 2), model.int_array("y", 3, 0, 2)
    widths, heights = rng.choices(range(1, 3), k=3), rng.choices(range(1, 4), k=2)
    model.add(u.no_overlap_2d(xs, ys, widths, [*heights, model.int_var("h", 1, 2)]))
    return lambda *x: meanings.no_overlap_2d(x[:3], x[3:6], widths, [*heights, x[6]])


def one_machine_in_pairs(model, rng):
    starts = [model.int_var(f"s{i}", lo := rng.randint(0, 6), lo + 8) for i in range(4)]
    pairs = list(itertools.combinations(enumerate(rng.choices(range(2, 5), k=4)), 2))
    return alike(
        model,
        starts,
        lambda *s: [(s[i] + a <= s[j]) | (s[j] + b <= s[i]) for (i, a), (j, b) in pairs],
    )


def one_resource(model, rng):
    starts = [model.int_var(f"s{i}", lo := rng.randint(0, 3), lo + 3) for i in range(4)]
    length, need, most = (
        model.int_var("d", 0, 3),
        model.int_var("r", 0, 2),
        model.int_var("c", 2, 3),
    )
    lengths, needs = rng.choices(range(1, 5), k=3), rng.choices(range(1, 3), k=3)
    model.add(u.cumulative(starts, [*lengths, length], [need, *needs], most))
    return lambda *x: peak(x[:4], [*lengths, x[4]], [x[5], *needs]) <= x[6]


def on_a_graph(model, rng, rule, plain):
    """A few Booleans, or their negations, choose its nodes and edges; one says that it holds."""
    graph, xs = nx.gnm_random_graph(7, 10, rng.randrange(1000)), model.bool_array("x", 9)
    size, places = model.int_var("size", 0, 4), rng.sample(range(8), 8) + rng.sample(range(8), 2)
    signs = [rng.random() < 0.7 for _ in places]
    keys = graph.edges if rng.random() < 0.5 else graph
    chosen = {
        k: xs[at] if sign else ~xs[at] for k, at, sign in zip(keys, places, signs, strict=False)
    }
    model.add(rule(graph, size, xs[8], **{"nodes" if keys is graph else "edges": chosen}))

    def holds(*x):
        taken = [k for k, at, sign in zip(keys, places, signs, strict=False) if x[at] == sign]
        part = graph.subgraph(taken) if keys is graph else nx.create_empty_copy(graph)
        part = part if keys is graph else nx.compose(part, nx.Graph(taken))
        return plain(part, list(nx.connected_components(part)), x[9], x[8])

    return holds


def one_piece(model, rng):
    return on_a_graph(
        model,
        rng,
        lambda graph, size, flag, **x: [u.implies(flag, u.connected(graph, **x)), size == 0],
        lambda part, pieces, size, flag: size == 0 and (len(pieces) < 2 or not flag),
    )


def no_cycle(model, rng):
    return on_a_graph(
        model,
        rng,
        lambda graph, size, flag, **x: [u.implies(flag, u.acyclic(graph, **x)), size == 0],
        lambda part, pieces, size, flag: size == 0 and not (flag and nx.cycle_basis(part)),
    )


def piece_sizes(model, rng, one_each=False):
    def rule(graph, size, flag, **x):
        return u.component_sizes(graph, {0: size, 3: 3 + flag}, **x, one_each=one_each)

    def plain(part, pieces, size, flag):
        if one_each and any(len(piece & {0, 3}) != 1 for piece in pieces):
            return False
        return [sum(len(each) for each in pieces if n in each) for n in (0, 3)] == [size, 3 + flag]

    return on_a_graph(model, rng, rule, plain)


def rooted_pieces(model, rng):
    return piece_sizes(model, rng, one_each=True)


def one_cycle(model, rng):
    graph = nx.gnm_random_graph(6, 8, rng.randrange(1000))
    route = u.simple_cycle(model, graph)
    cycles = {tuple(route.values_for(cycle)) for cycle in nx.simple_cycles(graph)}
    return lambda *x: x in cycles


def in_order(model, rng):
    """Lists of unequal length, which share a variable."""
    xs, cut = variables(model, rng, 7, range(-1, 3), 3), rng.choice([2, 3])
    model.add(u.lex_leq(xs[:3], xs[3 : 3 + cut]), u.lex_less(xs[4:], [xs[2], xs[0], 1]))
    return lambda *x: x[:3] <= x[3 : 3 + cut] and x[4:] < (x[2], x[0], 1)


def first_appearances(model, rng):
    xs, values = variables(model, rng, 7, range(4), 3), rng.sample(range(4), 3)
    model.add(u.value_precedence(xs, values), sum(xs[:4]) >= 5)
    return lambda *x: meanings.value_precedence(x, values) and sum(x[:4]) >= 5


def strided_lookups(model, rng):
    """The index is a multiple of a variable, as that of a table's column is."""
    i, xs = (
        model.int_var("i", values=rng.sample(range(5), 4)),
        variables(model, rng, 4, range(6), 3),
    )
    cells, (scale, offset) = rng.choices(range(4), k=15), rng.choice([(3, 1), (-2, 9)])
    model.add(u.element([xs[cell] for cell in cells], scale * i + offset) >= i + 1, i != xs[0])
    return lambda i, *x: x[cells[scale * i + offset]] >= i + 1 and i != x[0]


FAMILIES = [
    sums, precedences, products, extremes, lookups, distinct, distinct_with_givens,
    distinct_and_wide, tables, automata, circuits, bridged_circuits, inverses, one_machine,
    one_machine_in_pairs, one_resource, one_piece, no_cycle, piece_sizes, rooted_pieces, one_cycle,
    optional_tasks, rectangles, in_order, first_appearances, strided_lookups,
]  # fmt: skip


def instance(family, seed):
    model, rng = u.Model(), random.Random(seed)
    holds = family(model, rng)
    if seed % 2:
        shuffled = rng.sample(model.variables, len(model.variables))
        model.search(shuffled, "input_order", rng.choice(["split", "max", "random"]))
    return model, holds


def solutions_of(model, holds):
    return [x for x in itertools.product(*(v.domain for v in model.variables)) if holds(*x)]


#: Where each propagator is at work.
AT_WORK = {
    "AtMostOne": circuits,
    "Connectivity": one_piece,
    "Difference": precedences,
    "Disjunctive": one_machine,
    "Element": lookups,
    "Forest": no_cycle,
    "HallIntervals": distinct_and_wide,
    "Matching": distinct,
    "Minimum": extremes,
    "Paths": circuits,
    "Product": products,
    "Reachability": bridged_circuits,
    "Regions": piece_sizes,
    "Sum": sums,
    "Timetable": one_resource,
}
#: Likewise for those that a search has only if it writes no proof.
AT_WORK_WITHOUT_A_PROOF = {"FirstAppearance": first_appearances, "Lexicographic": in_order}
