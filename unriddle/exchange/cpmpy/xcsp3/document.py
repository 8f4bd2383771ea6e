"""Checks an XCSP3 document for what pycsp3's parser would skip, misread or take for ever over."""

from __future__ import annotations

import math
import re
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from ....core.limits import check_size
from ....runtime.errors import ModelError, warn

#: The attribute in which each element is given the number of its line.
LINE = "line"

_OBJECTIVES = "minimize", "maximize"
_DECLARATIONS = "var", "array", "domain"
#: What some elements may hold.
_CHILDREN = {
    "instance": ("variables", "constraints", "objectives", "annotations"),
    "variables": ("var", "array"),
    "var": (),
    "array": ("domain",),
    "objectives": _OBJECTIVES,
    **dict.fromkeys(_OBJECTIVES, ("list", "coeffs")),
}
#: The values of each attribute that the parser heeds, or that change nothing.
_ATTRIBUTES = {
    **dict.fromkeys(["id", "class", "note", "size", "for", "as", "lb", "ub", LINE], ".*"),
    **dict.fromkeys(["closed", "covered", "circular", "zeroIgnored"], "true|false"),
    **dict.fromkeys(["startIndex", "startRowIndex", "startColIndex"], "0"),
    **dict.fromkeys(["collect", "offset"], r"[1-9]\d{0,5}"),
    "combination": "lexico|pareto",
    "format": "xcsp3",
    "rank": "any",
    "type": "csp|cop|integer|expression|sum|minimum|maximum|nvalues",
}
_NAMING_NO_VARIABLE = {*_DECLARATIONS, "supports", "conflicts", "transitions", "start", "final"}
_RELATIONS = {"lt", "le", "ge", "gt", "eq", "ne", "in", "notin"}
_REFERENCE = re.compile(r"(?<![\w*])([A-Za-z]\w*+)((?:\[[^\[\]]*+\])*+)(?!\()")
_INDEX = re.compile(r"\[(?:(\d{1,9})(?:\.\.(\d{1,9}))?)?\]")
_RANGE = re.compile(r"(-?\d{1,30})\.\.(-?\d{1,30})")
_REPEATS = re.compile(r"(?<!\w)(?:\d++|\*)x(\d{1,30})")


def checked_document(data: bytes) -> bytes:
    """The same instance, with its lines numbered and its spaces tidied."""
    root = _parsed(data)
    if root.tag != "instance" or root.find("variables") is None:
        _refuse(root, "this is not XCSP3, which has <instance> and then <variables>")
    for advice in root.findall("annotations"):
        warn(f"the <annotations> on line {advice.get(LINE)} are ignored")
        root.remove(advice)
    for element in root.iter():
        _check_markup(element)
        _tidy(element)
    objectives = root.findall("objectives/*")
    if objectives[1:]:
        _refuse(objectives[1], "a second objective cannot be read: keep one")
    if not objectives and root.get("type", "").upper() == "COP":
        _refuse(root, 'a COP has an objective: add one, or write type="CSP"')
    shapes, terms = _shapes(root), 0
    for element in root.iter():
        if element.tag not in _NAMING_NO_VARIABLE:
            terms += _terms_in(element, element.text or "", shapes)
        elif element.tag == "domain" and element.get("for") != "others":
            _terms_in(element, element.get("for", ""), shapes)
    check_size(terms=terms)
    return bytes(tostring(root))


def _refuse(element: Element, reason: str) -> NoReturn:
    raise ModelError(f"line {element.get(LINE)}: {reason}")


def _parsed(data: bytes) -> Element:
    parser, builder, depth = expat.ParserCreate(), TreeBuilder(), [0]

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = builder.start(tag, attributes | {LINE: str(parser.CurrentLineNumber)})
        depth[0] += 1
        if depth[0] > 100:
            _refuse(element, "elements may nest 100 deep: remove some blocks")

    def end(tag: str) -> None:
        builder.end(tag)
        depth[0] -= 1

    def refuse_entities(*_: object) -> None:
        raise ModelError(f"line {parser.CurrentLineNumber}: XCSP3 has no DOCTYPE: remove it")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.buffer_text = builder.data, True
    parser.StartDoctypeDeclHandler = refuse_entities
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        fault = expat.ErrorString(error.code)
        raise ModelError(f"line {error.lineno}: the XML is broken or cut short: {fault}") from None
    except (LookupError, ValueError):
        raise ModelError("line 1: its encoding is unknown: save it as UTF-8") from None
    return builder.close()


