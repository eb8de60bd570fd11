"""A batch's verdicts as the columns that `classify` adds to a table."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphnlp._plumbing.arrays import Bools, Ints
from graphnlp.graph.inputs import Inputs
from graphnlp.tables.arrow import from_numpy, from_strings, literal
from graphnlp.tables.row_counts import RowCounts
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.deciding import NO_COMMENT, STATUSES, Verdicts
from graphnlp.verdicts.explaining import span_of
from graphnlp.verdicts.files import Results
from graphnlp.verdicts.policy import Policy
from graphnlp.verdicts.predicting import joined_topics

FIXED_COLUMNS = "probability", "status", "evidence", "flags", "flag_evidence"
"""Those that `_table` adds besides what is predicted. A file that is read back loses them."""


def tabulate(
    classifier: Classifier,
    inputs: Inputs,
    policy: Policy,
    *,
    details: bool = False,
    threads: int | None = None,
) -> Results:
    """A row for each unit. `details` adds every label's probability, and each topic's label."""

    def finish(verdicts: Verdicts) -> tuple[pa.Table, RowCounts, Ints]:
        return _table(verdicts, details), _row_counts(verdicts), np.bincount(verdicts.units.texts)

    parts = classifier.map(finish, inputs, policy, evidence=True, threads=threads)
    tables, counts, sizes = zip(*parts, strict=True)
    rows = None if policy.scope == "review" else np.arange(len(inputs)).repeat(np.hstack(sizes))
    return Results(pa.concat_tables(tables), sum(counts, RowCounts()), rows)


def _row_counts(verdicts: Verdicts) -> RowCounts:
    """A text is set aside if none of its units has a verdict."""
    owners, left = verdicts.units.texts, np.ones(len(verdicts.units), np.bool_)
    counts = RowCounts(len(verdicts.batch.inputs))
    for status in range(NO_COMMENT, len(STATUSES)):
        left &= verdicts.plain_statuses != status
        answered = int(np.count_nonzero(np.bincount(owners[left])))
        counts = counts.setting_aside(STATUSES[status], counts.used - answered)
    return counts


def _table(verdicts: Verdicts, details: bool) -> pa.Table:
    header, answered = verdicts.header, verdicts.answered
    columns = {} if verdicts.units.scope == "review" else _places(verdicts)
    if choice := verdicts.label:
        probabilities = choice.probabilities
        chosen = np.where(answered, choice.chosen, len(header.labels))
        columns["predicted"] = _named([*header.labels, ""], chosen)
        probability = np.take_along_axis(probabilities, choice.chosen[:, None], axis=1)
        columns["probability"] = _where(answered, from_numpy(probability.ravel()))
    columns["status"] = _named(list(STATUSES), verdicts.statuses)
    columns["evidence"] = _evidence(verdicts)
    if header.has_topics:
        columns["predicted_topics"] = from_strings(joined_topics(verdicts))
    for head in header.heads_of("rating"):
        ratings = np.array(head.classes, np.int64)[verdicts.choice(head).chosen]
        columns[f"predicted_{head.name}"] = _where(answered, from_numpy(ratings))
    if verdicts.flagger.names:
        columns["flags"] = verdicts.flagged.joined().to_arrow().cast(pa.string())
        columns["flag_evidence"] = verdicts.flagged.quotes().to_arrow().cast(pa.string())
    if details and choice:
        for label, shares in zip(header.labels, probabilities.T, strict=True):
            columns[f"probability_{label}"] = _where(answered, from_numpy(shares))
        if header.has_topics:
            columns["topic_labels"] = from_strings(joined_topics(verdicts, labels=True))
    return pa.table(columns)


def _evidence(verdicts: Verdicts) -> pa.Array:
    """For the label; in a graph without labels, for the likeliest topic or the first rating."""
    topics = (
        [verdicts.choice(head) for head in verdicts.header.heads_of("topic")]
        if not verdicts.label
        else []
    )
    if topics:
        likeliest = np.argmax([topic.scores.log_odds[:, 0] for topic in topics], axis=0)
        yes = np.zeros(len(likeliest), np.int64)
        each = [topic.scores.quotes(yes, yes + 1).to_arrow() for topic in topics]
        quotes = pc.choose(from_numpy(likeliest), *each)
    else:
        scores, chosen, rivals = verdicts.label or verdicts.choice(verdicts.header.heads[0])
        quotes = scores.quotes(chosen, rivals).to_arrow()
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
