import enum
import itertools
import random
import shutil
from pathlib import Path

import networkx as nx
import pytest

import unriddle as u
from unriddle.core.walks import substitute
from unriddle.crosscheck.equivalence.race import Race
from unriddle.fuzzing.generator import Case
from unriddle.models.golomb import golomb
from unriddle.models.knight_tour import knight_graph, knight_tour
from unriddle.models.magic_square import magic_square
from unriddle.models.queens import queens
from unriddle.models.sudoku import sudoku

needs_minizinc = pytest.mark.skipif(not shutil.which("minizinc"), reason="it needs MiniZinc")


@pytest.fixture
def no_listing(monkeypatch):
    """Small models would be settled by listing, whatever was wrong with the other methods."""
    monkeypatch.setattr(Race, "_listing", lambda *_: None)
    monkeypatch.setattr(Race, "_counting", lambda *_: None)


@pytest.fixture
def only_listing(monkeypatch):
    monkeypatch.setattr(Race, "_on_claims", lambda *_, **__: ())


def brute_force(model, names):
    """The distinct values that the names have in the solutions, or in the optimal ones."""
    variables = model.variables
    holds = u.evaluator(u.all_of(model.conditions + model.objectives_defined), variables)
    allowed = list(filter(holds, itertools.product(*(x.domain for x in variables))))
    costs = [u.evaluator(cost, variables) for cost in model.costs]
    scores = [[cost(values) for cost in costs] for values in allowed]
    best = min(scores, default=None)
    found = (u.Solution(model, x) for x, y in zip(allowed, scores, strict=True) if y == best)
    return {view(solution, names) for solution in found}


def view(solution, names):
    def plain(name):
        thing, value = solution.model[name], solution[name]
        if not getattr(thing, "closed", False):
            return repr(value)
        edges = itertools.pairwise(value + value[:1])
        return frozenset(edges if thing.directed else map(frozenset, edges))

    return tuple(map(plain, names))


def agrees_with_brute_force(a, b, over=None, expected=None):
    result = u.equivalent(a, b, over)
    first, second = expected or (brute_force(x, result.compared) for x in (a, b))
    assert result.status == ("same" if first == second else "different")
    if not result:
        own, other = (first, second) if result.only_in == "first" else (second, first)
        assert result.witness.model is (a if result.only_in == "first" else b)
        assert view(result.witness, result.compared) in own - other
    return result.status


def fuzzed_pair(seed):
    """A random model; and the same built again, then perhaps rewritten or changed."""
    rng, one, other = random.Random(seed), Case(seed), Case(seed)
    model, rules = other.model, other.model.rules
    for change in rng.sample(range(6), rng.randint(0, 3)):
        place = rng.choice([at for at, rule in enumerate(rules) if not rule.name])  # Not a route's.
        condition = rules[place].condition
        if change == 0:
            condition = condition | other.condition(1).expr
        elif change == 1:
            model.add(other.condition(1).expr | other.condition(2).expr)
        elif change == 2:
            condition = ~(~condition)
        elif change == 3 and not isinstance(parts := condition.decompose(), u.Decomposition | None):
            condition = u.all_of([parts])
        elif change == 4:  # A hidden variable that the rules determine.
            flag = model.bool_var("flag")
            model.add(flag == condition)
            condition = flag
        elif change == 5 and isinstance(x := rng.choice([*model.named.values()]), u.Variable):
            if not x.boolean and x.hi - x.lo < 9:  # One that they may leave free.
                twin = model.int_var("twin", values=x.domain)
                model.add(rng.choice([twin == x, twin <= x, abs(twin - x) <= 1, 2 * twin == 2 * x]))
                (condition,) = substitute([condition], {id(x): twin})
        rules[place] = rules[place]._replace(condition=condition)
    names = [*one.model.named]
    over = rng.sample(names, rng.randint(1, len(names))) if rng.random() < 0.5 else None
    return one.model, model, over


