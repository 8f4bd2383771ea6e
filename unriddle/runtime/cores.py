"""How many cores a job may take unasked."""

from __future__ import annotations

import os
from contextvars import ContextVar

#: Whether this is one of our own child processes, whose parent has shared out the cores already.
is_a_child = ContextVar("is_a_child", default=False)


def usable_cores() -> int:
    if is_a_child.get():
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
