import mimetypes
import subprocess
import sys

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import graphnlp
from tests.web.browsing import GATEWAY, PHONE


def classify(page, text):
    page.locator("#comment").fill(text)
    page.get_by_role("button", name="Classify", exact=True).click()
    expect(page.locator("#marked")).to_have_text(text)


def test_evidence_leads_through_parents_and_children(visit, client):
    page = visit(client)
    classify(page, "🧬🧬 rude")
    expect(page.locator("#verdict")).to_contain_text("complaint")
    expect(page.locator("mark")).to_have_text(["rude"])
    page.locator("mark").click()
    expect(page.locator("#current")).to_have_text("rude")
    child = page.locator("#children button").first
    longer = child.inner_text()
    child.click()
    expect(page.locator("#current")).to_have_text(longer)
    page.locator("#parents").get_by_role("button", name="rude", exact=True).click()
    expect(page.locator("#current")).to_have_text("rude")


def test_evidence_says_what_grammar_did(visit, client):
    page = visit(client)
    classify(page, "The nurse was never rude")
    row = page.locator("#evidence tr", has_text="rude")
    expect(row).to_contain_text("negated by 'never'")


def test_a_bases_counts_are_shown_as_the_bases(visit, serve, trained, sample):
    own = sample[~sample.text.str.contains("rude", case=False)][:60]
    page = visit(serve(graphnlp.train(own[["text"]], base=trained)))
    classify(page, "rude")
    theirs = f"In the base graph: {trained.family('rude').phrase.counts['complaint']} complaint"
    expect(page.locator("#evidence td").last).to_contain_text(f"None of yours{theirs}")
    page.locator("#evidence button").click()
    expect(page.locator("#family")).to_contain_text(f"None of yours. {theirs}")


def test_a_correction_is_stored_and_markup_stays_text(visit, client):
    page, text = visit(client), "Lovely <img src=x> nurses <script>throw 1</script>"
    classify(page, text)
    page.get_by_text("Correct this verdict").click()
    page.locator("#label").select_option("complaint")
    page.get_by_role("button", name="Teach").click()
    expect(page.locator("#taught")).to_have_text("Lesson stored.")
    expect(page.locator("#verdict")).to_contain_text("complaint")
    expect(page.locator("main img, main script")).to_have_count(0)
    assert client.post("/classify", json={"text": text}).json()["predicted"] == "complaint"


def test_topics_and_ratings_can_be_corrected(visit, serve, aspects):
    page = visit(serve(aspects))
    classify(page, "The food was cold")
    page.get_by_text("Correct this verdict").click()
    page.get_by_label("Pain relief").check()
    page.get_by_title("stars").select_option("5")
    page.get_by_role("button", name="Teach").click()
    expect(page.locator("#aspects")).to_contain_text("Pain relief")
    expect(page.locator("#aspects")).to_contain_text("stars: rated 5")
    (lesson,) = aspects.lessons
    assert (lesson.label, lesson.ratings) == (None, {"stars": 5})


def test_the_page_asks_for_the_token(visit, serve, trained):
    page = visit(serve(trained, token="a-token-for-these-tests"))
    page.get_by_label("token").fill("a-token-for-these-tests")
    page.get_by_role("button", name="Unlock").click()
    expect(page.locator("#summary")).to_contain_text("phrases")
    classify(page, "rude")


def test_the_api_docs_work_offline(visit, client):
    page = visit(client, "/docs")
    expect(page.get_by_text("/classify/batch")).to_be_visible()


def correct(page, text):
    classify(page, text)
    page.get_by_text("Correct this verdict").click()
    return page.locator("#teach")


def test_the_printed_link_signs_in_and_nothing_else_does(visit, graph_file, monkeypatch):
    monkeypatch.delenv("GRAPHNLP_TOKEN", raising=False)
    command = [sys.executable, "-m", "graphnlp", "serve", "--port", "0", "--graph", graph_file]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            link = next(line for line in server.stderr if line.startswith("http")).strip()
            with httpx.Client(base_url=link.split("/#")[0], trust_env=False, timeout=60) as client:
                assert client.get("/graph").status_code == 401
                page = visit(client, link)
            classify(page, "rude")
            assert "token" not in page.url
        finally:
            server.terminate()


def test_the_page_loads_whatever_type_the_system_gives_scripts(visit, serve, trained):
    for extension in ".js", ".css", ".html":
        mimetypes.add_type("text/plain", extension)  # as Windows' registry can
    classify(visit(serve(trained)), "rude")


