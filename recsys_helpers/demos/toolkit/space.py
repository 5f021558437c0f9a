"""A picture in three dimensions: Plotly where it can be rotated, Matplotlib where it cannot."""

import html
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from recsys_helpers.demos.toolkit import marks
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.placing import free_places, name_points
from recsys_helpers.demos.toolkit.style import GRAY, INK, PALE, SHOWN_DPI, WIDTH
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.similarity import unit_rows

HEIGHT = 5.0
# Plotly's name for each marker, and how Matplotlib draws it.
MARKERS: dict[str, dict[str, Any]] = {
    "circle": {"mew": 0.4},
    "square": {"marker": "s"},
    "diamond": {"marker": "D"},
    "diamond-open": {"marker": "D", "fillstyle": "none", "markeredgecolor": "auto", "mew": 2},
}
HOME = (-60.0, 20.0)
# Type points to half the side of the box in the live view, for finding room for names.
LIVE_SCALE = 100
UP = np.array([0.0, 0.0, 1.0])


@dataclass
class Layer:
    """Points with names, or (with no marker) a line through them that breaks at each NaN."""

    xyz: Floats
    names: Sequence[str]
    color: str
    marker: str | None
    size: float
    labeled: bool


def _text(name: str) -> str:
    """Plotly reads its labels as HTML, and dollar signs as mathematics."""
    return html.escape(name, quote=False).replace("$", "&#36;")


