"""Drawing names in any script."""

import itertools
import unicodedata
from functools import cache

import matplotlib as mpl
from matplotlib import font_manager


@cache
def _letters(path: str) -> frozenset[int]:
    try:
        return frozenset(font_manager.get_font(path).get_charmap())
    except (OSError, RuntimeError):  # a font that Matplotlib lists but cannot open
        return frozenset()


@cache
def _has_font(character: str) -> bool:
    """Whether the character can be drawn. If it needs another installed font, that is added."""
    in_use = [
        font_manager.findfont(font_manager.FontProperties(family=[name]))
        for name in mpl.rcParams["font.family"]
    ]
    if unicodedata.category(character) in ("Cc", "Cf") or any(
        ord(character) in _letters(p) for p in in_use
    ):
        return True
    for font in sorted(font_manager.fontManager.ttflist, key=lambda font: font.name):
        # "Last Resort" is the font that draws the empty boxes.
        plain = font.style == "normal" and font.weight == 400 and "Last Resort" not in font.name
        if plain and ord(character) in _letters(font.fname):
            mpl.rcParams["font.family"] = [*mpl.rcParams["font.family"], font.name]
            return True
    return False


def legible(text: str) -> str:
    """Get fonts ready for this text. Letters that no installed font has become "[…]"."""
    if text.isascii():
        return text
    return "".join("".join(run) if ok else "[…]" for ok, run in itertools.groupby(text, _has_font))
