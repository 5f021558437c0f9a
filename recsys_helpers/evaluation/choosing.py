"""Comparing models on a small set of ratings, and saying how sure the result is (chapter 16)."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from recsys_helpers.compiled.threads import quiet_blas
from recsys_helpers.data.labels import position
from recsys_helpers.data.ratings import Ratings, require_ratings
from recsys_helpers.evaluation.bootstrap import bootstrap, interval
from recsys_helpers.evaluation.metrics import errors
from recsys_helpers.formulas.checks import whole_number
from recsys_helpers.formulas.ranking import ndcg
from recsys_helpers.models.baseline import Baseline
from recsys_helpers.models.blend import MOST_FOR_NEIGHBORS
from recsys_helpers.models.groups import list_for, was_trained_on
from recsys_helpers.models.item_neighbors import ItemNeighbors
from recsys_helpers.models.model import Model
from recsys_helpers.models.recommender.histories import LIKED, Warmth
from recsys_helpers.models.sgd import SGDFactors
from recsys_helpers.models.user_neighbors import UserNeighbors

FOLDS = 5
FEWEST_RATINGS = 100
# With more hidden ratings than this in one fold, the other folds would add little.
ENOUGH_HIDDEN = 10_000
# With fewer people than this, the bootstrap draws single ratings.
FEWEST_PEOPLE = 10
# Lists are marked by this many hidden favorites at least, and this many lists are enough.
FEWEST_FAVORITES, ENOUGH_LISTS = 20, 600
# A list's lead is in doubt if its interval clears zero by less than this share of its width.
# Another processor's rounding can swap two films, and move the interval by half as much.
HAIR = 0.15
OURS, POPULAR, RANDOM = "Our lists", "Most popular", "Random order"


@dataclass(repr=False)
class Comparison:
    """A `table` of results with their intervals, and a `verdict` in words."""

    table: pd.DataFrame
    verdict: str

    def __repr__(self) -> str:
        shown = self.table.to_string(float_format="{:z.2f}".format, na_rep="")
        return self.verdict if self.table.empty else f"{shown}\n\n{self.verdict}"


@dataclass(repr=False)
class Choice(Comparison):
    """A comparison by `errors`, and the `model` to use, fitted on everything."""

    model: Model

    @property
    def errors(self) -> pd.DataFrame:
        return self.table


def choose_model(ratings: Ratings, people: Iterable[Hashable] | None = None) -> Choice:
    """Compare the quick models by cross-validation on the ratings of `people` (or of everyone)."""
    require_ratings("choose_model", ratings)
    models: dict[str, Model] = {"Baseline": Baseline(), "SGD factors": SGDFactors()}
    if len(ratings) <= MOST_FOR_NEIGHBORS:
        models |= {"User neighbors": UserNeighbors(), "Item neighbors": ItemNeighbors()}
    usual = list(models)[-1]
    theirs = _given_by(people, ratings)
    if theirs.sum() < FEWEST_RATINGS:
        verdict = (
            f"Under {FEWEST_RATINGS} ratings are too few to compare models: a win would be luck.\n"
            f"Using {usual}, which did well on MovieLens."
        )
        return Choice(pd.DataFrame(), verdict, models[usual].fit(ratings))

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
            f"Using {best}, whose error was lowest. Treat its predictions as guesses."
        )
    elif interval(samples[second] - samples[best])[0] <= 0:
        verdict = f"Using {best}. It beats the baseline, but cannot be told from {second}."
    else:
        verdict = f"Using {best}. It beats the baseline and the runner-up."
    return Choice(table, verdict, models[best].fit(ratings))


def _cross_validated(
    models: dict[str, Model], ratings: Ratings, theirs: np.ndarray
) -> tuple[pd.DataFrame, np.ndarray]:
    """Each model's squared error on each of their ratings while it was hidden, and whose it is."""
    folds, squares, owners = _dealt(theirs, FOLDS), [], []
    for fold in range(1 if theirs.sum() > FOLDS * ENOUGH_HIDDEN else FOLDS):
        known, hidden = ratings.subset(folds != fold), ratings.subset(folds == fold)
        misses = {name: errors(model.fitted_copy(known), hidden) for name, model in models.items()}
        squares.append(pd.DataFrame(misses) ** 2)
        owners.append(hidden.user_at)
    return pd.concat(squares), np.concatenate(owners)


