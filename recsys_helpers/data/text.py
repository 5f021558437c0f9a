"""Text as people type and read it.

Each step of comparing it forgets more: `tidy`, then `folded`, then `words` and `key`.
"""

import re
import unicodedata

INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\u00ad\u200b\u200e\u200f\u2060\ufeff]")
# Only Latin accents are dropped: in scripts such as Devanagari the marks are the vowels.
ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+|\ufe0f")
PLAIN_MARKS = str.maketrans("‘’`´“”–—−", "''''\"\"---")


def tidy(text: str) -> str:
    """Without stray spaces or invisible characters, and with each accent joined to its letter."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def folded(text: str) -> str:
    """The same for 'Amélie' and 'AMELIE', and for curly and straight quotes."""
    letters = unicodedata.normalize("NFKD", tidy(text).translate(PLAIN_MARKS))
    return ACCENTS.sub("", letters.casefold())


def words(text: str) -> list[str]:
    """The folded words, without punctuation: "Ocean's_11" has 'oceans' and '11'."""
    letters = folded(text).replace("'", "")
    return "".join(" " if unicodedata.category(c)[0] in "PC" else c for c in letters).split()


def key(text: str) -> str:
    """The words run together: 'Book Id', 'book_id' and 'BookID' are all 'bookid'."""
    return "".join(words(text))


def counted(count: int, noun: str) -> str:
    """Such as '1 rating', '1,200 ratings' or '3 people'."""
    plural = "people" if noun == "person" else noun + "s"
    return f"{count:,} {noun if count == 1 else plural}"


def raised(power: int) -> str:
    """Its digits as an exponent: '¹²' for 12."""
    return str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
