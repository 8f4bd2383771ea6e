"""The verb `new`: a short puzzle file and its test, to start from."""

from __future__ import annotations

import keyword
import sys
from importlib import resources
from pathlib import Path
from string import Template

from ..core.errors import ModelError
from .output import Output
from .running import Exit


def new(name: str, out: Output) -> Exit:
    given = Path(name.removesuffix(".py"))
    identifier = given.name.replace("-", "_").replace(" ", "_")
    taken = {*sys.stdlib_module_names, "unriddle", "pytest", "puzzle", "draw", "unique", "check"}
    if not identifier.isidentifier() or keyword.iskeyword(identifier) or identifier in taken:
        raise ModelError(f"{given.name!r} cannot name a Python module of your own: try my_puzzle")
    files = {
        "puzzle": given.with_name(f"{identifier}.py"),
        "test": given.with_name(f"test_{identifier}.py"),
    }
    written: list[Path] = []
    try:
        for kind, path in files.items():
            template = (resources.files(__package__) / f"{kind}.py.template").read_text("utf-8")
            with path.open("x", encoding="utf-8") as file:
                written.append(path)
                file.write(Template(template).substitute(name=identifier))
    except OSError as error:
        for path in written:
            path.unlink()
        advice = ": choose another name" if isinstance(error, FileExistsError) else ""
        raise ModelError(f"cannot create {error.filename}: {error.strerror}{advice}") from None
    out.say(f"wrote {files['puzzle']} and {files['test']}")
    out.note(f"next: unriddle solve {files['puzzle']}")
    return Exit.ANSWERED
