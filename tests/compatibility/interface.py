"""Describes the public interface of whichever Unriddle is imported, as plain data."""

import importlib
import inspect
import json
import shlex
import subprocess
import sys

import networkx as nx
import typer.main

import unriddle as u
from unriddle import cli

COMMANDS = [
    "solve queens 4 --all",
    "solve queens n=3..4",
    "solve golomb 4",
    "solve primes below=20",
    "solve queens 4 --solver exhaustive",
    "solve queens 200 --time-limit 0",
    "count queens 5",
    "count queens 30 --time-limit 0.2",
    "count queens n=-1..0",
    "check queens 4 --solver backtrack --solver exhaustive",
    "sample queens 5 -k 2 --seed 1",
    "unique queens 4",
    "explain sudoku 11..............",
    "generate sudoku size=4 --seed 1",
    "trials knight-tour 5 --runs 3 --solver warnsdorff",
    "trials knight-tour 5 --table",
    "compare queens 4 --solver backtrack --repeats 1",
    "fuzz --models 1 --solver backtrack",
    "list",
    "solvers",
]


def run(*words):
    command = [sys.executable, "-m", "unriddle", *words]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def printed(command):
    """Its exit code, and the path of every key in the JSON that it prints."""
    done = run(*shlex.split(command), "--json")
    paths = {path for line in done.stdout.splitlines() for path in _key_paths(json.loads(line))}
    return {"exit": done.returncode, "keys": " ".join(sorted(paths))}


def _key_paths(value, above=""):
    if isinstance(value, list):
        for each in value:
            yield from _key_paths(each, above)
    elif isinstance(value, dict):
        for key, each in value.items():
            yield above + key
            if key not in ("differences", "histogram"):  # Their keys are data.
                yield from _key_paths(each, f"{above}{key}.")


def flags():
    """For each verb, each of its flags with what it takes."""
    commands = typer.main.get_command(cli.app).commands | {
        "unriddle": typer.main.get_command(cli.app),
        "fzn-unriddle": typer.main.get_command(cli.fzn_app),
    }
    return {
        verb: {flag: _takes(each) for each in command.params for flag in each.opts}
        for verb, command in commands.items()
    }


def _takes(parameter):
    what = "nothing" if getattr(parameter, "is_flag", False) else parameter.type.name
    what = what.replace("text", "str").replace("integer", "int")  # As older Typers call them.
    return what + ", repeated" * parameter.multiple + ", required" * parameter.required


def names():
    """Each public name, with its parameters if it can be called."""
    found = {}
    for module in map(
        importlib.import_module, ["unriddle", "unriddle.pictures", "unriddle.testing"]
    ):
        for name in module.__all__:
            thing = getattr(module, name)
            found[f"{module.__name__}.{name}"] = _parameters(thing)
            if isinstance(thing, type):
                found |= _members(name, thing)
                found |= {f"{name} is a {base.__name__}": None for base in _public_bases(thing)}
    for line in run("list", "--json").stdout.splitlines():
        name = json.loads(line)["name"].replace("-", "_")
        puzzle = getattr(importlib.import_module(f"unriddle.models.{name}"), name)
        found[f"unriddle.models.{name}.{name}"] = _parameters(puzzle)
    for line in run("solvers", "--json").stdout.splitlines():
        found[f"--solver {json.loads(line)['name']}"] = None
    for source, thing in _returned().items():
        found |= _members(source, thing)
    return found


def _returned():
    """Objects whose classes are not exported, by what returns them."""
    model, toured = u.Model(), u.Model()
    grid = model.int_array("grid", (1, 1), 1, 2)
    report = u.check(model, ["backtrack", "exhaustive"])
    comparison = u.compare(model, ["backtrack"], repeats=1)
    return {
        "Model()": model,
        "int_array()": grid,
        "int_var()": grid[0, 0],
        "int_var().domain": grid[0, 0].domain,
        "walk()": u.walk(toured, nx.path_graph(2), 2),
        "solve()": u.solve(model),
        "check()": report,
        "check().solvers[0]": report.solvers[0],
        "unique()": u.unique(model),
        "explain()": u.explain(model),
        "generate()": u.generate(model),
        "trials()": u.trials(toured, "backtrack", 1),
        "compare()": comparison,
        "compare().rows[0]": comparison.rows[0],
        "Dialogue.agent()": u.Dialogue(model).agent(),
        "Job()": u.Job(model),
        "Job().clock": u.Job(model).clock,
        "LimitReached()": u.LimitReached(),
    }


def _members(owner, thing):
    inherited = dir(Exception) + dir(tuple)
    members = [name for name in dir(thing) if name[0] != "_" and name not in inherited]
    members += [name for name in ("count", "index") if hasattr(thing, name)]
    return {f"{owner}.{name}": _parameters(getattr(thing, name)) for name in members}


def _public_bases(kind):
    return [b for b in kind.__mro__[1:-1] if b.__name__ in u.__all__ or b.__module__ == "builtins"]


def _parameters(thing):
    """Such as ["model", "limit=None", "*", "solver=None"]."""
    try:
        signature = inspect.signature(thing)
    except (TypeError, ValueError):
        return None
    bare = [
        each.replace(annotation=each.empty, default=_default(each))
        for each in signature.parameters.values()
    ]
    # A compiled method marks `self` as positional, which it always was in practice.
    return str(inspect.Signature(bare))[1:-1].replace("self, /", "self").split(", ")


def _default(parameter):
    simple = parameter.default is None or isinstance(parameter.default, int | float | str)
    return parameter.default if simple or parameter.default is parameter.empty else ...


def accepts(new, old):
    """Whether every call that fits the `old` parameters fits the `new` ones, and means the same."""
    new, old = [each for each in new or [] if each], [each for each in old or [] if each]
    positional = next((place for place, each in enumerate(old) if each[0] == "*"), len(old))
    added = [each for each in new if each not in old]
    return (
        new[:positional] == old[:positional]
        and set(old) <= set(new)
        and all("=" in each or each[0] == "*" for each in added)
    )
