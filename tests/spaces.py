"""Small state spaces, for the tests of the verbs."""

import unriddle as u
from unriddle import becomes


@u.puzzle
def counter(goal: int = 10, most: int = 20) -> u.StateSpace:
    """From 1, ten is reached by 2, 4 and 5; and either move makes the first step."""
    space = u.StateSpace()
    n = space.int_var("n", 0, most)
    space.start(n == 1)
    space.goal(n == goal)
    space.move("add 1", becomes(n, n + 1))
    space.move("double", becomes(n, 2 * n))
    return space


def line(*moves, start=(0,), goal=4, most=9):
    """Each move is its name, what it adds to `n`, and perhaps its cost."""
    space = u.StateSpace()
    n = space.int_var("n", 0, most)
    space.start(u.one_of(n, start))
    space.goal(n == goal)
    for name, step, *cost in moves:
        space.move(name, becomes(n, n + step), cost=cost[0] if cost else 1)
    return space


def path(plan):
    return [state["n"] for state in plan["states"]]
