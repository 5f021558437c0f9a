"""Pictures for chapter 07: the SVD as a recommender."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import recsys_helpers as rh
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.marks import Panel, across, upward
from recsys_helpers.demos.toolkit.prepared import OnDemand, prepared_by
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, LILAC, PALE, PURPLE
from recsys_helpers.formulas.arrays import Floats

RANKS = [1, 2, 5, 15, 30, 60]
MOVIES = [f"Movie {n}" for n in range(5)]


def likes() -> Floats:
    return np.array(rh.likes_table(), dtype=float)


def likes_panel(table: Floats, title: str, form: str, **more: Any) -> Panel:
    panel = panels.table(range(10), range(5), title, xlabel="Movie", **more)
    panel.cells(table, 1.2, form)
    return panel


@prepared_by(likes)
def rebuild_demo(A: Floats) -> Demo:
    sigma = rh.svd(A)[1]

    def draw(k: int) -> Frame:
        approximation = rh.low_rank(A, k)
        original = likes_panel(A, "The likes", ".0f", ylabel="User")
        rebuilt = likes_panel(approximation, "Rebuilt from k layers", "z.1f", wide=1.25)
        wrong = np.argwhere((approximation > 0.5) != A)
        for row, column in wrong:
            rebuilt.outline(row, column)
        spectrum = panels.rows(["σ₁", "σ₂", "σ₃", "σ₄", "σ₅"], (0, 6.2), "Size", "Layers kept")
        spectrum.bars(sigma, [PURPLE] * k + [PALE] * (5 - k))
        spectrum.level(k - 0.5)
        spectrum.handle((3.6, k - 0.5), "The cut", INK, k=lambda x, y: y + 0.5)
        kept = np.sum(sigma[:k] ** 2) / np.sum(sigma**2)
        error = np.linalg.norm(A - approximation) / np.linalg.norm(A)
        return Frame(
            [original, rebuilt, spectrum],
            f"Kept: {np.sum(sigma[:k] ** 2):.2f} / {np.sum(sigma**2):.0f} = {kept:.1%} of Σσ². "
            f"Relative error: {error:.1%}.",
            f"Cells that would round to the wrong answer (boxed): {len(wrong)} of 50.",
            kept=kept,
            wrong=len(wrong),
        )

    return Demo(
        "Rebuilding the table from its strongest layers",
        "The table of likes, its reconstruction from k layers, and the five singular values.",
        draw,
        {"Two layers": {"k": 2}, "All five": {"k": 5}},
        k=Slider("Layers kept, k", 1, 5, 1, 1),
    )


@prepared_by(likes)
def scores_demo(A: Floats) -> Demo:
    _, sigma, Vt = rh.svd(A)

    def draw(liked: int, k: int, weighted: bool) -> Frame:
        vectors = (Vt.T * (sigma if weighted else 1))[:, :k]
        title = "Each movie's vector"
        factors = panels.table(MOVIES, range(1, 6), title, xlabel="Factor", wide=1.3, height=19)
        factors.cells(vectors, 2.4 if weighted else 1, "z.2f")
        factors.upright(k - 0.5)
        factors.handle((k - 0.5, 1.5), "The cut", INK, k=lambda x, y: x + 0.5)
        dots = (vectors @ vectors[liked]).round(9)
        # The bars are scaled to fit, and each carries its number.
        scores = panels.rows(MOVIES, (-0.7, 1.5), "Dot product with the liked movie", "Scores", [0])
        colors = [GRAY if movie == liked else PURPLE for movie in range(5)]
        scores.bars(dots / dots.max(), colors, [f"{dot:z.2f}" for dot in dots])
        scores.label((-0.15, liked), "liked", GRAY, (-1, 0))
        scores.handle((-0.15, liked), "The liked movie", GRAY, liked=upward)
        order = [int(m) for m in np.argsort(-dots, kind="stable") if m != liked]
        verdict = f"Best first: movies {order}."
        if not dots[order].any():
            verdict = "Every other movie scores 0: there is nothing to recommend."
        return Frame(
            [factors, scores], f"You liked movie {liked}. {verdict}", dots=dots, order=order
        )

    return Demo(
        "Scores from the factors that are kept",
        "A table of each movie's factors, beside bars of its dot product with the liked movie.",
        draw,
        {"All five": {"k": 5}, "Weighted": {"weighted": True}},
        k=Slider("Factors kept, k", 1, 5, 1, 3),
        liked=Slider("The movie you liked", 0, 4, 1, 2),
        weighted=Choice("Vectors", {"Rows of V": False, "Rows of VΣ": True}, False),
    )


def spectrum_figure(sigma: ArrayLike) -> Figure:
    values = np.asarray(sigma)
    spans = (0, len(values) + 1), (0, 1.08 * values[0])
    chart = panels.chart(*spans, "Layer", "Singular value σ", height=18)
    for layer, value in enumerate(values, 1):
        chart.box((layer - 0.4, layer + 0.4), (0, value), LILAC)
    return Figure(
        "Real ratings have a few strong layers and a long tail of weak ones",
        "Bars of the largest singular values of MovieLens, falling quickly and then slowly.",
        [chart],
    )


def _fill_errors() -> tuple[OnDemand, float]:
    """For each fill, the errors on known and on hidden ratings at each rank; and the baseline's."""
    train, validation, _ = rh.movielens_split()

    def errors(fill: float | str) -> Floats:
        model, found = rh.TruncatedSVD(max(RANKS), fill).fit(train), []
        for k in reversed(RANKS):  # a smaller SVD is the first layers of a larger one
            model.user_factors = model.user_factors[:, :k].copy()
            model.item_factors = model.item_factors[:, :k].copy()
            found.append([rh.evaluate(model, part)["rmse"] for part in (train, validation)])
        return np.array(found[::-1]).T

    return OnDemand(errors), rh.evaluate(rh.Baseline(damping=3).fit(train), validation)["rmse"]


