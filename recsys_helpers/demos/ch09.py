"""Pictures for chapter 09: gradient descent."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes

import recsys_helpers as rh
from recsys_helpers.demos.toolkit import marks, tables
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.controls import Player, Slider
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, PURPLE
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.gradient import loss

RATING = 5.0
EPOCHS = 150
# Points farther out than this are drawn as if they were here, which is already off the picture.
FAR = 1e4


def parabola_demo() -> Demo:
    canvas = Canvas(
        "Step against the slope, and the steps shrink by themselves near the bottom",
        "A point hops along the parabola (5 − p)², with the tangent drawn where it now stands.",
    )
    (ax,) = canvas.axes
    marks.chart(ax, (-1.5, 11.5), (-3, 40), "p  (q is held at 1)", "Loss (5 − p)²")
    grid, one = np.linspace(-2, 12, 141), np.ones(1)
    ax.plot(grid, loss(RATING, grid[:, np.newaxis], one), color=GRAY)

    def draw(steps: int, rate: float) -> Reading:
        p, visited = np.ones(1), [1.0]
        for _ in range(steps):
            rh.sgd_step(RATING, p, np.ones(1), rate, 0.0)  # a fresh q each time, so only p moves
            visited.append(p[0])
        path = np.column_stack([visited, loss(RATING, np.c_[visited], one)])
        marks.line(ax, path, PURPLE, linewidth=1.3, marker="o", markersize=5)
        (x, y), slope = path[-1], -2 * (RATING - p[0])
        reach = 6 / np.hypot(5, slope)
        marks.line(ax, [(x + dx, y + slope * dx) for dx in (-reach, reach)], GOLD, linewidth=3)
        marks.dot(ax, (x, y), PURPLE, 13)
        away = " Each jump lands higher, and this one is off the picture." if y > 40 else ""
        marks.note(
            ax, f"step {steps}: slope {slope:z.2f}", GOLD, (0.5, 0.97), ha="center", weight="bold"
        )
        return Reading(
            f"Now p = {x:z.3f}, and the loss is {y:.3f}.{away}",
            f"Next: p ← {x:z.3f} − {rate:.2f} × {marks.factor(slope, 3)} = {x - rate * slope:z.3f}",
            p=x,
        )

    return Demo(
        canvas,
        draw,
        {
            "One perfect jump": {"rate": 0.5, "steps": 1},
            "Overshoot": {"rate": 0.85, "steps": 6},
            "Too far": {"rate": 1.05, "steps": 4},
        },
        steps=Slider("Steps taken", 0, 12, 1, 2),
        rate=Slider("Learning rate α", 0.05, 1.1, 0.05, 0.15),
    )


def landscape_panel(ax: Axes, low: float) -> None:
    marks.plane(ax, (low, 4.5), (low, 4.5), "p", "q", "The loss: darker is higher")
    ax.grid(False)


def landscape(ax: Axes, penalty: float) -> None:
    """The contours of the loss, and the curve on which the prediction is exactly right."""
    ps, qs = np.meshgrid(*[np.linspace(*ax.get_xlim(), 71)] * 2)
    height = loss(RATING, ps[..., np.newaxis], qs[..., np.newaxis], penalty)
    levels = [0, 0.4, 2, 6, 14, 26, 50, 100, 220, 800]
    shades = [str(shade) for shade in np.linspace(1, 0.52, len(levels) - 1)]
    ax.contourf(ps, qs, height - height.min(), levels, colors=shades, zorder=0)
    floor = np.linspace(1.1, 4.5, 40)
    for sign in (1, -1):
        ax.plot(sign * floor, sign * RATING / floor, color=GOLD, linewidth=1.6)
    marks.label(ax, (1.5, 4.1), "pq = 5", GOLD, ha="left", weight="bold", **marks.backed())


def surface_demo() -> Demo:
    canvas = Canvas(
        "Too small a step crawls, too large a step bounces or explodes",
        "A path over a contour map of the loss, whose valley is the curve pq = 5. A graph "
        "shows the prediction at each step.",
        widths=(1, 1.1),
    )
    surface, history = canvas.axes
    landscape_panel(surface, -4.5)
    marks.chart(history, (-1, 41), (-6, 17), "Step", "Prediction pq")
    marks.level(history, RATING, "")
    marks.note(history, "Dashed: the rating, 5", GRAY, (0.97, 0.02))

    def draw(rate: float, steps: int, p: float, q: float, penalty: float) -> Reading:
        landscape(surface, penalty)
        path = rh.descend(RATING, p, q, rate, steps, penalty)
        points = path[["p", "q"]].to_numpy().clip(-FAR, FAR)
        marks.line(surface, points, PURPLE, linewidth=1.4, marker="o", markersize=4)
        marks.dot(surface, points[0], INK, 9, marker="s")
        marks.dot(surface, points[-1], PURPLE, 11)
        history.plot(
            path["prediction"].to_numpy().clip(-FAR, FAR), color=PURPLE, marker=".", lw=1.4
        )
        end = path.iloc[-1]
        exploded = bool(abs(end["prediction"]) > 1000)
        words = (
            f"After {steps} steps: p = {end['p']:z.3f}, q = {end['q']:z.3f}, "
            f"prediction {end['prediction']:z.3f}, loss {end['loss']:.3f}."
        )
        if exploded:
            step = int(np.argmax(path["prediction"].abs() > 1000))
            words = (
                f"Exploded: each overshoot is larger than the last. Step {step} misses by over 990."
            )
            marks.note(history, "Exploded", INK, (0.97, 0.97), fontweight="bold", fontsize=14)
        return Reading(
            f"p ← p + 2 × {rate:.2f} × (e q − {penalty:.1f} p), and likewise q, with e = 5 − pq",
            words,
            prediction=end["prediction"],
            exploded=exploded,
        )

    return Demo(
        canvas,
        draw,
        {
            "Crawl": {"rate": 0.01},
            "Bounce": {"rate": 0.15},
            "Explode": {"rate": 0.3},
            "Lopsided": {"p": 4, "q": 0.2, "rate": 0.15},
            "Stuck": {"p": 0, "q": 0},
            "Penalty": {"p": 4, "q": 0.2, "penalty": 1, "steps": 40},
        },
        rate=Slider("Learning rate α", 0.01, 0.3, 0.01, 0.05),
        steps=Slider("Steps", 0, 40, 1, 20),
        p=Slider("Start: p", -4, 4, 0.2, 1),
        q=Slider("Start: q", -4, 4, 0.2, 1),
        penalty=Slider("Penalty λ", 0, 2, 0.1, 0),
    )


@cache
def _history(factors: int) -> Floats:
    """The whole predicted table after each epoch of the chapter's loop."""
    table = rh.three_viewers().to_numpy()
    random = np.random.default_rng(0)
    P, Q = random.normal(0, 0.1, (3, factors)), random.normal(0, 0.1, (5, factors))
    known = np.argwhere(~np.isnan(table))
    tables_so_far = [P @ Q.T]
    for _ in range(EPOCHS):
        for u, i in random.permutation(known):
            rh.sgd_step(table[u, i], P[u], Q[i], 0.01, 0.0)
        tables_so_far.append(P @ Q.T)
    return np.array(tables_so_far)


