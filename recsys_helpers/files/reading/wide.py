"""The layout of a wide table: which column names the rows, and which columns hold ratings."""

import math
import re

from recsys_helpers.data.text import folded, key, words
from recsys_helpers.files.reading import layouts
from recsys_helpers.files.reading.job import EMAIL, IF_LONG, shown
from recsys_helpers.files.reading.layouts import ENDS_IN_ID, MEASURES, Layout
from recsys_helpers.files.reading.names import are_numbers, look_like_films
from recsys_helpers.files.reading.table import Table
from recsys_helpers.files.reading.values import value_of

GRID_QUESTION = re.compile(r"[^\[]*\[(.+)\]")
UNNAMED = re.compile(r"^Unnamed: [\d.]+$")  # what pandas calls a column with no name
ASKS_NAME = re.compile(r"\b(?:nick|first ?|sur)?name\b|\bnom(?:bre)?\b|नाम", re.IGNORECASE)


class Wide:
    """Gives the columns their roles in turn. `free` has the names of those with none so far."""

    def __init__(self, table: Table) -> None:
        self.table, self.job, self.given = table, table.job, table.given
        taken = [*table.ignored, *table.given.values()]
        self.free = {at: UNNAMED.sub("", n) for at, n in enumerate(table.header) if at not in taken}
        self.found = [set(column) - {""} for column in table.texts.to_numpy()[table.codes].T]
        self.value = {text: value_of(text, self.job) for text in table.texts}
        self.unknown = {text for text, value in self.value.items() if value is None}
        named = [at for at, name in self.free.items() if key(name) in layouts.ROW_IDS]
        unique = [at for at in named if len(self.found[at]) == len(table.codes)]
        self.ids = [at for at in unique if are_numbers(self.found[at])]  # and not a film called No

    def layout(self) -> Layout:
        time, email = self._take("time", layouts.TIMES), self._take("email", layouts.EMAILS)
        at, rows = self._take_names(is_form=time is not None or email is not None)
        roles = {"time": time, "email": email, "user": at}
        if rows == "items":
            roles = {"title": at} | {r: self._take(r, layouts.ANY[r]) for r in ("year", "genres")}
        rated = self._take_ratings(is_form=time is not None)
        # Films are often listed under "Name", so only an argument or a form settles it.
        settled = rows == "items" or self.job.rows or "user" in self.given or time is not None
        names = sorted(self.found[at or 0])
        if not settled and look_like_films(names, [*rated.values()], wary=rows == "users"):
            raise self.table.error(
                f"column {(at or 0) + 1} seems to hold films. If each row is a film, pass "
                "rows='items'; if it is a person, rows='users'."
            )
        places = {role: at for role, at in roles.items() if at is not None}
        name = "a wide table" if time is None else "a form's responses"
        return Layout(name, places=places, rated=rated, down=(rows or "users")[:-1])

    def _take(self, role: str, names: list[str]) -> int | None:
        """The first column that is named for this role. A film called Time keeps its column."""
        for at, name in self.free.items() if role not in self.given else ():
            found = self.found[at]
            addresses = role == "email" and found and all(map(EMAIL.fullmatch, found))
            if addresses or (key(name) in names and any(len(text) > 3 for text in found)):
                del self.free[at]
                return at
        return self.given.get(role)

    def _take_names(self, is_form: bool) -> tuple[int | None, str | None]:
        """The column that names the rows, if there is one, and what they are, if anything says."""
        rows, free = self.job.rows, self.free
        for role, kind in [("item", "items"), ("title", "items"), ("user", "users")]:
            if role in self.given and rows in (None, kind):
                return self.given[role], kind
        says = {at: _says(name) for at, name in free.items()}
        texts = [at for at in free if self.found[at] & self.unknown]
        labels = [at for at in texts if not self._has_ratings(at)]
        first = [at for at in free if at in texts or not self._is_about(at)][:1]
        first = [] if is_form and rows != "items" else first
        likeliest_first = [
            *(at for at in texts if says[at] == (rows or "users")),  # Name, Student
            *(at for at in first + labels if says[at] == "items"),  # Film
            *(at for at in labels if ASKS_NAME.search(free[at])),  # Type your first name
            *(at for at in self.ids + first if says[at]),  # user_id
            *(at for at in first if at in texts),
            *self.ids,
        ]
        for at in likeliest_first:
            if at and self.found[0] == {str(n + 1) for n in range(len(self.table.codes))}:
                self.ids.append(0)  # the rows are numbered before they are named
            self.job.note(f"Names come from column {at + 1}, {shown(free.pop(at))}.")
            return at, rows or says[at] or ("users" if is_form else None)
        if first and are_numbers(self.found[first[0]]):
            name, role = self.table.called(first[0]), (rows or "users")[:-1]
            raise self.table.error(
                f"does the column {name!r} hold ids? If so, pass columns={ {role: name} }; if no "
                f"column names the rows, pass columns={ {role: None} }. {IF_LONG}"
            )
        return None, rows or "users"

    def _take_ratings(self, is_form: bool) -> dict[int, str]:
        """The columns that hold ratings, each with the name of what it rates."""
        table = self.table
        free = {at: name for at, name in self.free.items() if not self._is_about(at)}
        grid = {at: m[1].strip() for at in free if (m := GRID_QUESTION.fullmatch(free[at]))}
        rated = {at: free[at] for at in free if self._has_ratings(at)}
        if grid and (set(rated) <= set(grid) or is_form and len(grid) > 1):
            rated = grid
        for at, name in rated.items():
            measure = layouts.column_key(name).rstrip("0123456789") in MEASURES  # Score, Rating 2
            if not name or measure or ENDS_IN_ID.search(name):
                raise table.error(
                    f"column {at + 1}, {shown(table.header[at])}, has numbers but names no item. "
                    f"{IF_LONG} If the other columns are the items, pass {table.to_ignore(at)}."
                )
        if not rated or "rating" in self.given or (len(rated) == 1 and not self.job.rows):
            raise table.error(
                f"the columns {', '.join(map(shown, table.header[:20]))} fit no known layout. "
                f"{IF_LONG} If each row is one person, pass rows='users'; if the ratings are "
                "words, give their values, as in words={'Good': 4}."
            )
        numbered = {at: str(n) for n, at in enumerate(rated, start=1)}
        return numbered if self.job.header is False else rated

    def _is_about(self, at: int) -> bool:
        return at in self.ids or bool(layouts.ABOUT_THE_ROW.fullmatch(folded(self.free[at])))

    def _has_ratings(self, at: int) -> bool:
        """Whether a column has one rating, or at least as many numbers and slips as words."""
        found = self.found[at]
        texts = [text for text in found & self.unknown if len(text) > 5 or not key(text).isdigit()]
        numbers = sum(key(text).isdigit() for text in found.difference(texts))
        rated = any(abs(self.value[text] or math.nan) <= 10 for text in found)
        return rated or (any(map(key, found)) and numbers >= len(texts))


def _says(name: str) -> str | None:
    """What a column's name says its cells are. 'Name of the film' says; 'Name/Film' does not."""
    if key(name).removesuffix("s") in layouts.PERSON_WORDS:
        return "users"
    said = "".join(word for word in words(name) if word not in ("name", "of", "the"))
    return "items" if said.removesuffix("s") in layouts.ITEM_WORDS and "/" not in name else None