def handmade_pair(seed):
    """Two unrelated models, with other domains and hidden variables, from the textbook's rules."""
    rng = random.Random(seed)

    def build(rng):
        model, top = u.Model(), rng.choice([2, 2, 2, 2, 3])
        xs = [*model.int_array("x", 3, rng.choice([0, 0, 0, 0, 1]), top)]
        h, k = (model.int_var(rng.choice(names), 0, rng.randint(1, 4)) for names in ("hi", "jk"))
        for _ in range(rng.randint(1, 3)):
            (x, y, z), v, w = rng.sample(xs, 3), rng.randint(0, 2), rng.randint(-2, 2)
            rules = [
                u.all_different(xs),
                [a != b for a, b in itertools.combinations(xs, 2)],
                [u.count_of(xs, value) == 1 for value in range(3)],
                [sum(each == value for each in xs) <= 1 for value in range(3)],
                [u.any_of(each == value for each in xs) for value in range(3)],
                [
                    u.count_of(xs, v) >= w,
                    u.count_of(xs, v) < 3,
                    sum(xs) == 3,
                    x != y,
                    x + y + z > v,
                ],
                [
                    x + y == 3 - z,
                    abs(x - y) != v,
                    u.inverse(xs, [y, z, x]),
                    u.inverse([x, y], [h, k]),
                ],
                [w * h == x + y - v, h + k == x, x <= 2 * h, 3 * h < y + k, h * h != z, k < h],
                [
                    u.implies(x == v, h == 1),
                    u.element(xs, h) == v,
                    x // h == k,
                    (h == v) == (y < z),
                ],
            ]
            kind = rng.randrange(len(rules))
            model.add(rules[kind] if kind < 5 else rng.sample(rules[kind], rng.randint(1, 2)))
        return model

    return build(rng), build(rng), ["x"]


def routed_pair(seed):
    """Routes of any kinds, in graphs whose nodes are in different orders."""
    rng = random.Random(seed)
    graph = nx.gnp_random_graph(rng.randint(1, 5), 0.8, seed, directed=rng.random() < 0.3)
    closed = rng.random() < 0.5

    def build():
        model, own, last = u.Model(), type(graph)(), len(graph) - 1
        own.add_nodes_from(rng.sample([*graph], len(graph)))
        own.add_edges_from(edge for edge in graph.edges if rng.random() < 0.96)
        if rng.random() < 0.7 and closed:
            route = u.hamiltonian_cycle(model, own, rng.choice([None, last]))
        elif rng.random() < 0.7 and not closed:
            route = u.hamiltonian_path(model, own, *rng.choice([(0, last), (0, last), (0,), ()]))
        else:
            route = u.simple_cycle(model, own) if closed else u.simple_path(model, own, 0, last)
            model.add(route.includes(node) for node in graph)
        model.add([route.uses(0, last)] if rng.random() < 0.2 else [])
        return model

    pair = build(), build()
    return *pair, None, [{view(x, ["route"]) for x in u.solutions(each)} for each in pair]


@pytest.mark.slow
@pytest.mark.parametrize("make", [fuzzed_pair, handmade_pair, routed_pair])
@pytest.mark.parametrize("methods", ["no_listing", "only_listing"])
def test_random_pairs_agree_with_brute_force(make, methods, request, thorough):
    request.getfixturevalue(methods)
    seeds = range(2000 if thorough else 100 if methods == "no_listing" else 30)
    assert {agrees_with_brute_force(*make(seed)) for seed in seeds} == {"same", "different"}


def pairwise_queens(n, but=None):
    model = u.Model()
    q = model.int_array("q", n, 0, n - 1)
    for i, j in itertools.combinations(range(n), 2):
        model.add(q[i] != q[j], (i, j) == but or abs(q[i] - q[j]) != j - i)
    return model


