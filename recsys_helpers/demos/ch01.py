"""Pictures for chapter 01: the law of cosines."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

import recsys_helpers as rh
from recsys_helpers.demos.toolkit import marks
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.controls import Slider
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.style import BLUE, GOLD, GRAY, GREEN, INK, PALE, PURPLE, VIEWERS


def two_film_plane(ax: Axes, low: float = 0, high: float = 5.4) -> None:
    marks.plane(ax, (low, high), (low, high), "Rating of 3 Idiots", "Rating of Interstellar")


def arrows_figure() -> Canvas:
    canvas = Canvas(
        "Kabir's arrow points the same way as Ananya's; Zara's does not",
        "Three arrows from the origin: Ananya to (4, 2), Kabir to (1, 0.5) on top of hers, "
        "and Zara to (2, 4).",
    )
    (ax,) = canvas.axes
    marks.plane(ax, (0, 6.4), (0, 5), "Rating of 3 Idiots", "Rating of Interstellar")
    tips = rh.three_viewers().iloc[:, :2]
    for (name, color), side in zip(VIEWERS.items(), [(1, 0), (1, -0.4), (0, 1)], strict=True):
        tip = tips.loc[name].to_numpy()
        marks.arrow(ax, tip, color)
        marks.label(ax, tip, f"{name} {marks.listed(tip, 'g')}", color, side, fontweight="bold")
    marks.arc(ax, tips.loc["Ananya"], tips.loc["Zara"], 1.9, "θ")
    return canvas


def proof_figure() -> Canvas:
    canvas = Canvas(
        "One perpendicular turns the law of cosines into Pythagoras",
        "A triangle with sides a and b, the angle θ between them, and the third side a − b. "
        "Beside it, the same triangle is cut by a perpendicular of height |b| sin θ.",
        widths=(1, 1),
        height=3.2,
    )
    a, b, foot = np.array([5, 0]), np.array([2, 2.7]), np.array([2, 0])
    left, right = canvas.axes
    for ax in canvas.axes:
        marks.sketch(ax, (-0.5, 5.7), (-0.8, 3.1))
        marks.arc(ax, a, b, 0.6, "θ")
    for tail, tip, color, name, side in [
        (0 * a, a, BLUE, "a", (0, -1)),
        (0 * b, b, GREEN, "b", (-1, 0.6)),
        (b, a, PURPLE, "a − b", (1, 1)),
    ]:
        marks.arrow(left, tip, color, tail=tail)
        marks.label(left, (tail + tip) / 2, name, color, side, fontweight="bold", fontsize=13)
        marks.line(right, [tail, tip], color)
    marks.line(right, [b, foot], INK, linestyle="--", linewidth=1.5)
    marks.line(right, [(2, 0.25), (2.25, 0.25), (2.25, 0)], INK, linewidth=1)
    marks.label(right, b / 2, "|b|", GREEN, (-1, 0.6))
    marks.label(right, (a + b) / 2, "|a − b|", PURPLE, (1, 1))
    marks.label(right, (2, 0.9), "|b| sin θ", INK, (1, 0))
    marks.label(right, (1, 0), "|b| cos θ", BLUE, (0, -1))
    marks.label(right, (3.5, 0), "|a| − |b| cos θ", BLUE, (0, -1))
    return canvas


def triangle_demo() -> Demo:
    canvas = Canvas(
        "The angle decides how far the triangle departs from Pythagoras",
        "A triangle with adjustable sides and angle. Bars show |a|², |b|² and the cosine term "
        "adding up to the square of the third side.",
        widths=(1.3, 1),
    )
    shape, terms = canvas.axes
    marks.sketch(shape, (-4.4, 4.5), (-1.2, 4.8))
    names = ["|a|²", "+ |b|²", "− 2|a||b| cos θ", "|a − b|²\n(measured)"]
    marks.bar_panel(terms, names, (0, 80), "Squared length", "The terms, end to end")

    def draw(a: float, b: float, degrees: int) -> Reading:
        tip_a, tip_b = np.array([a, 0]), rh.rotation(degrees) @ [b, 0]
        shape.fill(*np.transpose([(0, 0), tip_a, tip_b]), color=PALE)
        marks.arrow(shape, tip_a, BLUE)
        marks.label(shape, tip_a, "a", BLUE, (0, -1), fontweight="bold")
        marks.arrow(shape, tip_b, GREEN)
        marks.label(shape, tip_b, "b", GREEN, (-0.5, 1), fontweight="bold")
        marks.line(shape, [tip_a, tip_b], PURPLE, linestyle="--")
        marks.label(shape, (tip_a + tip_b) / 2, "a − b", PURPLE, (1, 1.2), fontweight="bold")
        marks.arc(shape, tip_a, tip_b, 0.6)
        marks.label(shape, (0, 0), f"θ = {degrees}°", toward=(-0.5, -1))

        measured = rh.euclidean(tip_a, tip_b) ** 2
        cosine = rh.cosine(tip_a, tip_b)
        correction = -2 * a * b * cosine
        values, starts = [a**2, b**2, correction, measured], [0, a**2, a**2 + b**2, 0]
        marks.bars(terms, values, [BLUE, GREEN, GOLD, PURPLE], starts=starts)
        marks.line(terms, [(measured, 1.7), (measured, 3.3)], INK, linewidth=1, zorder=3)
        return Reading(
            f"Law of cosines:  {a:g}² + {b:g}² − 2 × {a:g} × {b:g} × {marks.factor(cosine, 3)}"
            f" = {a**2 + b**2 + correction:z.2f}",
            f"Measured from the corners:  |a − b|² = {measured:.2f}",
            measured=measured,
            correction=correction,
        )

    return Demo(
        canvas,
        draw,
        {
            "Right angle": {"degrees": 90},
            "Folded shut": {"degrees": 0},
            "Opened flat": {"degrees": 180},
        },
        a=Slider("Length of a", 1, 4, 0.5, 4),
        b=Slider("Length of b", 1, 4, 0.5, 3),
        degrees=Slider("Angle θ in degrees", 0, 180, 1, 60),
    )


def taste_arrows_demo() -> Demo:
    canvas = Canvas(
        "The cosine is the length of b's shadow on a, as a fraction of b",
        "Two adjustable arrows of ratings, with the shadow of one on the other. "
        "Beside them, the cosine curve with the current angle marked.",
        widths=(1, 1.1),
    )
    arrows, curve = canvas.axes
    two_film_plane(arrows, -0.3, 6.3)
    marks.chart(curve, (0, 93), (-0.05, 1.15), "Angle θ in degrees", "cos θ")
    curve.set_xticks(range(0, 91, 15))
    degrees = np.arange(91)
    curve.plot(degrees, np.cos(np.radians(degrees)), color=GRAY)

    def draw(a1: float, a2: float, b1: float, b2: float) -> Reading:
        a, b = np.array([a1, a2]), np.array([b1, b2])
        marks.arrow(arrows, a, BLUE)
        marks.label(arrows, a, "a", BLUE, (1, -0.2), fontweight="bold")
        marks.arrow(arrows, b, GREEN)
        marks.label(arrows, b, "b", GREEN, (-0.2, 1), fontweight="bold")
        cosine, angle = rh.cosine(a, b), rh.angle(a, b)
        dot_line = f"a·b = {a1:g} × {b1:g} + {a2:g} × {b2:g} = {a @ b:g}"
        if not (a.any() and b.any()):
            marks.note(curve, "No direction, so no angle", at=(0.03, 0.05))
            words = "A zero vector points nowhere. By agreement its similarity is 0."
            return Reading(dot_line, words, cosine=cosine, shadow=0)
        length_a, length_b = np.linalg.norm([a, b], axis=1)
        shadow = length_b * cosine
        foot = a / length_a * shadow
        marks.line(arrows, [(0, 0), foot], GOLD, linewidth=10, alpha=0.45, solid_capstyle="butt")
        marks.line(arrows, [b, foot], INK, linestyle=":", linewidth=1.5)
        marks.note(arrows, f"shadow {shadow:.2f}", GOLD, (0.97, 0.99), fontweight="bold")
        marks.arc(arrows, a, b, 0.9)
        marks.line(curve, [(angle, 0), (angle, cosine), (0, cosine)], PURPLE, ls=":", lw=1.5)
        marks.dot(curve, (angle, cosine), PURPLE, 11, clip_on=False)
        marks.note(curve, f"cos {angle:.1f}° = {cosine:.3f}", PURPLE, (0.97, 0.99), fontsize=13)
        return Reading(
            f"{dot_line};   shadow = |b| cos θ = {shadow:.2f}",
            f"cos θ = {a @ b:g} / ({length_a:.2f} × {length_b:.2f}) = {cosine:.3f}",
            cosine=cosine,
            shadow=shadow,
        )

    return Demo(
        canvas,
        draw,
        {
            "Ananya and Kabir": {"b1": 1, "b2": 0.5},
            "Half of Zara": {"b1": 1, "b2": 2},
            "Nothing in common": {"a1": 5, "a2": 0, "b1": 0, "b2": 5},
            "Zero vector": {"b1": 0, "b2": 0},
        },
        a1=Slider("a: 3 Idiots", 0, 5, 0.5, 4),
        b1=Slider("b: 3 Idiots", 0, 5, 0.5, 2),
        a2=Slider("a: Interstellar", 0, 5, 0.5, 2),
        b2=Slider("b: Interstellar", 0, 5, 0.5, 4),
    )


def rating_rows_figure(table: pd.DataFrame, title: str) -> Canvas:
    """A few people's ratings of a few films, one panel for each person."""
    canvas = Canvas(
        title,
        f"Bars of the ratings that {len(table)} people gave to the same {table.shape[1]} films.",
        widths=[1] * len(table),
        height=3.4,
    )
    for at, (ax, (user, row)) in enumerate(zip(canvas.axes, table.iterrows(), strict=True)):
        names = list(table.columns) if at == 0 else [""] * table.shape[1]
        marks.bar_panel(ax, names, (0, 6), "Rating", f"User {user}")
        ax.set_xticks(range(6))
        marks.bars(ax, row, GRAY if at else PURPLE, [f"{rating:g}" for rating in row])
    return canvas
