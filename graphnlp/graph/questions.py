"""Which of a graph's questions a comment is taken to answer."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from graphnlp.tables.questions import KINDS, NO_KIND, kind_given, kind_of, plain_question

_SHOWN = 6


class Taken(NamedTuple):
    question: str
    """One of the graph's, or "" for none."""
    kind: str | None


class Questions:
    """Those whose answers have weights of their own, without case or punctuation."""

    def __init__(self, words: str, kinds: Mapping[str, str]) -> None:
        """`words` are the graph's, commonest first. `kinds` overrule the questions' wording."""
        asked = re.findall(r"^\(question: (.*)\)$", words, re.MULTILINE)
        self.kinds = {each: kind_given(each, kinds) or kind_of(each) for each in asked}

    def of_kind(self, kind: str | None) -> str:
        """The commonest, or ""."""
        return next((each for each, own in self.kinds.items() if kind and own == kind), "")

    def knows(self, question: str) -> bool:
        """Whether it is one of these, or a question of some kind."""
        return plain_question(question) in self.kinds or (
            " " in question and kind_of(question) is not None
        )

    def taken(self, question: str, given: Mapping[str, str]) -> Taken:
        """The very question if the graph has it, and otherwise one of its kind."""
        plain, kind = plain_question(question), kind_given(question, given)
        if plain in self.kinds and kind in (None, self.kinds[plain]):
            return Taken(plain, self.kinds[plain])
        kind = kind or kind_of(plain)
        return Taken("" if kind == NO_KIND else self.of_kind(kind), kind)

    def notes(self, questions: Iterable[str], given: Mapping[str, str]) -> list[str]:
        """How each that is not the graph's own is taken."""
        notes, unknown = [], False
        distinct = {plain_question(each): each for each in sorted(questions) if self.kinds}
        for question in distinct.values():
            taken = self.taken(question, given)
            unknown |= not (taken.question or taken.kind)
            if question and taken.kind in KINDS and taken.question != plain_question(question):
                notes.append(kind_note(question, taken.kind))
        if unknown:
            notes.append(
                "A comment without a question that the graph knows is judged by its words alone. "
                "Give --context the column of questions, or --kind the kind of question: "
                f"{', '.join(KINDS)}."
            )
        return notes[:_SHOWN]


def kind_note(question: str, kind: str) -> str:
    return f'Took "{question}" to ask {KINDS[kind]}. If it does not, give --kind.'
