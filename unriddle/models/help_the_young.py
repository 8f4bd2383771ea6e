from unriddle import Model, puzzle
from unriddle.models.alphametic import alphametic


@puzzle
def help_the_young(leading_zeros: bool = False) -> Model:
    """HELP + THE = YOUNG, with a different digit for each letter.

    Args:
        leading_zeros: Whether a word of several letters may start with 0.

    >>> from unriddle import solve
    >>> solve(help_the_young()).solution[list("YOUNG")]
    [1, 0, 2, 5, 7]
    """
    return alphametic("HELP + THE = YOUNG", leading_zeros=leading_zeros)
