"""graphnlp neo4j: a local Neo4j server."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from graphnlp.cli import options
from graphnlp.cli.console import print_json, say, showing_progress

if TYPE_CHECKING:
    from graphnlp.stores.local_server.server import Status

app = typer.Typer(help="Run a Neo4j server on this machine, without Docker.", no_args_is_help=True)


@app.command()
def up(
    bolt_port: Annotated[
        int | None, typer.Option(help="The port for queries: the last used, at first 7687.")
    ] = None,
    http_port: Annotated[
        int | None, typer.Option(help="The port for Browser: the last used, at first 7474.")
    ] = None,
) -> None:
    """Start the server, fetching it the first time.

    Example: graphnlp neo4j up --bolt-port 7688 --http-port 7475
    """
    from graphnlp.stores.local_server.server import LocalServer

    started = LocalServer().up(bolt_port, http_port, notify=say)
    typer.echo(_describe(started))
    say(f"Use it with --graph {started.uri}. graphnlp neo4j status shows Browser's password.")


@app.command()
def down() -> None:
    """Stop the server and keep its data.

    Example: graphnlp neo4j down
    """
    from graphnlp.stores.local_server.server import LocalServer

    LocalServer().down()
    say("Neo4j is stopped.")


@app.command()
def purge() -> None:
    """Clear all that was ever deleted off the server's disk, as forget and remove do.

    Example: graphnlp neo4j purge
    """
    from graphnlp.stores.locations import purge_local_server

    with showing_progress() as progress:
        purge_local_server(progress)
    say("Nothing that was deleted is left in the server's files.")


@app.command()
def status(as_json: options.JsonOption = False) -> None:
    """Show whether the server is running, its addresses and its login.

    Example: graphnlp neo4j status --json
    """
    from graphnlp.stores.local_server.server import LocalServer

    current = LocalServer().status()
    if as_json:
        print_json(asdict(current))
    elif current.running:
        typer.echo(f"{_describe(current)}\nPassword  {current.password}")
    else:
        typer.echo("Neo4j is stopped: graphnlp neo4j up starts it.")


def _describe(server: "Status") -> str:
    return (
        f"Neo4j is running.\nAddress   {server.uri}\n"
        f"Browser   {server.browser}\nUsername  {server.username}"
    )
