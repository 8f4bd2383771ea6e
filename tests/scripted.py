"""An experiment whose every time and answer is laid down, so that its scores can be worked by hand.

python scripted.py STORE SOLVERS [RUN] runs it, and is killed as it begins the run of that number.
"""

import os
import signal
import sys
from pathlib import Path

import unriddle as u

LIMIT = 1000
#: For each back end and instance, on each seed: the seconds that it takes to finish; or a list of
#: the objectives that it has found when it runs out of time.
SCRIPT = {
    "A": {"low": (100, 100), "high": ([7], [7]), "some": (300, []), "tie": ([5], [5])},
    "B": {"low": (300, 300), "high": ([8], [8]), "some": (100, 100), "tie": ([5], [5])},
    "C": {"low": ([4], [4]), "high": (600, 600), "some": ([], []), "tie": ([], [])},
}


@u.puzzle
def extreme(name: str) -> u.Model:
    model = u.Model()
    x = model.int_var(name, 0, 9)
    (model.maximize if name == "high" else model.minimize)(x)
    return model


@u.puzzle
def plain() -> u.Model:
    model = u.Model()
    model.int_var("some", 0, 2)
    return model


MODELS = {name: plain() if name == "some" else extreme(name) for name in SCRIPT["A"]}


class Scripted(u.Backend):
    def __init__(self, name, fatal=None):
        self.name, self.fatal = name, fatal

    def solutions(self, job):
        (x,) = job.model.variables
        with Path("log").open("a") as log:
            print(self.name, x.name, job.seed, file=log)
        if len(Path("log").read_text().splitlines()) == self.fatal:
            os.kill(os.getppid(), signal.SIGKILL)
        part = SCRIPT[self.name][x.name][job.seed]
        if isinstance(part, list):
            yield from ([value] for value in part)
            raise u.LimitReached
        job.clock.started -= part  # It has taken that long, and nobody has had to wait.
        yield from ([value] for value in range(10 if job.model.signs else 3))

    improve = solutions


def run(store, names, fatal=None, **options):
    solvers = [Scripted(name, fatal) for name in names]
    settings = {"seeds": 2, "repeats": 1, "time_limit": LIMIT} | options
    return u.compare(MODELS, solvers, store=store, **settings)


if __name__ == "__main__":
    run(*sys.argv[1:3], *map(int, sys.argv[3:]))
