"""The record of a count in pieces, from which it can resume.

The file holds its own pieces, so it stays valid however later releases choose to split.
"""

from __future__ import annotations

import hashlib
import json
import time
import types
from pathlib import Path
from typing import Any

from ..constraints.predicates import Predicate
from ..core.errors import ModelError
from ..core.files import write_whole
from ..core.model import Model
from ..core.walks import postorder

VERSION = 1
_FORMAT = "unriddle checkpoint"
_SECONDS_BETWEEN_SAVES = 0.2

#: (variable index, lo, hi) for each variable that the piece narrows.
Piece = tuple[tuple[int, int, int], ...]


class Checkpoint:
    """With no path it only keeps the counts in memory."""

    def __init__(
        self, path: str | Path | None, model: Model, over: list[int] | None, pieces: list[Piece]
    ) -> None:
        self.path, self.pieces = None if path is None else Path(path), pieces
        self.counts: dict[Piece, int] = {}
        self.saved = 0.0
        if self.path:
            self.model = fingerprint(model, over)
            if self.path.is_file() and self.path.stat().st_size:
                self._load(self.path)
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
            record = {"format": _FORMAT, "version": VERSION, "model": self.model, "pieces": pieces}
            write_whole(self.path, json.dumps(record | {"checksum": _digest(pieces)}) + "\n")
            self.saved = time.monotonic()

    def _load(self, path: Path) -> None:
        try:
            record = json.loads(path.read_bytes())
            if record["format"] == _FORMAT and record["version"] > VERSION:
                raise ModelError(f"{path} was written by a later Unriddle: upgrade to resume it")
            intact = record["format"] == _FORMAT and record["checksum"] == _digest(record["pieces"])
        except (ValueError, KeyError, TypeError, RecursionError):
            intact = False
        if not intact:
            raise ModelError(f"{path} is not a checkpoint, or is damaged: name another file")
        if record.get("model") != self.model:
            raise ModelError(f"{path} is the checkpoint of a different model: name another file")
        stored = {tuple(map(tuple, piece)): count for piece, count in record["pieces"]}
        self.pieces = list(stored)
        self.counts = {
            piece: int(count, 16) for piece, count in stored.items() if count is not None
        }


def fingerprint(model: Model, over: list[int] | None) -> str:
    """Changes if the model does. Stored checkpoints depend on how it is worked out."""
    names = {id(variable): f"x{variable.index}" for variable in model.variables}
    lines: list[object] = [[v.domain.intervals for v in model.variables], over and sorted(over)]
    for node in postorder(model.conditions):
        if id(node) not in names:
            lines.append(node.spell([names[id(arg)] for arg in node.args]))
            if isinstance(node, Predicate):
                lines.append(_described(node.test, set()))
            elif not type(node).__module__.startswith("unriddle."):
                lines.append(_described([vars(node), type(node).meaning], set()))
            names[id(node)] = f"e{len(names)}"
    return _digest([lines, [names[id(condition)] for condition in model.conditions]])


def _described(value: Any, seen: set[int]) -> Any:
    """A user's function or data, with all that it refers to, and no addresses."""
    if isinstance(value, types.FunctionType | types.CodeType):
        if id(value) in seen:
            return "again"
        seen.add(id(value))
    if isinstance(value, types.FunctionType):
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        used = [value.__globals__.get(name) for name in _names(value.__code__)]
        value = [value.__code__, value.__defaults__, value.__kwdefaults__, cells, used]
    elif isinstance(value, types.CodeType):
        value = [value.co_code, value.co_names, value.co_consts]
    elif isinstance(value, dict):
        value = list(value.items())
    elif isinstance(value, set | frozenset):
        value = sorted(value, key=repr)
    elif hasattr(value, "tolist") and not isinstance(value, type | types.ModuleType):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_described(each, seen) for each in value]
    return value.__name__ if isinstance(value, types.ModuleType) else repr(value)


def _names(code: types.CodeType) -> list[str]:
    inner = (each for each in code.co_consts if isinstance(each, types.CodeType))
    return [*code.co_names, *(name for each in inner for name in _names(each))]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
