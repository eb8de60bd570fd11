"""graphnlp aspects: keywords for each aspect, from unlabelled reviews."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from graphnlp._plumbing.output import refuse_overwriting
from graphnlp.cli import options
from graphnlp.cli.console import say, showing_progress
from graphnlp.errors import InputError


@options.with_text_settings
@options.with_reading
def aspects(
    *,
    file: Annotated[str, Argument(help="A table or folder of reviews. It needs no labels.")],
    aspect: Annotated[
        list[str],
        Option(metavar="NAME[=WORDS]", help="An aspect, with any words for it. Repeatable."),
    ],
    target: Annotated[str, Option("--output", metavar="FILE", help="A table to write.")] = "-",
    top: Annotated[int, Option(min=1, help="How many keywords for each aspect.")] = 10,
    text: options.TextColumns = None,
    replace: Annotated[bool, Option("--replace", help="Replace any file that is there.")] = False,
    settings: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    """Find each aspect's keywords, for you to edit.

    Example: graphnlp aspects reviews.csv --aspect staff --aspect punctuality=wait,late
    """
    from graphnlp.aspects.discovery import discover_keywords
    from graphnlp.aspects.keywords import parse_aspects, write_keywords
    from graphnlp.tables.columns import columns_named
    from graphnlp.tables.reading import with_options
    from graphnlp.verdicts.files import CommentFile

    hints = parse_aspects(aspect)
    refuse_overwriting(target, [file])
    if target != "-" and Path(target).expanduser().exists() and not replace:
        raise InputError(f"{target} exists and may hold your edits: to lose them, give --replace.")
    columns = CommentFile(with_options(file, **reading), columns_named(text=text)).inputs()
    reviews = [review for inputs in columns for review in inputs.texts]
    with showing_progress() as progress:
        keywords = discover_keywords(reviews, hints, top=top, progress=progress, **settings)
    write_keywords(keywords, target)
    if target != "-":
        say(f"Edit {target} as you see fit, then give it to graphnlp network train --keywords.")