def boolean_queens(n):
    model = u.Model()
    q, on = model.int_array("q", n, 0, n - 1), model.bool_array("on", (n, n))
    model.add(sum(line) == 1 for line in [*on, *on.T])
    model.add(sum(each.diagonal(k)) <= 1 for each in (on, on[::-1]) for k in range(2 - n, n - 1))
    model.add(q[row] == sum(column * x for column, x in enumerate(on[row])) for row in range(n))
    return model


def dual_queens(n):
    model = queens(n)
    model.add(u.inverse(model["q"], model.int_array("row", n, 0, n - 1)))
    return model


def sudoku_by(rule, units=27):
    model = u.Model()
    grid = model.int_array("grid", (9, 9), 1, 9)
    boxes = [grid[r : r + 3, c : c + 3].flat for r in (0, 3, 6) for c in (0, 3, 6)]
    model.add(rule(unit) for unit in [*grid, *grid.T, *boxes][:units])
    return model


def magic_with_any_total(n):
    model = u.Model()
    square, total = model.int_array("square", (n, n), 1, n * n), model.int_var("total", 0, n**3)
    lines = [*square, *square.T, square.diagonal(), square[::-1].diagonal()]
    model.add(u.all_different(square), (sum(line) == total for line in lines))
    return model


def send_more_with_carries():
    model = u.Model()
    s, e, n, d, m, o, r, y = letters = [model.int_var(letter, 0, 9) for letter in "SENDMORY"]
    carry = [0, *model.int_array("carry", 3, 0, 1), m]
    model.add(u.all_different(letters), s > 0, m > 0)
    for at, (a, b, digit) in enumerate([(d, e, y), (n, r, e), (e, o, n), (s, m, o)]):
        model.add(carry[at] + a + b == digit + 10 * carry[at + 1])
    return model


def tour_from_the_other_corner(n):
    model, graph = u.Model(), nx.Graph([*knight_graph(n, n).edges][::-1])
    u.hamiltonian_cycle(model, graph, name="tour")
    return model


@pytest.mark.parametrize(
    "pair",
    [
        lambda: (queens(30), pairwise_queens(30)),
        lambda: (queens(14), boolean_queens(14)),
        lambda: (queens(30), dual_queens(30)),
        lambda: (
            sudoku(size=9),
            sudoku_by(lambda xs: [u.count_of(xs, v + 1) == 1 for v in range(9)]),
        ),
        lambda: (sudoku(size=9), sudoku_by(lambda xs: [u.all_different(xs), sum(xs) == 45])),
        lambda: (sudoku(size=9), sudoku_by(u.all_different, units=26)),
        lambda: (magic_square(6), magic_with_any_total(6)),
        lambda: (u.load("send-more-money"), send_more_with_carries()),
        lambda: (knight_tour(8, closed=True), tour_from_the_other_corner(8)),
        lambda: (golomb(14), golomb(14)),
    ],
)
def test_textbook_models_are_the_same_without_listing(pair, no_listing):
    assert u.equivalent(*pair()).status == "same"


def test_a_planted_difference_is_found_and_blamed(no_listing):
    result = u.equivalent(queens(20), pairwise_queens(20, but=(3, 17)))
    q = result.witness["q"]
    assert (result.status, result.only_in, abs(q[3] - q[17])) == ("different", "second", 14)
    assert result.breaks.startswith("rising" if q[3] > q[17] else "falling")
    assert not result
    assert "different: only the second" in str(result)
    assert "<svg" in result._repr_html_()
    assert result.to_dict()["witness"] == {"q": q}


def test_hidden_variables_with_wide_ranges_are_not_tried_one_by_one(no_listing):
    a, b, wide = u.Model(), u.Model(), (0, 10**15)
    a.add(a.int_var("x", *wide) + 2 <= a.int_var("z", *wide))
    x, y, z = (b.int_var(name, *wide) for name in "xyz")
    b.add(x < y, y < z)
    result = u.equivalent(a, b)
    assert (result.status, result.ignored) == ("same", {"first": [], "second": ["y"]})
    assert "not compared, in the second: y" in str(result)


