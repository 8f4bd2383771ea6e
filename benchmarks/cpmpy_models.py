"""Job shops, packings and rosters, as a user of CPMpy would write them."""

from itertools import combinations, pairwise

from unriddle.models.roster import SHIFTS


def optimum(model, cores):
    import cpmpy as cp

    solver = cp.SolverLookup.get("ortools", model) if isinstance(model, cp.Model) else model
    assert solver.solve(num_workers=cores)
    return solver.objective_value()


def flexible_job_shop(jobs):
    import cpmpy as cp

    time = {(job, n): step for job, steps in jobs.items() for n, step in enumerate(steps)}
    horizon = sum(max(step.values()) for step in time.values())
    start = {task: cp.intvar(0, horizon) for task in time}
    on = {(task, m): cp.boolvar() for task in time for m in time[task]}
    end = {t: start[t] + cp.sum([length * on[t, m] for m, length in time[t].items()]) for t in time}
    model = cp.Model([cp.sum([on[t, m] for m in time[t]]) == 1 for t in time])
    model += [end[a] <= start[b] for a, b in pairwise(time) if a[0] == b[0]]
    for m in sorted({m for _, m in on}):
        tasks = [task for task in time if m in time[task]]
        starts, times = [start[t] for t in tasks], [time[t][m] for t in tasks]
        model += cp.NoOverlapOptional(starts, times, is_present=[on[t, m] for t in tasks])
    model.minimize(cp.max([end[job, len(steps) - 1] for job, steps in jobs.items()]))
    return model


def _strip(rectangles, width):
    import cpmpy as cp

    tallest = sum(h for _, h in rectangles)
    placed = [(cp.intvar(0, width - w), cp.intvar(0, tallest), w, h) for w, h in rectangles]
    return cp.Model(minimize=cp.max([y + h for _, y, _, h in placed])), placed


def strip_by_pairs(rectangles, width):
    model, placed = _strip(rectangles, width)
    for (x, y, w, h), (u, v, a, b) in combinations(placed, 2):
        model += (x + w <= u) | (u + a <= x) | (y + h <= v) | (v + b <= y)
    return model


def strip_natively(rectangles, width):
    """CPMpy has no such constraint, but lets its user reach the solver's own."""
    import cpmpy as cp

    model, placed = _strip(rectangles, width)
    solver = cp.SolverLookup.get("ortools", model)
    solver += [x >= 0 for x, *_ in placed]
    interval = solver.native_model.new_fixed_size_interval_var
    solver.native_model.add_no_overlap_2d(
        [interval(solver.solver_var(x), w, "") for x, _, w, _ in placed],
        [interval(solver.solver_var(y), h, "") for _, y, _, h in placed],
    )
    return solver


def first_fit(sizes, capacity):
    """How many bins a greedy packing takes."""
    loads = [0] * len(sizes)
    for size in sizes:
        loads[next(b for b, load in enumerate(loads) if load + size <= capacity)] += size
    return sum(map(bool, loads))


def fewest_bins(sizes, capacity):
    import cpmpy as cp

    most = first_fit(sizes, capacity) + 2
    inside, used = cp.boolvar((len(sizes), most)), cp.boolvar((most,))
    model = cp.Model([cp.sum(row) == 1 for row in inside])
    model += [cp.sum(inside[:, b] * sizes) <= capacity * used[b] for b in range(most)]
    model += [used[b] >= used[b + 1] for b in range(most - 1)]
    model.minimize(cp.sum(used))
    return model


def _roster(model, works, wishes, cover, most_days):
    """`works(person, day, shift)` is a condition."""
    import cpmpy as cp

    people, days = range(len(wishes)), range(len(next(iter(wishes.values()))))
    for d in days:
        model += [cp.sum([works(p, d, s) for p in people]) == cover for s in SHIFTS[:3]]
    for p in people:
        model += [works(p, d - 1, "night").implies(~works(p, d, "early")) for d in days[1:]]
        for d in days[most_days:]:
            model += cp.any([works(p, e, "off") for e in range(d - most_days, d + 1)])
    asked = [(p, d, s) for p, row in enumerate(wishes.values()) for d, s in enumerate(row.values())]
    model.minimize(cp.sum([~works(p, d, s) for p, d, s in asked if s]))
    return model


def roster_of_integers(wishes, *rules):
    import cpmpy as cp

    shift = cp.intvar(0, len(SHIFTS) - 1, (len(wishes), len(next(iter(wishes.values())))))
    return _roster(cp.Model(), lambda p, d, s: shift[p, d] == SHIFTS.index(s), wishes, *rules)


def roster_of_booleans(wishes, *rules):
    import cpmpy as cp

    on = cp.boolvar((len(wishes), len(next(iter(wishes.values()))), len(SHIFTS)))
    model = cp.Model([cp.sum(cell) == 1 for row in on for cell in row])
    return _roster(model, lambda p, d, s: on[p, d, SHIFTS.index(s)], wishes, *rules)
