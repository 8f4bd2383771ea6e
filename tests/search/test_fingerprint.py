"""A fingerprint changes with anything that a constraint reads, and is the same in each process."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import unriddle as u
from unriddle.search.checkpoints.fingerprint import fingerprint

PREAMBLE = """
import collections, dataclasses, enum, fractions, functools, re, sys, types, typing
import networkx as nx, numpy as np
from unriddle import *
model = Model()
x = model.int_var("x", 0, 9)
"""

# Each holds the number N somewhere, and defines a `test` or a `rule`.
HIDING_PLACES = {
    "global": "test = lambda v: v < N",
    "default": "def test(v, *, most=N): return v < most",
    "closure": "test = (lambda most: lambda v: v < most)(N)",
    "class attribute": "class C: most = N\ntest = lambda v: v < C.most",
    "inherited": "class B: most = N\nclass C(B): pass\nc = C()\ntest = lambda v: v < c.most",
    "slot": "class C: __slots__ = ['most']\nc = C(); c.most = N\ntest = lambda v: v < c.most",
    "method": "class C:\n def ok(self, v): return v < N\ntest = C().ok",
    "static": "class C:\n @staticmethod\n def ok(v): return v < N\ntest = lambda v: C.ok(v)",
    "property": "class C:\n most = property(lambda self: N)\ntest = lambda v: v < C().most",
    "callable": "class C:\n def __call__(self, v): return v < N\ntest = C()",
    "dataclass": "@dataclasses.dataclass\nclass C: most: int\nc = C(N)\ntest = lambda v: c.most",
    "named tuple": "class C(typing.NamedTuple): most: int = N\ntest = lambda v: C().most",
    "enum": "class C(enum.Enum): MOST = N\ntest = lambda v: v < C.MOST.value",
    "function attribute": "def test(v): return v < test.most\ntest.most = N",
    "partial": "test = functools.partial(lambda most, v: v < most, N)",
    "cached": "@functools.cache\ndef test(v): return v < N",
    "built-in method": "test = {'a', 'b', 'c', N}.__contains__",
    "module": "m = types.ModuleType('m'); m.most = N; m.at = id(m)\ntest = lambda v: v < m.most",
    "late import": "sys.modules['m'] = m = types.ModuleType('m'); m.most = N\n"
    "def test(v):\n from m import most\n return v < most",
    "array": "a = np.zeros(5000, int); a[2500] = N\ntest = lambda v: a[v * 500]",
    "floats": "a = np.zeros(5000); a[2500] = N\ntest = lambda v: a[v * 500]",
    "graph": "g = nx.path_graph(9); g[0][1]['w'] = N\ntest = lambda v: v < g[0][1]['w']",
    "pattern": "p = re.compile(str(N))\ntest = lambda v: bool(p.match(str(v)))",
    "fraction": "f = fractions.Fraction(N, 7)\ntest = lambda v: v < f",
    "deque": "d = collections.deque([N])\ntest = lambda v: v in d",
    "default dict": "d = collections.defaultdict(lambda: N)\ntest = lambda v: v < d[v]",
    "cycle": "a = [N]; a.append(a)\ntest = lambda v: v < a[0]",
    "deep": "a = N\nfor _ in range(5000): a = [a]\ntest = lambda v: bool(a)",
    "constraint's class": "class C(Constraint, parameters=[]):\n most = N\n"
    " def meaning(self, values): return values[0] < self.most\nrule = C([x])",
    "constraint's slot": "class C(Constraint):\n __slots__ = ['most']\n"
    " def meaning(self, values): return values[0] < self.most\nrule = C([x]); rule.most = N",
    "constraint's own lo": "class C(Constraint):\n"
    " def meaning(self, values): return values[0] > self.lo\nrule = C([x]); rule.lo = N",
    "decomposition": "class C(Constraint):\n def meaning(self, values): return True\n"
    " def decompose(self): return self.args[0] < N\nrule = C([x])",
    "huge constant": "rule = x < N * 10**5000",
    "weight": "rule = N * x < 9",
    "table": "rule = table([x], [[N]])",
    "automaton": "rule = regular([x], {('a', N): 'b'}, 'a', ['b'])",
    "set of values": "rule = one_of(x, [0, N])",
}


def fingerprints(number):
    found = {}
    for place, source in HIDING_PLACES.items():
        names = {"__name__": "__main__", "N": number}
        exec(PREAMBLE + source, names)
        model = names["model"]
        model.add(names["rule"] if "rule" in names else u.predicate(names["test"], model["x"]))
        found[place] = fingerprint(model, None)
    sys.modules.pop("m")
    return found


@pytest.mark.filterwarnings("error")
def test_a_changed_number_is_noticed_wherever_it_is():
    two, three = fingerprints(2), fingerprints(3)
    assert [place for place in HIDING_PLACES if two[place] == three[place]] == []


def test_another_process_gets_the_same():
    settings = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, __file__], env=settings)
    assert json.loads(printed) == fingerprints(2)


def test_the_order_and_the_names_do_not_count_but_domains_and_projections_do():
    def of(names="xy", step=1, hi=3, over=None):
        model = u.Model()
        x, y = (model.int_var(name, 0, hi) for name in names)
        model.add([x < y, u.all_different([x, y + 1])][::step], label=names)
        return fingerprint(model, over)

    assert of() == of(names="ab") == of(step=-1)
    assert len({of(), of(hi=4), of(over=[0]), of(over=[1]), of(over=[])}) == 5


def test_the_command_line_and_the_environment_count_if_they_are_read(monkeypatch):
    model = u.Model()
    x = model.int_var("x", 0, 9)
    model.add(u.predicate(lambda v: int(sys.argv[1]) < v < int(os.getenv("MOST")), x))
    found = set()
    for least, most, other in "15a", "15b", "25b", "26b":
        monkeypatch.setattr(sys, "argv", ["count.py", least])
        monkeypatch.setenv("MOST", most)
        monkeypatch.setenv("OTHER", other)
        found.add(fingerprint(model, None))
    assert len(found) == 3
    model.add(u.predicate(lambda v: v < globals()["MOST"], x))
    with pytest.warns(UserWarning, match=r"uses globals\(\)"):
        fingerprint(model, None)


def test_what_cannot_be_looked_inside_is_named():
    model, lock = u.Model(), threading.Lock()
    model.add(u.predicate(lambda v: not lock.locked(), model.int_var("x", 0, 1)))
    with pytest.warns(UserWarning, match="uses a lock"):
        assert u.count(model, checkpoint=Path("c.json")) == 2


if __name__ == "__main__":
    print(json.dumps(fingerprints(2)))
