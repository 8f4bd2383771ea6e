from typing import Any

from unriddle import Model, ModelError, all_of, implies, one_of, puzzle
from unriddle.models._digits import digits_of
from unriddle.models.digit_powers import enough_digits

# For each power: above what every number decreases, and where each remainder modulo 3 ends.
HAPPY_OR_NOT = [1, 4, 16, 37, 58, 89, 145, 42, 20]
CLAIMS = {
    2: (99, [HAPPY_OR_NOT] * 3),
    3: (1999, [[153], [1, 370, 55, 250, 133, 160, 217, 352, 136, 244, 919, 1459], [371, 407]]),
}


@puzzle
def digit_powers_counterexample(power: int = 3, steps: int = 15) -> Model:
    """Find a number that does not end where the theorems on squares and cubes say. There is none.

    Longer numbers than these get shorter at every step, so this search is a proof.

    Args:
        power: 2 for squares, or 3 for cubes.
        steps: How many steps a number has in which to get there.

    >>> from unriddle import solve
    >>> solve(digit_powers_counterexample(2)).status
    'unsatisfiable'
    """
    if power not in CLAIMS or not 0 <= steps <= 100:
        raise ModelError("the theorems are for power=2 and power=3, and up to 100 steps")
    bound, ends = CLAIMS[power]
    width = enough_digits(power)
    model = Model()
    orbit: list[Any] = [n := model.int_var("n", 1, 10**width - 1)]
    for _ in range(max(steps, 1)):
        orbit.append(sum(digit**power for digit in digits_of(orbit[-1], width)))
    decreases = implies(n > bound, orbit[1] < n)
    settles = all_of(implies(n % 3 == rest, one_of(orbit[steps], ends[rest])) for rest in range(3))
    model.add(~(decreases & settles))
    return model
