"""`unriddle solvers`."""

from ...tasks.backends import backends
from ..command import Command, Exit
from ..options import Json


class ListSolvers(Command):
    """List the back ends, and whether each can run here."""

    json: Json = False

    def run(self) -> Exit:
        records = [x if self.json else x | {"tasks": " ".join(x["tasks"])} for x in backends()]
        return self.list_all(records, "name", "summary", "tasks", "state")
