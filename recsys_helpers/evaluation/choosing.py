"""Choosing a model for a small set of ratings, and saying how sure the choice is (chapter 16)."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from recsys_helpers.data.labels import position
from recsys_helpers.data.ratings import Ratings, require_ratings
from recsys_helpers.evaluation.bootstrap import bootstrap, interval
from recsys_helpers.evaluation.metrics import errors
from recsys_helpers.models.baseline import Baseline
from recsys_helpers.models.blend import MOST_FOR_NEIGHBORS
from recsys_helpers.models.item_neighbors import ItemNeighbors
from recsys_helpers.models.model import Model
from recsys_helpers.models.sgd import SGDFactors
from recsys_helpers.models.user_neighbors import UserNeighbors

FOLDS = 5
FEWEST_RATINGS = 100
# With more hidden ratings than this in one fold, the other folds would add little.
ENOUGH_HIDDEN = 10_000
# With fewer people than this, the bootstrap draws single ratings.
FEWEST_PEOPLE = 10


@dataclass(repr=False)
class Comparison:
    """Each model's `errors`, a `verdict` in words, and the `model` to use, fitted on everything."""

    errors: pd.DataFrame
    verdict: str
    model: Model

    def __repr__(self) -> str:
        table = "" if self.errors.empty else self.errors.round(2).to_string() + "\n\n"
        return table + self.verdict


def choose_model(ratings: Ratings, people: Iterable[Hashable] | None = None) -> Comparison:
    """Compare the quick models by cross-validation on the ratings of `people` (or of everyone)."""
    require_ratings("choose_model", ratings)
    models: dict[str, Model] = {"Baseline": Baseline(), "SGD factors": SGDFactors()}
    if len(ratings) <= MOST_FOR_NEIGHBORS:
        models |= {"User neighbors": UserNeighbors(), "Item neighbors": ItemNeighbors()}
    usual = list(models)[-1]
    theirs = np.full(len(ratings), True)
    if people is not None:
        theirs = np.isin(ratings.user_at, [position(ratings.users, person) for person in people])
    if theirs.sum() < FEWEST_RATINGS:
        verdict = (
            f"{theirs.sum()} ratings are too few to compare models: any winner would be luck.\n"
            f"Using {usual}, which did well on MovieLens."
        )
        return Comparison(pd.DataFrame(), verdict, models[usual].fit(ratings))

    squares, owners = _cross_validated(models, ratings, theirs)
    users = owners if len(np.unique(owners)) >= FEWEST_PEOPLE else None
    samples = {name: np.sqrt(bootstrap(squares[name], users)) for name in models}
    table = pd.DataFrame(
        [
            [np.sqrt(squares[name].mean()), *interval(samples["Baseline"] - samples[name])]
            for name in models
        ],
        index=list(models),
        columns=["RMSE", "gain, at least", "gain, at most"],
    ).sort_values("RMSE")
    best, second = table.index[:2]
    if table["gain, at least"].iloc[0] <= 0:
        verdict = (
            "No model is clearly better than the baseline, so these ratings cannot choose.\n"
            f"Using {best}, whose error was lowest. Treat its lists as guesses."
        )
    elif interval(samples[second] - samples[best])[0] <= 0:
        verdict = f"Using {best}. It beats the baseline, but cannot be told from {second}."
    else:
        verdict = f"Using {best}. It beats the baseline and the runner-up."
    return Comparison(table, verdict, models[best].fit(ratings))


def _cross_validated(
    models: dict[str, Model], ratings: Ratings, theirs: np.ndarray
) -> tuple[pd.DataFrame, np.ndarray]:
    """Each model's squared error on each of their ratings while it was hidden, and whose it is."""
    folds = np.full(len(ratings), -1, dtype=np.int8)
    folds[theirs] = np.random.default_rng(0).permutation(theirs.sum()) % FOLDS
    squares, owners = [], []
    for fold in range(1 if theirs.sum() > FOLDS * ENOUGH_HIDDEN else FOLDS):
        known, hidden = ratings.subset(folds != fold), ratings.subset(folds == fold)
        misses = {name: errors(model.fitted_copy(known), hidden) for name, model in models.items()}
        squares.append(pd.DataFrame(misses) ** 2)
        owners.append(hidden.user_at)
    return pd.concat(squares), np.concatenate(owners)
