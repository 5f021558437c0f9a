"""Pictures for chapter 05: eigenvectors."""

from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.data.text import counted
from recsys_helpers.demos import grids
from recsys_helpers.demos.ch01 import viewers
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.marks import Panel, across, direction, slant, upward
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import FAINT, GOLD, GRAY, INK, LILAC, PURPLE, VIEWERS
from recsys_helpers.demos.toolkit.words import factor, listed
from recsys_helpers.formulas.arrays import Floats

S = np.array([[5, 2], [2, 2]])
OWN_GRID = np.array([[2, -1], [1, 2]])  # its columns are the eigenvectors of S
MATRICES = {
    "Recommender": S.tolist(),
    "Lopsided": [[3, 1], [0, 2]],
    "Shear": [[1, 1], [0, 1]],
    "Quarter turn": [[0, -1], [1, 0]],
}


def rounds_demo() -> Demo:
    def draw(first: float, second: float, rounds: int) -> Frame:
        start = np.array([first, second])
        path = [np.linalg.matrix_power(S, n) @ start for n in range(rounds + 1)]
        plane = panels.plane((-5.6, 7.2), (-3, 5.6), "3 Idiots", "Interstellar")
        for n, scores in enumerate(path):  # each is drawn as long as the start
            tip = scores * np.linalg.norm(start) / (np.linalg.norm(scores) or 1)
            if n == 0:
                plane.arrow(tip, VIEWERS["Zara"], "start")
            elif n == rounds:
                plane.arrow(tip, PURPLE, f"round {n}", width=3.4)
            else:
                plane.arrow(tip, LILAC, width=1.6)
        plane.handle(start, "The start", VIEWERS["Zara"], first=across, second=upward)
        heading = direction(*path[-1])
        return Frame(
            [plane],
            f"After {counted(rounds, 'round')} the scores are {listed(path[-1], 'z.10g')}.",
            f"They point at {heading:.1f}°." if start.any() else "They point nowhere.",
            scores=path[-1],
        )

    return Demo(
        "Feeding a recommender its own scores",
        "An arrow for a viewer's ratings of two films, and the direction of the scores after each "
        "round of the recommender.",
        draw,
        {
            "Six rounds": {"rounds": 6},
            "Only Interstellar": {"first": 0, "second": 5},
            "Ananya": {"first": 4, "second": 2},
        },
        first=Slider("Start: 3 Idiots", -5, 5, 0.5, 2),
        second=Slider("Start: Interstellar", -2.5, 5, 0.5, 4),
        rounds=Slider("Rounds", 0, 6, 1, 1),
    )


def eigenvector_demo() -> Demo:
    # The recommender's own directions take the place of the whole degrees nearest to them.
    own = {round(angle): angle for angle in (slant(*column) for column in OWN_GRID.T)}
    angles = {f"{own.get(n, n):.4g}": own.get(n, n) for n in range(181)}

    def draw(matrix: str, degrees: float) -> Frame:
        A, v = np.array(MATRICES[matrix]), rh.rotation(degrees)[:, 0]
        image = A @ v
        off = min(rh.angle(v, image), rh.angle(-v, image))
        plane = panels.plane((-5.8, 5.8), (-2.4, 3.3), height=24)
        plane.line(grids.CIRCLE, GRAY, 1)
        plane.line([-8 * v, 8 * v], GRAY, 1, dash="--")
        plane.arrow(image, PURPLE, "Av", width=4)
        plane.arrow(v, GOLD, "v", (v[1], -v[0]))
        plane.handle(v, "Tip of v", GOLD, degrees=direction)
        eigenvalue = float(v @ image) if off < 0.01 else None
        verdict = f"Av is {off:.1f}° off the line of v."
        if eigenvalue is not None:
            verdict = f"Av = {eigenvalue:z.0f}v: an eigenvector, with eigenvalue {eigenvalue:z.0f}."
            plane.note(f"Av = {eigenvalue:z.0f}v")
        return Frame(
            [plane],
            f"A = {MATRICES[matrix]},  v = {listed(v)},  Av = {listed(image)}",
            verdict,
            eigenvalue=eigenvalue,
            off=off,
        )

    return Demo(
        "Which directions does the matrix leave unturned?",
        "A unit arrow v on a dashed line, and the arrow Av that the matrix makes of it.",
        draw,
        {"Along Ananya": {"degrees": own[27]}}
        | {name: {"matrix": name} for name in list(MATRICES)[1:]},
        degrees=Steps("Direction of v in degrees", angles, 70),
        matrix=Choice("Matrix A", list(MATRICES), "Recommender"),
    )


