"""`recsys-book site`, and the pages that it builds."""

import ast
import functools
import http.server
import re
import subprocess
import sys
import threading

import nbformat
import pytest
from browser import dots, drag, middle, new_page, unavailable, wait_for
from nbformat.v4 import new_markdown_cell, new_notebook

import recsys_helpers as rh
from recsys_helpers.demos.toolkit.controls import Hidden, Search, Stars
from recsys_helpers.exercises import questions
from recsys_helpers.tools.book import BOOK, demo_in
from recsys_helpers.tools.cli import main
from recsys_helpers.tools.pages import demos_in
from recsys_helpers.tools.site import in_page, runtime, sheets
from recsys_helpers.tools.web import RECORD, build_site

PAGES = {f"{path.stem}.html": path for path in sorted(BOOK.glob("*.ipynb"))} | {
    f"exercises/{path.stem}.html": path for path in sorted(BOOK.glob("solutions/*.ipynb"))
}
DEMOS = [name for path in PAGES.values() for name in demos_in(nbformat.read(path, 4))]
KEPT = "\nYour ratings are kept in this browser, and are sent nowhere."
# Wakes a demo, makes some moves, and gives the readout at the start and after each.
READOUTS = """async (figure, moves) => {
    const $ = (selector) => figure.querySelector(selector), said = [];
    const read = async () => {
        while ($('.main').hidden && !$('.stage:not([aria-busy=true]) .buttons'))
            await new Promise(done => setTimeout(done, 10));
        said.push(($('.buttons') ? $('.recsys-readout') : $('figcaption')).textContent);
    };
    figure.parentElement.hidden = false;
    if (!$('.main').hidden) $('.main').click();  // a second opening would undo the moves below
    await read();
    for (const move of moves) {
        const input = figure.querySelectorAll('.control :is(input, select)')[move[0]];
        if (input) Object.assign(input, {value: move[1]}).dispatchEvent(new Event('input'));
        else [...figure.querySelectorAll('button')].find(b => b.textContent === move)?.click();
        await read();
    }
    figure.parentElement.hidden = true;
    return said;
}"""
CHECKED = """async (box, source) => {
    const key = `recsys-book answer ${JSON.parse(box.dataset.answer).number}`;
    localStorage.setItem(key, JSON.stringify({source}));
    box.querySelector('.main').click();
    while (box.querySelector('.buttons').lastChild.textContent === 'Stop')
        await new Promise(done => setTimeout(done, 10));
    return box.textContent;
}"""
TYPESET = """() => new Promise(done => document.querySelector('.math')
    ? MathJax.Hub.Register.StartupHook('End', () => done()) : done())"""
PROSE = """() => {
    const article = document.querySelector('article').cloneNode(true);
    const others = '.MathJax, script, pre, code, .cell, .stage, .answer';
    article.querySelectorAll(others).forEach(e => e.remove());
    return article.textContent;
}"""


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    try:
        runtime.fetched(runtime.PYODIDE), runtime.fetched(runtime.NUMPY)
    except runtime.Unavailable as reason:
        unavailable(str(reason))
    folder = tmp_path_factory.mktemp("web")
    main(["site", str(folder / "book")])
    return folder


