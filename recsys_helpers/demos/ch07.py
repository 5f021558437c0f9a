"""Pictures for chapter 07: the SVD as a recommender."""

import copy
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

import recsys_helpers as rh
from recsys_helpers.demos.toolkit import marks, tables
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.controls import Choice, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, LILAC, PALE, PURPLE

RANKS = [1, 2, 5, 15, 30, 60]


def rebuild_demo() -> Demo:
    canvas = Canvas(
        "A few strong layers rebuild most of the table",
        "The table of likes, its reconstruction from k layers, and the five singular values.",
        widths=(1, 1.45, 1.15),
        height=4.2,
    )
    original, rebuilt, spectrum = canvas.axes
    A = rh.likes_table().to_numpy()
    sigma = rh.svd(A)[1]
    for ax, title in [(original, "The likes"), (rebuilt, "Rebuilt from k layers")]:
        tables.table_panel(ax, range(10), range(5), title)
        ax.set_xlabel("Movie")
    original.set_ylabel("User")
    tables.cells(original, A, (0, 1.2), ".0f")
    marks.bar_panel(spectrum, ["σ₁", "σ₂", "σ₃", "σ₄", "σ₅"], (0, 5.8), "Size", "Layers kept")

    def draw(k: int) -> Reading:
        approximation = rh.low_rank(A, k)
        tables.cells(rebuilt, approximation, (0, 1.2))
        wrong = np.argwhere((approximation > 0.5) != A)
        for row, column in wrong:
            tables.outline_cell(rebuilt, row, column)
        marks.bars(spectrum, sigma, [PURPLE] * k + [PALE] * (5 - k))
        kept = np.sum(sigma[:k] ** 2) / np.sum(sigma**2)
        error = np.linalg.norm(A - approximation) / np.linalg.norm(A)
        return Reading(
            f"Kept: {np.sum(sigma[:k] ** 2):.2f} / {np.sum(sigma**2):.0f} = {kept:.1%} of Σσ². "
            f"Relative error: {error:.1%}.",
            f"Cells that would round to the wrong answer (boxed): {len(wrong)} of 50.",
            kept=kept,
            wrong=len(wrong),
        )

    presets = {"Three layers": {"k": 3}, "All five": {"k": 5}}
    return Demo(canvas, draw, presets, k=Slider("Layers kept, k", 1, 5, 1, 1))


def scores_demo() -> Demo:
    canvas = Canvas(
        "Scores depend on how many factors are kept, and on their weights",
        "A table of each movie's factors, beside bars of its dot product with the liked movie.",
        widths=(1.2, 1),
        height=3.5,
    )
    factors, scores = canvas.axes
    _, sigma, Vt = rh.svd(rh.likes_table())
    movies = [f"Movie {n}" for n in range(5)]
    tables.table_panel(factors, movies, range(1, 6), "Each movie's vector")
    factors.set_xlabel("Factor")
    marks.bar_panel(scores, movies, (-0.5, 1.4), "Dot product with the liked movie", "Scores")

    scores.set_xticks([0])  # the bars are scaled to fit, and each carries its number

    def draw(liked: int, k: int, weighted: bool) -> Reading:
        vectors = (Vt.T * (sigma if weighted else 1))[:, :k]
        tables.cells(factors, vectors, (-2.4, 2.4) if weighted else (-1, 1), "z.2f")
        dots = (vectors @ vectors[liked]).round(9)
        colors = [GRAY if movie == liked else PURPLE for movie in range(5)]
        marks.bars(scores, dots / dots.max(), colors, [f"{dot:z.2f}" for dot in dots])
        order = [int(m) for m in np.argsort(-dots, kind="stable") if m != liked]
        verdict = f"Best first: movies {order}."
        if not dots[order].any():
            verdict = "Every other movie scores 0: there is nothing to recommend."
        return Reading(f"You liked movie {liked}. {verdict}", dots=dots, order=order)

    return Demo(
        canvas,
        draw,
        {"All five, unweighted": {"k": 5}, "All five, weighted": {"k": 5, "weighted": True}},
        k=Slider("Factors kept, k", 1, 5, 1, 3),
        liked=Slider("The movie you liked", 0, 4, 1, 2),
        weighted=Choice("Vectors", {"Rows of V": False, "Rows of VΣ": True}, False),
    )


