"""A whole graph in arrays, in memory or mapped from a file."""

from collections import ChainMap
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Self

import numpy as np

from graphnlp._plumbing.arrays import Array, Floats, Ints
from graphnlp._plumbing.interning import Interner
from graphnlp.graph.header import Header
from graphnlp.graph.hierarchy import FEWEST_COMMENTS, NO_CUES, Hierarchy, Row
from graphnlp.graph.lesson import Lesson
from graphnlp.graph.ratios import likelihood_ratios
from graphnlp.graph.snapshot import Comment, Sections, Snapshot, text_section
from graphnlp.graph.taught_classes import header_for, label_sections
from graphnlp.graph.walking import Follow, Matches, Walk, following, parts_of, walk
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import Tokens


class PhraseGraph(Snapshot):
    batch_bytes = 1 << 20  # enough to bring the commonest nodes into the cache, and use them there
    small_batch_bytes = 1 << 18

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
        """And with any label or topic that they bring."""
        header = header_for(self.header, lessons)
        changed = {"lessons": text_section(self.lessons_json(lessons))}
        if header.labels != self.header.labels:
            counts = self.sections["counts"]
            changed |= label_sections(counts, self.comment_labels, self.header, header)
        return self._with(changed).with_header(header)

    def with_header(self, header: Header) -> Self:
        if header == self.header:
            return self
        return self._with({"header": text_section(header.to_json())})

    def _with(self, changed: dict[str, Array]) -> Self:
        for array in changed.values():
            array.flags.writeable = False
        return type(self)(ChainMap(changed, self.sections))  # type: ignore[arg-type]

    @property
    def weights(self) -> Floats:
        """By node, then column."""
        return self.sections["weights"]

    @cached_property
    def counts(self) -> Ints:
        """The comments that match each node: by label, then those without one."""
        return self.sections["counts"].astype(np.int32, copy=False)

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
    def hierarchy(self) -> Hierarchy:
        return _ArrayHierarchy(self)

    def all_sections(self) -> Sections:
        return self.sections

    @cached_property
    def _follow(self) -> Follow:
        return following(Interner(self.sections["steps"], self.sections["slots"]), self.word_nodes)

    def _texts(self, name: str) -> Texts:
        return Texts(self.sections[name], self.sections[f"offsets/{name}"])


class _ArrayHierarchy(Hierarchy):
    def __init__(self, graph: PhraseGraph) -> None:
        super().__init__(graph.header, graph.sections)
        self._graph = graph
        self._is_phrase = np.diff(graph.names.offsets) > 0
        self._prefixes = np.pad(parts_of(graph.steps)[0], (len(graph.word_nodes), 0))

    def walk(self, tokens: Tokens) -> Walk:
        return self._graph.walk(tokens, NO_CUES, evidence=True).walk

    def children(self, nodes: Sequence[int], limit: int) -> list[int]:
        extends = np.isin(self._prefixes, nodes) | np.isin(self._graph.suffixes, nodes)
        found = np.flatnonzero(extends & self._is_phrase)
        return _highest(found, self._graph.counts[found].sum(axis=1), limit)

    def strongest(self, label: int, limit: int) -> list[int]:
        counts = self._graph.counts
        found = np.flatnonzero(self._is_phrase & (counts[:, label] >= FEWEST_COMMENTS))
        ratios = likelihood_ratios(counts[found, :-1], list(self.totals.values()))
        return _highest(found, ratios[:, label], limit)

    def common_phrases(self, least: int) -> list[str]:
        names, common = self._graph.names, self._graph.counts.sum(axis=1) >= least
        return list(names.at(np.flatnonzero(self._is_phrase & common)))

    def count_profiles(self) -> tuple[Ints, Ints]:
        counts = self._graph.counts[self._is_phrase, :-1]
        return counts, np.ones(len(counts), np.int64)

    def _rows(self, nodes: list[int]) -> Iterable[Row]:
        graph = self._graph
        for node in nodes:
            if self._is_phrase[node]:
                parents = [int(self._prefixes[node]), int(graph.suffixes[node])]
                yield node, graph.names[node], graph.counts[node].tolist(), parents


def _highest(nodes: Ints, scores: Array, limit: int) -> list[int]:
    return list(nodes[np.argsort(-scores, stable=True)[:limit]].tolist())


def texts_sections(name: str, texts: Texts) -> dict[str, Array]:
    compact = texts.part(slice(0, len(texts)))
    return {name: compact.data, f"offsets/{name}": compact.offsets}


def comment_sections(columns: dict[str, Texts]) -> dict[str, Array]:
    parts = [texts_sections(f"comments/{name}", texts) for name, texts in columns.items()]
    return dict(ChainMap(*parts))


def step_sections(steps: Ints) -> dict[str, Array]:
    edges = Interner.of(steps)
    return {"steps": edges.keys, "slots": edges.slots}
