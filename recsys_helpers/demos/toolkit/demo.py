"""A figure is a still picture. A demo has controls: live where a kernel runs, still elsewhere."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from recsys_helpers.demos.toolkit.controls import Slider, Steps
from recsys_helpers.demos.toolkit.marks import Mark, Panel
from recsys_helpers.demos.toolkit.words import with_minus

WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
Output = tuple[dict[str, Any], dict[str, Any]]
# The values to set, or a function that works them out from the present ones.
Preset = Mapping[str, Any] | Callable[..., Mapping[str, Any]]


@dataclass(repr=False)
class Figure:
    """`alt` describes the picture to someone who cannot see it."""

    title: str
    alt: str
    panels: Sequence[Panel]

    def _repr_mimebundle_(self, **_: Any) -> Output:
        from recsys_helpers.demos.toolkit import still

        return still.output(self)


class Frame:
    """One drawing: its panels, `lines` of readout, and the `numbers` behind them, for tests."""

    def __init__(self, panels: Sequence[Panel], *lines: str, **numbers: Any) -> None:
        self.panels, self.numbers = panels, numbers
        self.lines = [with_minus(line) for line in lines]


class Demo:
    """`draw` gets each control's value by name, and returns a `Frame`. It needs NumPy alone."""

    # For a demo that opens on the reader's own ratings: what its still picture shows instead.
    example: Mapping[str, Any] = {}

    def __init__(
        self,
        title: str,
        alt: str,
        draw: Callable[..., Frame],
        presets: Mapping[str, Preset],
        **controls: Steps,
    ) -> None:
        self.title, self.alt, self.draw = title, alt, draw
        self.presets, self.controls = presets, controls
        self.values = self.start = {name: control.value for name, control in controls.items()}
        self.frame = draw(**self.values)
        self.watchers: list[Callable[[], None]] = []

    def set(self, **values: Any) -> Frame:
        """Move some controls, leave the others, and draw once."""
        for name, value in values.items():
            if isinstance(control := self.controls[name], Slider):
                values[name] = control.nearest(value)
        if (values := self.values | values) != self.values:
            self.frame, self.values = self.draw(**values), values
        for watcher in self.watchers:
            watcher()
        return self.frame

    def reset(self) -> Frame:
        return self.set(**self.start)

    def press(self, preset: str) -> Frame:
        values = self.presets[preset]
        return self.set(**(values(**self.values) if callable(values) else values))

    @property
    def handles(self) -> dict[str, tuple[Panel, Mark]]:
        marks = [(panel, mark) for panel in self.frame.panels for mark in panel.marks]
        return {mark["name"]: (panel, mark) for panel, mark in marks if mark["kind"] == "handle"}

    def move(self, handle: str, to: Sequence[float] = (), by: Sequence[int] = (0, 0)) -> Frame:
        """Drag a handle `to` a point, or step it `by` presses of the right and up keys."""
        if handle not in self.handles:  # it left the picture while the message was on its way
            return self.set()
        panel, mark = self.handles[handle]
        follow, values = mark["follow"], dict(self.values)
        if to:
            return self.set(**{key: self.controls[key].nearest(follow[key](*to)) for key in follow})
        first, last = list(follow)[0], list(follow)[-1]
        counts_down = panel.y[0] > panel.y[1] and follow[last](0, 1) > follow[last](0, 0)
        for key, steps in [(first, by[0]), (last, -by[1] if counts_down else by[1])]:
            control = self.controls[key]
            values[key] = control.at(control.values.index(values[key]) + steps)
        return self.set(**values)

    def rate(self, item: int, stars: float) -> Frame:
        """Click in a panel of `stars`. The control of that name holds the ratings; 0 is none."""
        return self.set(stars=self.values["stars"] | {item: stars})

    def pictured(self) -> Frame:
        """What the still picture shows."""
        return self.draw(**self.start | dict(self.example)) if self.example else self.frame

    def to_json(self) -> str:
        """All that the painter needs to show the demo as it stands."""
        panels = [
            vars(panel) | {"marks": [] if panel.layout else list(map(self._sent, panel.marks))}
            for panel in self.frame.panels
        ]
        whole = {"title": self.title, "alt": self.alt, "lines": self.frame.lines, "panels": panels}
        return json.dumps(
            whole,
            default=lambda array: np.round(array, 4).tolist(),
            allow_nan=False,
            separators=(",", ":"),
        )

    def _sent(self, mark: Mark) -> Mark:
        """A handle goes without its functions, and with what a screen reader should say."""
        if mark["kind"] != "handle":
            return mark
        controls = [(self.controls[key], self.values[key]) for key in mark["follow"]]
        places = [control.values.index(value) for control, value in controls]
        said = [f"{c.label} {c.names[at]}" for (c, _), at in zip(controls, places, strict=True)]
        aria = {"min": 0, "max": len(controls[0][0].values) - 1, "now": places[0]}
        return mark | {"follow": list(mark["follow"]), "aria": aria | {"text": ", ".join(said)}}

    @cached_property
    def widget(self) -> Any:
        from recsys_helpers.demos.toolkit.live import Live

        return Live(self)

    def _repr_mimebundle_(self, **_: Any) -> Output:
        from recsys_helpers.demos.toolkit import still

        frame, when = self.pictured(), "with an example" if self.example else "as it opens"
        figure = Figure(self.title, self.alt, frame.panels)
        data, metadata = still.output(figure, frame.lines, f"A still of the demo {when}")
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {WIDGET_TYPE: view, **data}, {**metadata, "recsys_demo": True}
