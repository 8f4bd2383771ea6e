"""The same puzzles as an expert would state them directly, in CP-SAT, python-constraint and CPMpy.

Each function does its imports, and returns the work to be timed.
"""

import itertools


def cpsat(state, listing=True):
    from ortools.sat.python import cp_model

    class Counter(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.append([self.value(variable) for variable in variables])

    found, variables = [], []

    def work():
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        variables.extend(state(model))
        solver.parameters.num_workers = 1
        if not listing:
            return solver.solve(model) == cp_model.OPTIMAL
        model.add_decision_strategy(
            variables, cp_model.CHOOSE_MIN_DOMAIN_SIZE, cp_model.SELECT_MIN_VALUE
        )
        solver.parameters.enumerate_all_solutions = True
        solver.parameters.search_branching = cp_model.FIXED_SEARCH
        solver.solve(model, Counter())
        return len(found)

    return work


def cpsat_queens(model, n):
    q = [model.new_int_var(0, n - 1, "") for _ in range(n)]
    for slope in -1, 0, 1:
        model.add_all_different([q[i] + slope * i for i in range(n)])
    return q


def cpsat_magic(model, n):
    cells = [model.new_int_var(1, n * n, "") for _ in range(n * n)]
    model.add_all_different(cells)
    for line in magic_lines(n):
        model.add(sum(cells[i] for i in line) == n * (n * n + 1) // 2)
    return cells


def cpsat_langford(model, n):
    first = [model.new_int_var(0, 2 * n - k - 2, "") for k in range(1, n + 1)]
    model.add_all_different(first + [place + k + 1 for k, place in enumerate(first, 1)])
    return first


def cpsat_pandigital(model):
    n, triple = ([model.new_int_var(1, 9, "") for _ in range(9)] for _ in range(2))
    model.add_all_different(n)
    model.add_all_different(triple)
    model.add(
        sum((3 * a - b) * 10**place for place, (a, b) in enumerate(zip(n, triple, strict=True)))
        == 0
    )
    return n + triple


def cpsat_tour(model, graph):
    number = {node: place for place, node in enumerate(graph, 1)}
    pairs = [(number[u], number[v]) for u in graph for v in graph[u]]
    pairs += [pair for node in number.values() for pair in ((0, node), (node, 0))]
    model.add_circuit([(u, v, model.new_bool_var("")) for u, v in pairs])
    return []


def cpsat_sudoku(model, givens):
    grid = [[model.new_int_var(v or 1, v or 9, "") for v in row] for row in givens]
    for i in range(9):
        model.add_all_different(grid[i])
        model.add_all_different([row[i] for row in grid])
        model.add_all_different([grid[i // 3 * 3 + k // 3][i % 3 * 3 + k % 3] for k in range(9)])
    return []


def magic_lines(n):
    rows = [range(r * n, (r + 1) * n) for r in range(n)]
    return [*rows, *zip(*rows, strict=True), range(0, n * n, n + 1), range(n - 1, n * n - 1, n - 1)]


def python_constraint(state):
    import constraint

    def work():
        problem = constraint.Problem()
        state(problem, constraint)
        return sum(1 for _ in problem.getSolutionIter())

    return work


def pc_queens(problem, library, n):
    problem.addVariables(range(n), range(n))
    for i, j in itertools.combinations(range(n), 2):
        problem.addConstraint(lambda a, b, gap=j - i: a != b and abs(a - b) != gap, (i, j))


def pc_magic(problem, library, n):
    problem.addVariables(range(n * n), range(1, n * n + 1))
    problem.addConstraint(library.AllDifferentConstraint())
    for line in magic_lines(n):
        problem.addConstraint(library.ExactSumConstraint(n * (n * n + 1) // 2), list(line))


def pc_langford(problem, library, n):
    for k in range(1, n + 1):
        problem.addVariable(k, range(2 * n - k - 1))
    for j, k in itertools.combinations(range(1, n + 1), 2):
        clashes = {0, j + 1, -k - 1, j - k}
        problem.addConstraint(lambda a, b, clashes=clashes: b - a not in clashes, (j, k))


def cpmpy_queens(n, listing):
    import cpmpy
    from ortools.sat.python import cp_model  # noqa: F401 (so that it is not timed)

    def work():
        q = cpmpy.intvar(0, n - 1, shape=n)
        model = cpmpy.Model(
            [cpmpy.AllDifferent([q[i] + s * i for i in range(n)]) for s in (-1, 0, 1)]
        )
        return (
            model.solveAll(solver="ortools", num_workers=1)
            if listing
            else model.solve("ortools", num_workers=1)
        )

    return work


def cpmpy_golomb(n):
    import cpmpy
    from ortools.sat.python import cp_model  # noqa: F401

    def work():
        marks = cpmpy.intvar(0, n * n, shape=n)
        distance = {(i, j): marks[j] - marks[i] for i, j in itertools.combinations(range(n), 2)}
        model = cpmpy.Model(
            marks[0] == 0,
            cpmpy.IncreasingStrict(marks),
            cpmpy.AllDifferent(list(distance.values())),
        )
        model += [span >= (j - i) * (j - i + 1) // 2 for (i, j), span in distance.items()]
        model.minimize(marks[-1])
        model.solve("ortools", num_workers=1)
        return model.objective_value()

    return work


def cpmpy_magic(n):
    import cpmpy
    from ortools.sat.python import cp_model  # noqa: F401

    def work():
        cells = cpmpy.intvar(1, n * n, shape=n * n)
        sums = [cpmpy.sum(cells[list(line)]) == n * (n * n + 1) // 2 for line in magic_lines(n)]
        return cpmpy.Model(cpmpy.AllDifferent(cells), sums).solve("ortools", num_workers=1)

    return work
