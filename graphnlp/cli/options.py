"""The options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from graphnlp._plumbing.resources import DEFAULT_GRAPH as DEFAULT_GRAPH
from graphnlp.errors import InputError

GraphOption = Annotated[
    str,
    Option("--graph", envvar="GRAPHNLP_GRAPH", help="A graph file, a Neo4j address, or starter."),
]
NameOption = Annotated[str | None, Option("--name", help="Which graph in a Neo4j database.")]
JsonOption = Annotated[bool, Option("--json", help="Print JSON.")]
TextColumns = Annotated[
    list[str] | None, Option("--text", metavar="COL", help="The comments' column. Repeatable.")
]
LabelColumn = Annotated[str | None, Option("--label", metavar="COL", help="The labels' column.")]
IdColumn = Annotated[str | None, Option(metavar="COL", help="What identifies a comment.")]
TopicColumns = Annotated[
    list[str] | None,
    Option(metavar="COL", help="A list of topics; or one column a topic, as FIRST..LAST."),
]
RatingColumns = Annotated[list[str] | None, Option(metavar="COL", help="A 1-5 rating. Repeatable.")]
FeatureColumns = Annotated[
    list[str] | None, Option(metavar="COL", help="A category, such as specialty. Repeatable.")
]
LabelMap = Annotated[
    list[str] | None,
    Option(metavar="VALUES=LABEL", help="Such as 1,2=praise; 3,6= sets rows aside. Repeatable."),
]
ContextOption = Annotated[
    str | None,
    Option("--context", help="The survey question that was answered; for a file, its column."),
]
FeatureValues = Annotated[
    list[str] | None,
    Option("--feature", metavar="COL=VALUE", help="A feature's value. Repeatable."),
]


def pairs(options: list[str] | None, flag: str) -> dict[str, str]:
    """Options given as COL=VALUE."""
    if any("=" not in option for option in options or ()):
        raise InputError(f"Give {flag} as COL=VALUE.")
    return dict(option.split("=", 1) for option in options or ())


def option_group(name: str, panel: str, **options: tuple[Any, str]) -> Callable[..., Any]:
    """A decorator that gives a command these options, each a type and its help.

    The command's parameter `name` gets those that the user gave, as a dict.
    """
    parameters = [
        inspect.Parameter(
            option,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[kind | None, Option(help=text, rich_help_panel=panel)],
        )
        for option, (kind, text) in options.items()
    ]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**arguments: Any) -> None:
            given = {option: arguments.pop(option) for option in options}
            command(**arguments, **{name: {o: v for o, v in given.items() if v not in (None, [])}})

        signature = inspect.signature(command)
        own = [parameter for parameter in signature.parameters.values() if parameter.name != name]
        run.__signature__ = signature.replace(parameters=own + parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {p.name: p.annotation for p in own + parameters}
        return run

    return decorate


KIND_HELP = "What a question asks: good, better, why, else or none; or QUESTION=KIND. Repeatable."
_METHOD_HELP = (
    "weighted (the default), longest-phrase, keywords, max-lr, longest-match, largest-switch, "
    "transfer, similarity, regression, cosine or llm."
)
_DECIDING: dict[str, tuple[Any, str]] = {
    "kind": (list[str], KIND_HELP),
    "threshold": (float, "Choose the --positive label whenever it is at least this likely."),
    "positive": (str, "The label that --threshold is for; by default, the label of complaint."),
    "prior_odds": (float, "The ratio methods: the first label's odds at the start; by default 1."),
    "min_repetition": (float, "largest-switch: the comments that one word needs; by default 96."),
    "alpha": (
        float,
        "similarity, regression: the weight of the target's own words; by default 0.5.",
    ),
    "k": (int, "similarity: how many neighbours; by default 10."),
    "keywords": (Path, "keywords: a table of words and phrases with their labels."),
    "llm_url": (str, "llm: an OpenAI-compatible endpoint. Comments are sent there."),
    "llm_model": (str, "llm: the model's name."),
}
with_method_options = option_group("choices", "How to decide", **_DECIDING)
with_choices = option_group(
    "choices",
    "How to decide",
    method=(str, _METHOD_HELP),
    scope=(str, "A verdict for each review (the default), sentence or phrase."),
    **_DECIDING,
)

with_text_settings = option_group(
    "settings",
    "How to read text",
    language=(str, "The stemmer's language, or none. By default english."),
    roots=(str, "Reduce words to their stem (the default), their lemma, or none."),
    spelling=(bool, "Read an unseen word as a near, frequent one. On by default."),
    abbreviations=(Path, "More abbreviations: a table with the columns written, meaning."),
    synonyms=(Path, "Words and phrases of the same meaning, with the same columns."),
    wordnet=(bool, "Read each word as the commonest of its WordNet synonyms."),
)

with_reading = option_group(
    "reading",
    "How to read a file",
    sheet=(str, "Which sheet of a workbook, or which table of a zip or web page."),
    encoding=(str, "A text file's encoding, such as cp1250, if the guess is wrong."),
)
