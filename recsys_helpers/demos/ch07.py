"""Pictures for chapter 07: the SVD as a recommender."""

import textwrap
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import recsys_helpers as rh
from recsys_helpers.data.text import counted
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Figure, Frame
from recsys_helpers.demos.toolkit.marks import Panel, across, upward
from recsys_helpers.demos.toolkit.prepared import prepared_by
from recsys_helpers.demos.toolkit.style import FAINT, GOLD, GRAY, INK, LILAC, PALE, PURPLE, SAND
from recsys_helpers.formulas.arrays import Floats

PHOTO_RANKS = [1, 2, 3, 5, 10, 20, 40, 80, 171]
RANKS = [1, 2, 5, 15, 30, 60]
FILLS: dict[str, float | str] = {"0": 0, "3.5": 3.5, "the baseline": "baseline"}
FILMS = [f"Film {n}" for n in range(5)]
# The ratings, the viewers' names and the films' titles.
Club = tuple[Floats, list[str], list[str]]


def likes() -> Floats:
    return np.array(rh.likes_table(), dtype=float)


def club() -> Club:
    table = rh.film_club().rename(columns={"Zindagi Na Milegi Dobara": "Zindagi"})
    return table.to_numpy(), table.index.tolist(), table.columns.tolist()


def photograph() -> Floats:
    """Matplotlib's public-domain portrait of Grace Hopper, from 0 for black to 1 for white."""
    from matplotlib import cbook
    from PIL import Image

    with Image.open(str(cbook.get_sample_data("grace_hopper.jpg", asfileobj=False))) as image:
        return np.asarray(image.convert("L").reduce(3)) / 255


def _framed(picture: Floats, title: str) -> Panel:
    panel = panels.sketch((0, picture.shape[1]), (0, picture.shape[0]), title, height=21)
    panel.image(picture)
    return panel


@prepared_by(photograph)
def photo_demo(photo: Floats) -> Demo:
    pictures = [photo, np.random.default_rng(0).permuted(photo)]
    layers = [rh.svd(picture) for picture in pictures]

    def draw(k: int, shuffled: bool) -> Frame:
        picture, (U, sigma, Vt) = pictures[shuffled], layers[shuffled]
        errors = [float(np.linalg.norm(sigma[n:]) / np.linalg.norm(sigma)) for n in PHOTO_RANKS]
        at, numbers = PHOTO_RANKS.index(k), k * (sum(photo.shape) + 1)
        ticks = {share: f"{share:.0%}" for share in (0, 0.2, 0.4, 0.6)}
        labels = "Layers kept, k", "", "Relative error"
        chart = panels.stepped(PHOTO_RANKS, (-0.04, 0.72), *labels, yticks=ticks, wide=1.25)
        chart.curve(errors[: at + 1], PURPLE)
        chart.handle((at, errors[at]), "Place on the curve", PURPLE, k=across)
        rebuilt = _framed(U[:, :k] * sigma[:k] @ Vt[:k], counted(k, "layer"))
        return Frame(
            [_framed(picture, "The table"), rebuilt, chart],
            f"Stored: {k} × ({len(U)} + {len(Vt.T)} + 1) = {numbers:,} numbers, in place of "
            f"{photo.size:,}. Relative error: {errors[at]:.0%}.",
            error=errors[at],
            numbers=numbers,
        )

    return Demo(
        "A photograph, rebuilt from its strongest layers",
        "A portrait of Grace Hopper, the picture made from its first k layers, and the error.",
        draw,
        {"One layer": {"k": 1}, "Twenty": {"k": 20}, "Shuffle the pixels": {"shuffled": True}},
        k=Steps("Layers kept, k", PHOTO_RANKS, 3),
        shuffled=Choice("Pixels", {"In their places": False, "Shuffled": True}, False),
    )


def photos_figure(pictures: Mapping[str, Floats]) -> Figure:
    return Figure(
        "A few layers are enough for a face",
        "The portrait with more and more layers: a blur, a recognizable face, a good likeness.",
        [_framed(picture, title) for title, picture in pictures.items()],
    )


