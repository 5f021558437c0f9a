"""Adding a person or a class to MovieLens, so that the whole catalog can be recommended to them."""

import warnings
from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import Self

import numpy as np
import pandas as pd

from recsys_helpers.data.catalog import Catalog
from recsys_helpers.data.labels import UnknownLabel
from recsys_helpers.data.movielens import movielens
from recsys_helpers.data.ratings import Ratings, require_ratings
from recsys_helpers.data.text import counted
from recsys_helpers.files.matching import MAYBE_AN_ID, Match, match_items
from recsys_helpers.files.reported import ReportedRatings, some

MOST_LISTED = 20


class JoinedRatings(ReportedRatings):
    """MovieLens and the people `added` to it. `matches` has a row for each of their items.

    `own_scale` is what the ends of MovieLens' scale are on theirs.
    """

    added: list[Hashable]
    own_scale: tuple[float, float]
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
    by: str | None = None,
) -> JoinedRatings:
    """MovieLens with these people added, their films matched by title and year.

    A doubtful film is listed and left out until `choose` settles it: {"Hamlet": "Hamlet (1996)"},
    or a MovieLens id, or None for no match. Until then, no film that it may be is recommended to
    those who rated it. `to` is another edition, from `read_ratings`. `by` says whether items that
    are bare numbers are MovieLens' ids ("id") or titles ("title").
    """
    require_ratings("join_movielens", ratings)
    base = movielens() if to is None else to
    require_ratings("join_movielens(to=...)", base)
    chosen, unused = _choices(choose or {}, ratings.catalog, base.catalog)
    matches = match_items(ratings, base, by) | chosen
    film_at = np.full(len(ratings.items), -1)
    for at, match in matches.items():
        film_at[at] = match.films[0] if match.status == "matched" else -1
    keep = film_at[ratings.item_at] >= 0
    kept = ratings.subset(keep)
    people = _distinct_names(ratings.users, base.users)
    own_scale, conversion = _own_scale(ratings, base.scale) if len(kept) else (base.scale, "")

    theirs = base.to_frame().drop(columns="title")
    ours = pd.DataFrame({"user": people[kept.user_at], "item": base.items[film_at[kept.item_at]]})
    ours["rating"] = kept.values.clip(own_scale[0])
    if own_scale != base.scale:
        ours["rating"] = np.interp(kept.values, own_scale, base.scale)
    if base.times is not None and kept.times is not None:
        ours["time"] = kept.times
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # repeats get a note
        joined = JoinedRatings(pd.concat([theirs, ours]), base.catalog.table, base.scale)
    has_match = kept.user_counts() > 0
    joined.added, joined.own_scale = people[has_match].tolist(), own_scale
    joined.matches = _match_table(ratings, base.catalog, matches)
    doubts = _maybe_rated(ratings.subset(has_match[ratings.user_at]), matches)
    withheld = {people[user]: tuple(base.items[sorted(at)].tolist()) for user, at in doubts.items()}
    joined.withheld = {**base.withheld, **withheld}

    notes = [
        f"Added to MovieLens: {len(kept) - joined.repeats:,} of {counted(len(ratings), 'rating')}, "
        f"by {counted(len(joined.added), 'person')}.",
        conversion,
        *_match_notes(joined.matches),
        *unused,
    ]
    if renamed := [f"{a!r} is {b!r}" for a, b in zip(ratings.users, people, strict=True) if a != b]:
        notes.append(f"Renamed, to differ from MovieLens' users: {some(renamed, 3)}.")
    if not has_match.all():
        left_out = [repr(person) for person in people[~has_match]]
        notes.append(f"Left out, with no matched film: {some(left_out)}.")
    if joined.repeats:
        twice = joined.matches["match"].dropna().loc[lambda films: films.duplicated()]
        notes.append(f"Merged: two titles are {some(twice.unique().tolist())}. One rating counts.")
    joined.notes = tuple(filter(None, notes))
    return joined


