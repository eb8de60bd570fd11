"""How far a lesson reaches among the comments that a graph holds."""

from collections.abc import Iterator
from functools import reduce
from operator import ne

import numpy as np

from graphnlp.graph.inputs import Inputs
from graphnlp.graph.lesson import Lesson
from graphnlp.graph.snapshot import Snapshot
from graphnlp.methods.batch import Batch
from graphnlp.text.texts import Texts
from graphnlp.text.units import Units
from graphnlp.verdicts.deciding import Verdicts
from graphnlp.verdicts.flagging import Flagger
from graphnlp.verdicts.lessons.recalling import LessonIndex
from graphnlp.verdicts.policy import policy_for


def count_changed(graph: Snapshot, lesson: Lesson) -> int:
    """How many of them get another label, topic, rating or flag from it."""
    reader = graph.reader([lesson.text])
    tokens = reader.read(Texts.of([lesson.text, *lesson.phrases]))
    holders = [
        reduce(np.intersect1d, graph.overlap(words))
        for own in map(Units.of(tokens).tokens_of, range(len(tokens.texts)))
        if len(words := tokens.words[own][tokens.is_content[own]])
    ]
    if not any(map(len, holders)):
        return 0
    comments = graph.comments(np.unique(np.concatenate(holders)))
    inputs = Inputs.of([each.text for each in comments], [each.question for each in comments])
    batch = Batch(graph, reader, inputs, evidence=False)

    def outcomes(lessons: list[Lesson]) -> Iterator[tuple[object, ...]]:
        index, flagger = LessonIndex(lessons, reader), Flagger(graph.header, lessons)
        verdicts = Verdicts(batch, index, flagger, policy_for(), "review")
        choices = (verdicts.choice(head).chosen for head in graph.header.heads)
        return zip(*choices, *[verdicts.flagged.joined()] if lesson.flags else [], strict=True)

    return sum(map(ne, outcomes([lesson.earlier] if lesson.earlier else []), outcomes([lesson])))
