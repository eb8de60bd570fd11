"""A batch's verdicts as bare names, without evidence."""

import numpy as np

from graphnlp.errors import InputError
from graphnlp.verdicts.deciding import Verdicts


def predicted(verdicts: Verdicts) -> list[str]:
    """Each unit's label, or "" if it has none. A graph without labels gives its topics."""
    if verdicts.label is None:
        if not verdicts.header.has_topics:
            raise InputError("This graph predicts only ratings: call classify, not predict.")
        return joined_topics(verdicts)
    names = np.array([*verdicts.header.labels, ""], object)
    return list(names[np.where(verdicts.answered, verdicts.label.chosen, -1)].tolist())


def joined_topics(verdicts: Verdicts, *, labels: bool = False) -> list[str]:
    """Each unit's topics, or else the label of each, joined by a vertical bar."""
    joined = np.full(len(verdicts.units), "", object)
    label_names = np.array([f"|{label}" for label in verdicts.header.labels], object)
    for head in verdicts.header.heads_of("topic"):
        units = np.flatnonzero(verdicts.raises(head))
        joined[units] += (
            label_names[verdicts.topic_labels(head)[units]] if labels else f"|{head.name}"
        )
    return [names[1:] for names in joined.tolist()]
