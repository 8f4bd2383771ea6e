from unriddle import Model, puzzle
from unriddle.models.alphametic import alphametic


@puzzle
def times_nine(leading_zeros: bool = False) -> Model:
    """ABCDE × 9 = FGHIJ, with a different digit for each letter.

    Args:
        leading_zeros: Whether a word of several letters may start with 0.

    >>> from unriddle import count
    >>> count(times_nine())
    3
    """
    return alphametic("ABCDE × 9 = FGHIJ", leading_zeros=leading_zeros)
