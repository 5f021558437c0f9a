"""Adding a person or a class to MovieLens, so that the whole catalog can be recommended to them."""

import warnings
from collections.abc import Hashable, Mapping
from typing import Self

import numpy as np
import pandas as pd

from recsys_helpers.data.catalog import Catalog
from recsys_helpers.data.movielens import movielens
from recsys_helpers.data.ratings import Ratings, require_ratings
from recsys_helpers.files.matching import Match, Matcher
from recsys_helpers.files.reported import ReportedRatings, counted, some

MOST_LISTED = 20


class JoinedRatings(ReportedRatings):
    """MovieLens and the people `added` to it. `matches` has a row for each of their items."""

    added: list[Hashable]
    matches: pd.DataFrame

    def pseudonyms(self, seed: int = 0) -> pd.Series:
        """A pseudonym for each added person. MovieLens' users are anonymous already."""
        return self._pseudonyms(self.users[self.users.isin(self.added)], seed)

    def with_pseudonyms(self, seed: int = 0) -> Self:
        hidden = super().with_pseudonyms(seed)
        hidden.added = sorted(self.pseudonyms(seed))
        return hidden


def join_movielens(
    ratings: Ratings,
    choose: Mapping[Hashable, Hashable | None] | None = None,
    *,
    to: Ratings | None = None,
) -> JoinedRatings:
    """MovieLens with these people added, their films matched by title and year.

    A doubtful film is listed and left out until `choose` settles it: {"Hamlet": "Hamlet (1996)"},
    or a MovieLens id, or None for no match. `to` is another edition, from `read_ratings`.
    """
    require_ratings("join_movielens", ratings)
    base = movielens() if to is None else to
    require_ratings("join_movielens(to=...)", base)
    matches = _match_items(ratings, base, choose or {})
    film_at = np.full(len(ratings.items), -1)
    for at, match in matches.items():
        film_at[at] = match.films[0] if match.status == "matched" else -1
    kept = ratings.subset(film_at[ratings.item_at] >= 0)
    people = _distinct_names(ratings.users, base.users)
    values, conversion = _converted(kept, base.scale)

    theirs = base.to_frame().drop(columns="title")
    ours = pd.DataFrame({"user": people[kept.user_at], "item": base.items[film_at[kept.item_at]]})
    ours["rating"] = values
    if base.times is not None and kept.times is not None:
        ours["time"] = kept.times
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # repeats get a note
        joined = JoinedRatings(pd.concat([theirs, ours]), base.catalog.table, base.scale)
    has_match = kept.user_counts() > 0
    joined.added = people[has_match].tolist()
    joined.matches = _match_table(ratings, base.catalog, matches)

    notes = [
        f"Added to MovieLens: {len(kept) - joined.repeats:,} of {counted(len(ratings), 'rating')}, "
        f"by {some(joined.added) or 'no one'}.",
        conversion,
        *_match_notes(joined.matches),
    ]
    if renamed := [f"{a!r} is {b!r}" for a, b in zip(ratings.users, people, strict=True) if a != b]:
        notes.append(f"Renamed, to differ from MovieLens' users: {some(renamed, 3)}.")
    if not has_match.all():
        notes.append(f"Left out, with no matched film: {some(people[~has_match].tolist())}.")
    if joined.repeats:
        twice = joined.matches["match"].dropna().loc[lambda films: films.duplicated()]
        notes.append(f"Merged: two titles are {some(twice.unique().tolist())}. One rating counts.")
    joined.notes = tuple(notes)
    return joined


def _match_items(
    ratings: Ratings, base: Ratings, choose: Mapping[Hashable, Hashable | None]
) -> dict[int, Match]:
    """The match for each rated item, by its position."""
    matcher, matches = Matcher(base), {}
    originals = getattr(ratings, "original_titles", {})
    for at in np.flatnonzero(ratings.item_counts()).tolist():
        title = ratings.catalog.table["title"].iloc[at]
        titles = [title, originals.get(ratings.items[at], title)]
        matches[at] = matcher.match(titles, ratings.catalog.years[at])
    for item, film in choose.items():
        films = [] if film is None else [base.catalog.position(film)]
        status = "matched" if films else "unmatched"
        matches[ratings.catalog.position(item)] = Match(status, films, "your choice")
    return matches


def _distinct_names(people: pd.Index, taken: pd.Index) -> pd.Index:
    """Names as text, none of which could be taken for a user who is already there."""
    existing = set(taken.astype(str))
    used, names = existing | set(people.astype(str)), []
    for person in people:
        name = str(person)
        if not isinstance(person, str) or name in existing:
            name = f"{person} (new)" if isinstance(person, str) else f"Person {person}"
            while name in used:
                name += " (new)"
            used.add(name)
        names.append(name)
    return pd.Index(names)


def _converted(ratings: Ratings, scale: tuple[float, float]) -> tuple[np.ndarray, str]:
    """The ratings on another scale, lowest to lowest and highest to highest, and a note of it."""
    (low, high), (new_low, new_high) = ratings.scale, scale
    if high == new_high and low >= new_low:  # four stars out of five stay four stars
        return ratings.values, f"Scale: {low:g} to {high:g} fits, so the ratings are unchanged."
    if low == high:
        raise ValueError(f"Every rating is {low:g}. State their scale, as in scale=(1, 5).")
    note = f"Scale: {low:g} to {high:g} is converted to {new_low:g} to {new_high:g}."
    return np.interp(ratings.values, (low, high), scale), note


def _match_table(ratings: Ratings, catalog: Catalog, matches: dict[int, Match]) -> pd.DataFrame:
    rows, counts = [], ratings.item_counts()
    for at, (status, films, reason) in matches.items():
        found = dict(
            zip(catalog.labels[films].tolist(), (catalog.dated(f) for f in films), strict=True)
        )
        film, name = found.popitem() if status == "matched" else (None, None)
        candidates = " or ".join(f"{title} [id {label!r}]" for label, title in found.items())
        rows.append([ratings.catalog.dated(at), counts[at], status, film, name, reason, candidates])
    columns = ["title", "ratings", "status", "movielens_id", "match", "reason", "candidates"]
    table = pd.DataFrame(rows, ratings.items[list(matches)], columns, dtype=object)
    return table.astype({"ratings": int})


def _match_notes(matches: pd.DataFrame) -> list[str]:
    matched, doubtful, unmatched = (
        matches[matches["status"] == status] for status in ["matched", "doubtful", "unmatched"]
    )
    notes = [f"Matched: {len(matched):,} of {counted(len(matches), 'film')}; see .matches."]
    if len(doubtful):
        notes.append(
            f"Doubtful, and left out: {len(doubtful):,}. Settle each with its id, as in "
            f"choose={{{doubtful.index.tolist()[0]!r}: id}}, or with None for no match."
        )
        listed = doubtful[["title", "reason", "candidates"]].to_numpy()[:MOST_LISTED]
        notes += [f"  {title}: {reason}. Is it {films}?" for title, reason, films in listed]
        if len(doubtful) > MOST_LISTED:
            notes.append(f"  and {len(doubtful) - MOST_LISTED:,} more in .matches.")
    if len(unmatched):
        titles = some([repr(title) for title in unmatched["title"]], MOST_LISTED)
        notes.append(f"Unmatched, and left out: {titles}.")
    return notes
