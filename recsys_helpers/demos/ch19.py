"""Pictures for chapter 19: hashing, k-means, and recall against work."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import recsys_helpers as rh
from recsys_helpers.data.text import counted, raised
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Hidden, Player, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.marks import Panel, across, direction, slant, upward
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import BLUE, GOLD, GRAY, GREEN, INK, LILAC, PURPLE, SAND
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.search import hash_codes, moved_centers, nearest_center

# Made-up directions, in degrees. None can lie exactly on a line, or tie for nearest.
FILMS = {
    "3 Idiots": 18,
    "Dangal": 43,
    "Lagaan": 83,
    "Up": 103,
    "Shrek": 138,
    "Titanic": 163,
    "Jaws": 193,
    "Alien": 218,
    "Interstellar": 268,
    "Pathaan": 333,
}
BITS, TABLES = [2, 4, 6, 8, 10, 12], [1, 2, 4, 8, 16, 32, 64]
LOOKS = [(PURPLE, "circle"), (GOLD, "square"), (GRAY, "diamond")]


def _toward(degrees: ArrayLike) -> Floats:
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def _wedge(start: float, end: float, radius: float) -> Floats:
    return np.vstack([(0, 0), radius * _toward(np.linspace(start, end, 40))])


def lines_demo() -> Demo:
    names, angles = list(FILMS), np.array(list(FILMS.values()))

    def draw(a: int, b: int, c: int, ananya: int) -> Frame:
        lines = _toward(np.array([a, b, c]) + 90)
        codes, mine = hash_codes(_toward(angles), lines), hash_codes(_toward(ananya), lines)
        plane = panels.sketch((-1.5, 1.5), (-1.4, 1.4), height=29, wide=1.35)
        turns = (np.array([a, b, c]) - ananya) % 180
        plane.fill(_wedge(ananya + turns.max() - 180, ananya + turns.min(), 1.25), LILAC, 0.35)
        for name, angle in zip("ABC", (a, b, c), strict=True):
            end = 1.25 * _toward(angle)
            plane.line([-end, end], GOLD, 1.8)
            plane.label(1.06 * end, name, GOLD, end, bold=True)
            plane.handle(end, f"Line {name}", GOLD, **{name.lower(): slant})
        plane.dots(0.8 * _toward(angles), PURPLE)
        for name, at in zip(names, 0.8 * _toward(angles), strict=True):
            plane.label(at, name, INK, at)
        tip = 0.55 * _toward(ananya)
        plane.arrow(tip, BLUE)
        plane.label(0.5 * tip, "Ananya", BLUE, (tip[1], -tip[0]), bold=True)
        plane.handle(tip, "Ananya's tip", BLUE, ananya=direction)

        table = Panel((0, 1), (7.6, -0.6), title="The buckets", height=29)
        buckets = [
            [name for name, its in zip(names, codes, strict=True) if its == n] for n in range(8)
        ]
        for code, films in enumerate(buckets):
            if code == mine:
                table.box((0, 1), (code - 0.45, code + 0.45), LILAC, 0.35)
            shown = films if len(films) < 4 else [*films[:2], f"{len(films) - 2} more"]
            table.label((0, code), f"{code:03b}", toward=(1, 0), bold=True)
            table.label((0.17, code), ", ".join(shown) or "empty", INK if films else GRAY, (1, 0))
        nearest = names[np.argmax(_toward(angles) @ tip)]
        return Frame(
            [plane, table],
            f"Ananya's code is {mine:03b}, so she looks at {len(buckets[mine])} of the 10 films.",
            f"The film at the smallest angle is {nearest}, "
            f"which is {'in' if nearest in buckets[mine] else 'not in'} her bucket.",
            bucket=buckets[mine],
            nearest=nearest,
        )

    return Demo(
        "Which films share Ananya's bucket?",
        "Three lines through the origin cut a ring of ten films into wedges. Ananya's wedge is "
        "shaded, and a table lists the films under each code of three bits.",
        draw,
        {
            "An unlucky line": {"a": 20, "ananya": 26},
            "Lines bunched up": {"a": 80, "b": 95, "c": 115},
        },
        a=Slider("Line A, in degrees", 0, 175, 5, 55),
        b=Slider("Line B, in degrees", 0, 175, 5, 120),
        c=Slider("Line C, in degrees", 0, 175, 5, 175),
        ananya=Slider("Ananya's direction", -89, 266, 5, 26),
    )


def wedge_figure() -> Figure:
    low, high = rh.angle((1, 0), (4, 2)), rh.angle((1, 0), (2, 4))
    both = []
    for angle, title in [(55, "A line that separates them"), (130, "A line that does not")]:
        plane = panels.sketch((-6, 6.6), (-5.2, 5.6), title, height=22)
        plane.line(5 * _toward(np.linspace(0, 360, 91)), GRAY, 0.8)
        for turn in (0, 180):
            plane.fill(_wedge(low + turn, high + turn, 5), SAND, 0.45)
        plane.line([5 * _toward(angle), -5 * _toward(angle)], INK, 1.8, dash="--")
        plane.arrow((4, 2), BLUE, "Ananya", (1, -0.6))
        plane.arrow((2, 4), GREEN, "Zara", (-0.6, 1))
        plane.arc((4, 2), (2, 4), 1.6)
        plane.label(2.4 * _toward(40), "θ")
        both.append(plane)
    return Figure(
        "A line separates two arrows only if it runs through the angle between them",
        "Ananya's and Zara's arrows, with the wedge between them shaded. One dashed line passes "
        "through the wedge, and another misses it.",
        both,
    )


def _hashed() -> dict[int, Floats]:
    """For each number of bits, the work and the recall with each number of tables."""
    train = rh.movielens_split()[0]
    model = rh.TruncatedSVD(factors=32, fill=0).fit(train)
    films = train.item_counts() > 0
    P, Q = model.user_factors, model.item_factors[films].round(6)
    scores = np.where(train.to_sparse().toarray()[:, films] > 0, -np.inf, P @ Q.T)
    exact = np.argpartition(-scores, 10, axis=1)[:, :10]
    # Two codes share their first bits if their XOR is small, so one pass serves every length.
    least = np.full(scores.shape, 2**12, dtype=np.uint16)
    results: dict[int, list[tuple[float, float]]] = {bits: [] for bits in BITS}
    for tables, lines in enumerate(np.random.default_rng(0).normal(size=(64, 12, 32)), 1):
        people, items = (hash_codes(vectors, lines).astype(np.uint16) for vectors in (P, Q))
        np.minimum(least, people[:, None] ^ items, out=least)
        for bits in BITS if tables in TABLES else []:
            met = least < 2 ** (12 - bits)
            work = (np.count_nonzero(met) / len(P) + bits * tables) / len(Q)
            results[bits].append((work, np.take_along_axis(met, exact, axis=1).mean()))
    return {bits: np.array(rows) for bits, rows in results.items()}


def _recall_chart(lowest: float, **more: Any) -> Panel:
    """Work runs along it as a logarithm, from the share `lowest` to everything."""
    ticks = {np.log10(x): f"{x:.0%}" for x in [0.01, 0.03, 0.1, 0.3, 1]}
    ticks |= {-3: "0.1%"} if lowest < 0.001 else {}
    labels = "Work, as a share of exact search", "Recall of the exact top ten"
    chart = panels.chart((np.log10(lowest), 0.08), (0, 1.05), *labels, xticks=ticks, **more)
    blind = np.linspace(np.log10(lowest), 0, 40)
    chart.line(np.column_stack([blind, 10**blind]), GRAY, 1.4, dash=":")
    chart.label((-0.62, 0.2), "at random", GRAY, (1, -1))
    return chart


@prepared_by(_hashed)
def tables_demo(results: dict[int, Floats]) -> Demo:
    def draw(bits: int, tables: int, angle: int) -> Frame:
        def chance(degrees: Any) -> Any:
            return 1 - (1 - (1 - degrees / 180) ** bits) ** tables

        labels = "Angle between person and film", "Chance of being found"
        theory = panels.chart(
            (0, 180), (0, 1.05), *labels, "By the formula", range(0, 181, 45), height=23
        )
        theory.line([(degrees, chance(degrees)) for degrees in range(0, 181, 2)], PURPLE)
        theory.handle((angle, chance(angle)), "The film's angle", PURPLE, angle=across)

        b, t = raised(bits), raised(tables)
        work, recall = results[bits].T
        places, n = np.log10(work), TABLES.index(tables)
        real = _recall_chart(0.0008, title="On MovieLens: 1 to 64 tables", height=23, wide=1.2)
        real.line(np.column_stack([places, recall]), GOLD)
        real.dots(np.column_stack([places, recall]), GOLD, 6)
        real.handle(
            (places[n], recall[n]),
            "The number of tables",
            GOLD,
            tables=lambda x, y: int(np.argmin(abs(places - x))),
        )
        return Frame(
            [theory, real],
            f"At {angle}°, the chance is 1 − (1 − {1 - angle / 180:.2f}{b}){t} "
            f"= {chance(angle):.2f}.",
            f"{counted(tables, 'table')} of {bits} bits: work {work[n]:.0%}, "
            f"recall {recall[n]:.0%}.",
            chance=chance(angle),
            work=work[n],
            recall=recall[n],
        )

    return Demo(
        "What do more bits and more tables buy?",
        "On the left, the chance that a film is found falls as its angle grows. On the right, "
        "recall on real ratings rises with work as tables are added.",
        draw,
        {
            "Few of each": {"bits": 4, "tables": 2},
            "Many of each": {"bits": 8, "tables": 16},
        },
        bits=Steps("Bits in a code", BITS, 4),
        tables=Steps("Tables", TABLES, 2),
        angle=Slider("The film's angle", 0, 180, 3, 36),
    )


def k_means_demo() -> Demo:
    clumps = np.repeat([(2, 3.5), (7.5, 1.7), (8, 5.3)], 15, axis=0)
    points = clumps + np.random.default_rng(3).uniform(-1.2, 1.2, clumps.shape)

    def starts(*places: tuple[float, float]) -> dict[str, float]:
        keys = [f"{axis}{n}" for n in (1, 2, 3) for axis in "xy"]
        return dict(zip(keys, np.ravel(places).tolist(), strict=True))

    def draw(rounds: int, **start: float) -> Frame:
        path = [np.array([[start[f"x{n}"], start[f"y{n}"]] for n in (1, 2, 3)], dtype=float)]
        for _ in range(rounds):
            path.append(moved_centers(points, path[-1]))
        losses = [((points - c[nearest_center(points, c)]) ** 2).sum() for c in path]
        group = nearest_center(points, path[-1])
        plane = panels.plane((0, 10), (0, 7), "Factor 1", "Factor 2", wide=1.6)
        for j, (color, shape) in enumerate(LOOKS):
            mine, center = points[group == j], path[-1][j]
            plane.lines([(center, point) for point in mine], color, 0.8, opacity=0.5)
            plane.dots(mine, color, 6.5, shape)
            plane.line([centers[j] for centers in path], INK, 1.4, dash=":")
            plane.dots(center, INK, 11, shape)
            follow = {f"x{j + 1}": across, f"y{j + 1}": upward}
            plane.handle(path[0][j], f"Start of center {j + 1}", color, **follow)
        chart = panels.chart((-0.3, 6.3), (0, 600), "Round", "Loss", xticks=range(7), height=23)
        chart.curve(np.minimum(losses, 600), PURPLE)
        return Frame(
            [plane, chart],
            f"After {counted(rounds, 'round')}, the squared distances add up to {losses[-1]:.0f}.",
            points=points,
            start=path[0],
            centers=path[-1],
            losses=losses,
        )

    opening = starts((4, 5), (5, 1), (5.5, 3.5))
    return Demo(
        "Where do three centers end up?",
        "Three clumps of points, each point joined to the nearest of three centers. Beside them, "
        "the loss after each round.",
        draw,
        {
            "To the end": {"rounds": 6},
            "Two on the left": starts((2, 4.5), (2, 2.5), (6, 3.5)),
        },
        rounds=Player("Rounds", 0, 6, 1, 0),
        **{
            key: Hidden(f"Center {key[1]}, {key[0]}", 0, 10 if key[0] == "x" else 7, 0.25, value)
            for key, value in opening.items()
        },
    )


def rivals_figure(curves: Mapping[str, ArrayLike]) -> Figure:
    """Each of three curves is a list of (work, recall). The highest comes last."""
    chart = _recall_chart(0.005, height=24)
    for n, ((name, curve), (color, shape)) in enumerate(zip(curves.items(), LOOKS, strict=True)):
        work, recall = np.transpose(curve)
        points = np.column_stack([np.log10(work), recall])
        chart.line(points, color)
        chart.dots(points, color, 7, shape)
        chart.label(points[2], name, color, (-1, 1) if n == 2 else (1, -1), bold=True)
    return Figure(
        "On MovieLens, scoring only the popular films is as good as either index",
        "Recall against work for three searches. Hash tables rise slowly. Groups and the most "
        "popular films both pass 90% recall at about a twentieth of the work.",
        [chart],
    )
