"""The instances that a command asks about: one, a sweep, or those in a file."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..core.errors import ModelError
from ..core.files import open_text
from ..core.model import Model
from ..core.puzzle import Puzzle
from .loading import load
from .values import Sweep, convert, parameters, parse_words, read_all, reader_of

MAX_SWEEP = 1_000_000


@dataclass
class Instance:
    """`tags` tell it from the others: swept values, or its place in a file."""

    puzzle: Puzzle[...]
    arguments: dict[str, Any]
    tags: dict[str, int] = field(default_factory=dict)
    error: ModelError | None = None
    alone: bool = True

    @property
    def label(self) -> str:
        return " ".join(f"{name}={value}" for name, value in self.tags.items())

    def build(self) -> Model:
        if self.error:
            raise self.error
        return self.puzzle(**self.arguments)


def instances(name: str, words: list[str], file: str | None) -> Iterator[Instance]:
    puzzle, words = load(name, words)
    if file is not None and not parameters(puzzle):
        raise ModelError(f"{puzzle.name} has no parameter for a file to fill: leave out -f")
    arguments = parse_words(puzzle, words, first_is_taken=file is not None)
    sweeps = {name: value.values for name, value in arguments.items() if isinstance(value, Sweep)}
    if math.prod(values.stop - values.start for values in sweeps.values()) > MAX_SWEEP:
        raise ModelError(f"a sweep may have at most {MAX_SWEEP:,} instances: shorten it")
    bases = [Instance(puzzle, {})] if file is None else _read(puzzle, file, arguments)
    for base in bases:
        for combination in itertools.product(*sweeps.values()):
            swept = dict(zip(sweeps, combination, strict=True))
            filled = arguments | base.arguments | swept
            yield Instance(puzzle, filled, base.tags | swept, base.error, base.alone and not swept)


def _read(puzzle: Puzzle[...], file: str, arguments: dict[str, Any]) -> Iterator[Instance]:
    first = next(iter(parameters(puzzle)))
    shown = "standard input" if file == "-" else file
    values = _values(puzzle, first, file, arguments)
    opening = list(itertools.islice(values, 2))
    if not opening:
        raise ModelError(f"{shown} holds no {puzzle.name} instance: is it empty?")
    alone = len(opening) == 1
    for place, value in enumerate(itertools.chain(opening, values), 1):
        error = ModelError(f"{shown}: {value}") if isinstance(value, ModelError) else None
        yield Instance(puzzle, {first: value}, {} if alone else {"instance": place}, error, alone)


def _values(puzzle: Puzzle[...], first: str, file: str, arguments: dict[str, Any]) -> Iterator[Any]:
    with open_text(file) as lines:
        try:
            if (read := reader_of(puzzle)) is None:
                yield from _value_per_line(puzzle, first, lines)
                return
            fixed = {
                name: value for name, value in arguments.items() if not isinstance(value, Sweep)
            }
            yield from read_all(read, lines, fixed)
        except ModelError as error:
            yield error


def _value_per_line(puzzle: Puzzle[...], name: str, lines: Iterable[str]) -> Iterator[Any]:
    title: ModelError | None = None
    started = False
    for number, line in enumerate(lines, 1):
        if not (text := line.partition("#")[0].strip().rstrip(",;\x1a")):
            continue
        label, equals, rest = text.partition("=")
        try:
            yield convert(
                puzzle, name, rest if equals and label.strip().lower() == name.lower() else text
            )
            title = None
        except ModelError as error:
            if started or text.lstrip("-+")[:1].isdigit():
                yield ModelError(f"line {number}: {error}")
            else:
                title = ModelError(f"line {number}: {error}")
        started = True
    if title:  # With no value below it, it was no title.
        yield title
