"""Chapter 16: the upload button, and pictures of the reader's own ratings."""

import io
from collections.abc import Hashable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, camera
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.prepared import OnDemand, prepared_by
from recsys_helpers.demos.toolkit.style import GOLD, INK, LILAC, PURPLE
from recsys_helpers.demos.toolkit.words import counted, shortened

# An invented class, in the layout of a Google Forms response sheet.
EXAMPLE = Path(__file__).parent.parent / "data" / "example_survey.csv"
MOST_POINTS = 700


@cache
def upload_button() -> Any:
    """Always the same button, so that running the whole notebook again keeps the file."""
    import ipywidgets as widgets

    class Upload(widgets.FileUpload):
        def __repr__(self) -> str:
            return "Run this cell to get an upload button."

    return Upload(description="Choose a file", layout=widgets.Layout(width="200px"))


def uploaded() -> io.BytesIO | None:
    """The file that was last chosen with the button, if any. It is held in memory only."""
    files = upload_button().value
    by_name = files if isinstance(files, dict) else {f["name"]: f for f in files}  # ipywidgets 7, 8
    for name, chosen in by_name.items():
        file = io.BytesIO(chosen["content"])
        file.name = name
        return file
    return None


def blank_survey(rows: int = 30) -> Any:
    """A sheet with the example's films across the top, and empty rows for a class to fill in."""
    import pandas as pd

    films = pd.read_csv(EXAMPLE).columns.str.extract(r"\[(.+)\]")[0].dropna()
    return pd.DataFrame("", range(rows), ["Name", *films])


@cache
def _chapter(file: str | Path = EXAMPLE, pseudonyms: bool = False) -> dict[str, Any]:
    """What the chapter's cells make of a file, for a demo that is shown without them."""
    survey = rh.read_ratings(file)
    survey = survey.with_pseudonyms() if pseudonyms else survey
    joined = rh.join_movielens(survey)
    films = (joined.matches["status"] == "matched").mean() >= 0.2 and len(survey) < 20_000
    ratings, people = (joined, list(joined.added)) if films else (survey, list(survey.users))
    liked = ratings.subset(ratings.values >= np.median(ratings.values))
    shortlist = rh.EASE(penalty=300) if len(liked.items) <= 12_000 else rh.ImplicitALS()
    model = rh.choose_model(ratings, people if films else None).model
    return {
        "crowd": (survey, list(survey.users)) if len(survey.users) >= 4 else (ratings, people),
        "models": (model, shortlist.fit(liked), people),
    }


def overview_figure(ratings: Any) -> Figure:
    charts = []
    for values, xlabel, ylabel in [
        (ratings.values, "Rating", "Ratings"),
        (ratings.user_counts(), "Ratings given", "People"),
        (ratings.item_counts(), "Ratings received", "Films"),
    ]:
        middles, counts = np.unique(values, return_counts=True)
        if many := len(middles) > 25:
            counts, edges = np.histogram(values, 25)
            middles = (edges[:-1] + edges[1:]) / 2
        # A few huge counts would flatten the rest, so there each step is ten times the last.
        heights = np.log10(np.maximum(10 * counts, 1)) if many else counts
        half = 0.4 * (np.diff(middles).min() if len(middles) > 1 else 1)
        spans = (middles[0] - 2 * half, middles[-1] + 2 * half), (0, 1.05 * heights.max())
        xs, ys = ([n for n in panels.round_numbers(a, b, 5) if n % 1 == 0] for a, b in spans)
        yticks = {n: f"{10 ** (n - 1):,.0f}" for n in ys if n} if many else ys
        charts.append(panels.chart(*spans, xlabel, ylabel, "", xs or None, yticks, height=17))
        for middle, height in zip(middles, heights, strict=True):
            charts[-1].box((middle - half, middle + half), (0, height), PURPLE)
    return Figure(
        "How the ratings are spread",
        "Histograms of the ratings, of the number that each person gave, and of the number "
        "that each film got.",
        charts,
    )


def _places(crowd: Any = None, people: Sequence[Hashable] = (), **source: Any) -> Any:
    """The users of the ratings `crowd` in three dimensions. Any of `people` can be picked out."""
    crowd, people = _chapter(**source)["crowd"] if crowd is None else (crowd, people)
    factors = rh.TruncatedSVD(factors=3).fit(crowd).user_factors
    twins = rh.taste_twins(crowd, list(people) or crowd.users.tolist())
    xyz = np.pad(factors, [(0, 0), (0, 3 - factors.shape[1])])
    names = {user: str(user) for user in crowd.users}  # looked up, as user 4 may come back as 4.0
    pairs = {
        names[who]: (names.get(twin, ""), most, names.get(opposite, ""), least)
        for who, twin, most, opposite, least in twins.itertuples()
    }
    return dict(zip(names.values(), xyz, strict=True)), pairs


