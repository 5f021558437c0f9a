"""Pictures for chapter 09: gradient descent."""

import numpy as np

import recsys_helpers as rh
from recsys_helpers.data.text import counted
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Player, Slider
from recsys_helpers.demos.toolkit.demo import Demo, Frame
from recsys_helpers.demos.toolkit.marks import Panel, across, upward
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, PURPLE, VIEWERS
from recsys_helpers.demos.toolkit.words import factor
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.gradient import loss, sgd_step

RATING = 5.0
EPOCHS = 150
# A descent that predicts more than this has exploded, and is followed no further.
FAR = 1000
PENALTY = "Penalty λ", 0, 2, 0.1
# The films of the running example, short enough to head a column.
FILMS = ["3 Idiots", "Inter-\nstellar", "Zindagi", "Drish-\nyam", "Pathaan"]
# For each penalty, the outlines of the ground that lies above each of several heights.
Contours = dict[float, list[list[Floats]]]


def parabola_demo() -> Demo:
    def on_curve(ps: Floats) -> Floats:
        return np.column_stack([ps, loss(RATING, ps[:, np.newaxis], np.ones(1))])

    parabola = on_curve(np.linspace(-2, 12, 71))

    def draw(steps: int, rate: float, start: float) -> Frame:
        p, visited = np.array([float(start)]), [float(start)]
        for _ in range(steps):
            sgd_step(RATING, p, np.ones(1), rate, 0.0)  # a fresh q each time, so only p moves
            visited.append(p[0])
        path = on_curve(np.array(visited))
        (x, y), slope = path[-1], -2 * (RATING - p[0])
        labels = "p  (q is held at 1)", "Loss (5 − p)²"
        chart = panels.chart((-1.5, 11.5), (-3, 40), *labels, height=22)
        chart.line(parabola, GRAY)
        chart.line(path, PURPLE, 1.3)
        reach = 6 / np.hypot(5, slope)
        chart.line([(x + dx, y + slope * dx) for dx in (-reach, reach)], GOLD, 3)
        chart.dots(path, PURPLE, 6)
        chart.dots((x, y), PURPLE, 12)
        chart.note(f"step {steps}: slope {slope:z.2f}", GOLD, (0.5, 1))
        if steps and start != RATING:  # the first step is 2α(5 − start) long
            gap = 2 * (RATING - start)
            chart.handle(path[1], "First landing", PURPLE, rate=lambda x, y: (x - start) / gap)
        chart.label(path[0], "start", toward=(1 if start < RATING else -1, 1))
        chart.handle(path[0], "The start", INK, start=across)
        away = " Each jump lands higher, and this one is off the picture." if y > 40 else ""
        return Frame(
            [chart],
            f"Now p = {x:z.3f}, and the loss is {y:.3f}.{away}",
            f"Next: p ← {x:z.3f} − {rate:.2f} × {factor(slope, 3)} = {x - rate * slope:z.3f}",
            p=x,
        )

    return Demo(
        "Stepping against the slope",
        "A point hops along the parabola (5 − p)², with the tangent drawn where it now stands.",
        draw,
        {"Overshoot": {"rate": 0.85, "steps": 6}, "Too far": {"rate": 1.05, "steps": 4}},
        steps=Slider("Steps taken", 0, 12, 1, 1),
        rate=Slider("Learning rate α", 0.05, 1.1, 0.05, 0.15),
        start=Slider("Start: p", -0.5, 10.5, 0.5, 1),
    )


def contours(low: float = -4.5) -> Contours:
    from matplotlib.figure import Figure

    ax, outlines = Figure().add_subplot(), {}
    ps, qs = np.meshgrid(*[np.linspace(low, 4.5, 51)] * 2)
    for penalty in Slider(*PENALTY, 0).values:
        height = loss(RATING, ps[..., np.newaxis], qs[..., np.newaxis], penalty)
        bands = ax.contourf(ps, qs, height - height.min(), [0.4, 2, 6, 14, 26, 50, 100, 220, 900])
        outlines[penalty] = [[line.round(2) for line in band] for band in bands.allsegs]
    return outlines


def landscape(bands: list[list[Floats]], low: float) -> Panel:
    """The contours of the loss, and the curve on which the prediction is exactly right."""
    title = "The loss: more gray is higher"
    plane = panels.plane((low, 4.5), (low, 4.5), "p", "q", title, grid="", height=24)
    for n, band in enumerate(bands, 1):
        plane.lines([line for line in band if len(line)], GRAY, 0, opacity=round(0.085 * n, 3))
    floor = np.array([(p, RATING / p) for p in np.geomspace(1.1, 4.55, 24)])
    plane.lines([floor, -floor], GOLD, 1.6)
    plane.label(floor[4], "pq = 5", GOLD, (1, 0.5), bold=True)
    return plane


def descent(p: float, q: float, rate: float, steps: int, penalty: float) -> Floats:
    """Every point (p, q) of a descent on the one rating. It ends early if it explodes."""
    path = [np.array([p, q], dtype=float)]
    while len(path) <= steps and abs(path[-1].prod()) <= FAR:
        path.append(path[-1].copy())
        sgd_step(RATING, path[-1][:1], path[-1][1:], rate, penalty)
    return np.array(path)


