"""Pictures for chapter 17: softmax and two towers."""

from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.marks import across, upward
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import BLUE, GOLD, GRAY, INK, LILAC, PALE, PURPLE, VIEWERS
from recsys_helpers.demos.toolkit.words import factor, listed
from recsys_helpers.formulas.network import Network, network_scores, softmax
from recsys_helpers.formulas.similarity import unit_rows

FILMS = {"3 Idiots": (1, 0), "Dangal": (0, 1), "Interstellar": (-1, -1)}
KNEES = np.array([1970, 1980, 1990])
YEARS = np.arange(1930, 2016, 5)
HISTORIES = {
    "Ananya": ["Toy Story", "Finding Nemo", "Shrek", "WALL·E", "Spirited Away"],
    "Kabir": ["The Shining", "Alien", "The Exorcist", "Poltergeist (1982)", "The Thing (1982)"],
    "Zara": ["Casablanca", "Roman Holiday", "Singin' in the Rain", "It Happened One Night"],
}
GENRES = ["Action", "Animation", "Children", "Comedy", "Crime", "Drama", "Horror", "Musical"]
GENRES += ["Romance", "Sci-Fi", "Thriller", "War", "Western"]


def softmax_demo() -> Demo:
    def draw(a: float, b: float, c: float, temperature: float) -> Frame:
        scores = np.array([a, b, c])
        powers, chances = np.exp(scores / temperature), softmax(scores / temperature)
        left = panels.rows(list(FILMS), (-3.3, 3.9), "Score", height=15)
        left.bars(scores, GRAY, [f"  {score:z.1f}" for score in scores])
        for row, (key, film) in enumerate(zip("abc", FILMS, strict=True)):
            left.handle((scores[row], row), f"Score of {film}", INK, **{key: across})
        right = panels.rows(list(FILMS), (0, 1.15), "Chance of being picked", height=15)
        right.bars(chances, PURPLE)
        terms = [f"{power:,.0f}" if power >= 100 else f"{power:.3g}" for power in powers]
        return Frame(
            [left, right],
            f"The chance of 3 Idiots is {terms[0]} / ({' + '.join(terms)}) = {chances[0]:.2f}.",
            chances=chances,
        )

    return Demo(
        "From scores to chances",
        "Three films, with bars for their scores on the left and for their chances on the right.",
        draw,
        {
            "Take 1 from each": lambda a, b, c, **_: {"a": a - 1, "b": b - 1, "c": c - 1},
            "Cold": {"temperature": 0.2},
            "Hot": {"temperature": 10},
        },
        a=Slider("Score of 3 Idiots", -3, 3, 0.1, 1.4),
        b=Slider("Score of Dangal", -3, 3, 0.1, 1.1),
        c=Slider("Score of Interstellar", -3, 3, 0.1, 0),
        temperature=Steps("Temperature τ", [0.2, 0.3, 0.5, 1, 2, 5, 10], 1),
    )


def pull_demo() -> Demo:
    Q, names = np.array(list(FILMS.values()), dtype=float), list(FILMS)

    def draw(p1: float, p2: float, picked: str, steps: int) -> Frame:
        path, observed = [np.array([p1, p2])], Q[names.index(picked)]
        for _ in range(steps):
            path.append(path[-1] + 0.5 * (observed - softmax(Q @ path[-1]) @ Q))
        chances = softmax(Q @ path[-1])
        predicted = chances @ Q
        plane = panels.plane((-2.6, 2.8), (-2.6, 2.8), "Factor 1", "Factor 2", wide=1.3, height=27)
        plane.fill(Q, PALE, 0.7)
        plane.dots(Q, PURPLE)
        for film, q, side in zip(names, Q, [(1, -1), (-1, 1), (-1, -1)], strict=True):
            plane.label(q, film, PURPLE, side, bold=film == picked)
        plane.arrow(observed, GOLD, tail=predicted)
        plane.dots(predicted, GOLD, 10, "diamond")
        plane.label(predicted, "predicted", GOLD, (-1, -1))
        plane.line(path, BLUE, 1.5)
        plane.dots(path, BLUE, 5)
        plane.label(path[0], "Ananya", BLUE, (1, 1), bold=True)
        plane.handle(path[0], "Ananya's start", BLUE, p1=across, p2=upward)
        bars = panels.rows(names, (0, 1.2), "Chance of being picked", "", [0, 0.5, 1], height=27)
        bars.bars(chances, [GOLD if film == picked else PURPLE for film in names])
        return Frame(
            [plane, bars],
            f"She picked {picked}. The gold arrow is observed − predicted = {listed(observed, 'g')}"
            f" − {listed(predicted)} = {listed(observed - predicted)}.",
            pull=observed - predicted,
        )

    return Demo(
        "Which way does one choice move a person?",
        "A viewer and three films in a plane. An arrow runs from the average film that the model "
        "predicts to the film that she picked.",
        draw,
        {"Ten steps": {"steps": 10}, "No surprise": {"p1": -1, "p2": 2, "picked": "Dangal"}},
        p1=Slider("Ananya's factor 1", -2, 2, 0.1, 1.2),
        p2=Slider("Ananya's factor 2", -2, 2, 0.1, 0.9),
        picked=Choice("She picked", names, "Dangal"),
        steps=Slider("Steps", 0, 10, 1, 0),
    )