def _choices(
    choose: Mapping[Hashable, Hashable | None], ours: Catalog, theirs: Catalog
) -> tuple[dict[int, Match], list[str]]:
    """The matches that `choose` makes, and a note for each choice that is about another file."""
    matches, notes = {}, []
    for item, film in choose.items():
        films = [] if film is None else [theirs.position(film)]
        try:
            at = ours.position(item)
        except UnknownLabel as error:
            notes.append(f"A choice is not used. {error}")
        else:
            matches[at] = Match("matched" if films else "unmatched", films, "your choice")
    return matches, notes


def _maybe_rated(ratings: Ratings, matches: dict[int, Match]) -> dict[int, set[int]]:
    """By user, the candidates for each doubtful film that they rated."""
    doubts = {at: match.films for at, match in matches.items() if match.status == "doubtful"}
    doubtful = np.isin(ratings.item_at, list(doubts))
    films = defaultdict(set)
    for user, item in zip(ratings.user_at[doubtful], ratings.item_at[doubtful], strict=True):
        films[user].update(doubts[item])
    return films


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


def _own_scale(ratings: Ratings, scale: tuple[float, float]) -> tuple[tuple[float, float], str]:
    """Which ratings become the ends of `scale`, and a note. Only a known scale is converted."""
    (low, high), (new_low, new_high) = ratings.scale, scale
    if ratings._stated_scale is None or getattr(ratings, "scale_is_judged", False):
        if ratings.values.min() < new_low or ratings.values.max() > new_high:
            raise ValueError(
                f"These ratings seem to run from {low:g} to {high:g}, and MovieLens' run from "
                f"{new_low:g} to {new_high:g}. To have them converted, give read_ratings or "
                "Ratings the lowest and highest rating that a person could give, as in "
                f"scale=({low:g}, {high:g})."
            )
        note = f"Scale: none was stated, so the ratings are taken to be out of {new_high:g}."
        return scale, note
    if high == new_high and low >= 0:  # four stars out of five stay four stars
        raised = f", but none is below {new_low:g}" if ratings.values.min() < new_low else ""
        note = f"Scale: {low:g} to {high:g} fits, so the ratings are unchanged{raised}."
        return scale, note
    note = f"Scale: {low:g} to {high:g} is converted to {new_low:g} to {new_high:g}."
    return (low, high), note


def _match_table(ratings: Ratings, catalog: Catalog, matches: dict[int, Match]) -> pd.DataFrame:
    rows, counts, labels = [], ratings.item_counts(), catalog.labels.tolist()
    for at, (status, films, reason) in matches.items():
        if status == "matched":
            found = [labels[films[0]], catalog.dated(films[0]), reason, ""]
        else:
            found = [None, None, reason, catalog.listed(films)]
        rows.append([ratings.catalog.dated(at), counts[at], status, *found])
    columns = ["title", "ratings", "status", "movielens_id", "match", "reason", "candidates"]
    table = pd.DataFrame(rows, ratings.items[list(matches)], columns, dtype=object)
    return table.astype({"ratings": int})


def _match_notes(matches: pd.DataFrame) -> list[str]:
    matched, doubtful, unmatched = (
        matches[matches["status"] == status] for status in ["matched", "doubtful", "unmatched"]
    )
    notes = [f"Matched: {len(matched):,} of {counted(len(matches), 'film')}; see .matches."]
    if (doubtful["reason"] == MAYBE_AN_ID).any():
        notes.append(
            "The items are numbers with no titles. If they are this edition's ids, pass by='id'; "
            "if they are titles, by='title'."
        )
        doubtful = doubtful[doubtful["reason"] != MAYBE_AN_ID]
    if len(doubtful):
        notes.append(
            f"Doubtful, and left out: {len(doubtful):,}. Settle each with its id, as in "
            f"choose={{{doubtful.index.tolist()[0]!r}: id}}, or with None for no match. "
            "Until then, no candidate is recommended to those who rated the film."
        )
        listed = doubtful[["title", "reason", "candidates"]].to_numpy()[:MOST_LISTED]
        notes += [f"  {title}: {reason}. Is it {films}?" for title, reason, films in listed]
        if len(doubtful) > MOST_LISTED:
            notes.append(f"  and {len(doubtful) - MOST_LISTED:,} more in .matches.")
    if len(unmatched):
        titles = some([repr(title) for title in unmatched["title"]], MOST_LISTED)
        notes.append(f"Unmatched, and left out: {titles}.")
    return notes
