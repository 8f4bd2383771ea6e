from collections.abc import Sequence
from itertools import combinations
from math import comb

from unriddle import ModelError, Solution, StateSpace, becomes, check_size, puzzle
from unriddle.formats import read_numbers
from unriddle.models._wording import listed
from unriddle.pictures import Banks


def draw(state: Solution, times: Sequence[int]) -> Banks:
    people = [*zip(times, state["side"], strict=True)]
    left, right = ([time for time, side in people if side == x] for x in ("left", "right"))
    return Banks(left, right, state["torch"], bridge=True)


@puzzle(read=read_numbers, draw=draw)
def bridge_and_torch(times: Sequence[int] = (1, 2, 5, 10), capacity: int = 2) -> StateSpace:
    """Get everyone over a bridge by night, with one torch, in the least time.

    Whoever is on the bridge needs the torch, and a group walks at the pace of its slowest.

    Args:
        times: How long each person takes. In the names of moves, people go by these.
        capacity: How many the bridge holds.

    A state has the `side` of each person, and that of the `torch`.

    >>> from unriddle import solve
    >>> solve(bridge_and_torch([1, 2, 5, 10])).objective
    17
    """
    if min(times, default=0) < 1:
        raise ModelError("give each person a time of 1 or more, as in times=1,2,5,10")
    if capacity < 1:
        raise ModelError(f"the bridge cannot hold {capacity}: write capacity=2")
    people, sizes = range(len(times)), range(1, min(capacity, len(times)) + 1)
    for size in sizes:
        check_size(terms=100 * size * comb(len(times), size))
    space = StateSpace()
    side = space.enum_array("side", len(times), ["left", "right"])
    torch = space.enum_var("torch", ["left", "right"])
    space.start(side == "left", torch == "left")
    space.goal(side == "right")
    for group in (each for size in sizes for each in combinations(people, size)):
        walking, paces = [torch, *(side[i] for i in group)], [times[i] for i in group]
        for here, there, way in ("left", "right", "across"), ("right", "left", "back"):
            name, ready = f"send {listed(paces)} {way}", [each == here for each in walking]
            space.move(name, becomes(walking, there), when=ready, cost=max(paces))
    return space
