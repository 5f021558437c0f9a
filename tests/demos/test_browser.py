"""The book in real JupyterLab, started by the reader's own command."""

import json
import urllib.error
import urllib.request

import pytest
from browser import chromium, new_page, open_notebook, run_all, serving, shut_down_kernels, wait_for

from recsys_helpers.tools.launch import BOOK

CHAPTERS = sorted(path.name for path in BOOK.glob("*.ipynb"))
# A hash of the pixels, or null while the next frame is loading.
PICTURE = """image => {
    if (!image.complete || !image.naturalWidth) return null;
    const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext('2d');
    canvas.drawImage(image, 0, 0);
    return canvas.getImageData(0, 0, image.naturalWidth, image.naturalHeight).data
        .reduce((hash, byte) => (hash * 31 + byte) | 0);
}"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    chromium()
    with serving(tmp_path_factory.mktemp("jupyter")) as printed:
        yield printed


@pytest.fixture
def page(address):
    with new_page() as page:
        yield page
        assert page.outside == []
        if page.url.startswith("http"):
            shut_down_kernels(page)


def readout(demo):
    return demo.locator(".widget-html-content").inner_text()


def loaded_picture(image):
    hashes = []

    def loaded():
        hashes.append(image.evaluate(PICTURE))
        return hashes[-1] is not None

    wait_for(loaded)
    return hashes[-1]


def nudge(demo):
    """Move the first control by one step, from the keyboard."""
    demo.scroll_into_view_if_needed()
    control = demo.locator(".noUi-handle, select").first
    at_top = control.get_attribute("aria-valuenow") == control.get_attribute("aria-valuemax")
    if control.evaluate("element => element.tagName") == "SELECT":
        control.select_option(index=int(control.evaluate("element => element.selectedIndex == 0")))
    else:
        control.press("ArrowLeft" if at_top else "ArrowRight")


def test_the_printed_address_opens_the_first_chapter_with_its_still_picture(page, address):
    page.goto(address)
    page.get_by_role("heading", name="The Mathematics of Recommendation").wait_for()
    page.locator(".jp-RenderedImage img").first.wait_for(state="attached")
    assert "Error displaying widget" not in page.inner_text("body")


def test_the_server_wants_its_token(address):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(address.split("/lab")[0] + "/api/contents")


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_chapter_runs_and_its_demos_respond(page, address, chapter):
    cells = json.loads((BOOK / chapter).read_text(encoding="utf-8"))["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    open_notebook(page, address, chapter)
    if code:
        run_all(page)
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts() == []
    demos = page.locator(".recsys-demo")
    wait_for(lambda: demos.count() == sum("_demo(" in source for source in code))
    for demo in demos.all():
        demo.locator("img, .js-plotly-plot canvas").first.wait_for()
        if demo.locator("img").count():
            image = demo.locator("img")
            assert image.get_attribute("alt")
            before = loaded_picture(image)
            nudge(demo)
            wait_for(lambda image=image, before=before: loaded_picture(image) != before)
    assert page.locator("mjx-merror, .jupyter-widgets-error-widget").count() == 0


def test_a_3d_plot_rotates_and_follows_its_controls(page, address):
    open_notebook(page, address, "08_latent_space_3d.ipynb")
    run_all(page)
    demo = page.locator(".recsys-demo").first
    plot = demo.locator(".js-plotly-plot")
    plot.locator("canvas").first.wait_for()
    plot.scroll_into_view_if_needed()

    def eye():
        camera = plot.evaluate("plot => plot._fullLayout.scene._scene.getCamera().eye")
        return [round(camera[axis], 2) for axis in "xyz"]

    home, box = eye(), plot.bounding_box()
    page.mouse.move(box["x"] + 250, box["y"] + 350)
    page.mouse.down()
    page.mouse.move(box["x"] + 400, box["y"] + 330, steps=8)
    page.mouse.up()
    wait_for(lambda: eye() != home)
    demo.locator(".noUi-handle").last.press("ArrowRight")
    wait_for(lambda: "User 7 stands" in readout(demo))
    assert eye() != home
    demo.get_by_role("button", name="Reset").click()
    wait_for(lambda: eye() == home, eye)

    films = page.locator(".recsys-demo").last
    films.locator("input[type=text]").fill("The Godfather")
    films.locator(".annotation-text", has_text="Goodfellas").wait_for()


def test_dragging_skips_stale_values(page, address):
    open_notebook(page, address, "10_matrix_factorization.ipynb")
    run_all(page)
    demo = page.locator(".recsys-demo").first
    epochs = demo.locator(".noUi-handle").last
    demo.locator("img").evaluate("image => { window.draws = 0; image.onload = () => draws++; }")
    # Fifteen moves at once, far faster than the model can be retrained.
    epochs.evaluate(
        """handle => { for (let n = 0; n < 15; n++)
            handle.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowLeft'})); }"""
    )
    wait_for(lambda: "at epoch 5." in readout(demo), lambda: readout(demo))
    assert page.evaluate("draws") <= 3
