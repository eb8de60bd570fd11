"""The phrases that rose in the latest period by more than chance allows."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pandas as pd
from scipy.special import bdtrc

from graphnlp._plumbing.arrays import Ints
from graphnlp.report.masking import PLACEHOLDER, Masker
from graphnlp.text.reader import Reader
from graphnlp.text.settings import TextSettings
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import MARK, NEGATOR, Tokens
from graphnlp.text.vocabulary import Vocabulary

_FALSE_DISCOVERIES = 0.01
_LONGEST = 3
_FEWEST = 5
_LEAST_RISE = 1.5
_MOST_SHOWN = 10
_MOST_MASKED, _MOSTLY = 100, 0.8
_SAME_STORY = 0.6
"""A phrase is left out if this share of its comments are those of a stronger phrase."""


@dataclass(frozen=True)
class Rise:
    phrase: str
    now: list[int]
    """The indices of the latest period's comments that hold the phrase."""
    before: list[int]


def rising_phrases(
    now: "pd.Series[str]",
    before: "pd.Series[str]",
    settings: TextSettings,
    masker: Masker,
    *,
    least: int,
) -> list[Rise]:
    """The surest first. Each is in `least` or more of the comments `now`, and survives masking."""
    texts = pd.concat([now, before])
    reader = Reader(replace(settings, synonyms={}), Vocabulary())
    tokens = reader.read(Texts.of(texts.tolist()))
    owners = np.arange(len(texts)).repeat(np.diff(tokens.offsets))
    uses = pd.concat(_uses(tokens, owners, max(least, _FEWEST)), ignore_index=True)
    uses["now"] = uses["text"] < len(now)
    counts = uses.groupby(["length", "phrase"])["now"].agg(k="sum", n="size")
    counts = counts[counts["n"] >= max(least, _FEWEST)]
    if counts.empty:
        return []

    word_share = float((owners[tokens.is_content] < len(now)).mean())
    # By their share of the words, if that is kinder to chance: longer comments hold more of all.
    k, n = counts["k"], counts["n"]
    counts["p"] = bdtrc(k - 1, n, max(len(now) / len(texts), word_share))
    large = (k >= max(least, _FEWEST)) & (k / len(now) >= _LEAST_RISE * (n - k) / len(before))
    found = counts[large & _discoveries(counts["p"])]
    ranked = found.sort_values(["p", "length"], ascending=[True, False]).index
    by_phrase = uses.join(found[[]], on=["length", "phrase"], how="inner").groupby(
        ["length", "phrase"]
    )
    rises = (_rise(by_phrase.get_group(name), tokens, texts.index) for name in ranked)
    return _distinct(rises, lambda rise: _is_ordinary(rise, now, masker))


def _discoveries(p: "pd.Series[float]") -> "pd.Series[bool]":
    """By the Benjamini-Hochberg procedure."""
    return p <= p[p <= _FALSE_DISCOVERIES * p.rank(method="max") / len(p)].max()


def _uses(tokens: Tokens, owners: Ints, least: int) -> Iterator[pd.DataFrame]:
    """For each length, the first use of each phrase in each text. None ends in a stop word."""
    words, unbroken = tokens.words.astype(np.int64), ~tokens.are(MARK)
    starts = np.flatnonzero(tokens.is_content)
    phrases = np.zeros(len(starts), np.int64)
    for step in range(_LONGEST):
        phrases = pd.factorize(phrases * (words.max() + 1) + words[starts + step])[0]
        alive = unbroken[starts + step] & (np.bincount(phrases)[phrases] >= least)
        starts, phrases = starts[alive], phrases[alive]
        whole = (tokens.is_content & ~tokens.are(NEGATOR))[starts + step]
        uses = {"phrase": phrases, "text": owners[starts], "start": starts, "length": step + 1}
        yield pd.DataFrame(uses)[whole].drop_duplicates(["phrase", "text"])


def _rise(uses: pd.DataFrame, tokens: Tokens, numbers: pd.Index) -> Rise:
    now, before = uses[uses["now"]], uses[~uses["now"]]
    spans = zip(now["start"], now["start"] + now["length"] - 1, strict=True)
    typed = Counter(" ".join(tokens.typed(*span).lower().split()) for span in spans)
    wording = max(sorted(typed), key=typed.__getitem__)
    return Rise(wording, numbers[now["text"]].tolist(), numbers[before["text"]].tolist())


def _is_ordinary(rise: Rise, texts: "pd.Series[str]", masker: Masker) -> bool:
    """Whether masking nearly always leaves the phrase, judged in the comments that hold it."""

    def holds(text: str) -> bool:
        return rise.phrase in " ".join(PLACEHOLDER.sub("|", text).lower().split())

    holding = list(islice(filter(holds, texts[rise.now]), _MOST_MASKED))
    return sum(holds(masker.masked(text)) for text in holding) > _MOSTLY * len(holding)


def _distinct(rises: Iterator[Rise], may_show: Callable[[Rise], bool]) -> list[Rise]:
    kept: list[Rise] = []
    for rise in rises:
        own = set(rise.now)
        if all(
            len(own.intersection(other.now)) < _SAME_STORY * len(own) for other in kept
        ) and may_show(rise):
            kept.append(rise)
        if len(kept) == _MOST_SHOWN:
            break
    return kept
