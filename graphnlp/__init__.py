"""A text classifier that traces every verdict to phrases."""

from typing import TYPE_CHECKING

from graphnlp._plumbing.exports import lazy_exports
from graphnlp.errors import GraphNLPError, InputError, StoreError, UnknownPhraseError

if TYPE_CHECKING:
    from graphnlp.api.checking import check
    from graphnlp.api.evaluation import evaluate
    from graphnlp.api.graph import Graph
    from graphnlp.api.graph import open_graph as open
    from graphnlp.api.training import train
    from graphnlp.explore.subgraph import to_py2neo
    from graphnlp.stores.local_server.server import LocalServer
    from graphnlp.verdicts.verdict import Verdict

__all__ = [
    "Graph",
    "GraphNLPError",
    "InputError",
    "LocalServer",
    "StoreError",
    "UnknownPhraseError",
    "Verdict",
    "check",
    "evaluate",
    "open",
    "to_py2neo",
    "train",
]

__getattr__ = lazy_exports(
    __name__,
    Graph="api.graph",
    LocalServer="stores.local_server.server",
    Verdict="verdicts.verdict",
    check="api.checking",
    evaluate="api.evaluation",
    open="api.graph:open_graph",
    to_py2neo="explore.subgraph",
    train="api.training",
)
