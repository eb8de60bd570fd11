import io

import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import graphnlp
from graphnlp.web.routes import months
from tests.web.browsing import GATEWAY, PHONE

URGENT = "<img src=x> Lovely nurses, but my solicitor will sue. Please call me back"
SELECTED = "#comments [aria-current=true]"


@pytest.fixture(scope="module")
def export(sample, trained):
    rows = sample[trained.classify(sample.text)["flags"] == ""][:120].reset_index()
    rows = rows[["date", "ward", "question", "text"]].rename(columns={"text": "Said"})
    rows.loc[70, "Said"] = URGENT
    return rows


@pytest.fixture
def graph(sample, place):
    where = {"graph": place[0], "name": place[1]}
    with graphnlp.train(sample, context="question", topics="topics", **where) as graph:
        yield graph
        graph.store.remove()


def choose(page, content, name="may.csv"):
    expect(page.locator("#limits")).to_contain_text("100 MB")
    page.locator("#file").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})


def read(page, rows):
    choose(page, rows.to_csv(index=False).encode())
    expect(page.locator("#confirm")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(SELECTED)).to_be_focused()
    return page


@pytest.fixture
def page(visit, serve, aspects, export):
    return read(visit(serve(aspects)), export)


def test_the_keyboard_alone_corrects_a_label_a_topic_and_a_flag_and_undoes_them(
    visit, serve, graph, export
):
    page = read(visit(serve(graph)), export)
    row, saved = page.locator(SELECTED), page.locator("#saved")
    expect(row.locator(".said")).to_have_text(URGENT)
    expect(row.locator("mark.urgent").first).to_contain_text("solicitor")
    expect(page.locator("main img")).to_have_count(0)
    page.keyboard.press(str(graph.labels.index("praise") + 1))
    expect(saved).to_have_text("Saved: row 72 is praise.")
    for key, letters, outcome in ("t", "pain", "Pain relief"), ("f", "legal", "row 72 is flagged"):
        page.keyboard.press(key)
        page.keyboard.type(f"{letters}\n\n")
        expect(saved).to_contain_text(outcome)
        expect(row).to_be_focused()
    (lesson,) = graph.lessons
    assert (lesson.label, lesson.flags) == ("praise", {"legal": False})
    assert "Pain relief" in lesson.topics
    expect(row).not_to_contain_text("Legal action")
    for key in "ArrowDown", "u", "Control+z", "u":
        page.keyboard.press(key)
    expect(page.locator("#undo")).to_be_disabled()
    expect(row).to_contain_text("Legal action")
    assert graph.lessons == []


def test_a_dropped_file_has_its_columns_guessed_and_they_can_be_changed(visit, client, export):
    page = visit(client)
    expect(page.locator("#limits")).to_contain_text("100 MB")
    carrying = page.evaluate_handle(
        "(csv) => { let d = new DataTransfer(); d.items.add(new File([csv], 'a.csv')); return d }",
        export.to_csv(index=False),
    )
    page.dispatch_event("#drop", "drop", {"dataTransfer": carrying})
    for name, heading in {
        "text": "Said",
        "context": "question",
        "date": "date",
        "by": "ward",
    }.items():
        expect(page.locator(f"#roles [name={name}]")).to_have_value(heading)
    page.locator("#roles [name=by]").select_option("")
    page.locator("#confirm").click()
    expect(page.locator("#headline")).to_contain_text("reading today")
    expect(page.locator("#filters [name=group]")).to_be_hidden()


def test_a_workbook_with_several_sheets_asks_which(visit, client, export):
    with pd.ExcelWriter(content := io.BytesIO()) as book:
        export[:3].to_excel(book, sheet_name="April", index=False)
        export[:7].to_excel(book, sheet_name="May", index=False)
    page = visit(client)
    choose(page, content.getvalue(), "spring.xlsx")
    page.locator("#sheet").select_option("May")
    page.get_by_role("button", name="Open sheet").click()
    expect(page.locator("#found")).to_have_text("spring.xlsx has 7 rows.")


def test_a_file_over_the_limit_is_never_sent(visit, client, monkeypatch):
    page = visit(client)
    expect(page.locator("#limits")).to_contain_text("100 MB")
    monkeypatch.setattr(months, "LARGEST_UPLOAD", 1_000_000)
    page.reload()
    expect(page.locator("#limits")).to_contain_text("up to 1 MB")
    large = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"text\n" * 300_000}
    page.locator("#file").set_input_files(large)
    expect(page.locator("#unopened")).to_contain_text("is 2 MB, and the limit is 1 MB")


def test_the_arrows_cross_pages_and_a_reload_keeps_the_place_and_the_filters(page):
    page.locator("[name=order]").select_option("file")
    expect(page.locator(f"{SELECTED} td").first).to_have_text("2")
    page.locator(SELECTED).click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#place")).to_contain_text("51 to 100")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#comments tbody tr").last).to_be_focused()
    text = page.locator(f"{SELECTED} .said").inner_text()
    page.reload()
    expect(page.locator(f"{SELECTED}:focus .said")).to_have_text(text)


