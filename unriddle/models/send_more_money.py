from unriddle import Model, puzzle
from unriddle.models.alphametic import alphametic


@puzzle
def send_more_money(leading_zeros: bool = False) -> Model:
    """SEND + MORE = MONEY, with a different digit for each letter."""
    return alphametic("SEND + MORE = MONEY", leading_zeros=leading_zeros)
