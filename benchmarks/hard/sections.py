"""The tables of the hard suite."""

from statistics import geometric_mean

from unriddle import check
from unriddle.runtime.supervisor import Supervisor

from .running import OURS, agree, run
from .suite import INSTANCES, model_of

LIMIT = 30
# `check` goes on listing until its limit, so the full minute is given only where it is needed.
CHECK_LIMITS = 10, 60
PEERS = {"learn": "learn", "cpsat": "CP-SAT", "pumpkin": "Pumpkin"}


def heading(title, texts, figures):
    print(f"\n### {title}\n")
    row(*texts, *figures)
    print(f"|{'---|' * len(texts)}{'--:|' * len(figures)}")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def charged(each):
    """A run that does not finish counts as twice the limit."""
    return each.seconds if each.finished else 2 * LIMIT


def cell(each):
    if each.finished:
        return f"{each.seconds:.3g}"
    return "cut off" if each.status == "stopped" else each.status


def every_run(name):
    runs = {solver: run(name, solver, LIMIT) for solver in [*PEERS, "auto"]}
    for solver in OURS:
        if solver not in runs:  # It matters only if it is the quickest of ours.
            runs[solver] = run(name, solver, min(LIMIT, charged(runs[best_of_ours(runs)])))
    assert agree(runs.values()), f"answers differ on {name}: {runs}"
    # A fault in Pumpkin is shown in the table; one of ours ends the run.
    assert all(runs[solver].status != "failed" for solver in [*OURS, "auto"]), f"{name}: {runs}"
    return runs


def best_of_ours(runs):
    return min((solver for solver in OURS if solver in runs), key=lambda s: charged(runs[s]))


def answer(runs):
    for each in runs.values():
        if each.finished:
            return each.status if each.objective is None else f"optimum {each.objective}"
    return "unknown"


def hard():
    titles = [f"{title} (s)" for title in PEERS.values()]
    heading("Hard suite", ["Instance", "Answer"], [*titles, "To CP-SAT", "To Pumpkin"])
    results, ratios = {}, []
    for name in INSTANCES:
        results[name] = runs = every_run(name)
        ratios.append([charged(runs["learn"]) / charged(runs[s]) for s in ("cpsat", "pumpkin")])
        times = (cell(runs[solver]) for solver in PEERS)
        row(name, answer(runs), *times, *(f"{ratio:.2g}" for ratio in ratios[-1]))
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
        solver = best_of_ours(runs)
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
            verdict, compared, confirmed = checked(name, limit)
            assert verdict != "disagree", f"back ends disagree on {name}"
            if confirmed:
                break
        row(name, verdict, compared or "", f"within {limit} s" if confirmed else "no")
        total += confirmed
    row("**Total**", "", "", f"**{total} of {len(INSTANCES)}**")