def test_words_are_sought_and_marked(page, export):
    page.keyboard.press("/")
    page.keyboard.type("FOOD\n")
    count = export["Said"].str.contains("food", case=False).sum()
    expect(page.locator("#comments tbody tr")).to_have_count(int(count))
    expect(page.locator(f"{SELECTED}:focus mark.sought").first).to_have_text(
        "food", ignore_case=True
    )
    page.get_by_role("button", name="Clear filters").click()
    expect(page.locator("#comments tbody tr")).to_have_count(50)


def test_a_corrected_row_keeps_its_place_in_a_filtered_list(page, aspects):
    page.locator("#filters [name=label]").select_option('"praise"')
    expect(page.locator("#clear")).to_be_visible()
    expect(page.locator("#comments .chip", has_text="complaint")).to_have_count(0)
    text = page.locator(f"{SELECTED} .said").inner_text()
    page.locator("#actions").get_by_role("button", name="complaint").click()
    expect(page.locator("#only-changed")).to_be_visible()
    expect(page.locator(f"{SELECTED} .said")).to_have_text(text)
    expect(page.locator(f"{SELECTED} td").nth(2)).to_contain_text("complaint")


def test_on_a_phone_a_failed_correction_is_on_screen(page, aspects):
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.route("**/correct", lambda route: route.fulfill(**GATEWAY))
    page.evaluate("scrollTo(0, 2000)")
    page.locator("#actions").get_by_role("button", name="praise").click()
    expect(page.locator(f"{SELECTED} .said")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#unsaved")).to_contain_text("Row 72 was not saved")
    expect(page.locator("#unsaved")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#saved")).to_be_empty()
    assert aspects.lessons == []


def test_a_reload_that_a_proxy_fails_does_not_lose_the_file(page):
    page.route("**/months/*", lambda route: route.fulfill(**GATEWAY), times=1)
    page.reload()
    expect(page.locator("#unopened")).to_contain_text("status 502")
    page.reload()
    expect(page.locator(f"{SELECTED} .said")).to_have_text(URGENT)


def test_a_proxy_that_takes_no_large_file_is_named(visit, client):
    page = visit(client)
    page.route("**/months?*", lambda route: route.fulfill(**GATEWAY | {"status": 413}))
    choose(page, b"text\nRude")
    expect(page.locator("#unopened")).to_contain_text("takes no file this large")


def test_a_proxys_sign_in_page_is_not_downloaded_as_the_workbook(page):
    page.route("**/workbook", lambda route: route.fulfill(**GATEWAY | {"status": 200}))
    page.get_by_role("button", name="Download", exact=True).click()
    page.get_by_role("button", name="Download the workbook").click()
    expect(page.locator("#workbook [role=alert]")).to_contain_text("proxy")


def test_the_workbook_and_the_report_are_downloaded(page, export):
    page.get_by_role("button", name="Download", exact=True).click()
    files = {}
    for name in "Download the workbook", "Download the report", "Its figures":
        with page.expect_download() as started:
            page.get_by_role("button", name=name).click()
        files[started.value.suggested_filename] = started.value.path().read_bytes()
    assert list(files) == ["may-classified.xlsx", "may-report.html", "may-report.xlsx"]
    assert len(pd.read_excel(io.BytesIO(files["may-classified.xlsx"]), engine="calamine")) == len(
        export
    )


def test_a_list_left_open_across_a_retrain_teaches_nothing(
    visit, serve, graph, export, sample, place
):
    page = read(visit(serve(graph)), export)
    renamed = sample[:200].assign(label=sample.label.replace({"praise": "thanks"}))
    graphnlp.train(renamed, graph=place[0], name=place[1], replace=True)
    page.keyboard.press("1")
    expect(page.locator("#unsaved")).to_contain_text("trained again")
    expect(page.locator("#actions")).to_contain_text("thanks")
    assert graph.lessons == []


def test_a_file_that_the_server_has_let_go_leads_back_to_the_start(page, monkeypatch):
    key = page.evaluate("JSON.parse(sessionStorage.file)")
    page.request.post(f"{page.url}months/{key}/close")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#unopened")).to_contain_text("Open it again")


def test_an_accuracy_check_is_blind_outlasts_a_reload_and_is_quoted_by_the_report(page, aspects):
    page.get_by_role("button", name="Check accuracy").click()
    page.locator("#draw").click()
    comment = page.locator("#check-comment")
    for number in range(50):
        expect(comment).to_contain_text(f"{number + 1} of 50")
        if number == 20:
            page.reload()
            expect(page.locator("#check-labels")).to_contain_text("praise")
            found = Axe().run(page)
            assert found.violations_count == 0, found.generate_report()
        page.keyboard.press("s" if number < 5 else "1")
    expect(page.locator("#check-result")).to_contain_text("blind check of 45 comments from may.csv")
    assert aspects.lessons == []
    page.get_by_role("button", name="Download", exact=True).click()
    with page.expect_download() as started:
        page.get_by_role("button", name="Download the report").click()
    assert "blind check of 45 comments" in started.value.path().read_text("utf-8")


def test_an_accessibility_checker_finds_nothing_in_any_view(page):
    def check():
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()

    check()
    page.keyboard.press("t")
    check()
    page.keyboard.press("Escape")
    for name in "Check accuracy", "Download", "Try a comment", "Columns":
        page.get_by_role("button", name=name, exact=True).click()
        check()
