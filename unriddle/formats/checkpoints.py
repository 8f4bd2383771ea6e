"""The record of a count in pieces, from which it can resume.

The file holds its own pieces, so it stays valid however later releases choose to split.
Versions 1 and 2 differ only in the fingerprint of the model. Both are read, and 2 is written.
"""

from __future__ import annotations

import json
import time
from pathlib import Path

from ..core.errors import ModelError
from ..core.files import write_whole
from ..core.model import Model
from ..core.pieces import Piece
from . import fingerprint_1
from .fingerprint import fingerprint
from .fingerprint_1 import digest

VERSION = 2
_FORMAT = "unriddle checkpoint"
_SECONDS_BETWEEN_SAVES = 0.2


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
                self._load(self.path, model, over)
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
            write_whole(self.path, json.dumps(record | {"checksum": digest(pieces)}) + "\n")
            self.saved = time.monotonic()

    def _load(self, path: Path, model: Model, over: list[int] | None) -> None:
        try:
            record = json.loads(path.read_bytes())
            if record["format"] == _FORMAT and record["version"] > VERSION:
                raise ModelError(f"{path} was written by a later Unriddle: upgrade to resume it")
            intact = record["format"] == _FORMAT and record["checksum"] == digest(record["pieces"])
        except (ValueError, KeyError, TypeError, RecursionError):
            intact = False
        if not intact:
            raise ModelError(f"{path} is not a checkpoint, or is damaged: name another file")
        expected = fingerprint_1.fingerprint(model, over) if record["version"] == 1 else self.model
        if record.get("model") != expected:
            raise ModelError(
                f"{path} is the checkpoint of a different model, or of other code or data "
                "in its constraints: name another file"
            )
        stored = {tuple(map(tuple, piece)): count for piece, count in record["pieces"]}
        self.pieces = list(stored)
        self.counts = {
            piece: int(count, 16) for piece, count in stored.items() if count is not None
        }
