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
from collections.abc import Iterator
from contextlib import contextmanager

from ...formats.lines import read_verbatim
from ...runtime.errors import ModelError, UnriddleError
from ...runtime.files import open_text
from ...runtime.host import raise_if_from_host
from .typed import Typed, words_in


def read_suite(file: str) -> list[tuple[str, Typed]]:
    """Each line with its place, once for each way of filling in its patterns."""
    with open_text(file) as text, located(file):
        lines = [line for line in read_verbatim(text) if line.text and line.text[0] != "#"]
    if not lines:
        raise ModelError(f"{file} names no puzzle: put one on each line, such as queens n=8")
    items: list[tuple[str, Typed]] = []
    for line in lines:
        with located(place := f"{file}, line {line.number}"):
            choices = (_matches(word) or [word] for word in words_in(line.text))
            items += ((place, Typed.of(words)) for words in itertools.product(*choices))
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


def _matches(word: str) -> list[str]:
    """In the order of their numbers, so that 9.dzn comes before 10.dzn."""
    is_a_pattern = word != "*" and ("*" in word or "?" in word)  # Alone, it multiplies.
    found = glob.glob(word, recursive=True) if is_a_pattern else []  # noqa: PTH207
    return sorted(found, key=lambda name: re.sub("[0-9]+", lambda n: n[0].zfill(20), name))
