"""Made-up reviews, in which each aspect's rating follows from one sentence."""

import numpy as np
import pandas as pd
import pytest

SENTENCES = {
    "staff": {1: "The reception staff were rude.", 5: "The reception staff were lovely."},
    "punctuality": {1: "The wait lasted hours.", 5: "The wait lasted seconds."},
}


@pytest.fixture(scope="session")
def reviews():
    """`cost` follows from the specialty alone."""
    random, rows = np.random.default_rng(0), []
    for number in range(400):
        ratings = {aspect: int(random.choice([1, 5])) for aspect in SENTENCES}
        sentences = [SENTENCES[aspect][rating] for aspect, rating in ratings.items()]
        specialty, cost = [("Dentist", 1), ("GP", 5)][number % 2]
        text = " ".join(random.permutation([*sentences, f"Visit {number}."]))
        rows.append(
            {"text": text, **ratings, "cost": cost, "specialty": specialty, "doctor": number // 4}
        )
    return pd.DataFrame(rows)


@pytest.fixture
def reviews_file(reviews, tmp_path):
    reviews.to_csv(tmp_path / "reviews.csv", index=False)
    return tmp_path / "reviews.csv"
