"""Several back ends on one job: one after another, or in a race."""

from .race import Race
from .schedule import Contender
from .turns import Turn, first_answer

__all__ = ["Contender", "Race", "Turn", "first_answer"]
