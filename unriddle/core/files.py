"""Opening text files, and writing files whole or not at all."""

from __future__ import annotations

import io
import os
import sys
from pathlib import Path
from typing import Any, TextIO

from .errors import ModelError


def write_whole(path: str | Path, content: str | bytes) -> None:
    target = Path(path)
    data = content.encode() if isinstance(content, str) else content
    try:
        if target.exists() and not target.is_file():  # A device or a pipe must not be replaced.
            target.write_bytes(data)
            return
        target = target.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ModelError(f"cannot write {path}: {error.strerror}") from None


def check_writable(path: str | Path) -> None:
    """Refuse a hopeless place now, before any long work."""
    if Path(path).is_dir() or not Path(path).parent.is_dir():
        raise ModelError(f"cannot write {path}: name a file in a folder that exists")


def open_text(file: str) -> TextIO:
    """Bytes that are not UTF-8 are harmless in a comment, and named by the reader elsewhere."""
    try:
        raw: Any = sys.stdin.buffer if file == "-" else open(file, "rb")  # noqa: SIM115, PTH123
        if b"\0" in raw.peek(64)[:64]:
            raise ModelError(f"{file} is not UTF-8 text: save it again, as plain text in UTF-8")
    except OSError as error:
        raise ModelError(f"cannot read {file}: {error.strerror}") from None
    return io.TextIOWrapper(raw, encoding="utf-8-sig", errors="replace")
