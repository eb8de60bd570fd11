"""How far a lesson reaches among the comments that a graph holds."""

from functools import reduce

import numpy as np

from graphnlp.graph.inputs import Inputs
from graphnlp.graph.lesson import Lesson
from graphnlp.graph.snapshot import Snapshot
from graphnlp.methods.batch import Batch
from graphnlp.text.texts import Texts
from graphnlp.text.units import Units
from graphnlp.verdicts.deciding import Verdicts
from graphnlp.verdicts.lessons import LessonIndex
from graphnlp.verdicts.policy import policy_for


def count_changed(graph: Snapshot, lesson: Lesson) -> int:
    """How many of them get another label, topic or rating from it."""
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
    choices = [
        [verdicts.choice(head).chosen for head in graph.header.heads]
        for lessons in ([lesson.earlier] if lesson.earlier else [], [lesson])
        for verdicts in [Verdicts(batch, LessonIndex(lessons, reader), policy_for(), "review")]
    ]
    return int(np.not_equal(*choices).any(axis=0).sum())
