"""Pictures for chapter 05: matrices and eigenvectors."""

import numpy as np
import pandas as pd

import recsys_helpers as rh
from recsys_helpers.demos.toolkit import marks, tables
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.controls import Choice, Slider
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, LILAC, PALE, PURPLE

CIRCLE = np.array([rh.rotation(degrees)[:, 0] for degrees in range(0, 361, 3)])
# A letter with no symmetry, so that turns and flips can be told apart.
LETTER = (
    np.array([(2, 1), (2, 9), (8, 9), (8, 7), (4, 7), (4, 6), (7, 6), (7, 4), (4, 4), (4, 1)]) / 10
)
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
MATRICES = {
    "Symmetric": [[2, 1], [1, 2]],
    "Lopsided": [[3, 1], [0, 2]],
    "Squash": [[1, 1], [1, 1]],
    "Shear": [[1, 1], [0, 1]],
    "Quarter turn": [[0, -1], [1, 0]],
}


def transformations_figure() -> Canvas:
    moves = {"Before": [[1, 0], [0, 1]], "Stretch": MATRICES["Symmetric"]}
    moves |= {
        "Turn": MATRICES["Quarter turn"],
        "Mirror": [[0, 1], [1, 0]],
        "Squash": MATRICES["Squash"],
    }
    canvas = Canvas(
        "A matrix sends the two axis arrows to its columns, and everything else follows",
        "A unit square with the letter F in it, then the same square stretched, turned, mirrored "
        "and squashed onto a line.",
        widths=[1] * 5,
        height=3.1,
    )
    for ax, (name, entries) in zip(canvas.axes, moves.items(), strict=True):
        matrix = np.array(entries)
        rows = marks.with_minus("\n".join(f"[{a:2} {b:2} ]" for a, b in entries))
        reach = np.abs(SQUARE @ matrix.T).max() + 0.2
        marks.plane(ax, (-1.2, 3.2), (-0.4, 3.3), title=name)
        ax.set(xticks=range(-1, 4), yticks=range(4), xticklabels=[], yticklabels=[])
        left = min((SQUARE @ matrix.T)[:, 0].min(), 0) - 0.2
        ax.set(xlim=(left, left + reach + 0.2), ylim=(-0.2, reach))
        ax.set_xlabel(
            f"{rows}\ndet = {marks.with_minus(f'{np.linalg.det(matrix):z.0f}')}", family="monospace"
        )
        ax.fill(*matrix @ SQUARE.T, color=PALE)
        ax.fill(*matrix @ LETTER.T, color=GRAY, linewidth=2)
        marks.arrow(ax, matrix[:, 0], PURPLE, width=3.4)
        marks.arrow(ax, matrix[:, 1], GOLD, width=1.8)
    return canvas


def outer_product_demo() -> Demo:
    canvas = Canvas(
        "How close can one column times one row get?",
        "Three tables: the real ratings, an adjustable outer product, and their difference.",
        widths=(1, 1, 1),
        height=2.9,
    )
    table = rh.three_viewers().iloc[:, :2]
    for ax, title in zip(canvas.axes, ["Ratings", "Column × row", "What is left"], strict=True):
        rows = list(table.index) if title == "Ratings" else [""] * 3
        tables.table_panel(ax, rows, list(table.columns), title)
    real, product, left = canvas.axes
    tables.cells(real, table, (0, 5), "z.2f", 13)

    def draw(ananya: float, kabir: float, zara: float, first: float, second: float) -> Reading:
        column, row = np.array([ananya, kabir, zara]), np.array([first, second])
        outer = np.outer(column, row)
        tables.cells(product, outer, (0, 5), "z.2f", 13)
        tables.cells(left, table - outer, (-4, 4), "z.2f", 13)
        error = float(np.sum((table.to_numpy() - outer) ** 2))
        return Reading(
            f"Column {marks.listed(column, '.3g')} × row {marks.listed(row, '.3g')}. "
            f"The squares of what is left add up to {error:.3f}.",
            error=error,
        )

    return Demo(
        canvas,
        draw,
        {
            "Suit Ananya and Kabir": {"kabir": 0.25, "zara": 0.8, "first": 4, "second": 2},
            "Compromise": {"kabir": 0.25, "first": 3, "second": 3},
        },
        ananya=Slider("Column: Ananya", 0, 1.25, 0.05, 1),
        first=Slider("Row: 3 Idiots", 0, 5, 0.25, 2),
        kabir=Slider("Column: Kabir", 0, 1.25, 0.05, 1),
        second=Slider("Row: Interstellar", 0, 5, 0.25, 1),
        zara=Slider("Column: Zara", 0, 1.25, 0.05, 1),
    )


