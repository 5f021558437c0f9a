"""Pictures and tables for chapter 03b: damping, the number of neighbors, and shrinkage."""

from collections.abc import Mapping
from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.data.text import counted
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Frame
from recsys_helpers.demos.toolkit.marks import across
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, LILAC, PURPLE
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.averages import damped_means

DAMPINGS = [0, 1, 2, 3, 5, 10, 30, 100]
UNREPAIRED: dict[str, Any] = {"similarity": "cosine", "shrinkage": 0, "damping": 0}
METHODS: dict[str, dict[str, Any]] = {
    "Plain": {"center": "none", **UNREPAIRED},
    "Centered": {"center": "mean", **UNREPAIRED},
    "Repaired": {"center": "baseline", "shrinkage": 100, "damping": 0.2},
}
KS = [1, 2, 3, 5, 10, 20, 40, 80, 160]
MISSES = np.arange(-4.25, 4.3, 0.5)
FILMS = ["Toy Story", "The Godfather", "The Matrix", "Pretty Woman"]


def gains(errors: Mapping[str, Floats], hidden: "rh.Ratings") -> Any:
    """A row for each model's errors on `hidden`: its RMSE, and its gain over the row above.

    The range is a 95% interval for the gain, from a paired bootstrap over users.
    """
    import pandas as pd

    rows, above = {}, None
    for name, misses in errors.items():
        rmse, luck = rh.rmse(misses, 0), rh.bootstrap(misses**2, hidden.user_at) ** 0.5
        rows[name] = [f"{rmse:.3f}", "", ""]
        if above:
            low, high = rh.interval(above[1] - luck)
            rows[name][1:] = f"{above[0] - rmse:z.3f}", f"{low:z.3f} to {high:z.3f}"
        above = rmse, luck
    return pd.DataFrame(rows, ["RMSE", "gain", "range that luck allows"]).T


def _damped_films() -> dict[int, dict[str, Any]]:
    train, validation, _ = rh.movielens_split()
    mean, results = train.values.mean(), {}
    for damping in DAMPINGS:
        bias = damped_means(train.item_at, train.values - mean, len(train.items), damping)
        best = np.argsort(-bias.round(9), kind="stable")[:6]
        results[damping] = {
            "Training": rh.rmse(train.values, mean + bias[train.item_at]),
            "Validation": rh.rmse(validation.values, mean + bias[validation.item_at]),
            "names": train.catalog.names.iloc[best].tolist(),
            "biases": bias[best],
            "counts": train.item_counts()[best].tolist(),
        }
    return results


@prepared_by(_damped_films)
def damping_demo(results: dict[int, dict[str, Any]]) -> Demo:
    def draw(damping: int) -> Frame:
        now, place = results[damping], DAMPINGS.index(damping)
        curves = panels.stepped(DAMPINGS, (0.87, 1.03), "Damping, d", "RMSE")
        for name, color, side in [("Training", GRAY, -1), ("Validation", PURPLE, 1)]:
            curves.curve([results[d][name] for d in DAMPINGS[: place + 1]], color)
            curves.label((0, results[0][name]), name, color, (1, side), bold=True)
        curves.handle((place, now["Validation"]), "Place on the curve", PURPLE, damping=across)
        remarks = [counted(count, "rating") for count in now["counts"]]
        measure = "The films with the highest bias"
        chart = panels.listing(now["names"], now["biases"], remarks, measure, (0, 1.5), wide=1.1)
        bias, count = now["biases"][0], now["counts"][0]
        return Frame(
            [curves, chart],
            f"{now['names'][0]}: {bias * (count + damping):.2f} / ({count} + {damping}) "
            f"= {bias:.2f}",
            f"RMSE {now['Training']:.3f} on training ratings, "
            f"{now['Validation']:.3f} on validation ratings",
            training=now["Training"],
            validation=now["Validation"],
            biases=now["biases"],
        )

    return Demo(
        "How much should we damp the films' biases?",
        "Error on training and on validation ratings against the damping, beside a list of the "
        "six films with the highest bias.",
        draw,
        {"None": {"damping": 0}, "A little": {"damping": 3}, "A lot": {"damping": 100}},
        damping=Steps("Damping, d", DAMPINGS, 1),
    )


def _neighbor_misses() -> dict[str, Any]:
    train, validation, _ = rh.movielens_split()
    results = {}
    for method, settings in METHODS.items():
        for k in KS:
            miss = rh.errors(rh.UserNeighbors(k, **settings).fit(train), validation).round(9)
            percents = 100 * np.histogram(miss, MISSES)[0] / len(miss)
            results[method, k] = rh.rmse(miss, 0), percents, np.mean(np.abs(miss) >= 2)
    guessing = rh.rmse(validation.values, train.values.mean())
    baseline = rh.evaluate(rh.Baseline(damping=3).fit(train), validation)["rmse"]
    return {"results": results, "guessing": guessing, "baseline": float(baseline)}


