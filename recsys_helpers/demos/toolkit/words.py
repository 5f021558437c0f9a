"""Numbers as they are written in labels and readouts."""

import re

import numpy as np
from numpy.typing import ArrayLike


def with_minus(text: str) -> str:
    """Give negative numbers a true minus sign."""
    return re.sub(r"(?<!\w)-(?=\d)", "−", text)


def factor(value: float, decimals: int = 2) -> str:
    """A number fit to stand in a product: in brackets if it is negative."""
    text = f"{value:z.{decimals}f}"
    return f"({text})" if text.startswith("-") else text


def listed(vector: ArrayLike, form: str = "z.2f") -> str:
    return "(" + ", ".join(format(x, form) for x in np.ravel(vector)) + ")"


def shortened(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[: letters - 1].rstrip() + "…"
