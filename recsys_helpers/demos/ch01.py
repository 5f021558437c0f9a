"""Pictures for chapter 01: the law of cosines."""

import math
from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Slider
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.marks import Panel, across, direction, upward
from recsys_helpers.demos.toolkit.style import BLUE, GOLD, GRAY, GREEN, INK, PALE, PURPLE, VIEWERS
from recsys_helpers.demos.toolkit.words import factor, listed
from recsys_helpers.formulas.arrays import Floats

TWO_FILMS = "Rating of 3 Idiots", "Rating of Interstellar"


def viewers() -> Floats:
    """Ananya, Kabir and Zara's ratings of the four films that all of them have seen."""
    return np.array(rh.three_viewers().iloc[:, :4])


def arrows_figure() -> Figure:
    plane = panels.plane((0, 6.4), (0, 5), *TWO_FILMS)
    tips = viewers()[:, :2]
    for (name, color), tip, side in zip(VIEWERS.items(), tips, [0, -0.4, 9], strict=True):
        plane.arrow(tip, color, f"{name} {listed(tip, 'g')}", (1, side))
    plane.arc(tips[0], tips[2], 1.9, "θ")
    return Figure(
        "Kabir's arrow points the same way as Ananya's; Zara's does not",
        "Three arrows from the origin: Ananya to (4, 2), Kabir to (1, 0.5) on top of hers, "
        "and Zara to (2, 4).",
        [plane],
    )


def proof_figure() -> Figure:
    a, b, foot = np.array([5, 0]), np.array([2, 2.7]), np.array([2, 0])
    left, right = both = [panels.sketch((-0.5, 5.7), (-0.8, 3.1), height=18) for _ in range(2)]
    for panel in both:
        panel.arc(a, b, 0.6, "θ")
    for tail, tip, color, name, side in [
        (0 * a, a, BLUE, "a", (0, -1)),
        (0 * b, b, GREEN, "b", (-1, 0.6)),
        (b, a, PURPLE, "a − b", (1, 1)),
    ]:
        left.arrow(tip, color, tail=tail)
        left.label((tail + tip) / 2, name, color, side, bold=True, size=13)
        right.line([tail, tip], color)
    right.line([b, foot], INK, 1.5, dash="--")
    right.line([(2, 0.25), (2.25, 0.25), (2.25, 0)], INK, 1)
    right.label(b / 2, "|b|", GREEN, (-1, 0.6))
    right.label((a + b) / 2, "|a − b|", PURPLE, (1, 1))
    right.label((2, 0.9), "|b| sin θ", INK, (1, 0))
    right.label((1, 0), "|b| cos θ", BLUE, (0, -1))
    right.label((3.5, 0), "|a| − |b| cos θ", BLUE, (0, -1))
    return Figure(
        "One perpendicular turns the law of cosines into Pythagoras",
        "A triangle with sides a and b, the angle θ between them, and the third side a − b. "
        "Beside it, the same triangle is cut by a perpendicular of height |b| sin θ.",
        both,
    )


