"""Clocks, alarms, files written whole, and the supervisor of processes. It knows no model.

No other thread outlives its call, since Python can abort if it exits under one. So a library that
may be slow to stop gets a process: CPMpy's solvers always, and CP-SAT and NumPy's eigenvectors on a
large model.

The library is a guest in its host program. The alarm's handler is installed only while our code
runs, and the garbage collector is paused only by its threshold, which is then put back. An error
from the host's own signal handler must come out unchanged, so any `except Exception` that takes an
error for a fault first calls `raise_if_from_host`.
"""
