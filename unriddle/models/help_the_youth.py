from unriddle import Model, puzzle
from unriddle.models.alphametic import alphametic


@puzzle
def help_the_youth(leading_zeros: bool = False) -> Model:
    """HELP + THE = YOUTH, with a different digit for each letter."""
    return alphametic("HELP + THE = YOUTH", leading_zeros=leading_zeros)