@prepared_by(_fill_errors)
def fill_demo(data: tuple[dict[Any, Floats], float]) -> Demo:
    errors, baseline = data
    ticks = {np.log(rmse): f"{rmse:g}" for rmse in [0.4, 0.6, 0.8, 1, 1.5, 2, 3]}

    def draw(fill: float | str, k: int) -> Frame:
        at, span = RANKS.index(k), (np.log(0.3), np.log(4))
        both = panels.stepped(RANKS, span, "Layers kept, k", "RMSE", yticks=ticks, wide=1.5)
        both.level(np.log(baseline), "baseline", (1, 1 if fill == "baseline" else -1))
        for curve, name, color, side in zip(
            np.log(errors[fill]), ["known", "hidden"], [GOLD, PURPLE], [-1, 1], strict=True
        ):
            both.curve(curve, color)
            both.dots((at, curve[at]), color, 10)
            both.label((len(RANKS) - 1, curve[-1]), name, color, (-0.3, side), bold=True)
        known, hidden = errors[fill][:, at]
        both.handle((at, np.log(hidden)), "Place on the curve", PURPLE, k=across)
        labels = "Layers kept, k", "Percent above its best", "Hidden error, close up"
        close_up = panels.stepped(RANKS, (-0.1, 3), *labels, height=22)
        excess = 100 * (errors[fill][1] / errors[fill][1].min() - 1)
        close_up.curve(excess, PURPLE)
        close_up.dots((at, excess[at]), PURPLE, 12)
        return Frame(
            [both, close_up],
            f"Blanks filled with {fill}, k = {k}: RMSE {known:.3f} on known ratings and "
            f"{hidden:.3f} on hidden ones. The baseline alone has {baseline:.3f}.",
            known=known,
            hidden=hidden,
        )

    return Demo(
        "What goes in the blanks, and how many layers are kept",
        "Error against the number of layers, on known and on hidden ratings, for a chosen way of "
        "filling the blanks, with a close-up of the hidden error.",
        draw,
        {"A middling 3.5": {"fill": 3.5}, "The baseline": {"fill": "baseline"}},
        fill=Steps("Fill each blank with", [0, 1, 2, 3, 3.5, 4, 5, "baseline"], 0),
        k=Steps("Layers kept, k", RANKS, 15),
    )
