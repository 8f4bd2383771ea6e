"""MiniZinc's solvers through `compare`, beside the same solvers run by `minizinc` alone.

Set UNRIDDLE_CHUFFED to Chuffed's .msc file, and UNRIDDLE_MINIZINC_MODELS to a folder that has the
MiniZinc Challenge's models, by year. All of those below use global constraints.

Neither time includes flattening. Ours includes reading, completing and verifying the solutions as
they improve; alone, the solver is asked only for the last. Both are held to one core.
"""

import re
import statistics
import subprocess
import time
from pathlib import Path

from comparing import compared, place_in
from timing import REPEATS, on_one_core, report

from unriddle import load

LIMIT = 60
FOR_CHUFFED = {
    "2011/black-hole/black-hole.mzn": "20",
    "2011/depot-placement/depot_placement.mzn": "ulysses16_5",
    "2012/mspsp/mspsp.mzn": "hard_01",
    "2012/tpp/tpp.mzn": "tpp_7_5_30_1",
    "2013/mario/mario.mzn": "mario_easy_4",
    "2013/on-call-rostering/oc-roster.mzn": "4s-23d",
    "2014/amaze/amaze3.mzn": "mod2012-03-19",
    "2014/elitserien/handball.mzn": "handball12",
    "2015/is/model.mzn": "HgSWGJHxY5",
    "2016/rcpsp-wet/rcpsp-wet.mzn": "j30_44_8-wet",
}
#: It solves few of those in good time. These compile even with the library that Debian gives it.
FOR_GECODE = {
    "2011/costas-array/CostasArray.mzn": "15",
    "2013/mario/mario.mzn": "mario_easy_4",
    "2014/smelt/smelt.mzn": "smelt_2",
    "2015/is/model.mzn": "jZ9pQqRxJ2",
}


def alone(solver, files):
    """Its seconds, with the seed that we give it, and its number of nodes."""
    command = ["minizinc", "--solver", solver, "-s", "-r", "1", *files]
    started = time.perf_counter()
    printed = subprocess.run(
        command, capture_output=True, text=True, check=True, preexec_fn=on_one_core
    ).stdout
    seconds = time.perf_counter() - started
    figures = dict(re.findall(r"mzn-stat: (\w+)=(.*)", printed))
    return seconds - float(figures["flatTime"]), int(figures["nodes"])


def through_us(solver, model):
    (row,) = compared(model, [f"minizinc:solver={solver}"], LIMIT).values()
    assert row.status == "complete", row.reason
    return row.seconds, row.nodes


def measured(solver, files):
    """The median of our seconds and of its own, taken in turns."""
    model = load(*map(str, files))
    runs = [(through_us(solver, model), alone(solver, files)) for _ in range(REPEATS)]
    assert len({nodes for pair in runs for _, nodes in pair}) == 1, f"the searches differ: {runs}"
    return [statistics.median(seconds for seconds, _ in side) for side in zip(*runs, strict=True)]


def fairness():
    chuffed, folder = map(place_in, ["UNRIDDLE_CHUFFED", "UNRIDDLE_MINIZINC_MODELS"])
    if not (chuffed and folder):
        return

    def rows(solver, instances):
        for name, data in instances.items():
            if (model := Path(folder, name)).exists():
                files = [model, model.with_name(f"{data}.dzn")]
                yield f"{model.parent.name} {data}", *measured(solver, files)
            else:
                print(f"| {name} | missing | | |")

    title = "{} through `minizinc:solver=`, less flattening"
    report(title.format("Chuffed"), "Through us", "Alone", rows(chuffed, FOR_CHUFFED))
    report(title.format("Gecode"), "Through us", "Alone", rows("gecode", FOR_GECODE))
