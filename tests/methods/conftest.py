import pandas as pd
import pytest

import graphnlp


@pytest.fixture(scope="session")
def graph_of():
    """Train on rows of a text, its number of complaints and its number of praises."""

    def train(*rows):
        comments = [
            (text, label)
            for text, complaints, praises in rows
            for label in ["complaint"] * complaints + ["praise"] * praises
        ]
        return graphnlp.train(pd.DataFrame(comments, columns=["text", "label"]))

    return train


@pytest.fixture(scope="session")
def ward(graph_of):
    return graph_of(
        ("Kind nurses", 0, 30),
        ("Kind and caring doctors", 0, 20),
        ("Excellent care, lovely ward", 0, 10),
        ("The food was cold", 30, 0),
        ("Rude porter and a dirty ward", 20, 0),
        ("The doctor was terrible", 15, 0),
        ("I could not understand the nurse", 10, 0),
        ("A pleasure to communicate with", 0, 15),
    )
