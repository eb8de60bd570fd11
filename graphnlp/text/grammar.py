"""What grammar does to each word of an opinion. docs/explanation/text.md has the rules.

Each rule starts from a marker, and gives roles to the tokens around it. A role multiplies a
weight, so a verdict is still a sum over matches.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from graphnlp._plumbing.arrays import Ints
from graphnlp._plumbing.intrinsics import unsigned
from graphnlp._plumbing.jit import inline, kernel
from graphnlp.text.markers import Marker, Markers
from graphnlp.text.tokens import (
    AND,
    AS_BLAME,
    AS_PRAISE,
    BOUNDARY,
    CONCEDED,
    CONJUNCTION,
    CONTRAST,
    DISTANT,
    ENDS_CLAUSE,
    IN_MARKER,
    MARK,
    MARKER_SHIFT,
    MUTED,
    NEGATED,
    NEGATIVE,
    NEGATOR,
    NUMBER,
    OPINION,
    POSITIVE,
    REVERSED,
    SPENT,
    STOP_WORD,
    Tokens,
)

_ENDS_PART = ENDS_CLAUSE | AND
_REACH, _LONG_REACH = 5, 24
"""How many tokens a negator covers; and how many after "think", or any other rule."""
_NEGATED_REACH, _GAP = 5, 3


def parser_for(markers: Markers, opinions: Ints) -> Callable[[Tokens], Tokens]:
    """What flags tokens in place, for a graph with these markers and these forms' opinions."""
    opinions = np.append(POSITIVE * (opinions > 0) + NEGATIVE * (opinions < 0), 0).astype(np.int32)

    def parse(tokens: Tokens) -> Tokens:
        starts, causes = markers.flag(tokens), np.zeros(len(tokens), np.int32)
        _prepare(tokens.forms, opinions, tokens.flags)
        _apply(tokens.flags, tokens.forms, tokens.offsets, starts, markers.asking, causes)
        return replace(tokens, causes=causes)

    return parse


@kernel
def _prepare(forms: Ints, opinions: Ints, flags: Ints) -> None:
    """Flag the opinions, and what comes before its sentence's "but"."""
    conceded, unlisted = 0, len(opinions) - 1
    for back in range(len(forms)):
        i = unsigned(len(forms) - 1 - back)
        flag, opinion = flags[i], opinions[unsigned(min(forms[i], unlisted))]
        # The shift drops the opinion. A product would be compiled to a branch.
        opinion >>= 16 * (flag & (STOP_WORD | NEGATOR | MARK) != 0)
        conceded *= flag & (BOUNDARY | CONTRAST) == 0
        flags[i] = flag | conceded | opinion
        conceded |= CONCEDED * (flag & CONTRAST != 0)


@kernel
def _apply(
    flags: Ints, forms: Ints, offsets: Ints, starts: Ints, asking: Ints, causes: Ints
) -> None:
    """Three rounds, since a marker acts on what those of the round before have left."""
    for at in starts:
        _read_idiom(flags, causes, at)
    for at in starts:
        _negate(flags, causes, at)
    text = 0
    for at in starts:
        while offsets[text + 1] <= at:
            text += 1
        _frame(flags, causes, at, offsets[text], offsets[text + 1])
        _answer(flags, causes, at, offsets[text], forms, asking)


@inline
def _read_idiom(flags: Ints, causes: Ints, at: int) -> None:
    marker, stop = _class(flags, at), _marker_stop(flags, at)
    if marker == Marker.IDENTITY:
        article = flags[at - 1] & STOP_WORD != 0  # "a" or "an" would give the word away
        _give(flags, causes, at - article, stop, MUTED, at)
    elif marker == Marker.ORDINARY:
        if _any(flags, at, stop, NEGATOR):
            _give(flags, causes, at, stop, SPENT, 0)
    elif Marker.PRAISE <= marker <= Marker.SARCASM:
        scored = Marker.GOOD_SCORE <= marker <= Marker.BAD_SCORE
        if scored and (_class(flags, stop) == Marker.MEASURE or _measured(flags, at)):
            return
        if marker == Marker.SARCASM:
            _reverse(flags, causes, _start(flags, at, BOUNDARY), _stop(flags, stop, BOUNDARY), at)
        for i in range(at, stop):
            flags[i] &= ~(OPINION | REVERSED | NUMBER)
        _give(flags, causes, at + 1, stop, SPENT, at)
        good = marker == Marker.PRAISE or marker == Marker.GOOD_SCORE
        _stand_in(flags, causes, at, AS_PRAISE | POSITIVE if good else AS_BLAME | NEGATIVE)
        return
    if marker >= Marker.ORDINARY or marker == Marker.BELIEF:
        for i in range(at, stop):
            flags[i] &= ~OPINION