def test_a_free_variable_is_tried_only_once_with_each_value(no_listing):
    a, b = u.Model(), u.Model()
    a.add(u.any_of(a.int_array("x", 30, 0, 9) == 7))
    b.add(b.int_array("x", 30, 0, 9)[b.int_var("where", 0, 29)] == 7)
    assert u.equivalent(a, b)
    b.add(b["where"] != 11)
    x = u.equivalent(a, b).witness["x"]
    assert (x.index(7), x.count(7)) == (11, 1)


def test_counts_settle_one_way_round_given_the_other(monkeypatch):
    monkeypatch.setattr(Race, "_listing", lambda *_: None)
    monkeypatch.setattr(Race, "_on_claims", lambda *_, **__: ())
    a = u.Model()
    x = a.int_array("x", 40, 0, 9)
    a.add(sum(x) == 20)
    assert u.equivalent(a, a.restricted(x[0] + x[1] <= 20))


def test_a_value_out_of_range_is_named_and_never_given_to_a_predicate():
    a, b = u.Model(), u.Model()
    a.add(a.int_var("x", 0, 5) != 1)
    b.add(
        u.predicate(
            lambda v: {0: True, 1: False, 2: True, 5: True}[v], b.int_var("x", values=[0, 1, 2, 5])
        )
    )
    result = u.equivalent(a, b)
    assert result.breaks == f"x cannot be {result.witness['x']}"
    assert u.equivalent(a.restricted(a["x"] != 3, a["x"] != 4), b)


def test_a_users_constraint_is_taken_at_its_meaning(m, x):
    class Even(u.Constraint):
        def meaning(self, values):
            return sum(values) % 2 == 0

    assert u.equivalent(m.restricted(Even(x)), m.restricted(sum(x) % 2 == 0))
    assert (
        sum(u.equivalent(m.restricted(Even(x)), m.restricted(sum(x) % 4 == 0)).witness[x]) % 4 == 2
    )


def test_named_values_go_by_name_and_booleans_by_number():
    colour = enum.Enum("colour", "red green blue")
    a, b = u.Model(), u.Model()
    a.add(a.enum_dict("coat", "pq", ["red", "green"])["p"] == "red", a.bool_var("on"))
    coat = b.enum_dict("coat", "qp", [colour.blue, colour.green, colour.red])
    b.add(coat["p"] == colour.red, b.int_var("on", 0, 5) == 1)
    assert u.equivalent(a, b).breaks == "coat['q'] cannot be 'blue'"
    assert u.equivalent(a, b.restricted(coat["q"] != colour.blue))


def test_numbers_as_names_equal_those_numbers():
    a, b = u.Model(), u.Model()
    a.enum_var("x", [10**9, 0, 5])
    b.add(u.one_of(b.int_var("x", 0, 10**9), [0, 5, 10**9]))
    assert u.equivalent(a, b)
    assert u.equivalent(a, b.restricted(b["x"] != 0)).witness["x"] == 0


def test_a_path_may_be_compared_with_an_array():
    a, b = u.Model(), u.Model()
    u.hamiltonian_path(a, nx.path_graph([2, 0, 1]))
    b.add(u.table(b.int_array("route", 3, 0, 2), [(2, 0, 1), (1, 0, 2)]))
    assert u.equivalent(a, b)
    assert u.equivalent(a, b.restricted(b["route"][0] == 1)).witness["route"] == [2, 0, 1]


def test_disjoint_paths_in_graphs_of_another_order():
    def model(edges):
        u.disjoint_paths(model := u.Model(), nx.Graph(edges), [(0, 2), (3, 4)])
        return model

    edges = [*nx.wheel_graph(6).edges]
    assert u.equivalent(model(edges), model(edges[::-1]))
    assert u.equivalent(model(edges), model(edges[1:])).witness["route"][0][:2] == [0, 1]


