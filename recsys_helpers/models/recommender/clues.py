"""The clues that say whether an item suits a person, and the shortlist that they first make."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.averages import damped_means
from recsys_helpers.models.portable.adviser import best_of
from recsys_helpers.models.recommender.histories import Warmth, views
from recsys_helpers.models.recommender.spreading import Link

if TYPE_CHECKING:
    from recsys_helpers.data.ratings import Ratings


class Personal(NamedTuple):
    """A view of someone's history, spread through a link. `first` is its say in the shortlist."""

    view: str
    link: str
    first: float = 0


PERSONAL = [
    Personal("seen", "chosen together", 0.5),
    Personal("felt", "chosen together", 1),
    Personal("felt", "liked together", 1),
    Personal("above usual", "rated alike", 0.3),
    Personal("recent", "chosen together", 1),
    Personal("seen", "walk"),
    Personal("felt", "patterns"),
    Personal("felt", "walk through likes", 1),
    Personal("seen", "side by side"),
    Personal("felt", "side by side", 1),
    Personal("recent", "soon after", 1),
    Personal("felt", "genres", 1),
    Personal("felt", "years"),
    Personal("felt", "series"),
]
# The other clues, as an explanation words them, and their say in the shortlist.
GENERAL = {
    "How many people like it": 0.3,
    "How highly it is rated": 0.3,
    "How popular it was when this person was rating": 0,
}
FIRST = np.array([clue.first for clue in PERSONAL] + list(GENERAL.values()), dtype=np.float32)
# Time is cut into this many periods, with equally many ratings in each.
PERIODS = 40
# Each clue is worked out for this many cells in a batch, and so many batches share the cores.
BATCH, AT_ONCE = 500_000, 4
# The ranker is also told three things about the person.
ABOUT = ["How many ratings", "How famous their likes are", "How narrow their taste is"]
NAMES = [f"{clue.view} → {clue.link}" for clue in PERSONAL] + [*GENERAL, *ABOUT]


class Evidence(NamedTuple):
    """For each person: the shortlist, and all that the ranker is told about each item on it."""

    items: Positions
    offered: Any  # false for the places that are left over when the unrated items run out
    clues: Floats
    first_scores: Floats  # for every item, and not only those listed
    peaks: Floats  # what each personal clue was divided by, to make those


