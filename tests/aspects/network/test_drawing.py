import pandas as pd
import pytest

from graphnlp.aspects.network.drawing import attend, draw_rows
from graphnlp.graph.inputs import Inputs
from graphnlp.tables.reading import read_table


@pytest.mark.parametrize(
    "text", ["  Dr. Ébène didn’t wait!!\nA&E 😀 was 10/10… <b>ok</b> ", "rude", "...wait?"]
)
def test_each_attention_covers_the_text_as_typed_and_adds_up_to_one(network, text):
    aspects = attend(network.rater, Inputs.of([text]), {})
    assert [len(aspect.attentions) for aspect in aspects] == [2, 2, 2]
    for stretches in aspects[0].attentions:
        assert "".join(stretch.text for stretch in stretches) == text
        assert sum(stretch.weight for stretch in stretches) == pytest.approx(1, abs=1e-5)


def test_the_page_has_true_and_predicted_ratings_and_text_stays_text(network):
    texts = ["<script>alert(1)</script> The reception staff were rude.", "..."]
    page = draw_rows(network.rater, read_table(pd.DataFrame({"text": texts, "Staff": [2, 5]})))
    assert page.count("true 2, predicted") == 1
    assert page.count("No comment") == 1
    assert "&lt;" in page
    assert "<script" not in page
    assert "://" not in page
