"""FlatZinc's tokens: words, numbers, strings and punctuation, with comments between them."""

from __future__ import annotations

import re
from typing import Any, Final, NoReturn, final

from mypy_extensions import i64

from ...runtime.errors import ModelError

_STRING: Final = re.compile(r'"(?:\\.|[^"\\\n])*+"')
_REST_OF_ITEM: Final = re.compile(rf'(?:[^;"%]++|{_STRING.pattern}|%[^\n]*+)*+;')
_NUMBER: Final = re.compile(
    r"[-+]?(?:(?P<based>0x[0-9a-fA-F]++|0o[0-7]++)|\d++(?P<float>(?:\.\d++)?(?:[eE][-+]?\d++)?))",
    re.ASCII,
)
_TOKEN: Final = re.compile(rf"{_NUMBER.pattern}|\w++|::|\.\.|{_STRING.pattern}|\S", re.ASCII)
_MOST_DIGITS: Final = 4000
_DIGITS_IN_A_WORD: Final = 17


@final
class Scanner:
    """It always stands at the start of a token. `next` is the code of that character."""

    def __init__(self, text: str) -> None:
        self.text = text + "\0"  # So that no loop need look out for the end.
        self.end: i64 = len(text)
        self.position: i64 = 0
        self.next: i64 = 0
        self.line: i64 = 1
        self.item_line: i64 = 1
        self.item_start: i64 = 0
        self.words: dict[str, str] = {}
        self.move_to(0)

    def begin_item(self) -> bool:
        """False at the end of the text."""
        self.item_line, self.item_start = self.line, self.position
        return self.position < self.end

    def move_to(self, position: i64) -> None:
        """Go on to the first token at or after this position."""
        text = self.text
        while True:
            code: i64 = ord(text[position])
            if code == ord("%"):
                while position < self.end and ord(text[position]) != ord("\n"):
                    position += 1
            elif code == ord(" ") or ord("\t") <= code <= ord("\r"):
                self.line += 1 if code == ord("\n") else 0
                position += 1
            elif code > 127 and text[position].isspace():
                position += 1
            else:
                self.position, self.next = position, code
                return

    def take(self, code: i64) -> bool:
        """Pass this character, if it is next."""
        if self.next != code:
            return False
        self.move_to(self.position + 1)
        return True

    def take_twice(self, code: i64) -> bool:
        """Pass `::` or `..`, if it is next."""
        if self.next != code or ord(self.text[self.position + 1]) != code:
            return False
        self.move_to(self.position + 2)
        return True

    def take_word(self, word: str) -> bool:
        for place in range(i64(len(word))):
            if ord(self.text[self.position + place]) != ord(word[place]):
                return False
        if _is_in_words(ord(self.text[self.position + len(word)])):
            return False
        self.move_to(self.position + len(word))
        return True

    def expect(self, code: i64) -> None:
        if not self.take(code):
            self.fail(chr(code))

    def at_word(self) -> bool:
        return _is_in_words(self.next) and not _is_digit(self.next)

    def at_number(self) -> bool:
        signed = self.next == ord("-") or self.next == ord("+")
        return _is_digit(ord(self.text[self.position + 1]) if signed else self.next)

    def word(self) -> str:
        """Each is kept once, since a file names its variables many times over."""
        if not self.at_word():
            self.fail("a name")
        text, end = self.text, self.position
        while _is_in_words(ord(text[end])):
            end += 1
        word = text[self.position : end]
        self.move_to(end)
        return self.words.setdefault(word, word)

    def number(self) -> Any:
        if not self.at_number():
            self.fail("a number")
        text, end = self.text, self.position + (0 if _is_digit(self.next) else 1)
        value: i64 = 0
        while _is_digit(ord(text[end])) and end - self.position < _DIGITS_IN_A_WORD:
            value = 10 * value + ord(text[end]) - ord("0")
            end += 1
        after: i64 = ord(text[end])
        if _is_in_words(after) or (after == ord(".") and ord(text[end + 1]) != after):
            return self._unusual_number()
        value = -value if self.next == ord("-") else value
        self.move_to(end)
        return int(value)

    def _unusual_number(self) -> Any:
        """A long one, a float, or one in another base."""
        found = _NUMBER.match(self.text, self.position)
        if found is None or len(found[0]) > _MOST_DIGITS:
            self.fail(f"a number of at most {_MOST_DIGITS} digits")
        self.move_to(found.end())
        if found["float"]:
            return float(found[0])
        return int(found[0], 0 if found["based"] else 10)

    def string(self) -> str:
        """With its quotes."""
        if (found := _STRING.match(self.text, self.position)) is None:
            self.fail("a value")
        self.move_to(found.end())
        return found[0]

    def fail(self, wanted: str) -> NoReturn:
        token = _TOKEN.match(self.text, self.position)
        if token is None or not _REST_OF_ITEM.match(self.text, self.item_start):
            fault = "this item has no closing ; or quote: is the file cut short?"
        else:
            fault = f"expected {wanted}, and found {token[0][:40]!r}"
        raise ModelError(f"line {self.item_line}: {fault}")


def _is_digit(code: i64) -> bool:
    return ord("0") <= code <= ord("9")


def _is_in_words(code: i64) -> bool:
    return ord("a") <= code | 32 <= ord("z") or _is_digit(code) or code == ord("_")
