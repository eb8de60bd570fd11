import pytest
from lxml import html

import graphnlp

MARKUP = '<img src=x onerror="alert(1)">'


def shown(verdict):
    return html.fromstring(f"<div>{verdict._repr_html_()}</div>")


def test_evidence_is_highlighted_in_the_text_as_typed(trained):
    text = "😀 Kind nurses,\nbut the porter was rude & the food cold"
    (comment,) = shown(trained.explain(text)).find_class("comment")
    marks = {mark.text: "underline" in mark.get("style") for mark in comment}
    assert comment.text_content() == text
    assert [against for typed, against in marks.items() if "rude" in typed] == [False]


@pytest.mark.parametrize("method", ["weighted", "similarity", "regression"])
def test_comments_labels_and_topics_stay_text(sample, method):
    rows = sample.assign(text=sample.text + MARKUP, label=sample.label + MARKUP)[:80]
    graph = graphnlp.train(rows.assign(topics=["", MARKUP] * 40), topics="topics")
    page = shown(
        graph.explain(f"Rude {MARKUP} staff. I will sue.", method=method, scope="sentence")
    )
    assert page.xpath("//img") == []
    assert f"Rude {MARKUP} staff." in page.text_content()


def test_a_comment_without_a_verdict_shows_its_status(trained):
    assert "no-evidence" in shown(trained.explain("zxq vrb")).text_content()
