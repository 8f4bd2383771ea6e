"""A FlatZinc file's model. `fzn-unriddle` needs this, and none of the other readers."""

from __future__ import annotations

from ...core.model import Model
from ...runtime.errors import ModelError
from ...runtime.files import open_text


def flatzinc_model(file: str) -> Model:
    from ...exchange.flatzinc.reader import read_flatzinc

    with open_text(file) as text:
        try:
            return read_flatzinc(text.read(), file)
        except ModelError as error:
            raise ModelError(f"{file}: {error}") from None
