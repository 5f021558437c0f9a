"""Pictures for chapter 04: content filtering."""

import numpy as np
import pandas as pd

import recsys_helpers as rh
from recsys_helpers.demos.toolkit import marks
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.controls import Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, PURPLE, TEXT
from recsys_helpers.formulas.similarity import unit_rows

GENRES = ["Action", "Animation", "Comedy", "Horror", "Romance", "Sci-Fi"]
KNOWN = [0, 1, 2, 5, 10, 20]


def rarity_figure() -> Canvas:
    canvas = Canvas(
        "The rarer a genre, the more weight it gets",
        "Weight against the share of films in each genre: a falling curve from film noir to drama.",
        height=3.5,
    )
    (ax,) = canvas.axes
    genres = rh.movielens().catalog.genres
    share, weight = 100 * genres.mean(), rh.idf(genres)
    marks.chart(ax, (0, 55), (0, 4.8), "Percent of all films with the genre", "Weight (IDF)")
    marks.dot(ax, np.column_stack([share, weight]), PURPLE)
    for name in ["Film-Noir", "Animation", "Sci-Fi", "Romance", "Comedy", "Drama"]:
        text = f"{name} {weight[name]:.2f}"
        marks.label(ax, (share[name], weight[name]), text, toward=(1, 0.7))
    return canvas


def new_film_demo() -> Demo:
    canvas = Canvas(
        "A film with no ratings at all can still find its audience",
        "Bars of a new film's weighted genres, beside the six users whose profiles are nearest.",
        widths=(1, 1.9),
        height=3.4,
    )
    film_panel, audience = canvas.axes
    marks.bar_panel(film_panel, GENRES, (0, 1.4), "Weighted amount", "The new film")
    film_panel.set_xticks([0, 0.5, 1])
    marks.bar_panel(
        audience,
        [""] * 6,
        (0, 2.75),
        "Cosine with the film",
        "Who is offered it, and what they like",
    )
    audience.set_xticks([0, 0.5, 1])
    train = rh.movielens_split()[0]
    genres, liked = train.catalog.genres, train.to_frame().query("rating >= 4")
    profiles = rh.tf_idf(genres).loc[liked["item"]].groupby(liked["user"].to_numpy()).mean()
    directions, rarity = unit_rows(profiles.to_numpy()), rh.idf(genres)

    def draw(**amounts: float) -> Reading:
        weighted = (pd.Series(amounts).rename(str.title) * rarity).fillna(0)[genres.columns]
        film = pd.Series(unit_rows(weighted.to_numpy()), genres.columns)
        marks.bars(film_panel, film[GENRES], GOLD)
        if not film.any():
            return Reading(
                "A film with no genres is the zero vector: nobody is offered it.", users=[]
            )
        best = pd.Series(directions @ film, profiles.index).round(9).nlargest(6)
        texts = [
            f"{cosine:.2f}  user {user}: {', '.join(profiles.loc[user].nlargest(2).index)}"
            for user, cosine in zip(best.index, best, strict=True)
        ]
        marks.bars(audience, best, PURPLE, texts)
        return Reading(
            f"The nearest of {len(profiles)} profiles is user {best.index[0]}'s, "
            f"with a cosine of {best.iloc[0]:.2f}.",
            users=best.index.tolist(),
        )

    nothing = {genre.lower(): 0 for genre in GENRES}
    start = nothing | {"comedy": 1, "romance": 1}
    return Demo(
        canvas,
        draw,
        {
            "Space battle": nothing | {"action": 1, "sci-fi": 1},
            "Funny cartoon": nothing | {"animation": 1, "comedy": 1},
            "Haunted house": nothing | {"horror": 1},
        },
        **{name: Slider(name.title(), 0, 1, 0.1, amount) for name, amount in start.items()},
    )


def _as_if_new() -> tuple[pd.DataFrame, dict[int, np.ndarray]]:
    """Hide all but a few training ratings of some well-known films, and predict those films."""
    train, validation, _ = rh.movielens_split()
    random = np.random.default_rng(0)
    new = (train.item_counts() >= 30) & (random.random(len(train.items)) < 0.5)
    arrival = pd.Series(random.random(len(train))).groupby(train.item_at).rank().to_numpy()
    hidden = validation.subset(new[validation.item_at]).to_frame()
    models = [rh.ContentFilter(damping=1), rh.ItemNeighbors(k=40, shrinkage=100, damping=0.2)]
    predictions = {}
    for known in KNOWN:
        early = train.subset(~new[train.item_at] | (arrival <= known))
        both = [model.fit(early).predict(hidden["user"], hidden["item"]) for model in models]
        predictions[known] = np.array(both)
    return hidden, predictions


def hybrid_demo() -> Demo:
    canvas = Canvas(
        "Content wins while a film is new; ratings soon overtake it",
        "Error against the number of ratings a film has, for content, collaborative and hybrid "
        "models. Beside it, error against the weight given to content.",
        widths=(1.35, 1),
    )
    over_time, over_weight = canvas.axes
    hidden, predictions = _as_if_new()
    actual = hidden["rating"].to_numpy()

    def error(known: int, weight: float) -> float:
        return rh.rmse(actual, np.array([weight, 1 - weight]) @ predictions[known])

    marks.chart(over_time, (0, 1), (0.84, 0.99), "Ratings known for each film", "RMSE")
    marks.stepped_axis(over_time, KNOWN)
    marks.chart(over_weight, (-0.04, 1.04), (0.84, 0.99), "Weight on content, w")
    for weight, name, color, at, side in [
        (1, "Content", GOLD, 4, 1),
        (0, "Collaborative", INK, 0, 1),
    ]:
        errors = [error(known, weight) for known in KNOWN]
        over_time.plot(errors, color=color, marker=".")
        marks.label(over_time, (at, errors[at]), name, color, (0.5, side), fontweight="bold")
    marks.note(over_time, "Dashed: the hybrid", PURPLE, (0.03, 0.03), weight="bold", size=TEXT)
    weights = np.linspace(0, 1, 11)

    def draw(known: int, weight: float) -> Reading:
        over_time.plot([error(n, weight) for n in KNOWN], color=PURPLE, linestyle="--")
        hybrid, errors = error(known, weight), [error(known, w) for w in weights]
        marks.dot(over_time, (KNOWN.index(known), hybrid), PURPLE, 12)
        over_weight.plot(weights, errors, color=GRAY)
        marks.dot(over_weight, (weight, hybrid), PURPLE, 12)
        best = weights[np.argmin(errors)]
        marks.note(over_weight, f"best here: w = {best:.1f}", at=(0.97, 0.99))
        return Reading(
            f"With {known} known: content {errors[-1]:.3f}, collaborative {errors[0]:.3f}",
            f"{weight:.1f} × content + {1 - weight:.1f} × collaborative: RMSE {hybrid:.3f}",
            hybrid=hybrid,
            best=best,
        )

    return Demo(
        canvas,
        draw,
        {"Opening day": {"known": 0, "weight": 1}, "Well known": {"known": 20, "weight": 0.1}},
        known=Steps("Ratings known", KNOWN, 2),
        weight=Slider("Weight on content, w", 0, 1, 0.1, 0.5),
    )
