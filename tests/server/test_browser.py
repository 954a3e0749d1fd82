"""The page, the API docs and the report in Chromium, which is started only once."""

import shutil

import pytest

from spacy_propaganda.analysis import Text, analyze
from spacy_propaganda.report import build_report, write_report
from spacy_propaganda.server import serve
from spacy_propaganda.techniques import DEFINITIONS

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

TEXT = "😀😀 The <b>x</b> and these treasonous vermin are here."


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        flags = ["--disable-background-networking", "--disable-component-update"]
        yield driver.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="module")
def url(scripted):
    with serve(scripted, port=0) as url:
        yield url


@pytest.fixture
def page(browser, url):
    """A phone's screen. Afterwards: no script failed, and no other host was asked."""
    problems = []
    local = (f"{url}/", "file://", "data:")

    def refuse(route):
        problems.append(route.request.url)
        route.abort()

    with browser.new_context(viewport={"width": 375, "height": 700}) as context:
        context.route(lambda target: not target.startswith(local), refuse)
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        yield page
    assert problems == []


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_page_by_keyboard(page, url):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    labels = page.locator(".spans [data-score] > span:visible")
    page.goto(url)
    page.get_by_label("English text").fill(TEXT)
    press("Tab", "Enter")
    expect(labels).to_have_text(
        ["Smears 0.45", "Loaded Language 0.60", "Name calling/Labeling 0.90"]
    )
    expect(page.locator("td:first-child")).to_have_text(
        ["treasonous", "treasonous vermin", "vermin"]
    )
    expect(page.locator(".spans")).to_contain_text("😀😀 The <b>x</b> and these treasonous")
    expect(page.locator("#foreign")).to_be_hidden()
    expect(page.get_by_role("slider")).to_have_value("0.29")
    assert fits(page)

    press("Tab", *["ArrowRight"] * 17)
    expect(labels).to_have_text(["Loaded Language 0.60", "Name calling/Labeling 0.90"])
    page.get_by_label("Show Loaded Language").focus()
    press("Space", "Tab", "Enter")
    expect(labels).to_have_text(["Name calling/Labeling 0.90"])
    expect(page.locator("#status")).to_have_text("Showing 1 of 3 spans.")
    expect(page.get_by_text(DEFINITIONS["Loaded Language"])).to_be_visible()
    page.get_by_text("All off").press("Enter")
    expect(labels).to_have_count(0)

    box = page.get_by_label("English text")
    box.fill("Это предложение написано на русском языке, а не на английском.")
    press("Control+Enter")
    expect(page.get_by_text("This does not look like English.")).to_be_visible()
    box.evaluate("box => box.value = 'word '.repeat(20001)")
    press("Control+Enter")
    expect(page.locator("#status")).to_contain_text("too long")
    expect(page.locator("#result")).to_be_hidden()


def test_the_api_docs_are_served_from_here(page, url):
    page.goto(f"{url}/docs")
    expect(page.get_by_text("/analyze")).to_be_visible(timeout=20_000)


def test_the_report_works_offline(page, scripted, tmp_path):
    texts = [
        Text(str(n), f"<b>{n}</b> are vermin", {"by": f"<b>$^{n % 2}$ 新聞", "on": 2000 + n % 3})
        for n in range(24)
    ]
    path = tmp_path / "report.html"
    with path.open("w", encoding="utf-8") as stream:
        write_report(build_report(analyze(texts, scripted), by="by", date="on"), stream)
    page.goto(path.as_uri())
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 6
    expect(page.locator("#overview td").first).to_contain_text("333.3")
    expect(page.locator("#overview thead")).to_contain_text("<b>$^0$ 新聞")
    expect(page.locator("#documents .spans").first).to_contain_text("Name calling/Labeling 0.90")
    expect(page.locator("b, script")).to_have_count(0)
    assert fits(page)
