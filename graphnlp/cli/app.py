"""The `graphnlp` command."""

import atexit
import gc
import sys
from collections.abc import Iterable
from importlib import import_module

import typer

from graphnlp.cli.process import arguments, standard_streams, unwinding_when_stopped
from graphnlp.errors import GraphNLPError

COMMANDS = (
    "demo",
    "train",
    "classify",
    "explain",
    "teach",
    "forget",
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
    "remove",
    "serve",
    "neo4j",
)
"""Each is a module here, with a function of the same name or a Typer called `app`."""


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(help="Classify comments, and trace every verdict to phrases.")(lambda: None)
    for name in names:
        module = import_module(f"graphnlp.cli.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(getattr(module, name))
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
