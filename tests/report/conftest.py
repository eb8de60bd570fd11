import numpy as np
import pandas as pd
import pytest

import graphnlp

MONTHS = [f"2026-0{month}" for month in range(1, 7)]


@pytest.fixture(scope="session")
def topical(sample):
    return graphnlp.train(sample, context="question", topics="topics")


@pytest.fixture
def report(trained, tmp_path):
    """Write a report on a table, and give the paths of its files."""

    def write(source, *, graph=trained, name="report.html", **outline):
        return graph.report(source, tmp_path / name, **outline).paths

    return write


@pytest.fixture
def sheets():
    return lambda path: pd.read_excel(path, None, engine="openpyxl", keep_default_na=False)


@pytest.fixture
def export():
    """A classified file. Each ward has so many complaints among `size` comments, month by month."""

    def make(size=60, **complaints):
        rows = [
            (ward, f"{month}-{1 + place % 28:02}", "complaint" if place < count else "praise")
            for ward, counts in complaints.items()
            for month, count in zip(MONTHS, np.broadcast_to(counts, len(MONTHS)), strict=True)
            for place in range(size)
        ]
        table = pd.DataFrame(rows, columns=["ward", "date", "predicted"])
        return table.assign(text="The nurses were kind", status="ok", predicted_topics="")

    return make
