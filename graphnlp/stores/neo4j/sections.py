"""The sections that are stored as bytes, and not as nodes and edges."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Array
from graphnlp.stores.neo4j.version import Version

REQUIRED = {
    *("header", "words", "forms", "frequent", "signs", "form_words"),
    *("comment_labels", "comment_sizes", "weights", "counts"),
}
"""Those of format 1. A graph may lack any other."""
FOR_WALKING = {"cue_nodes", "cue_steps", "cue_slots", "step_filter"}
"""Those that format 2 adds in Neo4j, and that a file has no need of."""
DEFERRED = ("base", "base_counts")
"""Large and seldom needed, so not fetched on opening a graph."""


class RemoteSections(Mapping[str, Array]):
    def __init__(self, version: Version, ask: Callable[..., Any]) -> None:
        self._ids, self._ask = version.ids, ask
        self._found = self._fetch(without=DEFERRED)

    def __getitem__(self, name: str) -> Array:
        if self._found[name]["data"] is None:
            self._found[name] = self._fetch(without=tuple(self._found.keys() - {name}))[name]
        section = self._found[name]
        return np.frombuffer(section["data"], section["dtype"]).reshape(section["shape"])

    def __contains__(self, name: object) -> bool:
        return name in self._found

    def __iter__(self) -> Iterator[str]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)

    def _fetch(self, without: tuple[str, ...]) -> dict[str, Any]:
        found = self._ask("read/sections", without=without, **self._ids)["sections"]
        return {section["name"]: section for section in found}