@inline
def _negate(flags: Ints, causes: Ints, at: int) -> None:
    marker, first = _class(flags, at), _marker_stop(flags, at)
    if marker == Marker.GONE:
        start = _start(flags, at, _ENDS_PART)
        if _any(flags, start, at, OPINION):
            _flip(flags, causes, start, first, at)
    elif marker == Marker.REMEDY:
        stop = min(_stop(flags, first, _ENDS_PART), first + _GAP)
        if _any(flags, first, stop, NEGATIVE) and not flags[at] & NEGATED:
            _flip(flags, causes, at, stop, at)
            _stand_in(flags, causes, at, AS_PRAISE)
    elif _is_negator(marker) and not causes[at]:
        stop = _scope_stop(flags, first)
        start, end = _start(flags, at, _ENDS_PART), _stop(flags, stop, _ENDS_PART)
        if _has(flags, first, stop, Marker.IMPROVEMENT) or _class(flags, first) == Marker.WISH:
            _give(flags, causes, first, stop, SPENT, at)  # "nothing could be better"
            _stand_in(flags, causes, at, AS_PRAISE)
        elif marker == Marker.STRONG_NEGATOR and _has(flags, first, end, Marker.EMPHASIS):
            for i in range(at, end):  # "could not have been more helpful"
                flags[i] |= 0 if flags[i] & OPINION else SPENT
        elif stop > first and flags[stop - 1] & NEGATIVE and _denies(flags, at, stop, end):
            _flip(flags, causes, at, stop, at)
            _spend(flags, start, end + 1, OPINION | NEGATOR)
            _stand_in(flags, causes, at, AS_PRAISE | CONCEDED)
        elif stop > first and flags[stop - 1] & POSITIVE:
            _reverse(flags, causes, first, stop, at)
            _set_apart(flags, causes, at, max(stop, first + _NEGATED_REACH))
            believed = _has(flags, first, stop, Marker.BELIEF)
            _spend(flags, start, stop, OPINION | NEGATOR | (0 if believed else NEGATED))
            _stand_in(flags, causes, at, 0 if flags[at] & NEGATOR else AS_BLAME)
        elif _any(flags, at, first, NEGATOR):
            _set_apart(flags, causes, at, first + _NEGATED_REACH)


@inline
def _scope_stop(flags: Ints, first: int) -> int:
    """A negator covers its clause up to the first opinion, or run of opinions.

    After "think" or "say" it goes on into the next clause, and over any aside.
    """
    i, room, believed, last_opinion = first, _REACH, False, 0
    while room > 0 and i < first + _LONG_REACH and not flags[i] & (BOUNDARY | CONTRAST):
        marker = _class(flags, i)
        if flags[i] & MARK and not last_opinion:
            i = _stop(flags, i + 1, MARK)
            if flags[i] & BOUNDARY or not (believed or _awaits_verb(flags, first)):
                return _stop(flags, first, MARK)
        elif flags[i] & _ENDS_PART and not (believed and flags[i] & AND and not last_opinion):
            break
        elif flags[i] & OPINION:
            if last_opinion and not flags[i] & flags[last_opinion] & OPINION:
                break
            last_opinion = i
        elif last_opinion and (i > last_opinion + _GAP or marker == Marker.SUBJECT):
            break
        elif marker == Marker.BELIEF:
            room, believed = _LONG_REACH, True
        elif (
            (marker == Marker.SCOPE_END and not believed)
            or (_is_negator(marker) and i > first)
            or (marker == Marker.SUBJECT and i == first and not _awaits_verb(flags, first))
        ):
            break
        room -= not flags[i] & (STOP_WORD | MARK)
        i += 1
    return last_opinion + 1 if last_opinion else i


@inline
def _denies(flags: Ints, at: int, stop: int, end: int) -> bool:
    """Whether a negator says that the blame ending at `stop` did not happen.

    Complaints are full of both, so it must be close, and no order such as "Not be so rude".
    """
    first, between = _marker_stop(flags, at), 0
    for i in range(first, stop):
        between += not flags[i] & (STOP_WORD | OPINION | IN_MARKER | MARK)
    subject = at == _start(flags, at, _ENDS_PART) and _class(flags, at) != Marker.NOT
    if subject or _any(flags, first, stop, MARK) or _has(flags, first, stop, Marker.BELIEF):
        return True
    if _class(flags, at) == Marker.NOT and not _awaits_verb(flags, first):
        return between == 0 and stop == end
    return between <= 1


@inline
def _awaits_verb(flags: Ints, first: int) -> bool:
    """Whether the negator before `first` follows a word such as "did" or "was"."""
    return bool(flags[first - 2] & STOP_WORD)


