"""Pictures for chapter 05: matrices and eigenvectors."""

from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.demos.ch01 import viewers
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, Slider
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.marks import Panel, Span, across, direction, upward
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import GOLD, GRAY, INK, LILAC, PALE, PURPLE, VIEWERS
from recsys_helpers.demos.toolkit.words import listed, with_minus
from recsys_helpers.formulas.arrays import Floats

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


def half_turn(y: Span, xlabel: str, ylabel: str, **more: Any) -> Panel:
    """A chart of something against an angle from 0° to 180°."""
    return panels.chart((-5, 185), y, xlabel, ylabel, xticks=range(0, 181, 45), **more)


def transformations_figure() -> Figure:
    moves = {
        "Before": [[1, 0], [0, 1]],
        "Stretch": MATRICES["Symmetric"],
        "Turn": MATRICES["Quarter turn"],
        "Mirror": [[0, 1], [1, 0]],
        "Squash": MATRICES["Squash"],
    }
    planes = []
    for name, entries in moves.items():
        matrix, square = np.array(entries), SQUARE @ np.transpose(entries)
        left, reach = min(square[:, 0].min(), 0) - 0.2, np.abs(square).max() + 0.2
        # A figure space is as wide as a digit, so the columns line up.
        rows = "\n".join(f"[{a:\u2007>2} {b:\u2007>2} ]" for a, b in entries)
        words = with_minus(f"{rows}\ndet = {np.linalg.det(matrix):z.0f}")
        x, y = (left, left + reach + 0.2), (-0.2, reach)
        xticks, yticks = ({n: "" for n in range(-1, 4) if a < n < b} for a, b in (x, y))
        plane = panels.plane(x, y, words, "", name, xticks, yticks, height=17)
        plane.fill(square, PALE)
        plane.fill(LETTER @ matrix.T, GRAY)
        plane.arrow(matrix[:, 0], PURPLE, width=3.4)
        plane.arrow(matrix[:, 1], GOLD, width=1.8)
        planes.append(plane)
    return Figure(
        "A matrix sends the two axis arrows to its columns, and everything else follows",
        "A unit square with the letter F in it, then the same square stretched, turned, mirrored "
        "and squashed onto a line.",
        planes,
    )


@prepared_by(viewers)
def outer_product_demo(ratings: Floats) -> Demo:
    table, films = ratings[:, :2], ["3 Idiots", "Interstellar"]
    columns = ["3 Idiots", "Inter-\nstellar"]

    def draw(ananya: float, kabir: float, zara: float, first: float, second: float) -> Frame:
        column, row = np.array([ananya, kabir, zara]), np.array([first, second])
        outer = np.outer(column, row)
        plane = panels.plane((0, 5.4), (0, 5.4), *films, wide=1.45, height=19)
        plane.line([(0, 0), 30 * row], GRAY, 1, dash="--")
        plane.arrow(row, INK, "row", (1, -1), width=1.6)

        def multiple(x: float, y: float) -> float:
            return float(row @ (x, y) / (row @ row or 1))

        for (name, color), real, made in zip(VIEWERS.items(), table, outer, strict=True):
            plane.line([real, made], color, 1.5, dash=":")
            plane.dots(real, color)
            plane.label(real, name, color, (0, 1), bold=True)
            plane.handle(made, f"{name}'s multiple of the row", color, **{name.lower(): multiple})
        plane.handle(row, "Tip of the row", INK, first=across, second=upward)
        tables: list[Panel] = []
        for title, cells in [
            ("Ratings", table),
            ("Column × row", outer),
            ("What is left", table - outer),
        ]:
            wide = 0.8 if tables else 1.1
            tables.append(panels.table(list(VIEWERS), columns, title, wide=wide, height=11))
            tables[-1].cells(cells, 5, "z.2f", 12)
        error = float(np.sum((table - outer) ** 2))
        return Frame(
            [plane, *tables],
            f"Column {listed(column, '.3g')} × row {listed(row, '.3g')}. "
            f"The squares of what is left add up to {error:.3f}.",
            error=error,
        )

    suited = {"ananya": 1, "kabir": 0.25, "first": 4, "second": 2}
    return Demo(
        "How close can one column times one row get?",
        "The viewers as points, with multiples of one arrow to match them. Three tables: the real "
        "ratings, the outer product, and their difference.",
        draw,
        {
            "Suit Ananya and Kabir": suited,
            "Compromise": suited | {"zara": 1, "first": 3, "second": 3},
        },
        ananya=Slider("Column: Ananya", 0, 1.25, 0.05, 1.25),
        first=Slider("Row: 3 Idiots", 0, 5, 0.25, 3.5),
        kabir=Slider("Column: Kabir", 0, 1.25, 0.05, 0.5),
        second=Slider("Row: Interstellar", 0, 5, 0.25, 1),
        zara=Slider("Column: Zara", 0, 1.25, 0.05, 0.75),
    )


