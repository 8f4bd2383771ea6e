"""Random models that met faults in MiniZinc 2.6 or Gecode 6.2, or need lowering or safe operands.

Each function fills a model, and returns how many solutions, or optimal ones, plain Python finds.
"""

# ruff: noqa: SIM300 (the order of operands is part of each model)
import networkx as nx

import unriddle as u

AWKWARD = []
awkward = AWKWARD.append


@awkward
def cumulative_as_a_number(model):
    x0 = model.int_var("x0", values=[-4, -3, 1, 2])
    x1 = model.int_var("x1", 0, 2)
    x2 = model.int_var("x2", values=[-3000, -4, 9000, 12000])
    model.bool_var("x3")
    x4 = model.int_var("x4", values=[-3, 4, 5])
    x5 = model.int_var("x5", 0, 0)
    e7 = u.if_then_else(u.all_different([abs(x5), x0], ignoring=[-1, 1]), -x5, x2)
    model.add(e7 < u.cumulative([x5, x1, x2, x4], [0, 2, 1, 1], [2, 1, 2, 1], x0))
    model.add(u.predicate(lambda x: x % 3 != 1, x4))
    return 48


@awkward
def nothing_that_must_differ(model):
    x0 = model.int_var("x0", values=[-2, 0, 1, 6])
    x1 = model.int_var("x1", values=[6, 75, 125])
    x2 = model.int_var("x2", values=[-12000, 0, 1, 5, 6000, 15000])
    model.add(u.any_of([(~(-x1 <= x1)), (x1 <= (x0 % x2))]))
    model.add(x0 != -2)
    model.add(u.all_different([], ignoring=range(-1, 1)))
    return 2


@awkward
def constants_past_a_machine_word(model):
    x0 = model.int_var("x0", -3, -3)
    x1 = model.int_var("x1", -2, 2)
    x2 = model.int_var("x2", -6000, -6000)
    e4 = u.maximum([x1, u.count_of([x2, x0, x1], x0), x1, 10000000000000000000000002])
    e5 = x1 <= x2
    e6 = x1 % x1
    e7 = abs(e6)
    model.add(u.increasing([e4, abs(e5), e7, (x1 + x1 - 9007199254740990)], strict=True))
    model.add(u.lex_less([x2, x0], [u.any_of([(~(e6 != x1)), (e5 <= x1)]), e7, (x2 + x0)]))
    model.add(~(3 <= x2))
    model.add((3 * x0) <= x2)
    return 0


@awkward
def a_power_as_a_start_and_a_capacity(model):
    x0 = model.int_var("x0", 1, 3)
    x1 = model.int_var("x1", -1, 2)
    x2 = model.int_var("x2", 0, 1)
    x3 = model.int_var("x3", 0, 1)
    model.bool_var("x4")
    e6 = x2**x3
    e7 = u.maximum([x2, x0, x1])
    e8 = x2 // e7
    model.add(u.cumulative([e6], [1], [e7], e6))
    model.add((e7 + e8 - x1) != e8)
    return 12


@awkward
def rows_that_differ_as_a_number(model):
    x0 = model.int_var("x0", -4, 1)
    x1 = model.int_var("x1", values=[0, 100])
    x2 = model.bool_var("x2")
    x3 = model.int_var("x3", 1, 3)
    x4 = model.bool_var("x4")
    e6 = -x2
    e7 = u.all_different_rows([[-2, 1], [4, x4], [e6, -1]])
    e8 = u.all_different_rows([[x2, 1], [x4, x0], [x1, x2], [e6, x2], [x3, x3]])
    model.add(u.element([-x0, (x0 - x4)], e6) <= e7)
    model.add(u.all_of([e8, (u.count_of([x3], e7) == ((-2) ** x2))]))
    return 3


@awkward
def undefined_terms_that_must_differ(model):
    x0 = model.int_var("x0", 1, 2)
    x1 = model.int_var("x1", 0, 2)
    x2 = model.int_var("x2", -2, 2)
    x3 = model.int_var("x3", -2, 3)
    x4 = model.bool_var("x4")
    x5 = model.int_var("x5", 0, 0)
    model.add(x2 <= (1 % x3))
    model.add(
        u.all_different(
            [(u.maximum([x0, x2]) % x4), u.element([x0], u.count_of([x1, 3], x2)), 262150]
        )
    )
    model.add(u.all_different([x1, x5, x2], ignoring=[-1, 3]))
    model.add(u.element([x2, x2, x2], x2) < u.count_distinct([x3, x5]))
    return 4


