"""What every job on a graph starts from: its store, and the current revision there."""

from collections.abc import Callable
from typing import Self

from graphnlp.graph.header import Header
from graphnlp.graph.snapshot import Snapshot
from graphnlp.stores.store import Store
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.policy import Policy


class GraphBase:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._classifier: Classifier | None = None

    def __repr__(self) -> str:
        return f"<Graph in {self.store}: {self.header.comments:,} comments>"

    def __reduce__(self) -> tuple[type[Self], tuple[Store]]:
        """A graph in memory is pickled whole, and a stored one as its location."""
        return type(self), (self.store,)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the file or the connection, as the end of a `with` block does."""
        self.store.close()

    @property
    def header(self) -> Header:
        return self.store.snapshot().header

    @property
    def labels(self) -> list[str]:
        """Those that it can give."""
        return self.header.labels

    def using[T](self, work: Callable[[Classifier], T], policy: Policy | None = None) -> T:
        """What `work` makes of the graph's current revision."""
        user_words = policy.method.user_words() if policy else ()

        def read(snapshot: Snapshot) -> T:
            classifier = self._classifier
            if (
                not classifier
                or classifier.graph is not snapshot
                or classifier.user_words != user_words
            ):
                classifier = self._classifier = Classifier(snapshot, user_words)
            return work(classifier)

        return self.store.read(read)
