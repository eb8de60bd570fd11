import openpyxl
import pandas as pd
import pytest

import graphnlp
from graphnlp.errors import InputError


def sheets(path):
    return pd.read_excel(path, sheet_name=None, engine="openpyxl", keep_default_na=False)


def everything_in(page, workbook):
    return page.read_text("utf-8") + "".join(s.to_csv() for s in sheets(workbook).values())


def test_the_figures_are_those_of_classify(report, trained, sample):
    page, workbook = report(sample, date="date", by="ward")
    complaints = trained.classify(sample["text"], sample["question"])["predicted"] == "complaint"
    book = sheets(workbook)
    months = complaints.groupby(sample["date"].str[:7])
    assert book["Months"]["labelled"].tolist() == months.sum().tolist()
    assert book["Months"]["comments"].tolist() == months.size().tolist()
    assert book["Groups"]["labelled"].tolist() == complaints.groupby(sample["ward"]).sum().tolist()
    assert sorted(book["Comments"]["text"]) == sorted(sample["text"])
    assert trained.header.version in page.read_text("utf-8")


def test_the_order_of_rows_leaves_no_trace(report, sample):
    shuffled = sample.sample(frac=1, random_state=0)
    first, second = (report(t, by="ward")[0].read_bytes() for t in (sample, shuffled))
    assert first == second


def test_a_blank_group_hides_no_other(report, sample):
    table = sample.assign(ward=sample["ward"].mask(sample.index == 0, ""))
    groups = sheets(report(table, by="ward")[1])["Groups"]
    assert set(groups["group"]) == set(sample["ward"])
    assert groups["comments"].sum() == len(sample) - 1


def test_the_analyst_is_told_of_a_pooled_ward_and_of_future_dates(cli, graph_file, sample):
    table = sample.copy()
    table.loc[0, ["ward", "date"]] = "Secure Unit", "2096-01-05"
    table.to_csv("export.csv", index=False)
    said = cli("report", "export.csv", "--output", "a.xlsx", "--by", "ward", "--date", "date").err
    assert f"'{table['ward'][1:].value_counts().index[-1]}' is in 'Other (pooled)'" in said
    assert "in the future (1)" in said


def test_the_analyst_and_not_the_board_is_told_of_date_order(cli, graph_file, sample, tmp_path):
    dates = ["25/04/2026", "4/26/2026", "03/04/2026"] * 20
    sample[:60].assign(date=dates).to_csv("export.csv", index=False)
    assert "--date-order" in cli("report", "export.csv", "--output", "a.html", "--date", "date").err
    assert "--date-order" not in (tmp_path / "a.html").read_text("utf-8")


def test_identifiers_and_small_groups_appear_nowhere(report, sample):
    table = sample.copy()
    table.loc[:2, "ward"] = "Secure Unit"
    table.loc[table.index[-30:], "text"] = (
        "Dr Quillfeather was rude. Ring 07700 900123, zq@example.org"
    )
    graph = graphnlp.train(
        table.assign(label=table["label"].mask(table.index >= len(table) - 30, "complaint"))
    )
    shown = everything_in(*report(table, graph=graph, date="date", by="ward")).lower()
    for secret in "quillfeather", "900123", "07700", "zq@", "example.org", "secure unit":
        assert secret not in shown
    assert "dr [name] was rude" in shown
    assert "masking is not complete" in shown

    shown = everything_in(*report(table, graph=graph, by="ward", min_group=1, mask=False))
    assert "Quillfeather" in shown
    assert "Secure Unit" in shown


def test_a_formula_stays_text(report, sample):
    table = sample.assign(text="=SUM(1) " + sample["text"], ward="=" + sample["ward"])
    [workbook] = report(table, name="report.xlsx", by="ward")
    cells = [c for sheet in openpyxl.load_workbook(workbook) for row in sheet for c in row]
    assert {cell.data_type for cell in cells if str(cell.value).startswith("=")} == {"s"}


def test_a_workbook_that_holds_other_work_is_kept(report, sample, tmp_path):
    export = tmp_path / "report.xlsx"
    sample.head(30).to_excel(export, index=False)
    before = export.read_bytes()
    assert report(export)[1].name == report(export)[1].name == "report-report.xlsx"
    with pytest.raises(InputError, match="also an input"):
        report(export, name="report.xlsx")
    (tmp_path / "report-report.xlsx").write_bytes(before)
    with pytest.raises(InputError, match="choose another name"):
        report(export)
    assert export.read_bytes() == before


@pytest.mark.parametrize(
    ("names", "followed"), [("Negative Good", "Negative"), ("sad glad", "glad")]
)
def test_labels_may_have_any_names(report, sample, names, followed):
    labels = dict(zip(["complaint", "praise"], names.split(), strict=True))
    graph = graphnlp.train(sample.head(60), label_map=labels)
    assert f"are labelled {followed}" in report(sample, graph=graph)[0].read_text("utf-8")


@pytest.mark.parametrize("change", [{}, {"date": ""}, {"ward": ""}])
def test_a_handful_of_comments_is_not_broken_down(report, sample, change):
    book = sheets(report(sample.head(4).assign(**change), date="date", by="ward")[1])
    assert len(book["Comments"]) == 4
    assert not {"Months", "Groups"} & book.keys()


def test_the_command_accounts_for_every_row(cli, graph_file, sample, tmp_path):
    table = sample.head(40).assign(date="03/04/2026")
    table.loc[:1, "text"], table.loc[2, "date"] = ["", "zxq vrb"], ""
    table.to_csv(tmp_path / "june.csv", index=False)
    command = "report", "june.csv", "--output", "june.html", "--date", "date"
    assert "--date-order dmy or mdy" in cli(*command).err
    assert "--positive complaint or praise" in cli(*command, "--positive", "moan").err
    assert not list(tmp_path.glob("*june.[hx]*"))

    ran = cli(*command, "--date-order", "dmy", "--positive", "Praise")
    assert "40 read, 38 used, 2 set aside (no-comment: 1, no-evidence: 1)" in ran.err
    assert "without a date (1)" in ran.err
    book = sheets(tmp_path / "june.xlsx")
    assert book["Months"][["period", "comments", "label"]].to_numpy().tolist() == [
        ["Apr 2026", 37, "praise"]
    ]
    assert book["No evidence"]["text"].tolist() == ["zxq vrb"]
