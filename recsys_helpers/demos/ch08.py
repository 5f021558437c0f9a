"""Pictures for chapter 08: the space of hidden factors."""

import textwrap

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import recsys_helpers as rh
from recsys_helpers.data.catalog import Catalog
from recsys_helpers.data.labels import UnknownLabel
from recsys_helpers.demos.toolkit import marks, tables
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.controls import Choice, Search, Slider
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.placing import name_points
from recsys_helpers.demos.toolkit.space import HOME, Space
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, LILAC, PURPLE

AXES = ["Factor 1", "Factor 2", "Factor 3"]
MOVIES = [f"Movie {n}" for n in range(5)]
ORIGIN = np.zeros(3)


def _toy_model() -> rh.TruncatedSVD:
    return rh.TruncatedSVD(factors=3, fill=0).fit(rh.Ratings.from_table(rh.likes_table()))


def _toy_space(title: str, alt: str) -> Space:
    return Space(title, alt, AXES, low=(0, -1, -1), high=(2.4, 1.1, 1.2))


def _user_points(model: rh.TruncatedSVD) -> tuple[np.ndarray, list[str]]:
    """Each distinct point once, named after everyone who stands there."""
    groups = pd.DataFrame(model.user_factors.round(9)).groupby([0, 1, 2], sort=False).groups
    names = [
        ("Users " if len(users) > 1 else "User ") + " and ".join(map(str, users))
        for users in groups.values()
    ]
    return np.array(list(groups)), names


def toy_space_demo() -> Demo:
    space = _toy_space(
        "Ten users and five movies in one space",
        "A three-dimensional plot with five movie arrows and eight points for the ten users.",
    )
    model = _toy_model()
    users, names = _user_points(model)
    Q = model.item_factors

    def draw(around: int, above: int, user: int) -> Reading:
        space.camera = around, above
        p = model.user_factors[user]
        space.stems(np.concatenate([users, Q]))
        space.lines(ORIGIN, Q, GOLD, 2)
        space.lines(ORIGIN, p, PURPLE, 3)
        space.points(ORIGIN, ["Origin"], GRAY, size=5, labeled=False)
        space.points(Q, MOVIES, GOLD, "diamond-open", 12)
        space.points(users, names, PURPLE)
        likes = np.flatnonzero(rh.likes_table().loc[user]).tolist()
        return Reading(
            f"User {user} stands at {marks.listed(p)}, and likes movies {likes}.",
            f"Dot products with movies 0 to 4: {marks.listed(Q @ p)}",
            points=len(users),
            scores=Q @ p,
        )

    return Demo(
        space,
        draw,
        {"Along factor 1": {"around": 0, "above": 0}, "From above": {"around": -90, "above": 85}},
        around=Slider("Camera: turn", -180, 180, 5, int(HOME[0])),
        above=Slider("Camera: tilt", -85, 85, 5, int(HOME[1])),
        user=Slider("Draw the arrow of user", 0, 9, 1, 6),
    )


def newcomer_demo() -> Demo:
    space = _toy_space(
        "You stand at the sum of the movies that you like",
        "The arrows of the liked movies, laid tip to tail, lead to a newcomer's point.",
    )
    model = _toy_model()
    users, names = _user_points(model)
    Q = model.item_factors

    def draw(**likes: int) -> Reading:
        row = np.array(list(likes.values()))
        p = model.vector(dict(enumerate(row)))
        path = np.cumsum([ORIGIN, *Q[row == 1]], axis=0)
        nearest = int(np.linalg.norm(users - p, axis=1).argmin())
        space.stems(np.array([p, *Q]))
        space.lines(path[:-1], path[1:], INK, 3)
        space.points(p, ["You"], INK, "square", 11)
        space.points(ORIGIN, ["Origin"], GRAY, size=5, labeled=False)
        space.points(Q, MOVIES, GOLD, "diamond-open", 12)
        space.points(users[nearest], [names[nearest]], PURPLE)
        space.points(users, names, LILAC, labeled=False)
        scores = Q @ p
        others = [m for m in np.argsort(-scores.round(9), kind="stable") if not row[m]]
        advice = ", ".join(f"movie {m} ({scores[m]:z.2f})" for m in others) or "nothing is left"
        return Reading(
            f"You stand at {marks.listed(p)}. Nearest: {names[nearest].lower()}.",
            f"Recommended, best first: {advice}.",
            point=p,
            order=others,
        )

    answers = {"Not marked": 0, "Liked": 1}
    return Demo(
        space,
        draw,
        {"Only movie 2": {"movie4": 0}, "Add movie 3": {"movie3": 1}},
        **{f"movie{n}": Choice(name, answers, int(n in (2, 4))) for n, name in enumerate(MOVIES)},
    )


