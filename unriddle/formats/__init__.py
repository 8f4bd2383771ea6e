"""What a puzzle's reader is made with: lines, tables, numbers, names and graphs.

Grids are in `unriddle.formats.pencil`, and addresses in `unriddle.formats.puzzlink`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .comments import within, without_remark
from .lines import Line, read_lines
from .records import as_column_name, every, is_aside, only, records, under_heading
from .typed import certain_number, is_number, normalised, ungrouped, whole_number

if TYPE_CHECKING:
    from .graphs import read_graph
    from .lists import read_numbers
    from .names import check_choice, check_names, plain_name, settled_names, without_bullets
else:

    def __getattr__(name):
        """Every command imports this package, and few need these."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = {"read_graph": ".graphs", "read_numbers": ".lists"}.get(name, ".names")
        return getattr(import_module(home, __name__), name)


__all__ = [
    "Line",
    "as_column_name",
    "certain_number",
    "check_choice",
    "check_names",
    "every",
    "is_aside",
    "is_number",
    "normalised",
    "only",
    "plain_name",
    "read_graph",
    "read_lines",
    "read_numbers",
    "records",
    "settled_names",
    "under_heading",
    "ungrouped",
    "whole_number",
    "within",
    "without_bullets",
    "without_remark",
]
