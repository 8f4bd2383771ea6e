"""Functions and global constraints: for each, its meaning, decomposition and examples."""

from ..core import rationals
from ..core.arrays import EXTREMES
from .divisors import gcd
from .selection import maximum, minimum

EXTREMES.update(min=minimum, max=maximum)
rationals.common_divisor = gcd