def against_popularity(
    model: Model,
    people: Iterable[Hashable] | None = None,
    n: int = 10,
    *,
    ratings: Ratings | None = None,
) -> Comparison:
    """Mark a fitted model's lists by cross-validation, beside the most liked items and chance.

    The mark is NDCG, and a hidden rating in the top quarter of the scale is relevant. `ratings`
    holds the people's ratings, if the model was trained without them. A group's lists are made
    from the items that any of them rated, since they may have been asked about no others.
    """
    ratings = model.trained_on if ratings is None else ratings
    require_ratings("against_popularity(ratings=...)", ratings)
    theirs = _given_by(people, ratings)
    liked = theirs & (Warmth(ratings, None)(ratings.values) >= LIKED)
    if liked.sum() < FEWEST_FAVORITES:
        verdict = (
            f"Under {FEWEST_FAVORITES} high ratings are too few to mark lists by. "
            "Judge them by eye, or add more ratings."
        )
        return Comparison(pd.DataFrame(), verdict)

    with quiet_blas():
        marks = _marked_lists(model, ratings, theirs, liked, whole_number("n", n))
    users = marks.index if marks.index.nunique() >= FEWEST_PEOPLE else None
    table = marks.mean().to_frame("NDCG")
    for rival in POPULAR, RANDOM:
        lead = interval(bootstrap(marks[OURS] - marks[rival], users))
        table.loc[rival, ["our lead, at least", "our lead, at most"]] = lead
    popular, chance = (_side(*table.loc[rival].to_numpy()[1:]) for rival in (POPULAR, RANDOM))
    if popular > 0 >= chance:
        verdict = "Our lists beat the popular list, but not clearly a random order."
    elif popular > 0:
        verdict = "Our lists beat the popular list."
    elif popular < 0:
        verdict = "The popular list beats ours."
    else:
        verdict = "These ratings cannot tell our lists from the popular list."
    return Comparison(table, verdict)


def _side(low: float, high: float) -> int:
    """1 if an interval is clearly above zero, -1 if it is clearly below, and otherwise 0."""
    margin = HAIR * (high - low)
    return int(low > margin) - int(high < -margin)


def _marked_lists(
    model: Model, ratings: Ratings, theirs: np.ndarray, liked: np.ndarray, n: int
) -> pd.DataFrame:
    """A row of marks for each user and fold in which something that they liked was hidden."""
    users, random = np.unique(ratings.user_at[theirs]), np.random.default_rng(0)
    asked_about = ratings.subset(theirs).item_counts() > 0
    offered = ratings.items[asked_about] if len(users) > 1 else ratings.items
    offered = offered.intersection(model.trained_on.items)
    refit = any(was_trained_on(model, ratings, person) for person in ratings.users[users])
    # A few people make too few lists for a bootstrap, unless their ratings go into more folds.
    count = FOLDS if len(users) >= FEWEST_PEOPLE else 4 * FOLDS
    folds, rows, owners = _dealt(theirs, count), list[list[float]](), []
    for fold in range(count):
        hidden, known = ratings.subset(liked & (folds == fold)), ratings.subset(folds != fold)
        if len(hidden) == 0 or len(rows) >= ENOUGH_LISTS:
            continue
        learner = model.fitted_copy(known) if refit else model
        taught = learner.trained_on
        likes = taught.subset(Warmth(taught, None)(taught.values) >= LIKED)
        fans = pd.Series(likes.item_counts(), taught.items).loc[offered]
        for user in random.permutation(np.unique(hidden.user_at))[:ENOUGH_LISTS]:
            person, favorites = ratings.users[user], ratings.items[hidden.item_at[hidden.row(user)]]
            unrated = fans[~offered.isin(ratings.items[known.item_at[known.row(user)]])]
            ours = list_for(learner, known, person, n, offered)["item"]
            popular = unrated.sample(frac=1, random_state=random).nlargest(n).index  # ties by lot
            chance = np.full(len(popular), unrated.index.isin(favorites).mean())
            gains = [ours.isin(favorites).to_numpy(), popular.isin(favorites), chance]
            best = np.ones(len(favorites))
            rows.append([float(ndcg(np.pad(1.0 * g, (0, n - len(g))), best)) for g in gains])
            owners.append(user)
    return pd.DataFrame(rows, owners, [OURS, POPULAR, RANDOM], dtype=float)


def _given_by(people: Iterable[Hashable] | None, ratings: Ratings) -> np.ndarray:
    if people is None:
        return np.full(len(ratings), True)
    return np.isin(ratings.user_at, [position(ratings.users, person) for person in people])


def _dealt(theirs: np.ndarray, count: int) -> np.ndarray:
    """The fold of each of their ratings, and -1 for the others."""
    folds = np.full(len(theirs), -1, dtype=np.int8)
    folds[theirs] = np.random.default_rng(0).permutation(theirs.sum()) % count
    return folds
