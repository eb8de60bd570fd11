import numpy as np
import openpyxl
import pytest

import graphnlp
from graphnlp.errors import InputError


@pytest.fixture
def everything_in(sheets):
    def read(page, workbook):
        return page.read_text("utf-8") + "".join(s.to_csv() for s in sheets(workbook).values())

    return read


def test_the_figures_are_those_of_classify(report, sheets, trained, sample):
    page, workbook = report(sample, date="date", by="ward", comments=True, mask=False)
    complaints = trained.classify(sample["text"], sample["question"])["predicted"] == "complaint"
    book = sheets(workbook)
    months = complaints.groupby(sample["date"].str[:7])
    assert book["Months"]["labelled"].tolist() == months.sum().tolist()
    assert book["Months"]["comments"].tolist() == months.size().tolist()
    assert book["Groups"]["labelled"].tolist() == complaints.groupby(sample["ward"]).sum().tolist()
    assert sorted(book["Comments"]["text"]) == sorted(sample["text"])
    for name in "Group by month", "Questions":
        assert book[name][["comments", "labelled"]].sum().tolist() == [
            len(sample),
            complaints.sum(),
        ]
    assert book["Group by month"]["comments"].min() >= 10
    assert trained.header.version in page.read_text("utf-8")


def test_the_order_of_rows_leaves_no_trace(report, sample):
    shuffled = sample.sample(frac=1, random_state=0)
    first, second = (
        report(t, by="ward", date="date", comments=True)[0].read_bytes() for t in (sample, shuffled)
    )
    assert first == second


def test_a_blank_group_hides_no_other(report, sheets, sample):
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


def test_by_default_no_comment_is_in_either_file(report, topical, everything_in, sample):
    shown = everything_in(*report(sample, graph=topical, date="date", by="ward"))
    assert not [text for text in sample["text"] if len(text) > 25 and text[:25] in shown]
    assert "<script" not in shown
    assert "holds no comments" in shown


@pytest.mark.parametrize("comments", [False, True])
def test_a_pooled_group_is_not_named_in_a_comment_or_a_question(
    report, everything_in, sample, comments
):
    table = sample.copy()
    table.loc[:2, "ward"] = "Sexual Health Clinic"
    table.loc[table.index[-30:], "text"] = "The sexual health nurse was rude"
    table.loc[:30, "question"] = "How was the Sexual Health Clinic?"
    shown = everything_in(*report(table, date="date", by="ward", comments=comments))
    assert "sexual" not in shown.lower()
    assert "How was the [name]?" in shown


def test_identifiers_and_small_groups_appear_nowhere(report, everything_in, sample):
    table = sample.copy()
    table.loc[:2, "ward"] = "Secure Unit"
    table.loc[table.index[-30:], "text"] = (
        "Dr Quillfeather was rude. Ring 07700 900123, zq@example.org"
    )
    graph = graphnlp.train(
        table.assign(label=table["label"].mask(table.index >= len(table) - 30, "complaint"))
    )
    shown = everything_in(
        *report(table, graph=graph, date="date", by="ward", comments=True)
    ).lower()
    for secret in "quillfeather", "900123", "07700", "zq@", "example.org", "secure unit":
        assert secret not in shown
    assert "dr [name] was rude" in shown
    assert "masking is not complete" in shown

    shown = everything_in(
        *report(table, graph=graph, by="ward", min_group=1, mask=False, comments=True)
    )
    assert "Quillfeather" in shown
    assert "Secure Unit" in shown


def test_a_formula_stays_text(report, sample):
    table = sample.assign(text="=SUM(1) " + sample["text"], ward="=" + sample["ward"])
    [workbook] = report(table, name="report.xlsx", by="ward", comments=True)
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
    ("names", "followed"), [("Negative Good", "Negative"), ("sad glad", "sad")]
)
def test_labels_may_have_any_names(report, sample, names, followed):
    labels = dict(zip(["complaint", "praise"], names.split(), strict=True))
    graph = graphnlp.train(sample, label_map=labels)
    assert f"are labelled {followed}" in report(sample, graph=graph)[0].read_text("utf-8")


@pytest.mark.parametrize("change", [{}, {"date": ""}, {"ward": ""}])
def test_a_handful_of_comments_is_not_broken_down(report, sheets, sample, change):
    book = sheets(report(sample.head(4).assign(**change), date="date", by="ward", comments=True)[1])
    assert len(book["Comments"]) == 4
    assert not {"Months", "Groups"} & book.keys()


def test_the_command_accounts_for_every_row(cli, sheets, graph_file, sample, tmp_path):
    table = sample.head(40).assign(date="03/04/2026")
    table.loc[:1, "text"], table.loc[2, "date"] = ["", "zxq vrb"], ""
    table.to_csv(tmp_path / "june.csv", index=False)
    command = "report", "june.csv", "--output", "june.html", "--date", "date"
    assert "--date-order dmy or mdy" in cli(*command).err
    assert "It has: complaint, praise" in cli(*command, "--positive", "moan").err
    assert not list(tmp_path.glob("*june.[hx]*"))

    ran = cli(*command, "--date-order", "dmy", "--positive", "Praise", "--comments")
    assert "40 read, 38 used, 2 set aside (no-comment: 1, no-evidence: 1)" in ran.err
    assert "without a date (1)" in ran.err
    book = sheets(tmp_path / "june.xlsx")
    assert book["Months"][["period", "comments", "label"]].to_numpy().tolist() == [
        ["Apr 2026", 37, "praise"]
    ]
    assert book["Unlabelled comments"]["text"].tolist() == ["[name]"]


@pytest.mark.parametrize("seed", range(12))
def test_any_ragged_export_is_reported_and_its_sheets_agree(report, sheets, topical, sample, seed):
    chance = np.random.default_rng(seed)
    table = sample.sample(chance.choice([1, 9, 25, 60, 300]), random_state=seed)
    table["rating"] = chance.choice(["1", "5", "", "n/a"], len(table))
    for column, odd in ("date", "2031-01-01"), ("ward", "Annexe"), ("question", "Why?"):
        for value in "", odd:
            table[column] = table[column].mask(
                chance.random(len(table)) < chance.choice([0, 0, 0.1, 0.9, 1]), value
            )
    outline = {
        "date": "date",
        "by": "ward",
        "comments": True,
        "min_group": int(chance.choice([1, 30])),
    }
    outline = {name: value for name, value in outline.items() if chance.random() < 0.7}
    book = sheets(report(table, graph=topical, **outline)[1])
    [overall] = book["Overall"]["comments"]
    assert overall + book.get("Without a label", {"comments": np.zeros(1)})[
        "comments"
    ].sum() == len(table)
    for name in book.keys() & {"Months", "Groups", "Group by month", "Questions", "Scores"}:
        assert book[name]["comments"].sum() <= overall
        assert book[name]["comments"].min() >= outline.get("min_group", 10)
