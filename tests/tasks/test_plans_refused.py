"""Every verb and option either works on a state space, or says that it does not apply.

They are found by their signatures, so a new one fails here until it does the one or the other.
"""

import inspect
import pkgutil
import re
import sys
from pathlib import Path

import pytest
import spaces
from spaces import counter

import unriddle as u
from unriddle import cli as command_line
from unriddle.terminal import verbs
from unriddle.terminal.verb import Verb

REFUSAL = "does not apply to a state space"
WORKING = {"solve", "solutions", "count", "unique", "sample"}
WORKING |= {"hint", "reachable", "check", "compare"}
#: These only declare variables and rules, or hold a model for a back end.
MODELLING = {"Job", "Plan", "walk", "disjoint_paths", "tiling", "partition"}
MODELLING |= {f"{x}_{y}" for x in ("hamiltonian", "simple") for y in ("path", "cycle")}
#: A value for each option that has no meaning here, and for each required parameter.
REFUSED = {"over": "n", "by": "n", "start_from": {}, "checkpoint": "file"}
REFUSED |= dict.fromkeys(["prove", "marginals", "up_to_symmetry"], True)
REQUIRED = {"term": "n", "path": "file", "to": "flatzinc", "values": [1], "b": u.Model()}
#: The options that mean for plans what they do for any solutions.
HARMLESS = {"solver", "solvers", "time_limit", "seed", "workers", "executor", "stats", "limit", "k"}
HARMLESS |= {"known", "assume", "on_solution", "shrink", "task", "repeats", "memory_limit", "seeds"}
HARMLESS |= {"suite", "versus", "store", "on_instance"}


def parameters_of(name):
    try:
        return list(inspect.signature(getattr(u, name)).parameters.values())
    except ValueError:  # A subclass of a built-in type.
        return []


TAKING_A_MODEL = {
    name: found[1:]
    for name in sorted(set(u.__all__) - MODELLING)
    if (found := parameters_of(name)) and re.search(r"\b(Model|StateSpace)\b", str(found[0]))
    if name not in ("puzzle", "Generated")
}


@pytest.mark.parametrize("name", [*sorted(TAKING_A_MODEL.keys() - WORKING), "booklet"])
def test_a_function_that_does_not_apply_says_so(name):
    required = [REQUIRED[x.name] for x in parameters_of(name)[1:] if x.default is x.empty]
    with pytest.raises(u.ModelError, match=f"^{name} {REFUSAL}: it has plans, so ask for solve"):
        getattr(u, name)(counter(), *required)
    assert not Path("file").exists()


def test_either_side_of_an_equivalence_is_refused():
    with pytest.raises(u.ModelError, match=REFUSAL):
        u.equivalent(u.Model(), counter())


@pytest.mark.parametrize("name", sorted(WORKING))
def test_an_option_that_does_not_apply_says_so(name):
    for option in {each.name for each in TAKING_A_MODEL[name]} - HARMLESS:
        with pytest.raises(u.ModelError, match=f"^{option}= {REFUSAL}: leave it out"):
            getattr(u, name)(counter(), **{option: REFUSED[option]})


def test_a_specialist_is_refused():
    own = u.puzzle(counter.build)
    u.specialist(own, "count", "formula")(lambda: 2)
    for ask in lambda: u.count(own(), solver="formula"), lambda: u.check(own()):
        with pytest.raises(u.ModelError, match=f"@specialist {REFUSAL}"):
            ask()


def commands():
    for module in pkgutil.iter_modules(verbs.__path__, f"{verbs.__name__}."):
        for thing in vars(pkgutil.resolve_name(module.name)).values():
            if inspect.isclass(thing) and issubclass(thing, Verb) and thing is not Verb:
                yield module.name.rpartition(".")[2], {x.name for x in thing.parameters()}


def command_lines():
    required = {"export": "--to text", "prove": "-o file", "verify": "--proof file"}
    typed = {name: f"--{name.replace('_', '-')}" for name in [*REFUSED, "same_as"]}
    values = {"over": "n", "by": "n", "checkpoint": "file", "same_as": "queens"}
    yield "trials", "trials --table"
    for name, options in commands():
        if name not in WORKING:
            yield name, f"{name} {required.get(name, '')}"
        for option in sorted(options & typed.keys()) if name in WORKING else ():
            yield typed[option], f"{name} {typed[option]} {values.get(option, '')}"


@pytest.mark.parametrize(("subject", "typed"), list(command_lines()))
def test_a_command_or_its_option_says_so(subject, typed, capsys, monkeypatch):
    verb, *words = typed.split()
    monkeypatch.setattr(sys, "path", sys.path.copy())
    with pytest.raises(SystemExit) as end:
        command_line.program(verb)([verb, f"{spaces.__file__}:counter", *words])
    out, err = capsys.readouterr()
    assert (end.value.code, out) == (2, "") and f"error: {subject} {REFUSAL}" in err
    assert not Path("file").exists()
