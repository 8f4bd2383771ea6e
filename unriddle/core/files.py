"""Writing files whole or not at all."""

from __future__ import annotations

import os
from pathlib import Path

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
