from itertools import count

from unriddle import Model, ModelError, increasing, puzzle
from unriddle.models._digits import draw, report


def enough_digits(power: int) -> int:
    """Any longer number maps to a shorter one, so every orbit comes down to this many digits."""
    return next(width for width in count(1) if (width + 1) * 9**power < 10**width)


@puzzle(draw=draw, summarise=report)
def digit_powers(power: int = 3) -> Model:
    """Replace a number by the sum of its digits' powers, again and again. Where does it end?

    Args:
        power: The power to which each digit is raised.

    The map ignores the order of a number's digits, so the model has one step for each sorted list
    of them. The basin sizes still count every number.

    >>> from unriddle import solve
    >>> model = digit_powers(3)
    >>> model.add(model["digits"] == [0, 1, 3, 5])
    >>> solve(model).solution["image"]
    153
    """
    if not 1 <= power <= 100:
        raise ModelError(f"power is {power}: give one from 1 to 100")
    width = enough_digits(power)
    model = Model()
    digits = model.int_array("digits", width, 0, 9)
    image = model.int_var("image", 1, width * 9**power)
    model.add(increasing(digits), image == sum(digit**power for digit in digits))
    return model