@prepared_by(_places)
def class_demo(data: tuple[dict[str, Any], dict[str, Any]]) -> Demo:
    places, pairs = data
    xyz = np.array(list(places.values()))
    every, margin = -(-len(xyz) // MOST_POINTS), 0.1 * np.abs(xyz).max() or 1
    box = xyz.min(axis=0) - margin, xyz.max(axis=0) + margin

    def draw(around: int, above: int, person: str) -> Frame:
        twin, agreement, opposite, disagreement = pairs[person]
        space = panels.space(*box, around, above)
        space.dots(xyz[::every], LILAC, 7, names=list(places)[::every])
        for who, role, color, shape in [
            (person, "", INK, "square"),
            (twin, "twin: ", PURPLE, "circle"),
            (opposite, "opposite: ", GOLD, "diamond"),
        ]:
            if who:
                space.line([places[person], places[who]], color, 1.5)
                space.points(places[who], [role + shortened(who, 30)], color, shape=shape, size=10)
        most, least = (
            f"{name} ({value:.2f})" if value else "nobody"
            for name, value in [(twin, agreement), (opposite, disagreement)]
        )
        words = f"{person} agrees most with {most}, and least with {least}."
        return Frame([space], words, twin=twin, opposite=opposite)

    agreement = {person: pair[1] for person, pair in pairs.items()}
    return Demo(
        "Everyone, placed by taste",
        "A three-dimensional cloud of people. One person, their twin and their opposite are named.",
        draw,
        {
            "The closest pair": {"person": max(agreement, key=agreement.__getitem__)},
            "The most unusual": {"person": min(agreement, key=agreement.__getitem__)},
        },
        person=Choice("Person", list(pairs), next(iter(pairs))),
        **camera(),
    )


def _lists(*given: Any, **source: Any) -> dict[str, Any]:
    """Takes the rating model, the shortlisting model and the people; or works them out."""
    model, shortlist, people = given or _chapter(**source)["models"]
    labels, ratings = {str(person): person for person in people}, model.trained_on

    def plain(best: Any) -> dict[str, list[Any]]:
        return best.to_dict("list") | {"name": ratings.catalog.names[best["item"]].tolist()}

    def for_one(name: str, shortlisted: bool) -> dict[str, list[Any]]:
        offering = shortlist if shortlisted else None
        return plain(rh.explained_lists(model, [labels[name]], shortlist=offering))

    def for_several(rule: str, *names: str) -> dict[str, list[Any]]:
        return plain(rh.for_group(model, map(labels.get, names), rule=rule, shortlist=shortlist))

    counts = ratings.user_counts()[ratings.users.get_indexer(list(labels.values()))]
    return {
        "people": dict(zip(labels, counts.tolist(), strict=True)),
        "span": (min(ratings.scale[0], 0), ratings.scale[1]),
        "own": OnDemand(for_one),
        "shared": OnDemand(for_several),
    }


@prepared_by(_lists)
def lists_demo(data: dict[str, Any]) -> Demo:
    people = list(data["people"])

    def draw(person: str, shortlisted: bool) -> Frame:
        best, measure = data["own"][person, shortlisted], "Score, and its main reason"
        chart = panels.listing(best["name"], best["score"], best["reason"], measure, data["span"])
        words = f"From {counted(data['people'][person], 'rating')} by {person}."
        nothing = f"There is nothing left that {person} has not rated."
        return Frame([chart], words if best["item"] else nothing, items=best["item"])

    return Demo(
        "A top ten for each person, with reasons",
        "One person's ten recommendations, each with its score and its main reason.",
        draw,
        {"No shortlist": {"shortlisted": False}},
        person=Choice("Person", people, people[0]),
        shortlisted=Choice("Choose from", {"A shortlist": True, "Every film": False}, True),
    )


@prepared_by(_lists)
def group_demo(data: dict[str, Any]) -> Demo:
    people = list(data["people"])

    def draw(rule: str, **members: str) -> Frame:
        names = sorted(set(members.values()))
        best = data["shared"][rule, *names]
        both = zip(best["mean"], best["lowest"], strict=True)
        remarks = [f"mean {mean:.1f}, lowest {lowest:.1f}" for mean, lowest in both]
        chart = panels.listing(best["name"], best[rule], remarks, "Group's score", data["span"])
        words = (
            f"Films that none of them has rated, for {', '.join(names)}, "
            f"ranked by the {rule} prediction."
        )
        nothing = "Between them, they have rated everything."
        return Frame([chart], words if best["item"] else nothing, best=best)

    return Demo(
        "One film for three people",
        "The ten best films for three people, with their mean and their lowest predicted rating.",
        draw,
        {"Nobody miserable": {"rule": "lowest"}},
        **{
            key: Choice(f"{key.title()} person", people, people[n % len(people)])
            for n, key in enumerate(["first", "second", "third"])
        },
        rule=Choice("Rank by", {"The mean": "mean", "The lowest": "lowest"}, "mean"),
    )
