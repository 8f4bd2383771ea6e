"""Python that could be taken for something else means what it seems to, or is loud."""

import copy
import dataclasses
import itertools
import operator
import types

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import unriddle as u
from unriddle.models.sort import sort

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

TRIPLES = list(itertools.product(range(3), repeat=3))


@pytest.fixture
def m():
    return u.Model()


@pytest.fixture
def x(m):
    return m.int_array("x", 3, 0, 2)


def found(model):
    return sorted(tuple(solution["x"]) for solution in u.solutions(model))


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, u.Model.copy])
def test_a_copy_is_added_to_apart(m, x, duplicate):
    twin = duplicate(m)
    twin.add(twin["x"][0] == 1)
    twin.bool_var("more")
    assert (u.count(m), u.count(twin)) == (27, 18)


def test_check_projects_on_a_generator(m, x):
    report = u.check(m, ["backtrack", "exhaustive"], over=(v for v in x[:2]))
    assert (report.verdict, report.count) == ("agree", 9)


@pytest.mark.parametrize(
    ("constraint", "expected"), [(u.all_different, 24), (u.all_equal, 4), (u.increasing, 35)]
)
@pytest.mark.parametrize("collect", [list, tuple, iter])
def test_tuples_are_flattened_aloud_and_lists_in_silence(m, constraint, expected, collect):
    a, b = m.int_array("a", 2, 0, 3), m.int_array("b", 2, 0, 3)
    with pytest.warns(UserWarning, match="takes these tuples apart") as caught:
        m.add(constraint(collect(zip(a, b, strict=True))))
    assert caught[0].filename == __file__
    m.add(constraint([[a[0], b[0]], [a[1], b[1]]]))
    assert u.count(m) == expected


@pytest.mark.parametrize(
    "use",
    [
        lambda x, pairs: u.minimum(pairs),
        lambda x, pairs: u.count_of(pairs, 1),
        lambda x, pairs: u.cardinality(pairs, {1: 1}),
        lambda x, pairs: u.one_of(x[0], pairs),
    ],
)
def test_whatever_else_compares_tuples_warns(x, use):
    with pytest.warns(UserWarning, match="tuples"):
        use(x, [(x[0], x[1]), (x[1], x[2])])


def test_the_keys_of_a_mapping_are_not_taken_in_silence(x):
    with pytest.warns(UserWarning, match=r"\.values\(\)"):
        u.all_different(types.MappingProxyType(dict(enumerate(x))))


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        (lambda x, f: u.one_of(x[0] + 4, f), lambda v: v[0] > 0),
        (lambda x, f: u.element(f, x[0])[1] == 8, lambda v: v[0] == 1),
        (lambda x, f: u.table(x[:2] + 5, f), lambda v: v[:2] == (0, 1)),
        (lambda x, f: u.all_of(x[:2] + 6 <= f), lambda v: False),
        (lambda x, f: u.maximum(f) == x[0] + 6, lambda v: v[0] == 2),
    ],
)
@pytest.mark.parametrize("columns", [[0, 1], ["a", "b"], None])
@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_a_data_frame_or_a_matrix_gives_its_values(m, x, rule, holds, columns):
    cells = [[5, 6], [7, 8]]
    m.add(rule(x, pd.DataFrame(cells, columns=columns) if columns else np.matrix(cells)))
    assert found(m) == list(filter(holds, TRIPLES))


def test_a_data_frame_keeps_large_integers_beside_floats(m):
    frame = pd.DataFrame({"large": [2**60 + 1], "float": [3.0]})
    assert list(m.int_var("v", values=frame).domain) == [3, 2**60 + 1]


def test_an_index_that_does_not_count_from_0_is_named(x):
    u.element(pd.Series([4, 5, 6]), x[0])
    with pytest.warns(UserWarning, match="counts from 0"):
        u.element(pd.Series([4, 5, 6], index=[1, 2, 3]), x[0])


@pytest.mark.parametrize(
    "make",
    [lambda items: (each for each in items), lambda items: map(lambda v: v, items), iter],  # noqa: C417
)
@pytest.mark.parametrize(
    ("items", "use"),
    [
        (lambda x: x, lambda m, items: u.all_different(items)),
        (lambda x: x > 0, lambda m, items: m.add(items)),
        (lambda x: x, lambda m, items: m.search(items)),
        (lambda x: x, lambda m, items: u.count(m, over=items)),
        (lambda x: x, lambda m, items: u.predicate(all, items)),
        (lambda x: [1, 2], lambda m, items: u.one_of(m["x"][0], items)),
        (lambda x: [(1, 2, 0)], lambda m, items: u.table(m["x"], items)),
        (lambda x: [0], lambda m, items: u.regular(m["x"], {(0, 1): 0}, 0, items)),
        (lambda x: [0], lambda m, items: u.walk(u.Model(), nx.path_graph(2), 2, starts=items)),
    ],
)
def test_an_iterator_that_was_used_up_is_named(m, x, make, items, use):
    iterator = make(items(x))
    use(m, iterator)
    with pytest.warns(UserWarning, match="an earlier use took its items"):
        use(m, iterator)


