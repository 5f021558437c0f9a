"""Recommend by what a film is, not by who else liked it (chapter 04)."""

import numpy as np
import pandas as pd

from recsys_helpers.compiled.vectors import paired_dots
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.averages import damped_means
from recsys_helpers.formulas.checks import floats, not_negative, positive
from recsys_helpers.formulas.content import tf_idf
from recsys_helpers.formulas.prediction import shares
from recsys_helpers.formulas.similarity import unit_rows
from recsys_helpers.models.explanation import Part, rated_parts
from recsys_helpers.models.fallbacks import DAMPING
from recsys_helpers.models.model import Model


class ContentFilter(Model):
    """r̂ = own mean + Σ cos·deviation / (Σ cos + damping), over the items that you rated.

    The cosines are between rows of `features`, a table of amounts (0 or more) by item. Without
    it, they are between the catalog's genres, weighted by TF-IDF.

    Features cannot tell a classic from a flop, and most films are obscure. So in lists, an item
    with few ratings loses up to `caution` times the ratings' spread. With 0, a new film has the
    same chance as any other.
    """

    def __init__(
        self, features: pd.DataFrame | None = None, damping: float = 1.0, caution: float = 0.5
    ) -> None:
        if features is not None and not isinstance(features, pd.DataFrame):
            raise TypeError("features must be a DataFrame with one row for each item, by label.")
        self.features = features
        self.damping = positive("damping", damping)
        self.caution = not_negative("caution", caution)

    def learn(self, ratings: Ratings) -> None:
        features = tf_idf(ratings.catalog.genres) if self.features is None else self.features
        amounts = floats("A table of features", features)
        if amounts.size == 0:
            raise ValueError(
                "ContentFilter needs to know what the items are like. Give Ratings a catalog "
                "with a genres column, or pass features."
            )
        if not (np.isfinite(amounts) & (amounts >= 0)).all():
            raise ValueError("Every feature must be an amount of 0 or more, with no blanks.")
        rows = [ratings.catalog.position(item) for item in features.index]
        if len(set(rows)) < len(rows):
            twice = ratings.catalog.names.iloc[np.bincount(rows).argmax()]
            raise ValueError(f"The features list {twice!r} twice. Keep one of the rows.")
        self.item_vectors = np.zeros((len(ratings.items), amounts.shape[1]))
        self.item_vectors[rows] = unit_rows(amounts)
        self._mean = float(ratings.values.mean())
        doubt = 5 / (5 + ratings.item_counts())
        self._doubt = self.caution * ratings.values.std() * (doubt - doubt.min())
        self._fold_in(ratings)

    def _fold_in(self, people: Ratings) -> None:
        """Each person's mean, their taste Σ deviation·x, and their experience Σ x."""
        users, count = people.user_at, len(people.users)
        self._means = self._mean + damped_means(users, people.values - self._mean, count, DAMPING)
        self._taste = people.to_sparse(people.values - self._means[users]) @ self.item_vectors
        self._experience = people.to_sparse(np.ones(len(people))) @ self.item_vectors

    def _score(self, users: Positions, items: Positions) -> Floats:
        votes = paired_dots(self._taste, self.item_vectors, users, items)
        weight = paired_dots(self._experience, self.item_vectors, users, items)
        estimates = self._means[users] + votes / (weight + self._used.damping)
        return np.where(np.count_nonzero(self.item_vectors, axis=1)[items], estimates, np.nan)

    def _parts(self, user: int, item: int) -> list[Part]:
        people, mean = self._people, self._means[user]
        row = people.row(user)
        cosines = self._item_similarity(item)[people.item_at[row]]
        amounts = shares(cosines, self._used.damping) * (people.values[row] - mean)
        return [Part("This person's usual rating", mean), *rated_parts(people, user, amounts)]

    def _table(self, users: Positions) -> Floats:
        return np.asarray(super()._table(users) - self._doubt)

    def _ranking_terms(self, user: int, item: int) -> list[Part]:
        doubt = (
            [Part("Fewer people have rated it", -self._doubt[item])] if self._doubt[item] else []
        )
        return self._terms(user, item) + doubt

    def _item_similarity(self, item: int) -> Floats:
        return np.asarray(self.item_vectors @ self.item_vectors[item])
