"""Typed text, less what word processors, keyboards, terminals and spreadsheets do to it."""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal
from functools import cache
from itertools import groupby

from ..runtime.errors import ModelError

MAX_DIGITS = 30_000
#: A whole number with marks between its thousands.
GROUPED = r"[-+]?[1-9][0-9]{0,2}(?:[, ][0-9]{3})+(?:\.0+)?"

_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|\x1a")
_LOOK_ALIKES = {
    char: plain
    for chars, plain in [
        ("−➖", "-"), ("➕", "+"), ("∗", "*"), ("∕⁄", "/"), ("✕✖⨯⨉", "×"), ("➗", "÷"), ("⋅∙", "·"),
        ("ˆ", "^"), ("‘’‚′", "'"), ("“”„«»", '"'), ("。", "."), ("、،", ","), ("\ufe0e\ufe0f", ""),
    ]
    for char in chars
}  # fmt: skip
_NUMBER = re.compile(r"[-+]?[0-9]+(_[0-9]+)*(\.[0-9]*)?([eE][-+]?[0-9]{1,2})?")
_UNSIGNED = re.compile(r"[0-9]+(\.0+|\.?[0-9]*[eE]\+0[0-9])?")
#: From here up, a spreadsheet saves a number with an exponent and without its last digits.
_ROUNDED_FROM = 10**11


def normalised(text: str) -> str:
    """The same text in its plainest characters. A superscript is a power.

    Args:
        text: As it was typed.

    >>> normalised("ＰＩ × R² – “1”")
    'PI × R^2 - "1"'
    """
    text = _TERMINAL_CODES.sub("", text)
    if text.isascii():
        return text
    plain = ""
    for is_raised, characters in groupby(text, _is_superscript):
        run = "".join(characters)
        if is_raised:
            run = "".join(map(_plain, unicodedata.normalize("NFKC", run)))
            plain += f"^{run}" if run.isdigit() else f"^({run})"
        else:
            plain += "".join(map(_plain, run))
    # NFC splits a few Indian letters in two, and then a puzzle would have another letter.
    return re.sub(r"\S+", lambda w: min(w[0], unicodedata.normalize("NFC", w[0]), key=len), plain)


def whole_number(text: str) -> int | None:
    """A whole number, however a spreadsheet has spelt it; None for anything else.

    Args:
        text: As it was typed.

    >>> [whole_number(text) for text in ("+8", "8.0", "1.2E+03", "8.5")]
    [8, 8, 1200, None]
    """
    if len(text) < 19 and text.isascii() and text.isdigit():
        return int(text)
    if len(text) > MAX_DIGITS or not _NUMBER.fullmatch(text):
        return None
    value = Decimal(text)
    rounded = int(value.as_tuple().exponent) > 0 and value.copy_abs() >= _ROUNDED_FROM
    return int(value) if int(value) == value and not rounded else None


def is_number(text: str) -> bool:
    """Whether it is a number of any kind, with a decimal point or a decimal comma.

    Args:
        text: As it was typed.

    >>> [is_number(text) for text in ("0,5", "-1e3", "inf", "5 km")]
    [True, True, True, False]
    """
    try:
        float(text.replace(",", "."))
    except ValueError:
        return False
    return True


def is_unsigned(text: str) -> bool:
    """Whether it is digits, or a spreadsheet's spelling of some, where 1_0 or 53. may be no number.

    >>> [is_unsigned(text) for text in ("8", "8.0", "8E+00", "53.", "1_0", "1e3")]
    [True, True, True, False, False, False]
    """
    return bool(_UNSIGNED.fullmatch(text)) and whole_number(text) is not None


def ungrouped(text: str, separator: str) -> str:
    """A cell's number without the marks between its thousands.

    Between semicolons, a comma is most likely a decimal point, and stays.

    Args:
        text: A cell.
        separator: That of its line.

    >>> ungrouped("1,200", ","), ungrouped("1,200", ";"), ungrouped("1 200", ";")
    ('1200', '1,200', '1200')
    """
    marks = " " if separator == ";" else "[, ]"
    return re.sub(marks, "", text) if re.fullmatch(GROUPED, text) else text


def certain_number(text: str) -> int:
    """A whole number, or else ModelError. It is for where nothing tells 1.000 from a thousand.

    Args:
        text: As it was typed.

    >>> certain_number("8.0")
    8
    """
    if "." in text and re.fullmatch(r"[-+]?[1-9][0-9]{0,2}\.000", text):
        raise ModelError(f"{text} could be {text[:-4]} or {text[:-4]}000: write one of those")
    if (number := whole_number(text)) is None:
        raise ModelError(
            f"{text[:40]!r} is not a whole number: write one in full, such as 8 or -1200"
        )
    return number


def _is_superscript(char: str) -> bool:
    return unicodedata.decomposition(char).startswith("<super>") and char not in "ªº™℠"


@cache
def _plain(char: str) -> str:
    category, form = unicodedata.category(char), unicodedata.decomposition(char)
    if char in _LOOK_ALIKES:
        return _LOOK_ALIKES[char]
    if category in ("Cf", "Pd", "Nd"):  # Invisible marks, dashes, and the digits of any script.
        return {"Cf": "", "Pd": "-"}.get(category, str(unicodedata.decimal(char, 0)))
    if form.startswith(("<sub>", "<fraction>")):  # NFKC would make 102 of 10₂.
        return char
    folded = unicodedata.normalize("NFKC", char)
    return folded if folded.isascii() or len(folded) == 1 else char
