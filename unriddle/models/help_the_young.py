from unriddle import Model, puzzle
from unriddle.models.alphametic import alphametic


@puzzle
def help_the_young(leading_zeros: bool = False) -> Model:
    """HELP + THE = YOUNG, with a different digit for each letter."""
    return alphametic("HELP + THE = YOUNG", leading_zeros=leading_zeros)
