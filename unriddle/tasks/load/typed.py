"""A puzzle and its values in one piece of text, as they would be typed on the command line."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...runtime.errors import ModelError
from .finding import sources_of
from .instances import Instance, instances

_OPTIONS = {"-f": "files", "--file": "files", "--versus": "versus"}
#: As a word processor has them.
_QUOTES = str.maketrans("“”‘’\xa0", "\"\"'' ")


class Typed(NamedTuple):
    puzzle: str
    values: list[str]
    files: list[str]
    versus: list[str]

    @classmethod
    def of(cls, words: Sequence[str]) -> Typed:
        typed, rest = cls(words[0], [], [], []), iter(words[1:])
        for word in rest:
            option, _, value = word.partition("=")
            if not re.match("--?[a-z]", word):
                typed.values.append(word)
            elif option not in _OPTIONS:
                raise ModelError(f"{option} is no part of a puzzle: give it to the command itself")
            elif not (value := value or next(rest, "")):
                raise ModelError(f"{option} needs a value after it")
            else:
                getattr(typed, _OPTIONS[option]).append(value)
        return typed

    def instances(self) -> Iterator[Instance]:
        return instances(self.puzzle, self.values, self.files)

    @property
    def inputs(self) -> list[str]:
        return sources_of(self.puzzle, self.values) + self.files


def words_in(text: str) -> list[str]:
    try:
        words = shlex.split(text.translate(_QUOTES))
    except ValueError:
        raise ModelError(
            f"a quotation is not closed in {text!r:.80}: type it as in a shell"
        ) from None
    if not words:
        raise ModelError("a puzzle's name is empty: give one such as queens or model.py")
    return words
