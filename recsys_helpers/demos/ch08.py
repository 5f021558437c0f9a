"""Pictures for chapter 08: the space of hidden factors."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import recsys_helpers as rh
from recsys_helpers.demos import my_ratings
from recsys_helpers.demos.ch07 import MOVIES, likes, likes_panel
from recsys_helpers.demos.shelves import EXAMPLES, PICTURED
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, Search, Slider, camera
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.marks import direction, upward
from recsys_helpers.demos.toolkit.prepared import OnDemand, prepared_by
from recsys_helpers.demos.toolkit.style import FAINT, GOLD, GRAY, INK, LILAC, PURPLE
from recsys_helpers.demos.toolkit.words import counted, listed, shortened
from recsys_helpers.formulas.arrays import Floats

LOW, HIGH = (0, -1, -1), (2.4, 1.1, 1.2)
MOST_NEIGHBORS = 8
YOU = "You"


def _factors(A: Floats) -> tuple[Floats, Floats]:
    """Where the users and the movies stand."""
    Q = rh.svd(A, 3)[2].T
    return A @ Q, Q


def _user_points(P: Floats) -> tuple[Floats, list[str]]:
    """Each distinct point once, named after everyone who stands there."""
    groups: dict[tuple[float, ...], list[str]] = {}
    for user, point in enumerate(P.round(9)):
        groups.setdefault(tuple(point), []).append(str(user))
    names = [f"User{'s' * (len(users) > 1)} {' and '.join(users)}" for users in groups.values()]
    return np.array(list(groups)), names


@prepared_by(likes)
def toy_space_demo(A: Floats) -> Demo:
    P, Q = _factors(A)
    users, names = _user_points(P)

    def draw(around: int, above: int, user: int) -> Frame:
        space = panels.space(LOW, HIGH, around, above, wide=3)
        space.stems([*users, *Q], LOW[2])
        space.lines([(0 * q, q) for q in Q], GOLD, 2)
        space.arrow(P[user], PURPLE, width=3)
        space.points(Q, MOVIES, GOLD, shape="hollow", size=10)
        space.points(users, names, PURPLE)
        table = likes_panel(A, "The likes", ".0f", ylabel="User")
        table.line([(-0.5, user + 0.5), (4.5, user + 0.5)], PURPLE)
        table.line([(-0.5, user - 0.5), (4.5, user - 0.5)], PURPLE)
        table.handle((4.5, user), "The user's row", PURPLE, user=upward)
        return Frame(
            [space, table],
            f"User {user} stands at {listed(P[user])}, "
            f"and likes movies {np.flatnonzero(A[user]).tolist()}.",
            f"Dot products with movies 0 to 4: {listed(Q @ P[user])}",
            points=len(users),
            scores=Q @ P[user],
        )

    return Demo(
        "Ten users and five movies in one space",
        "A three-dimensional plot of five movie arrows and the users' points, beside their likes.",
        draw,
        {"Along factor 1": {"around": 0, "above": 0}, "From above": {"around": -90, "above": 90}},
        **camera(Slider),
        user=Slider("Draw the arrow of user", 0, 9, 1, 6),
    )


@prepared_by(likes)
def newcomer_demo(A: Floats) -> Demo:
    P, Q = _factors(A)
    users, names = _user_points(P)

    def draw(around: int, above: int, **marked: int) -> Frame:
        row = np.array(list(marked.values()))
        path = np.cumsum([np.zeros(3), *Q[row == 1]], axis=0)
        p, scores = path[-1], Q @ path[-1]
        nearest = int(np.linalg.norm(users - p, axis=1).argmin())
        space = panels.space(LOW, HIGH, around, above)
        space.stems([p, *Q], LOW[2])
        space.dots(users, LILAC, 7, names=names)
        for tail, tip in zip(path, path[1:], strict=False):
            space.arrow(tip, INK, tail=tail)
        space.points(p, ["You"], INK, shape="square", size=10)
        space.points(Q, MOVIES, GOLD, shape="hollow", size=10)
        space.points(users[nearest], [names[nearest]], PURPLE)
        others = [m for m in np.argsort(-scores.round(9), kind="stable") if not row[m]]
        advice = ", ".join(f"movie {m} ({scores[m]:z.2f})" for m in others) or "nothing is left"
        return Frame(
            [space],
            f"You stand at {listed(p)}. Nearest: {names[nearest].lower()}.",
            f"Recommended, best first: {advice}.",
            point=p,
            order=others,
        )

    answers = {"Not marked": 0, "Liked": 1}
    return Demo(
        "A newcomer's place in the space",
        "The arrows of the liked movies, laid tip to tail, lead to a newcomer's point.",
        draw,
        {
            "Add movie 3": {"movie3": 1},
            "All five": {f"movie{n}": 1 for n in range(5)},
            "None": {f"movie{n}": 0 for n in range(5)},
        },
        **{f"movie{n}": Choice(name, answers, int(n in (2, 4))) for n, name in enumerate(MOVIES)},
        **camera(),
    )


@prepared_by(likes)
def rotation_demo(A: Floats) -> Demo:
    P, Q = _factors(A)

    def draw(degrees: int) -> Frame:
        turn = np.eye(3)
        turn[1:, 1:] = axes = rh.rotation(degrees)
        new_Q, new_p = Q @ turn, P[6] @ turn
        plane = panels.sketch((-1.4, 1.4), (-1.2, 1.35), "Looking along factor 1", wide=2.2)
        for name, axis in zip("23", 1.1 * axes.T, strict=True):
            plane.arrow(axis, GRAY, name, tail=-axis, width=1.3)
        plane.points(Q[:, 1:], MOVIES, GOLD, shape="diamond")
        plane.points(P[6, 1:], ["User 6"], PURPLE, size=11)
        plane.handle(1.1 * axes[:, 0], "Tip of axis 2", GRAY, degrees=direction)
        headings = ["1", "2", "3"]
        coordinates = panels.table(MOVIES, headings, "Coordinates", xlabel="Factor", wide=1.7)
        coordinates.cells(new_Q, 1, "z.2f")
        scores = panels.table(MOVIES, ["User 6"], "Score", wide=0.6)
        scores.cells((new_Q @ new_p)[:, np.newaxis], 1.2, "z.2f")
        return Frame(
            [plane, coordinates, scores],
            f"User 6 · movie 2 = {listed(new_p)} · {listed(new_Q[2])} = {new_p @ new_Q[2]:.2f}",
            coordinates=new_Q,
            scores=new_Q @ new_p,
        )

    return Demo(
        "The same points, measured along turning axes",
        "Five movie points stay still while a pair of axes turns. Tables give their coordinates, "
        "and user 6's scores.",
        draw,
        {"45°": {"degrees": 45}, "Quarter turn": {"degrees": 90}},
        degrees=Slider("Turn the axes by", 0, 180, 5, 0),
    )


def popularity_figure(likes: ArrayLike, first_factor: ArrayLike) -> Figure:
    points = np.column_stack([likes, first_factor])
    chart = panels.holding(points, "People who liked the film", "First factor", height=19)
    chart.dots(points, PURPLE, 5)
    return Figure(
        "Without centering, the first factor just counts fans",
        "A scatter plot of each film's first factor against its number of fans, close to a line.",
        [chart],
    )


def _film_places(places: Any = None) -> dict[str, Any]:
    """`places` is a DataFrame with three coordinates for each of some MovieLens items."""
    from recsys_helpers.compiled.threads import quiet_blas
    from recsys_helpers.data.catalog import Catalog

    ratings = rh.movielens()
    if places is None:
        liked = (ratings.to_table(ratings.most_rated(400)) >= 4).astype(float)
        centered = liked - liked.mean()
        with quiet_blas():
            _, sigma, Vt = rh.svd(centered.sub(centered.mean(axis=1), axis=0).to_numpy(), 3)
        items, xyz = liked.columns, Vt.T * sigma
    else:
        items, xyz = places.index, places.to_numpy()
    on_map = Catalog(items, ratings.catalog.table)
    return {
        "items": items.tolist(),
        "xyz": xyz,
        "titles": on_map.captions.tolist(),
        "matches": OnDemand(lambda text: on_map.search(text, MOST_NEIGHBORS)),
    }


@prepared_by(_film_places)
def film_map_demo(data: dict[str, Any]) -> Demo:
    xyz, titles = data["xyz"], data["titles"]

    def draw(around: int, above: int, film: str, count: int) -> Frame:
        space = panels.space(xyz.min(axis=0), xyz.max(axis=0), around, above)
        space.dots(xyz, FAINT, 4.5, names=titles)
        found = [titles.index(film)] if film in titles else data["matches"][film]
        if not found:
            words = f"No title on this map is like “{film}”." if film.strip() else "Type a title."
            return Frame([space], words, found=None, near=[])
        at, *others = found
        order = np.argsort(np.linalg.norm(xyz - xyz[at], axis=1).round(9), kind="stable")
        near = order[order != at][:count]
        space.lines([(xyz[at], xyz[n]) for n in near], LILAC, 1.5)
        space.points(xyz[at], [shortened(titles[at], 36)], INK, shape="diamond", size=10)
        space.points(xyz[near], [shortened(titles[n], 30) for n in near], PURPLE, size=8)
        return Frame(
            [space],
            f"Nearest to {titles[at]}: {'; '.join(titles[n] for n in near)}.",
            *[f"Or did you mean {' or '.join(titles[n] for n in others[:2])}?"] * bool(others),
            found=data["items"][at],
            near=[data["items"][n] for n in near],
        )

    favorites = ["Finding Nemo (2003)", "The Godfather (1972)", "Pretty Woman (1990)"]
    return Demo(
        f"{len(titles)} films, placed only by who liked them",
        "A three-dimensional cloud of films, with one film and its nearest neighbors named.",
        draw,
        {title[:-7]: {"film": title} for title in favorites},
        film=Search("Search for a film", sorted(titles), "Inception (2010)"),
        count=Slider("Neighbors to light up", 1, MOST_NEIGHBORS, 1, 5),
        **camera(),
    )


def _own_places(places: Any = None, file: str | Path | None = None) -> dict[str, Any]:
    """As for the map of films, with the reader's ratings if their `file` is named."""
    try:
        mine, problem = my_ratings.saved(file) if file else {}, ""
    except rh.UnreadableFile as error:
        mine, problem = {}, f"⚠ {error}"
    return _film_places(places) | {"mine": mine, "problem": problem}


