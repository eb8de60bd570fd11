"""Derive data/dictionary.npy, and its licence, from SCOWL's large English word lists.

Needs Debian's packages wbritish-large and wamerican-large.
"""

import shutil
from pathlib import Path

import numpy as np

from graphnlp.text.dictionary import digests

DATA = Path(__file__).parent.parent / "data"
LISTS = [Path(f"/usr/share/dict/{kind}-english-large") for kind in ("british", "american")]


def main():
    words = {word for path in LISTS for word in path.read_text("utf-8").casefold().split()}
    np.save(DATA / "dictionary.npy", np.unique(digests(list(filter(str.isalpha, words)))))
    shutil.copy("/usr/share/doc/wbritish-large/copyright", DATA / "dictionary-licence.txt")


if __name__ == "__main__":
    main()
