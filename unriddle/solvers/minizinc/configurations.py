"""Asks MiniZinc which solvers it has, and how each is run."""

from __future__ import annotations

import json
import os
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ...runtime.errors import ModelError, suggestion
from ..programs import Flags

_TYPES: dict[str, Any] = {"bool": bool, "int": int, "float": int | float}
#: With any of these, it takes more than a file and flags to start the solver.
_NEEDS = "needsMznExecutable", "needsStdlibDir", "needsPathsFile", "requiredFlags", "passFlags"


class Extra(NamedTuple):
    """A flag of the solver's own. `kind` is such as "int", "bool:on:off" or "opt:none:luby"."""

    flag: str
    description: str
    kind: str
    default: str

    def given(self, option: str, value: Any) -> Flags:
        kind, *words = self.kind.split(":")
        choices = words if kind == "opt" else []
        if not isinstance(value, _TYPES.get(kind, object)) or (choices and str(value) not in words):
            like = f"one of {', '.join(choices)}" if choices else f"a value like {self.default}"
            raise ModelError(f"minizinc cannot set {option} to {value!r}: give {like}")
        if kind != "bool":
            return {self.flag: int(value) if isinstance(value, bool) else value}
        if words:
            return {self.flag: words[not value]}
        if not value and self.default == "true":
            raise ModelError(f"the solver's flag {self.flag} cannot be switched off: omit {option}")
        return {self.flag: True} if value else {}


class Configuration:
    """One solver, as `minizinc --solvers-json` describes it."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields, self._found = fields, fields.get("extraInfo", {})
        self.name, self.version = fields["name"], fields["version"]
        self.standard: list[str] = fields.get("stdFlags", [])
        extras = [Extra(*each[:4]) for each in fields.get("extraFlags", [])]
        self.extras = {each.flag.lstrip("-").replace("-", "_"): each for each in extras}
        self.file: str = self._found.get("configFile", "")
        #: What `minizinc --solver` takes for it.
        self.address: str = self.file or fields["id"]

    @property
    def command(self) -> list[str]:
        """Its own program if it can be: MiniZinc would read the FlatZinc and write it again."""
        program = self._found.get("executable")
        if program and self._fields.get("supportsFzn") and not any(map(self._fields.get, _NEEDS)):
            return [program]
        return ["minizinc", "--solver", self.address]

    def flags_for(self, options: Mapping[str, Any]) -> Flags:
        known = self.extras.copy()
        if "-f" in self.standard:
            known["free_search"] = Extra("-f", "Ignore the model's search", "bool", "false")
        flags: Flags = {}
        for option, value in options.items():
            if option not in known:
                raise ModelError(
                    f"minizinc has no option {option!r} for {self.name}. "
                    + suggestion(option, [*sorted(known), "library", "largest"])
                )
            flags |= known[option].given(option, value)
        return flags


def find(solver: str) -> Configuration:
    """By its .msc file; or by its id, the end of that, or a tag, with any `@version`."""
    if solver.lower().endswith(".msc"):
        return _in_file(Path(solver).expanduser())
    name, _, version = solver.lower().partition("@")
    installed = _installed()
    for each in sorted(installed, key=lambda each: "isDefault" not in each.get("extraInfo", {})):
        names = each["id"], _short_name(each), *each.get("tags", ())
        if name in map(str.lower, names) and version in ("", each["version"].lower()):
            return Configuration(each)
    usable = [x for x in installed if not x.get("requiredFlags") and not x.get("isGUIApplication")]
    listed = ", ".join(dict.fromkeys(map(_short_name, usable))) or "none"
    fault = f"MiniZinc has no solver {solver!r}" if solver else "minizinc needs a solver"
    raise ModelError(
        f"{fault}: write minizinc:solver=ID, or give the path of an .msc file. Installed: {listed}"
    )


def minizinc_version() -> str:
    found = re.search(r"version (\d[\w.]*)", _minizinc("--version"))
    return f"MiniZinc {found[1]}" if found else "MiniZinc"


def _in_file(path: Path) -> Configuration:
    """MiniZinc reads it, since it may not be strict JSON, and its paths may be relative."""
    if not path.is_file():
        raise ModelError(f"there is no file {path}: check its name and folder")
    for each in map(Configuration, _installed(MZN_SOLVER_PATH=str(path.absolute().parent))):
        if each.file and path.samefile(each.file):
            return each
    raise ModelError(f"MiniZinc cannot read {path} as the configuration of a solver")


def _installed(**settings: str) -> list[dict[str, Any]]:
    return json.loads(_minizinc("--solvers-json", **settings) or "[]")  # type: ignore[no-any-return]


def _short_name(fields: Mapping[str, Any]) -> str:
    return str(fields["id"]).rpartition(".")[2]


def _minizinc(flag: str, **settings: str) -> str:
    command, environment = ["minizinc", flag], os.environ | settings
    done = subprocess.run(command, capture_output=True, env=environment, check=False)
    return done.stdout.decode(errors="replace")