def hinges_demo() -> Demo:
    years = np.arange(1960, 2001, 10)
    hinges, target = np.maximum(years[:, np.newaxis] - KNEES, 0) / 10, np.array([0, 0, 1, 0, 0])

    def draw(v1: float, v2: float, v3: float) -> Frame:
        weights = np.array([v1, v2, v3])
        total, ticks = hinges @ weights, {year: str(year) for year in years}
        parts = panels.chart(
            (1958, 2002), (-4.3, 4.3), "Year", "", "Each hinge × its weight", ticks
        )
        for n, (hinge, knee) in enumerate(zip(hinges.T, KNEES, strict=True)):
            line = np.column_stack([years, hinge * weights[n]])
            parts.line(line, PURPLE, dash=["", "--", ":"][n])
            follow = {f"v{n + 1}": upward}
            parts.handle((knee + 10, weights[n]), f"The hinge at {knee}", PURPLE, **follow)
            parts.label((knee + 10, weights[n]), f"v{'₁₂₃'[n]}", PURPLE, (-1, 1), bold=True)
        whole = panels.chart((1958, 2002), (-4.3, 4.3), "Year", "", "Their sum", ticks)
        whole.line(np.column_stack([years, target]), GOLD, 6, opacity=0.5)
        whole.label((1980, 1), "wanted", GOLD, (-1, 1), bold=True)
        whole.line(np.column_stack([years, total]), INK)
        miss = float(np.abs(total - target).max())
        return Frame(
            [parts, whole],
            f"In 2000 the sum is {factor(v1, 1)} × 3 + {factor(v2, 1)} × 2 + {factor(v3, 1)} × 1 "
            f"= {total[-1]:z.1f}. The largest miss is {miss:.1f}.",
            total=total,
        )

    return Demo(
        "Can three hinges make a peak?",
        "Three hinges that open in 1970, 1980 and 1990, and their sum beside a peak at 1980.",
        draw,
        {"One hinge": {"v1": 1, "v2": 0, "v3": 0}, "A shelf": {"v1": 1, "v2": -1, "v3": 0}},
        v1=Slider("Weight v₁, from 1970", -3, 3, 0.5, 0.5),
        v2=Slider("Weight v₂, from 1980", -3, 3, 0.5, 1),
        v3=Slider("Weight v₃, from 1990", -3, 3, 0.5, -1.5),
    )


def towers_figure() -> Figure:
    sketch = panels.sketch((0, 20), (0, 10.4), height=24)
    floors = {
        4.5: ["the films that they chose", "each film's vector q", "add them up", "direction p"],
        15.5: ["genres and year", "hidden layer of hinges", "add its own vector", "vector q"],
    }
    for x, texts in floors.items():
        for n, text in enumerate(texts):
            y = 1 + 1.9 * n
            sketch.box((x - 3.6, x + 3.6), (y, y + 1.2), LILAC if n == 3 else PALE, 0.8, text)
            tip = (x, y + 1.9) if n < 3 else (10 + np.sign(x - 10) * 2, 9)
            sketch.arrow(tip, GRAY, tail=(x, y + 1.2), width=1.6)
    sketch.box((6.4, 13.6), (9, 10.2), LILAC, 0.8, "score: p · q / τ")
    sketch.label((4.5, 0.4), "The person's tower", bold=True)
    sketch.label((15.5, 0.4), "The film's tower", bold=True)
    return Figure(
        "Two towers meet only in a dot product",
        "One stack of steps turns a person's films into a vector p, and another turns a film's "
        "genres and year into a vector q. At the top, their dot product gives the score.",
        [sketch],
    )


