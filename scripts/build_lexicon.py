"""Derive data/lexicon.npz: a sentiment score and a short vector for each of many English words.

Needs torch, transformers, vaderSentiment, textblob, and Debian's wbritish and wamerican word lists.
It downloads the model from Hugging Face, and takes about ten minutes on two cores.
"""

import sys
from collections import defaultdict
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

MODEL = sys.argv[1] if len(sys.argv) > 1 else "intfloat/e5-base-v2"
DATA = Path(__file__).parent.parent / "data"
LISTS = [Path(f"/usr/share/dict/{kind}-english") for kind in ("british", "american")]
FRAMES = "query: {}", "query: It was {}."
WIDTH, STEP, LENGTH = 48, 0.02, 0.6
"""A vector's numbers, the step that they are rounded to, and its usual length."""
OPINIONATED = 0.25
"""A rare word is kept if its score is at least this far from 0."""


def package_file(package, name):
    return Path(find_spec(package).origin).parent / name


def published_scores():
    """VADER's score, from -1 to 1, plus the pattern lexicon's mean polarity."""
    scores, senses = defaultdict(float), defaultdict(list)
    for line in package_file("vaderSentiment", "vader_lexicon.txt").read_text().splitlines():
        word, score, *_ = line.split("\t")
        scores[word] = float(score) / 4
    for sense in ElementTree.parse(package_file("textblob", "en/en-sentiment.xml")).getroot():
        senses[sense.get("form").lower()].append(float(sense.get("polarity")))
    for word, polarities in senses.items():
        scores[word] += np.mean(polarities)
    return scores


def unit(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def embed(words, frame, tokenizer):
    model = AutoModel.from_pretrained(MODEL).to(torch.bfloat16).eval()
    ids = tokenizer([frame.format(word) for word in words])["input_ids"]
    lengths = np.array([len(row) for row in ids])
    vectors = np.zeros((len(words), model.config.hidden_size), np.float32)
    for length in np.unique(lengths):
        same = np.flatnonzero(lengths == length)
        for batch in np.array_split(same, len(same) // 256 + 1):
            with torch.inference_mode():
                states = model(torch.tensor([ids[i] for i in batch])).last_hidden_state
            vectors[batch] = states.float().mean(1).numpy()
    return unit(vectors)


def sentiments(vectors, seeds, listed, common):
    """Ridge regression from the common words' vectors. Unlisted ones count as weak zeros.

    A word keeps a share of its listed score, which its vector may miss: "cold" is also weather.
    """
    target = np.where(seeds, seeds, 0.7 * listed)
    weighted = vectors.T * np.where(seeds, 5, np.where(listed, 1, 0.1)) * common
    ridge = weighted @ vectors + 3 * np.eye(vectors.shape[1])
    fitted = vectors @ np.linalg.solve(ridge, weighted @ target)
    return (fitted - np.median(fitted[common])) * 0.2 / fitted[common].std() + 0.2 * target


def shortened(vectors, sentiment, common):
    """Keep the directions along which sentiment words differ."""
    centred = vectors - vectors[common].mean(0)
    axes = np.linalg.eigh((centred.T * sentiment**2 * common) @ centred)[1][:, ::-1][:, :WIDTH]
    short = centred @ axes
    return short * LENGTH / np.linalg.norm(short[common], axis=1).mean()


def main():
    tokenizer, scores = AutoTokenizer.from_pretrained(MODEL), published_scores()
    lines = (DATA / "lexicon-seeds.txt").read_text().splitlines()
    signs = {word: int(f"{line[0]}1") for line in lines for word in line[2:].split()}
    known = {*tokenizer.get_vocab(), *scores, *signs}
    rare = {word for path in LISTS for word in path.read_text("utf-8").split() if word.islower()}
    words = np.array(sorted(word for word in known | rare if word.isascii() and word.isalpha()))
    common = np.isin(words, list(known))

    framed = (embed(words, frame, tokenizer) for frame in FRAMES)
    vectors = unit(np.hstack([unit(each - each[common].mean(0)) for each in framed]))
    seeds = np.array([signs.get(word, 0) for word in words])
    listed = np.array([scores.get(word, 0) for word in words])
    sentiment = sentiments(vectors, seeds, listed, common)
    kept = common | (np.abs(sentiment) >= OPINIONATED)
    np.savez_compressed(
        DATA / "lexicon.npz",
        words=np.frombuffer("\n".join(words[kept]).encode(), np.uint8),
        sentiment=np.round(sentiment[kept] * 100).astype(np.int8),
        seed=seeds[kept].astype(np.int8),
        vectors=np.round(shortened(vectors, sentiment, common)[kept] / STEP).astype(np.int8).T,
    )


if __name__ == "__main__":
    main()
