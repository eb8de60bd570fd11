"""How many names masking hides, and how many ordinary words it loses.

    python -m benchmarks.masking CORPORA

The names are Faker's, which go into neither the rules nor their list of words.
"""

import argparse
import random
import re
from pathlib import Path

import pandas as pd
from faker import Faker
from faker.config import AVAILABLE_LOCALES

from benchmarks.corpora import load
from graphnlp.report.masking import Masker

PEOPLE = 200
"""For each locale."""
SENTENCES = {
    "after a title": [
        "I saw Dr {last} about my knee.",
        "Nurse {first} changed the dressing.",
        "We waited an hour for Mrs {first} {last}.",
    ],
    "without a title": [
        "{first} was very kind to us.",
        "I spoke to {first} on the desk.",
        "Please thank {first} {last} for me.",
        "The letter from {last} never came.",
        "{first} {last} did not listen.",
    ],
}
CASES = {"as written": str, "lower case": str.lower, "capitals": str.upper}
WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


def is_hidden(word: re.Match, masks) -> bool:
    return any(mask.start < word.end() and word.start() < mask.end for mask in masks)


def trials(seed: int):
    """A name is hidden only if every word of it is."""
    masker, chance = Masker(), random.Random(seed)
    for locale in AVAILABLE_LOCALES:
        faker = Faker(locale)
        faker.seed_instance(seed)
        for _ in range(PEOPLE):
            person = {"first": faker.first_name(), "last": faker.last_name()}
            for setting, sentences in SENTENCES.items():
                before, name, after = re.split(r"(\{.*\})", chance.choice(sentences))
                for case, typed in CASES.items():
                    head = typed(before + name.format(**person))
                    masks = masker.masks_in(head + typed(after))
                    hidden = all(is_hidden(w, masks) for w in WORD.finditer(head, len(before)))
                    yield locale, setting, case, hidden


def words_hidden(texts: pd.Series) -> dict[str, float]:
    """A word is taken to be ordinary if the file has it five times, mostly in lower case."""
    masker, uses = Masker(), []
    for text in texts[~texts.str.contains("[àéè]")]:  # some of ratemds is in French
        masks = masker.masks_in(text)
        uses += [(word[0], is_hidden(word, masks)) for word in WORD.finditer(text)]
    words = pd.DataFrame(uses, columns=["typed", "hidden"])
    words = words[~words["typed"].str.fullmatch("X+")]  # which the corpora have for some names
    small = words["typed"].str.islower().groupby(words["typed"].str.lower())
    ordinary = words[(small.transform("size") >= 5) & (small.transform("mean") > 0.5)]
    return {
        "words": len(words),
        "all hidden %": 100 * words["hidden"].mean(),
        "ordinary hidden %": 100 * ordinary["hidden"].mean(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    tried = pd.DataFrame(trials(arguments.seed), columns=["locale", "setting", "case", "hidden"])
    english = tried[tried["locale"].isin(["en_GB", "en_IE", "en_US"])]
    for name, part in (f"{len(AVAILABLE_LOCALES)} locales", tried), ("GB, IE and US", english):
        recall = 100 * part.pivot_table("hidden", "setting", "case", margins=True)
        print(f"Names hidden (%), {name}, {len(part):,} sentences\n{recall.round(1)}\n")
    lost = {
        f"{name}.{part}": words_hidden(rows["text"][:5_000])
        for name in ("nhs2", "nhs1", "ratemds")
        for part, rows in load(arguments.corpora, name)._asdict().items()
    }
    print(pd.DataFrame(lost).T.round(2))


if __name__ == "__main__":
    main()
