"""Pictures for chapter 06: the SVD by hand."""

import numpy as np

import recsys_helpers as rh
from recsys_helpers.demos.ch05 import CIRCLE, LETTER, half_turn
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Slider
from recsys_helpers.demos.toolkit.demo import Demo, Frame
from recsys_helpers.demos.toolkit.marks import Panel, across, direction, slant, upward
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, LILAC, PALE, PURPLE
from recsys_helpers.demos.toolkit.words import listed
from recsys_helpers.formulas.arrays import Floats

SHEAR = {"a": 1, "b": 1, "c": 0, "d": 1}
FLAT = {"a": 2, "b": 1, "c": 1, "d": 0.5}


def _entries() -> dict[str, Slider]:
    places = {"a": "top left", "b": "top right", "c": "bottom left", "d": "bottom right"}
    start = {"a": 1.2, "b": 0, "c": 1.6, "d": 2}
    return {key: Slider(f"A: {place}", -2, 2, 0.1, start[key]) for key, place in places.items()}


def _columns(plane: Panel, A: Floats) -> None:
    """A handle at each column of the matrix."""
    for n, column, top, bottom in zip([1, 2], A.T, "ab", "cd", strict=True):
        plane.line([(0, 0), column], GRAY, 1.2, dash=":")
        plane.label(column, f"column {n}", GRAY, column if column.any() else (1, 1), size=10)
        plane.handle(column, f"Column {n} of A", GRAY, **{top: across, bottom: upward})


def ellipse_demo() -> Demo:
    def draw(degrees: int, a: float, b: float, c: float, d: float) -> Frame:
        A, pair = np.array([[a, b], [c, d]]), rh.rotation(degrees).T
        ellipse, images = CIRCLE @ A.T, pair @ A.T
        lengths, between = np.linalg.norm(images, axis=1), rh.angle(*images.round(12))
        arrows = panels.plane((-3.4, 3.4), (-3, 3.1), height=24)
        arrows.line(CIRCLE, GRAY, 1)
        arrows.line(ellipse, LILAC)
        arrows.note(f"{between:.0f}° apart", at=(1, 0))
        stretches = half_turn((-0.1, 4.4), "Direction of v in degrees", "Stretch |Av|")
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
        degrees=Slider("Direction of v in degrees", 0, 180, 1, 0),
    )


def three_moves_demo() -> Demo:
    letter = 1.5 * (LETTER - 0.5)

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
        plane = panels.plane((-4.4, 4.4), (-3, 3), "", "", now, height=25)
        plane.fill(CIRCLE @ so_far.T, PALE, 0.8)
        plane.line(CIRCLE @ so_far.T, LILAC, 2)
        plane.line(CIRCLE @ A.T, GRAY, 1.2, dash="--")
        plane.fill(letter @ so_far.T, GRAY)
        for v, color in zip(Vt, [PURPLE, GOLD], strict=True):
            plane.arrow(so_far @ v, color)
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

    lost = np.array([(t, np.sum((points - shadows(t)) ** 2)) for t in range(0, 181, 2)])

    def draw(degrees: int) -> Frame:
        feet, u = shadows(degrees), rh.rotation(degrees)[:, 0]
        gaps = np.sum((points - feet) ** 2, axis=1)
        plane = panels.plane((-3, 4.4), (-3, 4), "Top entry", "Bottom entry")
        plane.line([-7 * u, 7 * u], PURPLE)
        plane.lines(np.stack([points, feet], axis=1), GOLD)
        plane.dots(feet, PURPLE, 8, "diamond")
        plane.points(points, [listed(point, "g") for point in points], INK, size=10)
        plane.handle(-2 * u, "The line", PURPLE, degrees=lambda x, y: direction(-x, -y))
        losses = half_turn((0, 28), "Angle of the line in degrees", "Sum of squared gaps")
        losses.line(lost, GRAY)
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