def own_grid_demo() -> Demo:
    (v1, v2), amounts = OWN_GRID.T, np.linalg.inv(OWN_GRID)

    def draw(s: float, t: float) -> Frame:
        x = s * v1 + t * v2
        plane = panels.plane((-7, 14.5), (-4, 12.6), "3 Idiots", "Interstellar", grid="", height=29)
        grids.grid(plane, OWN_GRID)
        for tip, color, name in [(S @ x, INK, "Sx"), (x, VIEWERS["Zara"], "x")]:
            corner = (amounts @ tip)[0] * v1
            plane.line([(0, 0), corner], PURPLE, 1.6, dash="--")
            plane.line([corner, tip], GOLD, 2.4, dash=":")
            plane.arrow(tip, color, name)
        plane.arrow(v1, PURPLE, "v₁", (1, -1))
        plane.arrow(v2, GOLD, "v₂", (-1, 0))
        plane.handle(
            x,
            "Tip of x",
            VIEWERS["Zara"],
            s=lambda *point: (amounts @ point)[0],
            t=lambda *point: (amounts @ point)[1],
        )
        after = amounts @ S @ x
        return Frame(
            [plane],
            f"x = {listed(x, 'zg')} = {s:z.2f} v₁ + {factor(t)} v₂",
            f"Sx = {listed(S @ x, 'zg')} = {after[0]:z.2f} v₁ + {factor(after[1])} v₂",
            after=after,
        )

    return Demo(
        "The recommender, on a grid ruled along its eigenvectors",
        "A tilted grid. The arrows x and Sx are each reached by some steps along the first "
        "eigenvector and then some along the second.",
        draw,
        {"One of each": {"s": 1, "t": 1}, "None of v₁": {"s": 0, "t": 2}},
        s=Slider("Amount of v₁", -0.25, 1, 0.25, 0.5),
        t=Slider("Amount of v₂", -1, 3, 0.25, 2),
    )


def decomposition_figure() -> Figure:
    V, scales = np.array([[1, -1], [0, 1]]), np.diag([3, 2])
    stages = {
        "Before": (V, V),
        "V⁻¹ finds the amounts": (np.eye(2), np.eye(2)),
        "Λ scales them": (np.eye(2), scales),
        "V mixes them again": (V, V @ scales),
    }
    planes = []
    for name, (ruling, cell) in stages.items():
        planes.append(grids.bare_plane((-2.3, 3.3), (-0.6, 2.6), name, height=12))
        grids.grid(planes[-1], ruling)
        grids.tile(planes[-1], cell)
    return Figure(
        "On its own grid, the lopsided matrix turns one cell into 3 by 2 cells",
        "A slanted cell with a letter F is straightened into a square, stretched to 3 by 2, and "
        "slanted back again.",
        planes,
    )


def transformations_figure() -> Figure:
    unturned = {"Lopsided": [(1, 0), (-1, 1)], "Shear": [(1, 0)], "Quarter turn": []}
    planes = []
    for name, lines in unturned.items():
        matrix, title = np.array(MATRICES[name]), f"{name}: {counted(len(lines), 'line')}"
        plane = grids.bare_plane((-3.4, 3.4), (-2.4, 2.4), title, grids.written(matrix), 19)
        plane.line(grids.CIRCLE, FAINT, 1)
        for line in np.array(lines):
            plane.line([-4 * line, 4 * line], GOLD, 4, opacity=0.5)
        for v in grids.CIRCLE[:120:15]:
            plane.dots(v, GRAY, 5)
            plane.arrow(matrix @ v, PURPLE, tail=v, width=1.4)
        planes.append(plane)
    return Figure(
        "A matrix may leave two lines unturned, or one, or none",
        "For three matrices, arrows show where eight points of a circle move. Gold lines mark the "
        "eigenvectors: two for the lopsided matrix, one for the shear and none for the turn.",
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


def spread_figure(pair: Any) -> Figure:
    """`pair` is a DataFrame of people by two films, each centered on its own mean."""
    points = pair.to_numpy()
    values, vectors = np.linalg.eigh(points.T @ points)
    first, second = (f"{film}, less its mean" for film in pair.columns)
    plane = panels.plane((-3.4, 2.8), (-3, 2.2), first, second, height=26)
    for place, people in zip(*np.unique(points, axis=0, return_counts=True), strict=True):
        plane.dots(place, GRAY, 6 * people**0.5)
    for n, color in [(1, PURPLE), (0, GOLD)]:
        v = vectors[:, n] * np.sign(vectors[1, n])
        plane.arrow(0.25 * values[n] ** 0.5 * v, color, f"λ = {values[n]:.1f}", width=3)
    return Figure(
        "The first eigenvector points along the cloud of people",
        "People as dots, larger where several coincide, by their ratings of two films. A long "
        "arrow lies along the cloud and a short one across it.",
        [plane],
    )


def eigenvectors_figure(vectors: Any) -> Figure:
    """One panel for each column of the DataFrame `vectors`, whose rows are films."""
    charts = []
    for name, entries in vectors.items():
        charts.append(panels.rows(list(vectors.index), (-0.8, 1), "Entry", str(name), height=18))
        charts[-1].bars(entries, [PURPLE if entry > 0 else GOLD for entry in entries])
    return Figure(
        "An eigenvector is a pattern over the films",
        "Bars of the entries of the two leading eigenvectors, film by film.",
        charts,
    )