def test_only_optimal_solutions_count_and_not_the_objectives_values(m, x):
    low, high = m.copy(), m.copy()
    low.minimize(sum(x))
    high.maximize(100 - 2 * sum(x))
    assert u.equivalent(low, high).optimal == ["first", "second"]
    assert u.equivalent(low, high)
    assert u.equivalent(low, m.restricted(x == 0))
    assert u.equivalent(low, m).breaks.startswith("the objective is at its best")
    assert u.equivalent(low.restricted(), m)


def test_over_takes_names_or_variables_of_either(m, x):
    other = u.Model()
    other.add((y := other.int_array("x", 3, 0, 2))[2] == 0)
    assert [bool(u.equivalent(m, other, each)) for each in (x[:2], y[1], y, "x")] == [1, 1, 0, 0]
    assert u.equivalent(m, other, x[:2]).compared == ["x[0]", "x[1]"]


def test_what_cannot_be_compared_is_refused(m, x):
    with pytest.raises(u.ModelError, match="no name: the first has x, and the second has q"):
        u.equivalent(m, queens(4))
    with pytest.raises(u.ModelError, match="not 'on': the first has q, and the second has q, on"):
        u.equivalent(queens(4), boolean_queens(4), "on")
    with pytest.raises(u.ModelError, match="q is a list of 4 in the first, a list of 5 in the"):
        u.equivalent(queens(4), queens(5))
    with pytest.raises(u.ModelError, match="tour is a path in the first, an undirected cycle"):
        u.equivalent(knight_tour(6), knight_tour(6, closed=True))
    with pytest.raises(u.ModelError, match="is not a model"):
        u.equivalent(m, queens)


def test_a_limit_or_a_heuristic_never_gives_a_verdict():
    result = u.equivalent(queens(8), queens(8), time_limit=0)
    assert (str(result), bool(result)) == ("stopped: the time limit was reached", False)
    fewer = queens(6)
    fewer.add(fewer["q"][0] != 0)
    assert u.equivalent(queens(6), fewer)
    assert u.equivalent(queens(6), fewer, solver="random", time_limit=0.3).status == "stopped"


def test_assumed_bounds_give_no_false_verdict():
    def flatzinc(rule):
        Path("a.fzn").write_text(f"var int: x :: output_var;\nconstraint {rule};\nsolve satisfy;")
        with pytest.warns(UserWarning, match="nothing bounds"):
            return u.load("a.fzn")

    natural, same_range, wider = flatzinc("int_le(0, x)"), u.Model(), u.Model()
    same_range.int_var("x", 0, natural["x"].hi)
    wider.int_var("x", 0, 2 * natural["x"].hi)
    for other in same_range, wider:
        result = u.equivalent(natural, other)
        assert (result.status, result.reason[:16]) == ("stopped", "nothing bounds x")
    assert u.equivalent(natural, same_range.restricted(same_range["x"] != 7)).witness["x"] == 7
    assert u.equivalent(flatzinc("int_ne(x, 7)"), flatzinc("int_ne(x, 8)")).status == "different"


@needs_minizinc
@pytest.mark.slow
def test_minizinc_goes_by_position_and_by_name():
    Path("a.mzn").write_text(
        "enum C = {red, green, blue}; array[3..4] of var C: c; var bool: on; var opt 1..2: o;\n"
        "var set of 1..3: s;\nconstraint c[3] < c[4];\nconstraint on -> c[3] = red;\n"
        "constraint not (3 in s);"
    )
    Path("b.mzn").write_text("var set of 1..2: s;")
    a, b = u.load("a.mzn"), u.Model()
    c, on = b.enum_array("c", 2, ["blue", "green", "red"]), b.int_var("on", 0, 1)
    b.enum_var("o", [2, None, 1])
    b.add(u.table(c, [("red", "green"), ("red", "blue"), ("green", "blue")]))
    assert u.equivalent(a, b).breaks == "a.mzn:4: on -> c[3] = red"
    assert u.equivalent(a, b.restricted((on == 0) | (c[0] == "red")))
    assert u.equivalent(a, u.load("b.mzn"))
