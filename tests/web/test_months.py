import io
import tempfile

import pandas as pd
import pytest

import graphnlp
from graphnlp.verdicts.review import worklist
from graphnlp.web import guard
from graphnlp.web.routes import months

ROWS = pd.DataFrame(
    [
        ("Ward 1", "Kind and caring nurses"),
        ("ward 1 ", "The food was cold\nand I couldn’t eat it"),
        ("Ward 2", "n/a"),
        ("Ward 2", "Lovely nurses. I will be contacting my solicitor"),
        ("Ward 2", "The food was cold"),
    ],
    columns=["Ward", "Comment"],
)


class Opened:
    def __init__(self, client, content, name="may.csv"):
        self.client = client
        self.file = client.post("/months", params={"name": name}, content=content).json()

    def post(self, action, **body):
        return self.client.post(f"/months/{self.file['key']}/{action}", json=body)

    def classified(self):
        self.post("classify", roles=self.file["roles"]).raise_for_status()
        return self

    def found(self, **query):
        return self.post("find", **query).json()["comments"]


def opened(client, rows=ROWS):
    return Opened(client, rows.to_csv(index=False).encode()).classified()


@pytest.fixture
def month(serve, aspects):
    return opened(serve(aspects))


def test_flagged_comments_come_first_then_complaints_and_blanks_not_at_all(month):
    first, *complaints, last = month.found()
    assert (first, sorted(complaints), last) == (3, [1, 4], 0)
    assert month.found(order="file") == sorted(month.found(order="doubtful")) == [0, 1, 3, 4]


def test_among_comments_with_one_flag_the_surest_flag_comes_first(serve, aspects):
    texts = ["Rude staff and cold food. My solicitor will be in touch", "Kind and caring nurses"]
    month = opened(serve(aspects), pd.DataFrame({"Comment": texts}))
    month.post("correct", comment=1, flags={"legal": True})
    assert month.found(flag="legal") == [1, 0]


@pytest.mark.parametrize(
    ("query", "comments"),
    [
        ({"group": "Ward 2"}, [3, 4]),
        ({"topic": "Food", "group": "Ward 2"}, [4]),
        ({"flag": "legal"}, [3]),
        ({"flag": "", "label": "praise"}, [0]),
        ({"words": "COLD food"}, [1, 4]),
        ({"words": '"cold food"'}, []),
        ({"words": '"cold and" couldn\'t'}, [1]),
        ({"words": ".*"}, []),
    ],
)
def test_filters_narrow_the_list(month, query, comments):
    assert month.found(**query, order="file") == comments


def test_a_filters_counts_heed_the_other_filters(month):
    counts = month.post("find", group="Ward 2", topic="Food").json()["counts"]
    assert sorted(counts["group"].values()) == [1, 1]
    assert counts["label"] == {"complaint": 1}


def test_a_comment_is_read_with_its_row_and_the_verdict_that_classify_gives(month, aspects):
    (entry,) = month.post("read", comments=[4], words="FOOD").json()
    verdict = aspects.explain("The food was cold", features={"ward": "Ward 2"})
    assert (entry["row"], entry["found"]) == (6, [[4, 8]])
    assert entry["verdict"]["probability"] == pytest.approx(verdict.probability)
    assert month.post("read", comments=[]).json() == []
    assert month.post("read", comments=[-1]).status_code == 422


def test_corrections_are_lessons_and_are_undone_one_by_one(serve, placed):
    month = opened(serve(placed))
    month.post("correct", comment=0, label="complaint").raise_for_status()
    month.post("correct", comment=3, flags={"legal": False}).raise_for_status()
    assert [(each.label, each.flags) for each in placed.lessons] == [
        ("complaint", {}),
        (None, {"legal": False}),
    ]
    assert month.found(changed=True, order="file") == [0, 3]
    assert [month.post("undo").json()["comment"] for _ in range(2)] == [3, 0]
    assert (placed.lessons, month.found(changed=True)) == ([], [])
    assert month.post("undo").status_code == 422


