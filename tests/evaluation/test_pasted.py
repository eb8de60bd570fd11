import pandas as pd
import pytest

from graphnlp import InputError
from graphnlp.evaluation.pasted import Questionnaire, Reply

TEXTS = ["No praise, 0 stars", "A", "Complaint? None. 100% happy"]
ASKED = Questionnaire(TEXTS, [""] * 3, ["complaint", "praise"], 0)
REPLIES = [
    f"Set {ASKED.code}\n1, complaint, 0.9\n2, praise, 0.25\n3, praise, 0",
    "Sure!\n```csv\nnumber,label,probability\n1,complaint,0.9\n2,praise,.25\n3,praise,0\n```",
    "1. **Complaint** - 90%\n2. **Praise** \u2013 25%\n3. **Praise** - 0%\n\nI hope that helps.",
    "1) Complaint (probability 0.90)\n3) Praise (probability 0.00)\n2) Praise (probability 0.25)",
    "1 complaint 0.9\r\n2 praise 0.25\r\n3 praise 0.0",
    "1;complaint;0,9\n2;praise;0,25\n3;praise;0",
    "1\t0.9\tcomplaint\n2\t0.25\tpraise\n3\t0\tpraise",
    "| # | Comment | Label | P(complaint) |\n|---|---|---|---|\n"
    f"| 1 | {TEXTS[0]} | Complaint | 0.9 |\n| 2 | A | Praise | 0.25 |\n"
    f"| 3 | {TEXTS[2]} | Praise | 0 |",
    "".join(
        f'### Comment {n}: "{TEXTS[n - 1]}"\n- Sentiment: {label}\n- Chance of complaint: {p}\n'
        for n, label, p in [(1, "Complaint", 0.9), (2, "Praise", 0.25), (3, "Praise", 0.0)]
    ),
    '```json\n[{"id": 1, "label": "complaint", "p": 0.9}, {"id": 2, "label": "praise", "p": 0.25},'
    '\n{"id": 3, "label": "praise", "p": 0}]\n```',
    "1, praise, 0.1\n2, praise, 0.25\n3, praise, 0\nSorry, I misread one:\n1, complaint, 0.9",
]


@pytest.mark.parametrize("reply", REPLIES)
def test_a_reply_is_read_however_it_is_laid_out(reply):
    found, warnings = Reply("chat", reply).read(ASKED)
    assert (found.chosen.tolist(), warnings) == ([0, 1, 1], [])
    assert found.probabilities[:, 0] == pytest.approx([0.9, 0.25, 0])


def test_a_reply_may_be_saved_in_a_workbook(tmp_path):
    rows = {"number": [1, 2, 3], "label": ["complaint", "praise", "praise"], "p": [0.9, 0.25, 0]}
    pd.DataFrame(rows).to_excel(tmp_path / "chat.xlsx", index=False)
    found, _ = Reply.saved_in(tmp_path / "chat.xlsx").read(ASKED)
    assert found.probabilities[:, 0] == pytest.approx([0.9, 0.25, 0])


def test_confidence_in_each_label_is_not_taken_for_the_probability_of_complaint():
    found, (warning,) = Reply("chat", "1,complaint,0.9\n2,praise,0.75\n3,praise,1").read(ASKED)
    assert found.probabilities[:, 0] == pytest.approx([0.9, 0.25, 0])
    assert "its own label's probability" in warning


def test_targets_without_an_answer_are_named():
    found, (warning,) = Reply("chat", "1, complaint, 0.9\n2, neutral, 0.5").read(ASKED)
    assert found.answered.tolist() == [True, False, False]
    assert warning.endswith("target 2, 3.")


def test_with_more_labels_the_probability_is_the_chosen_ones():
    asked = Questionnaire(["Fine", "Poor"], ["", ""], ["0", "1", "2"], 0)
    found, _ = Reply("chat", "1, 2, 0.8\n2, 0, 1").read(asked)
    assert found.probabilities.round(6).tolist() == [[0.1, 0.1, 0.8], [1, 0, 0]]


@pytest.mark.parametrize(
    "reply", ["", "I cannot help.", "0, praise, 0.1", "4, praise, 0.1", ASKED.prompt()]
)
def test_a_reply_without_usable_lines_is_refused(reply):
    with pytest.raises(InputError, match="numbered from 1 to 3"):
        Reply("chat", reply).read(ASKED)
