import pandas as pd
import pytest

import graphnlp


@pytest.mark.parametrize(
    ("language", "staff", "good", "bad", "inflected"),
    [
        ("french", "infirmière ", "gentille", "impolie", "IMPOLIES"),
        ("russian", "врач ", "добрый", "грубый", "Грубые"),
        ("greek", "γιατρός ", "καλός", "κακός", "ΚΑΚΟΣ"),
        ("arabic", "طبيب ", "ممتاز", "بطيء", "بطيء"),
        ("hindi", "डॉक्टर ", "अच्छा", "बुरा", "बुरे"),
        ("none", "护士", "友好", "粗鲁", "太粗鲁了"),
        ("english", "간호사 ", "친절", "무례", "무례"),
    ],
)
def test_another_language_trains_and_classifies(language, staff, good, bad, inflected):
    rows = [(staff + good, "praise"), (good, "praise"), (staff + bad, "complaint")]
    rows += [(bad, "complaint")]
    graph = graphnlp.train(pd.DataFrame(rows * 5, columns=["text", "label"]), language=language)
    assert graph.predict([good, inflected]) == ["praise", "complaint"]
    evidence = graph.explain(inflected).evidence[0]
    assert inflected[slice(*evidence.spans[0])] == evidence.text
