"""Opening text files, and writing files whole or not at all."""

from __future__ import annotations

import errno
import io
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from .errors import ModelError


def write_whole(path: str | Path, content: str | bytes) -> None:
    with whole_file(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def whole_file(path: str | Path) -> Iterator[BinaryIO]:
    """What is written reaches the path only if the block ends well.

    A file that is replaced keeps its mode and, where that is allowed, its owner and group.
    """
    target = Path(path)
    try:
        if target.exists() and not target.is_file():  # A device or a pipe must not be replaced.
            with target.open("wb") as file:
                yield file
            return
        target = target.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            if target.exists():
                _inherit(target, draft)
            with draft.open("wb") as file:
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ModelError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def temporary_space() -> Iterator[None]:
    """A block that writes temporary files."""
    try:
        yield
    except OSError as error:
        raise ModelError(
            f"cannot write a temporary file: {error.strerror}. Set TMPDIR to a folder with room"
        ) from None


def _inherit(target: Path, draft: Path) -> None:
    """Before the draft holds anything, so that private text is never open to others."""
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    draft.touch(mode=0o600)
    if sys.platform != "win32":
        for owner in -1, target.stat().st_uid:
            with suppress(OSError):
                os.chown(draft, owner, target.stat().st_gid)
    shutil.copymode(target, draft)


def is_same_file(one: str | Path, other: str | Path) -> bool:
    """Through links, and whether or not it exists yet. "-" is whatever standard input reads."""
    try:
        first, second = (os.fstat(0) if path == "-" else Path(path).stat() for path in (one, other))
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)
    return os.path.samestat(first, second) and stat.S_ISREG(first.st_mode)


def check_writable(path: str | Path) -> None:
    """Refuse a hopeless place now, before any long work."""
    target = Path(path)
    if target.is_dir() or str(path).endswith(("/", os.sep)) or not target.parent.is_dir():
        raise ModelError(f"cannot write {path}: name a file in a folder that exists")
    if not target.exists() and not os.access(target.parent, os.W_OK):
        raise ModelError(f"cannot write {path}: its folder is read-only")


def require_path(path: object) -> str | Path:
    if not isinstance(path, str | os.PathLike):
        raise ModelError(f"give the name of a file, and not a {type(path).__name__}")
    return os.fspath(path)


@contextmanager
def open_text(file: str) -> Iterator[TextIO]:
    """A file, or standard input for "-", as UTF-8 with any line ends."""
    try:
        raw: Any = sys.stdin.buffer if file == "-" else open(file, "rb")  # noqa: SIM115, PTH123
    except OSError as error:
        raise ModelError(f"cannot read {file}: {error.strerror}") from None
    with io.TextIOWrapper(raw, encoding="utf-8-sig") as text:
        try:
            yield text
        except UnicodeDecodeError as error:
            raise ModelError(f"{file}: {not_utf8(error)}") from None


def not_utf8(error: UnicodeDecodeError) -> str:
    near = error.object[max(error.start - 12, 0) : error.end + 12].decode(errors="replace")
    return f"the text at {near!r} is not UTF-8: save the file again, as plain text in UTF-8"
