import pytest
from playwright.sync_api import expect

from tests.servers import chromium

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, serve):
    """Open a server's page. It may ask no other server, and break no policy."""
    page, requested, faults, origins = browser.new_page(), [], [], ["data:"]
    page.on("request", lambda request: requested.append(request.url))
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))

    def open_page(client, path="/"):
        origins.append(str(client.base_url))
        page.goto(str(client.base_url.join(path)))
        return page

    yield open_page
    page.close()
    assert faults == []
    assert [url for url in requested if not url.startswith(tuple(origins))] == []


def classify(page, text):
    page.get_by_label("Comment").fill(text)
    page.get_by_role("button", name="Classify").click()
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


def test_a_correction_is_stored_and_markup_stays_text(visit, client):
    page, text = visit(client), "Lovely <img src=x> nurses <script>throw 1</script>"
    classify(page, text)
    page.get_by_label("Comment").fill("typed since")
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


def test_the_page_asks_for_the_token(visit, serve, trained):
    page = visit(serve(trained, token="a-token-for-these-tests"))
    page.get_by_label("token").fill("a-token-for-these-tests")
    page.get_by_role("button", name="Unlock").click()
    expect(page.locator("#summary")).to_contain_text("phrases")
    classify(page, "rude")


def test_the_api_docs_work_offline(visit, client):
    page = visit(client, "/docs")
    expect(page.get_by_text("/classify/batch")).to_be_visible()
