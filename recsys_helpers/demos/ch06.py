"""Pictures for chapter 06: the SVD by hand."""

from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.demos import grids
from recsys_helpers.demos.ch01 import viewers
from recsys_helpers.demos.grids import CIRCLE
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Slider
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.marks import Panel, Span, across, direction, slant
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, LILAC, PALE, PURPLE, VIEWERS
from recsys_helpers.demos.toolkit.words import with_minus
from recsys_helpers.formulas.arrays import Floats

EXAMPLE = np.array([[2.4, -0.2], [1.2, 2.4]])  # stretches (0.8, 0.6) by 3 and (-0.6, 0.8) by 2
SHEAR, FLAT = grids.entries([[1, 1], [0, 1]]), grids.entries([[2.0, 1.0], [1.0, 0.5]])
LETTER = 1.5 * (grids.LETTER - 0.5)


def half_turn(y: Span, xlabel: str, ylabel: str, **more: Any) -> Panel:
    """A chart of something against an angle from 0° to 180°."""
    return panels.chart((-5, 185), y, xlabel, ylabel, xticks=range(0, 181, 45), **more)


def _entries() -> dict[str, Slider]:
    return grids.entry_sliders(EXAMPLE, -2.5, 2.5, 0.1)


def _columns(plane: Panel, A: Floats) -> None:
    plane.lines([[(0, 0), column] for column in A.T], GRAY, 1.2, dash=":")
    grids.column_handles(plane, A, (GRAY, GRAY))


def _disc(plane: Panel, so_far: Floats, Vt: Floats) -> None:
    """The unit circle, a letter and the right singular vectors, after the moves `so_far`."""
    plane.fill(CIRCLE @ so_far.T, PALE, 0.8)
    plane.line(CIRCLE @ so_far.T, LILAC, 2)
    plane.fill(LETTER @ so_far.T, GRAY, 0.7)
    for v, color in zip(Vt, [PURPLE, GOLD], strict=True):
        plane.arrow(so_far @ v, color)


def ellipse_demo() -> Demo:
    def draw(degrees: int, a: float, b: float, c: float, d: float) -> Frame:
        A, pair = np.array([[a, b], [c, d]]), rh.rotation(degrees).T
        ellipse, images = CIRCLE @ A.T, pair @ A.T
        lengths, between = np.linalg.norm(images, axis=1), rh.angle(*images.round(12))
        arrows = panels.plane((-3.9, 3.9), (-3.5, 3.6), height=24)
        arrows.line(CIRCLE, GRAY, 1)
        arrows.line(ellipse, LILAC)
        arrows.note(f"{between:.0f}° apart", at=(1, 0))
        stretches = half_turn((-0.1, 5.3), "Direction of v in degrees", "Stretch |Av|")
        stretch = np.linalg.norm(ellipse[:61], axis=1)
        stretches.line(np.column_stack([range(0, 181, 3), stretch]), GRAY)
        for n, (name, color) in enumerate([("v", PURPLE), ("w", GOLD)]):
            arrows.line([(0, 0), pair[n]], color, 1.4, dash="--")
            arrows.dots(pair[n], color, 7)
            arrows.arrow(images[n], color, f"A{name}", rh.rotation(140 * n - 70) @ images[n])
            arrows.label(pair[n], name, color, rh.rotation(140 * n - 70) @ pair[n], bold=True)
            place = degrees if n == 0 else (degrees + 90) % 180, lengths[n]
            stretches.dots(place, color, 10)
            stretches.label(place, name, color, (0, 1), bold=True)
        _columns(arrows, A)
        arrows.handle(pair[0], "Tip of v", PURPLE, degrees=direction)
        stretches.handle((degrees, lengths[0]), "Place on the curve", PURPLE, degrees=across)
        return Frame(
            [arrows, stretches],
            f"|Av| = {lengths[0]:.3f} and |Aw| = {lengths[1]:.3f}. "
            f"The angle between Av and Aw is {between:.1f}°.",
            stretch=lengths[0],
            between=between,
        )

    def longest(degrees: int, a: float, b: float, c: float, d: float) -> dict[str, float]:
        return {"degrees": slant(*np.linalg.svd([[a, b], [c, d]])[2][0])}

    return Demo(
        "Where a matrix sends two perpendicular arrows",
        "Two perpendicular unit arrows and their images on an ellipse. A graph shows the stretch "
        "in each direction.",
        draw,
        {"Longest stretch": longest, "A shear": SHEAR, "A squash": FLAT},
        **_entries(),
        degrees=Slider("Direction of v in degrees", 0, 180, 1, 10),
    )


def three_moves_figure() -> Figure:
    Vt, Sigma = np.array([[0.8, 0.6], [-0.6, 0.8]]), np.diag([3, 2])
    stages = {"Before": np.eye(2), "Vᵀ turns": Vt, "Σ stretches": Sigma @ Vt, "U turns": EXAMPLE}
    planes = []
    for title, so_far in stages.items():
        planes.append(grids.bare_plane((-3.2, 3.2), (-3, 3.2), title, height=17))
        _disc(planes[-1], so_far, Vt)
    return Figure(
        "Turn, stretch, turn: only the middle move changes the shape",
        "Four panels to one scale. A circle with a letter F and two perpendicular arrows is turned "
        "so that the arrows lie on the axes, stretched by 3 and 2, and turned again.",
        planes,
    )