def rotation_demo() -> Demo:
    canvas = Canvas(
        "The same points, measured along turning axes",
        "Five movie points stay still while a pair of axes turns. A table of their coordinates "
        "changes, and a column of user 6's scores does not.",
        widths=(2.3, 1.5, 0.6),
    )
    plane, coordinates, scores = canvas.axes
    model = _toy_model()
    Q, p = model.item_factors, model.user_factors[6]
    marks.sketch(plane, (-1.35, 1.35), (-1.2, 1.2), "Looking along factor 1")
    marks.dot(plane, Q[:, 1:], GOLD, marker="D")
    marks.dot(plane, p[1:], PURPLE, 11)
    tables.table_panel(coordinates, MOVIES, ["1", "2", "3"], "Coordinates")
    coordinates.set_xlabel("Factor")
    tables.table_panel(scores, [""] * 5, ["User 6"], "Score")
    canvas.clear()

    def draw(degrees: int) -> Reading:
        turn = np.eye(3)
        turn[1:, 1:] = rh.rotation(degrees)
        for name, axis in zip("23", rh.rotation(degrees).T, strict=True):
            marks.arrow(plane, axis, GRAY, name, tail=-axis, width=1.3)
        name_points(plane, [*Q[:, 1:], p[1:]], [*MOVIES, "User 6"], [GOLD] * 5 + [PURPLE])
        new_Q, new_p = Q @ turn, p @ turn
        tables.cells(coordinates, new_Q, (-1, 1), "z.2f")
        tables.cells(scores, (new_Q @ new_p)[:, np.newaxis], (-1.2, 1.2), "z.2f")
        return Reading(
            f"User 6 · movie 2 = {marks.listed(new_p)} · {marks.listed(new_Q[2])}"
            f" = {new_p @ new_Q[2]:.2f}",
            coordinates=new_Q,
            scores=new_Q @ new_p,
        )

    presets = {"45°": {"degrees": 45}, "Quarter turn": {"degrees": 90}}
    return Demo(canvas, draw, presets, degrees=Slider("Turn the axes by", 0, 180, 5, 0))


def popularity_figure(likes: ArrayLike, first_factor: ArrayLike) -> Canvas:
    canvas = Canvas(
        "Without centering, the first factor just counts fans",
        "A scatter plot of each film's first factor against its number of fans, close to a line.",
        height=3.3,
    )
    (ax,) = canvas.axes
    marks.dot(ax, np.column_stack([likes, first_factor]), PURPLE, 6)
    ax.set(xlabel="People who liked the film", ylabel="First factor")
    ax.grid(True)
    return canvas


def film_map_demo(places: pd.DataFrame | None = None) -> Demo:
    """`places` has three coordinates for each of some MovieLens items."""
    catalog = rh.movielens().catalog
    places = _film_places() if places is None else places
    xyz, years = places.to_numpy(), catalog.table["year"][places.index]
    titles = (catalog.names[places.index] + " (" + years.astype(str) + ")").tolist()
    space = Space(
        f"{len(titles)} films, placed only by who liked them",
        "A three-dimensional cloud of films, with one film and its nearest neighbors named.",
        AXES,
        xyz.min(axis=0) - 0.2,
        xyz.max(axis=0) + 0.2,
    )
    on_map = Catalog(places.index, catalog.table)

    def draw(film: str, count: int) -> Reading:
        try:
            at = on_map.position(film)
            order = np.argsort(np.linalg.norm(xyz - xyz[at], axis=1).round(9), kind="stable")
            found, near = order[:1], order[1 : count + 1]
            words = f"Nearest to {titles[at]}: {'; '.join(titles[n] for n in near)}."
        except UnknownLabel:
            containing = [n for n, title in enumerate(titles) if film.lower() in title.lower()]
            found, near = np.array([], int), np.array(containing[:count], int)
            words = f"Titles with “{film}” in them: {len(containing)}. Pick one from the list."
        space.points(xyz, titles, "#b9bfc8", size=4, labeled=False)
        space.lines(
            np.repeat(xyz[found], len(near), axis=0), xyz[near[: len(near) * len(found)]], LILAC
        )
        for rows, color, marker, size in [(found, INK, "diamond", 10), (near, PURPLE, "circle", 8)]:
            names = [textwrap.shorten(titles[n], 44, placeholder="…") for n in rows]
            space.points(xyz[rows], names, color, marker, size)
        return Reading(words, near=places.index[near].tolist())

    favorites = ["Finding Nemo (2003)", "The Godfather (1972)", "Pretty Woman (1990)"]
    return Demo(
        space,
        draw,
        {title[:-7]: {"film": title} for title in favorites},
        film=Search("Search for a film", sorted(titles), "Inception (2010)"),
        count=Slider("Neighbors to light up", 1, 8, 1, 5),
    )


def _film_places() -> pd.DataFrame:
    ratings = rh.movielens()
    liked = (ratings.to_table(ratings.most_rated(400)) >= 4).astype(float)
    centered = liked - liked.mean()
    _, sigma, Vt = rh.svd(centered.sub(centered.mean(axis=1), axis=0), 3)
    return pd.DataFrame(Vt.T * sigma, index=liked.columns)
