"""A user's program passes `mypy --strict`, and what it gets from us has a type."""

import re
import subprocess
import sys
from pathlib import Path

import unriddle

PROGRAM = """
import unriddle as u

model = u.Model()
x, flag = model.int_var("x", 0, 9), model.bool_var("flag")
row, grid = model.int_array("row", 3, 0, 2), model.bool_array("grid", (2, 3))
colour = model.enum_var("colour", ["red", "green"])
week = model.enum_array("week", (2, 3), ["on", "off"])
pet, age = model.enum_dict("pet", "ab", ["cat", "dog"]), model.int_dict("age", "ab", 0, 9)
model.add(u.all_different(row, ignoring=[0]), u.cardinality(week[0], {"on": range(1, 3)}))
model.add(u.no_overlap(row, [1, 1, 1], present=grid[0]), u.lex_less(grid[0], grid[1]))
model.add(u.cumulative(row, row, row, 4, present=week[1] == "on"), sum(row) <= x)
model.add(u.value_precedence(pet.values(), ["cat", "dog"]), u.implies(flag, colour != "red"))
model.add(u.no_overlap_2d(row, row, [1] * 3, [1] * 3), u.bin_packing(row, [1] * 3, [1] * 3))
model.prefer(week[0, 1] == "off", weight=2, label="rest")
model.minimize(u.count_distinct(row), -x)


def is_enough(found: u.Result) -> bool:
    return found.objective == found.bound


result = u.solve(model, start_from={"x": 3}, assume=[x > 2], on_solution=is_enough, workers=1)
assert result.solution is not None
solution = result.solution
texts: list[str] = [each.text for each in u.violations(model, solution)]
"""
STATUSES = "solved", "optimal", "unsatisfiable", "stopped"
TYPES = {
    "result": "Result",
    "result.status": " | ".join(f"Literal[{each!r}]" for each in STATUSES),
    "result.bound": "int | None",
    "result.objectives": "list[int]",
    "result.broken": "list[str]",
    **dict.fromkeys(["x", "flag", "row[0]", "grid[0, 1]", "grid[:, 1][0]", "age['a']"], "Variable"),
    **dict.fromkeys(["colour", "week[0, 1]", "week.T[0][1]", "pet['a']"], "EnumTerm[str]"),
    "colour == 'red'": "Expr",
    "solution[x]": "int",
    "solution[colour]": "str",
    "solution[grid]": "list[list[int]]",
    "solution[week]": "list[list[str]]",
    "solution[pet]['a']": "str",
}


def test_a_program_with_the_modelling_names_is_strictly_typed(monkeypatch):
    Path("plan.py").write_text(PROGRAM)
    subprocess.run([sys.executable, "plan.py"], check=True)
    Path("plan.py").write_text(PROGRAM + "".join(f"reveal_type({each})\n" for each in TYPES))
    Path("site").mkdir()
    Path("site/unriddle").symlink_to(Path(unriddle.__file__).parent)
    monkeypatch.setenv("PYTHONPATH", "site")  # mypy does not follow an editable install.
    command = [sys.executable, "-m", "mypy", "--strict", "plan.py"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
    revealed = re.findall(r'Revealed type is "(.*)"', done.stdout)
    assert [re.sub(r"\b(\w+\.)+", "", each) for each in revealed] == list(TYPES.values())
