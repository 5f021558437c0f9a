"""Who gets shown, and ways to share it out (chapter 15)."""

import numpy as np
from numpy.typing import ArrayLike

from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.checks import floats, number, one_of, vectors, whole_number
from recsys_helpers.formulas.similarity import unit_rows


def gini(amounts: ArrayLike) -> float:
    """The mean gap between two items' amounts, over twice the mean amount. 0 is equal shares."""
    (amounts,) = vectors(amounts)
    if not (amounts >= 0).all() or amounts.sum() == 0:
        raise ValueError("The Gini coefficient needs amounts of 0 or more, not all of them 0.")
    n = len(amounts)
    # In sorted order, number i is above i others and below n - 1 - i.
    return float(np.sort(amounts) @ (2 * np.arange(n) - (n - 1)) / (n * amounts.sum()))


def feedback_loop(
    appeal: ArrayLike, visitors: int, policy: str, explore: float = 0.0, seed: int = 0
) -> tuple[Floats, Floats]:
    """Show one film to each visitor, who clicks with the chance `appeal`. Returns shows and clicks.

    A share `explore` of the visitors see a film at random. The rest see the one with the "most
    clicks", with the "best rate" of clicks so far, or with the best "thompson" guess at its rate.
    """
    (appeal,) = vectors(appeal)
    explore = number("explore", explore)
    one_of("policy", policy, ["most clicks", "best rate", "thompson"])
    if not (len(appeal) and all(0 <= chance <= 1 for chance in [*appeal, explore])):
        raise ValueError("Each film's appeal, and explore, must be a chance from 0 to 1.")
    random = np.random.default_rng(whole_number("seed", seed, least=0))
    shows, clicks = np.zeros((2, len(appeal)))
    for _ in range(whole_number("visitors", visitors)):
        lot = random.random(len(appeal))  # settles ties, and picks the film when exploring
        if random.random() < explore:
            scores = lot
        elif policy == "thompson":
            scores = random.beta(1 + clicks, 1 + shows - clicks)
        else:
            scores = clicks if policy == "most clicks" else clicks / np.maximum(shows, 1)
        film = np.argmax(scores + 1e-9 * lot)
        shows[film] += 1
        clicks[film] += random.random() < appeal[film]
    return shows, clicks


def diversify(scores: ArrayLike, features: ArrayLike, weight: float, n: int = 10) -> list[int]:
    """Pick n items in turn, each by (1 - w)·score - w·(its largest cosine with those picked)."""
    (scores,), features = vectors(scores), floats("A table of features", features)
    if features.shape[:-1] != scores.shape or not 0 <= number("weight", weight) <= 1:
        raise ValueError("Give one row of features for each score, and a weight from 0 to 1.")
    if not (np.isfinite(scores).all() and np.isfinite(features).all()):
        raise ValueError("A score or a feature is blank or infinite. Use ordinary numbers.")
    directions = unit_rows(features)
    picked: list[int] = []
    for _ in range(min(whole_number("n", n), len(scores))):
        sameness = (directions @ directions[picked].T).max(axis=1, initial=0)
        merit = ((1 - weight) * scores - weight * sameness).round(12)
        merit[picked] = -np.inf
        picked.append(int(merit.argmax()))
    return picked
