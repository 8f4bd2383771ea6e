from pathlib import Path

import pytest
from samples import needs_gecode

import unriddle as u
from unriddle.models.queens import queens


@needs_gecode
def test_any_flatzinc_program_can_be_named():
    Path("other").write_text('#!/bin/sh\nexec fzn-gecode "$@"\n')
    Path("quitter").write_text("#!/bin/sh\nexit 0\n")
    for name in "other", "quitter":
        Path(name).chmod(0o755)
    assert u.count(queens(6), solver="gecode:program=./other") == 4
    with pytest.raises(u.UnriddleError, match="ended before it had finished"):
        u.count(queens(6), solver="gecode:program=./quitter")
