"""Proofs that are damaged, foreign, absurd or old."""

import gzip
import hashlib
import random
from pathlib import Path

import pytest
from forging import proof_of, sealed, status_of
from proved_models import MODELS

import unriddle as u
from unriddle.fuzzing.generator import Case
from unriddle.lowering.provable import lower_provably
from unriddle.models.golomb import golomb
from unriddle.models.queens import queens
from unriddle.proofs.derivation import KINDS
from unriddle.proofs.primitives import LOWERING, Primitives
from unriddle.proofs.steps import PRIMITIVES
from unriddle.runtime.clock import Clock

SPECIMENS = Path(__file__).parent / "specimens"


@pytest.fixture(params=["p.proof", "p.proof.gz"])
def path(request):
    u.prove(queens(5), request.param)
    return Path(request.param)


def test_it_is_compressed_if_its_name_says_so_and_is_the_same_each_time():
    for name in "a", "b.gz", "c.GZ":
        u.prove(queens(6), name)
    assert gzip.decompress(Path("b.gz").read_bytes()) == Path("a").read_bytes()
    assert Path("b.gz").read_bytes() == Path("c.GZ").read_bytes()
    assert u.verify(queens(6), Path("b.gz").rename("renamed")).count == 4


def test_no_beginning_of_it_is_valid(path):
    whole = path.read_bytes()
    for length in [*range(0, len(whole), 41), *range(len(whole) - 80, len(whole))]:
        path.write_bytes(whole[:length])
        assert status_of(queens(5), path) in ("invalid", "refused")
    assert "cut short" in u.verify(queens(5), path).reason


def test_no_change_to_a_byte_is_valid():
    u.prove(queens(5), "p")
    whole, rng = Path("p").read_bytes(), random.Random(0)
    for _ in range(500):
        at, byte = rng.randrange(len(whole)), rng.choice(b"0123456789 ;-x\n\xff")
        Path("p").write_bytes(whole[:at] + bytes([byte]) + whole[at + 1 :])
        assert (status_of(queens(5), "p") == "valid") == (byte == whole[at])


def test_an_edit_that_does_no_harm_to_the_steps_is_still_noticed():
    u.prove(queens(3), "p")
    text = Path("p").read_text()
    Path("p").write_text(text.replace("\nvariable", "\nforget 99\nvariable", 1))
    assert "checksum does not match" in u.verify(queens(3), "p").reason
    Path("p").write_text(text + "forget 1\n")
    assert "more after the end" in u.verify(queens(3), "p").reason


def test_line_ends_blank_lines_and_a_byte_order_mark_are_no_edit():
    u.prove(queens(5), "p")
    Path("p").write_bytes(b"\xef\xbb\xbf" + Path("p").read_bytes().replace(b"\n", b" \r\n\r\n"))
    assert u.verify(queens(5), "p").count == 10


def test_the_proof_of_another_model_is_refused(path):
    other = queens(5)
    other.minimize(other.variables[0])
    for model in queens(6), other, queens(5).with_rules(queens(5).rules[:0]):
        with pytest.raises(u.ModelError, match="is the proof of another model"):
            u.verify(model, path)


@pytest.mark.parametrize(
    "text",
    [b"", b"\n", b"hello\n", b"\xff\xfe\x00\n", b"[]\n", b"[" * 10**6 + b"\n", b"\x1f\x8b\x08junk",
     b'{"format": "unriddle proof", "version": 1}\n'],
    ids=range(8),
)  # fmt: skip
def test_what_is_no_proof_is_refused(text):
    Path("p").write_bytes(text)
    with pytest.raises(u.ModelError, match="p is not a proof"):
        u.verify(queens(3), "p")


def test_a_missing_file_a_folder_and_a_later_version_are_refused():
    for name in "missing", ".":
        with pytest.raises(u.ModelError, match="cannot read"):
            u.verify(queens(3), name)
    header, lines = proof_of(queens(3))
    with pytest.raises(u.ModelError, match="later Unriddle: upgrade"):
        u.verify(queens(3), sealed(header | {"version": 2}, lines))


