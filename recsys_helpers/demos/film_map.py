"""Chapter 08's map of real films."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.data.text import counted
from recsys_helpers.demos import my_ratings
from recsys_helpers.demos.shelves import EXAMPLES, PICTURED
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, Search, Slider, Steps, camera
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.marks import Panel
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import FAINT, GOLD, GRAY, INK, LILAC, PURPLE, TEXT
from recsys_helpers.demos.toolkit.words import listed, shortened
from recsys_helpers.formulas.arrays import Floats

MOST_NEIGHBORS = 8
CLEAR = 2.5  # on the map
FACTORS = [3, 10, 30]
YOU, YEAR = "You", "Year"
GENRES = ["Action", "Children", "Comedy", "Crime", "Romance", "Sci-Fi"]
# Well-known films from all around the edge of the cloud, by their ids.
LANDMARKS = {
    480: "Jurassic Park",
    608: "Fargo",
    858: "The Godfather",
    2571: "The Matrix",
    4973: "Amelie",
    597: "Pretty Woman",
}


@cache
def _usual_places() -> Any:
    """The chapter's own map, for slides, which do not run the chapter."""
    import pandas as pd

    from recsys_helpers.compiled.threads import quiet_blas

    ratings = rh.movielens()
    liked = (ratings.to_table(ratings.most_rated(400)) >= 4).astype(float)
    centered = liked - liked.mean()
    with quiet_blas():
        _, sigma, Vt = rh.svd(centered.sub(centered.mean(axis=1), axis=0), max(FACTORS))
    return pd.DataFrame(Vt.T * sigma, liked.columns)


def _film_places(places: Any = None) -> dict[str, Any]:
    """`places` is a DataFrame with a row of VΣ for each of some MovieLens items."""
    from recsys_helpers.data.catalog import Catalog

    places, catalog = _usual_places() if places is None else places, rh.movielens().catalog
    on_map, vectors = Catalog(places.index, catalog.table), places.to_numpy()
    years = on_map.table["year"].to_numpy(float)
    genres = catalog.genres.loc[places.index, GENRES].astype(bool)
    eras = {"Before 1990": years < 1990, "2000 and later": years >= 2000}
    return {
        "items": places.index.tolist(),
        "xyz": vectors[:, :3],
        "Q": vectors / np.linalg.norm(vectors, axis=0),
        "titles": on_map.captions.tolist(),
        "groups": {YEAR: eras} | {name: {name: genres[name].to_numpy()} for name in GENRES},
        "index": on_map.titles,
        "years": years,
    }


def _color(panel: Panel, points: Floats, data: dict[str, Any], by: str) -> None:
    """Pick out one genre, or the oldest and the newest films, with a key in the corner."""
    looks = [(PURPLE, "square", "■"), (GOLD, "diamond", "◆")]
    for n, (name, members) in enumerate(data["groups"][by].items()):
        color, shape, sign = looks[n]
        panel.dots(points[members], color, 5, shape)
        panel.note(f"{sign} {name}", color, (0, 1 - 0.05 * n))
    rest = "The 1990s" if by == YEAR else "The rest"
    panel.note(f"● {rest}", GRAY, (0, 1 - 0.05 * len(data["groups"][by])))


def _landmarks(panel: Panel, points: Floats, items: list[int], named: Any = ()) -> None:
    """Those that are clear of the rows `named` already, whose labels need the room."""
    for n, item in enumerate(items):
        if item in LANDMARKS and all(np.linalg.norm(points[n] - points[m]) > CLEAR for m in named):
            panel.dots(points[n], GRAY, 6.5)
            panel.label(points[n], LANDMARKS[item], GRAY, (1, 0), True, TEXT - 1.5)


def _cloud(data: dict[str, Any], around: int, above: int) -> Panel:
    space = panels.space(data["xyz"].min(axis=0), data["xyz"].max(axis=0), around, above, height=40)
    space.dots(data["xyz"], FAINT, 4.5, names=data["titles"])
    return space


def _camera() -> dict[str, Slider]:
    """It starts high, since the cloud is widest across factors 1 and 2."""
    controls = camera()
    controls["around"].value, controls["above"].value = -75, 55
    return controls


def years_figure(places: Any) -> Figure:
    data = _film_places(places)
    flat = data["xyz"][:, :2]
    chart = panels.holding(flat, "Factor 1", "Factor 2", margin=0.1, height=30)
    chart.dots(flat, FAINT, 4.5)
    _color(chart, flat, data, YEAR)
    more = {923: "Citizen Kane", 4993: "The Lord of the Rings", 79132: "Inception", 1: "Toy Story"}
    more[260] = "Star Wars"  # in space it would hide behind The Godfather's neighbors
    for item, name in (LANDMARKS | more).items():
        chart.points(flat[data["items"].index(item)], [name], INK, size=8, shape="hollow")
    return Figure(
        "Seen from above, the map is sorted by date",
        "The 400 films on factors 1 and 2. Films from before 1990 lie mostly at the top, those "
        "from 2000 and later at the bottom right, and those of the 1990s to the left.",
        [chart],
    )


