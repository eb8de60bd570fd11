"""Looking into a graph."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from graphnlp._plumbing.output import Target, refuse_overwriting
from graphnlp.api.base import GraphBase
from graphnlp.explore.comments import comments_with
from graphnlp.explore.family import Family, family_of
from graphnlp.explore.matched_phrases import MatchedPhrase, matched_phrases
from graphnlp.explore.views import View, view_of
from graphnlp.graph.inputs import Inputs
from graphnlp.graph.snapshot import Comment
from graphnlp.verdicts.verdict import Evidence

if TYPE_CHECKING:
    import networkx as nx

    from graphnlp.explore.matrix import FeatureMatrix


class Exploring(GraphBase):
    def examples(self, phrase: str, *, limit: int = 3, in_a_row: bool = True) -> list[Comment]:
        """Training comments that hold a phrase, or else its content
        words in any order."""
        return self.using(lambda c: comments_with(c, phrase, limit, in_a_row))

    def examples_behind(self, evidence: Evidence, *, limit: int = 3) -> list[Comment]:
        """Some of the training comments that a piece of evidence counts."""
        if evidence.lr is None or evidence.source == "lesson":
            return []
        return self.examples(evidence.counted, limit=limit, in_a_row=bool(evidence.path))

    def family(self, phrase: str, *, limit: int = 12) -> Family:
        """A phrase with its ancestors, at most `limit` children, and as many descendants."""
        return self.using(lambda c: family_of(c.graph.hierarchy, c.read(phrase), limit))

    def view(self, phrase: str | None = None, *, text: str | None = None) -> View:
        """What `graphnlp explore` shows."""
        return self.using(lambda classifier: view_of(classifier, phrase, text))

    def phrases(self, text: str) -> list[MatchedPhrase]:
        """Those that a text holds: the most frequent in it first, then the shortest."""
        return self.using(lambda classifier: matched_phrases(classifier, text))

    def subgraph(self, text: str, *, output: Target | None = None) -> "nx.MultiDiGraph":
        """The root, a text's phrases and the labels, as Neo4j has them. `output` is for GraphML."""
        from graphnlp.explore.subgraph import subgraph_of, write_graphml

        network = self.using(lambda c: subgraph_of(matched_phrases(c, text), c.graph.header.totals))
        if output is not None:
            refuse_overwriting(output, self.store.files)
            write_graphml(network, output)
        return network

    def feature_matrix(
        self, texts: Iterable[str], *, min_comments: int = 2, columns: Sequence[str] | None = None
    ) -> "FeatureMatrix":
        """A column for each phrase in at least `min_comments` training comments, in sorted order.

        The columns depend on the graph and never on `texts`. To keep them when the graph is
        trained again, pass the earlier `columns`.
        """
        from graphnlp.explore.matrix import feature_matrix

        given = Inputs.of(texts).texts
        return self.using(lambda c: feature_matrix(c, given, min_comments, columns))

    def similar_labels(self, label: str) -> dict[str, float]:
        """The other labels, the most similar first."""
        from graphnlp.explore.similar_labels import similar_labels

        return self.store.read(lambda graph: similar_labels(graph, label))

    def similarity_matrix(self) -> dict[str, dict[str, float]]:
        """Every label's similarity to every label, from 0 to 1, as `pandas.DataFrame` takes it."""
        from graphnlp.explore.similar_labels import similarity_matrix

        return self.store.read(similarity_matrix)
