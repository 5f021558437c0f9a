"""Key press to picture in JupyterLab, beside `interact`: `python -m benchmarks.sliders`.

Every demo on toy data, or each one that is named, is moved one step at a time in Chromium. The
clock runs in the page, from the key press to the first frame with the new picture.

`interact` shows the same marks as a PNG at Matplotlib's default resolution. It runs once in the
usual way, with a new figure at each move, and once keeping its figure, axes and layout.
"""

import argparse
import io
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import matplotlib.style
import nbformat
from IPython.display import Image, display

from benchmarks.demos import builders, built_on_toy_data
from benchmarks.timing import markdown_table, verdict
from recsys_helpers.demos.toolkit import still
from recsys_helpers.demos.toolkit.controls import Search
from recsys_helpers.demos.toolkit.demo import Figure
from recsys_helpers.demos.toolkit.live import widget_for

LEAST_SPEEDUP = 4
ROOT = Path(__file__).parent.parent
# A control goes on to new settings for as long as it can, so that few results come from a cache.
PRESS = """box => new Promise((resolve, reject) => {
    const control = box.querySelector('.noUi-handle, select'), start = performance.now();
    setTimeout(() => reject(new Error('The picture did not change.')), 20000);
    const shown = () => requestAnimationFrame(() => resolve(performance.now() - start));
    const panels = box.querySelector('.recsys-panels');
    if (panels) new MutationObserver((_, watcher) => watcher.disconnect() ?? shown())
        .observe(panels, {childList: true, subtree: true});
    else box.addEventListener('load', shown, {capture: true, once: true});
    if (control.tagName === 'SELECT') {
        control.selectedIndex = (control.selectedIndex + 1) % control.length;
        control.dispatchEvent(new Event('change', {bubbles: true}));
    } else {
        if (control.ariaValueNow === control.ariaValueMax) box.back = true;
        if (control.ariaValueNow === control.ariaValueMin) box.back = false;
        const key = box.back ? 'ArrowLeft' : 'ArrowRight';
        for (const type of ['keydown', 'keyup'])
            control.dispatchEvent(new KeyboardEvent(type, {key, bubbles: true}));
    }
})"""
SCROLL = """async box => {
    box.scrollIntoView();
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
}"""


def with_interact(name: str, kept: bool) -> widgets.Widget:
    """The named demo's figure and first control, put together by ipywidgets' `interactive`."""
    demo = builders()[name]()
    setting = next(key for key, control in demo.controls.items() if not isinstance(control, Search))
    with matplotlib.style.context(still.STYLE):
        first = still.painted(Figure(demo.title, demo.alt, demo.frame.panels))

    def draw(value: Any) -> None:
        frame, png = demo.draw(**demo.values | {setting: value}), io.BytesIO()
        with matplotlib.style.context(still.STYLE):
            page = first if kept else still.painted(Figure(demo.title, demo.alt, frame.panels))
            for ax, panel in zip(page.axes, frame.panels, strict=True) if kept else ():
                for mark in [*ax.lines, *ax.patches, *ax.texts]:
                    mark.remove()
                still.paint_marks(ax, panel)
            page.savefig(png, format="png", dpi=still.SHOWN_DPI)
        display(Image(png.getvalue()))
        print(*frame.lines, sep="\n")

    return widgets.interactive(draw, value=widget_for(demo.controls[setting])).add_class("interact")


def write_notebook(path: Path, names: list[str]) -> None:
    cells = [
        f"import sys\nsys.path.insert(0, {str(ROOT)!r})\n"
        "from benchmarks.sliders import builders, with_interact"
    ]
    for name in names:
        cells.append(f"builders()[{name!r}]()")
        cells += [f"with_interact({name!r}, {kept})" for kept in (False, True)]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def take_turns(page: Any, boxes: list[Any], presses: int) -> list[float]:
    """Each box's median milliseconds. Its first press is not counted."""
    times: list[list[float]] = [[] for _ in boxes]
    for _ in range(presses + 1):
        for box, own in zip(boxes, times, strict=True):
            box.evaluate(SCROLL)
            page.wait_for_timeout(80)  # for the end of the last message
            own.append(box.evaluate(PRESS))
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
            boxes, results = page.locator(".recsys-demo, .interact"), {}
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
    chosen = builders(options.demos)
    toys = [name for name, builder in chosen.items() if built_on_toy_data(builder)]
    names = list(chosen) if options.demos else toys
    if not names or options.presses < 1:
        parser.error("give at least one demo, such as ch01, and one press")

    results = measure(names, options.presses)
    rows = [
        [name, f"{ours:.0f}", *(f"{time:.0f} ({time / ours:.1f}×)" for time in theirs)]
        for name, (ours, *theirs) in results.items()
    ]
    header = ["Demo", "Demo (ms)", "`interact`", "`interact`, keeping its figure"]
    print(markdown_table(header, rows), end="\n\n")
    for column, rival in enumerate(header[2:] if toys else [], 1):
        ratio, worst = min((results[name][column] / results[name][0], name) for name in toys)
        claim = f"Beside {rival}, the worst on toy data, {worst}, is {ratio:.1f}× as fast"
        print(verdict(f"{claim}; target {LEAST_SPEEDUP}×", ratio >= LEAST_SPEEDUP))


if __name__ == "__main__":
    main()
