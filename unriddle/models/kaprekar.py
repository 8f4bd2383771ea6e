from unriddle import Model, ModelError, all_equal, increasing, number, puzzle
from unriddle.models._digits import draw, report


@puzzle(draw=draw, summarise=report)
def kaprekar(width: int = 4) -> Model:
    """Take a number's ascending digits from its descending ones, again and again.

    Args:
        width: The number of digits.

    The map ignores the order of a number's digits, so the model has one step for each sorted list
    of them. The basin sizes still count every number.

    >>> from unriddle import solve
    >>> model = kaprekar(4)
    >>> model.add(model["digits"] == [1, 4, 6, 7])
    >>> solve(model).solution["image"]
    6174
    """
    if not 2 <= width <= 100:
        raise ModelError(f"width is {width}: give one from 2 to 100")
    model = Model()
    digits = model.int_array("digits", width, 0, 9)
    image = model.int_var("image", 0, 10**width - 1)
    model.add(increasing(digits), ~all_equal(digits))
    model.add(image == number(reversed(digits.tolist())) - number(digits))
    return model
