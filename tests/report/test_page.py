import json
import re

import pandas as pd
import pytest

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


@pytest.fixture
def busy(tab, report, topical, sample, tmp_path):
    """Open a page that has every section."""
    table = sample.assign(rating=sample["label"].map({"praise": 5, "complaint": 2}))
    table.loc[table.index[-25:], "text"] += " Broken escalator, and nowhere to park."
    table.loc[:4, "date"], table.loc[5, "text"] = "", "zxq vrb"
    topical.classify_file(table, tmp_path / "classified.csv")
    table = pd.read_csv(tmp_path / "classified.csv", keep_default_na=False).assign(flags="")
    table.loc[::50, "flags"], table.loc[5, "flags"] = "harm|legal", "self-harm"
    table.loc[table.index[-25:], ["ward", "predicted"]] = "Maternity", "complaint"
    table["ward"] = table["ward"].replace("Emergency", "Emergency" * 9)
    tab.set_viewport_size({"width": 1000, "height": 700})
    tab.goto(report(table, graph=topical, date="date", by="ward", comments=True)[0].as_uri())


def test_every_count_opens_as_many_comments(tab, busy):
    pairs = tab.eval_on_selector_all("a[data-filter]", COUNT_LISTED)
    assert len(pairs) > 80
    assert all(shown == listed for shown, listed in pairs)
    assert "Parking" in tab.inner_text(".summary .worse")
    assert "” (25)" in tab.inner_text(".summary")
    assert "holds comments" in tab.inner_text(".banner")


def test_every_figure_is_in_the_workbook(tab, busy, sheets, tmp_path):
    book = sheets(tmp_path / "report.xlsx")
    figures = [sheet for name, sheet in book.items() if not name.startswith(("Comment", "Unlab"))]
    values = [v for sheet in figures for v in sheet.to_numpy().flat if isinstance(v, int | float)]
    known = {shown for v in values for shown in (f"{v:,.0f}", f"{v:.1f}", f"{v:.0%}")}
    printed = " ".join(tab.locator("td, .summary span, .summary li").all_inner_texts())
    shown = re.findall(r"(?<![<>\d])\d+(?:[,.]\d+)*%?", re.sub(r"\w{3} 20\d\d", "", printed))
    assert len(shown) > 200
    assert set(shown) <= known


def test_it_prints_on_a4(tab, busy):
    sizes = re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", tab.pdf(prefer_css_page_size=True))
    assert set(sizes) == {(b"594", b"841")}


def test_a_topics_list_shows_the_topics_label(tab, busy):
    links = tab.locator("section:has(> h2:text-is('Topics')) a")
    for link in links.all()[:8]:
        wanted = json.loads(link.get_attribute("data-filter"))
        link.click()
        footers = tab.locator("#list footer").all_inner_texts()
        assert footers
        assert all(f"{wanted['label']} on {wanted['topic']}" in footer for footer in footers)
        tab.keyboard.press("Escape")


def test_a_list_opens_at_its_top(tab, busy):
    for _ in range(2):
        tab.click(".summary li a")
        assert tab.eval_on_selector("dialog", "dialog => dialog.scrollTop") == 0
        assert tab.eval_on_selector("dialog", "d => (d.scrollTop = 900, d.scrollTop)") == 900
        tab.keyboard.press("Escape")


def test_nothing_overflows_a_phone(tab, busy):
    tab.set_viewport_size({"width": 320, "height": 700})
    edges = "all => all.map(each => each.getBoundingClientRect().right)"
    assert max(tab.eval_on_selector_all("table, th, td, figure", edges)) <= 320
    assert tab.evaluate("document.documentElement.scrollWidth") == 320


def test_markup_stays_text(tab, report, sample):
    table = sample.assign(text=sample["text"] + MARKUP, ward="$'\"<img>$" + sample["ward"])
    outline = {"by": "ward", "date": "date", "title": MARKUP, "comments": True, "mask": False}
    tab.goto(report(table, **outline)[0].as_uri())
    tab.click("table a[data-filter]")
    assert MARKUP in tab.inner_text("#list")
    assert MARKUP in tab.inner_text("main")
    assert tab.title() == MARKUP
    assert tab.locator("img").count() == 0


def test_a_large_export_gives_a_small_page_that_points_to_the_workbook(tab, report, sample):
    table = pd.concat([sample.assign(text=sample["text"] + " — thank you" * 70)] * 9)
    page, _ = report(table, by="ward", comments=True)
    assert page.stat().st_size < 5_000_000
    tab.goto(page.as_uri())
    tab.click("table a[data-filter]")
    assert "sheet “Comments”, filtered by group: Emergency" in tab.inner_text("#list-note")
