"""Running comments through one revision of a graph, a block at a time, on several threads."""

import threading
from collections.abc import Callable, Sequence

from graphnlp._plumbing.arrays import Bools
from graphnlp._plumbing.threads import in_parallel, thread_count
from graphnlp.graph.inputs import Inputs
from graphnlp.graph.lesson import Lesson
from graphnlp.graph.snapshot import Snapshot
from graphnlp.methods.batch import Batch
from graphnlp.text.reader import Reader
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import Tokens
from graphnlp.text.units import Units
from graphnlp.verdicts.deciding import Verdicts
from graphnlp.verdicts.flagging import Flagger
from graphnlp.verdicts.lessons.recalling import LessonIndex
from graphnlp.verdicts.policy import Policy

_BLOCKS_A_THREAD = 4
_MOST_REMEMBERED = 300_000
"""A reader that has met this many distinct pieces is replaced, which keeps memory flat."""


class Classifier:
    def __init__(
        self,
        graph: Snapshot,
        user_words: Sequence[str] = (),
        *,
        lessons: list[Lesson] | None = None,
    ) -> None:
        """`lessons` take the place of the graph's own."""
        self.graph, self.user_words = graph, user_words
        self.lessons = graph.lessons if lessons is None else lessons
        self._current: tuple[Reader, LessonIndex, Flagger] | None = None
        self._renewing = threading.Lock()

    @property
    def reader(self) -> Reader:
        return self._reading()[0]

    def read(self, text: str) -> Tokens:
        return self.reader.read(Texts.of([text]))

    def blank(self, texts: Sequence[str]) -> Bools:
        """Which texts say nothing."""
        reader = self.reader
        tokens = reader.read(Texts.of(texts))
        return reader.blank(tokens, Units.of(tokens))

    def verdicts(self, inputs: Inputs, policy: Policy, *, evidence: bool) -> Verdicts:
        reader, lessons, flagger = self._reading()
        policy.method.check(self.graph)
        evidence = evidence or policy.method.needs_longest_matches
        batch = Batch(self.graph, reader, inputs, evidence=evidence, kinds=policy.kinds)
        return Verdicts(batch, lessons, flagger, policy, policy.scope)

    def map[T](
        self,
        finish: Callable[[Verdicts], T],
        inputs: Inputs,
        policy: Policy,
        *,
        evidence: bool,
        threads: int | None = None,
    ) -> list[T]:
        """What `finish` makes of each block's verdicts, in order."""

        def work(rows: slice) -> T:
            return finish(self.verdicts(inputs.part(rows), policy, evidence=evidence))

        blocks = inputs.blocks(self.graph.batch_bytes)
        if len(blocks) < _BLOCKS_A_THREAD * (thread_count(threads) - 1):
            blocks = inputs.blocks(self.graph.small_batch_bytes)
        return in_parallel(work, blocks, threads)

    def _reading(self) -> tuple[Reader, LessonIndex, Flagger]:
        with self._renewing:
            if self._current is None or self._current[0].remembered > _MOST_REMEMBERED:
                graph, lessons = self.graph, self.lessons
                as_spelt = [*self.user_words, *(lesson.text for lesson in lessons)]
                as_spelt += [word for head in graph.header.heads for word in head.words]
                reader = graph.reader(as_spelt)
                self._current = reader, LessonIndex(lessons, reader), Flagger(graph.header, lessons)
            return self._current
