"""Recognises a puzz.link address. Every command asks, so this loads none of the readers."""

import re

# The player has many mirrors. As none is ever asked for anything, any host will do.
_SITE = r"(?:https?://)?(?:[\w-]+(?:\.[\w-]+)+|localhost)(?::[0-9]+)?(?:/[\w~.-]+)*/"
START = rf"(?:{_SITE})?p(?:\.html)?/?\\?\?"
#: Around an address: quotes, brackets, and the text of a link in Markdown.
OPENING = r"""["'<(\s]*(?:\[[^\]]*\]\()?"""
_ADDRESS = re.compile(rf"{OPENING}(?:{START}|(?:https?://)?(?:puzz\.link|pzv\.jp)/)", re.I)


def is_address(text: str) -> bool:
    """Whether it is meant as an address, be it a good one or not.

    Args:
        text: Any text.

    >>> is_address("puzz.link/p?slither/2/1/8"), is_address("puzzles/p.txt")
    (True, False)
    """
    return bool(_ADDRESS.match(text[:300]))
