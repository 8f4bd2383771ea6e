"""Identifiers: as near to the user's names as MiniZinc allows, and all different."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any

from ....core.enumerations import plain_name
from ...flatzinc.writer import RESERVED
from .layout import statement

# Constants and annotations in the libraries of MiniZinc and its solvers. Functions do not clash.
_IN_THE_LIBRARY = re.compile(
    r"(mzn|X_INTRODUCED|NT|activity|afc|ctx|explain|indomain|outdomain|promise)_.*"
    r"|(bounds|domain|value)_propagation|(discard|store)_explanations|output_(only|var)"
    r"|NEURON_TYPE|add_to_output|annotated_expression|anti_first_fail|array_check_form|bounds"
    r"|cache_result|complete|debug_mode|dom_w_deg|domain|domain_change_constraint|empty_annotation"
    r"|first_fail|impact|indomain|infinity|input_order|is_defined_var|is_reverse_map|largest"
    r"|largest_smallest|max_regret|maybe_partial|most_constrained|no_cse|no_output|occurrence"
    r"|random|random_order|restart_none|show_cond|smallest|smallest_largest|var_is_introduced"
    r"|PropBnd|UseCPLexLesseq"
)
_LONGEST = 200


def _mended(name: str) -> str:
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name)
        name = "".join(each for each in letters if not unicodedata.combining(each))
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
        name = "_".join(re.findall(r"[A-Za-z0-9]+", re.sub(r"(?<!\w)-(?=\d)", "minus", name)))
    if name[:1].isalpha() and name not in RESERVED and not _IN_THE_LIBRARY.fullmatch(name):
        return name[:_LONGEST]
    return f"v_{name[:_LONGEST]}".removesuffix("_")


class Names:
    """Those of `own` that need no mending are kept for their owners."""

    def __init__(self, own: Iterable[str]) -> None:
        self._kept = {name for name in own if _mended(name) == name}
        self._taken = set(self._kept)
        self._numbers: Counter[str] = Counter()
        self._values: dict[int, str] = {}
        #: The declarations of the named values that have been asked for.
        self.constants: list[str] = []

    def own(self, name: str) -> str:
        if name not in self._kept:
            return self.fresh(name)
        self._kept.remove(name)
        return name

    def fresh(self, wish: str) -> str:
        if (name := _mended(wish)) in self._taken:
            return self.numbered(name)
        self._taken.add(name)
        return name

    def numbered(self, stem: str) -> str:
        while True:
            self._numbers[stem] += 1
            if (
                name := _mended(f"{stem[: _LONGEST - 20]}_{self._numbers[stem]}")
            ) not in self._taken:
                self._taken.add(name)
                return name

    def value(self, code: int, names: dict[int, Any]) -> str:
        """A number; or if it is the code of one of these named values, a constant for it."""
        if code not in names:
            return str(code)
        if code not in self._values:
            self._values[code] = self.fresh(str(plain_name(names[code])))
            self.constants.append(statement(f"int: {self._values[code]} = {code}"))
        return self._values[code]
