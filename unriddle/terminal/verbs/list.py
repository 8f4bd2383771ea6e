"""`unriddle list`."""

from ...tasks.catalogue import catalogue
from ..command import Command, Exit
from ..options import Json


class ListPuzzles(Command):
    """List the catalogue's puzzles."""

    json: Json = False

    def run(self) -> Exit:
        return self.list_all(catalogue(), "name", "parameters", "summary")
