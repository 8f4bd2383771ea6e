"""A suite is a text file in which each line is a puzzle and its values, as on the command line.

```text
queens n=8..12 --versus pairs.py    # a sweep, with a second model of it
"SEND + MORE = MONEY"
sudoku -f hard.txt
rcpsp.mzn j30/*.dzn
```

A line may have `-f` and `--versus`, and no other option. One with a pattern, such as `*.dzn`,
stands for a line for each file that matches. As on the command line, files are looked for in the
current folder, and a name with a space needs quotes. Blank lines and comments are skipped.
"""

from __future__ import annotations

import glob
import itertools
import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ...formats.lines import read_verbatim
from ...runtime.errors import ModelError, UnriddleError
from ...runtime.files import open_text
from ...runtime.host import raise_if_from_host
from .finding import sources_of
from .instances import Instance, instances

_OPTIONS = {"-f": "files", "--file": "files", "--versus": "rivals"}
#: As a word processor has them.
_QUOTES = str.maketrans("“”‘’\xa0", "\"\"'' ")


class Item(NamedTuple):
    """A line of a suite, with any pattern in it filled in."""

    place: str
    puzzle: str
    values: list[str]
    files: list[str]
    rivals: list[str]

    def instances(self) -> list[Instance]:
        with located(self.place):
            return list(instances(self.puzzle, self.values, self.files))

    @property
    def inputs(self) -> list[str]:
        return sources_of(self.puzzle, self.values) + self.files


def read_suite(file: str) -> list[Item]:
    with open_text(file) as text, located(file):
        lines = [line for line in read_verbatim(text) if line.text and line.text[0] != "#"]
    if not lines:
        raise ModelError(f"{file} names no puzzle: put one on each line, such as queens n=8")
    items: list[Item] = []
    for line in lines:
        with located(place := f"{file}, line {line.number}"):
            items += (_item(place, words) for words in _expansions(line.text))
    return items


@contextmanager
def located(place: str) -> Iterator[None]:
    """An error in the block is said to be there."""
    try:
        yield
    except Exception as error:
        raise_if_from_host(error)
        kind = "" if isinstance(error, UnriddleError) else f"{type(error).__name__}: "
        raise ModelError(f"{place}: {kind}{error}") from error


def _expansions(text: str) -> Iterator[tuple[str, ...]]:
    try:
        words = shlex.split(text.translate(_QUOTES))
    except ValueError as error:
        raise ModelError(f"{str(error).lower()}: type it as you would in a shell") from None
    return itertools.product(*(_matches(word) or [word] for word in words))


def _matches(word: str) -> list[str]:
    """In the order of their numbers, so that 9.dzn comes before 10.dzn."""
    found = glob.glob(word, recursive=True) if "*" in word or "?" in word else []  # noqa: PTH207
    return sorted(found, key=lambda name: re.sub("[0-9]+", lambda n: n[0].zfill(20), name))


def _item(place: str, words: tuple[str, ...]) -> Item:
    item, rest = Item(place, words[0], [], [], []), iter(words[1:])
    for word in rest:
        option, _, value = word.partition("=")
        if not re.match("--?[a-z]", word):
            item.values.append(word)
        elif option not in _OPTIONS:
            raise ModelError(f"a line takes only -f and --versus: give {option} to the command")
        elif not (value := value or next(rest, "")):
            raise ModelError(f"{option} needs a value after it")
        else:
            getattr(item, _OPTIONS[option]).append(value)
    return item
