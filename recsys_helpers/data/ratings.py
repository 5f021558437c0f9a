"""A table of ratings in which most cells are blank."""

import copy
import hashlib
import warnings
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from recsys_helpers.data.catalog import Catalog
from recsys_helpers.data.cleaning import checked_items, checked_scale, clean_frame, numbers
from recsys_helpers.data.labels import position, positions_or_missing, sorted_labels
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.checks import whole_number

LARGEST_TABLE = 50_000_000


class Ratings:
    """Who rated what, and how highly. Only the known ratings are stored.

    `frame` has the columns user, item, rating and optionally time. `items` is a catalog with any
    of title, year and genres, by item. `scale` is the lowest and highest possible rating.

    Rating number n is `values[n]`, given by `users[user_at[n]]` to `items[item_at[n]]`. The
    ratings are kept sorted by user and then item, so the order of the rows changes nothing.

    `withheld` names, by user, further items that no list may offer them: those that they may have
    rated under a title that could not be matched for certain.
    """

    withheld: Mapping[Hashable, tuple[Hashable, ...]] = {}

    def __init__(
        self,
        frame: pd.DataFrame,
        items: pd.DataFrame | None = None,
        scale: tuple[float, float] | None = None,
    ) -> None:
        frame = clean_frame(frame)
        self.users = sorted_labels(frame["user"], "user")
        labels = sorted_labels(frame["item"], "item")
        if items is not None:
            items = checked_items(items, labels)
            labels = sorted_labels(labels.append(items.index), "item")
        self.catalog = Catalog(labels, items)

        frame = frame[frame["rating"].notna()]
        user_at = _positions(self.users, frame["user"])
        item_at = _positions(labels, frame["item"])
        values = frame["rating"].to_numpy(dtype=float)
        times = frame["time"].to_numpy() if "time" in frame else None
        self.scale = checked_scale(values, scale)
        self._stated_scale = scale

        keep = _one_for_each_cell(user_at * np.int64(len(labels)) + item_at, times)
        self.user_at: Positions = user_at[keep]
        self.item_at: Positions = item_at[keep]
        self.values: Floats = values[keep]
        self.times = None if times is None else times[keep]
        self.repeats = len(values) - len(keep)
        if self.repeats:
            warnings.warn(
                f"{self.repeats:,} of the ratings repeat a user and item. The later one counts.",
                stacklevel=2,
            )

    @classmethod
    def from_table(
        cls,
        table: pd.DataFrame | NDArray[Any] | list[list[float]],
        items: pd.DataFrame | None = None,
        scale: tuple[float, float] | None = None,
    ) -> Self:
        """Ratings from a table with one row for each user, and NaN for the blanks."""
        table = pd.DataFrame(table)
        for kind, labels in [("row", table.index), ("column", table.columns)]:
            if labels.has_duplicates:
                twice = labels[labels.duplicated()].tolist()[0]
                raise ValueError(f"Two {kind}s are called {twice!r}. Give each its own name.")
        rows, columns = np.indices(table.shape).reshape(2, -1)
        cells = {"user": table.index[rows], "item": table.columns[columns]}
        return cls(pd.DataFrame({**cells, "rating": table.to_numpy().ravel()}), items, scale)

    @classmethod
    def from_sparse(
        cls,
        matrix: Any,
        users: Iterable[Hashable] | None = None,
        items: Iterable[Hashable] | None = None,
        scale: tuple[float, float] | None = None,
    ) -> Self:
        """Ratings from a SciPy sparse matrix. Each stored cell is a rating, even if it is 0.

        `users` and `items` label its rows and columns, which are otherwise numbered from 0.
        """
        if not hasattr(matrix, "tocoo") or matrix.ndim != 2:
            raise TypeError("That is not a SciPy sparse matrix. For a full table, use from_table.")
        cells, labels = matrix.tocoo(), {}
        for kind, given, at, size in zip(
            ["user", "item"], [users, items], [cells.row, cells.col], cells.shape, strict=True
        ):
            names = pd.Index(range(size) if given is None else list(given))
            if len(names) != size or names.has_duplicates:
                raise ValueError(f"The matrix has {size:,} {kind}s. Give each a label of its own.")
            # A blank for each keeps those who have no rating.
            labels[kind] = names[np.append(at, np.arange(max(cells.shape)) % size)]
        values = np.append(cells.data, np.full(max(cells.shape), np.nan))
        return cls(pd.DataFrame({**labels, "rating": values}), scale=scale)

    def to_sparse(self, values: Floats | None = None) -> Any:
        """A SciPy `csr_array` of `users` by `items`. A rating of 0 is stored, and a blank is not.

        `values` puts other numbers, one for each rating, in the ratings' places.
        """
        from scipy import sparse

        data = self.values if values is None else values
        starts = self.user_at.searchsorted(np.arange(len(self.users) + 1, dtype=np.int32))
        return sparse.csr_array(
            (data, self.item_at, starts.astype(np.int32)), self.shape, copy=True
        )

    @property
    def items(self) -> pd.Index:
        return self.catalog.labels

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.users), len(self.items)

    def __len__(self) -> int:
        return len(self.values)

    def subset(self, keep: NDArray[np.bool_]) -> Self:
        """The ratings where `keep` is true, with the same users, catalog and scale."""
        keep = np.asarray(keep)
        if keep.dtype != bool or keep.shape != (len(self),):
            raise ValueError(f"subset needs True or False for each of the {len(self):,} ratings.")
        part = copy.copy(self)
        part.user_at, part.item_at = self.user_at[keep], self.item_at[keep]
        part.values = self.values[keep]
        part.times = None if self.times is None else self.times[keep]
        part.repeats = 0
        return part

    def of_rows(self, rows: Positions) -> Self:
        """Only the users at these positions, which must be in rising order."""
        wanted = np.zeros(len(self.users), dtype=bool)
        wanted[rows] = True
        part = self.subset(wanted[self.user_at])
        part.users, part.user_at = (
            self.users[rows],
            rows.searchsorted(part.user_at).astype(np.int32),
        )
        return part

    def read_only(self) -> Self:
        """Lock the arrays. When every caller gets the same object, none may change it."""
        for array in (self.user_at, self.item_at, self.values, self.times):
            if array is not None:
                array.flags.writeable = False
        return self

    def newcomer(self, ratings: Mapping[Any, float] | pd.Series) -> Self:
        """One new person's ratings, such as {"Toy Story": 5}, on the same catalog and scale."""
        given = list(ratings.items())
        item_at = np.array([self.catalog.position(item) for item, _ in given], dtype=np.int32)
        if len(set(item_at)) < len(item_at):
            twice = self.catalog.names.iloc[np.bincount(item_at).argmax()]
            raise ValueError(f"{twice!r} is rated twice, under two names. Keep one of them.")
        values = numbers(pd.Series([rating for _, rating in given], dtype=object)).to_numpy()
        keep = [n for n in np.argsort(item_at) if not np.isnan(values[n])]
        if keep:
            checked_scale(values[keep], self._stated_scale)
        person = copy.copy(self)
        person.users, person.user_at = pd.Index(["you"], name="user"), np.zeros(len(keep), np.int32)
        person.item_at, person.values = item_at[keep], values[keep]
        person.times, person.repeats, person.withheld = None, 0, {}
        return person

    def joined_by(self, newcomer: "Ratings") -> Self:
        """These ratings and a newcomer's, who comes last, under a label that nobody else has."""
        numbered = pd.api.types.is_integer_dtype(self.users)
        taken = set(self.users)
        names = (f"newcomer {n}" for n in range(1, len(taken) + 2))
        label = self.users[-1] + 1 if numbered else next(n for n in names if n not in taken)
        both = copy.copy(self)
        both.users = self.users.insert(len(taken), label)
        both.user_at = np.append(self.user_at, newcomer.user_at + len(taken))
        both.item_at = np.append(self.item_at, newcomer.item_at)
        both.values = np.append(self.values, newcomer.values)
        if self.times is not None:
            both.times = np.append(self.times, np.full(len(newcomer), np.fmax.reduce(self.times)))
        return both

    def pseudonyms(self, seed: int = 0) -> pd.Series:
        """The key to `with_pseudonyms`: each user's pseudonym, by their real name."""
        return self._pseudonyms(self.users, seed)

    def _pseudonyms(self, people: pd.Index, seed: int) -> pd.Series:
        # The shuffle depends on who rated what, so the seed and a list of names cannot undo it.
        secret = hashlib.sha256(repr(people.tolist()).encode())
        for array in (self.user_at, self.item_at, self.values):
            secret.update(array.tobytes())
        random = np.random.default_rng([whole_number("seed", seed, least=0), *secret.digest()])
        width = len(str(len(people)))
        taken = set(self.users.difference(people, sort=False))
        names = (f"Viewer {n:0{width}}" for n in range(1, len(self.users) + 1))
        free = [name for name in names if name not in taken]
        return pd.Series(
            [free[n] for n in random.permutation(len(people))], people, name="pseudonym"
        )

    def with_pseudonyms(self, seed: int = 0) -> Self:
        """The same ratings by 'Viewer 01', 'Viewer 02' and so on, numbered in a shuffled order."""
        key = self.pseudonyms(seed).to_dict()
        names = pd.Series([key.get(user, user) for user in self.users])
        hidden = copy.copy(self)
        hidden.users = sorted_labels(names, "user")
        user_at = _positions(hidden.users, names)[self.user_at]
        order = np.argsort(user_at, kind="stable")
        hidden.user_at, hidden.item_at = user_at[order], self.item_at[order]
        hidden.values = self.values[order]
        hidden.times = None if self.times is None else self.times[order]
        hidden.withheld = {key.get(user, user): items for user, items in self.withheld.items()}
        return hidden

    def row(self, user: int) -> slice:
        """Where the ratings of the user at this position stand in `item_at` and `values`."""
        return slice(*np.searchsorted(self.user_at, np.array([user, user + 1], dtype=np.int32)))

    def locate(self, other: "Ratings") -> tuple[Positions, Positions]:
        """Where the user and the item of each of `other`'s ratings stand here, or -1."""
        users = positions_or_missing(self.users, other.users)
        items = positions_or_missing(self.items, other.items)
        return users[other.user_at], items[other.item_at]

    def item_counts(self) -> Positions:
        """How many ratings each item has, in the order of `items`."""
        return np.bincount(self.item_at, minlength=len(self.items))

    def user_counts(self) -> Positions:
        """How many ratings each user has given, in the order of `users`."""
        return np.bincount(self.user_at, minlength=len(self.users))

    def most_rated(self, n: int) -> pd.Index:
        """The labels of the n items with the most ratings."""
        return self.items[np.argsort(-self.item_counts(), kind="stable")[: whole_number("n", n)]]

    def of_user(self, user: Hashable) -> pd.DataFrame:
        """One user's ratings, best first: item, title, rating."""
        row = self.row(position(self.users, user))
        films = self.catalog.table.iloc[self.item_at[row]][["title"]].reset_index()
        films["rating"] = self.values[row]
        return films.sort_values("rating", ascending=False, kind="stable", ignore_index=True)

    def to_frame(self) -> pd.DataFrame:
        """One row for each rating: user, item, rating, title, and time where there is one."""
        columns: dict[str, Any] = {
            "user": self.users[self.user_at],
            "item": self.items[self.item_at],
            "rating": self.values,
            "title": self.catalog.table["title"].array[self.item_at],
        }
        return pd.DataFrame(columns if self.times is None else {**columns, "time": self.times})

    def to_table(self, items: Iterable[Hashable] | None = None) -> pd.DataFrame:
        """One row for each user, NaN for blanks. Name some `items` to get just their columns."""
        items = [items] if isinstance(items, str | int) else items
        names = self.items if items is None else pd.Index(list(items))
        if len(self.users) * len(names) > LARGEST_TABLE:
            raise ValueError(
                f"That table would have more than {LARGEST_TABLE:,} cells. "
                "Name the items that you want, or use to_frame()."
            )
        wanted, column = np.unique([self.catalog.position(n) for n in names], return_inverse=True)
        shown = np.isin(self.item_at, wanted)
        table = np.full((len(self.users), len(wanted)), np.nan)
        table[self.user_at[shown], wanted.searchsorted(self.item_at[shown])] = self.values[shown]
        return pd.DataFrame(table[:, column], index=self.users, columns=names)

    def __repr__(self) -> str:
        (users, items), (low, high) = self.shape, self.scale
        repeats = f"; {self.repeats:,} repeated, and the later counts" if self.repeats else ""
        return (
            f"{len(self):,} ratings from {low:g} to {high:g}, by {users:,} users of {items:,} items"
            f" ({len(self) / (users * items):.1%} of the table is filled{repeats})"
        )


def _positions(known: pd.Index, labels: pd.Series) -> Positions:
    return known.get_indexer(pd.Index(labels)).astype(np.int32)


def _one_for_each_cell(cell: Positions, times: NDArray[Any] | None) -> Positions:
    """The rows that count, in the order of their cells."""
    # A stable sort puts the rating that counts last in its cell: the latest, or the lowest
    # row. A missing time is the smallest integer, so it loses to any known time.
    order = np.argsort(cell, kind="stable")
    in_order = cell[order]
    last = np.append(in_order[1:] != in_order[:-1], True)
    if times is not None and not last.all():
        order = np.lexsort([times.view(np.int64), cell])
    return order[last]


def require_ratings(caller: str, ratings: Ratings) -> None:
    if not isinstance(ratings, Ratings):
        raise TypeError(
            f"{caller} needs Ratings, not a {type(ratings).__name__}: "
            "use rh.Ratings(frame) or rh.Ratings.from_table(table)."
        )
