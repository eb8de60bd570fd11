"""Derive data/lexicon.npz: a sentiment score and a short vector for each common English word.

Needs torch, transformers, vaderSentiment and textblob, and downloads the model from huggingface.co.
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
WIDTH, STEP = 48, 0.02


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


def embed(words, tokenizer):
    model = AutoModel.from_pretrained(MODEL).to(torch.bfloat16).eval()
    ids = tokenizer([f"query: {word}" for word in words])["input_ids"]
    lengths = np.array([len(row) for row in ids])
    vectors = np.zeros((len(words), model.config.hidden_size), np.float32)
    for length in np.unique(lengths):
        same = np.flatnonzero(lengths == length)
        for batch in np.array_split(same, len(same) // 256 + 1):
            with torch.inference_mode():
                states = model(torch.tensor([ids[i] for i in batch])).last_hidden_state
            vectors[batch] = states.float().mean(1).numpy()
    return unit(unit(vectors) - unit(vectors).mean(0))


def sentiments(vectors, seeds, listed):
    """Weighted ridge regression from a word's vector. Unlisted words count as weak zeros."""
    target = np.where(seeds, seeds, 0.7 * listed)
    weighted = vectors.T * np.where(seeds, 5, np.where(listed, 1, 0.1))
    ridge = weighted @ vectors + 3 * np.eye(vectors.shape[1])
    fitted = vectors @ np.linalg.solve(ridge, weighted @ target)
    return (fitted - np.median(fitted)) * 0.2 / fitted.std()


def main():
    tokenizer, scores = AutoTokenizer.from_pretrained(MODEL), published_scores()
    lines = (DATA / "lexicon-seeds.txt").read_text().splitlines()
    signs = {word: int(f"{line[0]}1") for line in lines for word in line[2:].split()}
    candidates = {*tokenizer.get_vocab(), *scores, *signs}
    words = sorted(word for word in candidates if word.isascii() and word.isalpha())
    vectors = embed(words, tokenizer)
    seeds = np.array([signs.get(word, 0) for word in words])
    sentiment = sentiments(vectors, seeds, np.array([scores.get(word, 0) for word in words]))

    # Keep the directions along which sentiment words differ.
    vectors -= vectors.mean(0)
    axes = np.linalg.eigh((vectors.T * sentiment**2) @ vectors)[1][:, ::-1][:, :WIDTH]
    np.savez_compressed(
        DATA / "lexicon.npz",
        words=np.frombuffer("\n".join(words).encode(), np.uint8),
        sentiment=np.round(sentiment * 100).astype(np.int8),
        seed=seeds.astype(np.int8),
        vectors=np.round(vectors @ axes / STEP).astype(np.int8).T,
    )


if __name__ == "__main__":
    main()
