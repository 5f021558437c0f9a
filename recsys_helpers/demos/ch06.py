"""Pictures for chapter 06: the SVD by hand."""

import numpy as np

import recsys_helpers as rh
from recsys_helpers.demos.ch05 import CIRCLE, LETTER
from recsys_helpers.demos.toolkit import marks
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.controls import Slider
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, LILAC, PALE, PURPLE

SHEAR = {"a": 1, "b": 1, "c": 0, "d": 1}
FLAT = {"a": 2, "b": 1, "c": 1, "d": 0.5}


def _entries() -> dict[str, Slider]:
    places = {"a": "top left", "b": "top right", "c": "bottom left", "d": "bottom right"}
    start = {"a": 1.2, "b": 0, "c": 1.6, "d": 2}
    return {key: Slider(f"A: {place}", -2, 2, 0.1, start[key]) for key, place in places.items()}


def ellipse_demo() -> Demo:
    canvas = Canvas(
        "Where a matrix sends two perpendicular arrows",
        "Two perpendicular unit arrows and their images on an ellipse. A graph shows the stretch "
        "in each direction.",
        widths=(1, 1.15),
    )
    arrows, stretches = canvas.axes
    marks.plane(arrows, (-3.6, 3.6), (-3.5, 3.5))
    marks.line(arrows, CIRCLE, GRAY, linewidth=1)
    marks.chart(stretches, (-3, 183), (-0.1, 4.2), "Direction of v in degrees", "Stretch |Av|")
    stretches.set_xticks(range(0, 181, 45))

    def draw(degrees: int, a: float, b: float, c: float, d: float) -> Reading:
        A, pair = np.array([[a, b], [c, d]]), rh.rotation(degrees).T
        ellipse, images = CIRCLE @ A.T, pair @ A.T
        lengths = np.linalg.norm(images, axis=1)
        marks.line(arrows, ellipse, LILAC)
        stretches.plot(np.arange(0, 181, 3), np.linalg.norm(ellipse[:61], axis=1), color=GRAY)
        for n, (name, color) in enumerate([("v", PURPLE), ("w", GOLD)]):
            marks.line(arrows, [(0, 0), pair[n]], color, linewidth=1.4, linestyle="--")
            marks.dot(arrows, pair[n], color, 7)
            marks.arrow(arrows, images[n], color)
            side = rh.rotation(100 * n - 50) @ images[n] if images[n].any() else (1 - 2 * n, 1)
            marks.label(arrows, images[n], f"A{name}", color, side, fontweight="bold")
            place = degrees if n == 0 else (degrees + 90) % 180, lengths[n]
            marks.dot(stretches, place, color, 12)
            marks.label(stretches, place, name, color, (0, 1), fontweight="bold")
        between = rh.angle(*images.round(12))
        marks.note(arrows, f"{between:.0f}° apart", INK, (0.97, 0.03), fontweight="bold")
        return Reading(
            f"|Av| = {lengths[0]:.3f} and |Aw| = {lengths[1]:.3f}. "
            f"The angle between Av and Aw is {between:.1f}°.",
            stretch=lengths[0],
            between=between,
        )

    return Demo(
        canvas,
        draw,
        {"Longest stretch": {"degrees": 45}, "A shear": SHEAR, "A squash": FLAT},
        **_entries(),
        degrees=Slider("Direction of v in degrees", 0, 180, 1, 0),
    )