def test_a_verdict_is_withdrawn_when_the_comment_changes_or_a_request_fails(visit, client):
    page = visit(client)
    classify(page, "rude")
    page.locator("#comment").fill("kind")
    expect(page.locator("#result")).to_be_hidden()
    classify(page, "kind")
    page.route("**/classify", lambda route: route.fulfill(**GATEWAY))
    page.get_by_role("button", name="Classify", exact=True).click()
    expect(page.locator("#problem")).to_contain_text("status 502")
    expect(page.locator("#result")).to_be_hidden()


def test_teach_is_busy_and_then_shows_its_failure_on_screen(visit, serve, aspects):
    page, held = visit(serve(aspects)), []
    page.set_viewport_size(PHONE)
    page.route("**/teach", lambda route: held.append(route))
    teach = correct(page, "The food was cold and the nurses were rude")
    with page.expect_request("**/teach"):
        teach.press("Enter")
    expect(teach).to_be_disabled()
    page.keyboard.press("Enter")
    expect(teach).to_have_text("Teaching…")
    (request,) = held
    request.fulfill(**GATEWAY)
    expect(page.locator("#untaught")).to_contain_text("status 502")
    expect(page.locator("#untaught")).to_be_in_viewport(ratio=0.9)
    expect(teach).to_be_enabled()
    expect(teach).to_be_focused()


def test_a_page_left_open_across_a_retrain_drops_no_topic(visit, serve, sample, place):
    where = {"graph": place[0], "name": place[1], "topics": "topics"}
    before = sample.assign(topics=sample.topics.str.replace("Food", "Meals"))
    graph = graphnlp.train(before[:200], **where)
    page = visit(serve(graph))
    teach = correct(page, "The food was cold")
    graphnlp.train(sample[:200], replace=True, **where)
    page.get_by_label("Staff").set_checked(not page.get_by_label("Staff").is_checked())
    teach.click()
    expect(page.locator("#untaught")).to_contain_text("trained again")
    assert graph.lessons == []
    expect(page.get_by_label("Meals")).to_have_count(0)
    page.get_by_label("Food").check()
    page.get_by_label("Pain relief").check()
    teach.click()
    expect(page.locator("#taught")).to_have_text("Lesson stored.")
    assert {"Food", "Pain relief"} <= set(graph.lessons[0].topics)


def test_back_and_reload_keep_the_comment_and_the_sign_in(visit, serve, trained):
    token = "a-token-for-these-tests"
    page = visit(serve(trained, token=token), f"/#token={token}")
    classify(page, "rude")
    page.locator("mark").click()
    page.locator("#children button").first.click()
    expect(page.locator("#current")).not_to_have_text("rude")
    page.go_back()
    expect(page.locator("#current")).to_have_text("rude")
    page.get_by_text("API docs").click()
    for come_back in page.go_back, page.reload:
        come_back()
        expect(page.locator("#marked")).to_be_visible()
        expect(page.locator("#comment")).to_have_value("rude")
        expect(page.locator("#current")).to_have_text("rude")


def test_on_a_phone_a_tapped_phrase_comes_on_screen(visit, client):
    page = visit(client)
    page.set_viewport_size(PHONE)
    classify(page, "The food was cold and the nurses were rude, but the doctor was kind")
    page.locator("mark").first.click()
    expect(page.locator("#current")).to_be_in_viewport(ratio=0.9)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_keyboard_alone_reaches_every_child(visit, client, trained):
    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return page.keyboard.press("Enter")
        return pytest.fail(f"Tab never reached {selector}")

    page = visit(client)
    expect(page.locator("#drop h2")).to_be_focused()
    tab_to("#comment")
    page.keyboard.type("staff")
    tab_to("#ask button")
    expect(page.locator("#result")).to_be_visible()
    tab_to("#evidence button")
    expect(page.locator("#current")).to_be_focused()
    children = page.locator("#children button")
    expect(children).to_have_count(12)
    tab_to(".more")
    expect(children).to_have_count(len(trained.family("staff", limit=48).children))
    expect(children.nth(12)).to_be_focused()
    longer = children.nth(12).inner_text()
    page.keyboard.press("Enter")
    expect(page.locator("#current:focus")).to_have_text(longer)


def test_an_accessibility_checker_finds_nothing(visit, serve, aspects):
    page = visit(serve(aspects))
    correct(page, "The food was cold and the nurses were rude, but the doctor was kind")
    page.locator("mark").first.click()
    expect(page.locator("#current")).to_be_visible()
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()


def test_the_page_says_how_a_question_was_taken_even_if_the_graph_has_only_one(
    visit, serve, sample
):
    graph = graphnlp.train(sample[:200].assign(question="Any news?"), context="question")
    page = visit(serve(graph))
    page.locator("#question").fill("Which bus did you take?")
    classify(page, "rude")
    expect(page.locator("#taken")).to_contain_text("judged by its words alone")
