"""Pictures for chapter 10b: chance."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import recsys_helpers as rh
from recsys_helpers.data.text import counted
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Hidden, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.marks import Panel, across, upward
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import FAINT, GOLD, GRAY, INK, LILAC, PALE, PURPLE, SAND
from recsys_helpers.formulas.arrays import Floats

STARS = np.arange(1, 11) / 2
SLIPS = [f"slips_{n}" for n in range(len(STARS))]
MOST_SLIPS = 40
# The mean of all ratings, and how far one rating typically strays from its film's quality.
MEAN, NOISE = 3.54, 0.9


def _bell(xs: Floats, center: float, spread: float) -> Floats:
    """Points of a bell curve whose peak has height 1."""
    return np.column_stack([xs, np.exp(-((xs - center) ** 2) / (2 * spread**2))])


def _beneath(curve: Floats) -> Floats:
    return np.vstack([(curve[0, 0], 0), curve, (curve[-1, 0], 0)])


def _titanic() -> list[int]:
    ratings = rh.movielens_split()[0].to_table("Titanic (1997)").to_numpy()
    return [int(np.sum(ratings == stars)) for stars in STARS]


@prepared_by(_titanic)
def sample_demo(titanic: list[int]) -> Demo:
    def draw(n: int, **slips: int) -> Frame:
        counts = np.array([slips[name] for name in SLIPS])
        more: dict[str, Any] = {"xticks": range(1, 6), "height": 20}
        hat = panels.chart((0.1, 5.4), (-2, MOST_SLIPS + 2), "Rating", "Slips", "The hat", **more)
        for name, stars, count in zip(SLIPS, STARS, counts, strict=True):
            hat.box((stars - 0.2, stars + 0.2), (0, count), SAND)
            hat.handle((stars, count), f"Slips marked {stars:g}", GOLD, **{name: upward})
        labels = "Mean of the sample", "How often", f"Samples of {counted(n, 'slip')}"
        means = panels.chart((0.1, 5.4), (0, 1.2), *labels, yticks=[], **more)
        if not counts.any():
            return Frame([hat, means], "The hat is empty. Drag a bar up.", counts=counts)
        # Only totals that are `gap` half stars apart can occur, so only those get a bar.
        present = np.flatnonzero(counts)
        gap, chances = np.gcd.reduce(present - present[0]) or 1, np.ones(1)
        for _ in range(n):  # the chance of each total, after one more slip
            chances = np.convolve(chances, counts[present[0] :: gap] / counts.sum())
        values = STARS[present[0]] + gap * np.arange(len(chances)) / (2 * n)
        center = chances @ values
        spread = np.sqrt(chances @ (values - center) ** 2)
        edges = np.add.outer(values, min(gap / (4 * n), 0.2) * np.array([-1, 1])).ravel()
        means.histogram(np.kron(chances / chances.max(), [1, 0])[:-1], edges, LILAC)
        means.line([(center - spread, 1.07), (center + spread, 1.07)], PURPLE, 3)
        means.label((center, 1.07), f"± {spread:.2f}", PURPLE, (0, 1), bold=True)
        return Frame(
            [hat, means],
            f"The hat: {counted(counts.sum(), 'slip')}, mean {center:.2f}, "
            f"standard deviation {np.repeat(STARS, counts).std():.2f}.",
            f"The means of all possible samples of {n}: standard deviation {spread:.2f}.",
            counts=counts,
            center=center,
            spread=spread,
        )

    return Demo(
        "A hat of ratings, and the means of samples from it",
        "A bar chart of the ratings in a hat, beside a histogram of the means of samples from it.",
        draw,
        {
            "Samples of 4": {"n": 4},
            "Samples of 16": {"n": 16},
            "Love it or hate it": dict(zip(SLIPS, [30, *[0] * 8, 30], strict=True)),
            "Titanic": dict(zip(SLIPS, titanic, strict=True)),
        },
        n=Steps("Size of a sample, n", [1, 2, 3, 4, 9, 16, 25, 64], 1),
        **{
            name: Hidden(f"Slips marked {stars:g}", 0, MOST_SLIPS, 1, count)
            for name, stars, count in zip(SLIPS, STARS, titanic, strict=True)
        },
    )


def bell_figure() -> Figure:
    ticks = {-2: "m − 2s", -1: "m − s", 0: "m", 1: "m + s", 2: "m + 2s"}
    chart = panels.chart((-3.6, 3.6), (0, 1.1), "x", "Height", "", ticks, [], grid="", height=16)
    for reach, color in [(2, SAND), (1, LILAC)]:
        chart.fill(_beneath(_bell(np.linspace(-reach, reach, 61), 0, 1)), color)
    chart.line(_bell(np.linspace(-3.6, 3.6, 121), 0, 1), INK)
    for x, y, share in [(0, 0.4, "68%"), (-1.4, 0.12, "13.6%"), (1.4, 0.12, "13.6%")]:
        chart.box((x - 0.4, x + 0.4), (y - 0.1, y + 0.1), INK, 0, share)
    for side in (-1, 1):
        chart.label((2.4 * side, 0.08), "2.3%", INK, (side, 1))
    return Figure(
        "About 95% of a bell lies within two standard deviations of its center",
        "A bell curve, shaded to one and to two standard deviations on each side of the center.",
        [chart],
    )


def funnel_figure(counts: ArrayLike, real: ArrayLike, shuffled: ArrayLike) -> Figure:
    """Each film's number of ratings, with its mean before and after a shuffle of all ratings."""
    ticks = {np.log10(n): str(n) for n in (1, 3, 10, 30, 100, 300)}
    ns, spread = np.geomspace(1, 300, 40), rh.movielens_split()[0].values.std()
    charts: list[Panel] = []
    for title, means in [("Shuffled: luck alone", shuffled), ("Real", real)]:
        labels = "Number of ratings", "" if charts else "Mean rating of a film", title
        chart = panels.chart((-0.08, 2.55), (0.3, 5.2), *labels, ticks, grid="", height=22)
        chart.dots(np.unique(np.column_stack([np.log10(counts), means]), axis=0), LILAC, 2.5)
        reach = 2 * spread / np.sqrt(ns)
        chart.lines([np.column_stack([np.log10(ns), MEAN + r]) for r in (reach, -reach)], INK, 1.5)
        charts.append(chart)
    charts[0].label((1.5, 2.9), "two standard errors", INK, (0.6, -1))
    charts[1].points([(np.log10(4), 5)], ["A Face in the Crowd"], PURPLE)
    charts[1].dots((np.log10(241), 4.48), PURPLE)
    charts[1].label((np.log10(241), 4.48), "Shawshank", PURPLE, (-0.5, 1))
    return Figure(
        "Luck alone takes rarely rated films to the extremes",
        "Each film's mean against its number of ratings. Shuffled, the films form a narrowing "
        "funnel. In the real data, many much-rated films lie outside that funnel.",
        charts,
    )


