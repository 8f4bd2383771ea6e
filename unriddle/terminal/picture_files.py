"""The files for a command's second and later pictures, whose names the user never gave."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path

_SEAL = "\n<!-- unriddle picture, version 1: {} -->\n"


def sealed(svg: str) -> str:
    """With a last line by which a later run can tell that it is ours, and has not been edited."""
    return svg + _SEAL.format(hashlib.sha256(svg.encode()).hexdigest()[:16])


def may_be_replaced(path: Path) -> bool:
    if not os.path.lexists(path):
        return True
    try:
        text = path.read_bytes().decode() if path.is_file() else ""
    except (OSError, UnicodeDecodeError):
        return False
    return text == sealed(text.rpartition(_SEAL.partition("{")[0])[0])
