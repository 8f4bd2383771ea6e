"""Several back ends on one job: one after another, or in a race.

In a race, each *contender* has a share of the time, and a delay before it joins. The first, the
*lead*, runs in the calling process, and its `clock.tick()` is the scheduler. Its *rivals* each get
a process when their first turn is due, so an easy job starts none. They are suspended between
turns, which grow from 0.05 to 1 second, so no work is lost, even inside CP-SAT. With `--workers N`,
N contenders run at once, with no delay. The best verified solution and the best bound reach them
all through `job.incumbent`. The race ends when one finishes, or when the bound meets the best cost.
A lead must do its work between its ticks: one that works in a thread would not pause, and one that
stops ticking holds up its rivals.
"""

from .race import Race
from .schedule import Contender
from .turns import Turn, first_answer

__all__ = ["Contender", "Race", "Turn", "first_answer"]
