"""Starts and ends processes, safely beside threads, inside a pool, or with no `__main__` guard.

A fork is quick and needs no pickling. But it copies any lock that another thread holds, and macOS
and Windows do not support it well, so in those cases a fresh interpreter is started instead.
"""

from __future__ import annotations

import _thread
import contextlib
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Pipe
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

import cloudpickle
import psutil

from .clock import ctrl_c_is_a_stop, progress_listener
from .cores import is_a_child
from .errors import UnriddleError
from .libraries import is_library

_SECONDS_BETWEEN_LOOKS_AT_THE_PARENT = 0.5
_PR_SET_PDEATHSIG = 1
_BOOTSTRAP = (
    "import pickle, sys; sys.path[:], sys.argv[:] = pickle.load(sys.stdin.buffer); "
    f"import {__name__} as processes; processes.begin_afresh()"
)


_registry_lock = threading.Lock()


class Process(NamedTuple):
    """`reap` waits for it to end. It gives the exit code, or minus the signal that killed it."""

    pid: int
    connection: Any
    reap: Callable[[], int]


def can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


def start(main: Callable[[Any], None]) -> Process:
    """Run `main` in a new process, on the other end of its connection."""
    ours, theirs = Pipe()
    flush_streams()  # Or a fork would print again what they hold.
    with theirs:
        if not can_fork():
            try:
                work = _pickled_with_user_code(main)
            except (pickle.PicklingError, TypeError) as error:
                if not hasattr(os, "fork"):
                    raise UnriddleError(f"this cannot go to another process: {error}") from None
            else:
                process = _fresh_interpreter(work, theirs)
                return Process(process.pid, ours, process.wait)
        parent = os.getpid()
        if (pid := os.fork()) == 0:
            _run(parent, lambda: main(theirs))
    return Process(pid, ours, lambda: psutil.Process(pid).wait() or 0)


def family(pid: int) -> list[psutil.Process]:
    """The process, after all of its descendants."""
    try:
        process = psutil.Process(pid)
        return [*process.children(recursive=True), process]
    except psutil.Error:
        return []


def kill_family(pid: int) -> None:
    for process in family(pid):
        with contextlib.suppress(psutil.Error):
            process.kill()


def wake_when_orphaned() -> None:
    """A suspended process cannot notice that its parent has died, and so die with it.

    Linux is asked to resume it then. Any Unix does so unasked for a fresh interpreter, which has
    a process group of its own in its parent's session.
    """
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGCONT))


def _fresh_interpreter(work: bytes, connection: Any) -> subprocess.Popen[bytes]:
    handle = connection.fileno()
    options: dict[str, Any] = {"pass_fds": [handle], "process_group": 0}
    if sys.platform == "win32":
        os.set_handle_inheritable(handle, True)
        options = {"startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": [handle]})}
    # A file, since a pipe would keep us waiting until the interpreter was ready to read it.
    with tempfile.TemporaryFile() as orders:
        pickle.dump((sys.path, sys.argv), orders)
        settings = os.getpid(), sys.get_int_max_str_digits(), sys.getrecursionlimit()
        pickle.dump((*settings, type(connection), handle, work), orders)
        orders.seek(0)
        return subprocess.Popen([sys.executable, "-P", "-c", _BOOTSTRAP], stdin=orders, **options)


def begin_afresh() -> NoReturn:
    """The first thing that a fresh interpreter runs."""
    parent, digits, depth, kind, handle, work = pickle.load(sys.stdin.buffer)
    sys.set_int_max_str_digits(digits)
    sys.setrecursionlimit(depth)
    _run(parent, lambda: pickle.loads(work)(kind(handle)))


def _run(parent: int, main: Callable[[], None]) -> NoReturn:
    """Leave Ctrl-C, the terminal and standard output to the parent, and die with it."""
    code = 1
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.set_wakeup_fd(-1)
        progress_listener.set(None)
        ctrl_c_is_a_stop.set(False)
        is_a_child.set(True)
        with contextlib.suppress(OSError):
            os.dup2(2, 1)
        # `threading` does not count this one, which holds no lock and so is safe to fork beside.
        _thread.start_new_thread(_die_with, (parent,))
        main()
        code = 0
    except Exception as error:
        print(f"a process of Unriddle's failed: {error!r}", file=sys.stderr)
    finally:
        os._exit(code)


def _die_with(parent: int) -> None:
    while os.getppid() == parent and psutil.pid_exists(parent):
        time.sleep(_SECONDS_BETWEEN_LOOKS_AT_THE_PARENT)
    kill_family(os.getpid())


def flush_streams() -> None:
    for stream in sys.stdout, sys.stderr:
        with contextlib.suppress(AttributeError, OSError, ValueError):
            stream.flush()


def _pickled_with_user_code(work: object) -> bytes:
    """For a fresh interpreter, which must see the user's code as it is now.

    The user's own modules go by value, since importing one again would reset its variables.
    """
    with _registry_lock, contextlib.ExitStack() as registered:
        already = cloudpickle.list_registry_pickle_by_value()
        for name, module in list(sys.modules.items()):
            if name not in already and _is_users(name, module):
                cloudpickle.register_pickle_by_value(module)
                registered.callback(cloudpickle.unregister_pickle_by_value, module)
        with contextlib.suppress(pickle.PicklingError, TypeError):
            return bytes(cloudpickle.dumps(work))
    return bytes(cloudpickle.dumps(work))  # A module may hold a lock or a file, yet be importable.


def _is_users(name: str, module: object) -> bool:
    if type(module) is not ModuleType or module.__name__ != name:
        return False
    file = vars(module).get("__file__") or ""
    return name != "__main__" and file.endswith(".py") and not is_library(name)
