"""The label that a report follows, and plain words for statuses and flags."""

from graphnlp.errors import InputError
from graphnlp.flags import names
from graphnlp.graph.header import Header
from graphnlp.tables.values import index_of, value_key

CLEARED = "cleared"
"""The status of a comment whose label someone took out of a classified file."""
_REASONS = {
    "no-comment": "Blank, or only a placeholder such as “Did not answer”",
    "no-evidence": "No words that the classifier could judge",
    "other-language": "Written in another language",
    "unusable-reply": "The language model gave no usable reply",
    CLEARED: "The label was removed by hand",
}

_FLAG_TITLES = {
    "harm": "Harm from care",
    "legal": "Legal action",
    "reply-wanted": "Asks for a reply",
}
FLAGS = {flag: _FLAG_TITLES.get(flag, flag.capitalize()) for flag in names.FLAGS}
URGENT = {flag: FLAGS[flag] for flag in names.URGENT}

_WELCOME = "praise", "compliment", "compliments", "positive", "pos", "good", "satisfied"


def reason(status: str) -> str:
    """Why a comment has no label."""
    return _REASONS.get(status, status.replace("-", " ").capitalize())


def followed_label(header: Header, asked: str | None) -> str:
    if not header.labels:
        raise InputError("A report follows a label, and this graph has none: train with --label.")
    return header.labels[index_of(asked or header.followed, header.labels, "label")]


def is_welcome(label: str, header: Header) -> bool:
    """Whether more of this label is better: by its name, or as the opposite of blame."""
    opposite = len(header.labels) == 2 and bool(header.grammar) and label != header.followed
    return opposite or value_key(label) in _WELCOME
