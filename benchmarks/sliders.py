"""Key press to picture in JupyterLab, beside `interact`: `python -m benchmarks.sliders`.

Every flat demo on toy data is moved back and forth by one step in Chromium. The clock runs in the
page, from the key press to the first frame after the new picture has loaded.

`interact` calls the demo's own drawing function and renders the whole figure as a PNG. It is spared
the building of a new figure, which the usual way of using it would add. It runs once with the
demo's own pixels, and once with a quarter as many, which is Matplotlib's default.
"""

import argparse
import io
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import nbformat
from IPython.display import Image, display

from benchmarks.demos import builders, built_on_toy_data
from benchmarks.timing import markdown_table, verdict
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.controls import Search
from recsys_helpers.demos.toolkit.style import DRAWN_DPI, SHOWN_DPI, WIDTH

LEAST_SPEEDUP = 2
ROOT = Path(__file__).parent.parent
PRESS = """(box, forward) => new Promise((resolve, reject) => {
    const control = box.querySelector('.noUi-handle, select'), start = performance.now();
    setTimeout(() => reject(new Error('The picture did not change.')), 20000);
    const loaded = () => requestAnimationFrame(() => resolve(performance.now() - start));
    box.addEventListener('load', loaded, {capture: true, once: true});
    if (control.tagName === 'SELECT') {
        control.selectedIndex = Number(control.selectedIndex === 0);
        control.dispatchEvent(new Event('change', {bubbles: true}));
    } else {
        const key = forward ? 'ArrowRight' : 'ArrowLeft';
        for (const type of ['keydown', 'keyup'])
            control.dispatchEvent(new KeyboardEvent(type, {key, bubbles: true}));
    }
})"""
SCROLL = """async box => {
    box.scrollIntoView();
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
}"""
AT_TOP = """box => {
    const control = box.querySelector('.noUi-handle, select');
    return control.getAttribute('aria-valuenow') === control.getAttribute('aria-valuemax');
}"""


def with_interact(name: str, dpi: int) -> widgets.Widget:
    """The named demo's figure and first control, put together by ipywidgets' `interactive`."""
    demo = builders()[name]()
    assert isinstance(demo.picture, Canvas)
    canvas = demo.picture
    setting = next(key for key, control in demo.controls.items() if not isinstance(control, Search))

    def draw(value: Any) -> None:
        canvas.clear()
        reading = demo._draw(**demo.values | {setting: value})
        png = io.BytesIO()
        canvas.figure.savefig(png, format="png", dpi=dpi)
        display(Image(png.getvalue(), width=round(WIDTH * SHOWN_DPI)))
        print(*reading.lines, sep="\n")

    box = widgets.interactive(draw, value=demo.controls[setting].widget())
    return box.add_class("with-interact")


def write_notebook(path: Path, names: list[str]) -> None:
    cells = [
        f"import sys\nsys.path.insert(0, {str(ROOT)!r})\n"
        "from benchmarks.sliders import builders, with_interact"
    ]
    for name in names:
        cells.append(f"builders()[{name!r}]()")
        cells += [f"with_interact({name!r}, {dpi})" for dpi in (DRAWN_DPI, SHOWN_DPI)]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def take_turns(page: Any, boxes: list[Any], presses: int) -> list[float]:
    """Each box's median milliseconds. Its first press is not counted."""
    at_top = boxes[0].evaluate(AT_TOP)
    times: list[list[float]] = [[] for _ in boxes]
    for press in range(presses + 1):
        for box, own in zip(boxes, times, strict=True):
            box.evaluate(SCROLL)
            page.wait_for_timeout(80)  # for the end of the last message
            own.append(box.evaluate(PRESS, press % 2 == at_top))
    return [statistics.median(own[1:]) for own in times]


def measure(names: list[str], presses: int) -> dict[str, list[float]]:
    sys.path.insert(0, str(ROOT / "tests"))
    from browser import new_page, open_notebook, run_all, serving, shut_down_kernels

    with tempfile.TemporaryDirectory() as temporary:
        home, book = Path(temporary), Path(temporary, "book")
        with serving(home, "open", str(book)) as address, new_page() as page:
            write_notebook(book / "sliders.ipynb", names)
            open_notebook(page, address, "sliders.ipynb")
            run_all(page)
            boxes, results = page.locator(".recsys-demo, .with-interact"), {}
            boxes.nth(3 * len(names) - 1).locator("img").wait_for()
            for n, name in enumerate(names):
                three = [boxes.nth(3 * n + k).element_handle() for k in range(3)]
                results[name] = take_turns(page, three, presses)
            shut_down_kernels(page)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("demos", nargs="*", help="starts of names, such as ch01 or ch09.parabola")
    parser.add_argument("--presses", type=int, default=6)
    options = parser.parse_args()
    toys = {name: built_on_toy_data(builder) for name, builder in builders(options.demos).items()}
    names = [name for name, demo in toys.items() if demo and isinstance(demo.picture, Canvas)]
    if not names or options.presses < 1:
        parser.error("give at least one flat demo on toy data, and one press")

    results = measure(names, options.presses)
    rows = [
        [name, f"{ours:.0f}", *(f"{time:.0f} ({time / ours:.1f}×)" for time in theirs)]
        for name, (ours, *theirs) in results.items()
    ]
    header = ["Demo", "Demo (ms)", "`interact`, same pixels", "`interact`, a quarter of the pixels"]
    print(markdown_table(header, rows), end="\n\n")
    ratio, worst = min((same / ours, name) for name, (ours, same, _) in results.items())
    claim = f"The worst, {worst}, is {ratio:.1f}× as fast; target {LEAST_SPEEDUP}×"
    print(verdict(claim, ratio >= LEAST_SPEEDUP))


if __name__ == "__main__":
    main()
