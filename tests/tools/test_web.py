"""`recsys-book site`, and the pages that it builds."""

import functools
import http.server
import re
import threading

import nbformat
import pytest
from browser import dots, drag, new_page, wait_for
from nbformat.v4 import new_markdown_cell, new_notebook

from recsys_helpers.tools.book import BOOK, demo_in
from recsys_helpers.tools.cli import main
from recsys_helpers.tools.web import RECORD, build_site

PAGES = {f"{path.stem}.html": path for path in sorted(BOOK.glob("*.ipynb"))} | {
    f"exercises/{path.stem}.html": path for path in sorted(BOOK.glob("solutions/*.ipynb"))
}
TYPESET = """() => new Promise(done => document.querySelector('.math')
    ? MathJax.Hub.Register.StartupHook('End', () => done()) : done())"""
PROSE = """() => {
    const article = document.querySelector('article').cloneNode(true);
    article.querySelectorAll('.MathJax, script, pre, code, .cell, .space').forEach(e => e.remove());
    return article.textContent;
}"""


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The address of the whole book, which is not at the top of its server."""
    folder = tmp_path_factory.mktemp("web")
    main(["site", str(folder / "book")])
    handler = functools.partial(Quiet, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/book/"
        server.shutdown()


@pytest.fixture(scope="module")
def phone():
    with new_page(375, 700) as page:
        page.missing = []
        page.on("response", lambda reply: reply.status >= 400 and page.missing.append(reply.url))
        yield page


@pytest.fixture
def page(phone):
    phone.outside.clear()
    phone.missing.clear()
    phone.emulate_media(media="screen")
    yield phone
    assert phone.outside + phone.missing == []


@pytest.mark.browser
@pytest.mark.parametrize("name", PAGES)
def test_page_has_its_formulas_and_pictures_and_fits_a_phone(page, site, name):
    cells = nbformat.read(PAGES[name], 4).cells
    page.goto(site + name)
    page.evaluate(TYPESET)
    formulas = page.locator(".math.notranslate")
    assert formulas.count() == formulas.filter(has=page.locator(".MathJax .math")).count()
    assert page.locator(".MathJax_Error, .merror, .noError, [mathcolor=red]").count() == 0
    assert re.findall(r".{0,30}(?:\$|\\[a-zA-Z(\[]).{0,30}", page.evaluate(PROSE)) == []
    stills = page.locator("figure.demo img")
    assert stills.count() == sum(bool(demo_in(cell)) for cell in cells)
    assert page.locator("details:not([open])", has_text="What happened").count() == stills.count()
    assert stills.evaluate_all("all => all.every(i => i.naturalWidth && i.alt.includes(' '))")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.browser
def test_a_3d_plot_turns_and_prints_as_its_still(page, site):
    page.goto(site + "08_latent_space_3d.html")
    demo = page.locator("figure.demo").first
    plot = demo.get_by_role("slider", name="Turn and tilt")
    demo.locator("svg text", has_text="Movie 2").wait_for()
    home = dots(demo)
    drag(page, plot)
    wait_for(lambda: dots(demo) != home)
    scrolled = page.evaluate("scrollY")
    page.mouse.wheel(0, 100)
    wait_for(lambda: page.evaluate("scrollY") > scrolled)
    assert demo.locator("img").is_hidden()
    page.emulate_media(media="print")
    assert demo.locator("img").is_visible() and plot.is_hidden()


@pytest.mark.browser
def test_solutions_are_folded_and_stay_off_the_printed_sheet(page, site):
    page.goto(site + "exercises/01_law_of_cosines.html")
    question, answer = page.get_by_text("Meera rated three"), page.get_by_text("So their cosine is")
    assert question.is_visible() and answer.is_hidden()
    assert not re.search(r"check\(|hint\(|progress\(", page.text_content("article"))
    page.emulate_media(media="print")
    assert question.is_visible() and answer.is_hidden()
    assert page.locator(".bd-sidebar-primary").is_hidden()
    page.emulate_media(media="screen")
    page.locator("details.solution summary").first.click()
    assert answer.is_visible()


@pytest.mark.browser
def test_search_finds_a_chapter(page, site):
    page.goto(site + "search.html?q=eigenvalue")
    page.locator("#search-results a[href^='05_eigenvectors']").first.click()
    page.wait_for_url("**/05_eigenvectors.html*")
    assert "eigenvalue" in page.inner_text("article")


def test_a_rebuild_drops_old_pages_and_a_broken_link_stops_it(tmp_path):
    book, out = tmp_path / "notebooks", tmp_path / "site"
    (book / "solutions").mkdir(parents=True)

    def write(name, text):
        cells = [new_markdown_cell(part) for part in ("# The title", text)]
        nbformat.write(new_notebook(cells=cells), book / f"{name}.ipynb")

    for name in ["00_start_here", "02_kept", "A_notation", "solutions/00_start_here"]:
        write(name, "Words.")
    out.mkdir()
    for name, text in {RECORD: "01_old.html", "01_old.html": "old", "mine.txt": "mine"}.items():
        (out / name).write_text(text)
    write("A_notation", "[gone](01_old.ipynb) and [nowhere](02_kept.ipynb#no-such-heading)")
    with pytest.raises(ValueError, match="(?s)A_notation.*01_old.*no-such-heading"):
        build_site(out, book)
    assert (out / "01_old.html").exists()
    write("A_notation", "[here](02_kept.ipynb#The-title)")
    build_site(out, book)
    assert not (out / "01_old.html").exists()
    assert "02_kept.html" in (out / RECORD).read_text().split()
    assert (out / "mine.txt").read_text() == "mine"


def test_a_folder_with_other_files_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="has other files"):
        main(["site", str(tmp_path)])
    assert (tmp_path / "index.html").read_text() == "mine"
