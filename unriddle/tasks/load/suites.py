"""A suite is a text file in which each line is a puzzle and its values, as on the command line.

```text
queens n=8..12 --versus pairs.py    # a sweep, with a second model of it
"SEND + MORE = MONEY"
sudoku -f hard.txt
rcpsp.mzn j30/*.dzn
```

A line may have `-f` and `--versus`, and no other option. One with a pattern, such as `*.dzn`,
stands for a line for each file that matches. A file is looked for in the current folder, and then
beside the suite. A name with a space needs quotes. Blank lines and comments are skipped.
"""

from __future__ import annotations

import glob
import itertools
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...formats.lines import read_verbatim
from ...runtime.errors import Interrupted, ModelError, UnriddleError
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
            choices = (_meanings(word, Path(file).parent) for word in words_in(line.text))
            items += ((place, Typed.of(words)) for words in itertools.product(*choices))
    return items


@contextmanager
def located(place: str) -> Iterator[None]:
    """An error in the block is said to be there."""
    try:
        yield
    except Interrupted:
        raise
    except Exception as error:
        raise_if_from_host(error)
        kind = "" if isinstance(error, UnriddleError) else f"{type(error).__name__}: "
        raise ModelError(f"{place}: {kind}{error}") from error


def _meanings(word: str, folder: Path) -> list[str]:
    """The files that it names, with 9.dzn before 10.dzn; or else just itself."""
    name, function = re.fullmatch(r"(.*?)((?<=\.py):\w+|)", word, re.DOTALL).groups()  # type: ignore[union-attr]
    if Path(name).suffix or "/" in name:  # A lone * multiplies, and a folder may be called queens.
        for root in Path(), folder:
            found = [name] if os.path.exists(root / name) else []  # noqa: PTH110 (it never raises)
            if found := found or glob.glob(name, root_dir=root, recursive=True):  # noqa: PTH207
                return sorted((f"{root / each}{function}" for each in found), key=_by_number)
    return [word]


def _by_number(name: str) -> str:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name)