def filling_demo() -> Demo:
    canvas = Canvas(
        "Fitting the known cells fills in the blank one",
        "The predicted table of the three viewers after some epochs, beside the falling error and "
        "the estimate for the blank.",
        widths=(1.45, 1),
        height=3.5,
    )
    grid, curves = canvas.axes
    table = rh.three_viewers()
    tables.table_panel(
        grid, list(table.index), tables.SHORT_FILMS, "Prediction, with the true rating beneath"
    )
    marks.chart(curves, (-3, EPOCHS + 3), (-0.2, 5), "Epoch", "Stars")
    marks.note(curves, "Ananya's Pathaan", PURPLE, (0.97, 0.99), fontweight="bold")
    marks.note(curves, "RMSE on known cells", GOLD, (0.97, 0.24), fontweight="bold")
    truth = table.to_numpy()

    def draw(epoch: int, factors: int) -> Reading:
        history = _history(factors)[: epoch + 1]
        errors = np.sqrt(np.nanmean((history - truth) ** 2, axis=(1, 2)))
        tables.cells(grid, history[-1], (0, 5), "z.2f", 13)
        tables.numbers(grid, truth, "g", 9.5, below=0.3)
        tables.outline_cell(grid, 0, 4, PURPLE)
        for curve, color in [(errors, GOLD), (history[:, 0, 4], PURPLE)]:
            curves.plot(curve, color=color)
            marks.dot(curves, (epoch, curve[-1]), color)
        return Reading(
            f"After {epoch} epochs ({14 * epoch:,} steps): RMSE {errors[-1]:.2f} on the 14 known "
            f"cells, and {history[-1, 0, 4]:z.2f} for the blank.",
            rmse=errors[-1],
            blank=history[-1, 0, 4],
        )

    return Demo(
        canvas,
        draw,
        {
            "The start": {"epoch": 0},
            "The end": {"epoch": EPOCHS},
            "One factor": {"epoch": EPOCHS, "factors": 1},
        },
        epoch=Player("Epoch", 0, EPOCHS, 1, 30),
        factors=Slider("Factors, k", 1, 3, 1, 2),
    )
