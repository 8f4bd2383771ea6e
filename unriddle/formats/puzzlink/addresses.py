"""The frame of an address: its host, genre, flags and size."""

from __future__ import annotations

import re
from typing import Any
from urllib.parse import unquote

from ...puzzles import catalogue
from ...puzzles.puzzle import Address
from ...runtime.errors import ModelError, suggestion
from ..links import OPENING, START
from ..pencil.rows import MAX_SIDE, TOO_LARGE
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
_EXAMPLE = "https://puzz.link/p?GENRE/COLUMNS/ROWS/CLUES"


def read_address(text: str, *, usual_rules: bool = False) -> tuple[str, Any]:
    """The name of the puzzle in the catalogue, and its first argument.

    Args:
        text: An address at puzz.link, pzv.jp or a mirror of them.
        usual_rules: Whether to take an address marked `v:`, for a variant, as the usual puzzle.

    >>> read_address("https://puzz.link/p?slither/3/2/8bg")
    ('slitherlink', [[3, None, 1], [None, None, None]])
    """
    name, address = _owner(genre_of(text))
    return name, unpacked(text, address, usual_rules)


def genre_of(text: str) -> str:
    return re.sub("_(edit|play)$", "", _query(text).partition("/")[0].lower())


def _query(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise ModelError(f"an address may have at most {MAX_LENGTH:,} characters")
    if not (query := _QUERY.fullmatch(text.strip())):
        raise ModelError(f"{text.strip()[:40]!r} is not the address of a puzzle: write {_EXAMPLE}")
    return _unescaped(query[1])


def _owner(genre: str) -> tuple[str, Address]:
    for name, puzzle in catalogue.likeliest_first(genre):
        if puzzle.address and genre in puzzle.address.names.split():
            return name, puzzle.address
    known = " ".join(address.names for address in _in_the_catalogue().values()).split()
    raise ModelError(f"the genre {genre[:40]!r} is not supported. {suggestion(genre, known)}")


def _in_the_catalogue() -> dict[str, Address]:
    return {name: each.address for name, each in catalogue.likeliest_first("") if each.address}


def unpacked(text: str, address: Address, usual_rules: bool = False) -> Any:
    if not (size := _SIZE.fullmatch(_query(text).partition("/")[2])):
        raise ModelError(f"this address has no size: write {_EXAMPLE}")
    flags = [flag for flag in size[1].split("/")[:-1] if flag not in address.flags.split()]
    _mind_flags(flags, usual_rules)
    height, width = _side(size[3]), _side(size[2])
    if address.is_square and height != width:
        raise ModelError(f"this puzzle must be square, and not {height} by {width}")
    packed = Packed((size[4] or "").rstrip(_CLOSING))
    value = address.read(packed, height, width)
    if not packed.is_done:
        raise too_long()
    return value


def write_address(name: str, value: Any) -> str:
    """The address of a puzzle. If an address cannot hold all of it, this raises ModelError.

    Args:
        name: The name of the puzzle in the catalogue.
        value: Its first argument.

    >>> write_address("slitherlink", [[3, None, 1], [None, None, None]])
    'https://puzz.link/p?slither/3/2/8bg'
    """
    return written(name, catalogue.find(name).address, value)


def written(name: str, address: Address | None, value: Any) -> str:
    if not address:
        raise no_address(name)
    try:
        height, width, clues = address.write(value)
    except (TypeError, ValueError, IndexError):
        raise ModelError(f"{repr(value)[:40]} is not what {name} takes: see its help") from None
    # Mail and chat would take a last dot or dash for punctuation.
    end = "" if clues[-1:].isalnum() else "/"
    text = f"https://puzz.link/p?{address.names.split()[0]}/{width}/{height}/{clues}{end}"
    unpacked(text, address)  # What is refused there is not handed out here.
    return text


def no_address(name: str) -> ModelError:
    return ModelError(
        f"{name} has no puzz.link address: only the catalogue's {', '.join(_in_the_catalogue())} "
        "have one, and a puzzle of your own that is given address="
    )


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