@awkward
def a_count_of_undefined_terms(model):
    x0 = model.int_var("x0", 6, 6)
    x1 = model.int_var("x1", values=[-1, 4, 6])
    x2 = model.bool_var("x2")
    e4 = u.minimum([x1, x0])
    e5 = u.count_of([1, (u.if_then_else((x0 == 3), -1, 5) % e4), 3, x0], (x1 * (x0 // e4)))
    model.add(u.lex_less([x0, x2, -1], [x0, x0, x0]))
    model.add(x1 < e5)
    model.add(x2 == (x2 <= -1))
    model.add(u.any_of([(~u.all_different([x2, -1, 1], ignoring=range(0, 2))), (x1 != 5)]))
    model.minimize(x2)
    return 1


@awkward
def bins_that_may_be_undefined(model):
    x0 = model.int_var("x0", -4, 0)
    x1 = model.int_var("x1", 0, 2)
    e3 = u.count_of([u.minimum([x1, x1, u.count_of([x0, x1, x0], x1), 3])], x0)
    e4 = u.number([3]) // 5
    e5 = u.minimum([e4])
    e6 = u.maximum([-x0, x1, u.count_of([], x1), u.count_distinct([e4, x1])])
    e7 = u.table([x0, x0, x0, x1, x0], [(-1, -1, -1, 0, 3), (0, 1, -1, 3, 1), (2, 1, 0, 2, 2)])
    e8 = u.table([x1, x0], [(a, b) for a in range(-1, 4) for b in range(-1, 4)])
    e9 = u.no_overlap_2d(
        [3, x0, (x0 + x0 - x0), 4, x0],
        [x0, 1, x0, x1, x1],
        [x0, x0, 1, x0, e5],
        [x1, x0, 3, x1, x1],
    )
    model.add(u.all_different([u.count_of([x1], 0), -2, (x0 - x0)]))
    model.add(u.bin_packing([x1, (x1 // e3), e5], [e6, x0, x1], [x0]))
    model.add(u.if_then_else((x1 == -1), 1, x0) <= x0)
    model.add((x0 - x1) == x1)
    model.maximize(
        u.if_then_else(u.all_different([x1, x0]), u.count_distinct([]), u.maximum([x0, x1])),
        (2 * e7 + e8 + 0 * e9 - 3),
    )
    return 0


@awkward
def a_demand_that_may_be_undefined(model):
    x0 = model.int_var("x0", -1, -1)
    x1 = model.int_var("x1", 0, 1)
    e3 = x0 * x0
    model.add(u.any_of([(~(x0 != x0)), (e3 != 67108867)]))
    model.add(u.cumulative([x1, x0], [2, 2], [x1, (x0 ** u.minimum([x1, x1, x0, e3]))], x1))
    return 0


@awkward
def a_circuit_out_of_range(model):
    x0 = model.int_var("x0", 1, 6)
    x1 = model.int_var("x1", 0, 5)
    x2 = model.int_var("x2", 0, 5)
    x3 = model.int_var("x3", -4, -4)
    x4 = model.int_var("x4", -2, -2)
    model.int_var("x5", -4, -4)
    e7 = u.if_then_else(u.circuit([-2, x1, x3, x3, x4]), x1, u.element([x2, x0, x1], x0))
    model.add((x0 + 1) <= e7)
    return 18


@awkward
def a_size_of_a_piece_in_an_objective(model):
    x0, x1, x2 = model.int_var("x0", -2, 0), model.int_var("x1", -1, 2), model.bool_var("x2")
    graph = nx.empty_graph(4)
    graph.add_edges_from([(0, 2), (0, 3), (1, 3), (2, 3)])
    edges = dict(zip(graph.edges, [x2, x2, x2, x1 <= x2], strict=True))
    size = u.component_size(graph, 3, [x0 <= x1, x2, x2, x2 < x1], edges)
    model.add(x2 - 134217725 <= size)
    model.maximize(x1 // u.element([x0, 134217731], size))
    return 6


@awkward
def an_objective_that_divides_by_a_constant_0(model):
    x, y = model.int_var("x", 1, 5), model.int_var("y", 0, 2)
    model.minimize(u.fraction(x, 0) + u.fraction(x, y) + 2, x)
    return 0