def test_a_new_generator_over_a_used_zip_is_named_and_an_empty_one_is_not(m, x):
    pairs = zip(x, x[::-1], strict=True)
    m.add(a <= b for a, b in pairs)
    with pytest.warns(UserWarning, match="an earlier use"):
        m.add(a != b for a, b in pairs)
    m.add((v > 0 for v in []), map(abs, []), u.all_different(v for v in x if False))


class Denier(u.Backend):
    name = "denier"

    def solutions(self, job):
        return iter(())


def test_a_result_is_true_only_for_what_its_name_says(m, x):
    one, none = m.copy(), m.copy()
    one.add(x == 1)
    none.add(x[0] > 2)
    pair, stopped = ["backtrack", "exhaustive"], {"time_limit": 0}
    true = [
        *(u.solve(m), u.solutions(m), u.unique(one), u.check(none, pair), u.explain(none)),
        *(u.trials(m, "backtrack", 1), u.compare(m, pair, repeats=1), u.solve(u.Model()).solution),
    ]
    false = [
        *(u.solve(none), u.solutions(none), u.unique(m), u.unique(none), u.unique(one, **stopped)),
        *(u.check(m, ["backtrack"]), u.check(m, ["backtrack", Denier()], shrink=False)),
        *(u.explain(m, **stopped), u.trials(none, "backtrack", 1)),
        u.compare(m, ["backtrack", Denier()], repeats=1),
        u.compare(m, pair, repeats=1, **stopped),
    ]
    assert [bool(result) for result in true + false] == [True] * len(true) + [False] * len(false)


def test_asking_whether_there_are_solutions_loses_none(m, x):
    listing = u.solutions(m)
    assert listing and listing
    assert sorted(tuple(solution[x]) for solution in listing) == TRIPLES
    (closed := u.solutions(m)).close()
    assert list(closed) == []


@pytest.mark.parametrize(
    ("values", "fault"),
    [([7, 7, 7], r"x\[0\] cannot be 7"), ([1, 2], "2 values for 3"), ([0, 0, 0], "breaks rising")],
)
def test_a_solution_made_by_hand_is_checked(m, x, values, fault):
    m.add(x[0] < x[1], label="rising")
    assert u.Solution(m, [0, 1, 2]) == {"x": [0, 1, 2]}
    with pytest.warns(UserWarning, match=fault):
        assert u.Solution(m, values).assignment == tuple(values)
    with pytest.raises(u.ModelError, match="takes a list"):
        u.Solution(m, {"x": values})


@pytest.mark.parametrize(
    "test",
    [
        lambda v: (e > 0 for e in v),
        lambda v: map(bool, v),
        lambda v: v.sort,
        lambda v: np.array(v) > 0,
    ],
)
@pytest.mark.parametrize("ask", [u.count, u.check])
def test_a_predicate_that_would_always_be_true_is_refused(m, x, test, ask):
    m.add(u.predicate(test, x))
    with pytest.raises(u.ModelError, match="returned"):
        ask(m)


@pytest.mark.parametrize("test", [lambda v: "False", lambda v: [e > 0 for e in v]])
@pytest.mark.parametrize("ask", [u.count, lambda m: u.check(m, ["backtrack", "exhaustive"]).count])
def test_a_predicate_that_returns_text_or_a_list_is_named(m, x, test, ask):
    m.add(u.predicate(test, x))
    with pytest.warns(UserWarning, match="true unless it is empty"):
        assert ask(m) == 27


@pytest.mark.parametrize("test", [lambda v: sum(v) % 2, lambda v: np.sum(v) % 2 == 1])
def test_a_predicate_may_return_a_number(m, x, test):
    m.add(u.predicate(test, x))
    assert found(m) == [v for v in TRIPLES if sum(v) % 2]


def test_a_constraint_that_would_always_be_violated_is_refused(m, x):
    class Positive(u.Constraint):
        def meaning(self, values):
            return all(values)

        def violated(self, values):
            return (value == 0 for value in values)

    m.add(Positive(x))
    with pytest.raises(u.ModelError, match=r"Positive\.violated returned"):
        u.count(m, solver="python-constraint")


@pytest.mark.parametrize(
    "program",
    [
        "for i in range(3): m.add(predicate(lambda v: v == i, x[i]))",
        "m.add(predicate(lambda v: v == i, x[i]) for i in range(3))",
        "def same(v): return v == i\nfor i in range(3): m.add(~predicate(lambda v: same(v), x[i]))",
        "for i in range(3): m.add(predicate(lambda v: any(v == i for _ in 'a'), x[i]))",
    ],
)
@pytest.mark.parametrize("ask", [u.solve, u.unique, lambda m: u.export(m, "flatzinc")])
def test_a_loop_variable_that_a_predicate_reads_late_is_named(m, x, program, ask):
    exec(program, {"m": m, "x": x, "predicate": u.predicate})
    with pytest.warns(UserWarning, match="reads i, which has changed.*i=i"):
        ask(m)


