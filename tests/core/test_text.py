"""A printed model reads as it was written, and its text means what its expressions do."""

import itertools

import networkx as nx
import pytest

import unriddle as u
from unriddle.core.arithmetic import Element
from unriddle.core.codes import names_in
from unriddle.core.evaluator import Program
from unriddle.core.ratios import nonzero
from unriddle.core.text import LONGEST_TEXT, texts_of
from unriddle.core.walks import postorder, scope
from unriddle.fuzzing.generator import Case


@pytest.mark.parametrize(
    "text",
    [
        "x + 2 * y - z + 1 <= 7",
        "x - y > 3",
        "x >= y",
        "-x // y == x * (y % z)",
        "(x + 1) ** 2 != -(y // z)",
        "((x == 1) & (y < z)) | ~(z == 0)",
        "implies(x == 1, all_different([x, y + 1, abs(z)]))",
        "(x < y) + (y < z) == 1",
    ],
)
def test_an_expression_prints_as_it_was_typed(model, text):
    printed = texts_of([eval(text, {**vars(u), **model.named})])[0]
    assert printed == text.replace("-x // y", "(-x) // y")


@pytest.mark.slow
def test_the_text_of_random_expressions_has_their_value():
    compared = 0
    for case in map(Case, range(300)):
        for node in postorder(case.model.conditions):
            (text,), variables = texts_of([node]), scope(node)
            inner = postorder([node])
            plain = all(type(each).__module__.startswith("unriddle.core.") for each in inner)
            # Python would itself work out whatever has no variable in it.
            constant = any(each.args and not scope(each) for each in inner)
            constant |= any(type(x) is Element and not scope(x.args[0]) for x in inner)
            named = all(case.model.named.get(each.name) is each for each in variables)
            named &= not names_in([node])  # A choice between two names is no term by itself.
            if plain and named and node.args and not constant and len(text) < LONGEST_TEXT:
                again = eval(text, {**vars(u), "nonzero": nonzero, **case.model.named})
                both = Program([node, again], variables)
                every = itertools.product(*(v.domain for v in variables))
                for values in itertools.islice(every, 20):
                    assert len(set(both.evaluate(values))) == 1, text
                compared += 1
    assert compared > 500


def test_a_model_prints_each_part(m):
    x, grid = m.int_var("x", 0, 9), m.bool_array("grid", (2, 3))
    coin, pet = m.int_var("coin", values=[5, 10]), m.enum_dict("pet", ["Ann"], ["cat", "dog"])
    m.add(x > 2, label="large")
    m.add(u.one_of(pet["Ann"], ["dog"]))
    m.maximize(x, -coin)
    m.prefer(grid[0, 1], weight=3, label="lit")
    assert str(m).splitlines() == [
        "Variables:",
        "  x: in 0..9",
        "  grid: 2×3 variables true or false",
        "  coin: in [5, 10]",
        "  pet: a variable for each of ['Ann'], in ['cat', 'dog']",
        "Constraints:",
        "  x > 2  # large",
        "  one_of(pet['Ann'], ['dog'])",
        "Maximise:",
        "  x",
        "  -coin",
        "Prefer:",
        "  grid[0, 1], weight 3  # lit",
    ]
    u.hamiltonian_path(m, nx.path_graph(3))
    assert "route: a route in a graph of 3 nodes" in str(m)


def test_a_deep_expression_that_shares_its_parts_prints_briefly(m):
    term = m.int_var("x", 0, 1)
    for _ in range(5000):
        term = u.maximum([term, term])
    m.add(term == 1)
    assert len(str(m)) < 2 * LONGEST_TEXT
