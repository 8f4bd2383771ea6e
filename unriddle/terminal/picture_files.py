"""The files of a command's pictures: FILE.svg, and any more as FILE-2.svg and so on."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path

from ..pictures import Picture
from ..runtime.errors import UnriddleError, warn
from ..runtime.files import check_writable, is_same_file, write_whole

_SEAL = "\n<!-- unriddle picture, version 1: {} -->\n"


class PictureFiles:
    """With no name, it saves nothing. `inputs` are never written over."""

    def __init__(self, name: str | None, inputs: list[str]) -> None:
        self.name, self.inputs, self.count = name, inputs, 0

    def save(self, picture: Picture) -> None:
        if not self.name:
            return
        self.count += 1
        if self.count == 1:
            write_whole(self.name, picture.svg())
            return
        while not _may_be_replaced(path := self._numbered(Path(self.name))):
            warn(f"{path} is left as it is, and its number is skipped")
            self.count += 1
        write_whole(path, _sealed(picture.svg()))

    def _numbered(self, first: Path) -> Path:
        check_output(path := first.with_stem(f"{first.stem}-{self.count}"), self.inputs)
        return path


def check_outputs(paths: list[str], inputs: list[str]) -> None:
    for place, path in enumerate(paths):
        check_output(path, inputs + paths[:place])


def check_output(path: str | Path, taken: list[str]) -> None:
    check_writable(path)
    if any(is_same_file(Path(path), other) for other in taken):
        raise UnriddleError(f"{path} is already read or written by this command: name another file")


def _sealed(svg: str) -> str:
    """With a last line by which a later run can tell that it is ours, and has not been edited."""
    return svg + _SEAL.format(hashlib.sha256(svg.encode()).hexdigest()[:16])


def _may_be_replaced(path: Path) -> bool:
    if not os.path.lexists(path):
        return True
    try:
        text = path.read_bytes().decode() if path.is_file() else ""
    except (OSError, UnicodeDecodeError):
        return False
    return text == _sealed(text.rpartition(_SEAL.partition("{")[0])[0])
