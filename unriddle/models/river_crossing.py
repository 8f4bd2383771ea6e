from collections.abc import Iterable
from itertools import combinations, product

from unriddle import ModelError, Solution, StateSpace, becomes, check_size, implies, puzzle
from unriddle.models._wording import listed
from unriddle.pictures import Banks

CARGO = "wolf", "goat", "cabbage"


def wolf_goat_and_cabbage(seats: int) -> StateSpace:
    space = StateSpace()
    bank = space.enum_dict("bank", ["farmer", *CARGO], ["left", "right"])
    space.start(each == "left" for each in bank.values())
    space.goal(each == "right" for each in bank.values())
    for eater, food in ("wolf", "goat"), ("goat", "cabbage"):
        guarded = implies(bank[eater] == bank[food], bank["farmer"] == bank[food])
        space.add(guarded, name=f"the {eater} is never left with the {food}")
    for cargo in (each for size in range(4)[:seats] for each in combinations(CARGO, size)):
        aboard = [bank[each] for each in ("farmer", *cargo)]
        for here, there, way in ("left", "right", "across"), ("right", "left", "back"):
            name = f"take the {listed(cargo)} {way}" if cargo else f"row {way} alone"
            space.move(name, becomes(aboard, there), when=[each == here for each in aboard])
    return space


def missionaries_and_cannibals(missionaries: int, cannibals: int, seats: int) -> StateSpace:
    loads = range(min(missionaries, seats) + 1), range(min(cannibals, seats) + 1)
    check_size(terms=200 * loads[0].stop * loads[1].stop)
    space = StateSpace()
    m, c = space.int_var("missionaries", 0, missionaries), space.int_var("cannibals", 0, cannibals)
    boat = space.enum_var("boat", ["left", "right"])
    space.start(m == missionaries, c == cannibals, boat == "left")
    space.goal(m == 0, c == 0)
    for side, prey, eaters in ("left", m, c), ("right", missionaries - m, cannibals - c):
        space.add((prey == 0) | (prey >= eaters), name=f"nobody is eaten on the {side} bank")
    for i, j in product(*loads):
        if 1 <= i + j <= seats:
            crew = [f"{i} missionar{'ies' if i > 1 else 'y'}"] * (i > 0)
            crew += [f"{j} cannibal{'s' * (j > 1)}"] * (j > 0)
            across = becomes([m, c, boat], [m - i, c - j, "right"])
            back = becomes([m, c, boat], [m + i, c + j, "left"])
            space.move(f"take {listed(crew)} across", across, when=boat == "left")
            space.move(f"take {listed(crew)} back", back, when=boat == "right")
    return space


def party(missionaries: int | None, cannibals: int | None) -> list[int]:
    """How many there are of each; or nothing, if neither is given."""
    given = [number for number in (missionaries, cannibals) if number is not None]
    return given[:1] + given[-1:]


def draw(state: Solution, missionaries: int | None, cannibals: int | None) -> Banks:
    if not (totals := party(missionaries, cannibals)):
        bank = state["bank"]
        left, right = ([who for who in bank if bank[who] == side] for side in ("left", "right"))
        return Banks(left, right, bank["farmer"])

    def crowd(m: int, c: int) -> Iterable[str]:
        digits = len(str(max(totals)))
        return "M" * m + "C" * c if sum(totals) <= 20 else [f"{m:{digits}} M", f"{c:{digits}} C"]

    m, c = state["missionaries"], state["cannibals"]
    return Banks(crowd(m, c), crowd(totals[0] - m, totals[1] - c), state["boat"])


@puzzle(draw=draw)
def river_crossing(
    missionaries: int | None = None, cannibals: int | None = None, boat: int = 2
) -> StateSpace:
    """Ferry a wolf, a goat and a cabbage, or missionaries and cannibals, so that none is eaten.

    Only the farmer rows. Without him, the wolf would eat the goat, and the goat the cabbage.
    Missionaries are eaten on a bank where cannibals outnumber them, and any of either may row.

    Args:
        missionaries, cannibals: How many. If only one is given, there are as many of the other.
            With neither, the puzzle is the farmer's.
        boat: How many it holds, whoever rows included.

    A state has the dictionary `bank`; or the side that the `boat` is on, and how many
    `missionaries` and `cannibals` are still on the left.

    >>> from unriddle import solve
    >>> solve(river_crossing()).solution["moves"][:2]
    ['take the goat across', 'row back alone']
    """
    numbers = party(missionaries, cannibals)
    if boat < 1:
        raise ModelError(f"the boat cannot hold {boat}: write boat=2")
    if not numbers:
        return wolf_goat_and_cabbage(boat)
    if min(numbers) < 0:
        raise ModelError("there are 0 or more missionaries and cannibals: write missionaries=3")
    return missionaries_and_cannibals(numbers[0], numbers[1], boat)
