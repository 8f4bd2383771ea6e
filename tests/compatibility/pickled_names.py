"""What a pickle in a `disagreement.py` of whichever Unriddle is imported is likely to name.

That is every public name, and the classes of which a model is made.
"""

import contextlib
import importlib
import inspect
import pkgutil

import unriddle
from unriddle.core.expressions import Expr

PUBLIC = "", ".pictures", ".formats.pencil", ".formats.puzzlink"
PARTS_OF_A_MODEL = """
    arrays bindings declarations dictionaries domain enumerations model origin permutations puzzle
    snapshots structure symmetries unknowns
"""


def pickled_names():
    things = []
    for found in pkgutil.walk_packages(unriddle.__path__, "unriddle."):
        room, file = found.name.split(".")[1], found.name.rpartition(".")[2]
        if room in ("core", "constraints", "recipes", "puzzles"):
            classes = filter(inspect.isclass, vars(importlib.import_module(found.name)).values())
            is_a_part = room != "core" or file in PARTS_OF_A_MODEL.split()
            own = [each for each in classes if each.__module__ == found.name]
            things += [each for each in own if is_a_part or issubclass(each, Expr)]
    for path in PUBLIC:
        with contextlib.suppress(ImportError):
            module = importlib.import_module(f"unriddle{path}")
            things += [getattr(module, name) for name in module.__all__]
    pairs = {(getattr(x, "__module__", ""), getattr(x, "__qualname__", "<")) for x in things}
    return sorted(f"{a} {b}" for a, b in pairs if a.startswith("unriddle") and "<" not in b)
