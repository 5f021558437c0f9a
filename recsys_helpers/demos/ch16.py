"""Chapter 16: pictures of the reader's own ratings."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.data.text import counted
from recsys_helpers.demos.own_file import blank_survey as blank_survey
from recsys_helpers.demos.own_file import chosen as chosen
from recsys_helpers.demos.own_file import save as save
from recsys_helpers.demos.own_file import short_errors as short_errors
from recsys_helpers.demos.own_file import shuffled as shuffled
from recsys_helpers.demos.own_file import talking_points as talking_points
from recsys_helpers.demos.own_file import upload_button as upload_button
from recsys_helpers.demos.own_file import who_is_in as who_is_in
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, camera
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.prepared import OnDemand, prepared_by
from recsys_helpers.demos.toolkit.style import GOLD, INK, LILAC, PALE, PURPLE, SAND
from recsys_helpers.demos.toolkit.words import shortened
from recsys_helpers.demos.uploads import EXAMPLE

MOST_POINTS = 700
# With this many ratings, a file needs no help from MovieLens.
STANDS_ALONE = 20_000
# With fewer items than this that are new to all of them, a group chooses among all the items.
FEWEST_NEW = 5


@cache
def _chapter(file: str | Path = EXAMPLE, pseudonyms: bool = False) -> dict[str, Any]:
    """What the chapter's cells make of a file, for a demo that is shown without them."""
    survey = rh.read_ratings(file)
    survey = survey.with_pseudonyms() if pseudonyms else survey
    everything: rh.Ratings = survey
    library = everything
    with suppress(ValueError):  # nobody is there to state a scale, or to say what the items are
        joined = rh.join_movielens(survey) if len(survey) < STANDS_ALONE else None
        if joined and (joined.matches["status"] == "matched").mean() > (len(survey.users) > 1) / 2:
            everything, library = joined, rh.movielens()
    people = who_is_in(everything)
    return {
        "crowd": (survey, list(survey.users)) if len(survey.users) >= 4 else (everything, people),
        "lists": (rh.Recommender().fit(library), everything, people),
    }


def overview_figure(ratings: Any) -> Figure:
    charts = []
    for values, xlabel, ylabel in [
        (ratings.values, "Rating", "Ratings"),
        (ratings.user_counts(), "Ratings given", "People"),
        (ratings.item_counts(), "Ratings received", "Items"),
    ][: 3 if len(ratings.users) > 1 else 1]:
        middles, counts = np.unique(values, return_counts=True)
        if many := len(middles) > 25:
            counts, edges = np.histogram(values, 25)
            middles = (edges[:-1] + edges[1:]) / 2
        # A few huge counts would flatten the rest, so there each step is ten times the last.
        heights = np.log10(np.maximum(10 * counts, 1)) if many else counts
        half = 0.4 * (np.diff(middles).min() if len(middles) > 1 else 1)
        spans = (middles[0] - 2 * half, middles[-1] + 2 * half), (0, 1.05 * heights.max())
        xs, ys = ([n for n in panels.round_numbers(a, b, 6) if n % 1 == 0] for a, b in spans)
        yticks = {n: f"{10 ** (n - 1):,.0f}" for n in ys if n} if many else ys
        charts.append(panels.chart(*spans, xlabel, ylabel, "", xs or None, yticks, height=17))
        for middle, height in zip(middles, heights, strict=True):
            charts[-1].box((middle - half, middle + half), (0, height), PURPLE)
    return Figure(
        "How the ratings are spread",
        "Histograms of the ratings, of the number that each person gave, and of the number "
        "that each item got.",
        charts,
    )


def marks_figure(marks: Any) -> Any:
    """What `against_popularity` found. With too few ratings, that is only its verdict."""
    if marks.table.empty:
        return marks
    names, (scores, lows, highs) = list(marks.table.index), marks.table.to_numpy().T
    bars = panels.rows(names, (0, 1.3 * scores.max() or 1), "NDCG")
    bars.bars(scores, [PURPLE, LILAC, LILAC], [f"{score:.2f}" for score in scores])
    low, high = min(*lows[1:], 0), max(*highs[1:], 0.01)
    span = low - 0.25 * (high - low), high + 0.25 * (high - low)
    ticks = panels.round_numbers(*span, 5)
    leads = panels.rows(names, span, "Our lead, with its 95% interval", xticks=ticks)
    for row in 1, 2:
        lead = scores[0] - scores[row], row
        leads.line([(lows[row], row), (highs[row], row)], PURPLE, 3)
        leads.dots(lead, PURPLE)
        leads.label(lead, f"{lows[row]:z.2f} to {highs[row]:z.2f}", INK, (0, 1))
    return Figure(
        marks.verdict.rstrip("."),
        "Bars of NDCG for our lists, the popular list and a random order. Beside them, "
        "intervals for our lead over those two.",
        [bars, leads],
    )


