"""Asks MiniZinc which variables a model declares without defining them, and for their types."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from .compiler import Compiler

#: As `minizinc --model-types-only` gives it.
Type: TypeAlias = dict[str, Any]

COMMENT = r"%[^\n]*|/\*.*?\*/"
_ABOUT_OUTPUT = re.compile(
    rf"::(?:\s|{COMMENT})*+(?:add_to_output|no_output|output)\b(?!\s*\()", re.DOTALL
)
_INCLUDE = re.compile(r'\binclude\s*"([^"\n]*)"\s*(?:;|\Z)')


def declared_in(compiler: Compiler) -> tuple[dict[str, Type], dict[Path, str]]:
    """Those variables; and the text of each file of the model, but not of MiniZinc's library."""
    both = compiler.run("--model-interface-only", "--model-types-only").printed.lstrip()
    interface, end = json.JSONDecoder().raw_decode(both)
    models = [file for file in compiler.files if file.lower().endswith(".mzn")]
    paths = [Path(file).resolve() for file in [*models, *interface.get("included_files", ())]]
    sources = {path: path.read_text("utf-8", "replace") for path in paths}
    # MiniZinc outputs just the variables that we want, unless an annotation tells it otherwise.
    if any(map(_ABOUT_OUTPUT.search, sources.values())):
        data = replace(compiler, files=[file for file in compiler.files if file not in models])
        nothing = dict.fromkeys(sources, "")  # Their copies are passed side by side.
        texts = [with_includes(at, _ABOUT_OUTPUT.sub(" ", x), nothing) for at, x in sources.items()]
        interface = json.loads(data.run("--model-interface-only", texts=texts).printed)
    variables = json.loads(both[end:])["var_types"]["vars"].items()
    return {name: x for name, x in variables if name in interface["output"]}, sources


def with_includes(path: Path, text: str, items: Mapping[Path, str]) -> str:
    """The text of a file, with these items in place of those that include those paths."""

    def replaced(include: re.Match[str]) -> str:
        places = ((folder / include[1]).resolve() for folder in (path.parent, Path()))
        return next((items[place] for place in places if place in items), include[0])

    return _INCLUDE.sub(replaced, text)