@pytest.fixture(scope="module")
def site(folder):
    """The address of the whole book, which is not at the top of its server."""
    handler = functools.partial(Quiet, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/book/"
        server.shutdown()


@pytest.fixture(scope="module")
def phone():
    with new_page(375, 700, has_touch=True) as page:
        page.faults, page.asked = [], []
        page.on("response", lambda reply: reply.status >= 400 and page.faults.append(reply.url))
        page.on("pageerror", lambda error: page.faults.append(error.message))
        page.on("request", lambda request: page.asked.append(request))
        page.on("dialog", lambda dialog: dialog.accept())
        yield page


@pytest.fixture
def page(phone, site):
    """A first-time visitor's phone, which must ask no other host, and must send nothing."""
    phone.goto(site + "_static/live/NOTICE.txt")
    phone.evaluate("localStorage.clear()")
    phone.emulate_media(media="screen", color_scheme="light")
    for record in phone.outside, phone.faults, phone.asked:
        record.clear()
    yield phone
    assert phone.outside + [fault for fault in phone.faults if "favicon" not in fault] == []
    assert {request.method for request in phone.asked} == {"GET"}


def press(part, name):
    part.get_by_role("button", name=name, exact=True).dispatch_event("click")


def woken(figure):
    figure.scroll_into_view_if_needed()
    figure.locator("button.main").evaluate("button => button.hidden || button.click()")
    figure.locator(".buttons, button:text('Try again'):visible").wait_for()
    assert figure.locator(".buttons").count(), figure.inner_text()
    return figure


def readout(figure):
    figure.locator(".stage:not([aria-busy=true])").wait_for()
    return figure.locator(".recsys-readout").text_content()


def box_of(page, number):
    return page.locator(f'.answer[data-answer*=\'"number":"{number}"\']').last


def verdict(box):
    press(box, "Check")
    box.get_by_role("button", name="Stop").wait_for(state="detached")
    return box.locator(".result").text_content() or box.locator(".status").text_content()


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
    assert not [request.url for request in page.asked if "/live/" in request.url]


@pytest.mark.browser
def test_a_3d_plot_turns_and_prints_as_its_still(page, site):
    page.goto(site + "08_latent_space_3d.html")
    demo = page.locator("figure.demo", has=page.locator(".recsys-turner")).first
    plot = demo.get_by_role("slider", name="Turn and tilt")
    demo.locator("svg text", has_text="Film 2").wait_for()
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


@pytest.mark.browser
def test_search_quotes_no_menu_no_latex_and_no_solution(page, site):
    def found(words):
        page.goto(f"{site}search.html?q={words}")
        page.get_by_text(re.compile("Search finished|did not match")).wait_for()
        results = page.locator("#search-results li")
        wait_for(lambda: results.locator(".context").count() == results.count())
        return "\n".join(results.all_text_contents())

    quoted = found("cosine") + found("Meera")
    assert "Meera rated three" in quoted
    assert not re.search(r"\\|Contents|So their cosine is", quoted)
    assert found("mathbf") == found("laziest Battlefield") == ""  # a question, and a solution
    assert "3b" in found("laziest")


@pytest.mark.browser
def test_a_dark_page_prints_in_dark_ink(page, site):
    def ink():
        color = page.locator("article p").first.evaluate("p => getComputedStyle(p).color")
        return max(map(int, re.findall(r"\d+", color)))

    page.emulate_media(color_scheme="dark")
    page.goto(site + "01_law_of_cosines.html")
    assert ink() > 180
    page.emulate_media(media="print")
    wait_for(lambda: ink() < 80)
    page.emulate_media(media="screen")
    wait_for(lambda: ink() > 180)


@pytest.mark.browser
def test_a_finger_drags_a_handle_and_its_slider_follows(page, site):
    page.goto(site + "01_law_of_cosines.html")
    page.evaluate(TYPESET)
    figure = page.locator("figure.demo").first
    figure.get_by_role("button", name="Make it live").tap()
    before, (x, y) = readout(woken(figure)), middle(figure.locator(".recsys-handle").last)
    settings = "inputs => inputs.map(input => input.value)"
    sliders, scrolled = figure.locator("input").evaluate_all(settings), page.evaluate("scrollY")
    finger = page.context.new_cdp_session(page)
    for kind, step in [("Start", 0), *(("Move", n) for n in (10, 25, 40)), ("End", None)]:
        points = [] if step is None else [{"x": x - 2 * step, "y": y - step}]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    wait_for(lambda: readout(figure) != before)
    assert figure.locator("input").evaluate_all(settings) != sliders
    assert page.evaluate("scrollY") == scrolled and figure.locator("img").is_hidden()
    woken(page.locator("figure.demo").last)
    figure.scroll_into_view_if_needed()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.browser
def test_if_python_cannot_load_the_still_stays_with_a_reason(page, site, folder):
    page.goto(site + "01_law_of_cosines.html")
    figure = page.locator("figure.demo").first
    page.context.route("**/numpy-*", lambda route: route.abort())
    press(figure, "Make it live")
    figure.get_by_text("did not arrive").wait_for()
    assert figure.locator("img").is_visible()
    page.context.unroute("**/numpy-*")
    press(figure, "Try again")
    figure.locator(".recsys-readout").wait_for()
    page.goto((folder / "book/01_law_of_cosines.html").as_uri())
    assert figure.locator("img").is_visible() and "opened as a file" in figure.inner_text()


@pytest.mark.browser
def test_a_visitor_gets_the_models_top_ten_and_their_ratings_are_remembered(page, site):
    def cards():
        readout(figure)
        return figure.locator(".recsys-cards b").all_text_contents()

    page.goto(site + "00_start_here.html")
    figure = woken(page.locator("figure.demo", has=page.locator("img[alt*='stars to click']")))
    for typed, title, stars in [("shining", "The Shining", "5 stars"), ("toy", "Toy S", "1 star")]:
        figure.get_by_label("Search for any film").fill(typed)
        readout(figure)
        figure.get_by_role("radiogroup", name=title).first.get_by_label(stars).tap()
    best = rh.Recommender().fit(rh.movielens()).recommend({1258: 5, 1: 1})["title"].tolist()
    assert cards() == best and "Because you gave 5 ★ to The Shining" in figure.inner_text()
    press(figure, "Reset")
    assert cards() == best
    page.reload()
    woken(figure)
    assert cards() == best
    press(figure, "Forget my ratings")
    figure.get_by_text("From 0 ratings").wait_for()
    assert page.evaluate("localStorage.getItem('recsys-book ratings')") is None


@pytest.mark.browser
def test_answers_are_checked_kept_and_download_as_a_notebook_that_is_marked(page, site, tmp_path):
    page.goto(site + "exercises/01_law_of_cosines.html")
    typed = {"1.1": "10, 3, √25", "1.2": '<img src=x> "$', "1.4": "np.cos(0)", "1.5": "60"}
    for number, text in typed.items():
        box_of(page, number).locator("input").fill(text)
    box_of(page, "1.3").get_by_label("B", exact=True).tap()
    page.get_by_label("Your argument for 1.12").fill("It is a <b>square</b>.")
    assert verdict(box_of(page, "1.1")) == "✓ 1.1 is right."
    assert "<img src=x>" in verdict(box_of(page, "1.2")) and not page.locator(".answer img").count()
    assert questions.in_book("1.5").judge(60).message in verdict(box_of(page, "1.5"))
    press(box_of(page, "1.5"), "Hint")
    assert questions.in_book("1.5").hints[0] in box_of(page, "1.5").inner_text()
    assert "needs the notebook" in box_of(page, "1.11").inner_text()

    code = box_of(page, "1.7")
    code.locator("textarea").fill("def my_cosine(a, b):")
    code.locator("textarea").press_sequentially("\nwhile True:\npass")
    press(code, "Check")
    page.wait_for_timeout(1000)
    box_of(page, "1.6").locator("input").fill("3.8")  # the page is not frozen
    press(code, "Stop")
    code.get_by_text("a loop that never ends").wait_for()
    lengths = "np.linalg.norm(a) * np.linalg.norm(b)"
    code.locator("textarea").fill(f"def my_cosine(a, b):\n  return np.dot(a, b) / ({lengths} or 1)")
    assert verdict(code) == "✓ 1.7 is right."

    page.reload()
    assert {n: box_of(page, n).locator("input").input_value() for n in typed} == typed
    assert "2 of 11 right" in page.inner_text(".sheet") and "✓" in code.inner_text()
    with page.expect_download() as download:
        press(page, "Download as a notebook")
    download.value.save_as(path := tmp_path / "class/Meera" / download.value.suggested_filename)
    ours, blank = nbformat.read(path, 4), nbformat.read(BOOK / "exercises" / path.name, 4)
    nbformat.validate(ours)
    changed = [a.source for a, b in zip(ours.cells, blank.cells, strict=True) if a != b]
    assert len(changed) == 8 and changed[-1] == "*Your argument:*\n\nIt is a <b>square</b>."
    command = [sys.executable, "-m", "pytest", "--nbval-lax", path]
    marked = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    assert re.findall(r"(?m)^1\.(\d+) .*: right\.", marked) == ["1", "3", "4", "6", "7"]
    main(["grade", str(tmp_path / "class"), "--out", str(tmp_path / "marks")])
    assert re.search(r"Meera.*,5,12,", (tmp_path / "marks/gradebook.csv").read_text("utf-8"))
    press(page, "Clear my answers")
    page.get_by_text("0 of 11 right").wait_for()


@pytest.fixture(scope="module")
def together(phone, site, folder):
    """Every demo and answer box of the built site in one page, so that Python starts only once."""
    pages = "".join((folder / "book" / name).read_text(encoding="utf-8") for name in PAGES)
    demos = re.findall(r'<figure class="demo" data-demo="[^"]*">', pages)
    parts = [f"<div hidden>{demo}<figcaption></figcaption></figure></div>" for demo in demos]
    parts += re.findall(r'<div class="answer" data-answer="[^"]*"></div>', pages)
    parts += [f'<link rel="stylesheet" href="_static/{name}.css">' for name in ("book", "painter")]
    text = f'<!DOCTYPE html><meta charset="utf-8">{"".join(parts)}<script src="_static/book.js">'
    (folder / "book/together.html").write_text(f"{text}</script>", encoding="utf-8")
    page = phone.context.browser.new_page()
    page.set_default_timeout(90_000)
    page.goto(site + "together.html")
    yield page
    assert len(page.workers) == 1


@pytest.mark.browser
@pytest.mark.parametrize("name", DEMOS)
def test_every_demo_is_live_and_reads_as_it_does_in_the_kernel(together, name):
    demo = in_page.builder_of(name)()
    moves, frames = [], [demo.frame]
    for preset in demo.presets:
        moves += [preset]
        frames += [demo.press(preset)]
    shown = {k: c for k, c in demo.controls.items() if not isinstance(c, Hidden | Stars)}
    for place, (key, control) in enumerate(shown.items()):
        typed, last = isinstance(control, Search), len(control.values) - 1
        moves += ["Reset", [place, "jurasic park" if typed else last]]
        frames += [demo.reset(), demo.set(**{key: "jurasic park" if typed else control.at(last)})]
    figure = together.locator(f"[data-demo*='\"{name}\"']").first
    said = [text.removesuffix(KEPT) for text in figure.evaluate(READOUTS, moves)]
    assert said == ["\n".join(frame.lines) for frame in frames]


@pytest.mark.browser
def test_play_runs_to_the_last_setting_and_stops(together):
    figure = together.locator("[data-demo*='ch09.filling_demo']")
    figure.evaluate(READOUTS, [])
    slider = figure.locator(".control:has(button) input")
    slider.evaluate("slider => { slider.value = slider.max - 3; slider.oninput(); }")
    play = figure.locator(".control button")
    assert play.evaluate("play => (play.click(), play.textContent)") == "Pause"
    wait_for(lambda: play.text_content() == "Play")
    wait_for(lambda: figure.locator(".stage").get_attribute("aria-busy") == "false")
    assert slider.input_value() == slider.get_attribute("max")


@pytest.mark.browser
@pytest.mark.parametrize("name", [name for name in PAGES if name.startswith("exercises/")])
def test_every_model_answer_is_right_in_the_page(together, name):
    solutions = nbformat.read(PAGES[name], 4)
    code = [cell for cell in solutions.cells if cell.cell_type == "code"]
    solved = [cell.source for cell in code if "solution" in cell.metadata.get("tags", [])]
    boxes = [box for box in sheets.boxes(solutions).values() if box["kind"] != "argument"]
    chapter = boxes[0]["number"].partition(".")[0]
    assert [box["number"] for box in boxes] == list(questions.of_chapter(chapter))
    for box in [box for box in boxes if box["kind"] != "notebook"]:
        source = next(s for s in solved if re.search(rf"(?m)^(def )?{box['name']}\b", s))
        steps = [ast.unparse(step) for step in ast.parse(source).body]
        while box["name"] not in steps[-1]:  # some go on to show something with pandas
            steps.pop()
        said = box_of(together, box["number"]).evaluate(CHECKED, "\n".join(steps))
        assert f"✓ {box['number']} is right" in said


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
