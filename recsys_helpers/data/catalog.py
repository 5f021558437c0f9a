"""What is known about the items apart from their ratings, and finding one by its title."""

from collections.abc import Hashable, Iterable
from functools import cached_property

import numpy as np
import pandas as pd

from recsys_helpers.data.labels import UnknownLabel, one_label, position
from recsys_helpers.data.titles import YEAR_LAST, TitleIndex, series_name, short_name
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.checks import whole_number


class Catalog:
    """The items in label order, with a `table` of their titles, years and genres."""

    def __init__(self, labels: pd.Index, details: pd.DataFrame | None = None) -> None:
        self.labels = labels
        table = pd.DataFrame(index=labels) if details is None else details.reindex(labels)
        table = table.reindex(columns=["title", "year", "genres"]).astype(object)
        table["title"] = table["title"].where(table["title"].notna(), labels.astype(str)).map(str)
        # The first four digits of "2008-2013" or of a date; failing that, the year in the title.
        years = table["year"].astype(str).str.extract(r"(\d{4})")[0].astype(float)
        years = years.fillna(table["title"].str.extract(YEAR_LAST)[1].astype(float))
        table["year"] = years.astype("Int64")
        table["genres"] = [
            "|".join(map(str, genres)) if pd.api.types.is_list_like(genres) else genres
            for genres in table["genres"].where(table["genres"].notna(), "")
        ]
        self.table = table

    @cached_property
    def names(self) -> pd.Series:
        """Short titles as people say them: 'The Matrix', 'Amelie'."""
        return self.table["title"].map(short_name)

    @cached_property
    def captions(self) -> pd.Series:
        """Titles as lists show them: 'The Matrix (1999)'."""
        years = self.table["year"]
        bare = years.notna() & ~self.names.str.match(YEAR_LAST.pattern)
        return self.names.mask(bare, self.names + " (" + years.astype(str) + ")")

    @cached_property
    def genres(self) -> pd.DataFrame:
        """One column for each genre: 1 where the item has it, 0 where it does not."""
        tidy = self.table["genres"].astype(str).str.replace(r"\s*\|\s*", "|", regex=True)
        columns = tidy.str.strip().str.get_dummies("|")
        return columns.drop(columns="", errors="ignore")  # having no genre is not a genre

    @cached_property
    def years(self) -> Floats:
        """Each item's year, or NaN."""
        return self.table["year"].to_numpy(float, na_value=np.nan)

    @cached_property
    def series(self) -> Positions:
        """A number for each item, which it shares with those whose titles begin alike."""
        return self.table["title"].map(series_name).factorize()[0]

    @cached_property
    def titles(self) -> TitleIndex:
        return TitleIndex(self.table["title"])

    def position(self, item: Hashable) -> int:
        """Where an item stands, given its label, its title, or 'Title (year)'."""
        if one_label(item, "item") in self.labels or not isinstance(item, str):
            return position(self.labels, item)
        matches = self.titles.named(item)
        if not matches and (dated := YEAR_LAST.match(item)):
            matches = [at for at in self.titles.named(dated[1]) if self.years[at] == int(dated[2])]
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise UnknownLabel(
                f"{item!r} could mean {self.listed(matches)}. Add the year, or give the item's id."
            )
        same_id = np.flatnonzero(self.labels.astype(str) == item.strip()).tolist()
        nearest = same_id or self.search(item, 6)
        hint = f"Did you mean {self.listed(nearest)}?" if nearest else "Check its spelling."
        raise UnknownLabel(f"There is no item or title {item!r}. {hint}")

    def search(self, text: str, n: int = 10) -> list[int]:
        """The positions of at most n items whose titles best fit loosely typed words, best first.

        Words may be missing, misspelled or only begun. A year at the end picks among namesakes.
        """
        return self.titles.search(text, self.years, whole_number("n", n))

    def dated(self, at: int) -> str:
        """The title of the item at this position, with its year."""
        title, year = self.table["title"].iloc[at], self.years[at]
        return title if np.isnan(year) or YEAR_LAST.match(title) else f"{title} ({year:.0f})"

    def listed(self, positions: Iterable[int]) -> str:
        """These items as a message offers them: 'Heat (1995) [id 6] or Heat (1972) [id 73608]'."""
        positions = list(positions)
        labels = self.labels[positions].tolist()
        return " or ".join(
            f"{self.dated(at)} [id {label!r}]" for at, label in zip(positions, labels, strict=True)
        )
