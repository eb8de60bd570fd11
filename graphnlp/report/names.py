"""Which words of a comment may be names: those not known to be ordinary where they stand."""

import re
from collections.abc import Iterator

from graphnlp.report.words import Kind, Word
from graphnlp.text.english import NEGATORS, STOP_WORDS

_TITLES = {"dr", "drs", "mr", "mrs", "ms", "mx", "prof", "rev", "sr"}
_ROLES = _TITLES | set(
    """doctor doctors doc professor miss mister sir dame nurse nurses sister matron midwife midwives
    consultant surgeon physio paramedic paramedics hca gp dentist pharmacist therapist receptionist
    porter driver carer""".split()  # noqa: SIM905
)
_INTRODUCTIONS = set(
    """called named thanks especially dear regards husband wife partner son daughter mum mother dad
    father brother friend""".split()  # noqa: SIM905
)
PLACES = set(
    """hospital clinic unit centre center department dept service services team surgery practice
    suite""".split()  # noqa: SIM905
)
_PARTICLES = {"al", "bin", "da", "de", "del", "der", "di", "el", "la", "le", "van", "von"}
_NOT_NAMES = STOP_WORDS | NEGATORS | _ROLES | PLACES
_AUXILIARIES = {"may", "will"}
_ALSO_SURNAMES = {"He", "Do", "So", "An", "To"}
_DETERMINERS = {"the", "a", "an", "my", "our", "his", "her", "their", "your", "no", "any", "of"}
_MONTHS = {"march", "april", "may", "june", "august"}
_BEFORE_MONTHS = {"in", "since", "until", "last", "next", "this", "early", "late", "mid", "of"}
_BEFORE_PEOPLE = {"by", "saw", "told", "asked", "met"}
_PREDICATES = {"was", "were", "is", "has", "had", "who"}
_LONGEST_LIST = 6

_AFTER_TITLE = re.compile(r"\.?\s{0,3}[-–—:_]?\s{0,3}")
_AFTER_ROLE = re.compile(r"\s{0,3}")
_WITHIN_NAME = re.compile(r" {0,2}|-")
_WITHIN_SENTENCE = re.compile(r"[^.!?\n]*")


def names_among(words: list[Word]) -> set[int]:
    """The places of the words to hide."""
    named = set(_after_titles(words))
    named.update(at for at, word in enumerate(words) if word.kind and _stands_as_name(words, at))
    for at in sorted(named):
        for step in 1, -1:
            named.update(_rest_of_name(words, at, step), _listed_beside(words, at, step))
    repeated = {words[at].form for at in named if len(words[at].form) > 2}
    return named | {at for at, word in enumerate(words) if word.form in repeated}


def _stands_as_name(words: list[Word], at: int) -> bool:
    word = words[at]
    joined = at > 0 and _WITHIN_SENTENCE.fullmatch(word.gap)
    before = words[at - 1].form if joined else ""
    if word.form in _MONTHS and before in _BEFORE_MONTHS:
        return False
    if word.kind == Kind.UNKNOWN:
        return True
    if word.typed.istitle() and (joined or word.kind == Kind.GIVEN_NAME):
        return True
    if word.kind < Kind.SURNAME or before in _DETERMINERS:
        return False
    subject = _is_subject([each.form for each in words[at + 1 : at + 4]])
    if word.kind == Kind.SURNAME:
        return subject and not joined
    thanked = "thank" in "".join(each.form for each in words[max(at - 3, 0) : at])
    return subject or thanked or before in _INTRODUCTIONS or before in _BEFORE_PEOPLE


def _is_subject(after: list[str]) -> bool:
    """By the words after it, as in "Bill was" and "Bill the porter was"."""
    if len(after) == 3 and after[0] == "the" and after[1] in _ROLES:
        after = after[2:]
    return bool(after) and after[0] in _PREDICATES


def _after_titles(words: list[Word]) -> Iterator[int]:
    """As in "nurse grace", "Dr I Quill" and "Drs Good and Reed"."""
    for at, title in enumerate(words[:-1]):
        if title.form not in _ROLES:
            continue
        formal, first = title.form in _TITLES and title.typed != "MS", at + 1
        if not (_AFTER_TITLE if formal else _AFTER_ROLE).fullmatch(words[first].gap):
            continue
        last = first
        while last + 1 < len(words) and _leads_a_name(words[last], words[last + 1]):
            last += 1
        word = words[last]
        opens_sentence = last > first and "." in word.gap
        if _could_be_name(word) or (formal and word.typed in _ALSO_SURNAMES and not opens_sentence):
            yield from range(first, last + 1)
            if title.form.endswith("s") and title.form not in ("mrs", "ms", "miss"):
                yield from _listed_after(words, last)
        elif formal:
            initials = range(first, last + (len(word.form) == 1))
            yield from (each for each in initials if words[each].form not in ("a", "i"))


def _listed_after(words: list[Word], last: int) -> Iterator[int]:
    for at in range(last + 1, len(words)):
        if words[at].form != "and":
            listed = words[at - 1].form == "and" or words[at].gap.strip() in (",", "&", "/")
            if not (listed and _could_be_name(words[at])):
                return
            yield at


def _listed_beside(words: list[Word], at: int, step: int) -> Iterator[int]:
    """The given names in a list with a name, as in "joy, faith and Priya"."""
    for near in range(at + step, len(words) if step > 0 else -1, step)[:_LONGEST_LIST]:
        if words[near].kind == Kind.GIVEN_NAME:
            yield near
        elif words[near].form != "and":
            return


def _rest_of_name(words: list[Word], at: int, step: int) -> Iterator[int]:
    """The words on one side of a name that belong to it, as in "Priya Long" and "J. Okafor"."""
    for near in range(at + step, at + 4 * step, step):
        if not 0 <= near < len(words):
            return
        word, left, right = words[near], *(words[f(near, near - step)] for f in (min, max))
        gap = right.gap.removeprefix(".") if len(left.form) == 1 else right.gap
        if not _WITHIN_NAME.fullmatch(gap) or word.form in _ROLES:
            return
        initial = len(word.form) == 1 and word.typed.isupper() and word.form not in "ai"
        capitals = step > 0 and word.typed.istitle() and left.typed.istitle()
        alike = word.kind >= Kind.SURNAME and word.typed.islower() == words[at].typed.islower()
        alike = alike and _could_be_name(word) and (step > 0 or word.form not in _INTRODUCTIONS)
        if not (initial or alike or word.form in _PARTICLES or (capitals and _could_be_name(word))):
            return
        yield near


def _leads_a_name(word: Word, following: Word) -> bool:
    leads = len(word.form) == 1 or word.form in _PARTICLES
    return leads and bool(_AFTER_TITLE.fullmatch(following.gap))


def _could_be_name(word: Word) -> bool:
    if word.typed.istitle():
        return word.form in _AUXILIARIES or word.form not in _NOT_NAMES
    return word.kind >= Kind.SURNAME and word.form not in _NOT_NAMES
