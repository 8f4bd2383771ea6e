"""`matches` against `re.fullmatch`, and nondeterministic automata against their runs."""

import itertools
import os
import random
import re
import string

import pytest

import unriddle as u
from unriddle.constraints import automata
from unriddle.search.checkpoints.fingerprint import proof_fingerprint

ATOMS = r"a b a b A 1 é . \n \  \w \W \d \D \s [ab] [^a] [^\W\d] [a-z] []a] [\d\s] \x61 K { [^\s\S]"
ANCHORS = r"^ $ \A \Z \b \B"
COUNTS = "* + ? *? +? ?? {2} {,2} {1,} {0} {2,3}? {0,1} {5} {3,9}"
GROUPS = "( (?: (?i: (?s: (?m: (?a: (?-i: (?= (?! (?<= (?<!"
FLAGS = 0, 0, 0, re.I, re.S, re.M, re.A, re.X, re.I | re.A
LETTERS = "AÉé1٣ \n_k\N{KELVIN SIGN}"
SOLVERS = "exhaustive python-constraint backtrack learn cpsat sat frontier"


def random_pattern(rng, depth):
    def item():
        roll = rng.random()
        if roll < 0.12:
            return rng.choice(ANCHORS.split())
        text = rng.choice(re.findall(r"\\ |\S+", ATOMS))
        if depth and roll > 0.6:
            text = f"{rng.choice(GROUPS.split())}{random_pattern(rng, depth - 1)})"
        return text + rng.choice(COUNTS.split()) * (rng.random() < 0.4)

    def option():
        return "".join(item() for _ in range(rng.randint(0, 3))) + ".*" * (rng.random() < 0.2)

    return "|".join(option() for _ in range(rng.choice([1, 1, 2])))


def check_random_patterns(seeds):
    verdicts = set()
    for seed in seeds:
        rng = random.Random(seed)
        try:
            pattern = re.compile(random_pattern(rng, rng.randint(1, 3)), rng.choice(FLAGS))
        except re.error:
            continue
        letters, length = ["a", *rng.sample("bb" + LETTERS, 2)], rng.randint(1, 4)
        letters = list(dict.fromkeys(letters))
        condition = u.matches(u.Model().enum_array("x", length, letters), pattern)
        for codes in itertools.product(range(len(letters)), repeat=length):
            word = "".join(letters[code] for code in codes)
            verdicts.add(expected := bool(pattern.fullmatch(word)))
            assert condition.meaning(codes) == expected, (seed, pattern, word)
    assert verdicts == {False, True}


def test_random_patterns_mean_what_they_do_to_re():
    check_random_patterns(range(200))


@pytest.mark.slow
def test_many_random_patterns_mean_what_they_do_to_re():
    check_random_patterns(range(200, 30_000 if os.environ.get("UNRIDDLE_THOROUGH") else 2000))


@pytest.fixture(params=[250, -(10**6)], ids=["subsets", "runs"])
def each_translation(request, monkeypatch):
    monkeypatch.setattr(automata, "_SPARE_STATES", request.param)


@pytest.mark.parametrize("solver", SOLVERS.split())
def test_it_is_a_condition_like_any_other(solver, each_translation):
    pattern, model = r"(?!b).*[a1].\d", u.Model()
    model.enum_var("other", ["z", "b"])
    word, digit = model.enum_array("word", 2, list("ab1")), model.int_var("digit", 1, 2)
    holds = model.bool_var("holds")
    model.add(holds == u.matches([word[0], digit, word[1], "b", word[0]], pattern))
    found = [(*s[word], s[digit], s[holds]) for s in u.solutions(model, solver=solver)]
    assert sorted(found) == sorted(
        (a, b, n, int(bool(re.fullmatch(pattern, f"{a}{n}{b}b{a}"))))
        for a, b, n, _ in itertools.product("ab1", "ab1", (1, 2), "zb")
    )
    assert any(each[-1] for each in found)


@pytest.mark.parametrize("negated", [False, True])
def test_its_proofs_verify(m, each_translation, negated):
    word = m.enum_array("word", 5, list("abc"))
    inner, outer = u.matches(word, ".*ab.."), u.matches(word, ".*a.{3}")
    m.add(inner, ~outer if negated else u.matches(word, "[ac]*"))
    assert u.prove(m, "proof").status == "proved"
    assert u.verify(m, "proof")


def test_terms_of_every_kind_are_read(m):
    digit, flag = m.int_var("digit", 0, 12), m.bool_var("flag")
    grid = m.enum_array("grid", (2, 2), ["x", 7])
    either = u.if_then_else(flag, "x", "y")
    terms = [grid[:, 1], "-", digit % 10, flag, 7, either]
    pattern = r"(7x|x7)-[1-3](17x|0.y)"
    condition = u.matches(terms, pattern)
    for s in u.solutions(m):
        text = f"{s[grid][0][1]}{s[grid][1][1]}-{s[digit] % 10}{s[flag]}7{'yx'[s[flag]]}"
        assert s[condition] == bool(re.fullmatch(pattern, text))
    assert repr(u.matches([digit % 10, "a"], "1a")) == "matches([(digit % 10), 'a'], '1a')"