@prepared_by(contours)
def surface_demo(outlines: Contours) -> Demo:
    def draw(rate: float, steps: int, p: float, q: float, penalty: float) -> Frame:
        path = descent(p, q, rate, steps, penalty)
        predictions, end = path.prod(axis=1), path[-1]
        surface = landscape(outlines[penalty], -4.5)
        surface.line(path, PURPLE, 1.4)
        surface.dots(path, PURPLE, 4.5)
        surface.dots(end, PURPLE, 11)
        surface.label(path[0], "start", toward=(-1, -1))
        surface.handle(path[0], "The start", INK, p=across, q=upward)
        history = panels.chart((-1, 41), (-6, 17), "Step", "Prediction pq", wide=1.1)
        history.level(RATING)
        history.note("Dashed: the rating, 5", GRAY, (1, 0), bold=False)
        history.curve(predictions.clip(-FAR, FAR), PURPLE, 1.4)
        history.handle((steps, np.clip(predictions[-1], -6, 17)), "Last step", PURPLE, steps=across)
        words = (
            f"After {counted(steps, 'step')}: p = {end[0]:z.3f}, q = {end[1]:z.3f}, prediction "
            f"{predictions[-1]:z.3f}, loss {loss(RATING, end[:1], end[1:], penalty):.3f}."
        )
        if exploded := bool(abs(predictions[-1]) > FAR):
            words = (
                "Exploded: each overshoot is larger than the last. "
                f"Step {len(path) - 1} misses by over 990."
            )
            history.note("Exploded", at=(1, 1))
        return Frame(
            [surface, history],
            f"p ← p + 2 × {rate:.2f} × (e q − {penalty:.1f} p), and likewise q, with e = 5 − pq",
            words,
            prediction=predictions[-1],
            exploded=exploded,
        )

    return Demo(
        "A descent over the surface of the loss",
        "A path over a contour map of the loss, whose valley is the curve pq = 5. A graph "
        "shows the prediction at each step.",
        draw,
        {
            "Slow": {"rate": 0.01},
            "Fast": {"rate": 0.15},
            "Very fast": {"rate": 0.3},
            "Lopsided start": {"p": 4, "q": 0.2},
            "Start at 0": {"p": 0, "q": 0},
            "Penalty": {"penalty": 1, "steps": 40},
        },
        rate=Slider("Learning rate α", 0.01, 0.3, 0.01, 0.05),
        steps=Slider("Steps", 0, 40, 1, 20),
        p=Slider("Start: p", -4, 4, 0.2, 1),
        q=Slider("Start: q", -4, 4, 0.2, 1),
        penalty=Slider(*PENALTY, 0),
    )


def _histories() -> tuple[Floats, dict[int, Floats]]:
    """The ratings, and for 1 to 3 factors the predictions after each epoch of training."""
    table = np.array(rh.three_viewers())
    histories: dict[int, Floats] = {}
    for factors in (1, 2, 3):
        random = np.random.default_rng(0)
        P, Q = random.normal(0, 0.1, (3, factors)), random.normal(0, 0.1, (5, factors))
        so_far = [P @ Q.T]
        for _ in range(EPOCHS):
            for u, i in random.permutation(np.argwhere(~np.isnan(table))):
                sgd_step(table[u, i], P[u], Q[i], 0.01, 0.0)
            so_far.append(P @ Q.T)
        histories[factors] = np.array(so_far)
    return table, histories


@prepared_by(_histories)
def filling_demo(data: tuple[Floats, dict[int, Floats]]) -> Demo:
    truth, histories = data

    def draw(epoch: int, factors: int) -> Frame:
        history = histories[factors][: epoch + 1]
        errors = np.sqrt(np.nanmean((history - truth) ** 2, axis=(1, 2)))
        title = "Prediction, with the true rating beneath"
        grid = panels.table(list(VIEWERS), FILMS, title, wide=1.45, height=18)
        grid.cells(history[-1], 5, "z.2f", 13)
        for (y, x), rating in np.ndenumerate(truth):
            text = "?" if np.isnan(rating) else f"{rating:g}"
            grid.box((x - 0.5, x + 0.5), (y + 0.1, y + 0.5), INK, 0, text, 9.5)
        grid.outline(0, 4, PURPLE)
        curves = panels.chart((-5, EPOCHS + 5), (-0.3, 5), "Epoch", "Stars")
        aside = 1 if epoch < EPOCHS / 2 else -1, 1
        for curve, name, color in [
            (errors, "RMSE", GOLD),
            (history[:, 0, 4], "The blank", PURPLE),
        ]:
            curves.line(list(enumerate(curve)), color)
            curves.dots((epoch, curve[-1]), color)
            curves.label((epoch, curve[-1]), name, color, aside, bold=True)
        curves.handle((epoch, history[-1, 0, 4]), "End of the curve", PURPLE, epoch=across)
        return Frame(
            [grid, curves],
            f"After {counted(epoch, 'epoch')} ({14 * epoch:,} steps): RMSE {errors[-1]:.2f} on the "
            f"14 known cells, and {history[-1, 0, 4]:z.2f} for the blank.",
            rmse=errors[-1],
            blank=history[-1, 0, 4],
        )

    return Demo(
        "The table of predictions, epoch by epoch",
        "The predicted table of the three viewers after some epochs, beside the falling error and "
        "the estimate for the blank.",
        draw,
        {"The start": {"epoch": 0}, "The end": {"epoch": EPOCHS}, "One factor": {"factors": 1}},
        epoch=Player("Epoch", 0, EPOCHS, 1, 10),
        factors=Slider("Factors, k", 1, 3, 1, 2),
    )
