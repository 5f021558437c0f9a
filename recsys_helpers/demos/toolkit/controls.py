"""The things that a reader can move. They are data: `live` makes a widget of each."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from recsys_helpers.demos.toolkit.words import with_minus


class Steps:
    """A slider over listed values. A dict gives each value a name."""

    def __init__(self, label: str, options: Sequence[Any] | Mapping[str, Any], value: Any) -> None:
        self.label, self.value = label, value
        self.names = [str(option) for option in options]
        self.values = list(options.values() if isinstance(options, Mapping) else options)

    def at(self, place: float) -> Any:
        """The value nearest to a place in the list: 0 is the first."""
        return self.values[round(min(max(place, 0), len(self.values) - 1))]

    def nearest(self, setting: float) -> Any:
        """The value that a handle asks for."""
        return self.at(setting)


class Slider(Steps):
    """A number from `low` to `high`. It is a whole number if `step` is."""

    def __init__(self, label: str, low: float, high: float, step: float, value: float) -> None:
        self.low, self.high, self.step = low, high, step
        decimals = -int(Decimal(str(step)).as_tuple().exponent)
        values = [round(low + n * step, 9) + 0 for n in range(round((high - low) / step) + 1)]
        super().__init__(label, {with_minus(f"{v:.{decimals}f}"): v for v in values}, value)

    def nearest(self, setting: float) -> Any:
        return self.at((setting - self.low) / self.step)


class Player(Slider):
    """A slider with play and pause buttons."""


class Hidden(Slider):
    """A number that only a handle moves."""


class Choice(Steps):
    """A drop-down list."""


class Search(Steps):
    """A text box that suggests the options as the reader types."""


class Stars(Steps):
    """Ratings by item, which only a panel of `stars` changes."""

    def __init__(self, value: Mapping[int, float]) -> None:
        super().__init__("Stars", [value], value)


def camera(kind: type[Slider] = Hidden) -> dict[str, Slider]:
    """The controls that a `space` needs."""
    return {
        "around": kind("Camera: turn", -180, 180, 5, -60),
        "above": kind("Camera: tilt", -90, 90, 5, 20),
    }
