"""A graph as Python users, the command line and the web service all use it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from graphnlp.errors import InputError, StoreError
from graphnlp.graph.header import Header
from graphnlp.graph.inputs import Inputs, OneOrEach
from graphnlp.graph.lessons import Lesson
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Comment, Snapshot
from graphnlp.methods.registry import DEFAULT_METHOD, method_named
from graphnlp.progress import Progress, unseen
from graphnlp.stores.locations import store_at
from graphnlp.stores.store import Location, Store
from graphnlp.text.units import Scope
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.deciding import Policy
from graphnlp.verdicts.explaining import explained
from graphnlp.verdicts.predicting import predicted
from graphnlp.verdicts.verdict import Evidence, Verdict

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

T = TypeVar("T")
Features = Mapping[str, OneOrEach] | None


class Forgotten(NamedTuple):
    comments: int
    lessons: int


def policy_for(
    method: str = DEFAULT_METHOD,
    *,
    scope: Scope = "review",
    threshold: float | None = None,
    positive: str | None = None,
    **options: Any,
) -> Policy:
    """`options` are the method's own."""
    chosen = method_named(method, **options)
    return Policy(method=chosen, scope=scope, threshold=threshold, positive=positive)


class Graph:
    """A trained graph. One that was opened follows its store: it sees what others teach it, and
    what it is taught is stored at once. Threads may share it.

    `context` is the survey question that a text answers. `choices` are those of `policy_for`.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self._classifier: Classifier | None = None

    def __repr__(self) -> str:
        return f"<Graph in {self.store}: {self.header.comments:,} comments>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    @property
    def header(self) -> Header:
        return self.store.snapshot().header

    @property
    def labels(self) -> list[str]:
        return self.header.labels

    @property
    def lessons(self) -> list[Lesson]:
        return list(self.store.snapshot().lessons)

    def predict(
        self,
        texts: Iterable[str],
        context: OneOrEach = None,
        *,
        features: Features = None,
        threads: int | None = None,
        **choices: Any,
    ) -> list[str]:
        """Each text's label, or "" where it is blank or has no evidence."""
        inputs, policy = Inputs.of(texts, context, features), policy_for(**choices)
        if policy.scope != "review":
            raise InputError("predict gives one label a text. For another scope, call classify.")
        parts = self.using(
            lambda c: c.map(predicted, inputs, policy, evidence=False, threads=threads), policy
        )
        return list(chain.from_iterable(parts))

    def classify(
        self,
        texts: Iterable[str],
        context: OneOrEach = None,
        *,
        features: Features = None,
        details: bool = False,
        threads: int | None = None,
        **choices: Any,
    ) -> "pd.DataFrame":
        """A row for each text, or for each of its sentences or phrases, under the text's index.

        `details` adds every label's probability, and the label of each topic.
        """
        import pandas as pd

        inputs, policy = Inputs.of(texts, context, features), policy_for(**choices)
        table, rows = self.tabulate(inputs, policy, details=details, threads=threads)
        frame: pd.DataFrame = table.to_pandas(
            types_mapper=lambda t: pd.Int64Dtype() if t == "int64" else None
        )
        return frame.set_axis(texts.index[rows] if isinstance(texts, pd.Series) else rows)

    def tabulate(
        self, inputs: Inputs, policy: Policy, *, details: bool = False, threads: int | None = None
    ) -> tuple["pa.Table", Any]:
        """`classify` in Arrow: the verdicts, and for each the number of its text."""
        from graphnlp.verdicts.tabulating import tabulate

        return self.using(lambda c: tabulate(c, inputs, policy, details, threads), policy)

    def explain(
        self, text: str, context: str | None = None, *, features: Features = None, **choices: Any
    ) -> Verdict:
        """One text's verdict, with all its evidence."""
        return self.explain_one(Inputs.of([text], context, features), policy_for(**choices))

    def explain_one(self, inputs: Inputs, policy: Policy) -> Verdict:
        def explain(classifier: Classifier) -> Verdict:
            parts = classifier.verdicts(inputs, policy, evidence=True)
            if policy.scope == "review":
                return explained(parts, 0)
            units = [explained(parts, unit) for unit in range(len(parts.units))]
            return replace(explained(parts.at("review"), 0), units=units)

        return self.using(explain, policy)

    def examples(
        self, phrase: str, *, limit: int = 3, in_a_row: bool = True, negated: bool = False
    ) -> list[Comment]:
        """Training comments that hold a phrase (`negated`: after a negator), or else its content
        words in any order."""
        from graphnlp.examples import comments_with

        return self.using(lambda c: comments_with(c, phrase, limit, in_a_row, negated))

    def examples_behind(self, evidence: Evidence, *, limit: int = 3) -> list[Comment]:
        """Some of the training comments that a piece of evidence counts."""
        if evidence.lr is None or evidence.source == "lesson":
            return []
        negated = evidence.source == "negation"
        return self.examples(
            evidence.counted, limit=limit, in_a_row=bool(evidence.path), negated=negated
        )

    def teach(
        self,
        text: str,
        label: str | None = None,
        context: str | None = None,
        *,
        phrase: str | None = None,
        topics: Sequence[str] | None = None,
        ratings: Mapping[str, Any] | None = None,
    ) -> None:
        """Put one comment right, and others like it. `phrase` names the words that matter."""
        if isinstance(topics, str):
            topics = list(filter(str.strip, topics.split("|")))
        lesson = Lesson(
            text=text,
            question=context or "",
            label=label,
            topics=None if topics is None else list(topics),
            ratings=dict(ratings or {}),
            phrase=phrase,
        )
        self.teach_all([lesson])

    def teach_all(self, lessons: Sequence[Lesson]) -> None:
        """Store all these lessons, or none if one is at fault."""
        from graphnlp.teaching import with_new_lessons

        self.store.snapshot()
        with self.store.locked():
            self.store.write_lessons(with_new_lessons(self.store.snapshot(), lessons))

    def forget(self, text: str, *, progress: Progress = unseen) -> Forgotten:
        """Remove every training comment and lesson with these words, as if never given."""
        from graphnlp.retraining import without_text

        self.store.snapshot()
        with self.store.locked():
            rest, *counts = without_text(self.store.snapshot(), text, progress)
            if not isinstance(rest, list):
                self.store.write(rest, progress)
            elif any(counts):
                self.store.write_lessons(rest)
        return Forgotten(*counts)

    def save(
        self,
        location: Location,
        *,
        name: str | None = None,
        replace: bool | None = None,
        progress: Progress = unseen,
    ) -> None:
        """Copy the graph, whole, to a file or to Neo4j.

        By default it replaces a graph that is there, unless that has lessons which this one lacks.
        """
        graph = self.store.read(PhraseGraph.whole)
        with Graph(store_at(location, name)) as target, target.store.locked():
            there = None if replace else target.store.existing()
            if there and replace is False:
                raise StoreError(
                    f"There is a graph at {target.store}. Give --replace to replace it"
                    f"{' and lose its lessons' if there.lessons else ''}."
                )
            if there and {old.text for old in there.lessons} - {new.text for new in graph.lessons}:
                raise StoreError(
                    f"The graph at {target.store} has lessons that would be lost. "
                    "Pass replace=True to replace it all the same."
                )
            target.store.write(graph, progress)

    def export(
        self, location: Location, *, name: str | None = None, progress: Progress = unseen
    ) -> "Graph":
        """Store a graph without comments, lessons, or any phrase in fewer than five comments.

        It replaces an earlier export, but never a graph that has its comments.
        """
        from graphnlp.retraining import for_sharing

        target = store_at(location, name)
        shared = self.store.read(lambda graph: for_sharing(graph, progress))
        with target.locked():
            if (there := target.existing()) and (there.lessons or not there.header.exported):
                raise StoreError(
                    f"The graph at {target} has comments or lessons that would be lost. "
                    "Export to another place."
                )
            target.write(shared, progress)
        return Graph(target)

    def using(self, work: Callable[[Classifier], T], policy: Policy | None = None) -> T:
        """What `work` makes of the graph's current revision."""
        own_words = policy.method.own_words() if policy else ()

        def read(snapshot: Snapshot) -> T:
            classifier = self._classifier
            if (
                not classifier
                or classifier.graph is not snapshot
                or classifier.own_words != own_words
            ):
                classifier = self._classifier = Classifier(snapshot, own_words)
            return work(classifier)

        return self.store.read(read)


def open_graph(location: Location | None = None, *, name: str | None = None) -> Graph:
    """The graph in a file or at a Neo4j address; by default `GRAPHNLP_GRAPH`, or phrases.graph."""
    store = store_at(location, name)
    store.snapshot()
    return Graph(store)
