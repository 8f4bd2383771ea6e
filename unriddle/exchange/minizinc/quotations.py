"""Finds the words of a model that each line of its FlatZinc came from."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ...core.expressions import Expr, Variable
from ...core.walks import scope
from ...puzzles.quotations import Quotation
from .compiler import Compiler, Output

_PATH = re.compile(r'mzn_path\("((?:\\.|[^"\\])*)"\)')
_FRAME = re.compile(r"([^|;]*)\|(\d+)\|(\d+)\|(\d+)\|(\d+)\|([^;]*);")
#: What only joins constraints: a conjunction, `forall`, its comprehension, or a generator's turn.
_JOINING = re.compile(r"bin\|'/\\+'|ca\|forall|ac|[^|]+=.*")
_INCONSISTENCY = re.compile(r"inconsistency detected.*?^\s*([^\n]+\.mzn):(\d+)", re.DOTALL | re.M)
_LONGEST_QUOTATION = 80
_MOST_NAMES_LISTED = 3


class _Frame(NamedTuple):
    """An expression that MiniZinc was in. Lines and columns count from 1, and include both ends."""

    file: str
    line: int
    column: int
    last_line: int
    last_column: int
    kind: str


class Tracer:
    """MiniZinc takes three times as long to tell, so this compiles again only when it is called."""

    def __init__(
        self, compiler: Compiler, probe: str, sources: dict[Path, str], compiled: Output
    ) -> None:
        self._compiler, self._probe = compiler, probe
        self._length, self._warnings = compiled.flatzinc.count("\n"), compiled.warnings
        self._sources = {path: text.split("\n") for path, text in sources.items()}
        #: The condition on each line, and the variables that the model has names for.
        self.conditions: dict[int, Expr] = {}
        self.named: list[Variable] = []

    def __call__(self, line: int) -> Quotation:
        return self._quotations.get(line) or self._untraced

    @cached_property
    def _untraced(self) -> Quotation:
        """When MiniZinc finds that there is no solution, only its warning says where."""
        if found := _INCONSISTENCY.search(self._warnings):
            file, line = found[1], int(found[2])
            if lines := self._sources.get(Path(file).resolve()):
                return Quotation(file, line, _shortened(lines[line - 1]).rstrip(";"))
        return Quotation(self._compiler.files[0], 0, "what MiniZinc made of the whole model")

    @cached_property
    def _quotations(self) -> dict[int, Quotation]:
        traced = self._compiler.run("-c", "--keep-paths", texts=[self._probe]).flatzinc
        lines = traced.split("\n") if traced.count("\n") == self._length else []
        groups: dict[tuple[_Frame, ...], list[int]] = defaultdict(list)
        for number, line in enumerate(lines, 1):
            if (path := _PATH.search(line)) and (frames := tuple(self._frames(path[1]))):
                groups[frames].append(number)
        named, quotations = {variable.index for variable in self.named}, dict[int, Quotation]()
        for frames, numbers in groups.items():
            text = self._words(last := frames[-1])
            if any(frame.kind == "ac" for frame in frames):  # The same words make several rules.
                variables = scope(*(self.conditions[n] for n in numbers if n in self.conditions))
                text += _about([x for x in variables if x.index in named])
            file = last.file.removeprefix(f"{Path.cwd()}/")
            quotations |= dict.fromkeys(numbers, Quotation(file, last.line, text))
        return quotations

    def _frames(self, path: str) -> Iterator[_Frame]:
        """From the outermost, as far as the first that is one constraint of the user's."""
        for file, line, column, last_line, last_column, kind in _FRAME.findall(path):
            if self._lines_of(file) is None:
                return
            yield _Frame(file, int(line), int(column), int(last_line), int(last_column), kind)
            if not _JOINING.fullmatch(kind):
                return

    def _lines_of(self, file: str) -> list[str] | None:
        if Path(file) not in self._sources and (real := Path(file).resolve()) in self._sources:
            self._sources[Path(file)] = self._sources[real]
        return self._sources.get(Path(file))

    def _words(self, frame: _Frame) -> str:
        if frame.kind.startswith("id|"):
            return f"the declaration of {frame.kind.removeprefix('id|')}"
        lines = (self._lines_of(frame.file) or [])[frame.line - 1 : frame.last_line] or [""]
        lines[-1] = lines[-1][: frame.last_column]
        lines[0] = lines[0][frame.column - 1 :]
        return _shortened("\n".join(lines))


def _shortened(source: str) -> str:
    text = " ".join(re.sub(r"%.*|/\*(?s:.*?)\*/", "", source).split())
    return text if len(text) <= _LONGEST_QUOTATION else f"{text[: _LONGEST_QUOTATION - 4]} ..."


def _about(variables: list[Variable]) -> str:
    names = [variable.name for variable in sorted(variables, key=lambda each: each.index)]
    if len(names) > _MOST_NAMES_LISTED:
        return f" ({names[0]} to {names[-1]})"
    return f" ({', '.join(names)})" if names else ""
