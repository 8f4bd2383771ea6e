"""How people say that a cell's condition holds, or does not, going by the name of its array.

- A name for things, such as `bulbs`, `mine` or `has_tree`: "r1c4 has a bulb", "r1c4 has no bulb".
- Any other word, such as `shaded`, `inside` or `is_wet`: "r1c4 is shaded", "r1c4 is not shaded".
  The array `grid` is drawn as shading, so it is worded as that.
- A name that is no such word, such as `x` or `cells`, keeps the form "x r1c4 = 1".
"""

from __future__ import annotations

import re
from functools import lru_cache

from ..core.unknowns import Unknown

#: Puzzles' usual nouns. Any other is known for one only by its plural, or by `has_`.
_THINGS = (
    "bishop bomb bulb circle coin dot king knight lamp light mine pawn peg queen rook ship star "
    "stone tent tower tree wall"
)
_NO_MEANING = "answer array bit board bool cell flag solution square state value var"
_PLURAL = re.compile(r"(.*[^aeiou])ies|(.*(?:ss|x|ch|sh))es|(.*[^sui])s")


def is_plural(name: str) -> bool:
    return bool(_PLURAL.fullmatch(name))


def wording_of(unknown: Unknown) -> tuple[str, str] | None:
    """If it is a cell's condition, what follows the cell's name where it is false, and true."""
    if len(unknown.cells) != 1 or not unknown.term.boolean or unknown.values or unknown.words:
        return None
    if unknown.route:
        return f"is not in {unknown.route}", f"is in {unknown.route}"
    return _worded(str(unknown.key[0]))


@lru_cache(maxsize=256)
def _worded(name: str) -> tuple[str, str] | None:
    words = name.replace("_", " ").lower().split()
    if not words or not all(word.isalpha() for word in words):
        return None
    verb = words.pop(0) if words[0] in ("is", "has") and words[1:] else None
    phrase = "shaded" if words == ["grid"] else " ".join(words)
    plural = None if verb == "is" else _PLURAL.fullmatch(phrase)
    noun = (plural[1] + "y" if plural[1] else plural[2] or plural[3]) if plural else phrase
    if not verb and (noun in _NO_MEANING.split() or (len(noun) < 3 and phrase not in ("on", "in"))):
        return None
    one = f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    is_thing = noun.split()[-1] in _THINGS.split()
    if verb == "is" or not (verb or plural or is_thing):
        return f"is not {one if is_thing else phrase}", f"is {one if is_thing else phrase}"
    return f"has no {noun}", f"has {one}"
