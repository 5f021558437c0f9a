"""What every model can do, once it can learn and predict."""

import copy
import inspect
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial, wraps
from numbers import Real
from types import SimpleNamespace
from typing import Any, Self

import numpy as np
import pandas as pd

from recsys_helpers.compiled.rows import off_limits
from recsys_helpers.compiled.top_n import top_lists, top_n
from recsys_helpers.data.labels import position
from recsys_helpers.data.ratings import Ratings, require_ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.checks import whole_number
from recsys_helpers.models.asking import Person, is_newcomer, item_table, one_by_one, positions
from recsys_helpers.models.explanation import Explanation, Part
from recsys_helpers.models.fallbacks import Audience, Biases


class Model:
    """Subclass it with `learn(self, ratings)` and `predict(self, user, item)`, and the rest works.

    The package's own models leave `predict` as it is. They write `_score`, which takes whole
    arrays of positions, `_parts`, which explains one score, and `_fold_in`, which places a
    newcomer. Where a subclass does write `predict`, every score comes from that.
    """

    # False for a model whose scores only put items in order.
    predicts_ratings = True
    # How many scores are worked out at a time for lists, and whether on several threads at once.
    _batch, _threaded = 2_000_000, False
    _trained_on: Ratings | None = None

    def __init_subclass__(cls) -> None:
        # Other libraries call it `fit`. One written here must also note what it was trained on.
        own_fit: Any = cls.fit
        if own_fit is not Model.fit:

            @wraps(own_fit)
            def fit(self: Model, ratings: Ratings, *more: Any, **named: Any) -> Model:
                with self._fitting(ratings):
                    own_fit(self, ratings, *more, **named)
                return self

            cls.fit = fit  # type: ignore[method-assign, assignment]

    def learn(self, ratings: Ratings) -> None:
        """Work out and keep whatever predicting will need. `fit` calls this."""
        raise NotImplementedError(f"{type(self).__name__} needs a method learn(self, ratings).")

    def fit(self, ratings: Ratings) -> Self:
        """Learn from these ratings, forgetting any earlier ones. Returns the model."""
        with self._fitting(ratings):
            self.learn(ratings)
        return self

    def predict(self, user: Any, item: Any) -> Any:
        """The estimated rating, on the scale (or a ranking model's score).

        Lists of users or items give an array.
        """
        known = self.trained_on
        if is_newcomer(user, known):
            model, users = self._folded_in(known.newcomer(user)), np.array(0)
        else:
            model, users = self, positions(user, known.users, partial(position, known.users))
        items = positions(item, known.items, known.catalog.position)
        if users.ndim and items.ndim and len(users) != len(items):
            raise ValueError(
                f"There are {len(users)} users and {len(items)} items: give equally long lists."
            )
        cells = [at.flatten() for at in np.broadcast_arrays(users, items)]
        scores = model._clipped(model._filled(model._score(*cells), *cells))
        return scores if users.ndim or items.ndim else float(scores[0])

    def recommend(
        self, user: Person, n: int = 10, among: Iterable[Hashable] | None = None
    ) -> pd.DataFrame:
        """The n best items that this person has not rated: item, title, score."""
        model, row = self._person(user)
        scores = model._ranking(np.array([row]))[0]
        return self._best_items(scores, n, among, off_limits(model._people).row(row)[0], "score")

    def recommend_all(self, n: int = 10) -> pd.DataFrame:
        """Every user's list at once: user, rank, item, title, score."""
        known = self.trained_on
        items, scores = self.top_lists(np.arange(len(known.users)), n)
        users, ranks = listed = np.nonzero(items >= 0)
        table = item_table(known, items[listed], score=scores[listed]).reset_index(drop=True)
        return pd.DataFrame({"user": known.users[users], "rank": ranks + 1}).join(table)

    def explain(self, user: Person, item: Hashable) -> Explanation:
        """The terms that add up to this person's score for this item."""
        model, row = self._person(user)
        catalog = self.trained_on.catalog
        at = catalog.position(item)
        terms = model._terms if self._writes_predict else model._ranking_terms
        return Explanation.of(catalog.names.iloc[at], terms(row, at))

    def similar_items(
        self, item: Hashable, n: int = 10, among: Iterable[Hashable] | None = None
    ) -> pd.DataFrame:
        """The n items most like this one: item, title, similarity."""
        at = self.trained_on.catalog.position(item)
        return self._best_items(self._item_similarity(at), n, among, np.array([at]), "similarity")

    def similar_users(self, user: Person, n: int = 10) -> pd.DataFrame:
        """The n users most like this person: user, similarity."""
        (model, row), users = self._person(user), self.trained_on.users
        similarity = model._user_similarity(row)[: len(users)]
        if isinstance(user, Hashable):
            similarity[row] = -np.inf
        best = top_n(similarity, whole_number("n", n))
        table = {"user": users[best], "similarity": similarity[best]}
        return pd.DataFrame(table, index=pd.RangeIndex(1, len(best) + 1))

    def get_params(self) -> dict[str, Any]:
        """The settings, by name. `type(model)(**model.get_params())` makes one like it."""
        names = inspect.signature(type(self)).parameters
        return {name: getattr(self, name) for name in names if hasattr(self, name)}

    def __repr__(self) -> str:
        shown = (f"{k}={v!r}" for k, v in self.get_params().items() if "\n" not in repr(v))
        return f"{type(self).__name__}({', '.join(shown)})"

    @property
    def trained_on(self) -> Ratings:
        """The ratings that the model learned from."""
        if self._trained_on is None:
            raise ValueError(f"This {type(self).__name__} is not fitted. Call .fit(ratings) first.")
        return self._trained_on

    # For evaluation and for other models: the same, by position.

    def scores_at(self, users: Positions, items: Positions) -> Floats:
        """Unclipped scores, with the fallback wherever the model has nothing to go on."""
        return self._filled(self._opinions(users, items), users, items)

    def predictions(self, test: Ratings) -> tuple[Floats, Any]:
        """What `predict` gives for each of these ratings, and which of them fell back."""
        users, items = self.trained_on.locate(test)
        if self._writes_predict:
            labels = test.users[test.user_at], test.items[test.item_at]
            scores = one_by_one(self.predict, *labels, self.trained_on)
        else:
            scores, known = np.full(len(test), np.nan), (users >= 0) & (items >= 0)
            scores[known] = self._clipped(self._score(users[known], items[known]))
        fell_back = np.isnan(scores)
        scores[fell_back] = self._clipped(self._filled(scores, users, items)[fell_back])
        return scores, fell_back

    def top_lists(self, users: Positions, n: int, by_lot: bool = False) -> tuple[Positions, Floats]:
        """Each user's n best unrated items (-1 when they run out), and the scores."""
        known, threaded = self.trained_on, self._threaded and not self._writes_predict
        n = min(whole_number("n", n), len(known.items))
        return top_lists(self._ranking, users, known, n, self._batch, threaded, by_lot)

    # What the package's own models write. Users are rows of `_people`.

    def _score(self, users: Positions, items: Positions) -> Floats:
        """The estimate for each (user, item), or NaN where there is nothing to go on."""
        raise NotImplementedError(f"{type(self).__name__} needs a predict(self, user, item).")

    def _table(self, users: Positions) -> Floats:
        """What these users' lists are sorted by, for every item. Some models know a shortcut."""
        count = len(self.trained_on.items)
        pairs = users.repeat(count), np.tile(np.arange(count), len(users))
        return self.scores_at(*pairs).reshape(len(users), count)

    def _parts(self, user: int, item: int) -> list[Part]:
        """Terms that add up to one score."""
        return [
            Part("The model's prediction", self.scores_at(np.array([user]), np.array([item]))[0])
        ]

    def _ranking_terms(self, user: int, item: int) -> list[Part]:
        """The terms of a score in `_table`, for a model whose lists do not go by its estimates."""
        return self._terms(user, item)

    def _fold_in(self, person: Ratings) -> None:
        """Replace all that was learned about the users by one row, for this newcomer."""

    def _item_similarity(self, item: int) -> Floats:
        raise TypeError(f"{type(self).__name__} does not compare items. Try rh.ItemNeighbors.")

    def _user_similarity(self, user: int) -> Floats:
        raise TypeError(f"{type(self).__name__} does not compare users. Try rh.UserNeighbors.")

    # The workings.

    @contextmanager
    def _fitting(self, ratings: Ratings) -> Iterator[None]:
        require_ratings("fit", ratings)
        if len(ratings) == 0:
            raise ValueError("There are no ratings to learn from.")
        before = vars(self).copy()
        vars(self).pop("_fallback", None)
        self.ratings = self._trained_on = self._people = ratings  # a subclass may reuse the first
        # Scoring reads this copy, so a setting that is changed later waits for the next fit.
        settings = {k: v for k, v in before.items() if isinstance(v, str | Real)}
        self._used = SimpleNamespace(**settings)
        try:
            yield
        except (Exception, KeyboardInterrupt):  # a failed fit must not leave half a model
            self.__dict__ = before
            raise

    @cached_property
    def _fallback(self) -> Biases | Audience:
        return (Biases if self.predicts_ratings else Audience)(self.trained_on)

    @property
    def _writes_predict(self) -> bool:
        return getattr(self.predict, "__func__", None) is not Model.predict

    def _opinions(self, users: Positions, items: Positions) -> Floats:
        if not self._writes_predict:
            return self._score(users, items)
        known = self.trained_on
        return one_by_one(self.predict, known.users[users], known.items[items], known)

    def _ranking(self, users: Positions) -> Floats:
        return Model._table(self, users) if self._writes_predict else self._table(users)

    def _read_off_table(self, users: Positions, items: Positions) -> Floats:
        """`_score` for a model that only ranks, and that works on whole rows of `_table`."""
        distinct, rows = np.unique(users, return_inverse=True)
        scores, size = np.empty(len(users)), max(1, self._batch // len(self.trained_on.items))
        for first in range(0, len(distinct), size):
            asked = (first <= rows) & (rows < first + size)
            table = self._table(distinct[first : first + size])
            scores[asked] = table[rows[asked] - first, items[asked]]
        return np.where(self._people.user_counts()[users] > 0, scores, np.nan)

    def _terms(self, user: int, item: int) -> list[Part]:
        """The parts of an estimate: the model's own, or the fallback's."""
        if np.isnan(self._opinions(np.array([user]), np.array([item]))[0]):
            return [*self._fallback.parts(user, item), Part(self._fallback.note, 0.0)]
        return Model._parts(self, user, item) if self._writes_predict else self._parts(user, item)

    def _filled(self, scores: Floats, users: Positions, items: Positions) -> Floats:
        blank = np.isnan(scores)
        if blank.any():
            scores[blank] = self._fallback.estimate(users[blank], items[blank])
        return scores

    def _clipped(self, scores: Floats) -> Floats:
        return scores.clip(*self.trained_on.scale) if self.predicts_ratings else scores

    def _person(self, user: Any) -> tuple[Self, int]:
        """A model that has a row for this person, and the number of that row."""
        if isinstance(user, Mapping | pd.Series):
            return self._with_row_for(self.trained_on.newcomer(user))
        if not isinstance(user, Hashable):
            raise TypeError('Give one user, or one newcomer\'s ratings such as {"Toy Story": 5}.')
        return self, position(self.trained_on.users, user)

    def _with_row_for(self, person: Ratings) -> tuple[Self, int]:
        """The one step that turns a newcomer into a row. The model itself is left as it is."""
        if not self._writes_predict:
            return self._folded_in(person), 0
        known = self.trained_on  # a `predict` knows only the users that it has learned
        return self.fitted_copy(known.joined_by(person)), len(known.users)

    def _folded_in(self, person: Ratings) -> Self:
        theirs = copy.copy(self)
        theirs._people, theirs._fallback = person, self._fallback.for_newcomer(person)
        theirs._fold_in(person)
        return theirs

    def fitted_copy(self, ratings: Ratings) -> Self:
        """A model like this one, fitted to these ratings. This one is left as it is."""
        return copy.deepcopy(self, {id(self._trained_on): self._trained_on}).fit(ratings)

    def _best_items(
        self, scores: Floats, n: int, among: Any, without: Positions, name: str
    ) -> pd.DataFrame:
        known = self.trained_on
        wanted = np.full(len(known.items), among is None)
        if among is not None:
            wanted[positions(among, known.items, known.catalog.position)] = True
        wanted[without] = False
        best = top_n(np.where(wanted, scores, -np.inf), whole_number("n", n))
        return item_table(known, best, **{name: scores[best].astype(float)})
