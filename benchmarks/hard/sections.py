"""The tables of the hard suite.

- Each time is from one run of `compare`, on one core. Search has much luck in it, above all where
  there is a solution to stumble on.
- CP-SAT runs through our `cpsat` back end, with one worker and its plain search. So it has our
  presolve, and most of its own.
- Pumpkin's time leaves out our lowering and posting. It gets decomposed whatever its Python
  interface lacks, which `pumpkin.py` lists.
- `benchmarks/tune.py` runs any part of the suite.
"""

from statistics import geometric_mean

from comparing import compared, heading, row

from unriddle import check
from unriddle.runtime.supervisor import Supervisor

from .suite import INSTANCES, model_of

LIMIT = 30
# `check` goes on listing until its limit, so the full minute is given only where it is needed.
CHECK_LIMITS = 10, 60
PEERS = "learn", "CP-SAT", "Pumpkin"
OURS = "learn", "CP-SAT", "backtrack", "sat"


def charged(each):
    """A run that does not finish counts as twice the limit. Pumpkin is spared our lowering."""
    return (each.search if each.solver == "Pumpkin" else each.seconds) or 2 * LIMIT


def cell(each):
    return f"{charged(each):.3g}" if each.finished else each.status.replace("stopped", "cut off")


def every_run(name):
    from pumpkin import Pumpkin  # Late: only this section needs the package.

    model = {name: model_of(name)}
    runs = compared(model, ["learn", "cpsat:name=CP-SAT", Pumpkin(name="Pumpkin"), "auto"], LIMIT)
    # The rest matter only if they are the quickest of ours.
    runs |= compared(model, OURS[2:], min(LIMIT, *(charged(runs[each]) for each in OURS[:2])))
    # A fault in Pumpkin is shown in the table; one of ours ends the run.
    assert all(runs[solver].status != "failed" for solver in [*OURS, "auto"]), runs
    assert len({answer(each) for each in runs.values() if each.finished}) <= 1, runs
    return runs


def answer(each):
    if each.objective is None:
        return "solved" if each.satisfiable else "unsatisfiable"
    return f"optimum {each.objective}"


def hard():
    import ortools.sat.python.cp_model  # noqa: F401 (or `auto` would be timed loading it)

    titles = [f"{title} (s)" for title in PEERS]
    heading("Hard suite", ["Instance", "Answer"], [*titles, "To CP-SAT", "To Pumpkin"])
    results, ratios = {}, []
    for name in INSTANCES:
        results[name] = runs = every_run(name)
        ratios.append([charged(runs["learn"]) / charged(runs[s]) for s in PEERS[1:]])
        times = (cell(runs[solver]) for solver in PEERS)
        known = next((answer(each) for each in runs.values() if each.finished), "unknown")
        row(name, known, *times, *(f"{ratio:.2g}" for ratio in ratios[-1]))
    columns = [[runs[solver] for runs in results.values()] for solver in PEERS]
    solved = (sum(each.finished for each in column) for column in columns)
    row(f"**Solved, of {len(results)}**", "", *solved, "", "")
    times = (f"{geometric_mean(map(charged, column)):.3g}" for column in columns)
    means = (f"**{geometric_mean(column):.2g}**" for column in zip(*ratios, strict=True))
    row("**Geometric mean**", "", *times, *means)
    portfolio(results)


def portfolio(results):
    figures = ["auto (s)", "Best (s)", "Ratio", "To 4 × best + 1 s"]
    heading("`auto`, beside the best of our back ends", ["Instance", "Best"], figures)
    ratios, shares = [], []
    for name, runs in results.items():
        solver = min(OURS, key=lambda each: charged(runs[each]))
        auto, best = runs["auto"], runs[solver]
        ratios.append(charged(auto) / charged(best))
        shares.append(charged(auto) / (4 * charged(best) + 1))
        winner = solver if best.finished else "none"
        row(name, winner, cell(auto), cell(best), f"{ratios[-1]:.2g}", f"{shares[-1]:.2g}")
    row("**Geometric mean**", "", "", "", f"**{geometric_mean(ratios):.2g}**", "")
    row("**Worst**", "", "", "", f"{max(ratios):.2g}", f"**{max(shares):.2g}**")


def checked(name, limit):
    """The verdict, what was compared, and whether that settles the instance. On every core."""

    def work():
        model = model_of(name)
        report = check(model, time_limit=limit)
        enough = model.objective is None or report.compared != "satisfiability"
        yield report.verdict, report.compared, report.verdict == "agree" and enough

    with Supervisor() as supervisor:
        child = supervisor.start(work)
        while child.running:
            supervisor.wait(1)
    assert child.latest, child.outcome.reason
    return child.latest


def hard_check():
    heading("`check` on the hard suite", ["Instance", "Verdict", "Compared"], ["Confirmed"])
    total = 0
    for name in INSTANCES:
        for limit in CHECK_LIMITS:
            verdict, ground, confirmed = checked(name, limit)
            assert verdict != "disagree", f"back ends disagree on {name}"
            if confirmed:
                break
        row(name, verdict, ground or "", f"within {limit} s" if confirmed else "no")
        total += confirmed
    row("**Total**", "", "", f"**{total} of {len(INSTANCES)}**")