@prepared_by(_own_places)
def own_place_demo(data: dict[str, Any]) -> Demo:
    xyz, titles, items = data["xyz"], data["titles"], data["items"]
    people = {YOU: data["mine"], **EXAMPLES}

    def draw(around: int, above: int, who: str) -> Frame:
        space = panels.space(xyz.min(axis=0), xyz.max(axis=0), around, above)
        space.dots(xyz, FAINT, 4.5, names=titles)
        likes = [item for item, stars in people[who].items() if stars >= 4]
        liked = np.flatnonzero(np.isin(items, likes))
        if not len(liked):
            advice = (
                f"You have not given 4 or 5 stars to any of these {len(items)} films. Rate some "
                "well-known ones in chapter 0's notebook, and then run this cell again."
            )
            return Frame([space], data["problem"] or advice, point=None, near=[])
        point = xyz[liked].mean(axis=0)
        order = np.argsort(np.linalg.norm(xyz - point, axis=1).round(9), kind="stable")
        near = [n for n in order if items[n] not in people[who]][:5]
        space.lines([(point, xyz[n]) for n in liked], GOLD, 1.2)
        space.dots(xyz[near], PURPLE, 8)
        space.dots(xyz[liked], GOLD, 8, "diamond")
        space.points(point, [who], INK, shape="square", size=11)
        for n in liked[:MOST_NEIGHBORS]:
            space.label(xyz[n], shortened(titles[n], 30), GOLD, (1, 0))
        return Frame(
            [space],
            f"{who}: {counted(len(likes), 'liked film')}, with {len(liked)} on this map "
            f"(diamonds). Their average is {listed(point, 'z.1f')}.",
            f"Nearest unrated films (circles): {'; '.join(titles[n] for n in near)}.",
            point=point,
            near=[items[n] for n in near],
        )

    demo = Demo(
        "A person stands among the films that they like",
        "The cloud of films, with one person's point joined to each film that they like.",
        draw,
        {name: {"who": name} for name in people},
        who=Choice(
            "Place on the map", list(people), YOU if data["mine"] or data["problem"] else PICTURED
        ),
        **camera(),
    )
    demo.example = {"who": PICTURED}
    return demo
