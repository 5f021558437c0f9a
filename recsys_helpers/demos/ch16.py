"""Chapter 16: the upload button, and pictures of the reader's own ratings."""

import io
from collections.abc import Hashable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd

import recsys_helpers as rh
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.chart import Chart
from recsys_helpers.demos.toolkit.controls import Choice
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.space import Space
from recsys_helpers.demos.toolkit.style import GOLD, INK, LILAC, PURPLE
from recsys_helpers.models.model import Model

# An invented class, in the layout of a Google Forms response sheet.
EXAMPLE = Path(__file__).parent.parent / "data" / "example_survey.csv"
MOST_POINTS = 700


class _Upload(widgets.FileUpload):
    def __repr__(self) -> str:
        return "Run this cell to get an upload button."


@cache
def upload_button() -> widgets.FileUpload:
    """Always the same button, so that running the whole notebook again keeps the file."""
    return _Upload(description="Choose a file", layout=widgets.Layout(width="200px"))


def uploaded() -> io.BytesIO | None:
    """The file that was last chosen with the button, if any. It is held in memory only."""
    for chosen in upload_button().value:
        file = io.BytesIO(chosen.content)
        file.name = chosen.name
        return file
    return None


def blank_survey(rows: int = 30) -> pd.DataFrame:
    """A sheet with the example's films across the top, and empty rows for a class to fill in."""
    films = pd.read_csv(EXAMPLE).columns.str.extract(r"\[(.+)\]")[0].dropna()
    return pd.DataFrame("", range(rows), ["Name", *films])


@cache
def _example() -> tuple[rh.Ratings, tuple[Model, Model, Sequence[Hashable]]]:
    survey = rh.read_ratings(EXAMPLE)
    joined = rh.join_movielens(survey)
    shortlist = rh.EASE(penalty=300).fit(joined.subset(joined.values >= 4))
    return survey, (rh.choose_model(joined, joined.added).model, shortlist, joined.added)


def _who(label: str, people: Sequence[Hashable], first: int = 0) -> Choice:
    return Choice(label, {str(person): person for person in people}, people[first % len(people)])


def overview_figure(ratings: rh.Ratings) -> Canvas:
    canvas = Canvas(
        "How the ratings are spread",
        "Histograms of the ratings, of the number that each person gave, and of the number "
        "that each film got.",
        widths=(1, 1, 1),
        height=3,
    )
    panels = [
        (ratings.values, "Rating", "Ratings"),
        (ratings.user_counts(), "Ratings given", "People"),
        (ratings.item_counts(), "Ratings received", "Films"),
    ]
    for ax, (values, xlabel, ylabel) in zip(canvas.axes, panels, strict=True):
        distinct, counts = np.unique(values, return_counts=True)
        if len(distinct) <= 25:
            ax.bar(distinct, counts, 0.8 * np.diff(distinct).min(initial=1), color=PURPLE)
        else:
            ax.hist(values, 25, color=PURPLE, log=True)
        ax.set(xlabel=xlabel, ylabel=ylabel)
        if ax.get_yscale() == "linear":
            ax.locator_params(integer=True, nbins=5)
    return canvas


def class_demo(crowd: rh.Ratings | None = None, people: Sequence[Hashable] = ()) -> Demo:
    """The users of `crowd` in three dimensions. Any of `people` can be picked out."""
    crowd = _example()[0] if crowd is None else crowd
    people = list(people) or crowd.users.tolist()
    factors = rh.TruncatedSVD(factors=3).fit(crowd).user_factors
    xyz = pd.DataFrame(np.pad(factors, [(0, 0), (0, 3 - factors.shape[1])]), crowd.users)
    twins = rh.taste_twins(crowd, people)
    shown = xyz.iloc[:: -(-len(xyz) // MOST_POINTS)]
    margin = 0.1 * xyz.abs().to_numpy().max() or 1
    alt = (
        "A three-dimensional cloud of people, with one person, their twin and their opposite named."
    )
    space = Space(
        "Everyone, placed by taste",
        alt,
        ["Factor 1", "Factor 2", "Factor 3"],
        xyz.min() - margin,
        xyz.max() + margin,
    )

    def draw(person: Any) -> Reading:
        twin, agreement, opposite, disagreement = twins.loc[person]
        space.points(shown, shown.index.astype(str).tolist(), LILAC, size=7, labeled=False)
        for who, role, color, marker in [
            (person, "", INK, "square"),
            (twin, "twin: ", PURPLE, "circle"),
            (opposite, "opposite: ", GOLD, "diamond"),
        ]:
            found = [] if who == "" else [who]
            space.lines(xyz.loc[[person] * len(found)], xyz.loc[found], color)
            space.points(xyz.loc[found], [f"{role}{name}" for name in found], color, marker, 11)
        words = [
            f"{name} ({value:.2f})" if value else "nobody"
            for name, value in [(twin, agreement), (opposite, disagreement)]
        ]
        return Reading(
            f"{person} agrees most with {words[0]}, and least with {words[1]}.",
            twin=twin,
            opposite=opposite,
        )

    loner = twins["agreement"].idxmin()
    presets = {
        "The closest pair": {"person": twins["agreement"].idxmax()},
        "The most unusual": {"person": loner},
    }
    return Demo(space, draw, presets, person=_who("Person", people))


def lists_demo(*given: Any) -> Demo:
    """Takes the rating model, the shortlisting model and the people; or uses the example's."""
    model, shortlist, people = given or _example()[1]
    low, high = model.ratings.scale
    alt = "One person's ten recommendations, each with its score and its main reason."
    chart = Chart("A top ten for each person, with reasons", alt, "Score", high, low=min(low, 0))

    def draw(person: Hashable, shortlisted: bool) -> Reading:
        best = rh.explained_lists(model, [person], shortlist=shortlist if shortlisted else None)
        chart.fill(model.ratings.catalog.names[best["item"]], best["score"], best["reason"])
        rated = model.ratings.of_user(person)
        words = f"From {len(rated)} ratings by {person}."
        return Reading(
            words if len(best) else f"{person} has rated everything.", items=best["item"].tolist()
        )

    return Demo(
        chart,
        draw,
        {"No shortlist": {"shortlisted": False}},
        person=_who("Person", people),
        shortlisted=Choice("Choose from", {"A shortlist": True, "Every film": False}, True),
    )


def group_demo(*given: Any) -> Demo:
    """Takes the rating model, the shortlisting model and the people; or uses the example's."""
    model, shortlist, people = given or _example()[1]
    low, high = model.ratings.scale
    alt = "The ten best films for three people, with their mean and their lowest predicted rating."
    chart = Chart("One film for three people", alt, "Group's score", high, low=min(low, 0))

    def draw(rule: str, **members: Hashable) -> Reading:
        best = rh.for_group(model, members.values(), rule=rule, shortlist=shortlist)
        remarks = [
            f"mean {mean:.1f}, lowest {lowest:.1f}"
            for mean, lowest in best[["mean", "lowest"]].to_numpy()
        ]
        chart.fill(model.ratings.catalog.names[best["item"]], best[rule], remarks)
        names = ", ".join(map(str, dict.fromkeys(members.values())))
        words = f"Films that none of them has rated, for {names}, ranked by the {rule} prediction."
        return Reading(
            words if len(best) else "Between them, they have rated everything.", best=best
        )

    return Demo(
        chart,
        draw,
        {"Nobody miserable": {"rule": "lowest"}},
        first=_who("First person", people),
        second=_who("Second person", people, 1),
        third=_who("Third person", people, 2),
        rule=Choice("Rank by", {"The mean": "mean", "The lowest": "lowest"}, "mean"),
    )
