"""A whole graph in arrays, in memory or mapped from a file."""

from collections import ChainMap
from functools import cached_property
from typing import Self

import numpy as np

from graphnlp.arrays import Array, Floats, Ints
from graphnlp.graph.lessons import Lesson, lessons_to_json
from graphnlp.graph.snapshot import Comment, Sections, Snapshot, text_section
from graphnlp.graph.walking import Kind, Matches, walk
from graphnlp.interning import Interner
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import Tokens


class PhraseGraph(Snapshot):
    batch_bytes = 1 << 18  # the arrays made from this much stay in the processor's cache

    @classmethod
    def of(cls, sections: Sections) -> Self:
        """From arrays that become read-only, as a file's are, so one compilation serves both."""
        for array in sections.values():
            array.flags.writeable = False
        return cls(sections)

    @classmethod
    def whole(cls, graph: Snapshot) -> Self:
        """A graph from any store."""
        return graph if isinstance(graph, cls) else cls.of(graph.all_sections())

    def with_lessons(self, lessons: list[Lesson]) -> Self:
        changed = {"lessons": text_section(lessons_to_json(lessons))}
        return type(self)(ChainMap(changed, self.sections))  # type: ignore[arg-type]

    @property
    def weights(self) -> Floats:
        """By node, then column."""
        return self.sections["weights"]

    @property
    def counts(self) -> Ints:
        """The comments that match each node: by label, then those without one."""
        return self.sections["counts"]

    @property
    def steps(self) -> Ints:
        """The step that leads to each node from `len(self.word_nodes)` on."""
        return self.sections["steps"][1:]

    @property
    def suffixes(self) -> Ints:
        """For each phrase, the node of the phrase less its first word."""
        return self.sections["suffixes"]

    @property
    def names(self) -> Texts:
        """Each phrase as people wrote it. Other nodes have a blank name."""
        return self._texts("names")

    @property
    def comment_columns(self) -> dict[str, Texts]:
        """The training comments as they were typed."""
        names = [name for name in self.sections if name.startswith("comments/")]
        return {name.removeprefix("comments/"): self._texts(name) for name in sorted(names)}

    def label_weights(self, nodes: Ints) -> Floats:
        """What each node adds to the log-odds of each label against the mean of the others."""
        for head in self.header.heads_of("label"):
            effects, others = (
                self.weights[nodes][:, head.columns] @ np.array(head.slopes),
                len(head.classes) - 1,
            )
            against_rest: Floats = effects - (effects.sum(axis=1, keepdims=True) - effects) / others
            return against_rest
        return np.zeros((len(nodes), 0))

    def walk(self, tokens: Tokens, cues: Ints, *, evidence: bool) -> Matches:
        found = walk(tokens, cues, self.word_nodes, self._follow, evidence=evidence)
        return Matches(found, self.weights, self.counts if evidence else None)

    def overlap(self, words: Ints) -> list[Ints]:
        comments, offsets = self.sections["occurrences"], self.sections["offsets/occurrences"]
        known = np.where(words < self.word_nodes.words, words, 0)
        return [comments[offsets[word] : offsets[word + 1]] for word in known.tolist()]

    def comments(self, numbers: Ints) -> list[Comment]:
        columns = [self._texts(f"comments/{name}") for name in Comment._fields]
        return [Comment(*(column[number] for column in columns)) for number in numbers.tolist()]

    @cached_property
    def squared_counts(self) -> Ints:
        counts = self.counts[np.diff(self.names.offsets) > 0, :-1].astype(np.int64)
        sums = np.zeros((counts.shape[1] + 1, counts.shape[1]), np.int64)
        np.add.at(sums, np.count_nonzero(counts, axis=1), counts**2)
        return sums[1:]

    def all_sections(self) -> Sections:
        return self.sections

    @cached_property
    def _edges(self) -> Interner:
        return Interner(self.sections["steps"], self.sections["slots"])

    def _follow(self, kind: Kind, steps: Ints, places: Ints) -> Ints:
        return self._edges.find(steps, first=len(self.word_nodes))

    def _texts(self, name: str) -> Texts:
        return Texts(self.sections[name], self.sections[f"offsets/{name}"])


def texts_sections(name: str, texts: Texts) -> dict[str, Array]:
    compact = texts.part(slice(0, len(texts)))
    return {name: compact.data, f"offsets/{name}": compact.offsets}


def comment_sections(columns: dict[str, Texts]) -> dict[str, Array]:
    parts = [texts_sections(f"comments/{name}", texts) for name, texts in columns.items()]
    return dict(ChainMap(*parts))


def step_sections(steps: Ints) -> dict[str, Array]:
    edges = Interner.of(steps)
    return {"steps": edges.keys, "slots": edges.slots}