@prepared_by(_neighbor_misses)
def neighbors_demo(data: dict[str, Any]) -> Demo:
    colors = dict(zip(METHODS, [INK, GOLD, PURPLE], strict=True))

    def draw(k: int, method: str) -> Frame:
        labels, place = ("Neighbors, k", "RMSE on validation ratings"), KS.index(k)
        curves = panels.stepped(KS, (0.82, 1.36), *labels, wide=1.5, height=22)
        curves.x = (-0.3, len(KS) + 1)  # room for the names, beyond the ends of the curves
        curves.level(data["guessing"], "always the mean", (-1, 1))
        curves.level(data["baseline"], "baseline", (1, -1))
        for name, color in colors.items():
            errors = [data["results"][name, each][0] for each in KS[: place + 1]]
            curves.curve(errors, color)
            side = (1, -0.6 if name == "Repaired" else 0)
            curves.label((place + 0.2, errors[-1]), name, color, side, bold=True)
        error, percents, badly = data["results"][method, k]
        curves.handle((place, error), "Place on the curve", colors[method], k=across)
        labels = "True rating − prediction", "Percent of ratings"
        misses = panels.chart((-4.25, 4.25), (0, 30), *labels, height=17)
        misses.histogram(percents, MISSES, LILAC)
        return Frame(
            [curves, misses],
            f"{method}, k = {k}: RMSE {error:.3f}, and {badly:.1%} of the ratings are missed by "
            "2 stars or more.",
            rmse=error,
        )

    return Demo(
        "How many neighbors should we ask?",
        "Error on hidden ratings against the number of neighbors, for three methods. "
        "A histogram shows the current method's misses.",
        draw,
        {
            "One neighbor": {"k": 1},
            "Forty neighbors": {"k": 40},
            "Repaired": {"method": "Repaired"},
        },
        k=Steps("Neighbors, k", KS, 5),
        method=Choice("Method", list(METHODS), "Centered"),
    )


def _likenesses() -> dict[str, dict[str, Any]]:
    """For each of a few films: every film with a positive cosine, and the viewers they share."""
    train = rh.movielens_split()[0]
    model = rh.ItemNeighbors(similarity="deviations", center="baseline", shrinkage=0).fit(train)
    rated, results = train.to_sparse(np.ones(len(train))), {}
    for film in FILMS:
        alike = model.similar_items(film, n=len(train.items)).query("similarity > 0")
        alike = alike.sort_values("item")
        viewers = train.to_table([film])[film].notna().to_numpy(dtype=float)
        results[film] = {
            "names": train.catalog.names[alike["item"]].tolist(),
            "cosines": alike["similarity"].to_numpy(),
            "shared": (rated.T @ viewers)[train.items.isin(alike["item"])].astype(int),
        }
    return results


def _trust(shared: Any, shrinkage: float) -> Any:
    return (shared - 1) / (shared - 1 + shrinkage) if shrinkage else np.ones(len(shared))


@prepared_by(_likenesses)
def shrinkage_demo(results: dict[str, dict[str, Any]]) -> Demo:
    def draw(shrinkage: int, film: str) -> Frame:
        names, cosines, shared = (results[film][key] for key in ("names", "cosines", "shared"))
        curve = panels.chart((-5, 150), (0, 1.05), "Shared viewers, n", "Share of the cosine kept")
        counts = np.arange(1, 151)
        curve.line(np.column_stack([counts, _trust(counts, shrinkage)]), PURPLE)
        curve.handle((shrinkage + 1, 0.5), "Half is kept", PURPLE, shrinkage=lambda x, y: x - 1)
        kept = _trust(shared, shrinkage)
        similarities = (cosines * kept).round(9)
        best = np.argsort(-similarities, kind="stable")[:6]
        remarks = [f"{shared[at]} shared" for at in best]
        nearest, top = [names[at] for at in best], best[0]
        listing = panels.listing(
            nearest, similarities[best], remarks, f"Most like {film}", (0, 1), wide=1.1
        )
        return Frame(
            [curve, listing],
            f"{names[top]}: cosine {cosines[top]:.2f} × share kept {kept[top]:.2f} "
            f"= {similarities[top]:.2f}",
            f"Films with a perfect similarity: {(similarities > 0.999).sum():,}",
            similarities=similarities[best],
        )

    return Demo(
        "Which films are most alike, going by their ratings?",
        "A rising curve shows how much of a cosine is kept for each number of shared viewers. "
        "Beside it are the six films most similar to a chosen one.",
        draw,
        {"No shrinkage": {"shrinkage": 0}, "A little": {"shrinkage": 5}},
        shrinkage=Slider("Shrinkage", 0, 100, 5, 100),
        film=Choice("Film", FILMS, FILMS[0]),
    )
