"""CP-SAT's parameters: those that a user may set, and those that we set to keep it right.

Only those with which fuzzing has found no fault are allowed. Of the rest,
`max_presolve_iterations=0` can refute a solvable model, and `interleave_search` can hang a listing.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping
from typing import Any

from ...runtime.errors import ModelError, suggestion

#: These change how it searches, or when it gives up, but never which answers it may claim.
SAFE = frozenset(
    """
    log_search_progress log_subsolver_statistics random_seed

    max_deterministic_time max_memory_in_mb max_number_of_conflicts max_time_in_seconds
    stop_after_first_solution

    hint_conflict_limit initial_polarity
    permute_presolve_constraint_order permute_variable_randomly preferred_variable_order
    random_branches_ratio random_polarity_ratio randomize_search search_branching
    use_erwa_heuristic use_optimization_hints use_phase_saving

    binary_minimization_algorithm clause_activity_decay clause_cleanup_lbd_bound
    clause_cleanup_period clause_cleanup_ratio clause_cleanup_target minimization_algorithm
    restart_period use_blocking_restart use_sat_inprocessing variable_activity_decay

    boolean_encoding_level cp_model_presolve cp_model_use_sat_presolve expand_alldiff_constraints
    presolve_substitution_level presolve_use_bva symmetry_level
    table_compression_level

    add_cg_cuts add_clique_cuts add_lin_max_cuts add_lp_constraints_lazily add_mir_cuts
    add_objective_cut add_rlt_cuts add_zero_half_cuts cut_level linearization_level
    max_cut_rounds_at_level_zero max_num_cuts only_add_cuts_at_level_zero root_lp_iterations

    binary_search_num_conflicts core_minimization_level cover_optimization find_multiple_cores
    optimize_with_core optimize_with_lb_tree_search

    diversify_lns_params num_violation_ls use_feasibility_jump use_feasibility_pump use_lb_relax_lns
    use_lns use_rins_lns

    use_area_energetic_reasoning_in_no_overlap_2d use_disjunctive_constraint_in_cumulative
    use_energetic_reasoning_in_no_overlap_2d use_overload_checker_in_cumulative
    use_precedences_in_disjunctive_constraint use_timetable_edge_finding_in_cumulative
    use_timetabling_in_no_overlap_2d
    """.split()  # noqa: SIM905
)

#: Each of these has given wrong answers at its default.
FIXED = {
    "cp_model_probing_level": 0,  # False solutions and optima.
    # It overflows when a weight times a bound passes 63 bits, and loses solutions.
    "auto_detect_greater_than_at_least_one_of": False,
    # On the hard suite, switching this off changes no answer, and takes 1.05 of the time.
    "presolve_inclusion_work_limit": 0,  # A false optimum: google/or-tools#5293.
    # It takes a literal that a clause has twice, as tables leave it, for two that cannot both hold.
    "find_clauses_that_are_exactly_one": False,
    "absolute_gap_limit": 0,  # The gap is a float, and so inexact past 2^53.
    "catch_sigint_signal": False,  # It would swallow Ctrl-C.
}


def check_allowed(options: Mapping[str, Any]) -> None:
    for option, value in options.items():
        if option in ("num_workers", "num_search_workers"):
            raise ModelError(f"cpsat sets {option} itself: give workers=, or --workers")
        if option in FIXED and value != FIXED[option]:
            raise ModelError(f"cpsat sets {option} itself, to keep its answers right")
        if option not in SAFE and option not in FIXED:
            raise ModelError(
                "cpsat takes only the parameters that are known to keep its answers right, "
                f"and {option} is not one. {suggestion(option, sorted(SAFE))}"
            )


def configured(options: Mapping[str, Any]) -> Any:
    """A CpSolver with these parameters."""
    from ortools.sat.python import cp_model  # Late: it takes half a second.

    solver = cp_model.CpSolver()
    for option, value in {**options, **FIXED}.items():
        default = getattr(solver.parameters, option)
        choices = getattr(default, "__members__", {})
        try:
            setattr(solver.parameters, option, _chosen(value, choices) if choices else value)
        except (LookupError, TypeError):
            like = f"one of {', '.join(choices)}" if choices else f"a value like {default}"
            raise ModelError(f"cpsat cannot set {option} to {value!r}: give {like}") from None
    solver.parameters.log_to_stdout = False  # That is for results.
    if solver.parameters.log_search_progress:
        solver.log_callback = lambda line: print(line, file=sys.stderr)
    return solver


def changed(parameters: Any) -> dict[str, Any]:
    """Those that differ from their defaults. The text of a message lists all that have been set."""
    defaults, found = type(parameters)(), {}
    for name, text in re.findall(r"^(\w+): (.*)", str(parameters), re.MULTILINE):
        if (value := getattr(parameters, name)) != getattr(defaults, name):
            found[name] = text if text.isupper() else value
    return found


def _chosen(value: Any, choices: Mapping[str, Any]) -> Any:
    """By its name, in either case, or by its number."""
    if isinstance(value, str):
        return choices[value.upper()]
    return {int(each): each for each in choices.values()}[int(value)]
