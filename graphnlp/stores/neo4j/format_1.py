"""Reading a graph out of the model that format 1 had in Neo4j, so that it can be stored anew.

Its cues were nodes, a node had its rows as lists, and OCCURS_IN led from a word to its comments.
"""

import numpy as np

from graphnlp.graph.phrase_graph import step_sections
from graphnlp.graph.snapshot import Sections
from graphnlp.graph.walking import WORD_BITS
from graphnlp.stores.neo4j.downloading import check_whole, nodes_found, phrase_sections
from graphnlp.stores.neo4j.remote import RemoteGraph


class Format1Graph(RemoteGraph):
    """Good only for `all_sections`."""

    _overlap_query = "format_1/overlap"

    def _node_sections(self) -> Sections:
        first, words = self.version.first, len(self.word_nodes)
        found = sorted(nodes_found("format_1/nodes", self, first, self.ask))
        stepped = [row[3:] for row in found if row[0] - first >= words and row[3] is not None]
        check_whole(self, len(stepped))
        steps = np.array([step for step, *_ in stepped], np.int64) - (first << WORD_BITS)
        sections = step_sections(steps) | phrase_sections(found, first, self.header.nodes)
        for column, name in enumerate(("weights", "counts"), start=1):
            table = self.sections[name]
            width = table.shape[1]  # a list leaves out its last column if that is 0
            rows = np.array([[*row[column], 0][:width] for row in stepped], table.dtype)
            sections[name] = np.concatenate([table, rows.reshape(len(stepped), width)])
        return sections
