import numpy as np
import pandas as pd
import pytest
from scipy import stats

import graphnlp
from benchmarks.changes import Export

WORSE, BETTER = [12] * 5 + [42], [42] * 5 + [12]


@pytest.fixture
def changes(report, sheets):
    def find(table, **outline):
        [workbook] = report(table, name="report.xlsx", date="date", by="ward", **outline)
        found = sheets(workbook)["Changes"]
        return set(found[["group", "topic", "direction"]].itertuples(index=False, name=None))

    return find


def test_each_group_is_tested_against_its_own_past(report, sheets, export):
    table = export(Ash=WORSE, Birch=BETTER, Cedar=12, Elm=12, Fir=40)
    page, workbook = report(table, date="date", by="ward")
    book = sheets(workbook)
    ash, birch = book["Changes"].sort_values("group").to_dict("records")
    assert (ash["group"], ash["topic"], ash["direction"]) == ("Ash", "", "worse")
    assert (ash["share_before"], ash["share_after"]) == pytest.approx((0.2, 0.7))
    assert (ash["period_before"], ash["period_after"]) == ("Jan 2026 to May 2026", "Jun 2026")
    assert (birch["group"], birch["direction"]) == ("Birch", "better")
    standings = ["got worse", "got better", "lower", "lower", "higher"]
    assert book["Groups"]["standing"].tolist() == standings
    assert "Ash got worse" in page.read_text("utf-8")

    test = stats.chi2_contingency([[60, 240], [42, 18]], False, "log-likelihood")
    assert np.log(ash["p_value"]) == pytest.approx(np.log(test.pvalue))


def test_a_group_that_improved_months_ago_is_not_marked_high(report, sheets, export):
    table = export(Ash=[60, 60, 12, 12, 12, 12], Birch=12, Cedar=12, Elm=12)
    groups = sheets(report(table, date="date", by="ward")[1])["Groups"]
    assert groups["standing"][0] in ("got better", "differed earlier")


def test_a_steady_export_has_an_empty_sheet_of_changes(changes, export):
    assert changes(export(Ash=12, Birch=[30, 27, 33, 29, 31, 34])) == set()


def test_a_topic_can_change_while_the_share_does_not(changes, export):
    table = export(Ash=30, Birch=30, Cedar=30)
    complaints = table["predicted"] == "complaint"
    table.loc[complaints, "predicted_topics"] = "Staff"
    table.loc[complaints & (table.index % 10 == 0), "predicted_topics"] = "Staff|Food"
    latest = (table["ward"] == "Birch") & (table["date"] > "2026-06")
    table.loc[complaints & latest, "predicted_topics"] = "Staff|Food"
    assert changes(table) == {("Birch", "Food", "worse"), ("", "Food", "worse")}


def test_more_praise_is_better(changes, export):
    found = changes(export(Ash=WORSE, Birch=BETTER), positive="praise")
    assert found == {("Ash", "", "worse"), ("Birch", "", "better")}


def test_a_smaller_change_is_found_once_it_has_lasted(changes, export):
    assert changes(export(Ash=[12] * 5 + [20], Birch=12)) == set()
    assert ("Ash", "", "worse") in changes(export(Ash=[12] * 3 + [22] * 3, Birch=12))


def test_a_blip_that_is_over_is_no_change(changes, export):
    assert ("Ash", "", "worse") not in changes(export(Ash=[12, 12, 12, 50, 50, 13], Birch=12))


def test_a_group_that_always_swings_has_not_changed(changes, export):
    assert changes(export(Ash=[5, 45, 8, 50, 6, 48], Birch=[45, 5, 50, 8, 48, 6])) == set()


def test_a_new_mix_of_groups_is_no_change(changes, export):
    table = export(Ash=50, Birch=5)
    assert changes(table[(table["ward"] == "Birch") | (table["date"] < "2026-06")]) == set()


def test_a_small_group_is_tested_over_several_months(changes, export):
    table = pd.concat([export(Ash=12), export(5, Birch=[0, 0, 0, 0, 5, 5])])
    assert ("Birch", "", "worse") in changes(table)


@pytest.mark.parametrize("days", [3, 25, 120])
def test_a_few_days_of_a_new_month_do_not_hide_the_latest(report, sheets, export, days):
    table = export(Ash=WORSE, Birch=12)
    stub = table[table["predicted"] == "praise"].head(days).assign(date="2026-07-02")
    page, workbook = report(pd.concat([table, stub]), date="date", by="ward")
    assert "What changed in Jun 2026<" in page.read_text("utf-8")
    assert set(sheets(workbook)["Changes"]["period_after"]) == {"Jun 2026"}
    assert sheets(workbook)["Overall"]["comments"][0] == len(table) + days


def test_false_alarms_are_rare_and_a_large_change_is_found():
    chance, steady = np.random.default_rng(0), Export(groups=5, months=6)
    assert sum(not steady.changes(chance).empty for _ in range(60)) <= 6
    changed = Export(groups=5, months=6, becomes=0.7)
    assert all("0" in changed.changes(chance)["group"].tolist() for _ in range(10))


def test_more_of_the_opposite_of_blame_is_better(report, sheets, sample, export):
    names = {"complaint": "sad", "praise": "glad"}
    graph = graphnlp.train(sample, label_map=names)
    table = export(Ash=[12, 12, 12, 12, 12, 42], Birch=12).replace({"predicted": names})
    for positive in "sad", "glad":
        book = sheets(report(table, graph=graph, date="date", by="ward", positive=positive)[1])
        assert set(book["Changes"]["direction"]) == {"worse"}