@inline
def _frame(flags: Ints, causes: Ints, at: int, text_start: int, text_stop: int) -> None:
    """What is wished for, past, heard, expected or excepted is not the writer's verdict."""
    marker, first = _class(flags, at), _marker_stop(flags, at)
    if not Marker.WISH <= marker <= Marker.CONCESSION or (
        flags[at] & SPENT and marker <= Marker.CONDITIONAL
    ):
        return
    start, stop = _start(flags, at, ENDS_CLAUSE), _frame_stop(flags, first, marker)
    if marker <= Marker.CONDITIONAL:
        _wish(flags, causes, at, start, stop)
        return
    if marker >= Marker.EXCEPTION or _any(flags, start, at, AND):
        start = at
    if marker <= Marker.HEARSAY and stop == first and not flags[stop] & BOUNDARY:
        stop = _frame_stop(flags, first + 1, marker)  # "At first, they were kind"
    later = _stop(flags, stop, BOUNDARY)
    if later == stop and stop + 1 < text_stop and marker < Marker.OPINION:
        later = _stop(flags, stop + 1, BOUNDARY)
    earlier = _any(flags, _start(flags, at, BOUNDARY), start, OPINION)
    turned = _any(flags, stop, later, CONTRAST | CONJUNCTION) or _has(
        flags, stop, later, Marker.TURN
    )
    if marker == Marker.OPINION:
        outweighed = turned
    elif marker >= Marker.EXCEPTION:
        outweighed = earlier or _any(flags, stop, later, OPINION)
    else:
        outweighed = turned or earlier or _any(flags, stop, later, OPINION)
    if marker == Marker.CONCESSION and earlier:
        if not _has(flags, at, stop, Marker.TURN):
            _give(flags, causes, start, stop, CONCEDED, at)
    elif outweighed:
        _give(flags, causes, start, stop, DISTANT, at)
        for edge in (start - 1, stop, _stop(flags, stop, CONTRAST | CONJUNCTION)):
            flags[edge] |= SPENT if flags[edge] & ENDS_CLAUSE else 0
        if earlier and marker < Marker.OPINION:
            for i in range(_start(flags, at, BOUNDARY), start):
                flags[i] &= ~CONCEDED
    elif marker == Marker.LOST and _any(flags, first, stop, OPINION):
        _flip(flags, causes, start, stop, at)


@inline
def _frame_stop(flags: Ints, first: int, marker: int) -> int:
    """The end of the clause, or where a new one starts without a comma."""
    stop, opined = _stop(flags, first, ENDS_CLAUSE), False
    for i in range(first, stop):
        found = _class(flags, i)
        new_subject = found == Marker.SUBJECT or (flags[i] & AND and not flags[i + 1] & OPINION)
        if found == Marker.TURN or found >= Marker.DENIAL:
            return i
        if opined and new_subject and marker > Marker.CONDITIONAL and not flags[i + 1] & MARK:
            return i
        opined = opined or flags[i] & OPINION != 0
    return stop


@inline
def _wish(flags: Ints, causes: Ints, at: int, start: int, stop: int) -> None:
    """The good that is wished for is missing, and the bad that is wished away is there."""
    if _class(flags, at) == Marker.CONDITIONAL:
        if flags[at] & (NEGATED | DISTANT) or _any(flags, start, stop, REVERSED):
            return
        if not _any(flags, start, stop, POSITIVE):
            _give(flags, causes, at, stop, DISTANT if _any(flags, at, stop, NEGATIVE) else 0, 0)
            return
    for i in range(start, stop):
        flags[i] &= ~(REVERSED | AS_PRAISE)
    _reverse(flags, causes, start, stop, at)
    _stand_in(flags, causes, at, AS_BLAME)


@inline
def _answer(flags: Ints, causes: Ints, at: int, text_start: int, forms: Ints, asking: Ints) -> None:
    """A clause that says only yes or no, such as "but it was not", is about the one before."""
    marker, stop = _class(flags, at), _marker_stop(flags, at)
    negator = _is_negator(marker)
    if not (negator or marker >= Marker.DENIAL) or flags[at] & SPENT:
        return
    start = at if flags[at] & AND else _start(flags, at, _ENDS_PART)
    if negator or stop == at + 1:
        stop = _stop(flags, stop, _ENDS_PART)
        if not _is_bare(flags, start, stop):
            return
    end = start
    while end > text_start and flags[end - 1] & (_ENDS_PART):
        end -= 1
    if end <= text_start:
        return
    asked = forms[end] == asking[0] or forms[end] == asking[1]
    before = _start(flags, end, BOUNDARY if forms[end] == asking[0] else ENDS_CLAUSE)
    if not _any(flags, before, end, OPINION):
        before = _start(flags, end, BOUNDARY | CONTRAST)
    opined = _any(flags, before, end, OPINION)
    lone = negator and not _any(flags, start, at, STOP_WORD)
    if not asked and (lone or not opined):
        return
    for i in range(before, end):
        flags[i] &= ~(DISTANT | CONCEDED)
        if Marker.WISH <= _class(flags, causes[i]) <= Marker.LOST:
            flags[i] &= ~(REVERSED | AS_BLAME)
        if not flags[i] & OPINION and (opined or flags[i] & STOP_WORD):
            flags[i] |= SPENT
        elif marker != Marker.AGREEMENT:
            flags[i] ^= REVERSED
            causes[i] = at
    _give(flags, causes, end, stop + 1, SPENT, 0)
    if marker != Marker.AGREEMENT:
        stand_in = AS_PRAISE if _any(flags, before, end, NEGATIVE) else AS_BLAME
        _stand_in(flags, causes, at, stand_in)


