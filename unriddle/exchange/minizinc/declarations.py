"""Asks MiniZinc which variables a model declares without defining them, and for their types."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from .compiler import Compiler

#: As `minizinc --model-types-only` gives it.
Type: TypeAlias = dict[str, Any]

_COMMENT = r"%[^\n]*|/\*.*?\*/"
_ABOUT_OUTPUT = re.compile(
    rf"::(?:\s|{_COMMENT})*+(?:add_to_output|no_output|output)\b(?!\s*\()", re.DOTALL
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
        texts = [_unannotated(path, sources) for path in sources]
        interface = json.loads(data.run("--model-interface-only", texts=texts).printed)
    variables = json.loads(both[end:])["var_types"]["vars"].items()
    return {name: x for name, x in variables if name in interface["output"]}, sources


def _unannotated(path: Path, sources: dict[Path, str]) -> str:
    """It includes none of the other sources, since their copies are passed beside it."""

    def kept(include: re.Match[str]) -> str:
        places = ((folder / include[1]).resolve() for folder in (path.parent, Path()))
        return "" if any(place in sources for place in places) else include[0]

    return _INCLUDE.sub(kept, _ABOUT_OUTPUT.sub(" ", sources[path]))
