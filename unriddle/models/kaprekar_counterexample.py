from unriddle import Expr, Model, ModelError, maximum, minimum, number, puzzle
from unriddle.models._digits import digits_of


def step(n: Expr) -> Expr:
    digits = digits_of(n, 4)
    for i, j in (0, 1), (2, 3), (0, 2), (1, 3), (1, 2):  # A sorting network.
        digits[i], digits[j] = minimum([digits[i], digits[j]]), maximum([digits[i], digits[j]])
    return number(digits[::-1]) - number(digits)


@puzzle
def kaprekar_counterexample(steps: int = 7) -> Model:
    """Find four digits, not all equal, that have not reached 6174 after 7 steps. There are none.

    Args:
        steps: How many steps they have in which to get there.

    >>> from unriddle import solve
    >>> solve(kaprekar_counterexample(steps=6)).status
    'solved'
    """
    if not 0 <= steps <= 100:
        raise ModelError(f"steps is {steps}: give from 0 to 100")
    model = Model()
    n = model.int_var("n", 0, 9999)
    reached: Expr = n
    for _ in range(steps):
        reached = step(reached)
    model.add(n % 1111 != 0, reached != 6174)
    return model
