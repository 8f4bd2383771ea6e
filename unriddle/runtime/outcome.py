"""How a run ended."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

from .errors import Declined, LimitReached, UnriddleError
from .host import raise_if_from_host

Status: TypeAlias = Literal["complete", "stopped", "declined", "failed"]


class Outcome(NamedTuple):
    """`found` is what the run had found by then. `error` is what ended it, if it was raised."""

    status: Status
    reason: str | None = None
    found: Any = None
    error: Exception | None = None

    @staticmethod
    def of(work: Callable[[], Any]) -> Outcome:
        """Call the function, and say how that ended."""
        try:
            return Outcome("complete", found=work())
        except Exception as error:
            raise_if_from_host(error)
            return Outcome.of_error(error)

    @staticmethod
    def of_error(error: Exception) -> Outcome:
        if isinstance(error, LimitReached):
            return Outcome("stopped", str(error), error=error)
        if isinstance(error, Declined):
            return Outcome("declined", error.reason, error=error)
        reason = str(error) if isinstance(error, UnriddleError) else repr(error)
        return Outcome("failed", reason, error=error)

    def result(self) -> Any:
        """What a complete run found. Any other raises its error, or else LimitReached."""
        if self.status != "complete":
            raise self.error or LimitReached(str(self.reason))
        return self.found