def test_a_predicate_that_keeps_its_own_values_is_left_in_peace(m, x):
    calls = 0

    def counted(v):
        nonlocal calls
        calls += 1
        return v >= least

    for i in range(3):
        m.add(u.predicate(lambda v, i=i: v == i, x[i]), u.predicate(counted, x[i]))
    least = 0
    assert found(m) == found(m) == [(0, 1, 2)]


@dataclasses.dataclass
class Record:
    values: list


class Plain:
    def __init__(self, values):
        self.values = values


@pytest.mark.parametrize(
    ("wrap", "unwrap", "grow"),
    [
        (list, list, lambda held: held.append(9)),
        (set, list, lambda held: held.add(9)),
        (lambda v: ({"k": v},), lambda held: held[0]["k"], lambda held: held[0]["k"].append(9)),
        (np.array, list, lambda held: held.fill(0)),
        (nx.empty_graph, list, lambda held: held.add_node(9)),
        (Record, lambda held: held.values, lambda held: held.values.append(9)),
        (Plain, lambda held: held.values, lambda held: held.values.append(9)),
        (iter, list, lambda held: None),
    ],
)
def test_a_specialist_answers_for_the_arguments_that_made_the_model(wrap, unwrap, grow):
    @u.puzzle
    def pick(choices):
        model = u.Model()
        model.int_var("v", values=unwrap(choices))
        return model

    @u.specialist(pick, task="count")
    def by_length(choices):
        return len(set(unwrap(choices)))

    model = pick(held := wrap([1, 2, 3]))
    grow(held)
    assert u.count(model) == 3


def test_an_argument_known_by_its_identity_reaches_a_specialist_as_itself():
    board = Plain([nx.path_graph(2), np.arange(3)])

    @u.puzzle
    def anything(given):
        return u.Model()

    @u.specialist(anything, task="count", name="same")
    def same(given):
        return int(given is board)

    assert u.count(anything(board), solver="same") == 1


def test_sort_answers_for_its_own_list():
    model = sort(values := [3, 1, 2])
    values.append(0)
    result = u.solve(model)
    assert (result.solver, result.solution["sorted"]) == ("bucket-sort", [1, 2, 3])


WEIGHTS = np.array([3, -1, 2])
SQUARE = np.arange(9).reshape(3, 3)


@pytest.mark.parametrize(
    "formula",
    [
        *(lambda x: np.all(x > 0), lambda x: np.any(x > 1), lambda x: (x > 0).all()),
        *(lambda x: np.all(SQUARE - 2 * x > 0, axis=0), lambda x: np.equal(SQUARE, x).any(axis=1)),
        *(lambda x: np.abs(x - 1), lambda x: np.abs(x[0] - 1), np.square),
        *(lambda x: WEIGHTS @ x, lambda x: x @ [3, -1, 2], lambda x: x @ x),
        *(lambda x: SQUARE @ x, lambda x: x @ SQUARE, lambda x: SQUARE @ (SQUARE * x)),
        *(lambda x: np.dot(WEIGHTS, x), np.sum, lambda x: np.mod(WEIGHTS, x + 1)),
        *(lambda x: np.subtract(WEIGHTS, x), lambda x: np.less(x, WEIGHTS)),
        lambda x: operator.lt(WEIGHTS, x[0]),
        *(lambda x: np.logical_and(x > 0, WEIGHTS > 0), lambda x: np.logical_not(x > 0)),
        lambda x: np.concatenate([x, x[::-1]]).tolist(),
        lambda x: np.array([x[0], x[2]]).sum(),
    ],
)  # fmt: skip
def test_numpy_functions_mean_what_they_do_on_numbers(m, x, formula):
    for solution in u.solutions(m):
        assert solution[formula(x)] == np.array(formula(np.array(solution[x]))).tolist()


@pytest.mark.parametrize(
    ("formula", "advice"),
    [
        (lambda x: SQUARE[0, x[0]], r"element\(costs\[0\], x\)"),
        (lambda x: WEIGHTS[x[0]], "element"),
        (lambda x: WEIGHTS[x], "element"),
        (np.max, r"maximum\(xs\)"),
        (lambda x: np.minimum(x, 1), r"minimum\(\[a, b\]\)"),
        (np.prod, "math.prod"),
        (np.sqrt, "sqrt cannot"),
        (np.all, "compare it"),
        (lambda x: WEIGHTS / x, "//"),
        (lambda x: WEIGHTS[:2] @ x, "shapes"),
        (lambda x: np.add(WEIGHTS, x, out=WEIGHTS), r"a = a \+ x"),
    ],
)
def test_what_numpy_cannot_do_gets_advice(x, formula, advice):
    with pytest.raises(u.ModelError, match=advice):
        formula(x)


@pytest.mark.parametrize("sign", ["add", "sub", "mul", "floordiv", "mod", "lt", "ge", "eq", "ne"])
def test_a_numpy_number_on_the_left_is_a_number(x, sign):
    apply = getattr(operator, sign)
    for ours in x[0] + 1, x + 1:
        assert repr(apply(np.int64(2), ours)) == repr(apply(2, ours))