@prepared_by(club)
def rebuild_demo(data: Club) -> Demo:
    A, viewers, films = data
    headings = [textwrap.fill(film, 9, break_long_words=False) for film in films]

    def draw(k: int) -> Frame:
        rebuilt = rh.low_rank(A, k)
        table = panels.table(viewers, headings, "Rebuilt (and as given)", wide=4.6, height=32)
        for (y, x), rating in np.ndenumerate(A):
            text = f"{rebuilt[y, x]:z.1f}\n({rating:g})"
            strength = round(float(np.clip(rebuilt[y, x] / 6, 0, 1)), 2)
            table.box((x - 0.5, x + 0.5), (y - 0.5, y + 0.5), LILAC, strength, text, 10)
        wrong = np.argwhere(np.abs(rebuilt - A).round(1) > 1)  # as the numbers are shown
        for row, column in wrong:
            table.outline(row, column)
        layers = panels.table(range(1, 9), [""], "Layers", wide=0.4)
        layers.box((-0.5, 0.5), (-0.5, k - 0.5), PURPLE, 0.7)
        layers.handle((0, k - 0.5), "The cut", INK, k=lambda x, y: y + 0.5)
        error = rh.rmse(A.ravel(), rebuilt.ravel())
        return Frame(
            [table, layers],
            f"With {counted(k, 'layer')}, the RMSE is {error:.2f} stars. "
            f"Cells that are out by more than a star (boxed): {len(wrong)} of {A.size}.",
            error=error,
            wrong=len(wrong),
        )

    return Demo(
        "The film club, rebuilt from its strongest layers",
        "Ten viewers' ratings of eight films, as rebuilt from k layers, with large errors boxed.",
        draw,
        {"Two layers": {"k": 2}, "All eight": {"k": 8}},
        k=Slider("Layers kept, k", 1, 8, 1, 1),
    )


def spectrum_figure(title: str, **pairs: tuple[ArrayLike, ArrayLike]) -> Figure:
    """A panel for each pair of lists of singular values: a table's own, and after shuffling."""
    charts = []
    for name, pair in pairs.items():
        real, shuffled = np.asarray(pair, dtype=float)
        layers = range(1, len(real) + 1)
        spans = (0.4, len(real) + 0.6), (0, 1.1 * max(real[0], shuffled[0]))
        labels = "Layer", "Singular value σ", name.replace("_", " ").capitalize()
        chart = panels.chart(*spans, *labels, xticks=layers, height=19)
        for layer, own, chance in zip(layers, real, shuffled, strict=True):
            chart.box((layer - 0.38, layer), (0, own), PURPLE)
            chart.box((layer, layer + 0.38), (0, chance), SAND)
        chart.note("As it is (left)", PURPLE, (1, 1))
        chart.note("Shuffled (right)", GOLD, (1, 0.9))
        charts.append(chart)
    return Figure(title, "Bars of singular values, each beside that of a shuffled table.", charts)


@prepared_by(club)
def blank_demo(data: Club) -> Demo:
    A, viewers, films = data
    cells = {"Ananya": "Zindagi", "Zara": "Frozen", "Ishan": "Toy Story"}

    def rebuilt(fill: float, k: int, viewer: str) -> tuple[Floats, Floats, int]:
        row, column, filled = viewers.index(viewer), films.index(cells[viewer]), A.copy()
        filled[row, column] = fill
        return filled[row], rh.low_rank(filled, k)[row], column

    def draw(fill: float, k: int, viewer: str) -> Frame:
        given, back, blank = rebuilt(fill, k, viewer)
        colors = [PURPLE if film == blank else FAINT for film in range(len(films))]
        titles = f"{viewer}'s row goes in", f"Rebuilt from {counted(k, 'layer')}"
        before, after = (panels.rows(films, (-0.3, 6.2), "Stars", t, range(6)) for t in titles)
        before.bars(given, colors)
        before.handle((fill, blank), "The fill", PURPLE, fill=across)
        after.bars(back, colors)
        return Frame(
            [before, after],
            f"The blank for {films[blank]} goes in as {fill:.2f} and comes back as "
            f"{back[blank]:z.2f}, a change of {back[blank] - fill:+z.2f}.",
            back=back[blank],
        )

    def feed_back(fill: float, k: int, viewer: str) -> dict[str, float]:
        _, back, blank = rebuilt(fill, k, viewer)
        return {"fill": float(back[blank])}

    return Demo(
        "What comes back from a filled blank?",
        "One viewer's ratings as bars, one of them invented, beside the row that the SVD rebuilds.",
        draw,
        {"Feed it back": feed_back, "Fill with 5": {"fill": 5}, "All eight": {"k": 8}},
        fill=Slider("Fill the blank with", 0, 5, 0.05, 1),
        k=Slider("Layers kept, k", 1, 8, 1, 3),
        viewer=Choice("Hidden rating", {f"{v}, {film}": v for v, film in cells.items()}, "Ananya"),
    )