def test_an_undefined_term_matches_nothing(m):
    m.add(~u.matches([4 // m.int_var("x", 0, 4) % 10], "."))
    assert u.count(m) == 1


@pytest.mark.parametrize("pattern", ["", "a*", "a", r"\B", r"\b", "(?!a)$"])
def test_no_terms_are_empty_text(m, pattern):
    m.add(u.matches([], pattern))
    assert u.count(m) == bool(re.fullmatch(pattern, ""))


@pytest.mark.parametrize(
    ("pattern", "length", "count"),
    [
        ("(a|b)*a(a|b){30}", 40, 2**39),
        ("(a{1000}){1000}", 40, 0),
        ("((a?){1000}){1000}", 9, 1),
        ("(a*)*b", 60, 1),
        ("[ab]{4000000000}|a{0,4000000000}", 9, 1),
    ],
)
def test_a_vast_automaton_is_not_built(m, pattern, length, count):
    m.add(u.matches(m.enum_array("word", length, ["a", "b"]), pattern))
    assert u.count(m, solver="frontier") == count


@pytest.mark.slow
def test_a_pattern_with_no_small_deterministic_automaton_is_solved(m):
    word, pattern = m.enum_array("word", 60, ["a", "b"]), ".*a.{25}b.*"
    m.add(u.matches(word, pattern), u.count_of(word, "a") == 1, u.matches(word, "b{33}.*"))
    assert ["".join(s[word]) for s in u.solutions(m)] == ["b" * 33 + "a" + "b" * 26]


@pytest.mark.parametrize(
    ("pattern", "advice"),
    [
        (r"(.)\1", "back-reference"),
        (r"(?P<x>a{99})(?P=x)", "back-reference"),
        (r"(a)?(?(1)b|c)", "conditional group"),
        (r"(?>a*)b", "atomic group"),
        (r"a*+b", "possessive"),
        (r"(a", r"no regular expression: missing \)"),
        (r"(?<=a*)b", "fixed-width"),
        ("(" * 2000 + ")" * 2000, "no regular expression"),
        (r"((((a?b?){30}){30}){30}){30}", "limit of 20,000 symbols"),
        (b"a", "as text"),
        (re.compile(b"a"), "as text"),
        (None, "as text"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_pattern_is_refused_by_name(m, pattern, advice):
    with pytest.raises(u.ModelError, match=advice):
        u.matches(m.enum_array("word", 40, list(string.ascii_lowercase)), pattern)


@pytest.mark.parametrize(
    ("terms", "advice"),
    [
        (lambda m: [m.int_var("x", 0, 10)], "x may be 10"),
        (lambda m: [-1], "may be -1"),
        (lambda m: [m.enum_var("x", ["a", "bb"])], "'bb' is neither"),
        (lambda m: ["ab"], "'ab' is neither"),
        (lambda m: m.int_var("x", 0, 9), "takes a list"),
    ],
)
def test_only_letters_and_digits_are_read(m, terms, advice):
    with pytest.raises(u.ModelError, match=advice):
        u.matches(terms(m), ".*")


@pytest.mark.parametrize("negated", [False, True])
def test_an_automaton_that_is_small_only_for_one_length(m, negated):
    x = m.int_array("x", 14, 0, 1)
    condition = u.matches(x, ".*1.{10}0?")
    m.add(~condition if negated else condition, x[4:13] == 0)
    words = (f"{head:04b}{0:09}{last}" for head in range(16) for last in (0, 1))
    expected = [word for word in words if bool(re.fullmatch(".*1.{10}0?", word)) != negated]
    assert sorted("".join(map(str, s[x])) for s in u.solutions(m)) == expected


def runs_accept(word, arcs, state, accepting):
    if not word:
        return state in accepting
    onward = [to for at, value, to in arcs if (at, value) == (state, word[0])]
    return any(runs_accept(word[1:], arcs, to, accepting) for to in onward)


@pytest.mark.parametrize("seed", range(14))
def test_a_nondeterministic_automaton_accepts_if_any_run_does(m, seed, each_translation):
    rng = random.Random(seed)
    arcs = rng.sample(list(itertools.product("pqrs", (0, 2), "pqrs")), 10)
    starts, accepting = rng.sample("pqrs", rng.randint(1, 2)), rng.sample("pqrs", 2)
    kind = rng.choice([set, list, frozenset])
    moves = {arc[:2]: kind(to for *at, to in arcs if tuple(at) == arc[:2]) for arc in arcs}
    x, holds = m.int_array("x", 3, 0, 2), m.bool_var("holds")
    m.add(holds == u.regular(x, rng.choice([arcs, moves]), starts, accepting))
    found = [(s[x], s[holds]) for s in u.solutions(m, solver=SOLVERS.split()[seed % 7])]
    assert sorted(found) == [
        (list(word), any(runs_accept(word, arcs, start, accepting) for start in starts))
        for word in itertools.product(range(3), repeat=3)
    ]


def test_a_state_may_be_a_frozenset_or_a_tuple(m, x):
    both = frozenset("pq")
    m.add(u.regular(x, {("p", 0): both, (both, 1): "q", ("q", 2): both}, "p", [both]))
    assert [s[x] for s in u.solutions(m)] == [[0, 1, 2]]
    with pytest.warns(match=r"for several, write \['p', 'q'\]"):
        u.regular(x, {("p", 0): ("p", "q")}, "p", ["q"])


def test_a_deterministic_automaton_is_the_same_however_it_is_written():
    prints = set()
    for moves in {(0, 1): 1, (1, 0): 0}, {(0, 1): {1}, (1, 0): [0]}, [(0, 1, 1), (1, 0, 0)]:
        model = u.Model()
        model.add(u.regular(model.int_array("x", 2, 0, 1), moves, 0, [0]))
        prints.add(proof_fingerprint(model))
    assert len(prints) == 1
