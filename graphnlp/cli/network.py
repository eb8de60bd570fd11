"""graphnlp network: the attention network, which rates each aspect of a review."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from graphnlp._plumbing.output import output_file, refuse_overwriting
from graphnlp.cli import options
from graphnlp.cli.console import one_line, say, showing_progress
from graphnlp.errors import InputError, needs_extra

if TYPE_CHECKING:
    from graphnlp.aspects.network.rater import Rater

app = Typer(help="Rate each aspect of a review with a neural network.", no_args_is_help=True)

NetworkOption = Annotated[Path, Option("--network", metavar="FILE", help="The network's file.")]
DEFAULT_NETWORK = Path("ratings.safetensors")


@app.command()
@options.with_text_settings
@options.with_reading
def train(
    *,
    files: Annotated[list[str], Argument(help="Tables of rated reviews.")],
    rating: Annotated[list[str], Option(metavar="COL", help="A 1-5 rating. Repeatable.")],
    keywords: Annotated[
        Path | None, Option(metavar="FILE", help="From graphnlp aspects, to guide the attention.")
    ] = None,
    feature: options.FeatureColumns = None,
    group: Annotated[
        str | None, Option(metavar="COL", help="Hold out whole groups, such as doctors.")
    ] = None,
    text: options.TextColumns = None,
    width: Annotated[int, Option(min=4, max=1024, help="Of the embeddings and the GRU.")] = 64,
    epochs: Annotated[int, Option(min=1, help="The most passes over the reviews.")] = 6,
    seed: Annotated[int, Option(min=0, max=2**32 - 1, help="For the split and the weights.")] = 0,
    network: NetworkOption = DEFAULT_NETWORK,
    replace: Annotated[bool, Option("--replace", help="Replace any file that is there.")] = False,
    settings: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    """Train the network on rated reviews.

    Example: graphnlp network train reviews.csv --rating staff --keywords keywords.csv
    """
    with needs_extra("neural"):
        from graphnlp.aspects.network.training import train_network
    from graphnlp.tables.reading import listed

    # Opened before the work, so that a mistyped folder does not cost a training run.
    with output_file(network, inputs=[*files, keywords]) as file, showing_progress() as progress:
        if network.expanduser().exists() and not replace:
            raise InputError(f"{network} exists: give --replace, or another name with --network.")
        trained = train_network(
            listed(files, **reading),
            text=text,
            ratings=rating,
            features=feature,
            keywords=keywords,
            group=group,
            width=width,
            epochs=epochs,
            seed=seed,
            progress=progress,
            **settings,
        )
        file.write(trained.rater.to_bytes())
    say(f"Rows: {trained.row_counts}.")
    if trained.unused_keywords:
        say(f"Keywords too rare to use: {one_line(', '.join(trained.unused_keywords))}.")
    kept, epochs = trained.losses.index(min(trained.losses)) + 1, len(trained.losses)
    say(f"{network} holds epoch {kept} of {epochs}: validation loss {min(trained.losses):.3f}.")


@app.command()
@options.with_reading
def rate(
    *,
    file: Annotated[str, Argument(help="A table of reviews, or - for a review a line.")],
    target: Annotated[
        str, Option("--output", metavar="FILE", help="The table again, with ratings.")
    ] = "-",
    text: options.TextColumns = None,
    network: NetworkOption = DEFAULT_NETWORK,
    reading: dict[str, Any],
) -> None:
    """Rate every review in a file.

    Example: graphnlp network rate march.xlsx --output march-rated.xlsx
    """
    rater = _load(network)
    from graphnlp.aspects.network.rating import rate_file
    from graphnlp.tables.reading import with_options

    refuse_overwriting(target, [network])
    with showing_progress() as progress:
        source = with_options(file, **reading)
        row_counts = rate_file(rater, source, target, text=text, progress=progress)
    say(f"Rows: {row_counts}.")


@app.command()
@options.with_reading
def draw(
    *,
    file: Annotated[str, Argument(help="A table of reviews, with any true ratings.")],
    row: Annotated[
        list[int] | None, Option(help="As a spreadsheet numbers it. Repeatable; else the first 10.")
    ] = None,
    target: Annotated[Path, Option("--output", help="The page.")] = Path("attention.html"),
    text: options.TextColumns = None,
    network: NetworkOption = DEFAULT_NETWORK,
    reading: dict[str, Any],
) -> None:
    """Draw what each aspect attended to, as HTML.

    Example: graphnlp network draw march.xlsx --row 2 --row 17
    """
    if target.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"Cannot write {target}: end its name with .html.")
    rater = _load(network)
    from graphnlp.aspects.network.drawing import draw_rows
    from graphnlp.tables.reading import read_table, with_options

    table = read_table(with_options(file, **reading))
    page = draw_rows(rater, table, row, text=tuple(text or ()))
    with output_file(target, inputs=[file, network]) as output:
        output.write(page.encode())
    say(f"Wrote {target}, which quotes the reviews in full.")


def _load(path: Path) -> "Rater":
    with needs_extra("neural"):
        from graphnlp.aspects.network.rater import Rater
    return Rater.load(path)
