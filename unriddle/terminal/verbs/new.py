"""`unriddle new`: a short puzzle file and its test, to start from.

NAME must not be the name of a Python module, or a name that the two files already use.
"""

import keyword
import symtable
import sys
import unicodedata
from collections.abc import Iterator
from importlib import resources
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Annotated

from typer import Argument

from ...runtime.errors import ModelError
from ..command import Command, Exit

#: The extras' modules, which may be installed later; and names that the manual's next steps use.
_RESERVED = {"pytest", "conftest", "pysat", "matplotlib", "dask", "distributed", "draw", "unriddle"}


class New(Command):
    """Start a puzzle of your own."""

    name: Annotated[str, Argument(help="Writes NAME.py and test_NAME.py.")]

    def run(self) -> Exit:
        given = Path(self.name.removesuffix(".py"))
        identifier = given.name.replace("-", "_").replace(" ", "_")
        if problem := _objection(identifier, given.parent):
            raise ModelError(f"{given.name!r} cannot name your puzzle, as {problem}: try my_puzzle")
        files = {
            "puzzle": given.with_name(f"{identifier}.py"),
            "test": given.with_name(f"test_{identifier}.py"),
        }
        written: list[Path] = []
        try:
            for kind, path in files.items():
                with path.open("x", encoding="utf-8") as file:
                    written.append(path)
                    file.write(_filled(kind, identifier))
        except OSError as error:
            for path in written:
                path.unlink()
            advice = ": choose another name" if isinstance(error, FileExistsError) else ""
            raise ModelError(f"cannot create {error.filename}: {error.strerror}{advice}") from None
        self.out.say(f"wrote {files['puzzle']} and {files['test']}")
        self.out.note(f"next: unriddle solve {files['puzzle']}")
        return Exit.ANSWERED


def _filled(kind: str, name: str) -> str:
    template = (resources.files(__package__) / f"{kind}.py.template").read_text("utf-8")
    return Template(template).substitute(name=name)


def _objection(name: str, folder: Path) -> str | None:
    # Python reads a name in its NFKC form, and would look for a file of that spelling.
    is_plain = unicodedata.is_normalized("NFKC", name) and not name.startswith("__")
    if not name.isidentifier() or keyword.iskeyword(name) or not is_plain:
        return "Python does not allow it for a function and its file"
    for kind in "puzzle", "test":
        if name in _names_used(symtable.symtable(_filled(kind, "__own__"), kind, "exec")):
            return "the new files use that name for something else"
    if name in sys.stdlib_module_names or name in _RESERVED or _is_installed(name, folder):
        return "it would hide the module of that name"
    return None


def _names_used(scope: symtable.SymbolTable) -> Iterator[str]:
    """The imported, built-in and top-level names; a function's own variables may be reused."""
    yield from (symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global())
    for inner in scope.get_children():
        yield from _names_used(inner)


def _is_installed(name: str, folder: Path) -> bool:
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        return False
    return not {folder.resolve(), Path.cwd()} & set(Path(spec.origin).resolve().parents[:2])
