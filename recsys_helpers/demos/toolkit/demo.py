"""A picture with controls: live where a kernel runs, still everywhere else."""

import html
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Protocol

import ipywidgets as widgets

from recsys_helpers.demos.toolkit.controls import Control
from recsys_helpers.demos.toolkit.marks import with_minus
from recsys_helpers.demos.toolkit.style import SHOWN_DPI, WIDTH


class Reading:
    """What one drawing worked out: `lines` for the reader, and the `numbers` behind them."""

    def __init__(self, *lines: str, **numbers: Any) -> None:
        self.lines = [with_minus(line) for line in lines]
        self.numbers = numbers


class Picture(Protocol):
    """A `Canvas` or a `Space`."""

    title: str

    def clear(self) -> None: ...
    def live(self) -> widgets.Widget: ...
    def reset_view(self) -> None: ...
    def still(self, caption: list[str]) -> tuple[dict[str, Any], dict[str, Any]]: ...


class Demo:
    """`draw` gets each control's value by name, marks the picture, and returns a `Reading`.

    A preset lists the values that differ from the starting ones.

    Redrawing happens inside the control's own message, never in the background. The browser
    holds back a control's next value until that message is answered, and then sends only the
    newest, so however slow the drawing, dragging leaves no queue of stale pictures.
    """

    def __init__(
        self,
        picture: Picture,
        draw: Callable[..., Reading],
        presets: Mapping[str, Mapping[str, Any]],
        **controls: Control,
    ) -> None:
        self.picture, self.presets, self.controls = picture, presets, controls
        self._draw = draw
        self._setting = False
        self.inputs = {name: control.widget() for name, control in controls.items()}
        for widget in self.inputs.values():
            widget.observe(self._moved, "value")
        self.readout = widgets.HTML()
        self._redraw()

    @property
    def values(self) -> dict[str, Any]:
        return {name: widget.value for name, widget in self.inputs.items()}

    def set(self, **values: Any) -> Reading:
        """Move several controls, and redraw once."""
        self._setting = True
        try:
            for name, value in values.items():
                self.inputs[name].value = value
        finally:
            self._setting = False
        self._redraw()
        return self.reading

    def reset(self, **changes: Any) -> Reading:
        """Back to the start, apart from `changes`."""
        self.picture.reset_view()
        return self.set(
            **{name: control.value for name, control in self.controls.items()} | changes
        )

    def _moved(self, _change: Any) -> None:
        if not self._setting:
            self._redraw()

    def _redraw(self) -> None:
        self.picture.clear()
        self.reading = self._draw(**self.values)
        self._view = self.picture.live()
        # A dollar sign in a span of its own cannot start a formula.
        text = "<br>".join(map(html.escape, self.reading.lines)).replace("$", "<span>$</span>")
        self.readout.value = f"<div style='font-size:16px;line-height:1.5'>{text}</div>"

    def _button(self, label: str, values: Mapping[str, Any], icon: str = "") -> widgets.Button:
        button = widgets.Button(description=label, icon=icon, layout=widgets.Layout(width="auto"))
        button.on_click(lambda _: self.reset(**values))
        return button

    @cached_property
    def buttons(self) -> dict[str, widgets.Button]:
        presets = {label: self._button(label, values) for label, values in self.presets.items()}
        return {**presets, "Reset": self._button("Reset", {}, icon="undo")}

    @cached_property
    def widget(self) -> widgets.Widget:
        """Controls, buttons, picture and readout. The readout is last, as its length varies."""
        rows = [self.controls[name].row(widget) for name, widget in self.inputs.items()]
        columns = "repeat(auto-fill, minmax(min(390px, 100%), 1fr))"
        grid = widgets.GridBox(rows, layout=widgets.Layout(grid_template_columns=columns))
        wrapping = widgets.Layout(flex_flow="row wrap", margin="4px 0")
        buttons = widgets.HBox(list(self.buttons.values()), layout=wrapping)
        size = widgets.Layout(max_width=f"{WIDTH * SHOWN_DPI + 4:.0f}px")
        result = widgets.VBox([self._view, self.readout])
        parts = {"controls": grid, "buttons": buttons, "result": result}
        # The slides rearrange the parts by these class names.
        named = [part.add_class(f"recsys-{name}") for name, part in parts.items()]
        return widgets.VBox(named, layout=size).add_class("recsys-demo")

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.picture.still(self.reading.lines)
        return {**self.widget._repr_mimebundle_(), **data}, {**metadata, "recsys_demo": True}
