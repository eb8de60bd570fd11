import openpyxl
import pandas as pd
import pytest

import graphnlp


def written(graph, tmp_path, rows, **options):
    graph.classify_file(rows, tmp_path / "month.xlsx", **options)
    book = openpyxl.load_workbook(tmp_path / "month.xlsx")
    return book, {column[0].value: column for column in book.active.columns}


def offered(book, cell):
    (rule,) = (r for r in book.active.data_validations.dataValidation if cell.coordinate in r.sqref)
    if rule.formula1.startswith('"'):
        return rule.formula1.strip('"').split(",")
    title, cells = rule.formula1.split("!")
    return [row[0].value for row in book[title][cells.replace("$", "")]]


def test_a_classified_workbook_is_ready_to_work_in(trained, sample, tmp_path):
    book, columns = written(trained, tmp_path, sample[:40])
    sheet, widths = book.active, book.active.column_dimensions
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", sheet.dimensions)
    assert columns["text"][1].alignment.wrap_text
    assert widths[columns["text"][0].column_letter].width > 40
    assert all(cell.value == round(cell.value, 3) for cell in columns["probability"][1:])
    assert offered(book, columns["predicted"][-1]) == trained.labels
    assert widths[columns["was_predicted"][0].column_letter].hidden


@pytest.mark.parametrize(("between", "folded"), [(6, 0), (7, 7)])
def test_many_columns_between_a_comment_and_its_verdict_are_folded(
    trained, tmp_path, between, folded
):
    rows = pd.DataFrame({"id": [1], "Said": "Rude"} | {f"Q{n}": 5 for n in range(between)})
    book, columns = written(trained, tmp_path, rows, text="Said")
    groups = [each for each in book.active.column_dimensions.values() if each.outline_level]
    closed = [index for each in groups if each.hidden for index in range(each.min, each.max + 1)]
    assert closed == list(range(3, 3 + folded))
    assert list(columns)[: len(rows.columns) + 1] == [*rows.columns, "predicted"]


@pytest.mark.parametrize("awkward", ['=Good, "mostly"', "long " * 60 + "label"])
def test_any_label_can_be_in_the_drop_down(sample, tmp_path, awkward):
    graph = graphnlp.train(sample[:60].replace({"label": {"praise": awkward}}))
    book, columns = written(graph, tmp_path, sample[:3])
    assert offered(book, columns["predicted"][1]) == graph.labels
    assert {cell.data_type for row in book["Lists"] for cell in row} == {"s"}


def test_doubtful_comments_have_a_drop_down_for_their_label(trained, sample, tmp_path):
    book, columns = written(trained, tmp_path, sample[:40], doubtful=5)
    assert offered(book, columns["label"][5]) == trained.labels


def test_a_file_with_no_rows_keeps_its_headings(trained, tmp_path):
    _, columns = written(trained, tmp_path, pd.DataFrame({"text": []}, dtype=str))
    assert len(columns["predicted"]) == 1
