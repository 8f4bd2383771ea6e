"""The second puzzle of a command, which is typed as one word and may borrow the first's values."""

import os
import re
import shlex

from ..core.model import Model
from ..formats.links import is_address
from ..puzzles import catalogue
from ..runtime.errors import ModelError, warn
from ..tasks.load.finding import find, is_minizinc, sources_of
from ..tasks.load.instances import Instance, instances, instances_of
from ..tasks.load.values import parameters


class Counterpart:
    """`first_words` followed the first puzzle. `inputs` are the files that this one reads."""

    def __init__(self, line: str, option: str, first_words: list[str]) -> None:
        self._first_words = first_words
        self.name, *words = _words(line.strip(), option)
        flags = [at for at, word in enumerate(words[:-1]) if word in ("-f", "--file")]
        self.files = [words[at + 1] for at in flags]
        self.words = [x for at, x in enumerate(words) if at not in flags and at - 1 not in flags]
        self.inputs = sources_of(self.name, self.words) + self.files
        self._own: Instance | None = None
        if not words:
            self._puzzle, words = find(self.name, [])  # An equation or an address is a value.
        if words:
            self._own = next(instances(self.name, self.words, self.files))
        if self._own and not self._own.alone:
            raise ModelError(
                f"{option} takes one instance, and not a sweep or a batch: "
                "give those to the first puzzle, and leave the second without values"
            )

    def model(self, first: Instance) -> Model:
        """With its own values; or else with those that it takes of the first's, and its data."""
        if self._own:
            return self._own.build()
        if is_minizinc(self.name):
            from ..exchange.minizinc.parameters import unset_parameters  # Late: few runs need it.

            data = self._data_of(first) if unset_parameters([self.name]) else []
            unset = unset_parameters([self.name, *data])
            puzzle = find(self.name, data, [x for x in unset if x in first.arguments])[0]
        else:
            puzzle = self._puzzle
        taken = {x: y for x, y in first.arguments.items() if x in parameters(puzzle)}
        left = [name for name in first.arguments if name not in taken]
        instance = next(instances_of(puzzle, [], taken, None))
        if left and self._first_words:
            warn(f"{self.name} is not given {', '.join(left)}, since it has no such parameter")
        return instance.build()

    def _data_of(self, first: Instance) -> list[str]:
        """The MiniZinc data that the first was given. Its puzzle is named after its files."""
        files = (word for word in self._first_words if word.lower().endswith((".dzn", ".json")))
        return [file for file in files if f" {file} " in f"{first.puzzle.name} "]


def _words(line: str, option: str) -> list[str]:
    """A path with spaces, an address and an equation need no quotes of their own."""
    if is_address(line) or any(map(os.path.isfile, sources_of(line, []))):
        return [line]
    try:
        words = shlex.split(line)
    except ValueError:
        raise ModelError(f"a quotation in {option} is not closed: check {line!r}") from None
    if not words:
        raise ModelError(f"{option} is empty: give it a puzzle, such as queens or model.py")
    is_named = words[0].lower().replace("_", "-") in catalogue.names() or sources_of(words[0], [])
    if is_named or "=" in words or line[0] in "'\"" or not re.search(r"[+*×]|\s[-x/^]\s", line):
        return words
    end = len(words)
    while "=" in "".join(words[: end - 1]) and re.fullmatch(r"[\w-]+=\w+", words[end - 1]):
        end -= 1
    return [" ".join(words[:end]), *words[end:]]