def bayes_demo() -> Demo:
    def draw(fives: int, prior: float, great: float, ordinary: float) -> Frame:
        labels = "Share of all films", "Chance of a five", "Colored: the first rating is a five"
        square = panels.chart((-0.03, 1.03), (-0.03, 1.12), *labels, grid="", height=22)
        for name, span, chance, color, ink in [
            ("Great", (0, prior), great, LILAC, PURPLE),
            ("Ordinary", (prior, 1), ordinary, SAND, GOLD),
        ]:
            middle, films = sum(span) / 2, 1000 * (span[1] - span[0]) * chance
            square.box(span, (0, 1), PALE)
            square.box(span, (0, chance), color, 1, f"{films:.0f}")
            square.label((middle, 1), name, ink, (0, 1), bold=True)
            grip = 0.75 * span[0] + 0.25 * span[1], chance
            square.handle(grip, f"{name} films' fives", ink, **{name.lower(): upward})
        square.line([(prior, 0), (prior, 1)], INK, 1.3)
        square.handle((prior, 0.8), "Share of great films", INK, prior=across)
        seen = np.arange(fives + 1)
        for_great, for_ordinary = prior * great**seen, (1 - prior) * ordinary**seen
        beliefs = for_great / (for_great + for_ordinary)
        labels = "Fives in a row", "Chance that it is great", "Our belief about one film"
        belief = panels.chart((-0.4, 8.4), (-0.03, 1.12), *labels, range(9), height=22)
        belief.curve(beliefs, PURPLE)
        belief.handle((fives, beliefs[-1]), "Fives seen", PURPLE, fives=across)
        top, rest = (f"{1000 * films[-1]:.3g}" for films in (for_great, for_ordinary))
        return Frame(
            [square, belief],
            f"Fives in a row: {fives}. Of 1,000 films, {top} great ones and {rest} ordinary ones "
            "begin that way.",
            f"Chance that such a film is great: {top} / ({top} + {rest}) = {beliefs[-1]:.2f}",
            belief=beliefs[-1],
        )

    return Demo(
        "What is a five worth as evidence?",
        "A square of great and ordinary films, with those that get a five colored, beside the "
        "chance that a film is great after each five.",
        draw,
        {
            "Four fives": {"fives": 4},
            "Great films are rare": {"prior": 0.02},
            "Fives mean nothing": {"great": 0.35, "ordinary": 0.35},
        },
        fives=Slider("Fives in a row", 0, 8, 1, 1),
        prior=Slider("Share of films that are great", 0.02, 0.9, 0.02, 0.2),
        great=Slider("Chance of a five, if great", 0.1, 0.7, 0.01, 0.35),
        ordinary=Slider("Chance of a five, if ordinary", 0.1, 0.7, 0.01, 0.13),
    )


