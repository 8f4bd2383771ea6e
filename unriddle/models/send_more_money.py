from unriddle import Model, puzzle
from unriddle.models.alphametic import alphametic


@puzzle
def send_more_money(leading_zeros: bool = False) -> Model:
    """SEND + MORE = MONEY, with a different digit for each letter.

    Args:
        leading_zeros: Whether a word of several letters may start with 0.

    >>> from unriddle import solve
    >>> solve(send_more_money()).solution[list("MONEY")]
    [1, 0, 6, 5, 2]
    """
    return alphametic("SEND + MORE = MONEY", leading_zeros=leading_zeros)
