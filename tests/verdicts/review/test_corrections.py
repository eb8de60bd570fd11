"""The Excel loop: classify a file, change some cells, and teach it back."""

from functools import partial

import openpyxl
import pandas as pd
import pytest

import graphnlp
from graphnlp.errors import InputError

OTHER = {"praise": "complaint", "complaint": "praise"}
COMMENTS = [
    "The surgeon was knife happy",
    "A knife happy surgeon, but kind",
    "The food was cold",
    "Kind and caring nurses",
    "Rude receptionist",
    "",
    "I will be contacting my solicitor",
]


@pytest.fixture(scope="module")
def topical(sample):
    return graphnlp.train(sample, context="question", topics="topics")


@pytest.fixture
def graph(topical, tmp_path):
    topical.save(tmp_path / "phrases.graph")
    return graphnlp.open(tmp_path / "phrases.graph")


class Classified:
    """A file that `classify` wrote, as a spreadsheet would open and save it."""

    def __init__(self, graph, path, source=None, **options):
        source = pd.DataFrame({"ward": "A", "Said": COMMENTS}) if source is None else source
        graph.classify_file(source, path, **{"text": "Said"} | options)
        self.path, self.is_csv = path, path.suffix == ".csv"
        read = pd.read_csv if self.is_csv else partial(pd.read_excel, engine="calamine")
        self.rows = read(path, dtype=str, keep_default_na=False)

    def flip(self, row, column="predicted"):
        self.rows.loc[row, column] = OTHER[self.rows.loc[row, column]]

    def saved(self):
        rows = self.rows.sample(frac=1, random_state=0)
        (rows.to_csv if self.is_csv else rows.to_excel)(self.path, index=False)
        return self.path


@pytest.fixture(params=["month.csv", "month.xlsx"])
def path(request, tmp_path):
    return tmp_path / request.param


def taught(graph):
    return {lesson.text: lesson.label for lesson in graph.lessons}


def test_only_changed_cells_are_taught_however_the_rows_were_sorted_or_filtered(graph, path):
    month = Classified(graph, path)
    month.rows.loc[3, "predicted"] = " Complaint"
    month.rows.loc[4, "predicted"] = month.rows.loc[4, "predicted"].upper()
    month.rows.loc[2, "predicted_topics"] = "staff | pain relief"
    month.rows = month.rows.drop(1)
    counts = graph.teach_file(month.saved())
    assert (counts.used, counts.set_aside) == (2, {"not changed": 4})
    assert {each.text: (each.label, set(each.topics or ())) for each in graph.lessons} == {
        COMMENTS[3]: ("complaint", set()),
        COMMENTS[2]: (None, {"Staff", "Pain relief"}),
    }


@pytest.mark.parametrize("typed", ["Staff, pain relief", "Pain relief;Staff", "Staff\nPain relief"])
def test_topics_may_be_listed_as_people_list_things(graph, tmp_path, typed):
    month = Classified(graph, tmp_path / "month.xlsx")
    month.rows.loc[2, "predicted_topics"] = typed
    graph.teach_file(month.saved())
    assert set(graph.lessons[0].topics) == {"Staff", "Pain relief"}


def test_flags_are_raised_and_dismissed(graph, path):
    month = Classified(graph, path)
    assert month.rows.loc[6, "flags"] != ""
    month.rows.loc[6, "flags"] = month.rows.loc[6, "flags"].replace("legal", "")
    month.rows.loc[4, "flags"] = "Reply wanted"
    graph.teach_file(month.saved())
    assert {each.text: each.flags for each in graph.lessons} == {
        COMMENTS[6]: {"legal": False},
        COMMENTS[4]: {"reply-wanted": True},
    }


def test_the_graphs_own_guesses_are_never_lessons(graph, path, sample, cli):
    Classified(graph, path, sample, text="text")
    for options in [], ["--label", "predicted"]:
        assert "Nothing was taught" in cli("teach", "--input", path, *options).err
    assert graph.lessons == []


@pytest.mark.slow
def test_a_first_corrected_workbook_makes_a_graph_from_the_starter(cli, tmp_path):
    month = Classified(graphnlp.open("starter"), tmp_path / "month.xlsx")
    assert "Nothing was taught" in cli("teach", "--input", month.saved()).err
    assert not (tmp_path / "phrases.graph").exists()
    month.flip(4)
    assert "cannot be changed" in cli("teach", "--input", month.saved(), "--graph", "starter").err
    assert "Made phrases.graph" in cli("teach", "--input", month.saved()).err
    assert taught(graphnlp.open(tmp_path / "phrases.graph")) == {COMMENTS[4]: "praise"}


