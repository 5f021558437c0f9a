"""Recommend by what a film is, not by who else liked it (chapter 04)."""

import numpy as np
import pandas as pd
from scipy import sparse

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.baseline import damped_means
from recsys_helpers.formulas.checks import floats, positive
from recsys_helpers.formulas.content import tf_idf
from recsys_helpers.formulas.prediction import shares
from recsys_helpers.formulas.similarity import unit_rows
from recsys_helpers.models.base import Model
from recsys_helpers.models.biases import DAMPING
from recsys_helpers.models.explanation import Part


class ContentFilter(Model):
    """r̂ = own mean + Σ cos·deviation / (Σ cos + damping), over the items that you rated.

    The cosines are between rows of `features`, a table of amounts (0 or more) by item. Without
    it, they are between the catalog's genres, weighted by TF-IDF.
    """

    def __init__(self, features: pd.DataFrame | None = None, damping: float = 1.0) -> None:
        if features is not None and not isinstance(features, pd.DataFrame):
            raise TypeError("features must be a DataFrame with one row for each item, by label.")
        self.features = features
        self.damping = positive("damping", damping)

    def _learn(self, ratings: Ratings) -> None:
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
        self._known = self._profiles(ratings)

    def _profiles(self, people: Ratings) -> tuple[Floats, Floats, Floats]:
        """Each person's mean, their taste Σ deviation·x, and their experience Σ x."""
        users, cells = people.user_at, (people.user_at, people.item_at)
        offsets = damped_means(users, people.values - self._mean, len(people.users), DAMPING)
        means = self._mean + offsets
        deviations = sparse.csr_array((people.values - means[users], cells), shape=people.shape)
        rated = sparse.csr_array((np.ones(len(people)), cells), shape=people.shape)
        return means, deviations @ self.item_vectors, rated @ self.item_vectors

    def _of(self, people: Ratings) -> tuple[Floats, Floats, Floats]:
        return self._known if people is self.ratings else self._profiles(people)

    def _score(self, people: Ratings, users: Positions, items: Positions) -> Floats:
        means, taste, experience = self._of(people)
        films = self.item_vectors[items]
        votes, weight = np.vecdot(films, taste[users]), np.vecdot(films, experience[users])
        return np.where(films.any(axis=1), means[users] + votes / (weight + self.damping), np.nan)

    def _parts(self, people: Ratings, user: int, item: int) -> list[Part]:
        row, mean = people.row(user), self._of(people)[0][user]
        cosines = self._item_similarity(item)[people.item_at[row]]
        amounts = shares(cosines, self.damping) * (people.values[row] - mean)
        return [Part("This person's usual rating", mean), *self._rated_parts(people, user, amounts)]

    def _item_similarity(self, item: int) -> Floats:
        return np.asarray(self.item_vectors @ self.item_vectors[item])
