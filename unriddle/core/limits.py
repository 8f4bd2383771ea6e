"""The stated limits on a model's size."""

from typing import Final

from ..runtime.errors import ModelError

MAX_VARIABLES: Final = 2_000_000
MAX_TERMS: Final = 10_000_000
MAX_BITS: Final = 100_000


def check_size(variables: int = 0, terms: int = 0) -> None:
    """Raise ModelError for a model past the limits. Call it before building a large graph or table.

    A model may have 2,000,000 variables, 10,000,000 terms in its expressions, and numbers of
    100,000 bits. Expressions may nest to any depth; in print, one of over 1,000 characters loses
    its middle.

    Args:
        variables: About how many variables the model will have.
        terms: About how many terms its expressions will have, in all.

    >>> from unriddle import check_size
    >>> check_size(variables=3000 * 3000)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    unriddle.runtime.errors.ModelError: this model needs 9,000,000 variables and the limit is ...
    """
    for size, limit, noun in (variables, MAX_VARIABLES, "variables"), (terms, MAX_TERMS, "terms"):
        if size > limit:
            shown = f"{size:,}" if size < 10**30 else "over 10^30"
            raise ModelError(
                f"this model needs {shown} {noun} and the limit is {limit:,}: "
                "choose a smaller instance"
            )


def check_bits(bits: int) -> None:
    if bits > MAX_BITS:
        raise ModelError(
            f"this expression can exceed the limit of {MAX_BITS:,} bits "
            f"(about {MAX_BITS * 3 // 10:,} digits): narrow its factors or its exponent"
        )
