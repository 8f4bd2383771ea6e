"""Equations as they are laid out on a page: on a line, over several, or as a column over a rule."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from unriddle.formats import Line

_TELLING_ROWS = 10
_SIGNS = ("=", "+", "-", "*", "×", "·", "/", "÷", "^", ";", "&&")
_TIMES = "xXхХ"  # The last two are Cyrillic.
_OPERATOR = re.compile(rf"\w\s*[-+*×·/÷^]\s*\w|\w\s+[{_TIMES}]\s+\w")
_LIST_MARK = re.compile(r"^(?:[•◦▪‣>]\s*|(?:[0-9]{1,3}\.|\(?(?:[0-9]{1,3}|[a-z])\))\s+(?=\w))")
_NUMBERED = re.compile(r"\s*(?:[A-Z][a-z]+ )?#[0-9]+[.):,;\s]\s*([^#]*=[^#]*)")
_LABEL = re.compile(r"[A-Z][a-z]{2,}( [0-9]+)?: +")
_TITLE = re.compile(r"easy|medium|hard|tricky|puzzle|riddle|level|quiz|test|task|sums?|demo", re.I)
_WRAPPED = re.compile(r"""(\*\*|[$`"'])(?=.*[^\W\d])((?:(?!\1).)*)\1""")
_SPACED_WORD = re.compile(r"(?<!\w)[^\W\d](?: {1,3}[^\W\d])+(?!\w)")


def statements(lines: Iterable[Line]) -> Iterator[Line]:
    """Each equation as one line, numbered as its first. Whatever else there is comes as it is.

    >>> from unriddle.formats import read_lines
    >>> [line.text for line in statements(read_lines(["A B", "C D", "E F +", "---", "G H"]))]
    ['AB + CD + EF = GH']
    """
    group: list[Line] = []
    has_equals = is_ruled = False
    for line in map(_without_its_number, lines):
        is_rule = line.is_rule or bool(re.fullmatch(r"[-=_]( [-=_]){2,}", line.text))
        if is_rule or line.is_empty or not (text := _undecorated(line)):
            is_ruled |= is_rule
            continue
        is_sum = len(group) > 1 or bool(group and _OPERATOR.search(group[0].text))
        if is_ruled and is_sum and not has_equals and "=" not in text:  # Else it is under a title.
            text = f"= {text}"
        goes_on = text.startswith(_SIGNS) and "=" not in text[1:]
        if has_equals and not goes_on and not group[-1].text.endswith(_SIGNS):
            yield from _joined(group)
            group, has_equals = [], False
        group.append(replace(line, text=text))
        has_equals, is_ruled = has_equals or "=" in text, False
    yield from _joined(group) if has_equals else group


def _without_its_number(line: Line) -> Line:
    """The # of `#1 TO + GO = OUT` starts no comment."""
    found = _NUMBERED.match(line.typed) if line.comment else None
    return line.read_as(found[1]) if found else line


def _undecorated(line: Line) -> str:
    """Less the marks of a list, a quotation, a sentence or a spreadsheet's empty cells."""
    text = line.text.strip(" \t,|")
    if line.is_delimited and all(len(cell) < 2 for cell in line.cells):  # A letter to a cell.
        text = " ".join(filter(None, line.cells))
    text = re.sub(r"(?<=[\w)\"'])\s?[.?]$", "", text.rstrip(";") if text.endswith(";;") else text)
    if (label := _LABEL.match(text)) and "=" in text and _OPERATOR.search(text):
        text = text[label.end() :]
    text = _LIST_MARK.sub("", text) if "=" in text else text
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[2].strip().removesuffix(".")
    if text.startswith(("* ", "- ")) and "=" in text and _OPERATOR.search(text):
        if text[0] == "-":
            line.warn("the first dash was taken for the mark of a list: for a minus, write -A")
        return text[2:].lstrip()
    return text


def _joined(group: list[Line]) -> Iterator[Line]:
    """The lines above an equation, and then the equation."""
    texts = [line.text for line in group]
    equals = next(place for place, text in enumerate(texts) if "=" in text)
    sample = texts[max(equals - 2 * texts[equals].startswith("="), 0) :]
    text = _respelt("\n".join(texts), "\n".join(sample), group[equals])
    left, _, right = text.replace("=", " =", texts[equals].startswith("=")).partition("=")
    rows = [row.strip() for row in left.rstrip().split("\n")]
    start, rows = _signed(rows, group, right.strip(), is_column=texts[equals].startswith("="))
    if len(group) > start + 1 and text.endswith(";"):
        group[start].warn("lines that end with ; are one puzzle: if these are not, remove the ;")
    yield from group[:start]
    whole = " ".join(rows) + " " * left.endswith(" ") + "=" + right.replace("\n", " ")
    yield replace(group[start], text=whole.strip())


def _signed(
    rows: list[str], lines: list[Line], total: str, is_column: bool
) -> tuple[int, list[str]]:
    """Where the sum starts, below any titles; and its rows from there, each with its sign."""
    if len(rows) > 1 and rows[-1].endswith(_SIGNS):  # Each sign is to the right of its own row.
        rows = [f"{row[-1]} {row[:-1].strip()}" if row.endswith(_SIGNS) else row for row in rows]
    unsigned = {
        place
        for place, (upper, lower) in enumerate(pairwise(rows), 1)
        if not upper.endswith(_SIGNS) and not lower.startswith(_SIGNS)
    }
    adds_up = (is_column or len(rows) - 1 not in unsigned) and not re.search(
        r"[-*×·/÷^]", "".join(rows[max(unsigned, default=0) :])
    )

    def is_addend(place: int) -> bool:
        """As opposed to a title, it is written like the total, and is not set off from the rest."""
        word, others = rows[place].strip("+ "), [line.number for line in lines[place : place + 3]]
        alike = total.isdigit() or word.isupper() == total.isupper()
        alike = (alike or word.isdigit()) and (place > 0 or word.isdigit() == total.isdigit())
        is_word = not re.search(r"[\s!-/:-@]", word) and len(word) <= len(total)
        is_near = others[1] - others[0] <= others[-1] - others[-2]
        column = lines[place : place + _TELLING_ROWS]
        is_in_line = not _is_off_column(column) and not _has_own_signs(column[1:])
        return adds_up and is_word and alike and is_near and is_in_line

    start = max((place for place in unsigned if not is_addend(place - 1)), default=0)
    if start + 1 in unsigned and _could_be_a_title(rows[start], [*rows[start + 1 :], total]):
        lines[start].warn(f"{rows[start]} was added to the sum: if it is a title, put # before it")
    if len(rows) - start > 1 and unsigned.issuperset(range(start + 1, len(rows))):
        lines[start].warn("this column has no sign, so it was added up: put + before its last row")
    return start, [rows[start]] + [
        f"+ {rows[place]}" if place in unsigned else rows[place]
        for place in range(start + 1, len(rows))
    ]


def _could_be_a_title(word: str, others: list[str]) -> bool:
    """It says how hard the puzzle is; or it brings more letters than there are digits."""
    letters = set(filter(str.isalpha, "".join(others).lower()))
    return bool(_TITLE.fullmatch(word)) or len(letters) <= 10 < len(letters.union(word.lower()))


def _is_off_column(lines: list[Line]) -> bool:
    """Whether the words below the first were lined up by spaces, and the first was not."""
    indents = {len(line.typed) - len(line.typed.lstrip()) for line in lines}
    if len(indents) == 1 or len(lines) < 3 or any(line.is_delimited for line in lines):
        return False
    words = (re.search(r"\w(?:.*\w)?", line.typed.partition("#")[0]) for line in lines)
    top, *below = (word.span() if word else (0, 0) for word in words)
    edges = [side for side in (0, 1) if len({span[side] for span in below}) == 1]
    return bool(edges) and all(top[side] != below[0][side] for side in edges)


def _has_own_signs(lines: list[Line]) -> bool:
    """Whether the sum in these lines is written out, so that a row above it would have a sign."""
    rows = [line.text for line in lines if not line.text.startswith("=")]
    starts_with_one = bool(rows) and "+" in rows[0][1:] and (len(rows) > 1 or rows[0][-1] != "+")
    return starts_with_one or sum("+" in row for row in rows) > 1


def _respelt(text: str, sample: str, line: Line) -> str:
    """With × for each x that means it, and with spaced letters closed up into words.

    `sample` is a part that holds no title, and shows how the puzzle is written.
    """
    before_a_number = re.compile(rf"(?<=\w)(\s+)[{_TIMES}](?=\s*[0-9])")
    text, sample = before_a_number.sub(r"\1×", text), before_a_number.sub(r"\1×", sample)
    if re.sub("[xх]", "", sample).isupper():
        if glued := re.search(r"\b\w*[^\W\d][xх][^\W\d]\w*", sample):
            line.warn(f"the x in {glued[0]} was read as times: write × for that, or X for a letter")
        text = re.sub(r"(?<=[\w)])(\s*)[xх](?=\s*[\w(])", r"\1×", text)
        sample = re.sub("[xх]", "×", sample)
    spaced = re.search(r"(?<!\w)[^\W\d] +[^\W\d](?!\w)", re.sub(f"[{_TIMES}]", "×", sample))
    if not spaced or re.search(r"[^\W\d]{2}", sample):
        return re.sub(rf"(?<=[\w)])(\s+)[{_TIMES}](?=\s+[-\w(\[]|\()", r"\1×", text)
    if len(_SPACED_WORD.findall(sample)) == 1:
        line.warn(f"{spaced[0]!r} was read as one word: if a sign is missing, put it in")
    elif not re.search(r"[-+*×·/÷^]", sample) and re.search(f"[{_TIMES}]", sample):
        line.warn("x was read as a letter: write × if it means times")
    return _SPACED_WORD.sub(lambda word: word[0].replace(" ", ""), text)
