"""Which variable to branch on, and how, as `Model.search` names them. Both engines follow this."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from ..core.model import CHOICES

# What each selection multiplies a variable's size, bounds and regret by. The least wins.
_FACTORS: Final = {
    "first_fail": (1, 0, 0, 0),
    "anti_first_fail": (-1, 0, 0, 0),
    "smallest": (0, 1, 0, 0),
    "largest": (0, 0, -1, 0),
    "max_regret": (0, 0, 0, -1),
}

# Places in CHOICES.
MIN: Final = 0
MAX: Final = 1
MEDIAN: Final = 2
SPLIT: Final = 3
REVERSE_SPLIT: Final = 4
RANDOM: Final = 5

# The kinds of branch. The last gives a value by its place in the domain, counted from 0.
EQUALS: Final = 0
AT_MOST: Final = 1
AT_LEAST: Final = 2
NTH: Final = 3

#: Looking at every open variable of a huge model would make one descent take quadratic time.
MOST_VARIABLES_COMPARED: Final = 2000
#: A wider domain is halved, so that propagation can discard its values in bulk.
WIDEST_ENUMERATED: Final = 1024


@final
class Strategy:
    """A selection as numbers, since a call for each variable compared would double the time.

    Regret is the gap between the two least values. If `weighted`, a variable's rank is its size
    divided by the engine's own measure of its part in failures. Ties go to the first.
    """

    def __init__(self, select: str, choose: str) -> None:
        self.in_order, self.weighted = select == "input_order", select == "dom_w_deg"
        factors = _FACTORS.get(select, (0, 0, 0, 0))
        self.by_size: i64 = factors[0]
        self.by_lo: i64 = factors[1]
        self.by_hi: i64 = factors[2]
        self.by_regret: i64 = factors[3]
        self.choose: i64 = CHOICES.index(choose)


def branch(choose: i64, lo: int, hi: int, size: int, drawn: int) -> tuple[i64, int]:
    """The kind and the value of the branch to try first. For RANDOM, `drawn` is below `size`.

    Values are `int`, since `backtrack` also runs as source, on numbers of any size.
    """
    if choose in (MIN, MAX):
        return EQUALS, lo if choose == MIN else hi
    if choose in (MEDIAN, RANDOM):
        return NTH, (size - 1) >> 1 if choose == MEDIAN else drawn
    middle = lo + ((hi - lo) >> 1)
    return (AT_LEAST, middle + 1) if choose == REVERSE_SPLIT else (AT_MOST, middle)