def test_absurd_numbers_are_refused_at_the_stated_limits():
    header, lines = proof_of(queens(3))
    start = [line for line in lines if line.startswith(("part", "variable"))]
    sums = [f"sum {at + 1};{at} {2**62}" for at in range(100, 105)]
    for first, rest, message in [
        (header, [*start, f"fact 99;{2**62 + 1}"], "line 6 has a number past the limit of 2\\^62"),
        (header, [*start, "fact 99;" + "9" * 10**6], "past the limit of 2\\^62"),
        (header, [*start, "implied 100;0 1;2 1;5;100", *sums], "past the limit of 2\\^200"),
    ]:
        with pytest.raises(u.ModelError, match=message):
            u.verify(queens(3), sealed(first, rest))
    Path("p").write_text('{"count": ' + "9" * 10**6 + "}\n")
    with pytest.raises(u.ModelError, match="past the limit of 40,000 digits"):
        u.verify(queens(3), "p")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("filling", "message"),
    [(b"7", "longer than the limit of 100,000,000 bytes"),
     (b"forget" + b" 1" * 5000 + b"\n", "200 times its own size")],
    ids=["one line", "many"],
)  # fmt: skip
def test_one_that_unpacks_without_end_is_refused(filling, message):
    u.prove(queens(3), "p")
    start = gzip.compress(b"".join(Path("p").read_bytes().splitlines(keepends=True)[:2]))
    Path("p.gz").write_bytes(start + gzip.compress(filling * (10**7 // len(filling))) * 12)
    with pytest.raises(u.ModelError, match=message):
        u.verify(queens(3), "p.gz")


@pytest.mark.slow
def test_sums_cannot_take_more_and_more_memory():
    header, lines = proof_of(queens(3))
    start = [line for line in lines if line.startswith(("part", "variable"))]
    values = [f"value {100 + at};2 0" for at in range(5000)]
    wide = f"boolean 9000;{' '.join(f'{8 + 2 * at} 1' for at in range(5000))};7"
    sums = [f"sum {10_000 + at};9000 1" for at in range(2100)]
    with pytest.raises(u.ModelError, match="limit of 10,000,000 terms"):
        u.verify(queens(3), sealed(header, [*start, *values, wide, *sums]))


def test_a_step_that_would_take_hours_is_stopped():
    header, lines = proof_of(queens(3))
    start = [line for line in lines if line.startswith(("part", "variable"))]
    slow = [f"boolean 100;{'2 1 ' * 500_000};0", "sum 102" + ";100 1" * 500_000]
    assert u.verify(queens(3), sealed(header, [*start, *slow]), time_limit=0.5).status == "stopped"


@pytest.mark.parametrize("change", [{"over": [0, 0]}, {"version": True}, {"count": "10"}])
def test_a_first_line_that_prove_could_not_have_written_is_refused(change):
    header, lines = proof_of(queens(5))
    assert status_of(queens(5), sealed(header | change, lines)) == "refused"


@pytest.mark.parametrize("line", ["banana 99999;1 2 3", "forget 1-2"])
def test_nonsense_after_the_contradiction_is_not_passed_over(line):
    header, lines = proof_of(queens(5))
    assert status_of(queens(5), sealed(header, [*lines, line])) == "invalid"


def test_a_count_that_is_not_the_model_s_own_is_refused():
    model = queens(5)
    u.prove(model, "p")
    model.shown = model.variables[:1]
    with pytest.raises(u.ModelError, match=r"pass over=\['q'\]"):
        u.verify(model, "p")
    assert u.verify(model, "p", over="q").over == [variable.name for variable in model.variables]


def test_a_stopped_proof_leaves_no_file_and_spoils_no_old_one():
    proof = u.prove(golomb(13), "new.proof", time_limit=0.2)
    assert (bool(proof), proof.status, proof.claim, proof.objective) == (
        False,
        "stopped",
        None,
        None,
    )
    Path("old.proof").write_text("old")
    assert not u.prove(queens(30), "old.proof", time_limit=0.2)
    assert {each.name: each.read_text() for each in Path().iterdir()} == {"old.proof": "old"}


def test_arguments_that_are_not_what_they_should_be():
    proof = u.prove(queens(4), "p")
    for call, message in [
        (lambda: u.verify(queens(4), proof), "give the name of a file, and not a Proof"),
        (lambda: u.prove(queens(4), "folder/"), "name a file"),
        (lambda: u.solve(queens(4), prove="p"), "to keep a proof, call prove"),
    ]:
        with pytest.raises(u.ModelError, match=message):
            call()
    with pytest.warns(UserWarning, match="over is ignored"):
        u.prove(golomb(4), "p", over="marks")


def test_a_stopped_verification_is_not_valid(path):
    result = u.verify(queens(5), path, time_limit=0)
    assert (bool(result), result.status, result.count) == (False, "stopped", None)


def test_a_proof_from_another_lowering_has_its_steps_checked_and_is_proved_afresh():
    """Its primitives are those of another way to state the same puzzle."""
    model, respelt = queens(5), queens(5)
    respelt = respelt.with_rules(respelt.rules[::-1])
    header, lines = proof_of(model)[0] | {"lowering": 0}, proof_of(respelt)[1]
    result = u.verify(model, sealed(header, lines))
    assert (result.status, result.count, result.afresh) == ("valid", 10, True)
    assert "proved afresh" in result.reason
    assert "reaches no contradiction" in u.verify(model, sealed(header, lines[:-1])).reason
    assert status_of(model, sealed(header | {"lowering": LOWERING}, lines)) == "refused"


@pytest.mark.parametrize("path", sorted(SPECIMENS.glob("*.gz")), ids=lambda path: path.name)
def test_stored_proofs_stay_valid(path):
    name, lowering = path.name.split(".")[:2]
    build, expected = MODELS[name]
    result = u.verify(build(), path)
    assert (result.status, result.afresh) == ("valid", int(lowering) != LOWERING)
    assert (result.claim, result.count, result.objectives) == expected


def test_the_specimens_of_this_lowering_have_every_kind_of_line():
    texts = [gzip.decompress(path.read_bytes()) for path in SPECIMENS.glob(f"*.{LOWERING}.*")]
    kinds = {line.split()[0] for text in texts for line in text.decode().splitlines()}
    assert {*PRIMITIVES, *KINDS} - kinds == {"also", "converse"}  # Which are not written.


def test_the_lowering_has_not_changed_under_its_version():
    """If it has, raise LOWERING and run proved_models.py. If only the fuzzer has, copy the sum."""
    digest = hashlib.sha256()
    for seed in range(400):
        try:
            lowered = lower_provably(Case(seed).model, Clock())
        except u.Declined:
            continue
        digest.update(Primitives(lowered, Clock()).heading(Clock()))
    assert (LOWERING, digest.hexdigest()[:16]) == (1, "a9b6bcf86eb2a590")
