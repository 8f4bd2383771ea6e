"""Two solutions are in one *class* if symmetries take the one to the other."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from ...core.conditions import And, Not
from ...core.errors import FalseSymmetry
from ...core.expressions import Expr
from ...core.model import Model
from ...core.numbers import in_full, spelt
from ...core.permutations import Pair, Permutation
from ...core.solution import checked_already
from ...core.symmetries import Symmetry
from ...runtime.alarms import silent_between
from ...runtime.errors import Declined, Interrupted, LimitReached, ModelError, WrongAnswer, warn
from ..verified import MAX_PROJECTED_VALUES, TOO_MANY_TO_LIST, Assignment, VerifiedSearch
from .groups import ConjugacyClass, conjugacy_classes
from .invariance import Invariance

# To list so many takes less time than a search for one whose image is no solution.
_MOST_LISTED = 100_000
_SECONDS_TO_LOOK_AHEAD = 0.5
_LONGEST_QUOTE = 1500


def count_classes(search: VerifiedSearch, most_listed: int = _MOST_LISTED) -> int:
    """By Burnside's lemma, it is the mean number of solutions that a symmetry leaves unchanged."""
    symmetries = _Symmetries(search)
    try:
        total = search.count()
        if not total or (model := search.optimal_part()) is None:
            return 0
        if (classes := symmetries.for_burnside(model, total <= most_listed)) is not None:
            for size, images in classes:
                fixed = model.restricted(*_unchanged(model, images))
                total += size * search.afresh(fixed, search.clock).count()
            count, rest = divmod(total, 1 + sum(each.size for each in classes))
            if rest:
                raise WrongAnswer(f"{search.solver} gave counts that break Burnside's lemma")
            return count
    except LimitReached as stop:
        stop.found = 0  # Solutions that were found before it are not so many classes.
        raise
    if total > TOO_MANY_TO_LIST:
        warn(f"Burnside's lemma cannot be used here, so all {in_full(total)} solutions are listed")
    listing = _one_of_each(search.afresh(model, search.clock), symmetries)
    return sum(1 for _ in silent_between(listing))


def check_symmetries(search: VerifiedSearch) -> None:
    """Refuse any that is no permutation of the variables that are shown."""
    _Symmetries(search)


def representatives(search: VerifiedSearch) -> Iterator[Assignment]:
    """The first solution that is found of each class."""
    symmetries = _Symmetries(search)
    if (model := search.optimal_part()) is None:
        return
    over = None if search.over is None else [model.variables[index] for index in search.over]
    # A caller may stop after a few classes, before the listing has met what is false.
    ahead = VerifiedSearch(model, None, search.clock.within(_SECONDS_TO_LOOK_AHEAD), over)
    try:
        if not (doubted := _Symmetries(ahead)).are_shown_true(model, by_search=True):
            deque(_one_of_each(ahead, doubted), maxlen=0)
    except (Declined, LimitReached) as stop:
        if isinstance(stop, Interrupted):
            raise
    yield from _one_of_each(search, symmetries)


def _one_of_each(search: VerifiedSearch, symmetries: _Symmetries) -> Iterator[Assignment]:
    # The rest of each class that has been given, with the member and symmetry that led to each.
    awaited: dict[Assignment | None, tuple[Assignment, Symmetry]] = {}
    # Under a projection an image is not checked, since the other variables may need new values.
    listed: dict[Assignment, Assignment] = {}
    found, room = 0, MAX_PROJECTED_VALUES // (2 * len(search.model.variables) + 20)
    try:
        for solution in search.listing():
            if search.over is not None:
                listed[search.key(solution)] = solution
            if awaited.pop(search.key(solution), None):
                continue
            orbit, seen = [solution], set[Assignment | None]([search.key(solution)])
            for member in search.clock.ticking(orbit):
                for symmetry, image in symmetries.images(member):
                    if (key := image and search.key(image)) not in seen:
                        symmetries.check(member, symmetry, image)
                        seen.add(key)
                        orbit += [] if image is None else [image]
                        awaited.setdefault(key, (member, symmetry))
                if member is solution:  # The rest of a large class can wait.
                    found += 1
                    yield solution
                if len(awaited) + len(listed) > room:
                    raise LimitReached("the classes are too large or too many to remember")
    except LimitReached as stop:
        stop.found = found
        raise
    for member, symmetry in awaited.values():
        if search.over is None:
            raise WrongAnswer(f"{search.solver} left out the image of a solution", member)
        # What led to the first of these was listed, or it would be here before it.
        raise symmetries.refusal(listed[search.key(member)], symmetry, "none agrees with it")


