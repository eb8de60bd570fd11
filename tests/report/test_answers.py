import pandas as pd
import pytest

from graphnlp.errors import InputError
from graphnlp.verdicts.deciding import NO_COMMENT, STATUSES


def test_monthly_files_make_the_report_that_one_file_does(cli, graph_file, sample, sheets):
    sample = sample.assign(date=pd.to_datetime(sample["date"]).dt.strftime("%d/%m/%Y"))
    sample = sample[~sample["date"].str.match(r"(1[3-9]|[23].)/06")]  # June settles no order
    sample.to_csv("all.csv", index=False)
    for month, rows in sample.groupby(sample["date"].str[3:5]):
        rows.to_csv(f"{month}.csv", index=False)
    options = "--date", "date", "--by", "ward", "--comments", "--output"
    assert cli("report", "all.csv", *options, "one.xlsx").code == 0
    assert cli("report", *(f"0{n}.csv" for n in range(6, 0, -1)), *options, "six.xlsx").code == 0
    one, six = sheets("one.xlsx"), sheets("six.xlsx")
    assert one.keys() == six.keys()
    for name in one.keys() - {"About"}:
        pd.testing.assert_frame_equal(one[name], six[name])


def test_files_named_for_their_months_need_no_dates(report, sheets, sample, tmp_path):
    paths = [tmp_path / name for name in ("survey_2026-04.csv", "FFT May 2026.csv", "jun2026.csv")]
    for path in paths:
        sample[["text"]].head(20).to_csv(path, index=False)
    months = sheets(report(paths)[1])["Months"]["period"]
    assert months.tolist() == ["Apr 2026", "May 2026", "Jun 2026"]


def test_mistakes_with_several_files_are_pointed_out(cli, graph_file, sample):
    sample[:40].to_csv("a.csv", index=False)
    sample[30:60].to_csv("b.csv", index=False)
    sample[:3].assign(date=["2026-01-01", "soon", ""]).to_csv("c.csv", index=False)
    options = "--date", "date", "--output", "r.xlsx"
    assert "named twice" in cli("report", "a.csv", "./a.csv", *options).err
    assert "(10) are in two files" in cli("report", "a.csv", "b.csv", *options).err
    assert "c.csv, row 3, column 'date'" in cli("report", "a.csv", "c.csv", *options).err


def test_corrected_labels_are_used_as_they_stand(report, topical, sheets, sample, tmp_path):
    topical.classify_file(sample, tmp_path / "classified.csv")
    table = pd.read_csv(tmp_path / "classified.csv", dtype=str, keep_default_na=False)
    untouched = sheets(report(table, graph=topical, by="ward")[1])
    for name, fresh in sheets(report(sample, graph=topical, by="ward")[1]).items():
        assert name == "About" or fresh.equals(untouched[name])

    table["predicted"] = ["", *["Complaint "] * (len(table) - 1)]
    table.loc[1:12, "predicted_topics"] = "Lifts | food"
    book = sheets(report(table, graph=topical)[1])
    assert book["Overall"][["comments", "share"]].iloc[0].tolist() == [len(table) - 1, 1]
    assert ["Lifts", "complaint", 12] in book["Topics"].to_numpy().tolist()
    assert "food" not in set(book["Topics"]["topic"])
    assert book["Without a label"].to_numpy().tolist() == [["The label was removed by hand", 1]]


def test_each_of_several_text_columns_has_its_own_corrections(report, sheets, trained, tmp_path):
    table = pd.DataFrame({"Good?": ["Kind nurses"] * 12, "Bad?": "Rude porter"})
    trained.classify_file(table, tmp_path / "classified.csv", text=list(table))
    corrected = pd.read_csv(tmp_path / "classified.csv").assign(**{"Bad?: predicted": "praise"})
    questions = sheets(report(corrected, text=list(table))[1])["Questions"]
    assert questions[["question", "labelled"]].to_numpy().tolist() == [["Bad?", 0], ["Good?", 0]]


def test_a_mistyped_label_is_refused_with_its_row(report, export):
    table = export(Ash=12)
    table.loc[3, "predicted"] = "complant"
    with pytest.raises(InputError, match=r"row 4, column 'predicted'.*complaint or praise"):
        report(table)


def test_every_status_without_a_label_is_counted_in_plain_words(report, sheets, export):
    table, statuses = export(Ash=12), list(STATUSES[NO_COMMENT:])
    rows = table.index[: len(statuses)]
    table.loc[rows, "predicted"], table.loc[rows, "status"] = "", statuses
    page, workbook = report(table, comments=True)
    book = sheets(workbook)
    assert book["Without a label"]["comments"].tolist() == [1] * len(statuses)
    assert "Written in another language" in page.read_text("utf-8")
    assert "The language model gave no usable reply" in page.read_text("utf-8")
    everything = page.read_text("utf-8") + "".join(sheet.to_csv() for sheet in book.values())
    assert not [status for status in statuses if status in everything]


def test_flags_are_counted_with_or_without_a_label(report, sheets, export):
    table = export(Ash=12).assign(flags="")
    table.loc[[0, 1, 358, 359], "flags"] = "legal", "suggestion", "harm|legal", "self-harm"
    table.loc[359, ["predicted", "status", "date"]] = "", "no-evidence", "2026-07-01"
    page, workbook = report(table, date="date")
    flags = sheets(workbook)["Flags"].set_index("flag")
    assert flags["comments"][["any", "legal", "suggestion", "safeguarding"]].tolist() == [
        3,
        2,
        1,
        0,
    ]
    assert flags["comments_latest"][["any", "legal", "self-harm"]].tolist() == [2, 1, 1]
    assert "2 comments were flagged as urgent" in page.read_text("utf-8")


def test_the_surveys_score_stands_beside_the_labels(report, sheets, export):
    table = export(Ash=15, Birch=30)
    table["Overall rating"] = table["predicted"].map({"complaint": 1, "praise": 5})
    book = sheets(report(table, by="ward")[1])
    assert book["Scores"]["share"].tolist() == [1, 0]
    assert book["Groups"]["mean_score"].tolist() == [4, 3]

    table["Q1"] = table["predicted"].map({"complaint": "Poor", "praise": "Very good"})
    book = sheets(report(table, by="ward", score="q1")[1])
    assert book["Scores"]["score"].tolist() == ["Very good", "Poor"]
    assert "mean_score" not in book["Groups"]
    with pytest.raises(InputError, match="give --score a column of ratings"):
        report(table, score="date")
