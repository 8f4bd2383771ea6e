from unriddle import Model, puzzle
from unriddle.models.alphametic import alphametic


@puzzle
def help_the_youth(leading_zeros: bool = False) -> Model:
    """HELP + THE = YOUTH, with a different digit for each letter.

    Args:
        leading_zeros: Whether a word of several letters may start with 0.

    >>> from unriddle import count
    >>> count(help_the_youth())
    5
    """
    return alphametic("HELP + THE = YOUTH", leading_zeros=leading_zeros)
