"""Expected solutions come from the specification's meanings, tried on every assignment."""

import lzma
import os
import subprocess
import sys
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import pytest

import unriddle as u

pytest.importorskip("cpmpy.tools.xcsp3")  # Once, and not in each reading process.
pytestmark = pytest.mark.skipif(not find_spec("pycsp3"), reason="pycsp3 is not installed")

VARIABLES = (
    '<array id="x" size="[3]"> 0..2 </array> <var id="y"> -1..2 </var> <var id="b">0 1</var>'
)
DOMAINS = [range(3)] * 3 + [range(-1, 3), range(2)]


def instance(constraints="", variables=VARIABLES, more=""):
    return (
        f'<instance format="XCSP3" type="CSP">\n<variables>{variables}</variables>\n'
        f"<constraints>\n{constraints}\n</constraints>{more}</instance>"
    )


def loaded(text):
    Path("a.xml").write_bytes(text.encode())
    return u.load("a.xml")


def tag(name, attributes="", **parts):
    inner = "".join(f"<{part}> {text} </{part}>" for part, text in parts.items())
    return f"<{name} {attributes}>{inner}</{name}>"


def intension(text):
    return f"<intension> {text} </intension>"


def is_a_circuit(x):
    return x in [(1, 2, 0), (2, 0, 1), (1, 0, 2), (2, 1, 0), (0, 2, 1)]


def load(x, number):
    return sum(size for size, chosen in zip([1, 2, 1], x, strict=True) if chosen == number)


