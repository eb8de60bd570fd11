"""A batch's verdicts as the columns that `classify` adds to a table."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphnlp.arrays import Bools, Ints
from graphnlp.graph.inputs import Inputs
from graphnlp.tables.arrays import from_numpy, from_strings, literal
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.deciding import STATUSES, Policy, Verdicts
from graphnlp.verdicts.explaining import span_of
from graphnlp.verdicts.predicting import joined_topics


def tabulate(
    classifier: Classifier, inputs: Inputs, policy: Policy, details: bool, threads: int | None
) -> tuple[pa.Table, Ints]:
    """A row for each unit, and the text that each is part of."""

    def finish(verdicts: Verdicts) -> tuple[pa.Table, Ints]:
        return _table(verdicts, details), np.bincount(verdicts.units.texts)

    parts = classifier.map(finish, inputs, policy, evidence=True, threads=threads)
    tables, sizes = zip(*parts, strict=True)
    return pa.concat_tables(tables), np.arange(len(inputs)).repeat(np.concatenate(sizes))


def _table(verdicts: Verdicts, details: bool) -> pa.Table:
    header, answered = verdicts.header, verdicts.answered
    columns = {} if verdicts.units.scope == "review" else _places(verdicts)
    if decision := verdicts.label:
        probabilities = decision.probabilities
        chosen = np.where(answered, decision.chosen, len(header.labels))
        columns["predicted"] = _named([*header.labels, ""], chosen)
        probability = np.take_along_axis(probabilities, decision.chosen[:, None], axis=1)
        columns["probability"] = _where(answered, from_numpy(probability.ravel()))
    columns["status"] = _named(list(STATUSES), verdicts.statuses)
    columns["evidence"] = _evidence(verdicts)
    if header.columns.topics:
        columns["predicted_topics"] = from_strings(joined_topics(verdicts))
    for head in header.heads_of("rating"):
        ratings = np.array(head.classes, np.int64)[verdicts.decision(head).chosen]
        columns[f"predicted_{head.name}"] = _where(answered, from_numpy(ratings))
    if details and decision:
        for label, shares in zip(header.labels, probabilities.T, strict=True):
            columns[f"probability_{label}"] = _where(answered, from_numpy(shares))
        if header.columns.topics:
            columns["topic_labels"] = from_strings(joined_topics(verdicts, labels=True))
    return pa.table(columns)


def _evidence(verdicts: Verdicts) -> pa.Array:
    """For the label; in a graph without labels, for the likeliest topic or the first rating."""
    topics = (
        [verdicts.decision(head) for head in verdicts.header.heads_of("topic")]
        if not verdicts.label
        else []
    )
    if topics:
        likeliest = np.argmax([topic.judgement.log_odds[:, 0] for topic in topics], axis=0)
        yes = np.zeros(len(likeliest), np.int64)
        each = [topic.judgement.quotes(yes, yes + 1).to_arrow() for topic in topics]
        quotes = pc.choose(from_numpy(likeliest), *each)
    else:
        judgement, chosen, rivals = verdicts.label or verdicts.decision(verdicts.header.heads[0])
        quotes = judgement.quotes(chosen, rivals).to_arrow()
    return pc.if_else(from_numpy(verdicts.answered), quotes.cast(pa.string()), literal(""))


def _places(verdicts: Verdicts) -> dict[str, pa.Array]:
    texts, owners = verdicts.batch.tokens.texts, verdicts.units.texts
    spans = [span_of(verdicts, unit) for unit in range(len(owners))]
    starts, ends = np.array(spans, np.int64).reshape(-1, 2).T
    typed = (texts[owner][slice(*span)] for owner, span in zip(owners, spans, strict=True))
    return {"unit": from_strings(typed), "start": from_numpy(starts), "end": from_numpy(ends)}


def _named(names: list[str], numbers: Ints) -> pa.Array:
    return from_strings(names).take(from_numpy(numbers))


def _where(answered: Bools, values: pa.Array) -> pa.Array:
    return pc.if_else(from_numpy(answered), values, pa.nulls(len(values), values.type))
