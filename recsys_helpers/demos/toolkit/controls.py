"""The things that a reader can move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import ipywidgets as widgets


def _labeled(label: str) -> dict[str, Any]:
    return {
        "description": label,
        "style": {"description_width": "175px"},
        "layout": widgets.Layout(width="auto"),
    }


class Control:
    """A setting with a full `label` and a starting `value`."""

    label: str
    value: Any

    def widget(self) -> widgets.Widget:
        """The widget that holds the value."""
        raise NotImplementedError

    def row(self, widget: widgets.Widget) -> widgets.Widget:
        """What is shown: that widget, and anything that goes with it."""
        return widget


@dataclass
class Slider(Control):
    """A number from `low` to `high`. It is a whole number if `step` is."""

    label: str
    low: float
    high: float
    step: float
    value: float

    def widget(self) -> widgets.Widget:
        span = {"min": self.low, "max": self.high, "step": self.step, **_labeled(self.label)}
        if isinstance(self.step, int):
            return widgets.IntSlider(self.value, **span)
        decimals = -int(Decimal(str(self.step)).as_tuple().exponent)
        return widgets.FloatSlider(self.value, readout_format=f".{decimals}f", **span)


class Player(Slider):
    """A slider with play and pause buttons."""

    def row(self, widget: widgets.Widget) -> widgets.Widget:
        play = widgets.Play(self.value, min=self.low, max=self.high, step=self.step, interval=120)
        widgets.jslink((play, "value"), (widget, "value"))
        widget.layout.flex = "1"
        # The browser's side of ipywidgets forgets `grid_column` when `grid_area` is unset.
        return widgets.HBox([widget, play], layout=widgets.Layout(grid_area="auto / 1 / auto / -1"))


@dataclass
class Steps(Control):
    """A slider over listed values. A dict gives each value a name."""

    label: str
    options: Sequence[Any] | Mapping[str, Any]
    value: Any

    def widget(self) -> widgets.Widget:
        return widgets.SelectionSlider(
            options=self.options, value=self.value, **_labeled(self.label)
        )


class Choice(Steps):
    """A drop-down list."""

    def widget(self) -> widgets.Widget:
        return widgets.Dropdown(options=self.options, value=self.value, **_labeled(self.label))


@dataclass
class Search(Control):
    """A text box that suggests `options` as the reader types."""

    label: str
    options: Sequence[str]
    value: str

    def widget(self) -> widgets.Widget:
        return widgets.Combobox(self.value, options=list(self.options), **_labeled(self.label))
