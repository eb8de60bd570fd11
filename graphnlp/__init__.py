"""A text classifier that traces every verdict to phrases."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from graphnlp.errors import GraphNLPError, InputError, StoreError

if TYPE_CHECKING:
    from graphnlp.api import Graph
    from graphnlp.api import open_graph as open
    from graphnlp.evaluation.evaluating import evaluate
    from graphnlp.training import train
    from graphnlp.verdicts.verdict import Verdict

__all__ = [
    "Graph",
    "GraphNLPError",
    "InputError",
    "StoreError",
    "Verdict",
    "evaluate",
    "open",
    "train",
]

_HOMES = {
    "Graph": ("api", "Graph"),
    "Verdict": ("verdicts.verdict", "Verdict"),
    "evaluate": ("evaluation.evaluating", "evaluate"),
    "open": ("api", "open_graph"),
    "train": ("training", "train"),
}


def __getattr__(name: str) -> Any:
    """Import a name when it is first used, so that no command pays for another's libraries."""
    if name not in _HOMES:
        raise AttributeError(f"module 'graphnlp' has no attribute '{name}'")
    module, attribute = _HOMES[name]
    return getattr(import_module(f"graphnlp.{module}"), attribute)