def triangle_demo() -> Demo:
    def draw(a: float, b: float, degrees: int) -> Frame:
        tip_a, tip_b = np.array([a, 0]), rh.rotation(degrees) @ [b, 0]
        shape = panels.sketch((-4.5, 4.5), (-1.1, 4.9), wide=1.15, height=18)
        shape.fill([0 * tip_a, tip_a, tip_b], PALE)
        shape.line([tip_a, tip_b], PURPLE, dash="--")
        shape.arrow(tip_a, BLUE, "a", (0, -1))
        shape.arrow(tip_b, GREEN, "b", (-0.5, 1))
        shape.label((tip_a + tip_b) / 2, "a − b", PURPLE, (1, 1.2), bold=True)
        shape.arc(tip_a, tip_b, 0.6)
        shape.label((0, 0), f"θ = {degrees}°", toward=(-0.5, -1))
        shape.handle(tip_a, "Corner at the tip of a", BLUE, a=across)
        shape.handle(tip_b, "Corner at the tip of b", GREEN, degrees=direction, b=math.hypot)

        measured = rh.euclidean(tip_a, tip_b) ** 2
        cosine = rh.cosine(tip_a, tip_b)
        correction = -2 * a * b * cosine
        names = ["|a|²", "+ |b|²", "− 2|a||b| cos\u00a0θ", "|a − b|²\n(measured)"]
        terms = panels.rows(names, (0, 84), "Squared length", "The terms, end to end", height=19)
        values, starts = [a**2, b**2, correction, measured], [0, a**2, a**2 + b**2, 0]
        terms.bars(values, [BLUE, GREEN, GOLD, PURPLE], starts=starts)
        terms.line([(measured, 1.7), (measured, 3.3)], INK, 1)
        return Frame(
            [shape, terms],
            f"Law of cosines:  {a:g}² + {b:g}² − 2 × {a:g} × {b:g} × {factor(cosine, 3)}"
            f" = {a**2 + b**2 + correction:z.2f}",
            f"Measured from the corners:  |a − b|² = {measured:.2f}",
            measured=measured,
            correction=correction,
        )

    return Demo(
        "Two sides, the angle between them, and the third side",
        "A triangle with adjustable sides and angle. Bars show |a|², |b|² and the cosine term "
        "adding up to the square of the third side.",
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
    cosines = [(degrees, math.cos(math.radians(degrees))) for degrees in range(0, 91, 2)]

    def draw(a1: float, a2: float, b1: float, b2: float) -> Frame:
        a, b = np.array([a1, a2]), np.array([b1, b2])
        arrows = panels.plane((-0.3, 6.3), (-0.3, 6.3), *TWO_FILMS)
        curve = panels.chart(
            (-3, 93), (-0.05, 1.15), "Angle θ in degrees", "cos θ", xticks=range(0, 91, 15)
        )
        curve.line(cosines, GRAY)
        cosine, angle = rh.cosine(a, b), rh.angle(a, b)
        length_a, length_b = np.linalg.norm([a, b], axis=1)
        shadow = length_b * cosine
        dot = f"a·b = {a1:g} × {b1:g} + {a2:g} × {b2:g} = {a @ b:g}"
        if a.any() and b.any():
            foot = a / length_a * shadow
            arrows.line([(0, 0), foot], GOLD, 10, opacity=0.45)
            arrows.line([b, foot], INK, 1.5, dash=":")
            arrows.note(f"shadow {shadow:.2f}", GOLD, (1, 1))
            arrows.arc(a, b, 0.9)
            curve.line([(angle, 0), (angle, cosine), (0, cosine)], PURPLE, 1.5, dash=":")
            curve.dots((angle, cosine), PURPLE, 11)
            curve.note(f"cos {angle:.1f}° = {cosine:.3f}", PURPLE, (1, 1))
            dot += f";   shadow = |b| cos θ = {shadow:.2f}"
            words = f"cos θ = {a @ b:g} / ({length_a:.2f} × {length_b:.2f}) = {cosine:.3f}"
        else:
            curve.note("No direction, so no angle", at=(0, 0.05))
            words = "A zero vector points nowhere. By agreement its similarity is 0."
        arrows.arrow(a, BLUE, "a", (1, -0.2))
        arrows.arrow(b, GREEN, "b", (-0.2, 1))
        arrows.handle(a, "Tip of a", BLUE, a1=across, a2=upward)
        arrows.handle(b, "Tip of b", GREEN, b1=across, b2=upward)
        return Frame([arrows, curve], dot, words, cosine=cosine, shadow=shadow)

    return Demo(
        "Two arrows, the shadow of one on the other, and their cosine",
        "Two adjustable arrows of ratings, with the shadow of one on the other. "
        "Beside them, the cosine curve with the current angle marked.",
        draw,
        {
            "Ananya and Kabir": {"a1": 4, "a2": 2, "b1": 1, "b2": 0.5},
            "Half of Zara": {"b1": 1, "b2": 2},
            "Nothing in common": {"a1": 5, "a2": 0, "b1": 0, "b2": 5},
            "Zero vector": {"b1": 0, "b2": 0},
        },
        a1=Slider("a: 3 Idiots", 0, 5, 0.5, 4),
        a2=Slider("a: Interstellar", 0, 5, 0.5, 2),
        b1=Slider("b: 3 Idiots", 0, 5, 0.5, 2),
        b2=Slider("b: Interstellar", 0, 5, 0.5, 4),
    )


def rating_rows_figure(table: Any, title: str) -> Figure:
    """A DataFrame of a few people's ratings of a few films, one panel for each person."""
    people: list[Panel] = []
    for user, row in table.iterrows():
        panel = panels.rows(list(table), (0, 6.2), "Rating", f"User {user}", range(6), height=19)
        panel.bars(row, GRAY if people else PURPLE, [f"{rating:g}" for rating in row])
        people.append(panel)
    alt = f"Bars of the ratings that {len(table)} people gave to the same {table.shape[1]} films."
    return Figure(title, alt, people)
