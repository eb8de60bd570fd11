"""Evaluating methods: on a test file, in folds, or leaving one comment out."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from inspect import signature
from os import PathLike
from typing import Any

from graphnlp._plumbing.output import Target
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.api.graph import Graph, open_graph
from graphnlp.errors import InputError
from graphnlp.evaluation.comparing import Comparison
from graphnlp.evaluation.dataset import Dataset
from graphnlp.evaluation.methods import policies_for
from graphnlp.evaluation.pasted import Reply
from graphnlp.evaluation.protocols import Policies, Protocol, in_folds, leaving_one_out
from graphnlp.evaluation.results import Evaluation
from graphnlp.graph.snapshot import Snapshot
from graphnlp.methods.registry import DEFAULT_METHOD
from graphnlp.stores.store import Location
from graphnlp.tables.columns import Columns, columns_named
from graphnlp.tables.corpus import read_corpus
from graphnlp.tables.reading import Source, listed
from graphnlp.text.settings import text_settings


def evaluate(
    source: Source | Sequence[Source] | None = None,
    *,
    graph: Graph | Location | None = None,
    name: str | None = None,
    folds: int | None = None,
    group: str | None = None,
    leave_one_out: int | None = None,
    balanced: bool = False,
    seed: int = 0,
    method: str | Sequence[str] = DEFAULT_METHOD,
    recall: float | None = None,
    learning_curve: bool = False,
    working: bool = False,
    answers: Target | Sequence[Target] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Progress = unseen,
    **options: Any,
) -> Evaluation:
    """Score `graph` on a test table. With `folds` or `leave_one_out`, train afresh instead, on
    the table or else on the graph's own comments. The graph is never changed.

    `working` keeps every verdict. `answers` are files with chat models' replies to the `prompt`.
    `options` are the columns and text settings that `train` takes, and the methods' options.
    """
    sources = [] if source is None else listed(source, sheet=sheet, encoding=encoding)
    columns = columns_named(**_take(options, columns_named))
    settings = _take(options, text_settings)
    comparison = Comparison(
        policies=policies_for(method, **options),
        recall=recall,
        with_curve=learning_curve,
        with_working=working,
        replies=_replies(answers),
        seed=seed,
        progress=progress,
    )
    plan = _Plan(folds, group, leave_one_out, balanced, seed)
    plan.check(has_table=bool(sources), columns=columns, settings=settings)

    def against(snapshot: Snapshot) -> Evaluation:
        corpus = read_corpus(sources, columns, remembered=snapshot.header.columns)
        return comparison.against_graph(snapshot, Dataset.of(corpus, snapshot.header.settings))

    progress("Reading rows", 0, None)
    if plan.trains and sources:
        data = Dataset.of(read_corpus(sources, columns, group=group), text_settings(**settings))
    else:
        given = nullcontext(graph) if isinstance(graph, Graph) else open_graph(graph, name=name)
        with given as opened:
            if not plan.trains:
                return opened.store.read(against)
            data = opened.store.read(Dataset.stored_in)
    if data.recipe.base and len(data.testable):
        comparison = comparison.suited_to(data.unfitted_graph)
    return comparison.run(plan.protocol(data, comparison.policies))


@dataclass(frozen=True)
class _Plan:
    folds: int | None
    group: str | None
    targets: int | None
    balanced: bool
    seed: int

    @property
    def trains(self) -> bool:
        return self.folds is not None or self.targets is not None

    def check(self, *, has_table: bool, columns: Columns, settings: dict[str, Any]) -> None:
        if self.folds is not None and self.targets is not None:
            raise InputError("Give --folds or --leave-one-out, not both.")
        if self.group is not None and self.folds is None:
            raise InputError("--group goes with --folds.")
        if self.balanced and self.targets is None:
            raise InputError("--balanced goes with --leave-one-out.")
        if not (has_table or self.trains):
            raise InputError("Give a test file, or --folds 5 to use the graph's own comments.")
        if not has_table and columns != Columns():
            raise InputError("Options that name columns need a file. Give one, or leave them out.")
        if settings and not (has_table and self.trains):
            raise InputError(
                f"A graph keeps the settings that it was trained with. To try --{min(settings)}, "
                "give a file and --folds."
            )

    def protocol(self, data: Dataset, policies: Policies) -> Protocol:
        if self.targets is not None:
            return leaving_one_out(
                data, policies, count=self.targets, seed=self.seed, balanced=self.balanced
            )
        assert self.folds is not None
        return in_folds(data, policies, count=self.folds, group=self.group, seed=self.seed)


def _replies(answers: Target | Sequence[Target]) -> list[Reply]:
    replies = list(
        map(Reply.saved_in, [answers] if isinstance(answers, str | PathLike) else answers)
    )
    if len({reply.name for reply in replies}) < len(replies):
        raise InputError("Give each file of --answers a different name: it heads the scores.")
    return replies


def _take(options: dict[str, Any], function: Callable[..., Any]) -> dict[str, Any]:
    """Remove the options that are `function`'s, and return them."""
    return {name: options.pop(name) for name in signature(function).parameters if name in options}
