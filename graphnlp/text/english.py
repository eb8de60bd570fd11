"""How English is written: numbers, titles, placeholders and contractions."""

from functools import cache

from graphnlp.text.word_lists import shipped


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOP_WORDS, NEGATORS = (frozenset(shipped("english")[name]) for name in ("stop word", "negator"))

NUMBERS = _words(
    """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred thousand million first second third fourth fifth sixth seventh eighth ninth tenth
    half once twice dozen
    """
)

TITLES = _words("dr drs mr mrs ms prof eg ie vs approx")
"""A full stop after one of these does not end the sentence."""

PLACEHOLDERS = (
    "did not answer",
    "not answered",
    "left blank",
    "no comment",
    "no comments",
    "no comment given",
    "open-ended response",
    "n/a",
    "not applicable",
)

_AUXILIARIES = "is are was were do does did has have had could would should must might need"
CONTRACTIONS = {
    **{f"{verb}nt": (verb, "not") for verb in _AUXILIARIES.split()},
    # What is left of "wasn't" when its apostrophe has become a space. A haven and a don are words.
    **{f"{verb}n": (verb, "not") for verb in _AUXILIARIES.split() if verb not in ("have", "do")},
    "cant": ("can", "not"),
    "cannot": ("can", "not"),
    "wont": ("will", "not"),
    "shant": ("shall", "not"),
    "aint": ("is", "not"),
    "nt": ("not",),
}
CLITICS = {"ll": "will", "re": "are", "ve": "have", "m": "am", "d": "would"}


def uncontracted(word: str) -> tuple[str, ...]:
    """The words that a lower-case word stands for, however its apostrophe was typed."""
    head, apostrophe, clitic = word.rpartition("'")
    if apostrophe and clitic in CLITICS:
        return *uncontracted(head), CLITICS[clitic]
    bare = word.replace("'", "")
    return CONTRACTIONS.get(bare, (bare,))


def is_medicine(word: str) -> bool:
    endings, names = _medicines()
    return word.endswith(endings) or word in names


@cache
def _medicines() -> tuple[tuple[str, ...], frozenset[str]]:
    return tuple(shipped("medicines")["ending"]), frozenset(shipped("medicines")["name"])
