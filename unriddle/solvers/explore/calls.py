"""Works a term out in Python, for one that the register machine cannot."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..states import States
from .layout import Layout, members
from .remappings import all_but
from .terms import VARIABLE, Term

_FIRST_TRIAL: Final = 1 << 14
_MOST_REMEMBERED: Final = 1 << 20


@final
class Call:
    """It remembers its answers, by the codes of its variables, for as long as that pays."""

    def __init__(self, root: Term, layout: Layout) -> None:
        self.fields = layout.fields
        self.steps: list[Term] = []
        self.places: dict[Term, int] = {}
        self._lay_out(root)
        self.operands = [[self.places[arg] for arg in term.args] for term in self.steps]
        self.masks = vec[i64]([~word for word in all_but(layout, members(root.scope))])
        self.key = self.masks[:]
        self.asked, self.answers = States(layout.width, 0), vec[i64]()
        self.calls: i64 = 0
        self.remembers = True

    def value(self, rows: vec[i64], start: i64) -> i64:
        if not self.remembers:
            return self._worked_out(rows, start)
        for word in range(len(self.key)):
            self.key[word] = rows[start + word] & self.masks[word]
        self.calls += 1
        if (number := self.asked.number(self.key)) < len(self.answers):
            return self.answers[number]
        self.answers = append(self.answers, answer := self._worked_out(rows, start))
        self.remembers = number < _FIRST_TRIAL or 8 * self.calls > 9 * number
        if number == _MOST_REMEMBERED or not self.remembers:
            self.asked, self.answers, self.calls = States(len(self.key), 0), vec[i64](), 0
        return answer

    def _lay_out(self, term: Term) -> None:
        if term not in self.places:
            for arg in term.args:
                self._lay_out(arg)
            self.places[term] = len(self.steps)
            self.steps.append(term)

    def _worked_out(self, rows: vec[i64], start: i64) -> i64:
        values: list[int] = []
        for place, term in enumerate(self.steps):
            if term.kind == VARIABLE:
                values.append(self.fields[term.numbers[0]].value_in(rows, start))
            else:
                values.append(term.value([values[at] for at in self.operands[place]]))
        return values[-1]
