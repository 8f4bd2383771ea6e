"""What someone who has read the format could do to a proof."""

import hashlib
import json
import os
import re
from pathlib import Path

import unriddle as u
from unriddle.core.model import stage_of
from unriddle.lowering.provable import lower_provably
from unriddle.proofs.primitives import Primitives
from unriddle.proofs.steps import PRIMITIVES
from unriddle.runtime.clock import Clock
from unriddle.search.checkpoints.fingerprint import proof_fingerprint

#: How many times each kind of forgery is tried. The environment can ask for more.
TRIES = int(os.environ.get("UNRIDDLE_FORGERIES", "300"))


def proof_of(model, **options):
    """Its first line as a dict, and the others but for the checksum."""
    assert u.prove(model, "made.proof", **options)
    first, *lines, _ = Path("made.proof").read_text().splitlines()
    return json.loads(first), lines


def sealed(header, lines, path="forged.proof"):
    """A file with the right checksum."""
    text = "".join(f"{line}\n" for line in [json.dumps(header), *lines])
    Path(path).write_text(f"{text}end {hashlib.sha256(text.encode()).hexdigest()}\n")
    return path


def primitives_of(model):
    return Primitives(lower_provably(stage_of(model, []), Clock()), Clock())


def fitted(header, lines, model):
    """With the fingerprint, and the checksum of the primitives, that the model would have."""
    return header | {"model": proof_fingerprint(model)}, [heading_of(model), *lines[1:]]


def heading_of(model):
    return primitives_of(model).heading(Clock()).decode()


def with_primitives_of(model, lines):
    """Each primitive is replaced by the model's of that number, so only the steps can be wrong."""
    own = primitives_of(model)

    def replaced(line):
        kind, number = re.match(r"(\w+) ?(\d*)", line).groups()
        return (kind in PRIMITIVES and own.line(int(number)).decode()) or line

    return [replaced(line) for line in lines]


def mutated(lines, rng):
    """With a few lines dropped, repeated or moved, or their words, groups or numbers changed."""
    lines = lines.copy()
    for _ in range(rng.choice([1, 1, 1, 2, 5])):
        steps = [at for at, line in enumerate(lines) if line.split()[0] not in PRIMITIVES] or [0]
        at, other = rng.choice(steps), rng.randrange(len(lines))
        groups, numbers = lines[at].split(";"), list(re.finditer(r"-?\d+", lines[at]))
        match rng.randrange(8):
            case 0 if len(steps) > 1:
                del lines[at]
            case 1:
                lines[at], lines[other] = lines[other], lines[at]
            case 2:
                lines[at] = " ".join([lines[other].split()[0], *lines[at].split()[1:]])
            case 3:
                groups.insert(rng.randint(1, len(groups)), rng.choice(lines[other].split(";")[-2:]))
                lines[at] = ";".join(groups)
            case 4 if len(groups) > 1:
                del groups[rng.randrange(1, len(groups))]
                lines[at] = ";".join(groups)
            case _ if numbers:
                old = rng.choice(numbers)
                value, any_other = int(old[0]), int(rng.choice(numbers)[0])
                new = rng.choice(
                    [value + 1, value - 1, value ^ 1, -value, 0, 1, -1, any_other, 2**62]
                )
                lines[at] = f"{lines[at][: old.start()]}{new}{lines[at][old.end() :]}"
    return lines


def status_of(model, path, over=None):
    try:
        return u.verify(model, path, over=over, time_limit=20).status
    except u.ModelError:
        return "refused"
