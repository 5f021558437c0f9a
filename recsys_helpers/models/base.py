"""The interface of every model: labels in, tables out."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from recsys_helpers.data.labels import position
from recsys_helpers.data.ratings import Ratings, require_ratings
from recsys_helpers.formulas.arrays import ALL_CORES, Floats, Positions
from recsys_helpers.formulas.checks import whole_number
from recsys_helpers.formulas.top_n import best_unrated
from recsys_helpers.models.biases import Biases
from recsys_helpers.models.explanation import Explanation, Part

# A user's label, or a newcomer's ratings such as {"Toy Story": 5}.
Person = Hashable | Mapping[Any, float]
SCORES_AT_ONCE = 2_000_000


class Model(ABC):
    """A model supplies `_learn`, `_score` and `_parts`; the rest is the same for all.

    Those three work with positions. Their `people` is either the training ratings themselves or
    the ratings of a newcomer, so one piece of code serves both.
    """

    # False for a model whose scores only put items in order.
    predicts_ratings = True
    _ratings: Ratings | None = None

    @abstractmethod
    def _learn(self, ratings: Ratings) -> None:
        """Work out and keep whatever scoring will need."""

    @abstractmethod
    def _score(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        """The estimated rating for each (user, item), or NaN where there is nothing to go on."""

    @abstractmethod
    def _parts(self, people: Ratings, user: int, item: int) -> list[Part]:
        """Terms that add up to one score."""

    def fit(self, ratings: Ratings) -> Self:
        """Learn from these ratings, forgetting any earlier ones. Returns the model."""
        with self._fitting(ratings):
            self._learn(ratings)
        return self

    @contextmanager
    def _fitting(self, ratings: Ratings) -> Iterator[None]:
        require_ratings("fit", ratings)
        if len(ratings) == 0:
            raise ValueError("There are no ratings to learn from.")
        before = vars(self).copy()
        vars(self).pop("biases", None)
        self._ratings = ratings
        try:
            yield
        except (Exception, KeyboardInterrupt):  # a failed fit must not leave half a model
            self.__dict__ = before
            raise

    @property
    def ratings(self) -> Ratings:
        """The ratings that the model learned from."""
        if self._ratings is None:
            raise ValueError(f"This {type(self).__name__} is not fitted. Call .fit(ratings) first.")
        return self._ratings

    @cached_property
    def biases(self) -> Biases:
        """The baseline that the model falls back to."""
        return Biases(self.ratings)

    def predict(self, user: Any, item: Any) -> Any:
        """The estimated rating, on the scale (or a ranking model's score).

        Lists of users or items give an array.
        """
        if isinstance(user, Mapping):
            people, users = self.ratings.newcomer(user), np.array(0)
        else:
            people = self.ratings
            users = _positions(user, people.users, lambda label: position(people.users, label))
        items = _positions(item, people.items, people.catalog.position)
        if users.ndim and items.ndim and len(users) != len(items):
            raise ValueError(
                f"There are {len(users)} users and {len(items)} items: give equally long lists."
            )
        users, items = np.broadcast_arrays(users, items)
        scores, _ = self.estimate(people, users.flatten(), items.flatten())
        clipped = scores.clip(*people.scale) if self.predicts_ratings else scores
        return clipped if users.ndim else float(clipped[0])

    def estimate(self, people: Ratings, users: Positions, items: Positions) -> tuple[Floats, Any]:
        """Unclipped scores by position (-1 is a stranger), and which fell back to the baseline."""
        scores = np.full(len(users), np.nan)
        known = (users >= 0) & (items >= 0)
        if known.any():
            scores[known] = self._score(people, users[known], items[known])
        fell_back = np.isnan(scores)
        if fell_back.any():
            scores[fell_back] = self._fallback(people, users[fell_back], items[fell_back])
        return scores, fell_back

    def recommend(
        self, user: Person, n: int = 10, among: Iterable[Hashable] | None = None
    ) -> pd.DataFrame:
        """The n best items that this person has not rated: item, title, score."""
        people, at = self._person(user)
        items = self._candidates(among, without=people.off_limits().row(at)[0])
        scores = self._rank_score(people, np.full(len(items), at), items)
        return self._best_items(items, scores, n, "score")

    def recommend_all(self, n: int = 10) -> pd.DataFrame:
        """Every user's list at once: user, rank, item, title, score."""
        items, scores = self.top_lists(np.arange(len(self.ratings.users)), n)
        users, ranks = np.nonzero(items >= 0)
        titles = self.ratings.catalog.table["title"].iloc[items[users, ranks]]
        columns = {"user": self.ratings.users[users], "rank": ranks + 1, "item": titles.index}
        return pd.DataFrame({**columns, "title": titles.array, "score": scores[users, ranks]})

    def top_lists(self, users: Positions, n: int) -> tuple[Positions, Floats]:
        """By position: each user's n best unrated items (-1 when they run out), and the scores."""
        known = self.ratings
        n, rated = min(whole_number("n", n), len(known.items)), known.off_limits()
        size = max(1, SCORES_AT_ONCE // len(known.items))
        lists = []
        for batch in np.split(users, range(size, len(users), size)):
            table = self._rank_table(batch)
            with ALL_CORES:
                lists.append(best_unrated(table, batch, rated, n))
        items, scores = map(np.concatenate, zip(*lists, strict=True))
        return items, scores

    def explain(self, user: Person, item: Hashable) -> Explanation:
        """The terms that add up to this person's score for this item."""
        people, at = self._person(user)
        item_at = people.catalog.position(item)
        terms = self._rank_terms(people, at, item_at)
        return Explanation.of(people.catalog.names.iloc[item_at], terms)

    def similar_items(
        self, item: Hashable, n: int = 10, among: Iterable[Hashable] | None = None
    ) -> pd.DataFrame:
        """The n items most like this one: item, title, similarity."""
        at = self.ratings.catalog.position(item)
        items = self._candidates(among, without=np.array([at]))
        return self._best_items(items, self._item_similarity(at)[items], n, "similarity")

    def similar_users(self, user: Person, n: int = 10) -> pd.DataFrame:
        """The n users most like this person: user, similarity."""
        people, at = self._person(user)
        similarity = self._user_similarity(people, at)
        others = np.delete(np.arange(len(similarity)), [at] if people is self.ratings else [])
        best = others[_best(similarity[others], n)]
        return _ranked({"user": self.ratings.users[best], "similarity": similarity[best]})

    def _rank_score(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        """What `recommend` sorts by. For most models it is the estimated rating."""
        return self.estimate(people, users, items)[0]

    def _rank_table(self, users: Positions) -> Floats:
        """That score for these known users and every item."""
        count = len(self.ratings.items)
        pairs = users.repeat(count), np.tile(np.arange(count), len(users))
        return self._rank_score(self.ratings, *pairs).reshape(len(users), count)

    def _rank_terms(self, people: Ratings, user: int, item: int) -> list[Part]:
        return self._terms(people, user, item)

    def _terms(self, people: Ratings, user: int, item: int) -> list[Part]:
        """The parts of an estimate: the model's own, or the baseline's if it fell back."""
        if np.isnan(self._score(people, np.array([user]), np.array([item]))[0]):
            return self._fallback_parts(people, user, item)
        return self._parts(people, user, item)

    def _fallback(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        return self.biases.estimate(people, users, items)

    def _fallback_parts(self, people: Ratings, user: int, item: int) -> list[Part]:
        note = Part("Nothing more to go on, so this is the baseline", 0.0)
        return [*self.biases.parts(people, user, item), note]

    def _rated_parts(self, people: Ratings, user: int, amounts: Floats) -> list[Part]:
        """A part for each item that this person rated, leaving out those that add nothing."""
        row = people.row(user)
        names = people.catalog.names.iloc[people.item_at[row]]
        return [
            Part(
                f"Gave {rating:g} to {name}" if self.predicts_ratings else f"Chose {name}",
                amount,
                name,
            )
            for name, rating, amount in zip(names, people.values[row], amounts, strict=True)
            if amount != 0
        ]

    def _item_similarity(self, item: int) -> Floats:
        raise TypeError(f"{type(self).__name__} does not compare items. Try rh.ItemNeighbors.")

    def _user_similarity(self, people: Ratings, user: int) -> Floats:
        raise TypeError(f"{type(self).__name__} does not compare users. Try rh.UserNeighbors.")

    def _person(self, user: Any) -> tuple[Ratings, int]:
        if isinstance(user, Mapping):
            return self.ratings.newcomer(user), 0
        if not isinstance(user, Hashable):
            raise TypeError('Give one user, or one newcomer\'s ratings such as {"Toy Story": 5}.')
        return self.ratings, position(self.ratings.users, user)

    def _candidates(self, among: Iterable[Hashable] | None, without: Positions) -> Positions:
        items = self.ratings.items
        wanted = np.full(len(items), among is None)
        if among is not None:
            wanted[_positions(among, items, self.ratings.catalog.position)] = True
        wanted[without] = False
        return np.flatnonzero(wanted)

    def _best_items(self, items: Positions, scores: Floats, n: int, name: str) -> pd.DataFrame:
        best = _best(scores, n)
        titles = self.ratings.catalog.table["title"].iloc[items[best]]
        return _ranked({"item": titles.index, "title": titles.array, name: scores[best]})

    def __repr__(self) -> str:
        names = inspect.signature(type(self)).parameters
        shown = {name: getattr(self, name) for name in names}
        settings = [f"{k}={v!r}" for k, v in shown.items() if not isinstance(v, pd.DataFrame)]
        return f"{type(self).__name__}({', '.join(settings)})"


def _positions(labels: Any, known: pd.Index, find: Callable[[Any], int]) -> Positions:
    """The position of one label, or of each in a list. `find` deals with titles and slips."""
    if not pd.api.types.is_list_like(labels):
        return np.array(find(labels))
    codes, distinct = pd.factorize(pd.Index(labels), use_na_sentinel=False)
    found = known.get_indexer(pd.Index(distinct))
    found[found < 0] = [find(label) for label in distinct[found < 0].tolist()]
    return found[codes]


def _best(scores: Floats, n: int) -> Positions:
    """Where the n highest scores stand. Ties, up to rounding error, go to the earlier label."""
    size = np.abs(scores).max(initial=0) or 1
    return np.argsort(-np.round(scores / size, 12), kind="stable")[: whole_number("n", n)]


def _ranked(columns: dict[str, Any]) -> pd.DataFrame:
    table = pd.DataFrame(columns)
    return table.set_axis(pd.RangeIndex(1, len(table) + 1))
