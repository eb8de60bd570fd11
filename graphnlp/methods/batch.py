"""What a method is given: some comments, read as one graph reads them."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.errors import InputError
from graphnlp.graph.features import Features, Scaling, features_of, scaling_for
from graphnlp.graph.heads import Head
from graphnlp.graph.inputs import Coded, Inputs
from graphnlp.graph.snapshot import Snapshot
from graphnlp.graph.walking import Matches
from graphnlp.methods.common.postings import Postings
from graphnlp.text.reader import Reader
from graphnlp.text.scanning import scan
from graphnlp.text.substance import Substance, substance_of
from graphnlp.text.units import Units
from graphnlp.text.vocabulary import cue_name


class Batch:
    def __init__(
        self,
        graph: Snapshot,
        reader: Reader,
        inputs: Inputs,
        *,
        evidence: bool,
        kinds: Mapping[str, str] | None = None,
    ) -> None:
        """Without `evidence`, the walk goes only as far as there are weights."""
        self._kinds = kinds or {}
        self.graph, self.reader, self.inputs, self.evidence = graph, reader, inputs, evidence
        self.pieces = scan(inputs.texts)
        self.tokens = reader.read(inputs.texts, self.pieces)
        self._features: dict[tuple[str, Scaling], tuple[Features, Ints]] = {}
        self._substances: dict[str, Substance] = {}
        self._sums: dict[tuple[str, str], tuple[Floats, range]] = {}

    @cached_property
    def matches(self) -> Matches:
        return self.graph.walk(self.tokens, self._cues(), evidence=self.evidence)

    @cached_property
    def phrase_nodes(self) -> list[Ints]:
        """As `matches.walk.phrases`, in the graph's own numbering."""
        return self.graph.hierarchy.walk(self.tokens).phrases

    @cached_property
    def postings(self) -> Postings:
        return Postings(self.graph, self.tokens)

    @cached_property
    def totals(self) -> Ints:
        """The training comments, by label."""
        return np.array(list(self.graph.header.totals.values()), np.int64)

    def substance(self, units: Units) -> Substance:
        if units.scope not in self._substances:
            self._substances[units.scope] = substance_of(self.tokens, units)
        return self._substances[units.scope]

    def features(self, units: Units, head: Head) -> tuple[Features, Ints]:
        """As `features_of` gives them, worked out once for all the heads that share them."""
        key = units.scope, scaling_for(head.kind, grammar=bool(self.graph.header.grammar))
        if key not in self._features:
            walk, weights, _ = self.matches
            self._features[key] = features_of(walk, self.tokens, units, len(weights), key[1])
        return self._features[key]

    def sums(self, units: Units, head: Head) -> Floats:
        """Of the weights in a head's columns, worked out at once for all the heads of its kind."""
        key = units.scope, head.kind
        if key not in self._sums:
            read = [c for each in self.graph.header.heads_of(head.kind) for c in each.columns]
            run = range(min(read), max(read) + 1)
            self._sums[key] = self.features(units, head)[0].sums(self.matches.weights, run), run
        sums, run = self._sums[key]
        return sums[:, [column - run.start for column in head.columns]]

    def _cues(self) -> Ints:
        names, given = self.graph.header.columns.features, self.inputs.features
        if unknown := given.keys() - names:
            raise InputError(
                f"The graph has no feature '{min(unknown)}'. It has: {', '.join(names) or 'none'}."
            )
        nothing = Coded.of(None, len(self.inputs), "")
        columns = [
            ("question", self.inputs.questions),
            *((n, given.get(n, nothing)) for n in names),
        ]
        return np.array([self._cue_words(kind, column) for kind, column in columns])

    def _cue_words(self, kind: str, column: Coded) -> Ints:
        words = np.zeros(len(column.values), np.int32)
        for code in np.flatnonzero(np.bincount(column.codes)).tolist():
            value = column.values[code]
            if kind == "question":
                value = self.graph.questions.taken(value, self._kinds).question
            words[code] = self.reader.words.numbers.get(cue_name(kind, value), 0)
        return words[column.codes]
