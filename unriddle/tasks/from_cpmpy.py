"""A model that was written with CPMpy."""

from __future__ import annotations

from ..core.model import Model
from ..exchange.cpmpy import require
from ..runtime.errors import ModelError


def from_cpmpy(model: object) -> Model:
    """The same model here, with CPMpy's meaning. It needs the `cpmpy` extra.

    Args:
        model: A `cpmpy.Model`. It is not changed, and its variables are given no values.

    - `//` and `%` round towards zero, as they do in CPMpy. A zero divisor or an index out of range
      makes the nearest condition false; in the objective, it rules the solution out.
    - Each global becomes ours, where we have one. The rest, and a global of your own, go through
      their `decompose()`, whose variables are neither shown nor counted.
    - As in CPMpy, the variables are those that a constraint or the objective uses, and two with one
      name are one. If those two have different bounds, the model is refused.
    - Variables named `x[0,0]`, `x[0,1]` and so on make the array `x`. It reaches as far as the last
      that is used, and a solution has None for any before that which is not.
    - A constraint's description becomes its label.
    - These are refused by name: a `DirectConstraint`, a float that is not whole, a `Regular` that
      is not deterministic, and a class of your own that has no decomposition.

    >>> import cpmpy as cp
    >>> from unriddle import from_cpmpy, solve
    >>> x = cp.intvar(-7, -6, shape=2, name="x")
    >>> solve(from_cpmpy(cp.Model(cp.Increasing(x), x[0] % 2 != x[1] % 2, x // 2 == -3))).solution
    Solution({'x': [-7, -6]})
    """
    require("from_cpmpy", "cpmpy")
    import cpmpy  # Late: it takes half a second.

    from ..exchange.cpmpy.translation import translated

    if not isinstance(model, cpmpy.Model):
        raise ModelError(
            f"from_cpmpy takes a cpmpy.Model, and not a {type(model).__name__}: "
            "write cpmpy.Model(constraints), or call load for a file"
        )
    return translated(model)
