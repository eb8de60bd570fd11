"""The user's choices about how to decide."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from graphnlp.errors import InputError
from graphnlp.methods.method import Method
from graphnlp.methods.registry import DEFAULT_METHOD, method_named
from graphnlp.tables.questions import Kinds, kinds_given
from graphnlp.text.units import Scope


@dataclass(frozen=True, kw_only=True)
class Policy:
    method: Method
    scope: Scope = "review"
    threshold: float | None = None
    """Choose the `positive` label whenever it is at least this likely, and never otherwise."""
    positive: str | None = None
    """By default, the one that the graph follows."""
    kinds: Mapping[str, str] = field(default_factory=dict)
    """The kinds of question that overrule their wording."""

    def __post_init__(self) -> None:
        if self.scope not in get_args(Scope):
            raise InputError(f"The scope must be one of: {', '.join(get_args(Scope))}.")
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise InputError("The threshold is a probability: give a number from 0 to 1.")


def policy_for(
    method: str = DEFAULT_METHOD,
    *,
    scope: Scope = "review",
    threshold: float | None = None,
    positive: str | None = None,
    kind: Kinds = None,
    **options: Any,
) -> Policy:
    """`options` are the method's own."""
    chosen = method_named(method, **options)
    return Policy(
        method=chosen, scope=scope, threshold=threshold, positive=positive, kinds=kinds_given(kind)
    )
