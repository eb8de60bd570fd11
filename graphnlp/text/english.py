"""The closed classes of English words that cleaning and scoring treat specially."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEGATORS = _words(
    "not no never nothing none nobody nowhere neither nor without hardly barely scarcely lack"
)
CONTRASTS = _words("but however yet")
CONJUNCTIONS = _words("although though whereas except")
"""These open a clause, as contrasts do, but do not play down what came before."""

STOP_WORDS = _words(
    """
    a an the this that these those some any each such
    i me my mine myself we us our ours ourselves you your yours yourself yourselves
    he him his himself she her hers herself it its itself they them their theirs themselves
    who whom whose which what when where why how there here
    am is are was were be been being have has had having do does did doing
    will would shall should can could may might
    about after as at before by during for from in into of on onto over through to under upon with
    and or but if so than then because while also just too very yet however
    """
)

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
