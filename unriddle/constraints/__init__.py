"""Functions and global constraints: for each, its meaning, decomposition and examples."""

from ..core.arrays import EXTREMES
from .selection import maximum, minimum

EXTREMES.update(min=minimum, max=maximum)
