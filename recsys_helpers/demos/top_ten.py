"""Rate a few films and get an explained top ten: the demo that opens and closes the core."""

from collections.abc import Callable
from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Steps
from recsys_helpers.demos.toolkit.demo import Demo, Frame
from recsys_helpers.formulas.arrays import Floats, Positions

# Each control's name, the film's MovieLens id, and its label.
FILMS = {
    "toy_story": (1, "Toy Story"),
    "matrix": (2571, "The Matrix"),
    "lion_king": (364, "The Lion King"),
    "inception": (79132, "Inception"),
    "potter": (4896, "Harry Potter (2001)"),
    "dark_knight": (58559, "The Dark Knight"),
    "titanic": (1721, "Titanic"),
    "star_wars": (260, "Star Wars (1977)"),
}
STARS = {"not seen": 0, **{f"{stars} ★": stars for stars in range(1, 6)}}
NOTHING = dict.fromkeys(FILMS, 0)
CARTOONS = NOTHING | {"toy_story": 5, "lion_king": 5, "potter": 5, "matrix": 2, "inception": 2}
THRILLS = NOTHING | {"matrix": 5, "inception": 5, "dark_knight": 5, "titanic": 1, "lion_king": 2}
WELL_KNOWN = 400
# From the rated films' places among the well known, and their stars: the part of each film's
# score that comes from no one rating, and what each rating adds (a row for each).
Scoring = Callable[[Positions, Floats], tuple[Floats, Floats]]


def well_known() -> tuple[Positions, dict[str, Any]]:
    """Where the films on offer stand in MovieLens, with their ids and names. `FILMS` come first."""
    ratings = rh.movielens()
    rated = [item for item, _ in FILMS.values()]
    items = list(dict.fromkeys(rated + ratings.most_rated(WELL_KNOWN).tolist()))
    names = ratings.catalog.names[items].tolist()
    return np.searchsorted(ratings.items, items), {"items": items, "names": names}


def own_top_ten(data: dict[str, Any], scoring: Scoring, title: str, start: dict[str, int]) -> Demo:
    labels = [label for _, label in FILMS.values()]

    def draw(**given: int) -> Frame:
        stars = np.array(list(given.values()))
        rated = np.flatnonzero(stars)
        general, amounts = scoring(rated, stars[rated].astype(float))
        scores = general + amounts.sum(axis=0)
        order = np.argsort(-scores.round(9), kind="stable")
        best, reasons = order[~np.isin(order, rated)][:10], []
        for at in best:
            if (most := amounts[:, at].max(initial=0)) > 0.025:  # less is not worth naming
                film = rated[amounts[:, at].argmax()]
                reasons.append(f"+{most:.2f}: you gave {labels[film]} {stars[film]} ★")
            else:
                reasons.append("widely liked")
        names = [data["names"][at] for at in best]
        return Frame(
            [panels.listing(names, scores[best], reasons, "Score, and its main reason", (0, 5))],
            f"Chosen from the {WELL_KNOWN} most rated films, using {len(rated)} of your ratings.",
            items=[data["items"][at] for at in best],
            scores=scores[best],
        )

    return Demo(
        title,
        "Ten recommended films, each with a bar for its score and the rating that helped it most.",
        draw,
        {"Cartoons and magic": CARTOONS, "Dark and clever": THRILLS, "Clear my ratings": NOTHING},
        **{film: Steps(label, STARS, start[film]) for film, (_, label) in FILMS.items()},
    )