@inline
def _is_bare(flags: Ints, start: int, stop: int) -> bool:
    for i in range(start, stop):
        marker = _class(flags, i)
        empty = marker == Marker.FILLER or marker == Marker.TURN or marker >= Marker.NOT
        inside = flags[i] & IN_MARKER and not marker
        if not (flags[i] & STOP_WORD or empty or inside):
            return False
    return True


@inline
def _flip(flags: Ints, causes: Ints, start: int, stop: int, cause: int) -> None:
    """Each opinion counts the other way, and the words that say so count for little."""
    for i in range(start, stop):
        flags[i] = flags[i] ^ REVERSED if flags[i] & OPINION else flags[i] | SPENT
        if flags[i] & OPINION or not _is_negator(_class(flags, i)):
            causes[i] = cause


@inline
def _spend(flags: Ints, start: int, stop: int, spared: int) -> None:
    for i in range(start, stop):
        flags[i] |= 0 if flags[i] & spared else SPENT


@inline
def _set_apart(flags: Ints, causes: Ints, at: int, stop: int) -> None:
    """Negated words that hold no opinion have nodes of their own."""
    first = _marker_stop(flags, at)
    for i in range(first, min(_stop(flags, first, ENDS_CLAUSE), stop)):
        if not flags[i] & (NEGATOR | REVERSED | AS_PRAISE | AS_BLAME):
            flags[i] |= NEGATED
            causes[i] = 0 if _class(flags, i) >= Marker.NOT else at


@inline
def _stand_in(flags: Ints, causes: Ints, at: int, meaning: int) -> None:
    """Weigh a marker as one plain word of praise or of blame."""
    flags[at] = flags[at] & ~(SPENT | NEGATED | AS_PRAISE | AS_BLAME) | meaning
    causes[at] = at


@inline
def _is_negator(marker: int) -> bool:
    return Marker.NOT <= marker <= Marker.STRONG_NEGATOR


@inline
def _reverse(flags: Ints, causes: Ints, start: int, stop: int, cause: int) -> None:
    """Each word of praise counts the other way."""
    for i in range(start, stop):
        if flags[i] & POSITIVE:
            flags[i] |= REVERSED
            causes[i] = cause


@inline
def _give(flags: Ints, causes: Ints, start: int, stop: int, role: int, cause: int) -> None:
    for i in range(start, stop):
        flags[i] |= role
        causes[i] = causes[i] if causes[i] else cause


@inline
def _measured(flags: Ints, at: int) -> bool:
    return _has(flags, max(_start(flags, at, BOUNDARY), at - 5), at, Marker.MEASURE)


@inline
def _class(flags: Ints, i: int) -> int:
    return int(flags[i] >> MARKER_SHIFT)


@inline
def _marker_stop(flags: Ints, at: int) -> int:
    stop = at + 1
    while flags[stop] & IN_MARKER and not _class(flags, stop):
        stop += 1
    return stop


@inline
def _start(flags: Ints, at: int, breaks: int) -> int:
    """The token after the last of these breaks before `at`."""
    start = at + 0
    while not flags[start - 1] & (breaks | BOUNDARY) and start > at - _LONG_REACH:
        start -= 1
    return start


@inline
def _stop(flags: Ints, first: int, breaks: int) -> int:
    """The next of these breaks."""
    stop = first + 0
    while not flags[stop] & (breaks | BOUNDARY) and stop < first + _LONG_REACH:
        stop += 1
    return stop


@inline
def _any(flags: Ints, start: int, stop: int, wanted: int) -> bool:
    found = 0
    for i in range(start, stop):
        found |= flags[i]
    return found & wanted != 0


@inline
def _has(flags: Ints, start: int, stop: int, marker: int) -> bool:
    found = False
    for i in range(start, stop):
        found |= _class(flags, i) == marker
    return found
