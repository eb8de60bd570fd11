"""What grammar did to some tokens, in plain words."""

from graphnlp.text.markers import Marker
from graphnlp.text.tokens import (
    AS_BLAME,
    AS_PRAISE,
    CONCEDED,
    DISTANT,
    IN_MARKER,
    MARKER_SHIFT,
    NEGATED,
    OPINION,
    REVERSED,
    Tokens,
)

_CHANGES = {
    **dict.fromkeys(
        [Marker.NOT, Marker.NEGATOR, Marker.STRONG_NEGATOR, Marker.DENIAL], "negated by"
    ),
    **dict.fromkeys([Marker.REMEDY, Marker.GONE], "undone by"),
    **dict.fromkeys([Marker.WISH, Marker.CONDITIONAL], "only wished for, by"),
    **dict.fromkeys([Marker.LOST, Marker.PAST], "put in the past by"),
    **dict.fromkeys([Marker.EXPECTATION, Marker.OPINION], "only expected, by"),
    **dict.fromkeys([Marker.EXCEPTION, Marker.CONCESSION], "played down by"),
    Marker.HEARSAY: "someone else's opinion, by",
    Marker.SARCASM: "taken as sarcasm, by",
}


def grammar_note(tokens: Tokens, first: int, last: int) -> str:
    """Such as "negated by 'hardly'"; or "" if grammar left these tokens alone."""
    flags, causes, notes = tokens.flags, tokens.causes, []
    for i in range(first, last + 1):
        cause = 0 if causes is None else int(causes[i])
        change = _CHANGES.get(flags[cause] >> MARKER_SHIFT) if cause else None
        if change and flags[i] & (REVERSED | DISTANT | NEGATED | CONCEDED) and cause != i:
            notes.append(f"{change} '{_marker_at(tokens, cause)}'")
        elif cause == i and flags[i] & (AS_PRAISE | AS_BLAME):
            if not (flags[first : last + 1] & REVERSED).any():
                notes.append(f"read as {'praise' if flags[i] & AS_PRAISE else 'blame'}")
        elif flags[i] & CONCEDED and flags[i] & OPINION:
            notes.append("played down by a later 'but'")
    return "; ".join(dict.fromkeys(notes))


def _marker_at(tokens: Tokens, first: int) -> str:
    last = first
    while tokens.flags[last + 1] & IN_MARKER and not tokens.flags[last + 1] >> MARKER_SHIFT:
        last += 1
    return " ".join(tokens.typed(first, last).lower().split())
