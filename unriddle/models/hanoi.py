from itertools import permutations
from string import ascii_uppercase

from unriddle import ModelError, Solution, StateSpace, becomes, check_size, interchangeable, puzzle
from unriddle.pictures import Piles


def draw(state: Solution, pegs: int) -> Piles:
    discs = [*enumerate(state["peg"], 1)][::-1]
    return Piles({x: [size for size, peg in discs if peg == x] for x in ascii_uppercase[:pegs]})


@puzzle(draw=draw)
def hanoi(n: int = 3, pegs: int = 3) -> StateSpace:
    """Move a tower of discs to the last peg, one at a time, and never onto a smaller disc.

    Args:
        n: The number of discs. Disc 1 is the smallest.
        pegs: The number of pegs, from 2 to 26. They are called A, B, C and so on.

    A state has the array `peg`, with that of each disc from the smallest.

    >>> from unriddle import solve
    >>> solve(hanoi(2)).solution["moves"]
    ['disc 1 from A to B', 'disc 2 from A to C', 'disc 1 from B to C']
    """
    if n < 1 or not 2 <= pegs <= 26:
        raise ModelError("there must be 1 or more discs, and 2 to 26 pegs: write n=3 pegs=3")
    check_size(variables=n, terms=10 * (n * pegs) ** 2)
    space, names = StateSpace(), list(ascii_uppercase[:pegs])
    peg = space.enum_array("peg", n, names)
    space.start(peg == names[0])
    space.goal(peg == names[-1])
    for disc in range(n):
        for source, target in permutations(names, 2):
            clear = [peg[smaller] != each for smaller in range(disc) for each in (source, target)]
            name = f"disc {disc + 1} from {source} to {target}"
            space.move(name, becomes(peg[disc], target), when=[peg[disc] == source, *clear])
    space.symmetry(peg, values=interchangeable(names))
    return space
