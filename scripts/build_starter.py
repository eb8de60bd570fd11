"""Build data/starter.graph from the comments in data/starter.

python -m scripts.build_starter
"""

from zlib import crc32

import numpy as np
import pandas as pd

from graphnlp._plumbing.resources import DATA
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.model.building import build
from graphnlp.model.recipe import Recipe
from graphnlp.stores.file import FileStore
from graphnlp.tables.columns import Columns
from graphnlp.tables.corpus import read_corpus
from graphnlp.text.settings import text_settings

QUESTIONS = {"good": "What was good?", "better": "What could be better?"}
"""Answers to the other kinds mean what they would with no question."""
SUPPORT = 3


def comments() -> pd.DataFrame:
    files = sorted((DATA / "starter").glob("*.csv"))
    return pd.concat(pd.read_csv(f, dtype=str, keep_default_na=False) for f in files).reset_index(
        drop=True
    )


def starter(rows: pd.DataFrame) -> PhraseGraph:
    """Half the comments lose their question, so that words are weighed for use without one too."""
    asked = np.array([crc32(text.encode()) % 2 == 0 for text in rows["text"]])
    rows = rows.assign(question=rows["question"].where(asked).map(QUESTIONS).fillna(""))
    corpus = read_corpus([rows], Columns(context="question", topics=("topics",)))
    graph = build(corpus.comments, Recipe(text_settings(), corpus.columns), support=SUPPORT)
    rounded = graph.weights.astype(np.float16).astype(np.float32)  # which halves the wheel
    return PhraseGraph.of({**graph.sections, "weights": rounded})


if __name__ == "__main__":
    store = FileStore(DATA / "starter.graph")
    with store.locked():
        store.write(starter(comments()))
