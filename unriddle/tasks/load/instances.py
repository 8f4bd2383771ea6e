"""The instances that are asked about: one, a sweep, or those in a file."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...core.model import Model
from ...core.origin import call_in_words
from ...formats.lines import Line, read_lines, read_verbatim
from ...formats.records import as_column_name, records, under_heading
from ...puzzles.puzzle import Puzzle
from ...runtime.errors import ModelError
from ...runtime.files import open_text
from .finding import find, is_minizinc, is_python
from .values import Sweep, convert, kind_of, parameters, parse_words, read_all, reader_of, taken_out

MAX_SWEEP = 1_000_000


@dataclass
class Instance:
    """`tags` tell it from the others: swept values, its file, or its place in that."""

    puzzle: Puzzle[...]
    arguments: dict[str, Any]
    tags: dict[str, int | str] = field(default_factory=dict)
    error: ModelError | None = None
    alone: bool = True
    file: str | None = None
    own_values: dict[str, int] = field(default_factory=dict)
    #: The puzzle's file, as it was typed, if its name does not tell.
    source: str | None = None

    @property
    def label(self) -> str:
        return " ".join(f"{name}={value}" for name, value in self.tags.items())

    @property
    def title(self) -> str:
        """What tells it from the others of its command: its file, or its parameters."""
        if self.file is not None and "file" not in self.tags:
            return f"{self.file} {self.label}".strip()
        return self.label or call_in_words(self.puzzle.name, self.arguments)

    @property
    def name(self) -> str:
        """What tells it from the instances of other commands too."""
        words, arguments = [self.source or self.puzzle.name], dict(self.arguments)
        if self.file is not None:
            words += [self.file, *[f"instance={n}" for n in [self.tags.get("instance")] if n]]
            del arguments[next(iter(parameters(self.puzzle)))]
        in_order = {name: arguments[name] for name in parameters(self.puzzle) if name in arguments}
        return call_in_words(" ".join(words), in_order)

    def tagged(self, record: dict[str, Any]) -> dict[str, Any]:
        return record | {"instance": self.tags} if self.tags else record

    def build(self) -> Model:
        if self.error:
            raise self.error
        return self.puzzle(**self.arguments)


def instances(
    name: str, words: list[str], files: list[str], verbs_own: Sequence[str] = ()
) -> Iterator[Instance]:
    """`verbs_own` names the numbers that are for the verb, unless the puzzle takes them."""
    is_batch = len(files) > 1
    for path in files:
        if is_batch and path != "-" and not Path(path).exists():
            raise ModelError(f"there is no file {path}: check its name and folder")
    for file in list[str | None](files) or [None]:
        is_data = file is not None and is_minizinc(name)
        puzzle, rest = find(name, [file, *words] if is_data else words)
        own, rest = taken_out(verbs_own, puzzle, rest)
        for instance in instances_of(puzzle, rest, {}, None if is_data else file):
            instance.own_values, instance.source = own, name if is_python(name) else None
            if is_batch:
                instance.tags = {"file": str(file)} | instance.tags
                instance.alone = False
            yield instance


def instances_of(
    puzzle: Puzzle[...], words: list[Any], named: dict[str, Any], file: str | None
) -> Iterator[Instance]:
    if file is not None and not parameters(puzzle):
        raise ModelError(f"{puzzle.name} has no parameter for a file to fill: leave out -f")
    arguments = parse_words(puzzle, words, named, first_is_taken=file is not None)
    sweeps = {name: value.values for name, value in arguments.items() if isinstance(value, Sweep)}
    if math.prod(values.stop - values.start for values in sweeps.values()) > MAX_SWEEP:
        raise ModelError(f"a sweep may have at most {MAX_SWEEP:,} instances: shorten it")
    bases = [Instance(puzzle, {})] if file is None else _read(puzzle, file, arguments)
    for base in bases:
        for combination in itertools.product(*sweeps.values()):
            swept = dict(zip(sweeps, combination, strict=True))
            filled = arguments | base.arguments | swept
            alone = base.alone and not swept
            yield Instance(puzzle, filled, base.tags | swept, base.error, alone, base.file)


def _read(puzzle: Puzzle[...], file: str, arguments: dict[str, Any]) -> Iterator[Instance]:
    shown = "standard input" if file == "-" else file
    values = _values(puzzle, file, arguments)
    opening = list(itertools.islice(values, 2))
    if not opening:
        raise ModelError(f"{shown} holds no {puzzle.name} instance: is it empty?")
    first, alone = next(iter(parameters(puzzle))), len(opening) == 1
    for place, value in enumerate(itertools.chain(opening, values), 1):
        error = ModelError(f"{shown}: {value}") if isinstance(value, ModelError) else None
        tags: dict[str, int | str] = {} if alone else {"instance": place}
        yield Instance(puzzle, {first: value}, tags, error, alone, shown)


def _values(puzzle: Puzzle[...], file: str, arguments: dict[str, Any]) -> Iterator[Any]:
    fixed = {name: value for name, value in arguments.items() if not isinstance(value, Sweep)}
    with open_text(file) as lines:
        try:
            yield from values_in(puzzle, lines, fixed)
        except ModelError as error:
            yield error


def values_in(puzzle: Puzzle[...], lines: Iterable[str], others: dict[str, Any]) -> Iterator[Any]:
    """The first argument of each instance in a file, or what is wrong with it."""
    if read := reader_of(puzzle):
        return read_all(read, lines, others)
    name = next(iter(parameters(puzzle)))
    label = re.compile(rf"^\s*{re.escape(name)}\s*[=:]", re.IGNORECASE)

    def value(line: Line) -> Any:
        return convert(puzzle, name, label.sub("", line.text).strip().rstrip(",;"))

    if kind_of(puzzle, name) in (str, Path, None, Any):  # Any text is a value, so none is a title.
        return (value(line) for line in read_verbatim(lines) if line.text)
    return records(under_heading(read_lines(lines), {as_column_name(name)}), value)
