"""Our solutions of a MiniZinc model are those that Gecode gives through MiniZinc, in its JSON."""

import json
import subprocess
import warnings
from pathlib import Path

import pytest
from samples import minizinc_version, needs_minizinc

import unriddle as u
from unriddle.tasks._plain import plain

pytestmark = needs_minizinc

ENUMS = "enum C = {R, G, B}; enum P = {Ann, Bo};\n"


def models():
    needed = (2, 6)
    lines = Path(__file__).with_name("minizinc_models.txt").read_text("utf-8").splitlines()
    for number, line in enumerate(lines, 1):
        if line.startswith("% since"):
            needed = tuple(map(int, line.removeprefix("% since").split(".")))
        elif line and not line.startswith("%"):
            yield pytest.param(line, needed, id=f"line {number}")


def canonical(text):
    """As text again, since Python takes true for 1."""
    return json.dumps(json.loads(text), sort_keys=True)


@pytest.mark.slow
@pytest.mark.parametrize(("text", "needed"), list(models()))
def test_the_solutions_are_gecodes(text, needed):
    if minizinc_version() < needed:
        pytest.skip("this needs MiniZinc {}.{}".format(*needed))
    Path("m.mzn").write_text(ENUMS + text, "utf-8")
    command = ["minizinc", "--solver", "gecode", "-G", "std", "-a", "--output-mode", "json"]
    done = subprocess.run([*command, "m.mzn"], capture_output=True, encoding="utf-8", check=True)
    *printed, end = done.stdout.split("----------\n")
    assert end.strip() == ("==========" if printed else "=====UNSATISFIABLE=====")
    with warnings.catch_warnings(record=True, action="always") as heard:
        model = u.load("m.mzn")
    found = [canonical(json.dumps(plain(solution))) for solution in u.solutions(model)]
    assert sorted(found) == sorted(map(canonical, printed))
    assert u.count(model) == u.marginals(model).total == len(printed)
    assert not [each for each in heard if "unriddle" in str(each.message)]


def test_there_are_a_hundred_for_the_oldest_version():
    assert sum(each.values[1] == (2, 6) for each in models()) >= 100
