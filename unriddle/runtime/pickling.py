"""Pickles work for a fresh interpreter, which must see the user's code as it is now."""

from __future__ import annotations

import contextlib
import pickle
import sys
import threading
from types import ModuleType

import cloudpickle

from .libraries import is_library

_registry_lock = threading.Lock()


def pickled_with_user_code(work: object) -> bytes:
    """The user's own modules go by value, since importing one again would reset its variables."""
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
