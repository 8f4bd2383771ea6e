from unriddle import Model, puzzle
from unriddle.models.alphametic import alphametic


@puzzle
def times_nine(leading_zeros: bool = False) -> Model:
    """ABCDE × 9 = FGHIJ, with a different digit for each letter."""
    return alphametic("ABCDE × 9 = FGHIJ", leading_zeros=leading_zeros)