def eigenvector_demo() -> Demo:
    units = np.array([rh.rotation(degrees)[:, 0] for degrees in range(181)])
    turned = {}
    for name, entries in MATRICES.items():
        angles = np.array([rh.angle(v, entries @ v) for v in units])
        vanishes = np.linalg.norm(units @ np.transpose(entries), axis=1) < 1e-9
        turned[name] = np.where(vanishes, 0, np.minimum(angles, 180 - angles))

    def draw(matrix: str, degrees: int) -> Frame:
        A, v, off = np.array(MATRICES[matrix]), units[degrees], turned[matrix][degrees]
        image = A @ v
        arrows = panels.plane((-3.5, 3.5), (-2.7, 2.9))
        arrows.line(CIRCLE, GRAY, 1)
        arrows.line(CIRCLE @ A.T, LILAC, 1)
        arrows.line([-6 * v, 6 * v], GRAY, 1, dash="--")
        arrows.arrow(image, PURPLE, "Av", width=4)
        arrows.arrow(v, GOLD, "v", (v[1], -v[0]))
        arrows.handle(v, "Tip of v", GOLD, degrees=direction)
        labels = "Direction of v in degrees", "Degrees that Av is off v's line"
        turning = half_turn((-5, 100), *labels, yticks=range(0, 91, 30))
        turning.line(list(enumerate(turned[matrix])), GRAY)
        turning.handle((degrees, off), "Place on the curve", PURPLE, degrees=across)
        eigenvalue = float(v @ image) if off < 0.01 else None
        verdict = f"Av is {off:.1f}° off the line of v."
        if eigenvalue is not None:
            verdict = f"Av = {eigenvalue:z.0f}v: an eigenvector, with eigenvalue {eigenvalue:z.0f}."
            arrows.note(f"Av = {eigenvalue:z.0f}v")
        return Frame(
            [arrows, turning],
            f"A = {MATRICES[matrix]},  v = {listed(v)},  Av = {listed(image)}",
            verdict,
            eigenvalue=eigenvalue,
            off=off,
        )

    return Demo(
        "How far does the matrix turn each direction?",
        "A unit arrow v and its image Av. A graph shows how far each direction is turned.",
        draw,
        {"45°": {"degrees": 45}, "135°": {"degrees": 135}, "Shear": {"matrix": "Shear"}},
        degrees=Slider("Direction of v in degrees", 0, 180, 1, 10),
        matrix=Choice("Matrix A", list(MATRICES), "Symmetric"),
    )


def eigenvectors_figure(vectors: Any) -> Figure:
    """One panel for each column of the DataFrame `vectors`, whose rows are films."""
    charts = []
    for name, entries in vectors.items():
        charts.append(panels.rows(list(vectors.index), (-0.8, 1), "Entry", str(name), height=18))
        charts[-1].bars(entries, [PURPLE if entry > 0 else GOLD for entry in entries])
    return Figure(
        "The eigenvectors of real ratings are patterns that you can name",
        "Bars of the entries of the two leading eigenvectors, film by film.",
        charts,
    )