def _check_markup(element: Element) -> None:
    tag = element.tag
    for name, value in [*element.attrib.items()]:
        if name.startswith(("xmlns", "xsi:")):
            del element.attrib[name]
        elif (name == "as" and tag not in _DECLARATIONS) or not re.fullmatch(
            _ATTRIBUTES.get(name, "(?!)"), value.strip(), re.IGNORECASE | re.DOTALL
        ):
            _refuse(element, f"{name}={value!r:.40} on <{tag}> cannot be read: do without it")
    for place, child in enumerate(element):
        allowed = ("args",) if tag == "group" and place else _CHILDREN.get(tag, (child.tag,))
        if child.tag not in allowed:
            _refuse(child, f"<{child.tag}> cannot be read within <{tag}>: do without it")
    if len(element) or tag in ("variables", "constraints", "block", "objectives"):
        for text in element.text, *(child.tail for child in element):
            if text and text.strip():
                _refuse(element, f"<{tag}> has the stray text {text.strip()!r:.40}: remove it")


def _tidy(element: Element) -> None:
    if element.tag in _OBJECTIVES and [child.tag for child in element] == ["list"]:
        element.text = element[0].text  # The parser takes a list only beside coefficients.
        del element[0]
    text = " ".join((element.text or "").split())
    for loose in "( ", " )", " ,", ", ":
        text = text.replace(loose, loose.strip())
    is_one_thing = element.tag in ("intension", "function", "supports", "conflicts", "transitions")
    if text.count("(") != text.count(")") or (is_one_thing and "(" in text and text[-1] != ")"):
        _refuse(element, f"the parentheses in <{element.tag}> do not match")
    element.text = text or " "


def _shapes(root: Element) -> dict[str, list[int]]:
    shapes: dict[str, list[int]] = {}
    for element in root.iterfind("variables/*"):
        name, size = element.get("id", ""), element.get("size", "")
        if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or name in shapes:
            _refuse(element, f"the id {name!r:.40} is taken, or is not a name: choose another")
        if not re.fullmatch(r"(\[\d{1,30}\])+" if element.tag == "array" else "", size):
            _refuse(element, f'{name} has the size {size!r:.40}: an <array> has one like "[3][4]"')
        shapes[name] = [*map(int, re.findall(r"\d+", size))]
    check_size(variables=sum(map(math.prod, shapes.values())))
    return shapes


def _terms_in(element: Element, text: str, shapes: dict[str, list[int]]) -> int:
    """How many it stands for. The parser would take `x[0][3]` for `x[1][0]`, in rows of three."""
    terms = sum(map(int, _REPEATS.findall(text)))
    if element.tag in ("values", "except"):  # CPMpy lists these ranges.
        terms += sum(abs(int(hi) - int(lo)) for lo, hi in _RANGE.findall(text))
    for name, indices in _REFERENCE.findall(text):
        if name not in shapes:
            if name.lower() in _RELATIONS:
                continue
            _refuse(element, f"no variable is named {name}: declare it in <variables>")
        spans, size = _INDEX.findall(indices), 1
        fits = len(spans) == len(shapes[name]) == indices.count("[")
        for (first, last), length in zip(spans, shapes[name], strict=False):
            lo, hi = (int(first), int(last or first)) if first else (0, length - 1)
            fits, size = fits and lo <= hi < length, size * (hi - lo + 1)
        if not fits:
            declared = "".join(f"[{length}]" for length in shapes[name]) or "of one variable"
            _refuse(element, f"there is no {name}{indices}: {name} has the size {declared}")
        terms += size
    return terms
