"""Pictures for chapter 12: alternating least squares."""

import numpy as np

import recsys_helpers as rh
from recsys_helpers.demos.ch09 import FAR, RATING, landscape, landscape_panel
from recsys_helpers.demos.toolkit import marks
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.controls import Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, PURPLE
from recsys_helpers.formulas.gradient import loss

FILMS = {"A": (1, 0), "B": (0, 1), "C": (1, 1)}
UNSEEN = "not seen"
GIVEN = {UNSEEN: UNSEEN, **{f"{d:g}": d for d in np.arange(-2, 3.1, 0.5).tolist()}}


def staircase_demo() -> Demo:
    canvas = Canvas(
        "ALS climbs down a staircase, and needs no learning rate",
        "Two paths on a contour map of the loss: ALS in level and upright jumps, and gradient "
        "descent in small steps. A graph shows each one's loss.",
        widths=(1, 1.1),
    )
    surface, losses = canvas.axes
    landscape_panel(surface, 0)
    marks.chart(losses, (-0.3, 12.3), (0, 36), "Rounds, or steps", "Loss")
    marks.note(losses, "ALS", PURPLE, (0.97, 0.99), fontweight="bold")
    marks.note(losses, "Gradient descent (dashed)", INK, (0.97, 0.9))

    def draw(rounds: int, penalty: float, start: float, rate: float) -> Reading:
        landscape(surface, penalty)
        p, q = 0.5, start
        stairs = [(p, q)]
        for _ in range(rounds):
            p = float(rh.ridge([[q]], [RATING], penalty)[0])
            stairs.append((p, q))
            q = float(rh.ridge([[p]], [RATING], penalty)[0])
            stairs.append((p, q))
        corners = np.array(stairs[::2])
        heights = loss(RATING, corners[:, :1], corners[:, 1:], penalty)
        steps = rh.descend(RATING, 0.5, start, rate, rounds, penalty).clip(-FAR, FAR)
        marks.line(
            surface, steps[["p", "q"]].to_numpy(), INK, linewidth=1.2, linestyle="--", marker="."
        )
        marks.line(surface, stairs, PURPLE, linewidth=2)
        marks.dot(surface, stairs[0], INK, marker="s")
        marks.dot(surface, stairs[-1], PURPLE, 11)
        losses.plot(steps["loss"].to_numpy(), color=INK, linewidth=1.2, linestyle="--", marker=".")
        losses.plot(heights, color=PURPLE, marker=".")
        last = steps["loss"].iloc[-1]
        return Reading(
            f"ALS: p ← 5q / (q² + {penalty:.1f}), then q ← 5p / (p² + {penalty:.1f}).",
            f"Now p = {p:.2f} and q = {q:.2f}, with a loss of {heights[-1]:.2f}. Gradient descent "
            + ("has exploded." if last >= FAR else f"has a loss of {last:.2f}."),
            point=(p, q),
            losses=heights,
        )

    return Demo(
        canvas,
        draw,
        {
            "No penalty": {"penalty": 0},
            "Narrow valley": {"penalty": 0.1, "rounds": 12},
            "Reckless rate": {"rate": 0.2},
        },
        rounds=Slider("Rounds", 0, 12, 1, 4),
        penalty=Slider("Penalty λ", 0, 2, 0.1, 1),
        start=Slider("Start: q", 1.2, 4, 0.2, 4),
        rate=Slider("Gradient descent's α", 0.01, 0.2, 0.01, 0.02),
    )


def fitted_vector_demo() -> Demo:
    canvas = Canvas(
        "Each rating asks for a line; least squares finds the compromise",
        "Up to three lines in the plane of a user's two factors, and the fitted vector among them.",
        widths=(1.1, 1),
    )
    plane, fits = canvas.axes
    marks.plane(plane, (-3, 4), (-2.6, 3.6), "Factor 1", "Factor 2")
    names = [f"Film {name}\n{marks.listed(q, 'g')}" for name, q in FILMS.items()]
    marks.bar_panel(fits, names, (-4.2, 7.6), "Bars: predicted. Diamonds: given.")
    Q = np.array(list(FILMS.values()), dtype=float)

    def draw(penalty: float, **given: float | str) -> Reading:
        ratings = np.array([np.nan if d == UNSEEN else d for d in given.values()], dtype=float)
        seen = np.flatnonzero(~np.isnan(ratings))
        for film in seen:
            nearest, along = (
                Q[film] * ratings[film] / (Q[film] @ Q[film]),
                rh.rotation(90) @ Q[film],
            )
            marks.line(plane, [nearest - 9 * along, nearest + 9 * along], GOLD, linewidth=1.6)
            place = nearest + along * [-2.2, 2.5, -1.5][film]
            marks.label(plane, place, "ABC"[film], GOLD, fontweight="bold", **marks.backed())
            marks.dot(fits, (ratings[film], film + 0.36), GOLD, 10, marker="D")
        left, right = Q[seen].T @ Q[seen] + penalty * np.eye(2), Q[seen].T @ ratings[seen]
        equations = ";  ".join(
            f"{a:g} p₁ + {b:g} p₂ = {c:g}" for (a, b), c in zip(left, right, strict=True)
        )
        try:
            p = rh.ridge(Q[seen], ratings[seen], penalty)
        except ValueError:
            marks.note(plane, "No single answer", INK, fontweight="bold")
            return Reading(equations, "Singular: every point on the line fits perfectly.", p=None)
        marks.arrow(plane, p, PURPLE, "p")
        marks.bars(fits, Q @ p, [PURPLE if film in seen else GRAY for film in range(3)])
        return Reading(f"Normal equations:  {equations}", f"Solution: p = {marks.listed(p)}", p=p)

    return Demo(
        canvas,
        draw,
        {
            "All agree": {"c": 3, "penalty": 0},
            "Only film C": {"a": UNSEEN, "b": UNSEEN, "c": 3, "penalty": 0},
        },
        a=Steps("Deviation on film A", GIVEN, 2),
        b=Steps("Deviation on film B", GIVEN, 1),
        c=Steps("Deviation on film C", GIVEN, 1.5),
        penalty=Slider("Penalty λ", 0, 5, 0.5, 0),
    )
