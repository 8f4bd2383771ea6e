"""Prepares the docstrings for the reference, as griffe reads them from the source."""

import importlib
import inspect
import re
from typing import Any

import griffe

EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)
COMMENT = re.compile(r"\s*#: (.*)")


class Manual(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        """An example has no heading, so it would be taken for a quotation."""
        if obj.docstring:
            obj.docstring.value = EXAMPLE.sub("```pycon\n\\g<0>\n```", obj.docstring.value)

    def on_attribute_instance(self, *, attr: griffe.Attribute, agent: Any, **_: Any) -> None:
        """An attribute is described by the `#:` comment above it."""
        above, comment = agent.code.splitlines()[: attr.lineno - 1], []
        while above and (match := COMMENT.match(above.pop())):
            comment.insert(0, match[1])
        if comment:
            attr.docstring = griffe.Docstring("\n".join(comment), parent=attr)

    def on_module_members(self, *, mod: griffe.Module, **_: Any) -> None:
        """A command's module is described by the command's own help."""
        if mod.path.startswith("unriddle.terminal.verbs.") or mod.path == "unriddle.terminal.fzn":
            mod.docstring = griffe.Docstring(help_of(mod.path), parent=mod)


def help_of(module: str) -> str:
    import typer
    from typer.testing import CliRunner

    from unriddle import cli

    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    cli._add(app, "command", module)
    name = module.rpartition(".")[2].replace("_", "-")
    name = "fzn-unriddle" if name == "fzn" else f"unriddle {name}"
    shown = CliRunner().invoke(app, ["--help"], prog_name=name, terminal_width=96)
    assert shown.exit_code == 0, shown.output
    # Past its first line, the module's docstring says what is too long for the help.
    more = (inspect.getdoc(importlib.import_module(module)) or "").partition("\n\n")[2]
    return f"```text\n{shown.output}```\n\n{more}"
