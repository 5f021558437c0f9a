"""A flat picture that redraws quickly."""

import base64
import io
import textwrap
from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from recsys_helpers.demos.toolkit.fonts import legible
from recsys_helpers.demos.toolkit.screen import Screen
from recsys_helpers.demos.toolkit.style import DRAWN_DPI, HEIGHT, PALE, SHOWN_DPI, TEXT, WIDTH


class Canvas:
    """A titled figure with panels side by side, whose `widths` are in proportion.

    Whatever is drawn before the first `clear` is the background: it is rendered once and kept as
    pixels. Later marks are painted over a copy of it, which is why sliders are quick and axes
    never jump. `alt` describes the picture to someone who cannot see it.
    """

    def __init__(
        self, title: str, alt: str, widths: Sequence[float] = (1,), height: float = HEIGHT
    ) -> None:
        self.title, self.alt = title, alt
        self.figure = Figure((WIDTH, height), DRAWN_DPI, facecolor="white", layout="constrained")
        self.figure.get_layout_engine().set(w_pad=0.1, h_pad=0.07)  # type: ignore[union-attr,call-arg]
        self.figure.suptitle(title, fontsize=TEXT + 2, fontweight="bold", parse_math=False)
        self.axes = list(
            self.figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0]
        )
        self._agg = FigureCanvasAgg(self.figure)
        self._background: Any = None
        self._fixed: set[Artist] = set()
        self._view: Screen | None = None

    def _marks(self) -> list[Artist]:
        return [mark for ax in self.axes for mark in ax.get_children() if mark not in self._fixed]

    def clear(self) -> None:
        """Go back to the background."""
        if self._background is None:
            self._agg.draw()
            self._background = self._agg.copy_from_bbox(self.figure.bbox)
            self._fixed = set(self._marks())
            for ax in self.axes:
                ax.set_autoscale_on(False)
        for mark in self._marks():
            mark.remove()

    def pixels(self) -> Image.Image:
        """The picture as it now stands."""
        if self._background is None:
            self.clear()
        self._agg.restore_region(self._background)
        for mark in sorted(self._marks(), key=Artist.get_zorder):
            self.figure.draw_artist(mark)
        size = self._agg.get_width_height()
        return Image.frombuffer("RGBX", size, self._agg.buffer_rgba(), "raw", "RGBX", 0, 1)

    def live(self) -> widgets.Widget:
        """The widget that shows this picture, brought up to date."""
        if self._view is None:
            self._view = Screen(alt=self.alt)
        jpeg = io.BytesIO()  # several times as quick to write as PNG
        self.pixels().save(jpeg, "jpeg", quality=90, subsampling=0)
        self._view.jpeg = jpeg.getvalue()
        return self._view

    def reset_view(self) -> None:
        """A flat picture has no camera to put back."""

    def still(self, caption: Sequence[str] = ()) -> tuple[dict[str, Any], dict[str, Any]]:
        """The picture with `caption` beneath, as the data and metadata of a notebook output."""
        parts = [self.pixels(), *([_lettered(caption)] if caption else [])]
        page = Image.new("RGB", (parts[0].width, sum(part.height for part in parts)))
        page.paste(parts[0])
        page.paste(parts[-1], (0, page.height - parts[-1].height))
        png = io.BytesIO()
        page.quantize(256, Image.Quantize.MAXCOVERAGE).save(png, "png")
        data = {
            "image/png": base64.b64encode(png.getvalue()).decode(),
            "text/plain": "\n".join([f"{self.title}. {self.alt}", *caption]),
        }
        return data, {"image/png": {"width": round(WIDTH * SHOWN_DPI), "alt": self.alt}}

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.still()


def _lettered(caption: Sequence[str]) -> Image.Image:
    lines = [part for line in caption for part in textwrap.wrap(line, 100)]
    strip = Figure((WIDTH, 0.23 * len(lines) + 0.14), DRAWN_DPI, facecolor="white")
    strip.add_artist(Line2D([0, 1], [1, 1], color=PALE))
    text = legible("\n".join(lines))
    strip.text(0.015, 0.5, text, va="center", size=TEXT - 0.5, linespacing=1.45, parse_math=False)
    agg = FigureCanvasAgg(strip)
    agg.draw()
    return Image.frombytes("RGBX", agg.get_width_height(), bytes(agg.buffer_rgba()))
