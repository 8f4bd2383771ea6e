"""Compares some back ends on those of the hard suite whose names hold any of some words.

python benchmarks/tune.py --solvers learn,cpsat --limit 10 job_shop killer
"""

import argparse
from functools import partial

from hard.suite import INSTANCES, model_of

from unriddle import compare

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--solvers", default="learn", help="names, with commas between")
    parser.add_argument("--limit", type=float, default=10, help="seconds for each run")
    parser.add_argument("--store", help="a file for the runs, with each one's statistics")
    asked = parser.parse_args()
    models = {x: partial(model_of, x) for x in INSTANCES if any(w in x for w in asked.words)}
    options = {"task": "best", "repeats": 1, "time_limit": asked.limit, "store": asked.store}
    print(result := compare(models, asked.solvers.split(","), **options))
    raise SystemExit(not result)