def eigenvector_demo() -> Demo:
    canvas = Canvas(
        "An eigenvector is a direction that the matrix does not turn",
        "A unit arrow v and its image Av. A graph shows how far each direction is turned.",
        widths=(1, 1.15),
    )
    arrows, turning = canvas.axes
    marks.plane(arrows, (-3.7, 3.7), (-3.4, 3.4))
    marks.line(arrows, CIRCLE, GRAY, linewidth=1)
    marks.chart(
        turning,
        (-3, 183),
        (-5, 100),
        "Direction of v in degrees",
        "Degrees that Av is off v's line",
    )
    turning.set(xticks=range(0, 181, 45), yticks=range(0, 91, 30))
    directions = np.arange(181)
    units = np.array([rh.rotation(degrees)[:, 0] for degrees in range(181)])
    turned = {}
    for name, entries in MATRICES.items():
        angles = np.array([rh.angle(v, entries @ v) for v in units])
        vanishes = np.linalg.norm(units @ np.transpose(entries), axis=1) < 1e-9
        turned[name] = np.where(vanishes, 0, np.minimum(angles, 180 - angles))

    def draw(matrix: str, degrees: int) -> Reading:
        A, v, off = np.array(MATRICES[matrix]), units[degrees], turned[matrix][degrees]
        image = A @ v
        marks.line(arrows, CIRCLE @ A.T, LILAC, linewidth=1)
        marks.line(arrows, [-6 * v, 6 * v], GRAY, linestyle="--", linewidth=1)
        marks.arrow(arrows, image, PURPLE, "Av", width=4)
        marks.arrow(arrows, v, GOLD)
        marks.label(arrows, v, "v", GOLD, (v[1], -v[0]), fontweight="bold")
        turning.plot(directions, turned[matrix], color=GRAY)
        marks.dot(turning, (degrees, off), PURPLE, 12)
        eigenvalue = float(v @ image) if off < 0.01 else None
        verdict = f"Av is {off:.1f}° off the line of v."
        if eigenvalue is not None:
            verdict = f"Av = {eigenvalue:z.0f}v: an eigenvector, with eigenvalue {eigenvalue:z.0f}."
            marks.note(arrows, f"Av = {eigenvalue:z.0f}v", INK, fontweight="bold", fontsize=13)
        return Reading(
            f"A = {MATRICES[matrix]},  v = {marks.listed(v)},  Av = {marks.listed(image)}",
            verdict,
            eigenvalue=eigenvalue,
            off=off,
        )

    return Demo(
        canvas,
        draw,
        {
            "45°": {"degrees": 45},
            "135°": {"degrees": 135},
            "Shear": {"matrix": "Shear", "degrees": 0},
        },
        degrees=Slider("Direction of v in degrees", 0, 180, 1, 10),
        matrix=Choice("Matrix A", list(MATRICES), "Symmetric"),
    )


def eigenvectors_figure(vectors: pd.DataFrame) -> Canvas:
    """One panel for each column of `vectors`, whose rows are films."""
    canvas = Canvas(
        "The eigenvectors of real ratings are patterns that you can name",
        "Bars of the entries of the two leading eigenvectors, film by film.",
        widths=[1] * vectors.shape[1],
        height=3.3,
    )
    for at, (ax, name) in enumerate(zip(canvas.axes, vectors, strict=True)):
        films = list(vectors.index) if at == 0 else [""] * len(vectors)
        marks.bar_panel(ax, films, (-0.8, 1), "Entry", str(name))
        marks.bars(ax, vectors[name], [PURPLE if x > 0 else GOLD for x in vectors[name]])
    return canvas
