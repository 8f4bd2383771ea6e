"""Each public function names its parameters and has an example, and every example runs."""

import ast
import dataclasses
import doctest
import functools
import importlib
import inspect
import re
from pathlib import Path

import pytest

import unriddle
from unriddle import fuzzing, pictures, testing
from unriddle.constraints.graphs.route import Route
from unriddle.puzzles import catalogue
from unriddle.recipes.tilings.base import Tiling

PACKAGE = Path(unriddle.__file__).parent
# The methods that users call. Those left out are for back ends, readers and the command line.
METHODS = {
    unriddle.Model: "int_var bool_var int_array bool_array int_dict bool_dict add minimize "
    "prefer enum_var enum_array enum_dict maximize search symmetry copy with_rules restricted "
    "variables_of",
    unriddle.StateSpace: "start goal move copy",
    unriddle.Dialogue: "agent that say report",
    unriddle.Comparison: "load report to_csv plot",
    unriddle.BaseResult: "to_dict pictures paragraphs",
    unriddle.Report: "save",
    unriddle.Array: "of diagonal reshape flatten sum prod mean min max all any map tolist by_index",
    Tiling: "at covered together uses count turns turns_and_flips",
    Route: "at uses includes cost",
    unriddle.Grid: "blank graph corner_graph sides neighbours ray blocks regions rows name label "
    "symmetries cut sight runs orientations shifted",
    unriddle.HexGrid: "hexagon triangle blank parallelogram",
    unriddle.TriangleGrid: "hexagon triangle blank parallelogram",
    unriddle.Steps: "html",
    unriddle.Generated: "picture",
}
PUBLIC = [
    *(
        getattr(module, name)
        for module in (unriddle, fuzzing, pictures, testing)
        for name in module.__all__
    ),
    *(getattr(owner, name) for owner, names in METHODS.items() for name in names.split()),
    *(each for each in catalogue.puzzles().values() if each.__module__.startswith("unriddle.")),
]


def parameters(thing):
    if thing in (unriddle.Expr, unriddle.Variable):  # A model and the operators make these.
        return set()
    if dataclasses.is_dataclass(thing):
        bases = [base for base in thing.__bases__ if dataclasses.is_dataclass(base)]
        own = {field.name for field in dataclasses.fields(thing) if field.name[0] != "_"}
        return own - {field.name for base in bases for field in dataclasses.fields(base)}
    if inspect.isclass(thing) and not {"__init__", "__new__"} & vars(thing).keys():
        return set()
    return set(inspect.signature(thing).parameters) - {"self"}


@pytest.mark.parametrize("thing", PUBLIC, ids=lambda thing: thing.__qualname__)
def test_it_names_its_parameters_and_has_an_example(thing):
    text = docstrings(thing.__module__)[thing.__qualname__]
    described = ", ".join(re.findall(r"^    (\w+(?:, \w+)*): ", text, re.MULTILINE)).split(", ")
    assert parameters(thing) - set(described) == set()
    assert doctest.DocTestParser().get_examples(text)


@functools.cache
def docstrings(module):
    """By qualified name. They are read from the source, since compiling drops them."""

    def within(node, prefix):
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.ClassDef | ast.FunctionDef):
                yield prefix + child.name, ast.get_docstring(child) or ""
                yield from within(child, f"{prefix}{child.name}.")
            else:
                yield from within(child, prefix)

    path = PACKAGE.parent.joinpath(*module.split("."))
    path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    tree = ast.parse(path.read_text("utf-8"))
    return {"": ast.get_docstring(tree) or "", **dict(within(tree, ""))}


def examples(module):
    names, parser = vars(importlib.import_module(module)), doctest.DocTestParser()
    texts = docstrings(module).items()
    tests = [parser.get_doctest(text, names, name, module, 0) for name, text in texts]
    return [test for test in tests if test.examples]


@pytest.mark.parametrize(
    "module",
    [
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        for path in sorted(PACKAGE.rglob("*.py"))
        if ">>> " in path.read_text("utf-8")
    ],
)
def test_the_examples_run(module):
    results = [doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(t) for t in examples(module)]
    assert results and not any(result.failed for result in results)
