"""A graph as Python users, the command line and the web service all use it."""

from graphnlp._plumbing.progress import Progress, unseen
from graphnlp._plumbing.resources import DEFAULT_GRAPH, STARTER
from graphnlp.api.cleaning import Cleaning
from graphnlp.api.exploring import Exploring
from graphnlp.api.reporting import Reporting
from graphnlp.api.teaching import Teaching
from graphnlp.api.topics import Topics
from graphnlp.errors import StoreError
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.stores.borrowing import BorrowingStore
from graphnlp.stores.locations import store_at
from graphnlp.stores.store import Location
from graphnlp.verdicts.lessons.teaching import with_lessons


class Graph(Reporting, Teaching, Topics, Exploring, Cleaning):
    """A trained graph. One that was opened follows its store: it sees what others teach it, and
    what it is taught is stored at once. Threads may share it. A graph in memory is pickled whole,
    with its comments, and a stored one as its location.

    In every call, `context` is one question for all the texts, or one for each. `features` maps
    a column to its value or values. `threads` is by default one for each core. `choices` are
    `method` with its options, `scope`, `threshold`, `positive` and `kind`, as on the command line.
    """

    def save(
        self,
        location: Location,
        *,
        name: str | None = None,
        replace: bool = False,
        progress: Progress = unseen,
    ) -> None:
        """Copy the graph, whole, to a file or to Neo4j."""
        graph = self.store.read(PhraseGraph.whole)
        with Graph(store_at(location, name)) as target, target.store.locked():
            if not replace and (there := target.store.existing()):
                raise StoreError(
                    f"There is a graph at {target.store}. Give --replace to replace it"
                    f"{' and lose its lessons' if there.lessons else ''} (in Python, replace=True)."
                )
            target.store.write(graph, progress)

    def upgrade(self, *, progress: Progress = unseen) -> None:
        """Train again on the stored comments, by this release's rules. The lessons stay."""
        from graphnlp.model.rebuilding import rebuilt

        with self.store.locked():
            old = self.store.snapshot()
            self.store.write(with_lessons(rebuilt(old, progress), old.lessons), progress)

    def export(
        self, location: Location, *, name: str | None = None, progress: Progress = unseen
    ) -> "Graph":
        """Store a graph without comments, lessons, or any phrase in fewer than five comments.

        It replaces an earlier export, but never a graph that has its comments.
        """
        from graphnlp.model.rebuilding import for_sharing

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


def open_graph(location: Location | None = None, *, name: str | None = None) -> Graph:
    """The graph in a file or at a Neo4j address; by default `GRAPHNLP_GRAPH`, or phrases.graph."""
    store = store_at(location, name)
    store.snapshot()
    return Graph(store)


def open_or_starter(location: Location, *, name: str | None = None) -> Graph:
    """As `open_graph`. But while phrases.graph is missing the starter stands in for it, and the
    first lesson copies the starter there. Any other name may be mistyped, so it must exist."""
    if (
        location in (DEFAULT_GRAPH, STARTER)
        and not (own := store_at(DEFAULT_GRAPH, name)).existing()
    ):
        return Graph(BorrowingStore(own, open_graph(STARTER).store))
    return open_graph(location, name=name)
