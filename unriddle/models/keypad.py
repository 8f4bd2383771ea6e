from collections.abc import Iterable

import networkx as nx

from unriddle import Declined, Model, Solution, puzzle, specialist, walk

KEYPAD = ["123", "456", "789", " 0 "]
PLACES = {
    int(key): (r, c) for r, row in enumerate(KEYPAD) for c, key in enumerate(row) if key != " "
}
HOPS: dict[int, Iterable[int]] = {
    key: [to for to, (row, col) in PLACES.items() if abs((row - r) * (col - c)) == 2]
    for key, (r, c) in sorted(PLACES.items())
}
FIRST_DIGITS = [digit for digit in HOPS if digit not in (0, 8)]


def draw(solution: Solution) -> str:
    return "".join(map(str, solution["number"]))


@puzzle(draw=draw)
def keypad(n: int = 7) -> Model:
    """Dial n digits by knight's moves on a phone's keypad, starting with neither 0 nor 8.

    Args:
        n: The number of digits.

    The answer is the route `number`. The specialist `recurrence` counts them too.

    >>> from unriddle import count
    >>> count(keypad(5))
    188
    """
    model = Model()
    walk(model, nx.from_dict_of_lists(HOPS), n, starts=FIRST_DIGITS, name="number")
    return model


@specialist(keypad, task="count")
def recurrence(n: int) -> int:
    """The numbers that end on a key extend those that end on its neighbours."""
    if n > 20_000:
        raise Declined("its time grows as n²: frontier takes long numbers by repeated squaring")
    ending_on = {key: int(key in FIRST_DIGITS) for key in HOPS}
    for _ in range(n - 1):
        ending_on = {key: sum(ending_on[before] for before in HOPS[key]) for key in HOPS}
    return sum(ending_on.values())
