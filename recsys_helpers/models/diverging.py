"""Noticing that gradient descent has blown up, and saying why."""

import numpy as np

from recsys_helpers.formulas.arrays import Floats


class Diverged(ValueError):
    """Gradient descent overshot further at every step."""


def require_calm(numbers: Floats, epoch: int, rate: float, **suspects: tuple[float, float]) -> None:
    """Raise `Diverged` if these learned numbers have run away.

    A step overshoots when the rate times the steepness of the loss is too large. `suspects` gives
    each other setting's value and the steepness that it adds. The ratings themselves add about 2.
    """
    if np.abs(numbers).max() < 1000:  # false for NaN too
        return
    suspects = {"learning_rate": (rate, 2), **suspects}
    name = max(suspects, key=lambda name: suspects[name][1])
    value, steepness = suspects[name]
    advice = value / 4 if name == "learning_rate" else value / max(4, steepness)
    raise Diverged(
        f"Training blew up in epoch {epoch}: {name}={value:g} is too high. Try {name}={advice:g}."
    )