def leads_figure(means: dict[str, float], leads: list[tuple[float, float]], rival: str) -> Figure:
    """Each model's NDCG, and the interval for its lead over the one named `rival`."""
    names, scores = list(means), list(means.values())
    bars = panels.rows(names, (0, 1.25 * max(scores)), "NDCG@10")
    colors = [GRAY if name == rival else PURPLE for name in names]
    bars.bars(scores, colors, [f"{score:.3f}" for score in scores])
    span = np.min(leads) - 0.01, np.max(leads) + 0.01
    ticks = panels.round_numbers(*span, most=5)
    gaps = panels.rows(names, span, f"Lead over {rival}: 95% interval", xticks=ticks)
    for row, (low, high) in enumerate(leads):
        gaps.line([(low, row), (high, row)], colors[row], 3)
        gaps.dots((scores[row] - means[rival], row), colors[row])
    return Figure(
        f"Which models really differ from {rival}?",
        f"A bar for each model's NDCG, and beside it the interval for its lead over {rival}.",
        [bars, gaps],
    )


def _trained(model: Any = None) -> dict[str, Any]:
    """The film tower, the three viewers' vectors, and the best-known films."""
    model = model or rh.TwoTowers().fit(rh.movielens_split()[0])
    catalog, known = (
        model.trained_on.catalog,
        np.argsort(-model.trained_on.item_counts(), kind="stable"),
    )
    return {
        "tower": [weights.astype(float) for weights in model.tower],
        "genres": list(catalog.genres),
        "dates": (YEARS - np.nanmean(catalog.years)) / np.nanstd(catalog.years),
        "people": np.array([model.vector(dict.fromkeys(own, 5)) for own in HISTORIES.values()]),
        "titles": catalog.captions.iloc[known[:1000]].tolist(),
        "directions": unit_rows(model.item_factors[known[:1000]]).round(4),
    }


@prepared_by(_trained)
def new_film_demo(data: dict[str, Any]) -> Demo:
    def draw(genre: str, second: str, year: int) -> Frame:
        has = np.tile(np.isin(data["genres"], [genre, second]), (len(YEARS), 1))
        Q = network_scores(Network(*data["tower"]), np.column_stack([has, data["dates"]]))
        scores, now = Q @ data["people"].T, YEARS.tolist().index(year)
        ticks = {year: str(year) for year in range(1930, 2011, 20)}
        chart = panels.chart(
            (1927, 2018), (-3.7, 4.7), "Year", "p · q / τ", "Who would want it?", ticks, wide=1.2
        )
        chart.upright(year, GRAY)
        for (name, color), curve in zip(VIEWERS.items(), scores.T, strict=True):
            chart.line(np.column_stack([YEARS, curve]), color)
            chart.dots((year, curve[now]), color)
            chart.label((year, curve[now]), name, color, (1 if year < 1990 else -1, 1), bold=True)
        chart.handle((year, -3.2), "The year", INK, year=across)
        cosines = data["directions"] @ unit_rows(Q[now])
        near = np.argsort(-cosines, kind="stable")[:6]
        titles = [data["titles"][at] for at in near]
        films = panels.listing(titles, cosines[near], [""] * 6, "Cosine with it", (0, 1))
        offered = list(VIEWERS)[scores[now].argmax()]
        return Frame(
            [chart, films],
            f"Of the three, {offered} scores it highest. Its nearest well-known film: {titles[0]}.",
            offered=offered,
            cosines=cosines[near],
        )

    return Demo(
        "Invent a film that nobody has rated",
        "Three viewers' scores for an invented film, against its year, beside a list of the "
        "well-known films whose vectors are nearest to its own.",
        draw,
        {
            "A comedy": {"genre": "Comedy", "second": "None"},
            "A new cartoon": {"genre": "Animation", "second": "Children", "year": 2010},
            "An old musical": {"genre": "Musical", "second": "Romance", "year": 1950},
        },
        genre=Choice("Genre", GENRES, "Horror"),
        second=Choice("Second genre", ["None", *GENRES], "None"),
        year=Slider("Year", 1930, 2015, 5, 1980),
    )
