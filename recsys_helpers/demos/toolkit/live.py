"""A demo as Jupyter widgets."""

from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from recsys_helpers.demos.toolkit.controls import (
    Choice,
    Hidden,
    Player,
    Search,
    Slider,
    Stars,
    Steps,
)
from recsys_helpers.demos.toolkit.demo import Demo
from recsys_helpers.demos.toolkit.style import PAINTER, script, stylesheet


class Screen(anywidget.AnyWidget):
    """Runs the painter, which shows whatever the widget `feed` holds.

    The pictures cannot be a trait of this one: if a busy browser takes over two seconds to load
    its script, anywidget drops every message to it from then on. A plain widget has no such limit.
    """

    feed = traitlets.Instance(widgets.Label).tag(sync=True, **widgets.widget_serialization)
    _esm = script(PAINTER.with_name("live.js"))
    _css = stylesheet()


class Live(widgets.VBox):
    """Controls, buttons, picture and readout. The readout is last, as its length varies.

    Drawing happens inside the message that asks for it, never in the background. Sliders and
    handles hold back their next message until that one is answered, and then send only the newest,
    so however slow the drawing, dragging leaves no queue of stale pictures.
    """

    def __init__(self, demo: Demo) -> None:
        shown = {key: c for key, c in demo.controls.items() if not isinstance(c, Hidden | Stars)}
        self.inputs = {key: widget_for(control) for key, control in shown.items()}
        self.buttons = {name: widgets.Button(description=name) for name in demo.presets}
        for button in self.buttons.values():
            button.on_click(lambda pressed: demo.press(pressed.description))
        self.buttons["Reset"] = widgets.Button(description="Reset", icon="undo")
        self.buttons["Reset"].on_click(lambda _: demo.reset())
        self.screen = Screen(feed=widgets.Label())
        rows = [_row(shown[key], widget) for key, widget in self.inputs.items()]
        parts = {
            "controls": widgets.Box(rows),
            "buttons": widgets.Box(list(self.buttons.values())),
            "result": self.screen,
        }
        super().__init__([part.add_class(f"recsys-{name}") for name, part in parts.items()])
        self.add_class("recsys-demo")

        self._demo, self._answers, self._showing = demo, 0, False
        self._show()
        demo.watchers.append(self._show)
        self.screen.on_msg(lambda _screen, message, _buffers: self._told(message))
        for key, widget in self.inputs.items():
            widget.observe(lambda change, key=key: self._moved(key, change["new"]), "value")

    def _told(self, message: dict[str, Any]) -> None:
        (self._demo.move if "handle" in message else self._demo.rate)(**message)

    def _moved(self, key: str, value: Any) -> None:
        if not self._showing:
            self._demo.set(**{key: value})

    def _show(self) -> None:
        # The count makes every answer news to the browser, even if the picture is as it was.
        self._answers += 1
        self.screen.feed.value = f"[{self._answers},{self._demo.to_json()}]"
        self._showing = True
        try:
            for key, widget in self.inputs.items():
                widget.value = self._demo.values[key]
        finally:
            self._showing = False


def widget_for(control: Steps) -> widgets.Widget:
    given = {"value": control.value, "description": control.label}
    # Decimals are listed. A FloatSlider that is told 0.9 answers 0.8999999999999999 a moment later,
    # as if the reader had moved it, which would pull a dragged handle back to where it had been.
    if isinstance(control, Slider) and isinstance(control.step, int):
        return widgets.IntSlider(min=control.low, max=control.high, step=control.step, **given)
    if isinstance(control, Search):
        return widgets.Combobox(options=control.names, **given)
    kind = widgets.Dropdown if isinstance(control, Choice) else widgets.SelectionSlider
    return kind(options=list(zip(control.names, control.values, strict=True)), **given)


def _row(control: Steps, widget: widgets.Widget) -> widgets.Widget:
    if not isinstance(control, Player):
        return widget
    play = widgets.Play(value=widget.value, min=widget.min, max=widget.max, interval=80)
    widgets.jslink((play, "value"), (widget, "value"))
    return widgets.HBox([widget, play]).add_class("recsys-player")
