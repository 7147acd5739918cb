"""A site of two lessons, served below a path as on GitHub Pages, and its live lessons."""

import os
import re
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import stargraphs as sg
from course.build import ROOT
from tests.browser.jupyter import SCRIPT, Notebook

LESSON = "00-start-here"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Set STARGRAPHS_SITE to a site's folder to test that one and save the build."""
    if given := os.environ.get("STARGRAPHS_SITE"):
        return Path(given).resolve()
    folder = tmp_path_factory.mktemp("www") / "course"
    options = ["--lessons", "00", "01", "--distribution", "none"]
    subprocess.run([sys.executable, "-m", "course.site", folder, *options], cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="module")
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture
def page(lab, address):
    """A new visitor, all of whose requests must stay within the site."""
    context = lab.browser.new_context(viewport={"width": 1366, "height": 768})
    context.add_init_script(path=SCRIPT)
    requests = []
    context.on("request", lambda request: requests.append(request.url))
    yield context.new_page()
    context.close()
    assert requests
    # JupyterLite's own service worker answers the heartbeat, in the browser. The browser itself
    # may ask the host for an icon while JupyterLite swaps the page's.
    own = [urljoin(address, path) for path in ("/api/service-worker-heartbeat", "/favicon.ico")]
    allowed = (address, "blob:", "data:", *own)
    assert [url for url in requests if not url.startswith(allowed)] == []


@pytest.fixture(scope="module")
def soups(site):
    pages = [page for page in site.rglob("*.html") if site / "live" not in page.parents]
    return {page: BeautifulSoup(page.read_text("utf-8"), "html.parser") for page in pages}


def test_every_link_and_resource_is_in_the_site(site, soups):
    for page, soup in soups.items():
        for element in soup.select("[href], [src]"):
            target = unquote(urldefrag(element.get("href") or element["src"]).url).split("?")[0]
            if target and not target.startswith("data:"):
                is_link_out = element.name == "a" and re.match(r"\w+:", target)
                found = (page.parent / target).resolve()
                assert is_link_out or (found.is_file() and site in found.parents), (page, target)


def test_the_manual_the_course_and_every_public_name_have_a_page(site, soups):
    for source in [*ROOT.glob("docs/*.md"), *ROOT.glob("course/*.md")]:
        assert site / source.relative_to(ROOT).with_suffix(".html") in soups
    assert not (site / "course/homework").exists()
    described = {each["id"] for soup in soups.values() for each in soup.select("dt[id]")}
    assert {f"stargraphs.{name}" for name in sg.__all__ if name != "datasets"} <= described


def test_answers_are_folded_and_a_reveal_has_its_picture(page, address):
    page.goto(f"{address}lessons/{LESSON}.html")
    task = page.locator("#task-spoilt-test")
    picture, reply = task.locator(".picture"), task.get_by_text("guesses share nothing")
    expect(picture).to_be_hidden()
    expect(reply).to_be_hidden()
    task.get_by_text("It falls by about half").click()
    expect(reply).to_be_visible()
    task.get_by_text("What happens").click()
    expect(picture.locator("[data-panel=correlation-matrix]")).to_contain_text("0.72")
    page.emulate_media(color_scheme="dark")
    expect(picture.locator(".sg-panel").first).to_have_css("background-color", "rgb(20, 23, 28)")


def test_pages_fit_a_phone_and_their_formulas_are_set(page, site, address):
    failures = []
    page.on("pageerror", lambda error: failures.append(str(error)))
    page.on("response", lambda response: response.status < 400 or failures.append(response.url))
    page.set_viewport_size({"width": 375, "height": 700})
    for file in [site / "index.html", *site.glob("lessons/*.html"), *site.glob("course/*.html")]:
        page.goto(address + file.relative_to(site).as_posix())
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, file
        assert page.locator(".katex-error").all_text_contents() == [], file
        assert page.locator(".katex").count() == page.locator("span.math, div.math").count()
    assert failures == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_lesson_is_accessible(page, address, scheme):
    from axe_playwright_python.sync_playwright import Axe

    page.emulate_media(color_scheme=scheme)
    page.goto(f"{address}lessons/{LESSON}.html")
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    found = Axe().run(page, context="article").response["violations"]
    assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found] == []


def test_search_finds_a_lesson_and_a_function(page, address):
    page.goto(f"{address}search.html?q=Spearman")
    expect(page.locator("#search-results")).to_contain_text("Start here")
    page.goto(f"{address}search.html?q=fit_star")
    expect(page.locator("#search-results")).to_contain_text("stargraphs.fit_star")


def run_all(page):
    page.wait_for_function("harness.ready()", polling=100, timeout=120_000)
    # The harness wants a server only to name the file.
    server = type("NoServer", (), {"root": ROOT})
    notebook = Notebook(server, page, ROOT, None)
    notebook.run_all()
    return notebook


def test_in_the_live_lesson_a_drag_works_and_an_answer_survives_a_reload(page, address):
    def card(title):
        return page.locator(".sg-card").filter(has_text=title)

    page.goto(f"{address}lessons/{LESSON}.html")
    page.get_by_role("link", name="Open the live lesson").first.click()
    notebook = run_all(page)
    notebook.cell(3)
    card("A spoilt test").get_by_text("It falls to 0").click()
    card("A spoilt test").get_by_role("button", name="Commit").click()
    matrix = page.locator("[data-panel=correlation-matrix]")
    expect(matrix).to_contain_text("0.72")
    handle = page.locator(".sg-handle").first
    handle.hover()
    page.mouse.down()
    graph = page.locator("[data-panel=generating-graph] svg").bounding_box()
    page.mouse.move(graph["x"] + graph["width"] / 2, graph["y"] + graph["height"] / 2, steps=12)
    page.mouse.up()
    expect(matrix).not_to_contain_text("0.72")
    card("Count the correlations").get_by_role("textbox").fill("15")
    card("Count the correlations").get_by_role("button", name="Check").click()
    expect(card("Count the correlations")).to_contain_text("Correct.")

    # Only a timer sends the last of a burst of changes.
    burst = (
        "w = sg.StarExplorer([.5, .5]); display(w)\nfor x in range(91): w.loadings = [x/100, .9]"
    )
    notebook.run(notebook.add(burst))
    expect(notebook.cell(-1)).to_contain_text("0.81")
    text = r"'a;b;c\n1;0,5;0,4\n0,5;1;0,3\n0,4;0,3;1'"
    notebook.run(notebook.add(f"assert sg.read_text({text}).correlation[0, 1] == 0.5"))
    notebook.check()

    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    notebook = run_all(page)
    expect(card("Count the correlations").get_by_role("textbox")).to_have_value("15")
    expect(page.locator(".sg-course")).to_contain_text("2 of 4 done")
    notebook.run(notebook.add("sg.fit_star(sg.datasets.marks()).p_value"), allow_errors=True)
    if "live lessons lack" in page.request.get(f"{address}lessons/{LESSON}.html").text():
        expect(notebook.cell(-1).locator(".jp-OutputArea-output")).to_have_text(
            re.compile(r"^This needs scipy, which this copy of the site lacks\.")
        )

    page.goto(address)
    page.get_by_role("link", name="Your progress").first.click()
    run_all(page)
    expect(page.locator(".sg-course")).to_contain_text("Go on with lesson 00 · Start here")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open lesson 00").click()
    expect(opened.value).to_have_url(re.compile(LESSON))