CASES = [
    (intension("eq(b, lt(y,1))"), lambda x, y, b: b == (y < 1)),
    (intension("eq(abs(y),x[0])"), lambda x, y, b: abs(y) == x[0]),
    (intension("eq(or(b,not(1)),gt(y,div(-1,2)))"), lambda x, y, b: b == (y > 0)),
    (intension("notin(y,set(0,sub(x[0],1)))"), lambda x, y, b: y not in (0, x[0] - 1)),
    (intension("eq(if(b,mod(y,2),x[0]),-1)"), lambda x, y, b: b and y == -1),
    (tag("extension", list="y", conflicts="0..999999999999"), lambda x, y, b: y < 0),
    (
        tag("extension", list="y b", supports="(1, *) (0,1)"),
        lambda x, y, b: y in (1, 1 - b) and y + b,
    ),
    ("<extension><list>y b</list><supports/></extension>", lambda x, y, b: False),
    (
        f"<group>{tag('extension', list='%0 %1', conflicts='(1,*)(0,0)')}"
        "<args>x[0] b</args><args>x[1] y</args></group>",
        lambda x, y, b: 1 not in x[:2] and (x[0], b) != (0, 0) != (x[1], y),
    ),
    (
        f'<slide><list offset="2">x[] y</list>{intension("lt(%0,%1)")}</slide>',
        lambda x, y, b: x[0] < x[1] and x[2] < y,
    ),
    (
        tag("mdd", list="y b", transitions="(u,1,t)(r,2,u)(r,0,v)(v,0,t)"),
        lambda x, y, b: (y, b) in [(2, 1), (0, 0)],
    ),
    (
        tag("mdd", list="x[0] y", transitions="(r,0,u)(r,0,v)(u,1,t)(v,2,t)"),
        lambda x, y, b: x[0] == 0 and y > 0,
    ),
    (
        tag("regular", list="x[]", transitions="(p,1,p)(p,1,q)(q,0,r)", start="p", final="r"),
        lambda x, y, b: x == (1, 1, 0),
    ),
    (
        '<precedence><list>x[]</list><values covered="true">1 0</values></precedence>',
        lambda x, y, b: {0, 1} <= {*x} and x.index(1) < x.index(0),
    ),
    (
        tag("sum", list="x[0..1]", coeffs="y 2", condition="(in,3..999999999999)"),
        lambda x, y, b: x[0] * y + 2 * x[1] >= 3,
    ),
    (
        tag("count", list="x[]", values="y b", condition="(eq,2)"),
        lambda x, y, b: sum(each in (y, b) for each in x) == 2,
    ),
    (
        tag("cardinality", list="x[]", values="0 1", occurs="1..2 b"),
        lambda x, y, b: x.count(0) in (1, 2) and x.count(1) == b,
    ),
    (tag("maximum", list="y b", condition="(notin,{0,2})"), lambda x, y, b: max(y, b) == 1),
    (tag("element", list="x[0..1]", index="b", value="y"), lambda x, y, b: x[b] == y),
    (
        tag("element", list="x[0..1]", index="y", condition="(notin,0..1)"),
        lambda x, y, b: y in (0, 1) and x[y] == 2,
    ),
    (
        tag("element", matrix="(0,1,2)(2,0,0)", index="b y", value="x[0]"),
        lambda x, y, b: y >= 0 and [[0, 1, 2], [2, 0, 0]][b][y] == x[0],
    ),
    (
        tag("nValues", list="x[] y", **{"except": "0 2"}, condition="(eq,b)"),
        lambda x, y, b: len({*x, y} - {0, 2}) == b,
    ),
    (tag("ordered", list="y b", lengths="1", operator="le"), lambda x, y, b: y + 1 <= b),
    ("<channel> b y </channel>", lambda x, y, b: (b, y) in [(0, 1), (1, 0)]),
    (
        tag("noOverlap", 'zeroIgnored="false"', origins="x[0..1]", lengths="b x[2]"),
        lambda x, y, b: x[0] + b <= x[1] or x[1] + x[2] <= x[0],
    ),
    (
        tag("noOverlap", origins="(x[0],y)(x[1],y)", lengths="(b,1)(x[2],1)"),
        lambda x, y, b: not b * x[2] or x[0] + b <= x[1] or x[1] + x[2] <= x[0],
    ),
    (
        tag("cumulative", origins="x[0..1]", lengths="1 1", heights="b 1", condition="(lt,y)"),
        lambda x, y, b: 1 + b * (x[0] == x[1]) < y,
    ),
    (
        tag("binPacking", list="x[0] y", sizes="2 2", condition="(le,3)"),
        lambda x, y, b: x[0] != y,
    ),
    (tag("binPacking", list="x[0] y", sizes="2 2", condition="(ge,3)"), lambda x, y, b: x[0] == y),
    (
        tag("binPacking", list="x[]", sizes="1 2 1", limits="y b"),
        lambda x, y, b: load(x, 0) <= y and load(x, 1) <= b,
    ),
    (
        tag("binPacking", list="x[]", sizes="1 2 1", conditions="(in,1..2)(ge,y)"),
        lambda x, y, b: load(x, 0) in (1, 2) and load(x, 1) >= y,
    ),
    (
        "<knapsack><list>x[0] b</list><weights>2 3</weights><condition>(in,2..5)</condition>"
        "<profits>1 -1</profits><condition>(ge,y)</condition></knapsack>",
        lambda x, y, b: 2 <= 2 * x[0] + 3 * b <= 5 and x[0] - b >= y,
    ),
    ("<clause> b </clause>", lambda x, y, b: b),
    ("<circuit> x[] </circuit>", lambda x, y, b: is_a_circuit(x)),
    (
        tag("circuit", list="x[]", size="y"),
        lambda x, y, b: is_a_circuit(x) and y == sum(x[i] != i for i in range(3)),
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize(("constraint", "meaning"), CASES, ids=[text[:50] for text, _ in CASES])
def test_a_constraint_means_what_the_specification_says(constraint, meaning):
    found = u.solutions(loaded(instance(constraint)), solver="backtrack")
    expected = [each for each in product(*DOMAINS) if meaning(each[:3], *each[3:])]
    assert sorted((*each["x"], each["y"], each["b"]) for each in found) == expected


def test_every_variable_counts_and_arrays_keep_their_shape():
    variables = """<array id="g" size="[2][2]"><domain for="g[0][]"> 5 7..8 </domain>
        <domain for="g[1][0]"> 3 </domain></array> <array id="IV" size="[1][2]"> 1 </array>
        <var id="wide"> 0 2..1000000000000 </var>"""
    text = "\ufeff" + instance(intension("eq(wide,3)"), variables).replace("\n", "\r\n")
    Path("A.XML.LZMA").write_bytes(lzma.compress(text.encode(), lzma.FORMAT_ALONE))
    model = u.load("A.XML.LZMA")
    assert u.count(model) == 9
    solution = u.solve(model).solution
    assert (solution["g"][1], solution["IV"]) == ([3, None], [[1, 1]])
    assert [str(rule) for rule in model.rules] == ["A.XML.LZMA:6"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("objective", "optimum"),
    [
        ("<minimize> mul(y,x[0]) </minimize>", -2),
        ('<maximize type="sum"><list> x[] </list></maximize>', 6),
        (tag("minimize", 'type="sum"', list="x[0] y", coeffs="y 3"), -5),
        ('<maximize type="nValues"> x[] y </maximize>', 4),
    ],
)
def test_objectives(objective, optimum):
    model = loaded(instance(more=f"<objectives>{objective}</objectives>"))
    assert u.solve(model).objective == optimum


def test_annotations_are_named_in_a_warning():
    with pytest.warns(UserWarning, match="<annotations> on line 5"):
        loaded(instance(more="<annotations><decision> y </decision></annotations>"))


BAD_DOCUMENTS = [
    (instance()[:-20], "line 5: the XML is broken or cut short"),
    ("<svg/>", "line 1: this is not XCSP3"),
    ('<!DOCTYPE a [<!ENTITY b "c">]>' + instance(), "line 1: .* DOCTYPE"),
    (instance().replace('CSP"', 'COP"'), "line 1: a COP has an objective"),
    (instance(more="<constraint/>"), "line 5: <constraint> cannot be read"),
    (instance(more="<objectives>" + "<minimize>y</minimize>" * 2 + "</objectives>"), "second"),
    (instance('<intension reifiedBy="b">eq(y,1)</intension>'), "line 4: reifiedBy='b'"),
    (instance('<allEqual type="soft">x[]</allEqual>'), "line 4: type='soft'"),
    (instance("<allDifferent>y<list>x[]</list></allDifferent>"), "line 4: .* stray text 'y'"),
    (instance(intension("eq(y,1) b")), "line 4: the parentheses"),
    (instance(intension("eq(z,1)")), "line 4: no variable is named z"),
    (instance("<allEqual>x[1..3]</allEqual>"), r"line 4: there is no x\[1..3\]"),
    (instance(tag("instantiation", list="x[]", values="1x99999999999")), "limit"),
    (instance(tag("cardinality", list="x[]", values="0..99999999999", occurs="1")), "limit"),
    (instance("", '<array id="x" size="[9999][9999]">0</array>'), "limit"),
    (instance("", '<var id="s" type="symbolic">a</var>'), "line 2: type='symbolic'"),
    (instance("", '<var id="y">0</var>' * 2), "line 2: the id 'y' is taken"),
]
BAD_ELEMENTS = [
    (instance(tag("maximumArg", list="x[]", condition="(eq,y)")), "line 4: <maximumArg>"),
    (instance("<wish> x[] </wish>"), "line 4: <wish>"),
    (instance(tag("sum", list="x[]", coeffs="2", condition="(eq,y)")), "line 4: .* 3 items"),
    (instance(f"<group>{intension('lt(%0,1)')}<args>y b</args></group>"), "line 4: .* 1 items"),
    (instance(tag("extension", list="y b", supports="(0,1)(1)")), "line 4: .* 2 values"),
    (instance(intension("neg(" * 2000 + "y" + ")" * 2000)), "line 4: .* too deeply"),
    (instance(tag("extension", list="y", supports="open('made','w')")), "line 4: <extension>"),
    (instance("", '\n<var id="y">0..+infinity</var>'), "line 3: <var>"),
]


@pytest.mark.parametrize(
    ("text", "message"),
    BAD_DOCUMENTS + [pytest.param(*each, marks=pytest.mark.slow) for each in BAD_ELEMENTS],
    ids=[message for _, message in BAD_DOCUMENTS + BAD_ELEMENTS],
)
def test_what_cannot_be_read_is_refused_with_its_place(text, message):
    with pytest.raises(u.ModelError, match=rf"a\.xml: .*{message}"):
        loaded(text)
    assert [path.name for path in Path().iterdir()] == ["a.xml"]


@pytest.mark.slow
@pytest.mark.parametrize("threads", [0, 1])
def test_the_host_program_is_left_as_it_was(threads):
    Path("a.xml").write_text(instance())
    Path("host.py").write_text(
        "import sys, threading, unriddle as u\n"
        f"for _ in range({threads}):\n"
        "    threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
        "print(u.count(u.load('a.xml')), sys.argv, 'pycsp3' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "host.py", "-debug"], capture_output=True, check=True)
    assert (done.stdout.strip(), done.stderr) == (b"216 ['host.py', '-debug'] False", b"")
    assert sorted(path.name for path in Path().iterdir()) == ["a.xml", "host.py"]


# CPMpy's own answer. It drops the variables that no constraint uses, so their values are counted.
PEER = """
import lzma, math, sys
from cpmpy.tools.xcsp3 import _load_xcsp3, _parse_xcsp3
from cpmpy.transformations.get_variables import get_variables_model
file = sys.argv[1]
sys.argv = ["peer.py"]
parser = _parse_xcsp3((lzma.open if file.endswith(".lzma") else open)(file, "rt"))
model = _load_xcsp3(parser)
if model.has_objective():
    answer = model.objective_value() if model.solve(time_limit=60) else None
else:
    used = {x.name for x in get_variables_model(model)}
    sizes = [len(x.dom.all_values()) for name, x in parser.map_for_vars.items() if name not in used]
    answer = model.solveAll(time_limit=60) * math.prod(sizes)
assert model.status().exitstatus.name in ("OPTIMAL", "UNSATISFIABLE"), model.status()
print(answer)
"""
FOLDER = os.environ.get("UNRIDDLE_XCSP3")


@pytest.mark.slow
@pytest.mark.skipif(not FOLDER, reason="set UNRIDDLE_XCSP3 to a folder of published instances")
@pytest.mark.parametrize(
    "file", sorted(Path(FOLDER).resolve().glob("*.xml*")) if FOLDER else [None], ids=str
)
@pytest.mark.filterwarnings("ignore:the <annotations>")
def test_a_published_instance_has_the_count_or_optimum_that_cpmpy_finds(file):
    theirs = subprocess.check_output([sys.executable, "-c", PEER, file], text=True)
    if (model := u.load(file)).objective is None:
        assert f"{u.count(model, time_limit=120)}\n" == theirs
    else:
        result = u.solve(model, time_limit=120)
        assert result.status != "stopped" and f"{result.objective}\n" == theirs