def likelihood_demo() -> Demo:
    def draw(x: float, likes: int, dislikes: int) -> Frame:
        def surprise(chance: Any) -> Any:
            return -likes * np.log(chance) - dislikes * np.log(1 - chance)

        # Only the part that the reader has swept is drawn, so the peak is theirs to find.
        xs = np.linspace(0.01, x, 99)
        least = surprise(np.linspace(0.01, 0.99, 99)).min()
        label = "x, the chance of a like"
        hill = panels.chart((0, 1), (-0.05, 1.1), label, "", "The likelihood", yticks=[], height=19)
        top = 2 * max(likes + dislikes, 1)
        valley = panels.chart((0, 1), (-top / 25, top), label, "", "Minus its logarithm", height=19)
        for chart, heights, color in [
            (hill, np.exp(least - surprise(xs)), PURPLE),
            (valley, surprise(xs), GOLD),
        ]:
            chart.line(np.column_stack([xs, heights]), color)
            end = x, min(heights[-1], chart.y[1])
            chart.handle(end, f"x on {chart.title.lower()}", color, x=across)
        likelihood = x**likes * (1 - x) ** dislikes
        return Frame(
            [hill, valley],
            f"{counted(likes, 'like')} and {counted(dislikes, 'dislike')}: the likelihood of "
            f"x = {x:.2f} is {likelihood:.3g}. (Its curve is scaled to fit.)",
            f"Minus its logarithm: −{likes} ln {x:.2f} − {dislikes} ln {1 - x:.2f} "
            f"= {surprise(x):z.2f}",
            likelihood=likelihood,
            surprise=surprise(x),
        )

    return Demo(
        "Which chance explains the likes best?",
        "The likelihood of some likes and dislikes, and minus its logarithm, drawn as far as x.",
        draw,
        {
            "The whole curve": {"x": 0.99},
            "Ten times the people": {"likes": 30, "dislikes": 10},
            "Four likes, no dislike": {"likes": 4, "dislikes": 0},
        },
        x=Slider("Chance of a like, x", 0.01, 0.99, 0.01, 0.5),
        likes=Slider("Likes", 0, 30, 1, 3),
        dislikes=Slider("Dislikes", 0, 30, 1, 1),
    )


def belief_demo() -> Demo:
    xs = np.linspace(0.5, 6, 441)

    def draw(n: int, mean: float, t: float) -> Frame:
        damping = (NOISE / t) ** 2
        center, spread = (damping * MEAN + n * mean) / (damping + n), NOISE / np.sqrt(damping + n)
        labels = "The film's true quality, x", "Plausibility, scaled to fit"
        chart = panels.chart((0.5, 6), (0, 1.25), *labels, "", range(1, 6), [], height=21)
        chart.fill(_beneath(_bell(xs, center, spread)), LILAC, 0.45)
        chart.line(_bell(xs, MEAN, t), GRAY, dash="--")
        chart.line(_bell(xs, mean, NOISE / np.sqrt(n)), GOLD)
        chart.line(_bell(xs, center, spread), PURPLE, 3)
        chart.line([(center, 0), (center, 1.13)], FAINT, 1)
        chart.label((center, 1.13), "Posterior", PURPLE, (0, 1), bold=True)
        chart.label((MEAN, 1), "Prior", GRAY, (-1, 1), bold=True)
        chart.label((mean, 1.03), "Likelihood", GOLD, (1, 1), bold=True)
        chart.handle((mean, 1), "Mean of the ratings", GOLD, mean=across)
        chart.handle((MEAN - t, np.exp(-0.5)), "Width of the prior", GRAY, t=lambda x, y: MEAN - x)
        return Frame(
            [chart],
            f"d = {NOISE}² / {t:.2f}² = {damping:.2f}",
            f"Peak: ({damping:.2f} × {MEAN} + {n} × {mean:.2f}) / ({damping:.2f} + {n}) "
            f"= {center:.2f}, with a standard deviation of {spread:.2f}",
            center=center,
            spread=spread,
        )

    return Demo(
        "A belief about one film, before and after its ratings",
        "Three bell curves over a film's quality: the prior, the likelihood and the posterior.",
        draw,
        {
            "A Face in the Crowd": {"n": 4, "mean": 5},
            "Shawshank": {"n": 241, "mean": 4.48},
            "An open mind": {"t": 2},
        },
        n=Steps("Number of ratings, n", [1, 2, 3, 4, 5, 6, 8, 12, 25, 60, 241], 1),
        mean=Slider("Their mean", 0.5, 5, 0.02, 5),
        t=Slider("Width of the prior, t", 0.1, 2, 0.05, 0.5),
    )
