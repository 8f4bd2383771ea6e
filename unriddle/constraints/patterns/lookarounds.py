"""Joins a pattern's automaton and those of its look-arounds into one.

A *thread* is a state, with the look-arounds that it has passed and that later letters must still
bear out. Each of those is a set of threads in turn. A look-behind runs all along, starting afresh
at each letter, so it is known at any place whether it has just matched.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from ..nondeterminism import Automaton, TooLarge, explored
from .syntax import Look, Machines

MAX_STEPS = 1_000_000

Threads: TypeAlias = "frozenset[Thread]"
#: Each look-around's threads, and whether one of them must match or none may.
Pending: TypeAlias = "frozenset[tuple[Threads, bool]]"
#: The threads of each look-behind.
Behind: TypeAlias = "tuple[Threads, ...]"


class Thread(NamedTuple):
    state: int
    pending: Pending = frozenset()


_FOUND = Thread(Machines.FOUND)


def joined(machines: Machines, codes: Mapping[int, str]) -> Automaton:
    """`codes` gives the letter for each value that it reads."""
    run = _Run(machines)

    def moves_from(state: tuple[Thread, Behind]) -> dict[int, list[tuple[Thread, Behind]]]:
        thread, behind = state
        threads, moves = run.closure([thread], behind), {}
        labels = {label for each in threads for label, _ in machines.arcs[each.state]}
        readable = {letter for label in labels if type(label) is frozenset for letter in label}
        for code, letter in codes.items():
            if letter in readable:
                following = run.behind_after(behind, letter)
                moves[code] = [(each, following) for each in run.moved(threads, letter, following)]
        return moves

    start = Thread(machines.start), run.behind_after((), "")
    return explored(start, moves_from, lambda state: _ends(run.closure([state[0]], state[1])))


class _Run:
    def __init__(self, machines: Machines) -> None:
        self.arcs, self.starts, self.steps = machines.arcs, machines.starts_behind, 0
        self.known: dict[tuple[Behind, str], Behind] = {}

    def closure(self, threads: Iterable[Thread], behind: Behind) -> Threads:
        """Where they get to without reading a letter: those that read one next, or have matched."""
        seen, stack, kept = set[Thread](), list(threads), []
        while stack:
            if (thread := stack.pop()) in seen:
                continue
            seen.add(thread)
            arcs = self.arcs[thread.state]
            self._count(1 + len(arcs))
            if not arcs or any(type(label) is frozenset for label, _ in arcs):
                kept.append(thread)
            for label, to in arcs:
                if label is None:
                    stack.append(Thread(to, thread.pending))
                elif isinstance(label, Look):
                    stack += _settled(to, [*thread.pending, self._begun(label, behind)])
        return frozenset(kept)

    def moved(self, threads: Threads, letter: str, behind: Behind) -> list[Thread]:
        """Where a letter takes them. `behind` has read it already."""
        self._count(1 + len(threads))
        reached = []
        for state, pending in threads:
            targets = [state] * (state == Machines.FOUND)
            targets += [to for by, to in self.arcs[state] if type(by) is frozenset and letter in by]
            for to in targets:
                later = [(self._after(each, letter, behind), wanted) for each, wanted in pending]
                reached += _settled(to, later)
        return reached

    def behind_after(self, behind: Behind, letter: str) -> Behind:
        if (behind, letter) not in self.known:
            following: Behind = ()
            for place, start in enumerate(self.starts):
                running = [x for x in behind[place] if x.state != Machines.FOUND] if behind else []
                threads = self.moved(frozenset(running), letter, following)
                following += (self.closure([*threads, Thread(start)], following),)
            self.known[behind, letter] = following
        return self.known[behind, letter]

    def _after(self, threads: Threads, letter: str, behind: Behind) -> Threads:
        return self.closure(self.moved(threads, letter, behind), behind)

    def _begun(self, look: Look, behind: Behind) -> tuple[Threads, bool]:
        if not look.behind:
            return self.closure([Thread(look.start)], behind), look.wanted
        threads = behind[self.starts.index(look.start)]
        return frozenset(each for each in threads if each.state == Machines.FOUND), look.wanted

    def _count(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise TooLarge


def _settled(state: int, pending: list[tuple[Threads, bool]]) -> list[Thread]:
    """The thread, less the look-arounds that are borne out; or nothing, if one has failed."""
    still_open = []
    for threads, wanted in pending:
        if threads and _FOUND not in threads:
            still_open.append((threads, wanted))
        elif bool(threads) != wanted:
            return []
    return [Thread(state, frozenset(still_open))]


def _ends(threads: Threads) -> bool:
    """Whether one of them has matched, if the text ends here."""
    return any(
        state in (Machines.END, Machines.FOUND)
        and all(_ends(each) == wanted for each, wanted in pending)
        for state, pending in threads
    )