class Clues:
    """All that is learned from a table of ratings before there is any ranker."""

    _last: tuple[Any, Evidence] | None = None

    def __init__(self, ratings: Ratings, warmth: Warmth) -> None:
        from recsys_helpers.models.recommender import links  # only learning needs SciPy

        self.warmth, X = warmth, views(ratings, warmth)
        self.links = links.every_link(ratings, X)
        warm, fans = warmth(ratings.values), np.log1p(X["liked"].sum(axis=0))
        quality = damped_means(ratings.item_at, warm - warm.mean(), len(fans), damping=5)
        self.fame, self.quality = fans / (fans.max() or 1), 5 * quality

        dated = np.zeros(0, "M8[s]") if ratings.times is None else np.sort(ratings.times)
        dated = dated[~np.isnat(dated)]
        self._turns = dated[len(dated) // PERIODS :: len(dated) // PERIODS + 1]
        counts = self._by_period(ratings, ratings.item_at, len(fans), np.ones(len(ratings)))
        expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / (counts.sum() or 1)
        self._fashion = np.log((counts + 1) / (expected + 1)).astype(np.float32)

    def _by_period(self, ratings: Ratings, rows: Positions, size: int, weights: Floats) -> Floats:
        """The weights added up by row and period, each spilling into the neighboring periods."""
        if ratings.times is None or len(self._turns) == 0:
            return np.zeros((size, PERIODS + 1))
        cells = rows * np.int64(PERIODS + 1) + self._turns.searchsorted(ratings.times)
        sums = np.bincount(cells, weights * ~np.isnat(ratings.times), size * (PERIODS + 1))
        apart = np.subtract.outer(*[np.arange(PERIODS + 1)] * 2)
        return np.asarray(sums.reshape(size, -1) @ np.maximum(1 - abs(apart) / 2, 0))

    def in_batches(
        self, people: Ratings, users: Positions, length: int
    ) -> Iterator[tuple[Positions, Evidence]]:
        """The evidence for these users, a few at a time. They must be in rising order."""
        each_of, size = self._helpers()[0], max(1, BATCH // len(people.items))
        batches = [users[first : first + size] for first in range(0, len(users), size)]
        for first in range(0, len(batches), AT_ONCE):
            some = batches[first : first + AT_ONCE]
            found = each_of(lambda rows: self.gather(people.of_rows(rows), length), some)
            yield from zip(some, found, strict=True)

    def by_rating(self, person: Ratings, item: int) -> Floats:
        """What each of one person's ratings adds to each personal clue for this item."""
        X = views(person, self.warmth)
        into = {name: link.into(item)[person.item_at] for name, link in self.links.items()}
        rated = item in person.item_at  # then `gather` leaves out the whole clue
        return np.array(
            [X[clue.view].data * into[clue.link] * (not rated) for clue in PERSONAL], float
        )

    def gather(self, people: Ratings, length: int) -> Evidence:
        """Each person's shortlist of this length, with its clues."""
        if len(people.users) > 1:
            return self._gather(people, length)
        # A list and then its ten reasons all ask about one person, so the last answer is kept.
        arrays = people.item_at, people.values, people.times
        question, last = (length, *(a.tobytes() for a in arrays if a is not None)), self._last
        if last is None or last[0] != question:
            last = self._last = question, self._gather(people, length)
        return last[1]

    def _helpers(self) -> tuple[Any, Any, Any]:
        """How to do a job for each of some things, find the highest scores, and multiply."""
        from recsys_helpers.compiled.products import full_product
        from recsys_helpers.compiled.threads import each_of
        from recsys_helpers.compiled.top_n import top_n

        return each_of, top_n, full_product

    def _gather(self, people: Ratings, length: int) -> Evidence:
        _, top_n, full_product = self._helpers()
        X, count = views(people, self.warmth), len(people.users)
        periods = self._by_period(people, people.user_at, count, X["recent"].data)
        dated = periods.sum(axis=1, keepdims=True)
        tables = [self.links[clue.link].spread(X[clue.view], full_product) for clue in PERSONAL]
        for table in tables:
            table[people.user_at, people.item_at] = 0  # no item speaks for itself
        peaks = np.array([np.maximum(t.max(axis=1), -t.min(axis=1)) for t in tables]) + 1e-9
        first = np.tile(np.float32(FIRST[-3:-1] @ [self.fame, self.quality]), (count, 1))
        for say, table, peak in zip(FIRST, tables, peaks, strict=False):
            if say:
                first += table * (say / peak)[:, np.newaxis]

        unrated = first.copy()
        unrated[people.user_at, people.item_at] = -np.inf
        items = np.full((count, min(length, first.shape[1])), -1)
        for row, scores in zip(items, unrated, strict=True):
            best = top_n(scores, length)
            row[: len(best)] = best

        # Each clue is measured against its typical size on the list, and its extremes are tamed.
        listed = np.array([np.take_along_axis(table, items, axis=1) for table in tables])
        sizes = np.sqrt(np.mean(listed**2, axis=2)) / 2 + 1e-9
        fashion = np.float32(periods / np.maximum(dated, 1e-9)) @ self._fashion.T
        general = [self.fame[items], self.quality[items], np.take_along_axis(fashion, items, 1)]
        # These are the same all down a list. They let the ranker treat people differently.
        liked = X["liked"].sum(axis=1)
        alike = self.links["genres"].chain[0]
        about = [
            np.log1p(people.user_counts()) / 3,
            X["liked"] @ self.fame / (liked + 0.1),
            np.linalg.norm(X["liked"] @ alike, axis=1) / (liked + 0.5),
        ]
        same = [np.broadcast_to(each[:, np.newaxis], items.shape) for each in about]
        clues = np.stack([*np.arcsinh(listed / sizes[..., np.newaxis]), *general, *same], axis=-1)
        return Evidence(items, items >= 0, clues.astype(np.float32), first, peaks)


class PortableClues(Clues):
    """The same clues for a newcomer, with no threads, no compiled code and no SciPy."""

    def __init__(self, clues: Clues, ratings: Ratings) -> None:
        from recsys_helpers.models.recommender import links

        vars(self).update(vars(clues), _last=None)
        _, side_by_side = links.in_order(ratings, multiplied=False)
        # A newcomer's ratings have no times, so nothing is recent, and nothing is in fashion.
        nothing = np.zeros((len(ratings.items), 1))
        smaller = {"side by side": side_by_side, "soon after": Link(nothing, nothing.T)}
        self.links = {name: link.portable() for name, link in (clues.links | smaller).items()}
        self._fashion = np.zeros_like(self._fashion)

    def _helpers(self) -> tuple[Any, Any, Any]:
        return lambda work, things: list(map(work, things)), best_of, operator.matmul