def test_a_classified_files_own_labels_are_taught_on_request(graph, path, sample):
    Classified(graph, path, sample[:5], text="text")
    assert graph.teach_file(path, label="label").used == 5


def test_a_column_of_labels_that_was_added_is_taught(graph, path):
    month = Classified(graph, path)
    month.rows["label"] = ["", "", "praise", "", "", "", ""]
    assert graph.teach_file(month.saved()).used == 1
    assert taught(graph) == {COMMENTS[2]: "praise"}


def test_a_verdict_that_a_lesson_has_since_changed_is_no_correction(graph, path):
    month = Classified(graph, path)
    was = month.rows.loc[1, "predicted"]
    graph.teach(COMMENTS[0], OTHER[was], phrase="knife happy")
    assert graph.predict(COMMENTS[1:2]) == [OTHER[was]]
    month.flip(4)
    assert graph.teach_file(month.saved()).used == 1
    assert taught(graph) == {COMMENTS[0]: OTHER[was], COMMENTS[4]: "praise"}


def test_a_lesson_can_be_reversed_in_the_next_file(graph, path):
    graph.teach(COMMENTS[4], "praise")
    month = Classified(graph, path)
    month.flip(4)
    graph.teach_file(month.saved())
    assert taught(graph) == {COMMENTS[4]: "complaint"}


def test_a_workbook_outlasts_a_retrain_and_a_csv_file_says_that_it_cannot(graph, path, sample):
    month = Classified(graph, path)
    month.flip(4)
    other = graphnlp.train(sample[:200].assign(label=sample.label.map(OTHER)), topics="topics")
    counts = other.teach_file(month.saved())
    assert taught(other) == ({} if month.is_csv else {COMMENTS[4]: "praise"})
    assert ("written by another graph" in counts.set_aside) == month.is_csv


def test_a_label_chosen_by_a_threshold_is_no_correction(graph, path):
    month = Classified(graph, path, threshold=0)
    assert month.rows.loc[3, "predicted"] == "complaint"
    assert graph.teach_file(path).used == 0


@pytest.mark.parametrize("style", ["{:.0%}", "{:.2f}", "{:.9f}"])
def test_probabilities_may_be_rounded_by_a_spreadsheet(graph, tmp_path, style):
    month = Classified(graph, tmp_path / "month.csv")
    month.rows["probability"] = [p and style.format(float(p)) for p in month.rows["probability"]]
    month.flip(4)
    assert graph.teach_file(month.saved()).used == 1


@pytest.mark.parametrize("context", [None, "Asked"])
def test_a_lesson_has_the_question_that_the_file_was_classified_with(graph, path, context):
    source = pd.DataFrame({"Asked": "What could we do better?", "Said": COMMENTS})
    month = Classified(graph, path, source, context=context)
    month.flip(2)
    graph.teach_file(month.saved())
    assert graph.lessons[0].question == (source["Asked"][0] if context else "")


def test_each_of_several_columns_of_comments_is_corrected(graph, path):
    source = pd.DataFrame({"Good?": COMMENTS[2:4], "Better?": COMMENTS[3:5]})
    month = Classified(graph, path, source, text=list(source))
    month.flip(1, "Better?: predicted")
    graph.teach_file(month.saved())
    assert [(each.text, each.question) for each in graph.lessons] == [(COMMENTS[4], "Better?")]


@pytest.mark.parametrize(("column", "typo"), [("predicted", "prase"), ("predicted_topics", "Staf")])
def test_a_mistyped_cell_is_refused_by_its_row(graph, tmp_path, column, typo):
    Classified(graph, path := tmp_path / "month.xlsx")
    book = openpyxl.load_workbook(path)
    headings = [cell.value for cell in book.active[1]]
    book.active.cell(4, headings.index(column) + 1, typo)
    book.save(path)
    with pytest.raises(InputError, match=r"row 4\b.*no such"):
        graph.teach_file(path)
    assert graph.lessons == []


def test_a_correction_on_the_sheet_of_urgent_rows_counts_too(graph, tmp_path):
    Classified(graph, path := tmp_path / "month.xlsx")
    book = openpyxl.load_workbook(path)
    sheet = book["Read today"]
    sheet.cell(2, [cell.value for cell in sheet[1]].index("flags") + 1).value = None
    book.save(path)
    assert graph.teach_file(path).used == 1
    assert [(each.text, each.flags["legal"]) for each in graph.lessons] == [(COMMENTS[6], False)]


def test_a_file_that_is_classified_twice_keeps_no_outdated_originals(graph, path, tmp_path):
    first = Classified(graph, tmp_path / "first.xlsx")
    graph.teach(COMMENTS[4], "praise")
    Classified(graph, path, first.path)
    assert graph.teach_file(path).used == 0
