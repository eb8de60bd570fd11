"""The kinds of question that surveys ask, told from their wording."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from graphnlp.errors import InputError

KINDS = {
    "good": "what was good",
    "better": "what could be better",
    "why": "why that score",
    "else": "anything else",
}
NO_KIND = "none"
EVERY_QUESTION = "*"
Kinds = str | Iterable[str] | Mapping[str, str] | None
"""One kind for every question; or some questions' kinds, as a mapping or as QUESTION=KIND."""

_FAULT = r"""
    improv\w* | better | differently | chang(e|es|ed) | suggest\w* | recommendations? | dislik\w*
    | least | wors[et] | wrong | bad(ly)? | poor(ly)? | negatives? | weak\w* | cons | downsides?
    | dissatisf\w* | unhappy | disappoint\w* | frustrat\w* | annoy\w* | upset | complain\w*
    | concerns? | problems? | unhelpful | fix | work\ on | stop\ doing | missing | lacking
    | (fall|fell|fallen)\ short | let\ you\ down | more\ (could|can) | (done|do)\ more | wish
    | (not|\w+n\ t|didnt|wasnt|werent|less)\ (\w+\ ){0,3}
      (good|well|like|enjoy|happy|work|helpful|right|great|satisfied)
"""
_MERIT = r"""
    good | well | best | great | lik(e|ed|es) | lov(e|ed) | enjoy\w* | positives? | pros | right
    | appreciat\w* | valued? | pleased | impress\w* | helpful | useful | helped | highlights?
    | strengths? | compliment\w* | praise | thank | recogni[sz]e | satisfied | happy | keep\ doing
    | (stood|stand)\ out | above\ and\ beyond | exceptional | outstanding | excellent
"""
_PATTERNS = {
    "why": r"""
        why | reasons?
        | (explain|about|for|behind)\ (\w+\ ){0,2}(score|rating|answer|response|choice)
        | (made|makes)\ you\ (say|give|choose) | how\ (was|were|did) | describe
        | (about|of)\ your\ (\w+\ )?(experience|visit|stay|care)
    """,
    "else": r"""
        else
        | (other|further|additional|final|any|general|more)\ (comments?|feedback|thoughts|remarks)
        | anything\ (more|further) | to\ add
    """,
    "better": _FAULT,
    "good": _MERIT,
    "no opinion": r"(would|d)\ (you\ )?like\ to | thank\ you\ for | as\ well",
}


@lru_cache(1024)
def kind_of(question: str) -> str | None:
    """One that asks for both praise and blame is of the kind that asks why."""
    words = _compiled("no opinion").sub("to", plain_question(question))
    fault = _compiled("better").search(words)
    merit = _compiled("good").search(_compiled("better").sub("", words))
    if fault and merit and re.search(r"\b(and|or)\b", words):
        return "why"
    if fault:
        return "better"
    asks_why = _compiled("why").search(words)
    if merit and not (asks_why and re.search(r"\b(how|score|rating|answer)\b", words)):
        return "good"
    return "else" if _compiled("else").search(words) else "why" if asks_why else None


@lru_cache(1024)
def plain_question(question: str) -> str:
    """What is left of it without case or punctuation."""
    return " ".join("".join(c if c.isalnum() else " " for c in question.casefold()).split())


def kinds_given(kinds: Kinds) -> dict[str, str]:
    """By plain question, or `EVERY_QUESTION`."""
    if isinstance(kinds, Mapping):
        rules = list(kinds.items())
    else:
        listed = [kinds] if isinstance(kinds, str) else kinds or ()
        rules = [rule.rpartition("=")[::2] for rule in listed]
    given = {plain_question(q) or EVERY_QUESTION: kind.strip().casefold() for q, kind in rules}
    if set(given.values()) - {*KINDS, NO_KIND}:
        raise InputError(
            f"Give --kind one of {', '.join(KINDS)} or {NO_KIND}; "
            "or for one question, QUESTION=KIND."
        )
    return given


def kind_given(question: str, given: Mapping[str, str]) -> str | None:
    return given.get(plain_question(question)) or given.get(EVERY_QUESTION)


@cache
def _compiled(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b({_PATTERNS[name]})\b", re.VERBOSE)
