"""An explanation, laid out for a terminal."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from graphnlp.api.graph import Graph
from graphnlp.cli.console import by_label, one_line
from graphnlp.cli.printing.verdict import flag_line
from graphnlp.verdicts.verdict import Evidence, Verdict

_MOST_ROWS, _WITH_EXAMPLES, _EXAMPLE_WIDTH = 15, 3, 160
_STYLES = {True: "bold black on yellow", False: "underline cyan", None: ""}
_OUTWEIGHED = "Another label is likelier. This one wins by --threshold."
_NO_VERDICT = {
    "no-comment": "no-comment: the text is blank, or a survey tool's placeholder.",
    "no-evidence": "no-evidence: none of these words is in the graph, a lesson or the lexicon.",
    "other-language": "other-language: this is not English, and the graph knows no other.",
    "unusable-reply": "unusable-reply: the model's reply had no label with a probability to match.",
}


def print_explanation(graph: Graph, verdict: Verdict, *, examples: int) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    for each in [*verdict.units, verdict]:
        for part in _parts(graph, each, 0 if verdict.units and each is verdict else examples):
            console.print(part, crop=False)
        console.print()


def table_of(rows: Sequence[dict[str, Any]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading, cell in rows[0].items():
        table.add_column(
            Text(heading),
            justify="left" if isinstance(cell, str) else "right",
            overflow="fold",
            min_width=max(map(len, heading.split()), default=0),
        )
    for row in rows:
        table.add_row(*(Text(_cell(cell)) for cell in row.values()))
    return table


def _parts(graph: Graph, verdict: Verdict, examples: int) -> Iterator[RenderableType]:
    yield _highlighted(verdict)
    if verdict.status in _NO_VERDICT:
        yield _NO_VERDICT[verdict.status]
    if verdict.predicted:
        mixed = ", though its clauses are mixed" if verdict.status == "mixed" else ""
        yield Text(
            f"{verdict.predicted}, with probability {verdict.probability:.3f}{mixed}", "bold"
        )
        if verdict.log_odds is not None and verdict.log_odds < 0:
            yield _OUTWEIGHED
        yield from _evidence(verdict)
    if verdict.table:
        yield table_of(verdict.table)
    if verdict.paragraph:
        yield one_line(verdict.paragraph)
    for topic in verdict.topics:
        label = f" ({topic.label})" if topic.label else ""
        yield f"Topic {topic.topic}{label}, {topic.probability:.2f}: {_quoted(topic.evidence)}"
    for aspect, rating in verdict.ratings.items():
        shares = ", ".join(f"{stars}: {share:.0%}" for stars, share in rating.probabilities.items())
        yield f"Rating for {aspect}: {rating.predicted} ({shares}): {_quoted(rating.evidence)}"
    yield from map(flag_line, verdict.flags)
    for evidence in verdict.evidence[: _WITH_EXAMPLES if examples else 0]:
        yield from _examples(graph, evidence, examples)


def _highlighted(verdict: Verdict) -> Text:
    text = Text()
    for piece, supports in verdict.highlights():
        text.append("".join(c if c.isprintable() else " " for c in piece), _STYLES[supports])
    return text


def _evidence(verdict: Verdict) -> Iterator[RenderableType]:
    by_size = sorted(verdict.evidence, key=lambda evidence: -abs(evidence.contribution))
    rest = by_size[_MOST_ROWS:]
    has_base = any(evidence.base_counts for evidence in verdict.evidence)
    rows = [
        {
            "evidence": evidence.text,
            "path": _path(evidence),
            **{f"{label} count": count for label, count in evidence.counts.items()},
            f"LR {verdict.lr_label}": evidence.lr,
            **({"in the base": by_label(evidence.base_counts)} if has_base else {}),
            "contribution": evidence.contribution,
        }
        for evidence in verdict.evidence
        if evidence not in rest
    ]
    if rows:
        yield table_of(rows)
    total = sum(evidence.contribution for evidence in verdict.evidence)
    more = f", {len(rest)} small ones not shown" if rest else ""
    yield (
        f"Prior {verdict.prior:+.2f} and contributions {total:+.2f}{more}: "
        f"log-odds {verdict.log_odds:+.2f} for {verdict.predicted} against {verdict.rival}."
    )
    for evidence in verdict.evidence:
        if evidence.note and evidence not in rest:
            yield one_line(f'"{evidence.text}" is {evidence.note}.')
    read_as = {typed: read for e in verdict.evidence for typed, read in e.substitutions.items()}
    if read_as:
        yield one_line("Read " + ", ".join(f'"{a}" as "{b}"' for a, b in read_as.items()) + ".")


def _path(evidence: Evidence) -> str:
    path = " > ".join(ancestor.text for ancestor in evidence.path)
    return path if evidence.source == "phrase" else f"{path} ({evidence.source})".lstrip()


def _examples(graph: Graph, evidence: Evidence, limit: int) -> Iterator[RenderableType]:
    comments = graph.examples_behind(evidence, limit=limit)
    if comments:
        yield Text(one_line(f'Training comments with "{evidence.counted}":'), "bold")
    for comment in comments:
        line = Text(one_line(": ".join(filter(None, (comment.label, comment.text)))))
        line.truncate(_EXAMPLE_WIDTH, overflow="ellipsis")
        yield Text("  ") + line


def _quoted(evidence: list[Evidence]) -> str:
    return ", ".join(
        f'"{one_line(e.text)}" {"(lesson)" if e.source == "lesson" else f"{e.contribution:+.2f}"}'
        for e in evidence[:_WITH_EXAMPLES]
    )


def _cell(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.2f}"
    return "" if cell is None else f"{cell:,}" if type(cell) is int else one_line(str(cell))
