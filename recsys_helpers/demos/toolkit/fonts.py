"""Drawing names in any script."""

import itertools
import unicodedata
from functools import cache
from typing import Any

from matplotlib import font_manager

USUAL = "DejaVu Sans"


@cache
def _letters(path: str) -> frozenset[int]:
    try:
        return frozenset(font_manager.get_font(path).get_charmap())
    except (OSError, RuntimeError):  # a font that Matplotlib lists but cannot open
        return frozenset()


@cache
def _font_for(character: str) -> str | None:
    """The name of an installed font that can draw the character."""
    unseen = unicodedata.category(character) in ("Cc", "Cf")
    if unseen or ord(character) in _letters(font_manager.findfont(USUAL)):
        return USUAL
    for font in sorted(font_manager.fontManager.ttflist, key=lambda font: font.name):
        # "Last Resort" is the font that draws the empty boxes.
        plain = font.style == "normal" and font.weight == 400 and "Last Resort" not in font.name
        if plain and ord(character) in _letters(font.fname):
            return font.name
    return None


def legible(text: str) -> dict[str, Any]:
    """Settings for a Matplotlib text. Letters that no installed font has become "[…]"."""
    runs = [(font, "".join(run)) for font, run in itertools.groupby(text, _font_for)]
    return {
        "text": "".join(run if font else "[…]" for font, run in runs),
        "family": list(dict.fromkeys([USUAL, *(font for font, _ in runs if font)])),
    }