def three_moves_demo() -> Demo:
    canvas = Canvas(
        "Every matrix is a turn, a stretch along the axes, and another turn",
        "A circle with the letter F in it is turned, stretched and turned again until it fills the "
        "dashed outline of the matrix's ellipse.",
    )
    (ax,) = canvas.axes
    marks.plane(ax, (-5.5, 5.5), (-3.3, 3.3))
    letter = 1.5 * (LETTER - 0.5)

    def draw(stage: float, a: float, b: float, c: float, d: float) -> Reading:
        A = np.array([[a, b], [c, d]])
        U, sigma, Vt = rh.svd(A)
        # A mirror cannot be done gradually by turning, so it is moved into the stretch.
        flips = np.sign([np.linalg.det(U), np.linalg.det(Vt)])
        stretch = sigma * [1, flips.prod()]
        first, last = np.degrees([-np.arctan2(Vt[0, 1], Vt[0, 0]), np.arctan2(U[1, 0], U[0, 0])])
        done = np.clip(stage - np.arange(3), 0, 1)
        so_far = rh.rotation(done[2] * last) @ np.diag(1 + done[1] * (stretch - 1))
        so_far = so_far @ rh.rotation(done[0] * first)
        marks.line(ax, CIRCLE @ A.T, GRAY, linestyle="--", linewidth=1.2)
        ax.fill(*so_far @ CIRCLE.T, facecolor=PALE, edgecolor=LILAC, linewidth=2)
        ax.fill(*so_far @ letter.T, color=GRAY)
        for v, color in zip(Vt, [PURPLE, GOLD], strict=True):
            marks.arrow(ax, so_far @ v, color)
        moves = [f"Vᵀ turns by {first:z.0f}°", f"Σ stretches by {sigma[0]:.2f} and {sigma[1]:.2f}"]
        moves.append(f"U turns by {last:z.0f}°")
        if stretch[1] < -1e-9:
            moves[1] += ", with a mirror flip"
        now = "Before any move" if stage == 0 else moves[int(np.ceil(stage)) - 1]
        marks.note(ax, now, fontweight="bold", fontsize=12)
        return Reading("; ".join(moves) + ".", so_far=so_far, sigma=sigma)

    return Demo(
        canvas,
        draw,
        {f"After {name}": {"stage": stage} for stage, name in enumerate(["Vᵀ", "Σ", "U"], 1)},
        **_entries(),
        stage=Slider("Moves made", 0, 3, 0.05, 1.5),
    )


def best_line_demo() -> Demo:
    canvas = Canvas(
        "What each line through the origin loses",
        "Three points drop perpendiculars onto an adjustable line. A graph of the total squared "
        "loss has its minimum, 9, at 45 degrees.",
        widths=(1, 1.15),
    )
    plane, losses = canvas.axes
    A = np.array([[3, 2, 2], [2, 3, -2]])
    marks.plane(plane, (-2.8, 4.4), (-3, 4), "Top entry", "Bottom entry")
    marks.dot(plane, A.T, INK, 10)
    for point in A.T:
        marks.label(plane, point, marks.listed(point, "g"), toward=(1, 0.5))

    def shadows(degrees: float) -> np.ndarray:
        u = rh.rotation(degrees)[:, 0]
        return np.outer(u, u @ A)

    marks.chart(losses, (-3, 183), (0, 28), "Angle of the line in degrees", "Sum of squared gaps")
    losses.set_xticks(range(0, 181, 45))
    marks.line(losses, [(t, np.sum((A - shadows(t)) ** 2)) for t in range(181)], GRAY)
    floor = rh.svd(A)[1][1] ** 2
    marks.level(losses, floor, f"σ₂² = {floor:.0f}", toward=(-1, -1))

    def draw(degrees: int) -> Reading:
        feet, u = shadows(degrees), rh.rotation(degrees)[:, 0]
        marks.line(plane, [-7 * u, 7 * u], PURPLE)
        for point, foot in zip(A.T, feet.T, strict=True):
            marks.line(plane, [point, foot], GOLD)
        marks.dot(plane, feet.T, PURPLE, 8, marker="D")
        gaps = np.sum((A - feet) ** 2, axis=0)
        marks.dot(losses, (degrees, gaps.sum()), GOLD, 12)
        return Reading(
            f"Lost: {' + '.join(f'{gap:.2f}' for gap in gaps)} = {gaps.sum():.2f}. "
            f"Kept: {np.sum(feet**2):.2f}. Together: {np.sum(A**2)}.",
            lost=gaps.sum(),
        )

    presets = {"Along u₁": {"degrees": 45}, "Along u₂": {"degrees": 135}}
    return Demo(canvas, draw, presets, degrees=Slider("Angle in degrees", 0, 180, 1, 10))
