"""graphnlp aspects: keywords for each aspect, from unlabelled reviews."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import say, showing_progress
from graphnlp.errors import InputError


@options.with_text_settings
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
    sheet: options.SheetOption = None,
    encoding: options.EncodingOption = None,
    replace: Annotated[bool, Option("--replace", help="Replace any file that is there.")] = False,
    settings: dict[str, Any],
) -> None:
    """Find each aspect's keywords with a topic model, for you to edit.

    Example: graphnlp aspects reviews.csv --aspect staff --aspect punctuality=wait,late
    """
    from graphnlp.aspects.discovery import discover_keywords
    from graphnlp.aspects.keywords import parse_aspects, write_keywords
    from graphnlp.columns import Columns
    from graphnlp.tables.corpus import texts_of
    from graphnlp.tables.reading import encoded_as, read_table
    from graphnlp.tables.writing import refuse_overwriting
    from graphnlp.training import text_settings

    hints, path = parse_aspects(aspect), Path(target).expanduser()
    refuse_overwriting(path, [file])
    if target != "-" and path.exists() and not replace:
        raise InputError(f"{target} exists and may hold your edits: to lose them, give --replace.")
    table = read_table(encoded_as(file, encoding), sheet=sheet)
    columns = texts_of(table, Columns(text=tuple(text or ())))
    reviews = [review for column in columns for review in column.texts.to_pylist()]
    with showing_progress() as progress:
        keywords = discover_keywords(
            reviews, hints, top=top, settings=text_settings(**settings), progress=progress
        )
    write_keywords(keywords, target)
    if target != "-":
        say(f"Edit {target} as you see fit, then give it to graphnlp network train --keywords.")
