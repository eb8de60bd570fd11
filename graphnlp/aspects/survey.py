"""What comments are about: the topics that a graph has, and the themes that it has no topic for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Bools, Floats, Ints
from graphnlp.aspects.discovery import FoundTheme, discover_themes
from graphnlp.errors import InputError
from graphnlp.graph.header import Header
from graphnlp.graph.heads import Head
from graphnlp.graph.inputs import Inputs
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.topic_rules import final_name, same_name
from graphnlp.model.word_space import MOST_COMMENTS
from graphnlp.tables.targets import listed_topics
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.deciding import Verdicts
from graphnlp.verdicts.policy import policy_for

_EXAMPLES, _READABLE = 3, 90
"""Examples are those nearest to this many characters."""


@dataclass(frozen=True)
class TopicSummary:
    name: str
    source: str
    """Where it is from: training, words or lessons. Or `rare`: it had too few comments to learn."""
    comments: int
    """The stored comments that the graph finds it in; of a rare one, those that were given it."""
    words: list[str]
    related: list[str]
    """Those that the words were widened to."""
    excluded: list[str]
    """Forms of all these that do not raise it."""
    examples: list[str]


@dataclass(frozen=True)
class Theme:
    name: str
    words: list[str]
    """What to give `add_topic`."""
    phrases: list[str]
    comments: int
    complaints: int
    examples: list[str]


@dataclass(frozen=True)
class Discovery:
    comments: int
    """Those that were read, and say something."""
    without_topic: int
    complaint: str
    """The label that counts as one. Without any, every comment does."""
    themes: list[Theme]


class _Judged(NamedTuple):
    texts: list[str]
    answered: Bools
    complaints: Bools
    topics: Floats
    """By comment, then topic: its probability where it is raised, or else 0."""


def summaries(classifier: Classifier) -> list[TopicSummary]:
    header = classifier.graph.header
    judged = _judged(classifier, [_stored(classifier)[0]])

    def summary(head: Head, likelihoods: Floats) -> TopicSummary:
        source = "training" if head.columns else "lessons" if head.is_taught else "words"
        rows = np.flatnonzero(likelihoods)
        examples = _examples(judged.texts, rows, likelihoods[rows] > 0.8)
        return TopicSummary(
            head.name, source, len(rows), head.words, head.related, head.excluded, examples
        )

    return list(map(summary, header.heads_of("topic"), judged.topics.T)) + [
        TopicSummary(name, "rare", count, [], [], [], [])
        for name, count in header.rare_topics.items()
        if name not in header.topics
    ]


def discover(classifier: Classifier, batches: Sequence[Inputs] | None, top: int) -> Discovery:
    """Among these comments, or else the graph's own. Of very many, a sample is read."""
    header, given = classifier.graph.header, list[str]()
    if batches is None:
        if header.exported:
            raise InputError("This graph holds no comments. Give a file of them with --input.")
        stored, given = _stored(classifier)
        batches = [stored]
    judged = _judged(classifier, batches)
    wanted = ~judged.topics.any(axis=1)
    wanted[[row for row, cell in enumerate(given) if _has_topic(cell, header)]] = False
    rows = np.random.default_rng(0).permutation(np.flatnonzero(judged.answered))[:MOST_COMMENTS]
    texts, complaints = [judged.texts[row] for row in rows], judged.complaints[rows]
    themes = [
        Theme(
            _free_name(theme, header),
            theme.words,
            theme.phrases,
            len(theme.comments),
            int(complaints[theme.comments].sum()),
            _examples(texts, theme.comments, complaints[theme.comments]),
        )
        for theme in islice(discover_themes(texts, wanted[rows], complaints, header.settings), top)
    ]
    themes.sort(key=lambda theme: (-theme.complaints, -theme.comments))
    return Discovery(len(rows), int(wanted[rows].sum()), _complaint(header), themes)


def _stored(classifier: Classifier) -> tuple[Inputs, list[str]]:
    """The graph's comments, and the topics that each was given."""
    if classifier.graph.header.exported:
        return Inputs.of([]), []
    columns = PhraseGraph.whole(classifier.graph).comment_columns
    features = {
        name: columns[f"feature:{name}"] for name in classifier.graph.header.columns.features
    }
    return Inputs.of(columns["text"], columns["question"], features), list(columns["topics"])


def _judged(classifier: Classifier, batches: Iterable[Inputs]) -> _Judged:
    header = classifier.graph.header

    def judge(verdicts: Verdicts) -> _Judged:
        complaints = np.ones(len(verdicts.units), np.bool_)
        if verdicts.label and _complaint(header):
            complaints = verdicts.label.chosen == header.labels.index(header.followed)
        topics = np.zeros((len(complaints), len(header.topics)), np.float32)
        for number, head in enumerate(header.heads_of("topic")):
            topics[:, number] = verdicts.raises(head) * verdicts.choice(head).probabilities[:, 0]
        return _Judged(list(verdicts.batch.tokens.texts), verdicts.answered, complaints, topics)

    parts = [
        part
        for inputs in [*batches] or [Inputs.of([])]
        for part in classifier.map(judge, inputs, policy_for(), evidence=False)
    ]
    texts, *columns = zip(*parts, strict=True)
    return _Judged([text for part in texts for text in part], *map(np.concatenate, columns))


def _complaint(header: Header) -> str:
    return header.followed if header.grammar else ""


def _has_topic(cell: str, header: Header) -> bool:
    return any(final_name(topic, header.topic_rules) for topic in listed_topics(cell) or ())


def _free_name(theme: FoundTheme, header: Header) -> str:
    """Not that of a topic, or adding the theme would change that topic."""
    names = [theme.name, " and ".join(theme.words[:2]), f"{theme.name} (other)"]
    free = (name for name in names if not any(same_name(name, each) for each in header.topics))
    return next(free, names[-1]).capitalize()


def _examples(texts: list[str], rows: Ints, preferred: Bools) -> list[str]:
    lengths = np.array([len(texts[row]) for row in rows])
    order = np.lexsort((abs(lengths - _READABLE), ~preferred))
    return list(islice(dict.fromkeys(texts[row] for row in rows[order]), _EXAMPLES))