class _Symmetries:
    """`generators` are those that are `declared`, on just the variables that are shown.

    They need hold only of the model's `optimal_part`.
    """

    def __init__(self, search: VerifiedSearch) -> None:
        self.search, self.model, self.declared = search, search.model, search.model.symmetries
        if not self.declared:
            raise ModelError(
                "this model declares no symmetry, so it has no classes but its solutions: "
                "declare each with model.symmetry(...), or ask for the plain solutions"
            )
        self.shown = set(range(len(self.model.variables)) if search.over is None else search.over)
        with search.alarm():
            self.generators = [*map(self._projected, self.declared)]
            self.oriented = [each for each in self.model.structures if each.reversal()]

    def _projected(self, symmetry: Symmetry) -> Permutation:
        permutation, variables = symmetry.permutation, self.model.variables
        moves = [(a[0], b[0]) for a, b in permutation.pairs.items() if b]
        for a, b in [*permutation.variables.items(), *moves]:
            if (a in self.shown) != (b in self.shown):
                raise ModelError(
                    f"the symmetry at {symmetry.place} moves {variables[a].name} to "
                    f"{variables[b].name}: count over both of them, or neither"
                )
        return permutation.restricted_to(self.shown)

    def images(self, solution: Assignment) -> Iterator[tuple[Symmetry, Assignment | None]]:
        for symmetry, generator in zip(self.declared, self.generators, strict=True):
            if (image := generator.image(solution)) is not None:
                for structure in self.oriented:
                    values = structure.values_for(structure.value(image))
                    for variable, value in zip(structure.variables, values, strict=True):
                        image[variable.index] = value
            yield symmetry, None if image is None else tuple(image)

    def check(self, solution: Assignment, symmetry: Symmetry, image: Assignment | None) -> None:
        if self.search.over is not None:
            return
        if image is None:
            raise self.refusal(solution, symmetry, "it does not give each variable one value")
        if fault := (checker := self.search.checker).fault(image):
            raise self.refusal(solution, symmetry, fault)
        if checker.objectives(image) != checker.objectives(solution):
            raise self.refusal(solution, symmetry, "it is not optimal")

    def refusal(self, assignment: Assignment, symmetry: Symmetry, fault: str) -> FalseSymmetry:
        solution = checked_already(self.model, assignment)
        text = spelt(dict(solution))
        text = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
        return FalseSymmetry(
            f"the symmetry at {symmetry.place} is false. {text} is a solution, and its image is "
            f"none: {symmetry.permutation.fault or fault}. Correct or remove the symmetry; if some "
            "variables only follow from others, move them too or leave them out of over=",
            solution,
        )

    def for_burnside(self, model: Model, are_few: bool) -> list[ConjugacyClass] | None:
        """Once each symmetry is known to be true. None if listing must show that, or count."""
        try:
            if not self.are_shown_true(model, by_search=not are_few):
                return None
            with self.search.alarm():
                return conjugacy_classes(self.generators, model.variables, self.search.clock)
        except Declined:
            return None

    def are_shown_true(self, model: Model, by_search: bool) -> bool:
        """Without a listing. If a search shows one to be false, that is refused."""
        with self.search.alarm():
            invariance = Invariance(model, self.search.clock)
            obligations = [invariance.obligations(each.permutation) for each in self.declared]
        if any(owed is None or (owed and not by_search) for owed in obligations):
            return False
        return all(self._are_met(owed, model) for owed in obligations if owed)

    def _are_met(self, obligations: list[Expr], model: Model) -> bool:
        counterexamples = model.restricted(Not([And(obligations)]))
        if (found := VerifiedSearch(counterexamples, None, self.search.clock).first()) is None:
            return True
        for symmetry, image in self.images(found):
            self.check(found, symmetry, image)
        return False


def _unchanged(model: Model, images: dict[int | Pair, int | Pair]) -> Iterator[Expr]:
    """The conditions that a solution is its own image."""
    owners = {v.index: (each, at) for each in model.routes for at, v in enumerate(each.variables)}

    def term(point: int | Pair) -> Expr:
        if isinstance(point, int):
            return model.variables[point]
        if point[0] in owners:
            route, place = owners[point[0]]
            return route.takes(place, point[1])
        return model.variables[point[0]] == point[1]

    return (term(point) == term(image) for point, image in images.items())
