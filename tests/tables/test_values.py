import pandas as pd
import pytest

import graphnlp


@pytest.mark.parametrize("typed", ["Don’t know", "DON'T  KNOW.", "don'tknow"])
def test_teaching_takes_every_spelling_of_a_label_that_training_does(typed):
    labels = ["praise", "don't know", "don't know", typed]
    graph = graphnlp.train(pd.DataFrame({"text": ["Kind", "Fine", "Okay", "Meh"], "label": labels}))
    assert graph.header.labels == ["don't know", "praise"]
    graph.teach("Kind", typed)
    assert graph.predict(["Kind"]) == ["don't know"]


def test_a_spreadsheets_error_is_no_label_and_headings_may_be_numbers():
    rows = pd.DataFrame([["Kind", "praise"], ["Rude", "complaint"], ["Fine", "#N/A"]])
    assert graphnlp.train(rows, text=0, label=1).header.totals == {"complaint": 1, "praise": 1}
