"""The label that a report follows, and plain words for statuses and flags."""

from graphnlp.errors import InputError
from graphnlp.tables.headings import key

CLEARED = "cleared"
"""The status of a comment whose label someone took out of a classified file."""
_REASONS = {
    "no-comment": "Blank, or only a placeholder such as “Did not answer”",
    "no-evidence": "No words that the classifier could judge",
    "other-language": "Written in another language",
    "unusable-reply": "The language model gave no usable reply",
    CLEARED: "The label was removed by hand",
}

URGENT = {
    "self-harm": "Self-harm",
    "safeguarding": "Safeguarding",
    "harm": "Harm from care",
    "discrimination": "Discrimination",
    "legal": "Legal action",
}
FLAGS = URGENT | {"reply-wanted": "Asks for a reply", "suggestion": "Suggestion"}

_UNWELCOME = "complaint", "complaints", "concern", "concerns", "negative", "neg"
_WELCOME = "praise", "compliment", "compliments", "positive", "pos", "good", "satisfied"


def reason(status: str) -> str:
    """Why a comment has no label."""
    return _REASONS.get(status, status.replace("-", " ").capitalize())


def positive_label(labels: list[str], asked: str | None) -> str:
    if not labels:
        raise InputError("A report follows a label, and this graph has none: train with --label.")
    known = {key(label): label for label in labels}
    if asked is None:
        return next((known[name] for name in _UNWELCOME if name in known), labels[0])
    if key(asked) not in known:
        raise InputError(
            f"The graph has no label '{asked}': give --positive {' or '.join(labels)}."
        )
    return known[key(asked)]


def is_welcome(label: str) -> bool:
    """Whether more of this label is better."""
    return key(label) in _WELCOME
