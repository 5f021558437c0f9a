"""`recsys-book present`, on a 1280×720 screen."""

import urllib.request

import nbformat
import pytest
from browser import api, chromium, drag, eye, new_page, serving, wait_for
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from recsys_helpers.tools import slides
from recsys_helpers.tools.book import BOOK
from recsys_helpers.tools.cli import main

DECKS = slides.decks()
SHOWN = ".slide:not([data-state=''])"
# Lists whatever on the slide is off the screen, cut short, too small, or on top of something else.
FAULTS = """slide => {
    const parts = [...slide.querySelectorAll(`.question, .task, .explanation, .widget-html, img,
        .js-plotly-plot, .recsys-controls > *, .recsys-buttons > *`), document.querySelector('nav')]
        .filter(part => part.checkVisibility({visibilityProperty: true}));
    const name = part => part.className || part.tagName, faults = [];
    parts.forEach((part, n) => {
        const a = part.getBoundingClientRect();
        if (a.left < 0 || a.top < 0 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1)
            faults.push(`${name(part)} is off the screen`);
        for (const other of parts.slice(n + 1)) {
            const b = other.getBoundingClientRect();
            if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
                && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1)
                faults.push(`${name(part)} overlaps ${name(other)}`);
        }
    });
    for (const text of slide.querySelectorAll('.widget-label, .widget-readout, .jp-MarkdownOutput'))
        if (text.scrollWidth > text.clientWidth + 1) faults.push(`${text.textContent} is cut`);
    if (slide.querySelector('img')?.height < 250) faults.push('the picture is small');
    if (parseInt(slide.style.fontSize) < 16) faults.push('the type is small');
    return faults;
}"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    chromium()
    with serving(tmp_path_factory.mktemp("slides"), "present") as printed:
        yield printed


@pytest.fixture
def page():
    with new_page(1280, 720) as page:
        page.set_default_timeout(300_000)  # a page arrives once all its demos are built
        yield page
        assert page.outside == []


def wait_for_demos(page):
    pictures = page.locator(".recsys-result :is(img, .js-plotly-plot:has(canvas))")
    errors = page.locator(".failure")
    count = page.locator(".slide").count()
    assert errors.evaluate_all("all => all.map(p => p.closest('.slide').textContent)") == []
    wait_for(lambda: pictures.count() == count, lambda: f"{pictures.count()} of {count}", 120)


def test_every_demo_of_the_book_has_a_slide():
    for path in BOOK.glob("*.ipynb"):
        cells = DECKS[path.name].cells if path.name in DECKS else []
        demos = [cell for cell in cells if cell.metadata.part == "demo"]
        assert len(demos) == path.read_text(encoding="utf-8").count("_demo(")


def test_an_explanation_leaves_out_words_that_lead_on_to_code(tmp_path):
    demo = [
        new_markdown_cell("**Predict.** Why?\n\n**Try.** This."),
        new_code_cell("ch01.triangle_demo(sides)"),
        new_markdown_cell("**What happened.** One.\n\nTwo."),
    ]
    for name, ending in {"1.ipynb": [], "2.ipynb": [new_code_cell("1 + 1")]}.items():
        nbformat.write(new_notebook(cells=demo + ending), tmp_path / name)
    assert [deck.cells[-1].source for deck in slides.decks(tmp_path).values()] == [
        "**What happened.** One.\n\nTwo.",
        "**What happened.** One.",
    ]


@pytest.mark.parametrize(
    "name", ["3", "03", "03_mean_centering", "notebooks/03_mean_centering.ipynb"]
)
def test_a_chapter_goes_by_its_number_or_name(name):
    assert slides.find(name, DECKS) == "03_mean_centering.ipynb"


def test_an_unknown_chapter_gets_the_list_of_known_ones():
    with pytest.raises(SystemExit, match="No chapter 99 has demos. Choose from 00, 01, "):
        main(["present", "99"])


def test_the_slides_want_their_token(address):
    with urllib.request.urlopen(address.partition("?")[0]) as response:
        assert "/login" in response.url


def test_every_demo_fits_the_screen_with_its_mathematics(page, address):
    # All the chapters go on one page, so that the test starts one kernel and not one for each.
    cells = [cell for deck in DECKS.values() for cell in deck.cells]
    together = new_notebook(cells=cells, metadata=next(iter(DECKS.values())).metadata)
    api(address, "contents/all.ipynb", {"type": "notebook", "content": together})
    page.goto(address.replace(slides.CONTENTS, "all.ipynb"))
    wait_for_demos(page)
    words = page.locator(".jp-MarkdownOutput")
    wait_for(lambda: "$" not in "".join(words.all_text_contents()))
    page.evaluate("() => new Promise(done => MathJax.Hub.Queue(() => done()))")
    assert page.locator(".MathJax .math").count() > 20
    assert page.locator(".MathJax_Error, .merror, .noError, [mathcolor=red]").count() == 0
    slide, faults = page.locator(SHOWN), {}
    for n, demo in enumerate(cells[2::4]):
        for key in ["PageDown", "PageDown", "e"][n == 0 :]:
            page.keyboard.press(key)
            if slide.get_attribute("data-state") == "question":
                assert slide.locator(".question").evaluate("q => q.scrollHeight <= q.clientHeight")
            elif found := slide.evaluate(FAULTS):
                faults[demo.source.split()[-1], key] = found
    assert faults == {}
    assert page.evaluate("document.documentElement.scrollHeight") <= 720


def test_keys_step_through_a_chapter_and_leave_the_controls_their_own(page, address):
    page.goto(address)
    page.get_by_role("link", name="A map of taste").click()
    page.wait_for_url("**/08_*#1")
    wait_for_demos(page)
    slide = page.locator(SHOWN)

    def showing():
        parts = [".question", ".task", ".recsys-result", ".explanation"]
        return [part for part in parts if slide.locator(part).is_visible()]

    page.keyboard.press("e")
    assert showing() == [".question"]
    page.keyboard.press("ArrowRight")
    assert showing() == [".question", ".task", ".recsys-result"]
    page.keyboard.press("e")
    assert showing() == [".question", ".recsys-result", ".explanation"]

    plot = slide.locator(".js-plotly-plot")
    plot.locator(".annotation-text", has_text="Movie 2").wait_for()
    home = eye(plot)
    drag(page, plot)
    wait_for(lambda: eye(plot) != home)
    slider = slide.locator(".noUi-handle").last
    slider.press("ArrowRight")
    slide.get_by_text("User 7 stands").wait_for()
    assert page.url.endswith("#2")
    slider.press("PageDown")
    assert page.url.endswith("#3")
    assert page.locator(".slide").first.get_by_text("User 7 stands").count() == 1

    for _ in range(5):
        page.keyboard.press("ArrowRight")
    search = slide.locator("input[type=text]")
    search.clear()
    search.press_sequentially("Prince")  # every letter that is otherwise a command, but for F
    assert (search.input_value(), page.url[-2:]) == ("Prince", "#8")

    kernel = page.evaluate(
        "JSON.parse(document.querySelector('#jupyter-config-data').text).kernelId"
    )
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**/09_*#1")
    wait_for(lambda: kernel not in [running["id"] for running in api(address, "kernels")])