def three_moves_demo() -> Demo:
    def draw(stage: float, a: float, b: float, c: float, d: float) -> Frame:
        A = np.array([[a, b], [c, d]])
        U, sigma, Vt = rh.svd(A)
        # A mirror cannot be done gradually by turning, so it is moved into the stretch.
        flips = np.sign([np.linalg.det(U), np.linalg.det(Vt)])
        stretch = sigma * [1, flips.prod()]
        first, last = np.degrees([-np.arctan2(Vt[0, 1], Vt[0, 0]), np.arctan2(U[1, 0], U[0, 0])])
        done = np.clip(stage - np.arange(3), 0, 1)
        so_far = rh.rotation(done[2] * last) @ np.diag(1 + done[1] * (stretch - 1))
        so_far = so_far @ rh.rotation(done[0] * first)
        moves = [f"Vᵀ turns by {first:z.0f}°", f"Σ stretches by {sigma[0]:.2f} and {sigma[1]:.2f}"]
        moves.append(f"U turns by {last:z.0f}°")
        if stretch[1] < -1e-9:
            moves[1] += ", with a mirror flip"
        now = "Before any move" if stage == 0 else moves[int(np.ceil(stage)) - 1]
        plane = panels.plane((-5.2, 5.2), (-3.6, 3.6), "", "", with_minus(now), height=25)
        _disc(plane, so_far, rh.rotation(first))
        plane.line(CIRCLE @ A.T, GRAY, 1.2, dash="--")
        _columns(plane, A)
        return Frame([plane], "; ".join(moves) + ".", so_far=so_far, sigma=sigma)

    return Demo(
        "A matrix in three moves",
        "A circle with the letter F in it is turned, stretched and turned again until it fills the "
        "dashed outline of the matrix's ellipse.",
        draw,
        {f"After {name}": {"stage": stage} for stage, name in enumerate(["Vᵀ", "Σ", "U"], 1)},
        **_entries(),
        stage=Slider("Moves made", 0, 3, 0.05, 0),
    )


def best_line_demo() -> Demo:
    points = np.array([(3, 2), (2, 3), (2, -2)])
    floor = np.linalg.svd(points)[1][1] ** 2

    def shadows(degrees: float) -> Floats:
        u = rh.rotation(degrees)[:, 0]
        return np.outer(points @ u, u)

    lost = np.array([(t, np.sum((points - shadows(t)) ** 2)) for t in range(181)])

    def draw(degrees: int) -> Frame:
        feet, u = shadows(degrees), rh.rotation(degrees)[:, 0]
        gaps = np.sum((points - feet) ** 2, axis=1)
        plane = panels.plane((-3, 4.8), (-3, 4), "Ananya's mark", "Zara's mark")
        plane.line([-7 * u, 7 * u], PURPLE)
        plane.lines(np.stack([points, feet], axis=1), GOLD)
        plane.dots(feet, PURPLE, 8, "diamond")
        plane.points(points, ["Dangal", "Lagaan", "Stree"], INK, size=10)
        plane.handle(-2 * u, "The line", PURPLE, degrees=lambda x, y: direction(-x, -y))
        losses = half_turn((0, 28), "Angle of the line in degrees", "Sum of squared gaps")
        losses.line(lost[: degrees + 1], GRAY)  # no further, or it would give the answer away
        losses.level(floor, f"σ₂² = {floor:.0f}", (-1, -1))
        losses.handle((degrees, gaps.sum()), "Place on the curve", GOLD, degrees=across)
        return Frame(
            [plane, losses],
            f"Lost: {' + '.join(f'{gap:.2f}' for gap in gaps)} = {gaps.sum():.2f}. "
            f"Kept: {np.sum(feet**2):.2f}. Together: {np.sum(points**2)}.",
            lost=gaps.sum(),
        )

    return Demo(
        "What each line through the origin loses",
        "Three points drop perpendiculars onto an adjustable line. A graph shows the total squared "
        "loss at each angle.",
        draw,
        {"Along u₁": {"degrees": 45}, "Along u₂": {"degrees": 135}},
        degrees=Slider("Angle in degrees", 0, 180, 1, 10),
    )


@prepared_by(viewers)
def blank_demo(shared: Floats) -> Demo:
    def filled(guess: float) -> Floats:
        return np.column_stack([shared, [guess, 1, 4]])

    films = ["3\nIdiots", "Inter-\nstellar", "Zin-\ndagi", "Drish-\nyam", "Pa-\nthaan"]
    guesses = np.linspace(0, 5, 51)
    third = np.array([(guess, rh.svd(filled(guess))[1][2]) for guess in guesses])

    def draw(guess: float) -> Frame:
        sigma = rh.svd(filled(guess))[1]
        table = panels.table(list(VIEWERS), films, height=15)
        table.cells(filled(guess), 5, "g", 12)
        table.outline(0, 4)
        chart = panels.chart(
            (-0.2, 5.2), (-0.05, 0.9), "Ananya's rating of Pathaan", "σ₃", height=15
        )
        chart.line(third[guesses < guess + 0.01], GRAY)  # no further, as above
        chart.handle((guess, sigma[2]), "Ananya's rating", VIEWERS["Ananya"], guess=across)
        return Frame(
            [table, chart],
            f"σ₁ = {sigma[0]:.3f}, σ₂ = {sigma[1]:.3f} and σ₃ = {sigma[2]:.3f}. "
            f"The rank is {np.sum(sigma > 1e-9)}.",
            sigma=sigma,
        )

    return Demo(
        "What each guess for the blank does to the third layer",
        "The three viewers' table with a guess in Ananya's blank, and a graph of the third "
        "singular value against that guess.",
        draw,
        {"Her own mean": {"guess": 3}, "Top marks": {"guess": 5}},
        guess=Slider("Ananya's rating of Pathaan", 0, 5, 0.1, 1),
    )
