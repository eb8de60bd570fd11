"""The graph that another starts from, as that other keeps it."""

import io
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from graphnlp._plumbing.arrays import Array
from graphnlp.graph.header import BaseSummary
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Snapshot, text_section

_KEPT = (
    *("words", "forms", "frequent", "signs", "form_words"),
    *("weights", "counts", "steps", "suffixes", "names", "offsets/names"),
)


@dataclass(frozen=True)
class Base:
    summary: BaseSummary
    packed: Array
    """Its sections as one, in NumPy's compressed format."""

    @classmethod
    def of(cls, export: PhraseGraph, name: str) -> Self:
        header, file = replace(export.header, base=None), io.BytesIO()
        sections = {name: export.sections[name] for name in _KEPT}
        np.savez_compressed(file, header=text_section(header.to_json()), **sections)  # type: ignore[arg-type]
        summary = BaseSummary(name, header.version, header.totals)
        return cls(summary, np.frombuffer(file.getvalue(), np.uint8))

    @classmethod
    def kept_in(cls, graph: Snapshot) -> Self | None:
        return cls(graph.header.base, graph.sections["base"]) if graph.header.base else None

    @cached_property
    def graph(self) -> PhraseGraph:
        """It can be read, but not walked."""
        return PhraseGraph.of(dict(np.load(io.BytesIO(self.packed.data))))
