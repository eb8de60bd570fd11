"""The `graphnlp` command."""

import atexit
import gc
import sys
from collections import Counter
from collections.abc import Iterable
from functools import partial
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from graphnlp.cli.process import arguments, standard_streams, unwinding_when_stopped
from graphnlp.errors import GraphNLPError, InputError

COMMANDS = (
    "demo",
    "train",
    "classify",
    "explain",
    "teach",
    "topics",
    "forget",
    "check",
    "evaluate",
    "report",
    "explore",
    "features",
    "similar",
    "clean",
    "aspects",
    "network",
    "info",
    "copy",
    "export",
    "upgrade",
    "remove",
    "serve",
    "neo4j",
)
"""Each is a module here, with a function of the same name or a Typer called `app`."""


class _Group(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _leave_text_unchecked(self.get_params(ctx))
        return super().parse_args(ctx, args)


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse an option that is given twice, where the parser would keep the last."""
        for option, times in Counter(self.make_parser(ctx).parse_args(list(args))[2]).items():
            if times > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                raise InputError(f"{option.opts[0]} is given {times} times. Give it once.")
        _leave_text_unchecked(self.get_params(ctx))
        return super().parse_args(ctx, args)


def _leave_text_unchecked(parameters: Iterable[Any]) -> None:
    """typer would import pydantic to check that text is text, which is a quarter of a start."""

    def processed(parameter: Any, ctx: Any, value: Any) -> Any:
        is_text = value is None or parameter.type_descriptor.item_type is str
        if is_text and (value or not parameter.required):
            return list(value) if isinstance(value, tuple) else value
        return type(parameter).process_value(parameter, ctx, value)

    for each in parameters:
        each.process_value = partial(processed, each)


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        cls=_Group, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    app.callback(help="Classify comments, and trace every verdict to phrases.")(lambda: None)
    for name in names:
        module = import_module(f"graphnlp.cli.{name}")
        if hasattr(module, "app"):
            for command in module.app.registered_commands:
                command.cls = _Command
            app.add_typer(module.app, name=name)
        else:
            app.command(name, cls=_Command)(getattr(module, name))
    return app


def main() -> None:
    # Imports make many objects and no garbage, so searching them slows the start and the exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    asked = [name for name in sys.argv[1:2] if name in COMMANDS]  # load no other command
    try:
        with unwinding_when_stopped(), standard_streams():
            build_app(asked or COMMANDS)(arguments(), prog_name="graphnlp")
    except GraphNLPError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(1)
