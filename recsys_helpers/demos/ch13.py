"""Pictures for chapter 13: sampling and blending."""

from functools import cache

import numpy as np

import recsys_helpers as rh
from recsys_helpers.demos.toolkit import marks
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.controls import Choice, Slider
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, LILAC, PURPLE

USER = 20
# A film with many training ratings, and one with very few.
FILMS = {"Jurassic Park": 480, "3 Idiots": 73881}


@cache
def _bayesian() -> rh.BayesianFactors:
    return rh.BayesianFactors(factors=16, samples=60, seed=0).fit(rh.movielens_split()[0])


def samples_demo() -> Demo:
    canvas = Canvas(
        "What averaging does to noisy samples",
        "Error falls as samples are averaged. Beside it, the samples' predictions of one rating.",
        widths=(1.2, 1),
    )
    curve, spread = canvas.axes
    train, validation, _ = rh.movielens_split()
    draws, cells = _bayesian().draws, (validation.user_at, validation.item_at)
    guesses = np.cumsum([draw.scores_at(*cells) for draw in draws], axis=0)
    errors = [
        rh.rmse(validation.values, (total / n).clip(*train.scale))
        for n, total in enumerate(guesses, 1)
    ]
    marks.chart(curve, (0, 61), (0.84, 1), "Samples averaged", "RMSE on validation ratings")
    marks.level(
        curve,
        rh.evaluate(rh.models_before(13)["ALS factors"].fit(train), validation)["rmse"],
        "ALS",
        (-1, 1),
    )
    curve.plot(range(1, 61), errors, color=GRAY)
    marks.chart(spread, (0.5, 7), (0, 16), f"Score for user {USER}, unclipped", "Samples")
    opinions = {
        item: np.array([draw.explain(USER, item).score for draw in draws])
        for item in FILMS.values()
    }

    def draw(count: int, film: int) -> Reading:
        marks.dot(curve, (count, errors[count - 1]), PURPLE, 12)
        said = opinions[film][:count]
        edges = np.arange(0.5, 7.01, 0.125)
        spread.stairs(np.histogram(said.clip(0.5, 7), edges)[0], edges, fill=True, color=LILAC)
        marks.line(spread, [(said.mean(), 0), (said.mean(), 14)], INK, linewidth=1.5)
        marks.label(spread, (said.mean(), 14), "average", toward=(0, 1))
        ratings = train.item_counts()[train.catalog.position(film)]
        return Reading(
            f"Averaging {count}: RMSE {errors[count - 1]:.3f}. This film has {ratings} "
            "training ratings; "
            f"the samples say {said.mean():.1f}, give or take {said.std():.1f}.",
            rmse=errors[count - 1],
            spread=said.std(),
        )

    return Demo(
        canvas,
        draw,
        {
            "One sample": {"count": 1},
            "All sixty": {"count": 60},
            "A little-known film": {"count": 60, "film": 73881},
        },
        count=Slider("Samples averaged", 1, 60, 1, 20),
        film=Choice("Film", FILMS, 480),
    )


def blend_demo() -> Demo:
    canvas = Canvas(
        "Mix four models, and try to beat the best one",
        "Bars of four models' shares in a blend, and of the blend's error beside each one's own.",
        widths=(1, 1.3),
        height=3.5,
    )
    shares, scores = canvas.axes
    train, validation, _ = rh.movielens_split()
    names = ["Bayesian factors", "ALS factors", "Item neighbors", "Content filter"]
    models = [_bayesian(), *(rh.models_before(13)[name].fit(train) for name in names[1:])]
    misses = np.array([rh.errors(model, validation) for model in models])
    alone = np.sqrt(np.mean(misses**2, axis=1))
    marks.bar_panel(shares, [*names, "Your blend"], (0, 1.3), "Share of the blend")
    shares.set_xticks([0, 0.5, 1])
    marks.bar_panel(scores, [""] * 5, (0.84, 0.97), "RMSE on validation ratings")
    for row, error in enumerate(alone):
        marks.dot(scores, (error, row), GRAY, 11)
        marks.label(scores, (error, row), f" {error:.3f}", toward=(1, 0))
    scores.axvline(alone.min(), color=GRAY, linestyle="--", linewidth=1, ymax=0.85)

    def draw(**parts: int) -> Reading:
        amounts = np.array(list(parts.values()))
        if not amounts.any():
            return Reading("Give at least one model a part.", rmse=None)
        weights = amounts / amounts.sum()
        error = rh.rmse(weights @ misses, 0)
        marks.bars(shares, weights, GOLD)
        marks.dot(scores, (error, 4), PURPLE, 13, marker="D")
        marks.label(scores, (error, 4), f"  {error:.3f}", PURPLE, (1, 0), fontweight="bold")
        terms = [
            f"{w:.2f} × {name.split()[0]}" for w, name in zip(weights, names, strict=True) if w
        ]
        return Reading(f"{' + '.join(terms)}: RMSE {error:.3f}", rmse=error, alone=alone)

    keys = ["bayesian", "als", "items", "content"]
    best = np.round(10 * rh.best_weights(misses, np.zeros(len(validation)))).astype(int).tolist()
    return Demo(
        canvas,
        draw,
        {
            "Equal parts": dict.fromkeys(keys, 5),
            "Least squares": dict(zip(keys, best, strict=True)),
        },
        **{
            key: Slider(f"{name}: parts", 0, 10, 1, part)
            for key, name, part in zip(keys, names, [5, 5, 0, 0], strict=True)
        },
    )


def posterior_figure() -> Canvas:
    canvas = Canvas(
        "A stiff parabola of loss is a narrow bell of belief",
        "Two parabolas of loss against p, for 2 ratings and for 20, beside their two bell curves.",
        widths=(1, 1),
        height=3.2,
    )
    losses, bells = canvas.axes
    marks.chart(losses, (-1, 3), (0, 8), "p", "Loss, above its lowest value")
    marks.chart(bells, (-1, 3), (0, 2), "p", "Plausibility")
    p = np.linspace(-1, 3, 401)
    for copies, color, style in [(1, GOLD, "--"), (10, PURPLE, "-")]:
        loss = copies * ((1.5 - p) ** 2 + (-1 + 0.5 * p) ** 2) + 0.75 * p**2
        belief = np.exp(-(loss - loss.min()) / (2 * 0.8**2))
        belief /= np.trapezoid(belief, p)
        losses.plot(p, loss - loss.min(), color=color, linestyle=style)
        bells.plot(p, belief, color=color, linestyle=style)
        peak = p[belief.argmax()] - 0.15, belief.max()
        marks.label(bells, peak, f"{2 * copies} ratings", color, (-1, 0.4), fontweight="bold")
    return canvas


def segment_figure() -> Canvas:
    canvas = Canvas(
        "The best blend is the point of the segment nearest to zero error",
        "Two arrows of errors, a and b. A much shorter arrow meets the segment between their tips "
        "at a right angle.",
        height=3.5,
    )
    (ax,) = canvas.axes
    marks.plane(ax, (-1.5, 3), (-1.5, 2.5), "Error on the first rating", "Error on the second")
    errors = np.array([[1, -1], [0, 2]])
    marks.line(ax, errors, GRAY, linestyle="--")
    for tip, name in zip(errors, "ab", strict=True):
        marks.arrow(ax, tip, GOLD, name)
    marks.arrow(ax, rh.best_weights(errors, [0, 0]) @ errors, PURPLE, "0.6 a + 0.4 b")
    return canvas
