"""The record of a count in pieces, from which it can resume.

The file holds its own pieces, so it stays valid however later releases choose to split.
Version 1 has another fingerprint of the model, and only version 3 has its functions' answers.

It is a JSON object with these keys:

- `format`, `version`: the name of the format, and its version, which is 3.
- `model`: a *fingerprint* of the model: a hash that changes if the model does.
- `answers`: what your own functions answered: how many `rounds` of cases they were given, a
  `digest` of their answers, and a hash of each of the `files` that they read meanwhile, or name.
- `pieces`: the parts into which the count was split. Each is a list of ranges,
  `[variable index, lo, hi]`, and comes with its count in hexadecimal, or null if it is unfinished.
- `checksum`: a checksum, to detect a damaged file.

The fingerprint covers the variables' domains, the constraints and `over=`. It ignores names, labels
and the order of the constraints. For a predicate or a constraint of your own, it also covers your
code and all that your code can reach: outer variables, attributes of objects and classes, and your
own modules.

- Such a checkpoint resumes only under the same minor version of Python, such as 3.12.
- Your functions are also known by their answers, to as many cases as they can give in half a
  second: all of them, if they are few. That shows most changes to what the fingerprint cannot see,
  such as a library or a server. The files and environment variables that they name count too. You
  get a warning if one uses `eval`, `exec` or `globals`, or an object that cannot be pickled, such
  as a database connection.
- A function that changes what it reads, such as a count of its calls, resumes only in a new
  process.
- Versions 1 and 2 still resume, and are then saved as version 3. They have no answers. So if yours
  could have missed a change, as to a file, three of its pieces are counted again, and it is refused
  if one differs.
"""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from ...core.model import Model
from ...lowering.pieces import Piece
from ...migration import fingerprint_1
from ...migration.alphametics import forms_of
from ...migration.fingerprint_1 import digest
from ...runtime.errors import ModelError
from ...runtime.files import write_whole
from .answers import Answers, answers_of
from .fingerprint import fingerprint

VERSION = 3
_FORMAT = "unriddle checkpoint"
_SECONDS_BETWEEN_SAVES = 0.2
_PIECES_RECOUNTED = 3

Recount: TypeAlias = Callable[[list[Piece]], dict[Piece, int]]


class Checkpoint:
    """With no path it only keeps the counts in memory.

    `recount` counts some pieces afresh, where an old file could have missed a change.
    """

    def __init__(
        self,
        path: str | Path | None,
        model: Model,
        over: list[int] | None,
        pieces: list[Piece],
        recount: Recount,
    ) -> None:
        self.path, self.pieces = None if path is None else Path(path), pieces
        self.counts: dict[Piece, int] = {}
        self.saved = 0.0
        if not self.path:
            return
        self.model = fingerprint(model, over)  # First, since to ask a function may change it.
        if self.path.is_file() and self.path.stat().st_size:
            record = _read(self.path)
            stored = {tuple(map(tuple, piece)): count for piece, count in record["pieces"]}
            self.pieces = list(stored)
            self.counts = {piece: int(n, 16) for piece, n in stored.items() if n is not None}
            mark = fingerprint_1.fingerprint if record["version"] == 1 else fingerprint
            is_own = any(mark(form, over) == record.get("model") for form in forms_of(model))
            if not is_own or not self._answers_hold(model, record, recount):
                raise ModelError(
                    f"{path} is the checkpoint of a different model, or of other code or data "
                    "in its constraints: name another file"
                )
        else:
            self.answers = answers_of(model)
        self.save()

    def add(self, piece: Piece, count: int) -> None:
        self.counts[piece] = count
        if time.monotonic() > self.saved + _SECONDS_BETWEEN_SAVES:
            self.save()

    def save(self) -> None:
        if self.path:
            # Counts are in hexadecimal, which Python converts quickly at any length.
            pieces = [
                [piece, hex(self.counts[piece]) if piece in self.counts else None]
                for piece in self.pieces
            ]
            record = {"format": _FORMAT, "version": VERSION, "model": self.model}
            record |= {"answers": self.answers.without(self.path)._asdict(), "pieces": pieces}
            write_whole(self.path, json.dumps(record | {"checksum": _checksum(record)}) + "\n")
            self.saved = time.monotonic()

    def _answers_hold(self, model: Model, record: dict[str, Any], recount: Recount) -> bool:
        """Whether the model's functions still do what they did when the record was made."""
        if record["version"] == VERSION:
            self.answers = Answers(**record["answers"])
            return self.answers.hold_for(model)
        self.answers = answers_of(model)
        # Neither version saw into a file, and the first missed classes and objects too.
        if not (self.answers.files or (record["version"] == 1 and self.answers.digest)):
            return True
        fullest = sorted(self.counts, key=self.counts.__getitem__)[-_PIECES_RECOUNTED:]
        return recount(fullest).items() <= self.counts.items()


def _read(path: Path) -> dict[str, Any]:
    try:
        record: dict[str, Any] = json.loads(path.read_bytes())
        if record["format"] == _FORMAT and record["version"] > VERSION:
            raise ModelError(f"{path} was written by a later Unriddle: upgrade to resume it")
        if record["format"] == _FORMAT and record["checksum"] == _checksum(record):
            return record
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise ModelError(f"{path} is not a checkpoint, or is damaged: name another file")


def _checksum(record: dict[str, Any]) -> str:
    pieces = record["pieces"]
    return digest([pieces, record["answers"]] if record["version"] == VERSION else pieces)
