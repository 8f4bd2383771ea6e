"""The frame of an address: its host, genre, flags and size."""

from __future__ import annotations

import re
from typing import Any
from urllib.parse import unquote

from ...runtime.errors import ModelError, suggestion
from ..links import OPENING, START
from ..pencil.rows import MAX_SIDE, TOO_LARGE
from .genres import GENRES
from .packing import Packed, too_long

#: No cell takes more than four characters.
MAX_LENGTH = 5 * MAX_SIDE**2

#: One address may be pasted into another, and sites add parameters of their own at either end.
_QUERY = re.compile(
    rf"{OPENING}(?:{START}(?:[\w.-]+=[^&/\s]*&(?:amp;)?)*)+([^&#?\s]*)(?:[&#?]\S*)?", re.IGNORECASE
)
#: No genre's clues hold these, which are left by parameters, sentences and brackets.
_CLOSING = "/=,;!)]>\"'"
_SIZE = re.compile(r"((?:[^/0-9][^/]*/)*)([0-9]+)/([0-9]+)(?:/(.*))?")
_NAMES = {name: ours for ours, genre in GENRES.items() for name in genre.names}
_EXAMPLE = "https://puzz.link/p?GENRE/COLUMNS/ROWS/CLUES"


def read_address(text: str, *, usual_rules: bool = False) -> tuple[str, Any]:
    """The name of the puzzle in the catalogue, and its first argument.

    Args:
        text: An address at puzz.link, pzv.jp or a mirror of them.
        usual_rules: Whether to take an address marked `v:`, for a variant, as the usual puzzle.

    >>> read_address("https://puzz.link/p?slither/3/2/8bg")
    ('slitherlink', [[3, None, 1], [None, None, None]])
    """
    if len(text) > MAX_LENGTH:
        raise ModelError(f"an address may have at most {MAX_LENGTH:,} characters")
    if not (query := _QUERY.fullmatch(text.strip())):
        raise ModelError(f"{text.strip()[:40]!r} is not the address of a puzzle: write {_EXAMPLE}")
    genre, _, rest = _unescaped(query[1]).partition("/")
    genre = re.sub("_(edit|play)$", "", genre.lower())
    if genre not in _NAMES:
        raise ModelError(f"the genre {genre[:40]!r} is not supported. {suggestion(genre, _NAMES)}")
    if not (size := _SIZE.fullmatch(rest)):
        raise ModelError(f"this address has no size: write {_EXAMPLE}")
    _mind_flags(size[1].split("/")[:-1], usual_rules)
    height, width = _side(size[3]), _side(size[2])
    packed = Packed((size[4] or "").rstrip(_CLOSING))
    value = GENRES[_NAMES[genre]].read(packed, height, width)
    if not packed.is_done:
        raise too_long()
    return _NAMES[genre], value


def write_address(name: str, value: Any) -> str:
    """The address of a puzzle. If an address cannot hold all of it, this raises ModelError.

    Args:
        name: The name of the puzzle in the catalogue.
        value: Its first argument.

    >>> write_address("slitherlink", [[3, None, 1], [None, None, None]])
    'https://puzz.link/p?slither/3/2/8bg'
    """
    if name not in GENRES:
        raise ModelError(f"{name} has no puzz.link address. These have: {', '.join(GENRES)}")
    try:
        height, width, clues = GENRES[name].write(value)
    except (TypeError, ValueError):
        raise ModelError(f"{repr(value)[:40]} is not what {name} takes: see its help") from None
    # Mail and chat would take a last dot or dash for punctuation.
    end = "" if clues[-1:].isalnum() else "/"
    address = f"https://puzz.link/p?{GENRES[name].names[0]}/{width}/{height}/{clues}{end}"
    read_address(address)  # What is refused there is not handed out here.
    return address


def _unescaped(query: str) -> str:
    """Unless the whole of it was escaped, most % signs are clues. A shell may have added a \\."""
    codes = "%2[BF]|%3[AD]" if "/" in query else "%[0-9A-Fa-f]{2}"
    return re.sub(codes, lambda code: unquote(code[0]), query.replace("\\", ""))


def _mind_flags(flags: list[str], usual_rules: bool) -> None:
    for flag in flags:
        if not flag.startswith("v:"):
            raise ModelError(
                f"the flag {flag[:20]!r} may change the rules: for the usual ones, remove it"
            )
        if not usual_rules:
            raise ModelError(
                "this address is marked v:, for a variant whose rules it does not state. For the "
                f"usual rules, delete {flag[:20]}/ from it, or give read_address usual_rules=True"
            )


def _side(digits: str) -> int:
    if len(digits) > 9 or int(digits) > MAX_SIDE:
        raise ModelError(TOO_LARGE)
    if not int(digits):
        raise ModelError("an address needs a grid with a row and a column at least")
    return int(digits)