@prepared_by(likes)
def scores_demo(A: Floats) -> Demo:
    _, sigma, Vt = rh.svd(A)

    def draw(liked: int, k: int, weighted: bool) -> Frame:
        vectors = (Vt.T * (sigma if weighted else 1))[:, :k]
        title = "Each film's vector"
        factors = panels.table(FILMS, range(1, 6), title, xlabel="Factor", wide=1.3, height=19)
        factors.cells(vectors, 2.4 if weighted else 1, "z.2f")
        factors.upright(k - 0.5)
        factors.handle((k - 0.5, 1.5), "The cut", INK, k=lambda x, y: x + 0.5)
        dots = (vectors @ vectors[liked]).round(9)
        # The bars are scaled to fit, and each carries its number.
        scores = panels.rows(FILMS, (-0.7, 1.5), "Dot product with the liked film", "Scores", [0])
        colors = [GRAY if film == liked else PURPLE for film in range(5)]
        scores.bars(dots / dots.max(), colors, [f"{dot:z.2f}" for dot in dots])
        scores.label((-0.15, liked), "liked", GRAY, (-1, 0))
        scores.handle((-0.15, liked), "The liked film", GRAY, liked=upward)
        order = [int(m) for m in np.argsort(-dots, kind="stable") if m != liked]
        verdict = f"Best first: films {order}."
        if not dots[order].any():
            verdict = "Every other film scores 0: there is nothing to recommend."
        return Frame(
            [factors, scores], f"You liked film {liked}. {verdict}", dots=dots, order=order
        )

    return Demo(
        "Scores from the factors that are kept",
        "A table of each film's factors, beside bars of its dot product with the liked film.",
        draw,
        {"All five": {"k": 5}, "Weighted": {"weighted": True}},
        k=Slider("Factors kept, k", 1, 5, 1, 3),
        liked=Slider("The film you liked", 0, 4, 1, 2),
        weighted=Choice("Vectors", {"Rows of V": False, "Rows of VΣ": True}, False),
    )


def swapped(ratings: "rh.Ratings") -> Any:
    """Who rated what, as a sparse table of 1s, shuffled so that every row and column keeps its sum.

    Again and again, two people trade one film each, unless either has the other's already.
    """
    from scipy import sparse

    users, items = ratings.user_at.tolist(), ratings.item_at.tolist()
    seen = set(zip(users, items, strict=True))
    for a, b in np.random.default_rng(0).integers(len(users), size=(3 * len(users), 2)).tolist():
        traded = {(users[a], items[b]), (users[b], items[a])}
        if seen.isdisjoint(traded):
            seen ^= traded | {(users[a], items[a]), (users[b], items[b])}
            items[a], items[b] = items[b], items[a]
    return sparse.csr_array((np.ones(len(users)), (users, items)), ratings.shape)


def _fill_errors() -> tuple[dict[float | str, Floats], float]:
    """For each fill, the errors on known and on hidden ratings at each rank; and the baseline's."""
    train, validation, _ = rh.movielens_split()

    def errors(fill: float | str) -> Floats:
        model, found = rh.TruncatedSVD(max(RANKS), fill).fit(train), []
        for k in reversed(RANKS):  # a smaller SVD is the first layers of a larger one
            model.user_factors = model.user_factors[:, :k].copy()
            model.item_factors = model.item_factors[:, :k].copy()
            found.append([rh.evaluate(model, part)["rmse"] for part in (train, validation)])
        return np.array(found[::-1]).T

    baseline = rh.evaluate(rh.Baseline(damping=3).fit(train), validation)["rmse"]
    return {fill: errors(fill) for fill in FILLS.values()}, baseline


@prepared_by(_fill_errors)
def fill_demo(data: tuple[dict[float | str, Floats], float]) -> Demo:
    errors, baseline = data

    def draw(fill: float | str, k: int) -> Frame:
        at, name = RANKS.index(k), next(name for name in FILLS if FILLS[name] == fill)
        names = [f"Fill {each}: {part}" for each in errors for part in ("known", "hidden")]
        every = panels.rows(names, (0, 4), "RMSE", f"Every fill, at k = {k}", range(5))
        colors = [c for each in errors for c in ([SAND, PURPLE] if each == fill else [PALE, FAINT])]
        every.bars(np.ravel([found[:, at] for found in errors.values()]), colors)
        known, hidden = errors[fill]
        span = hidden.min() - 0.2 * np.ptp(hidden), hidden.max() + 0.2 * np.ptp(hidden)
        labels = "Layers kept, k", "RMSE on hidden ratings", f"Filled with {name}, close up"
        close_up = panels.stepped(RANKS, span, *labels, wide=1.3)
        close_up.curve(hidden[: at + 1], PURPLE)
        close_up.handle((at, hidden[at]), "Place on the curve", PURPLE, k=across)
        return Frame(
            [every, close_up],
            f"Blanks filled with {name}, k = {k}: RMSE {known[at]:.3f} on known ratings and "
            f"{hidden[at]:.3f} on hidden ones. The baseline alone has {baseline:.3f} on those.",
            known=known[at],
            hidden=hidden[at],
        )

    return Demo(
        "What goes in the blanks, and how many layers are kept",
        "Errors on known and on hidden ratings for three ways of filling the blanks, and a "
        "close-up of one hidden error against the number of layers.",
        draw,
        {"Zeros": {"fill": 0}, "A middling 3.5": {"fill": 3.5}, "Sixty layers": {"k": 60}},
        fill=Choice("Fill each blank with", FILLS, "baseline"),
        k=Steps("Layers kept, k", RANKS, 5),
    )
