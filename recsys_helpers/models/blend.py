"""A weighted average of other models (chapters 04 and 13)."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.blending import best_weights
from recsys_helpers.formulas.checks import not_negative
from recsys_helpers.models.baseline import Baseline
from recsys_helpers.models.bayesian import BayesianFactors
from recsys_helpers.models.content import ContentFilter
from recsys_helpers.models.explanation import Part, mixed
from recsys_helpers.models.guest import as_model, can_be_model
from recsys_helpers.models.item_neighbors import ItemNeighbors
from recsys_helpers.models.model import Model
from recsys_helpers.models.sgd import SGDFactors
from recsys_helpers.models.user_neighbors import UserNeighbors

# With fewer ratings than this, the tenth that is held back is too few to choose weights by.
FEWEST_TO_CHOOSE = 1000
# With more than this, comparing everyone with everyone takes too long.
MOST_FOR_NEIGHBORS = 3_000_000


def _listed(things: Any) -> list[Any]:
    return list(things) if isinstance(things, Iterable) else [things]


def candidates(ratings: Ratings) -> list[Model]:
    """The rating models that suit these ratings."""
    models = [Baseline(), SGDFactors(), BayesianFactors()]
    if len(ratings) <= MOST_FOR_NEIGHBORS:
        models += [ItemNeighbors(), UserNeighbors()]
    return models if ratings.catalog.genres.empty else [*models, ContentFilter()]


class Blend(Model):
    """r̂ = Σ weight × member's r̂, with weights that add up to 1.

    Without `models` it chooses them. Without `weights` it holds back a tenth of the ratings,
    finds the weights that predict those best, and then refits on everything. After fitting,
    `members` holds trained copies of the models that got a weight, and `shares` their weights.
    """

    def __init__(
        self, models: Sequence[Model] | None = None, weights: Sequence[float] | None = None
    ) -> None:
        self.models = None if models is None else _listed(models)
        self.weights = None
        if self.models is not None and not (
            self.models
            and all(can_be_model(m) and as_model(m).predicts_ratings for m in self.models)
        ):
            raise ValueError(
                "Blend needs a list of models that predict ratings, such as [rh.Baseline(), ...]."
            )
        if weights is not None:
            given = [not_negative("Each weight", weight) for weight in _listed(weights)]
            if self.models is None or len(given) != len(self.models) or sum(given) == 0:
                raise ValueError(
                    "Give the models, and weights for them: one for each model, not all 0."
                )
            self.weights = [weight / sum(given) for weight in given]

    def learn(self, ratings: Ratings) -> None:
        models = [as_model(model) for model in self.models or candidates(ratings)]
        weights = self.weights or self._choose_weights(models, ratings)
        self.shares = [weight for weight in weights if weight > 0]
        kept = [model for model, weight in zip(models, weights, strict=True) if weight > 0]
        self.members = [model.fitted_copy(ratings) for model in kept]
        self._rows = [0] * len(kept)  # for each member, where the first of the people stands

    def _choose_weights(self, models: list[Model], ratings: Ratings) -> list[float]:
        if len(ratings) < FEWEST_TO_CHOOSE or len(models) == 1:
            return [1 / len(models)] * len(models)
        held_back = np.random.default_rng(0).random(len(ratings)) < 0.1
        rest, cells = (
            ratings.subset(~held_back),
            (ratings.user_at[held_back], ratings.item_at[held_back]),
        )
        guesses = [model.fitted_copy(rest).scores_at(*cells) for model in models]
        return list(best_weights(guesses, ratings.values[held_back]).tolist())

    def _fold_in(self, person: Ratings) -> None:
        placed = [member._with_row_for(person) for member in self.members]
        self.members, self._rows = map(list, zip(*placed, strict=True))

    def _score(self, users: Positions, items: Positions) -> Floats:
        total, nothing = np.zeros(len(users)), np.full(len(users), True)
        for share, member, row in zip(self.shares, self.members, self._rows, strict=True):
            scores = member._opinions(users + row, items)
            nothing &= np.isnan(scores)
            total += share * member._filled(scores, users + row, items)
        return np.where(nothing, np.nan, total)

    def _parts(self, user: int, item: int) -> list[Part]:
        members = zip(self.shares, self.members, self._rows, strict=True)
        return mixed((share, member._terms(user + row, item)) for share, member, row in members)
