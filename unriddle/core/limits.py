"""The stated limits on a model's size."""

from typing import Final

from .errors import ModelError

MAX_VARIABLES: Final = 2_000_000
MAX_TERMS: Final = 10_000_000
MAX_BITS: Final = 100_000


def check_size(variables: int = 0, terms: int = 0) -> None:
    """Refuse a model past the limits. Call it before building a large graph or table."""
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
