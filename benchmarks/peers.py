"""Other libraries, given the same ratings and marked in the same way.

Each is told users' and items' positions as their ids, and is imported only when it is used.
"""

import importlib.metadata
import importlib.util
import logging
import warnings
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

import recsys_helpers as rh
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.models.factors import Factors

PACKAGES = {
    "Surprise": "scikit-surprise",
    "Cornac": "cornac",
    "implicit": "implicit",
    "LensKit": "lenskit",
}


def installed(library: str) -> bool:
    return importlib.util.find_spec(library.lower()) is not None


def versions() -> str:
    return ", ".join(
        f"{library} {importlib.metadata.version(package)}"
        if installed(library)
        else f"{library} skipped (not installed)"
        for library, package in PACKAGES.items()
    )


def quiet() -> None:
    """Silence the peers' advice, and that of the older pandas which LensKit needs."""
    warnings.filterwarnings("ignore", module="implicit|lenskit|torch")
    warnings.filterwarnings("ignore", category=FutureWarning)


def _frame(ratings: rh.Ratings) -> pd.DataFrame:
    columns = {"user_id": ratings.user_at, "item_id": ratings.item_at, "rating": ratings.values}
    return pd.DataFrame(columns)


def _pairs(ratings: rh.Ratings) -> list[tuple[int, int]]:
    return list(zip(ratings.user_at.tolist(), ratings.item_at.tolist(), strict=True))


class Surprise:
    def __init__(self, train: rh.Ratings) -> None:
        import surprise

        reader = surprise.Reader(rating_scale=train.scale)
        self.data = surprise.Dataset.load_from_df(_frame(train), reader).build_full_trainset()

    def fit(self, model: Any) -> Any:
        return model.fit(self.data)

    def predict(self, model: Any, test: rh.Ratings) -> Floats:
        return np.array([model.predict(user, item).est for user, item in _pairs(test)])


class Cornac:
    def __init__(self, train: rh.Ratings) -> None:
        import cornac

        # Its SGD takes the rows in the order given, and does worse when they are sorted by user.
        rows = _frame(train).sample(frac=1, random_state=0).itertuples(index=False, name=None)
        self.data, self.shape = cornac.data.Dataset.from_uir(list(rows), seed=0), train.shape

    def fit(self, model: Any) -> Any:
        return model.fit(self.data)

    def predict(self, model: Any, test: rh.Ratings) -> Floats:
        users, items = self.data.uid_map, self.data.iid_map
        # Cornac knows a stranger by a number past the last one.
        if model.name == "BaselineOnly":  # which looks up a stranger's bias all the same
            model.u_biases = np.append(model.u_biases, 0)
        cells = [(users.get(u, len(users)), items.get(i, len(items))) for u, i in _pairs(test)]
        return np.array([np.ravel(model.rate(*cell))[0] for cell in cells], dtype=float)

    def ranker(self, model: Any) -> "Borrowed":
        P, Q = np.zeros((self.shape[0], model.k + 1)), np.zeros((self.shape[1], model.k + 1))
        P[list(self.data.uid_map)] = np.column_stack([model.u_factors, np.ones(model.num_users)])
        Q[list(self.data.iid_map)] = np.column_stack([model.i_factors, model.i_biases])
        return Borrowed(P, Q)


class LensKit:
    """Scorers are called directly, which is quicker than through a pipeline.

    Where one has no answer, LensKit's bias model stands in, as in its `predict_pipeline`.
    """

    def __init__(self, train: rh.Ratings) -> None:
        import structlog
        from lenskit.basic import BiasScorer, UserTrainingHistoryLookup
        from lenskit.data import from_interactions_df

        # Otherwise it spends time printing a line for every user who has no training ratings.
        structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR))
        self.data = from_interactions_df(_frame(train))
        self.history, self.fallback = self.fit(UserTrainingHistoryLookup()), self.fit(BiasScorer())

    def fit(self, model: Any, seed: int = 0) -> Any:
        from lenskit.training import TrainingOptions

        model.train(self.data, TrainingOptions(rng=seed))
        return model

    def predict(self, model: Any, test: rh.Ratings) -> Floats:
        from lenskit.data import ItemList

        guesses = np.empty(len(test))
        for user in np.unique(test.user_at).tolist():
            row = test.row(user)
            question = self.history(user), ItemList(item_ids=test.item_at[row])
            scores = model(*question).scores()
            if np.isnan(scores).any():
                scores = np.where(np.isnan(scores), self.fallback(*question).scores(), scores)
            guesses[row] = scores
        return guesses.clip(*test.scale)


class Implicit:
    def __init__(self, train: rh.Ratings) -> None:
        ones = np.ones(len(train), dtype=np.float32)
        self.data = sparse.csr_matrix((ones, (train.user_at, train.item_at)), train.shape)

    def fit(self, model: Any) -> Any:
        from threadpoolctl import threadpool_limits

        with threadpool_limits(1, "blas"):  # its own advice, as it runs its own threads
            model.fit(self.data, show_progress=False)
        return model

    def ranker(self, model: Any) -> "Borrowed":
        return Borrowed(model.user_factors, model.item_factors)


class Borrowed(Factors):
    """Another library's vectors, so that its lists are made and marked exactly as ours are."""

    predicts_ratings = False

    def __init__(self, P: Floats, Q: Floats) -> None:
        self.P, self.Q = P, Q

    def learn(self, ratings: rh.Ratings) -> None:
        self._keep(self.P, self.Q)