@prepared_by(_film_places)
def film_map_demo(data: dict[str, Any]) -> Demo:
    xyz, titles = data["xyz"], data["titles"]

    def draw(around: int, above: int, film: str, count: int, color: str) -> Frame:
        space = _cloud(data, around, above)
        _color(space, xyz, data, color)
        colored = [int(members.sum()) for members in data["groups"][color].values()]
        matches = data["index"].search(film, data["years"], MOST_NEIGHBORS)
        found = [titles.index(film)] if film in titles else matches
        if not found:
            _landmarks(space, xyz, data["items"])
            words = f"No title on this map is like “{film}”." if film.strip() else "Type a title."
            return Frame([space], words, found=None, near=[], colored=colored)
        at, *others = found
        order = np.argsort(np.linalg.norm(xyz - xyz[at], axis=1).round(9), kind="stable")
        near = order[order != at][:count]
        space.lines([(xyz[at], xyz[n]) for n in near], LILAC, 1.5)
        space.points(xyz[at], [shortened(titles[at], 36)], INK, shape="hollow", size=11)
        space.points(xyz[near], [shortened(titles[n], 30) for n in near], INK, size=8)
        _landmarks(space, xyz, data["items"], [at, *near])
        return Frame(
            [space],
            f"Nearest to {titles[at]}: {'; '.join(titles[n] for n in near)}.",
            *[f"Or did you mean {' or '.join(titles[n] for n in others[:2])}?"] * bool(others),
            found=data["items"][at],
            near=[data["items"][n] for n in near],
            colored=colored,
        )

    favorites = ["Finding Nemo (2003)", "The Godfather (1972)"]
    return Demo(
        f"{len(titles)} films, placed only by who liked them",
        "A three-dimensional cloud of films, colored by a genre or by year, with landmarks and "
        "one film's nearest neighbors named.",
        draw,
        {"Color by year": {"color": YEAR}} | {title[:-7]: {"film": title} for title in favorites},
        color=Choice("Color by", [*GENRES, YEAR], "Children"),
        film=Search("Search for a film", sorted(titles), "The Godfather (1972)"),
        count=Slider("Neighbors to light up", 1, MOST_NEIGHBORS, 1, 5),
        **_camera(),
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

    def draw(around: int, above: int, who: str, factors: int) -> Frame:
        space, Q = _cloud(data, around, above), data["Q"][:, :factors]
        likes = [item for item, stars in people[who].items() if stars >= 4]
        liked = np.flatnonzero(np.isin(items, likes))
        if not len(liked):
            _landmarks(space, xyz, items)
            advice = (
                f"You have not given 4 or 5 stars to any of these {len(items)} films. Rate some "
                "well-known ones in chapter 0, and then run this cell again, or reload the page."
            )
            return Frame([space], data["problem"] or advice, point=None, best=[])
        point, scores = xyz[liked].mean(axis=0), Q @ Q[liked].sum(axis=0)
        order = np.argsort(-scores.round(9), kind="stable")
        best = [n for n in order if items[n] not in people[who]][:5]
        space.lines([(point, xyz[n]) for n in liked], GOLD, 1.2)
        space.dots(xyz[liked], GOLD, 8, "diamond")
        space.points(point, [who], INK, shape="square", size=11)
        space.points(xyz[best], [shortened(titles[n], 26) for n in best], PURPLE, size=8)
        for n in liked[:MOST_NEIGHBORS]:
            space.label(xyz[n], shortened(titles[n], 26), GOLD, (-1, 0), size=TEXT - 0.5)
        _landmarks(space, xyz, items, [*best, *liked[:MOST_NEIGHBORS]])
        return Frame(
            [space],
            f"{who}: {counted(len(likes), 'liked film')}, with {len(liked)} on this map "
            f"(diamonds). Their average is {listed(point, 'z.1f')}.",
            f"Best scores with {Q.shape[1]} factors (circles): "
            f"{'; '.join(titles[n] for n in best)}.",
            point=point,
            best=[items[n] for n in best],
        )

    demo = Demo(
        "A person's place on the map, and the films that score best",
        "The cloud of films, with one person's point joined to each film that they like, and five "
        "recommended films named.",
        draw,
        {name: {"who": name} for name in people},
        who=Choice(
            "Place on the map", list(people), YOU if data["mine"] or data["problem"] else PICTURED
        ),
        factors=Steps("Factors used for scores", FACTORS, 3),
        **_camera(),
    )
    demo.example = {"who": PICTURED}
    return demo