def test_undo_leaves_alone_what_someone_else_has_taught(month, aspects):
    month.post("correct", comment=0, label="complaint")
    aspects.teach("Superb tea", "complaint")
    assert "taught elsewhere" in month.post("undo").json()["detail"]
    assert len(aspects.lessons) == 2


def test_the_downloads_have_the_corrections_and_nothing_touches_the_disk(
    serve, aspects, sample, tmp_path, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    monkeypatch.chdir(tmp_path)
    month = opened(serve(aspects), sample[["text", "ward"]])
    month.post("correct", comment=0, label="complaint" if sample.label[0] == "praise" else "praise")
    workbook = month.post("workbook")
    assert workbook.headers["content-disposition"].endswith("may-classified.xlsx")
    rows = pd.read_excel(io.BytesIO(workbook.content), engine="calamine", keep_default_na=False)
    assert rows["predicted"][0] == aspects.lessons[0].label
    assert rows["predicted"].tolist() == aspects.predict(
        sample.text, features={"ward": sample.ward}
    )
    page = month.post("report", kind="html", title="For <May>").text
    assert "For &lt;May&gt;" in page
    assert sample.ward[0] in page
    assert max(sample.text, key=len) not in page
    figures = month.post("report", kind="xlsx", title="May").content
    assert "Changes" in pd.ExcelFile(io.BytesIO(figures), engine="calamine").sheet_names
    assert list(tmp_path.iterdir()) == []


def test_a_workbook_that_was_corrected_in_excel_is_learnt_from(month, aspects):
    rows = pd.read_excel(io.BytesIO(month.post("workbook").content), engine="calamine")
    rows.loc[0, "predicted"] = "complaint"
    rows.to_excel(saved := io.BytesIO(), index=False)
    again = Opened(month.client, saved.getvalue(), "may-classified.xlsx")
    assert (again.file["waiting"], aspects.lessons) == (1, [])
    assert [name for name, _ in again.file["columns"]] == list(ROWS)
    assert 0 in again.classified().found(label="complaint")


def test_a_mistyped_topic_in_a_workbook_is_refused_by_its_row(month, aspects):
    rows = pd.read_excel(io.BytesIO(month.post("workbook").content), engine="calamine")
    rows.loc[1, "predicted_topics"] = "Staf"
    rows.to_excel(saved := io.BytesIO(), index=False)
    again = Opened(month.client, saved.getvalue(), "may.xlsx")
    assert "may.xlsx, row 3: " in again.post("classify", roles=again.file["roles"]).json()["detail"]
    assert aspects.lessons == []


def test_each_limit_is_refused_in_words(client, monkeypatch):
    content = ROWS.to_csv(index=False).encode()
    monkeypatch.setattr(guard, "LARGEST_REQUEST", 100)
    monkeypatch.setattr(worklist, "MOST_COMMENTS", 4)
    month = Opened(client, content)
    assert "over 4 answers" in month.post("classify", roles=month.file["roles"]).json()["detail"]
    assert month.post("find").status_code == 409
    monkeypatch.setattr("graphnlp.api.month.MOST_CELLS", 9)
    assert "over 9 cells" in Opened(client, content).file["detail"]
    monkeypatch.setattr(guard, "LARGEST_UPLOAD", 100)
    assert "over 100 bytes" in Opened(client, content).file["detail"]


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 broken", bytes(range(256))])
def test_a_file_that_is_no_table_is_refused_by_name(client, content):
    assert "may.csv" in Opened(client, content).file["detail"]


def test_a_file_is_let_go_when_it_is_closed_or_crowded_out(client):
    first, second, *others = (opened(client) for _ in range(months.MOST_OPEN + 1))
    second.post("close")
    assert [each.post("find").status_code for each in (first, second, *others[:1])] == [
        404,
        404,
        200,
    ]


def test_a_file_needs_the_token(serve, graph_file):
    client = serve(graphnlp.open(graph_file), token="a-token-for-these-tests")
    client.headers["authorization"] = "Bearer a-token-for-these-tests"
    month = opened(client)
    del client.headers["authorization"]
    assert month.post("find").status_code == 401