def _places(crowd: Any = None, people: Sequence[Hashable] = (), **source: Any) -> Any:
    """The users of the ratings `crowd` in three dimensions. Any of `people` can be picked out."""
    crowd, people = _chapter(**source)["crowd"] if crowd is None else (crowd, people)
    ours = set(getattr(crowd, "added", crowd.users))
    # Among MovieLens' users, only our films count, or a few who rated thousands would fill the map.
    our_items = crowd.item_at[crowd.users.isin(ours)[crowd.user_at]]
    model = rh.TruncatedSVD(factors=3).fit(crowd.subset(np.isin(crowd.item_at, our_items)))
    factors = model.user_factors
    twins = rh.taste_twins(crowd, (list(people) or crowd.users.tolist())[:MOST_POINTS])
    xyz = np.pad(factors, [(0, 0), (0, 3 - factors.shape[1])])
    names = {user: str(user) if user in ours else f"MovieLens user {user}" for user in crowd.users}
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
        subject = "You agree" if person == "you" else f"{person} agrees"
        words = f"{subject} most with {most}, and least with {least}."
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
    """Takes the recommender, the ratings and the people; or works them out."""
    recommender, ratings, people = given or _chapter(**source)["lists"]
    labels, catalog = {str(person): person for person in people}, ratings.catalog
    popular = rh.Popularity().fit(recommender.trained_on)

    def for_one(name: str, personal: bool) -> dict[str, Any]:
        model, theirs = recommender if personal else popular, ratings.of_user(labels[name])
        best = rh.explained_lists(model, [labels[name]], ratings=ratings)
        genres = catalog.table["genres"][best["item"]].str.replace("|", ", ", regex=False)
        reasons = best["reason"] if personal else [counted(int(n), "rating") for n in best["score"]]
        return {
            "items": best["item"].tolist(),
            "cards": [(*card, "") for card in zip(best["title"], genres, reasons, strict=True)],
            "count": len(theirs),
            "favorites": catalog.names[theirs["item"][:3]].tolist(),
        }

    return {"people": list(labels), "lists": OnDemand(for_one)}


@prepared_by(_lists)
def lists_demo(data: dict[str, Any]) -> Demo:
    people = data["people"]

    def draw(person: str, personal: bool) -> Frame:
        best = data["lists"][person, personal]
        title = f"For {shortened(person, 40)}" if personal else "The most rated"
        chart = panels.cards(best["cards"] or [("Nothing", "", "", "")], title)
        words = f"From {counted(best['count'], 'rating')} by {person}."
        lines = [f"{words} Rated highest: {'; '.join(best['favorites'])}."]
        if not best["items"]:
            lines += ["Every item is rated, so nothing is left to recommend."]
        elif len(best["items"]) < 10:
            left = counted(len(best["items"]), "item")
            lines += [f"That leaves {left} unrated. The end of so short a list is just leftovers."]
        return Frame([chart], *lines, items=best["items"])

    return Demo(
        "A top ten for each person, with reasons",
        "One person's recommendations, as cards with a title, genres and the main reason.",
        draw,
        {"Merely popular": {"personal": False}},
        person=Choice("Person", people, people[0]),
        personal=Choice("List", {"Their own": True, "The most rated": False}, True),
    )


def _groups(*given: Any, **source: Any) -> dict[str, Any]:
    """Takes the rating model, the recommender and the people; or works them out."""
    if not given:
        recommender, ratings, people = _chapter(**source)["lists"]
        given = rh.choose_model(ratings, people).model, recommender, people
    model, recommender, people = given
    labels, ratings = {str(person): person for person in people}, model.trained_on

    def for_several(rule: str, *names: str) -> tuple[dict[str, list[Any]], bool]:
        group = [labels[name] for name in names]
        best = rh.for_group(model, group, rule=rule, shortlist=recommender, each=True)
        if again := len(best) < FEWEST_NEW:
            best = rh.for_group(model, group, rule=rule, again=True, each=True)
        return {column: best[column].tolist() for column in best.columns}, again

    span = getattr(ratings, "own_scale", ratings.scale)
    return {"people": list(labels), "span": span, "shared": OnDemand(for_several)}


@prepared_by(_groups)
def group_demo(data: dict[str, Any]) -> Demo:
    people, (low, high) = data["people"], data["span"]

    def draw(rule: str, **members: str) -> Frame:
        names = sorted(set(members.values()))
        best, again = data["shared"][rule, *names]
        columns = [*(f"for {name}" for name in names), "mean", "lowest"]
        table = np.clip([best[column] for column in columns], low, high).T
        titles = [shortened(title, 32) for title in best["title"]]
        headings = [*(shortened(name, 7) for name in names), "Mean", "Lowest"]
        chart = panels.table(titles, headings, "Predicted ratings, with the lowest boxed")
        # The shading runs from the lowest number shown to the highest, or it would all look alike.
        shades = (table - table.min()) / (np.ptp(table) or 1)
        for (y, x), rating in np.ndenumerate(table):
            color = SAND if columns[x] == rule else LILAC if x < len(names) else PALE
            shade = round(shades[y, x], 2) if x < len(names) else 0.7
            chart.box((x - 0.5, x + 0.5), (y - 0.5, y + 0.5), color, shade, f"{rating:z.1f}")
        for row, ratings in enumerate(table):
            chart.outline(row, int(ratings[: len(names)].argmin()))
        words = f"New to {', '.join(names)}, and ranked by the {rule} prediction."
        if again:
            words = (
                f"Little is new to {', '.join(names)}, so every item is ranked by the {rule}, "
                "with real ratings in place of predictions where there are any."
            )
        return Frame([chart], words, best=best)

    return Demo(
        "One choice for three people",
        "A table of the ten best items for three people: each person's predicted rating, the mean "
        "and the lowest.",
        draw,
        {"Nobody miserable": {"rule": "lowest"}},
        **{
            key: Choice(f"{key.title()} person", people, people[n % len(people)])
            for n, key in enumerate(["first", "second", "third"])
        },
        rule=Choice("Rank by", {"The mean": "mean", "The lowest": "lowest"}, "mean"),
    )
