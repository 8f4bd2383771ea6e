"""Describes the machine, to go beside a timing."""

from __future__ import annotations

import functools
import os
import platform
import re
import sys
from pathlib import Path

import psutil


@functools.cache
def _machine() -> dict[str, str]:
    described = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    named = re.search(r"model name\s*: (.*)", described)
    processor = named[1] if named else platform.processor()
    memory = f"{psutil.virtual_memory().total / 2**30:.0f} GB"
    return {
        "unriddle": sys.modules["unriddle"].__version__,
        "python": platform.python_version(),
        "system": f"{platform.system()} {platform.machine()}",
        "hardware": f"{processor}, {os.cpu_count()} cores, {memory}",
    }


def machine() -> dict[str, str]:
    return dict(_machine())
