import pandas as pd
import pytest

import graphnlp
from tests.servers import chromium

MARKUP = "</script><script>document.title = 'ran'</script><img src=x>"
COUNT_LISTED = """links => links.map(link => {
    link.click();
    const more = document.getElementById("more");
    while (!more.hidden) more.click();
    document.querySelector("dialog").close();
    return [Number(link.textContent), document.querySelectorAll("#list blockquote").length];
})"""


@pytest.fixture(scope="module")
def tab():
    with chromium() as browser:
        yield browser.new_page(offline=True)


def test_every_count_opens_as_many_comments(tab, report, sample):
    graph = graphnlp.train(sample, context="question", topics="topics")
    table = sample.copy()
    table.loc[table.index[-15:], "text"] += " Broken escalator."
    table.loc[:4, "date"] = ""
    tab.goto(report(table, graph=graph, date="date", by="ward")[0].as_uri())
    pairs = tab.eval_on_selector_all("a[data-filter]", COUNT_LISTED)
    assert len(pairs) > 40
    assert all(shown == listed for shown, listed in pairs)
    assert "Parking rose in Jun 2026" in tab.inner_text(".summary")
    assert "“broken escalator” (15)" in tab.inner_text(".summary")


def test_markup_stays_text(tab, report, sample):
    table = sample.assign(text=sample["text"] + MARKUP, ward="$'\"<img>$" + sample["ward"])
    tab.goto(report(table, by="ward", title=MARKUP)[0].as_uri())
    tab.click("table a[data-filter]")
    assert MARKUP in tab.inner_text("#list")
    assert MARKUP in tab.inner_text("main")
    assert tab.title() == MARKUP
    assert tab.locator("img").count() == 0


def test_a_large_export_gives_a_small_page_that_points_to_the_workbook(tab, report, sample):
    table = pd.concat([sample.assign(text=sample["text"] + " — thank you" * 70)] * 9)
    page, _ = report(table, by="ward")
    assert page.stat().st_size < 5_000_000
    tab.goto(page.as_uri())
    tab.click("table a[data-filter]")
    assert "sheet “Comments”, filtered by group: Emergency" in tab.inner_text("#list-note")