def spectrum_figure(sigma: ArrayLike) -> Canvas:
    canvas = Canvas(
        "Real ratings have a few strong layers and a long tail of weak ones",
        "Bars of the largest singular values of MovieLens, falling quickly and then slowly.",
        height=3.1,
    )
    (ax,) = canvas.axes
    values = np.asarray(sigma)
    ax.bar(np.arange(1, len(values) + 1), values, color=LILAC)
    marks.chart(ax, (0, len(values) + 1), (0, 1.08 * values[0]), "Layer", "Singular value σ")
    return canvas


@cache
def _all_layers(fill: float | str) -> rh.TruncatedSVD:
    return rh.TruncatedSVD(max(RANKS), fill).fit(rh.movielens_split()[0])


@cache
def _errors(fill: float | str, k: int) -> tuple[float, float]:
    train, validation, _ = rh.movielens_split()
    model = copy.copy(_all_layers(fill))  # a smaller SVD is the first layers of a larger one
    model.user_factors = model.user_factors[:, :k].copy()
    model.item_factors = model.item_factors[:, :k].copy()
    return rh.evaluate(model, train)["rmse"], rh.evaluate(model, validation)["rmse"]


def fill_demo() -> Demo:
    canvas = Canvas(
        "The SVD believes whatever you write in the blanks",
        "Error against the number of layers, on known and on hidden ratings, for a chosen way of "
        "filling the blanks, with a close-up of the hidden error.",
        widths=(1.7, 1),
    )
    ax, close_up = canvas.axes
    marks.chart(close_up, (0, 1), (-0.1, 3), "Layers kept, k", "Percent above its best")
    close_up.set_title("Hidden error, close up")
    marks.stepped_axis(close_up, RANKS)
    train, validation, _ = rh.movielens_split()
    marks.chart(ax, (0, 1), (0.3, 3.4), "Layers kept, k", "RMSE")
    ax.set_yscale("log")
    ax.set_yticks([0.4, 0.6, 0.8, 1, 1.5, 2, 3], ["0.4", "0.6", "0.8", "1", "1.5", "2", "3"])
    ax.minorticks_off()
    marks.stepped_axis(ax, RANKS)
    ax.set_xlim(-1.4, len(RANKS) + 0.3)
    baseline = rh.evaluate(rh.Baseline(damping=3).fit(train), validation)["rmse"]
    marks.level(ax, baseline, "baseline")

    def draw(fill: float | str, k: int) -> Reading:
        curves = np.array([_errors(fill, rank) for rank in RANKS]).T
        for curve, name, color in zip(curves, ["known", "hidden"], [GOLD, PURPLE], strict=True):
            ax.plot(curve, color=color, marker=".")
            marks.label(
                ax,
                (len(RANKS) - 1, curve[-1]),
                f" {name}",
                color,
                (1, 0),
                weight="bold",
                **marks.backed(),
            )
            marks.dot(ax, (RANKS.index(k), curve[RANKS.index(k)]), color, 12)
        excess = 100 * (curves[1] / curves[1].min() - 1)
        close_up.plot(excess, color=PURPLE, marker=".")
        marks.dot(close_up, (RANKS.index(k), excess[RANKS.index(k)]), PURPLE, 12)
        known, hidden = _errors(fill, k)
        return Reading(
            f"Blanks filled with {fill}, k = {k}: RMSE {known:.3f} on known ratings and "
            f"{hidden:.3f} on hidden ones. The baseline alone has {baseline:.3f}.",
            known=known,
            hidden=hidden,
        )

    return Demo(
        canvas,
        draw,
        {"A middling 3.5": {"fill": 3.5}, "The baseline": {"fill": "baseline"}},
        fill=Steps("Fill each blank with", [0, 1, 2, 3, 3.5, 4, 5, "baseline"], 0),
        k=Steps("Layers kept, k", RANKS, 15),
    )
