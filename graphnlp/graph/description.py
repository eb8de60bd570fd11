"""What there is to say about a graph."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from graphnlp.graph.header import FORMAT, Header
from graphnlp.graph.snapshot import Snapshot


def headline(header: Header) -> str:
    labels = ", ".join(f"{total:,} {label}" for label, total in header.totals.items())
    comments = f"{header.comments:,} comments"
    comments += f" ({labels})" if any(header.totals.values()) else ""
    comments += f" and the base {header.base.name}" if header.base else ""
    return f"{sum(header.phrases):,} phrases from {comments}"


def description(graph: Snapshot) -> dict[str, Any]:
    header = graph.header
    return {
        "format": FORMAT,
        "version": header.version,
        "exported": header.exported,
        "base": header.base and asdict(header.base),
        "comments": header.comments,
        "labels": header.totals,
        "phrases": sum(header.phrases),
        "phrases_by_length": header.phrases,
        "questions": header.questions,
        "topics": [head.name for head in header.heads_of("topic")],
        "rare_topics": header.rare_topics,
        "ratings": [head.name for head in header.heads_of("rating")],
        "held_out": next((head.measured for head in header.heads_of("label")), {}),
        "columns": asdict(header.columns),
        "settings": asdict(header.settings),
        "lessons": [asdict(lesson) for lesson in graph.lessons],
    }


def lines_of(graph: Snapshot) -> Iterator[tuple[str, str]]:
    """The description as headings and lines of text."""
    described, settings = description(graph), graph.header.settings
    exported = ", exported for sharing" * described["exported"]
    yield "Graph", f"version {described['version']}, format {FORMAT}{exported}"
    yield "Holds", headline(graph.header)
    sizes = enumerate(described["phrases_by_length"], start=1)
    yield "By length", ", ".join(f"{count:,} of {length}" for length, count in sizes)
    if held_out := described["held_out"]:
        yield (
            "Accuracy",
            f"{held_out['accuracy']:.1%} on {held_out['comments']:,} held-out comments",
        )
    for name in "questions", "topics", "rare_topics", "ratings":
        if described[name]:
            yield name.replace("_", " ").capitalize(), " | ".join(described[name])
    named = {
        role: names for role, names in described["columns"].items() if names and role != "label_map"
    }
    yield (
        "Columns",
        "; ".join(
            f"{role}: {n if isinstance(n, str) else ', '.join(n)}" for role, n in named.items()
        ),
    )
    steps = [settings.language, f"roots: {settings.roots}"]
    steps += ["spelling"] * settings.spelling + ["WordNet"] * settings.wordnet
    steps += [f"{len(settings.abbreviations)} abbreviations", f"{len(settings.synonyms)} synonyms"]
    yield "Text", ", ".join(steps)
    yield "Lessons", f"{len(graph.lessons):,}"
    for lesson in graph.lessons:
        taught = [
            lesson.label,
            *(["no topic"] if lesson.topics == [] else lesson.topics or ()),
            *(f"{a}={r}" for a, r in lesson.ratings.items()),
        ]
        question = f" (answering: {lesson.question})" if lesson.question else ""
        yield "", f'{", ".join(filter(None, taught))}: "{lesson.text}"{question}'
