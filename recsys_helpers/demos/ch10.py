"""Pictures for chapter 10: matrix factorization."""

import textwrap

import numpy as np
import pandas as pd

import recsys_helpers as rh
from recsys_helpers.compiled.schedule import GRID
from recsys_helpers.demos.toolkit import marks, tables
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.controls import Slider, Steps
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.placing import name_points
from recsys_helpers.demos.toolkit.style import AMOUNT, GOLD, GRAY, INK, PURPLE
from recsys_helpers.demos.top_ten import THRILLS, own_top_ten
from recsys_helpers.models.diverging import Diverged

LANDMARKS = [
    "Independence Day", "Armageddon", "Con Air", "Ace Ventura: Pet Detective", "Pretty Woman",
    "Annie Hall", "Taxi Driver", "2001: A Space Odyssey", "A Clockwork Orange", "Pulp Fiction",
    "Schindler's List", "Forrest Gump", "The Godfather", "Mars Attacks!", "Natural Born Killers",
    "Toy Story", "Dances with Wolves",
]  # fmt: skip


def blocks_figure() -> Canvas:
    canvas = Canvas(
        "Blocks with the same number share no user and no film",
        f"A grid of {GRID} by {GRID} blocks, numbered by round. Those of round 3 form a diagonal.",
        height=3.4,
    )
    (ax,) = canvas.axes
    rows, columns = np.indices((GRID, GRID))
    rounds = (columns - rows) % GRID + 1
    tables.table_panel(ax, [""] * GRID, [""] * GRID)
    ax.set(aspect="equal", xlabel="Bands of films", ylabel="Bands of users")
    ax.pcolormesh(
        np.arange(GRID), np.arange(GRID), rounds == 3, cmap=AMOUNT, edgecolor=GRAY, lw=0.5
    )
    tables.numbers(ax, rounds, ".0f", 11)
    return canvas


def training_demo() -> Demo:
    canvas = Canvas(
        "Training error keeps falling; only the validation error tells the truth",
        "Error on training ratings and on validation ratings, epoch by epoch, with a close-up of "
        "the validation curve.",
        widths=(1, 1),
    )
    both, close_up = canvas.axes
    train, validation, _ = rh.movielens_split()
    marks.chart(both, (0, 102), (0, 1.2), "Epoch", "RMSE")
    marks.chart(close_up, (0, 102), (0.86, 0.96), "Epoch", title="Validation, close up")
    marks.note(both, "Validation", PURPLE, (0.97, 0.99), fontweight="bold")
    marks.note(both, "Training", GOLD, (0.03, 0.03), fontweight="bold")
    baseline = rh.evaluate(rh.Baseline(damping=3).fit(train), validation)["rmse"]
    marks.level(close_up, baseline, "baseline", toward=(-1, 1))

    def draw(factors: int, rate: float, penalty: float, epochs: int) -> Reading:
        model = rh.SGDFactors(factors, epochs, rate, penalty, seed=0, start_size=0.02)
        rows = []
        try:
            for epoch, so_far in enumerate(model.fit_by_epoch(train), 1):
                if epoch in (1, 2) or epoch % 5 == 0:
                    errors = [rh.evaluate(so_far, part)["rmse"] for part in (train, validation)]
                    rows.append([epoch, *errors])
        except Diverged as error:
            marks.note(
                both, "The steps overshot\nand exploded", INK, (0.5, 0.6), ha="center", size=14
            )
            return Reading(str(error), validation=None)
        at, known, hidden = np.transpose(rows)
        both.plot(at, known, color=GOLD)
        for ax in canvas.axes:
            ax.plot(at, hidden, color=PURPLE)
        best = hidden.argmin()
        marks.dot(close_up, (at[best], hidden[best]), PURPLE, 11)
        if hidden[best] > 0.96:
            marks.note(close_up, "Off the top ↑", PURPLE, (0.97, 0.97), fontweight="bold")
        return Reading(
            f"Retrained on {len(train):,} ratings. At the end: training {known[-1]:.2f}, "
            f"validation {hidden[-1]:.2f}.",
            f"Best validation error: {hidden[best]:.3f}, at epoch {at[best]:.0f}.",
            training=known[-1],
            validation=hidden[-1],
        )

    return Demo(
        canvas,
        draw,
        {
            "Just right": {"penalty": 0.05, "epochs": 40},
            "Too strict": {"penalty": 0.3},
            "Two factors": {"factors": 2, "penalty": 0.05},
            "Too fast": {"rate": 0.2},
        },
        penalty=Steps("Penalty λ", [0, 0.01, 0.02, 0.05, 0.08, 0.1, 0.15, 0.3], 0),
        factors=Steps("Factors, k", [1, 2, 4, 8, 16, 32, 64, 128], 64),
        rate=Steps("Learning rate α", [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.02, 0.05, 0.2], 0.005),
        epochs=Slider("Epochs", 5, 100, 5, 80),
    )


def factors_figure(places: pd.DataFrame) -> Canvas:
    """`places` has two coordinates for each of some MovieLens items."""
    canvas = Canvas(
        "The model has never seen a title or a genre, yet like films end up together",
        "Well-known films plotted along the two strongest directions of the learned vectors.",
        height=4.8,
    )
    (ax,) = canvas.axes
    catalog = rh.movielens().catalog
    marks.dot(ax, places.to_numpy(), "#c3c8cf", 5)
    named = places.loc[[catalog.labels[catalog.position(title)] for title in LANDMARKS]].to_numpy()
    marks.dot(ax, named, PURPLE, 8)
    ax.set(xlabel="Strongest direction", ylabel="Second strongest direction")
    ax.margins(0.16, 0.08)
    canvas.clear()
    name_points(ax, named, [textwrap.shorten(title, 24, placeholder="…") for title in LANDMARKS])
    return canvas


def top_ten_demo() -> Demo:
    model = rh.SGDFactors(factors=64, epochs=40, learning_rate=0.005, penalty=0.05)
    return own_top_ten(
        model.fit(rh.movielens()), "Your top ten, from your place in 64 dimensions", THRILLS
    )
