"""One revision of a graph, as every store presents it.

A graph is a set of named arrays, its *sections*. This class reads those that any store keeps in
memory, and states the questions that a store answers about the rest.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Array, Ints
from graphnlp.errors import GraphNLPError
from graphnlp.graph.header import Header
from graphnlp.graph.hierarchy import Hierarchy
from graphnlp.graph.lesson import Lesson, lesson_to_json, lessons_from_json
from graphnlp.graph.questions import Questions
from graphnlp.graph.walking import Matches, WordNodes
from graphnlp.text.grammar import parser_for
from graphnlp.text.markers import Markers
from graphnlp.text.reader import Reader
from graphnlp.text.tokens import Tokens, without_grammar
from graphnlp.text.vocabulary import Vocabulary

Sections = Mapping[str, Array]

WORD_SECTIONS = (
    "header",
    "words",
    "forms",
    "frequent",
    "signs",
    "opinions",
    "form_words",
    "pieces",
    *(f"markers/{name}" for name in Markers._fields),
    "comment_labels",
    "comment_sizes",
)
"""The sections that this class reads, apart from the lessons."""


class Comment(NamedTuple):
    """A training comment."""

    id: str
    text: str
    question: str
    label: str


class Snapshot(ABC):
    batch_bytes: int
    """How much text is best walked at a time."""
    small_batch_bytes: int
    """And how much, if some threads would otherwise have none."""

    def __init__(self, sections: Sections) -> None:
        self.sections = sections

    @cached_property
    def header(self) -> Header:
        return Header.from_json(self._text("header"))

    @cached_property
    def lessons(self) -> list[Lesson]:
        return lessons_from_json(self._text("lessons"))

    def lessons_json(self, lessons: Iterable[Lesson]) -> str:
        """A lesson a line. The very objects of `self.lessons` keep their stored lines."""
        lines = self._text("lessons")[1:-1].split(",\n")
        aligned = len(lines) == len(self.lessons)
        own = dict(zip(map(id, self.lessons), lines, strict=True)) if aligned else {}
        return "[" + ",\n".join(own.get(id(each)) or lesson_to_json(each) for each in lessons) + "]"

    @cached_property
    def vocabulary(self) -> Vocabulary:
        words, forms, frequent = (self._text(name) for name in ("words", "forms", "frequent"))
        return Vocabulary(words.split("\n"), forms.split("\n"), frequent.split())

    @cached_property
    def word_nodes(self) -> WordNodes:
        signs = self.sections["signs"]
        return WordNodes(len(signs), len(self.sections["form_words"]), signs)

    def reader(self, as_spelt: Iterable[str] = ()) -> Reader:
        """One that reads text as this graph's comments were read."""
        known = self.sections.get("pieces")
        return Reader(
            self.header.settings, self.vocabulary, as_spelt=as_spelt, parse=self._parse, known=known
        )

    @cached_property
    def _parse(self) -> Callable[[Tokens], Tokens]:
        if not self.header.grammar:
            return without_grammar
        markers = Markers(*(self.sections[f"markers/{name}"] for name in Markers._fields))
        return parser_for(markers, self.sections["opinions"])

    @property
    def comment_labels(self) -> Ints:
        """Each training comment's label, or the number of labels where it has none."""
        return self.sections["comment_labels"]

    @property
    def comment_sizes(self) -> Ints:
        """Each training comment's number of distinct content words."""
        return self.sections["comment_sizes"]

    @cached_property
    def questions(self) -> Questions:
        return Questions(self._text("words"), self.header.kinds_found | self.header.kinds)

    def verify(self) -> None:
        """Raise if any section is damaged. Otherwise each is checked only when it is first used."""
        list(self.sections.values())

    def require_comments(self, purpose: str) -> None:
        if self.header.exported:
            raise GraphNLPError(
                f"{purpose} needs the training comments, and an exported graph has none. "
                "Use the graph that it was exported from."
            )

    @abstractmethod
    def walk(self, tokens: Tokens, cues: Ints, *, evidence: bool) -> Matches:
        """Which nodes match. Without `evidence`, only those that carry a weight."""

    @abstractmethod
    def overlap(self, words: Ints) -> list[Ints]:
        """For each word, the training comments that hold it as a content word, in order."""

    @abstractmethod
    def comments(self, numbers: Ints) -> list[Comment]:
        """The training comments with these numbers."""

    @property
    @abstractmethod
    def hierarchy(self) -> Hierarchy:
        """The phrases, and the edges between them."""

    @abstractmethod
    def all_sections(self) -> Sections:
        """The entire graph, in this process."""

    def _text(self, section: str) -> str:
        return str(self.sections[section].data, "utf-8")


def text_section(text: str) -> Array:
    return np.frombuffer(text.encode(), np.uint8)


def marker_sections(markers: Markers | None) -> dict[str, Array]:
    return (
        {f"markers/{name}": table for name, table in markers._asdict().items()} if markers else {}
    )


def vocabulary_sections(vocabulary: Vocabulary) -> dict[str, Array]:
    return {name: text_section("\n".join(names)) for name, names in vars(vocabulary).items()}
