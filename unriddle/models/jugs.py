from unriddle import ModelError, Solution, StateSpace, becomes, minimum, puzzle
from unriddle.pictures import Vessels


def draw(state: Solution, big: int, small: int) -> Vessels:
    return Vessels({"big": (state["big"], big), "small": (state["small"], small)})


@puzzle(draw=draw)
def jugs(big: int = 5, small: int = 3, target: int = 4) -> StateSpace:
    """Leave an exact amount of water in the big jug, by filling, emptying and pouring.

    Args:
        big, small: What each jug holds. Both start empty.
        target: The amount.

    A state has the water in `big` and in `small`.

    >>> from unriddle import solve
    >>> solve(jugs(5, 3, 2)).solution["moves"]
    ['fill the big jug', 'pour big into small']
    """
    if min(big, small) < 1 or target < 0:
        raise ModelError("a jug holds 1 or more, and the target is 0 or more: try 5 3 4")
    space = StateSpace()
    a, b = space.int_var("big", 0, big), space.int_var("small", 0, small)
    space.start(a == 0, b == 0)
    space.goal(a == target)
    for jug, size, other, room in (a, big, b, small - b), (b, small, a, big - a):
        space.move(f"fill the {jug.name} jug", becomes(jug, size))
        space.move(f"empty the {jug.name} jug", becomes(jug, 0))
        levels = [jug - minimum([jug, room]), other + minimum([jug, room])]
        space.move(f"pour {jug.name} into {other.name}", becomes([jug, other], levels))
    return space
