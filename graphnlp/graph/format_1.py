"""Reading the JSON of a format 1 graph. Its arrays need no change, and it has no grammar."""

from typing import Any

from graphnlp.tables.values import blaming_label


def upgraded_header(fields: dict[str, Any]) -> dict[str, Any]:
    if "followed" not in fields:
        labels = list(fields["totals"])
        fields["followed"] = blaming_label(labels) or next(iter(labels), "")
        for head in fields["heads"]:
            head["thresholds"] = head.pop("hurdles")
            if head["kind"] == "label":
                head["lean"] = [0.0] * len(head["lean"])
    return fields


def upgraded_lesson(fields: dict[str, Any]) -> dict[str, Any]:
    if "telling" in fields:
        fields["phrases"] = fields.pop("telling")
    return fields