class Space:
    """A box that runs from `low` to `high`. Every drawing must add the same layers in order."""

    def __init__(
        self, title: str, alt: str, axes: Sequence[str], low: ArrayLike, high: ArrayLike
    ) -> None:
        self.title, self.alt, self.axis_names = title, alt, axes
        self.low, self.high = np.broadcast_to(low, 3), np.broadcast_to(high, 3)
        self.layers: list[Layer] = []
        self.camera = HOME
        self._shown_camera: tuple[float, float] | None = None
        self._view: Any = None

    def clear(self) -> None:
        self.layers = []

    def points(
        self,
        xyz: ArrayLike,
        names: Sequence[str],
        color: str,
        marker: str = "circle",
        size: float = 8,
        labeled: bool = True,
    ) -> None:
        """Points that show their names always if `labeled`, and otherwise under the mouse."""
        self.layers.append(
            Layer(np.reshape(xyz, (-1, 3)), list(names), color, marker, size, labeled)
        )

    def lines(self, starts: ArrayLike, ends: ArrayLike, color: str, width: float = 1.5) -> None:
        """A segment from each start to its end."""
        first, last = np.broadcast_arrays(np.reshape(starts, (-1, 3)), np.reshape(ends, (-1, 3)))
        path = np.stack([first, last, np.full(last.shape, np.nan)], axis=1).reshape(-1, 3)
        self.layers.append(Layer(path, [], color, None, width, False))

    def stems(self, xyz: Floats) -> None:
        """A thread from each point down to the floor, which lets the eye judge depth."""
        self.lines(xyz, np.column_stack([xyz[:, :2], np.full(len(xyz), self.low[2])]), "#c3c8cf", 1)

    def reset_view(self) -> None:
        self._shown_camera = None

    def _eye(self) -> Floats:
        """The unit vector from the middle of the box toward the camera."""
        around, above = np.radians(self.camera)
        level = np.array([np.cos(around), np.sin(around), 0])
        return np.asarray(level * np.cos(above) + UP * np.sin(above))

    def _on_screen(self, xyz: ArrayLike, eye: Floats | None = None) -> Floats:
        """Where points appear, with the longest side of the box 2 long. There is no perspective."""
        eye = unit_rows(self._eye() if eye is None else eye)
        right = unit_rows(np.cross(UP, eye))
        centered = (np.asarray(xyz) - (self.low + self.high) / 2) / (self.high - self.low).max()
        return np.asarray(2 * centered @ np.column_stack([right, np.cross(eye, right)]))

    def _labels(self) -> tuple[Floats, list[str], list[str]]:
        shown = [layer for layer in self.layers if layer.labeled]
        xyz = np.concatenate([np.empty((0, 3)), *(layer.xyz for layer in shown)])
        names = [name for layer in shown for name in layer.names]
        return xyz, names, [layer.color for layer in shown for _ in layer.names]

    def live(self) -> widgets.Widget:
        """The widget that shows this picture, brought up to date."""
        traces = [_trace(layer) for layer in self.layers]
        if self._view is None:  # under Voilà, a plot starts with only what its constructor got
            self._view = go.FigureWidget([go.Scatter3d(trace) for trace in traces], self._layout())
            self._view._config = {"displayModeBar": False, "scrollZoom": False}
            self._view.layout.scene.on_change(lambda *_: self._name_live_points(), "camera")
        with self._view.batch_update():
            for shown, trace in zip(self._view.data, traces, strict=True):
                shown.update(trace)
            if self.camera != self._shown_camera:  # otherwise leave it where the mouse put it
                self._shown_camera = self.camera
                self._view.layout.scene.camera.update(self._live_camera())
        self._name_live_points()
        return self._view

    def _live_camera(self) -> dict[str, Any]:
        eye = dict(zip("xyz", 2 * self._eye(), strict=True))
        return {"eye": eye, "up": {"x": 0, "y": 0, "z": 1}, "projection": {"type": "orthographic"}}

    def _name_live_points(self) -> None:
        """Find room for the names as they are seen now, also after the mouse has turned the box."""
        scene = self._view.layout.scene
        scene.annotations = self._annotations(np.array([scene.camera.eye[axis] for axis in "xyz"]))

    def _annotations(self, eye: Floats) -> list[dict[str, Any]]:
        xyz, names, colors = self._labels()
        flat = self._on_screen(xyz, eye)
        room = np.array([[-310, -160], [310, 160]])
        offsets = free_places(flat * LIVE_SCALE, names, room) * SHOWN_DPI / 72
        return [
            {"x": x, "y": y, "z": z, "ax": dx, "ay": -dy, "text": _text(name), "borderpad": 0}
            | {"font": {"color": color, "size": 14}, "bgcolor": "rgba(255,255,255,0.75)"}
            | {"arrowhead": 0, "arrowwidth": 0.8, "arrowcolor": GRAY, "standoff": 4}
            for (x, y, z), (dx, dy), name, color in zip(xyz, offsets, names, colors, strict=True)
        ]

    def _layout(self) -> dict[str, Any]:
        sides = self.high - self.low
        scene: dict[str, Any] = {
            f"{axis}axis": {"title": name, "range": [low, high], "nticks": 5, "gridcolor": PALE}
            | {"zerolinecolor": "#b6bcc4", "showspikes": False, "tickfont": {"size": 11}}
            for axis, name, low, high in zip(
                "xyz", self.axis_names, self.low, self.high, strict=True
            )
        }
        scene["aspectratio"] = dict(zip("xyz", 1.2 * sides / sides.max(), strict=True))
        scene.update(camera=self._live_camera(), annotations=self._annotations(self._eye()))
        return {
            "template": "none",
            "title": {"text": f"<b>{_text(self.title)}</b>", "x": 0.5, "y": 0.975},
            "font": {"color": INK, "size": 14, "family": "DejaVu Sans, sans-serif"},
            "paper_bgcolor": "white",
            "scene": scene | {"aspectmode": "manual"},
            "width": WIDTH * SHOWN_DPI,
            "height": HEIGHT * SHOWN_DPI,
            "margin": {"l": 0, "r": 0, "t": 36, "b": 0},
            "showlegend": False,
        }

    def still(self, caption: Sequence[str] = ()) -> tuple[dict[str, Any], dict[str, Any]]:
        """The view from the camera, as the data and metadata of a notebook output."""
        canvas = Canvas(self.title, self.alt, height=HEIGHT)
        (ax,) = canvas.axes
        corners = np.array(list(itertools.product(*zip(self.low, self.high, strict=True))))
        reach = np.abs(self._on_screen(corners)[:, 1]).max() + 0.05
        marks.sketch(ax, (-1.9 * reach, 1.9 * reach), (-reach, reach))
        canvas.clear()
        edges = [
            pair for pair in itertools.combinations(corners, 2) if (pair[0] != pair[1]).sum() == 1
        ]
        for edge in edges:
            marks.line(ax, self._on_screen(edge), PALE, linewidth=1.2, zorder=1)
        for axis, name in enumerate(self.axis_names):
            parallel = [self._on_screen(e) for e in edges if e[0][axis] != e[1][axis]]
            # Name the outermost edge: the leftmost upright one, and the lowest of the others.
            start, end = min(parallel, key=lambda e: e.mean(axis=0)[0 if axis == 2 else 1])
            marks.arrow(ax, end, GRAY, tail=start, width=1)
            marks.label(ax, (start + end) / 2, name, GRAY, toward=start + end)
        for layer in self.layers:
            flat = self._on_screen(layer.xyz)
            if layer.marker is None:
                marks.line(ax, flat, layer.color, linewidth=layer.size)
            else:
                marks.dot(ax, flat, layer.color, layer.size, **MARKERS[layer.marker])
        xyz, names, colors = self._labels()
        name_points(ax, self._on_screen(xyz), names, colors)
        return canvas.still(caption)


def _trace(layer: Layer) -> dict[str, Any]:
    # Plotly breaks a line at None.
    places = np.where(np.isnan(layer.xyz), np.array(None), layer.xyz.round(4)).T.tolist()
    trace: dict[str, Any] = dict(zip("xyz", places, strict=True))
    if layer.marker is None:
        style = {"color": layer.color, "width": 2 * layer.size}
        return trace | {"mode": "lines", "line": style, "hoverinfo": "skip"}
    style = {"color": layer.color, "size": 0.8 * layer.size, "symbol": layer.marker}
    hover = {"hovertext": [_text(name) for name in layer.names], "hoverinfo": "text"}
    return trace | {"mode": "markers", "marker": style} | hover
