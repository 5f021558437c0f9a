"""Chapter 20's results, as pictures.

The ranker is trained in 32-bit arithmetic, so its last digits differ between processors.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.demo import Figure
from recsys_helpers.demos.toolkit.style import GOLD, INK, PURPLE


def leads_figure(
    marks: Mapping[str, Any],
    pairs: list[tuple[str, str]],
    title: str,
    measure: str = "NDCG",
    digits: int = 3,
) -> Figure:
    """The first model of each pair minus the second, person by person, with its interval."""
    leads = [np.asarray(marks[first] - marks[second]) for first, second in pairs]
    ends = np.array([rh.interval(rh.bootstrap(lead)) for lead in leads])
    names = [" − ".join(f"{x} ({np.mean(marks[x]):.{digits}f})" for x in pair) for pair in pairs]
    span = -0.25 * ends.max(), 1.3 * ends.max()
    chart = panels.rows(names, span, f"Lead in {measure}, with its 95% interval")
    chart.upright(0)
    for row, (lead, (low, high)) in enumerate(zip(leads, ends, strict=True)):
        chart.line([(low, row), (high, row)], PURPLE)
        chart.dots((lead.mean(), row), PURPLE)
        chart.label((high, row), f"{lead.mean():+.{digits}f}", INK, (1, 0))
    return Figure(title, "The lead of one model over another, with its interval.", [chart])


def parts_figure(why: Any) -> Figure:
    """An explanation, as bars."""
    amounts = why.parts["amount"].to_numpy()
    span = min(amounts.min(), 0) - 0.3, amounts.max() + 1
    chart = panels.rows(why.parts["reason"].tolist(), span, "Part of the score")
    colors = [PURPLE if amount > 0 else GOLD for amount in amounts]
    chart.bars(amounts, colors, [f"{amount:+z.2f}" for amount in amounts])
    title = f"The parts add up to the score for {why.title}"
    return Figure(title, "A bar for each part of one film's score.", [chart])


def scoreboard_figure(marks: Mapping[str, Any], errors: Mapping[str, Any], users: Any) -> Figure:
    """Each model's NDCG for every person, and its error on every rating, with whose that is."""
    names = sorted(marks, key=lambda name: -np.mean(marks[name]))
    means = [np.mean(marks[name]) for name in names]
    lists = panels.rows(names, (0, 0.3), "NDCG@10 (higher is better)", "Lists", wide=3)
    lists.bars(means, [GOLD if name in errors else PURPLE for name in names], [""] * len(names))
    stars = panels.rows(names, (0.8, 1.05), "RMSE (lower is better)", "Stars", wide=2)
    for row, name in enumerate(names):
        low, high = rh.interval(rh.bootstrap(marks[name]))
        lists.line([(low, row), (high, row)], INK, 1.6)
        lists.label((high, row), f"{means[row]:.3f}", INK, (1, 0))
        if name in errors:
            squares = errors[name] ** 2
            low, high = rh.interval(rh.bootstrap(squares, users) ** 0.5)
            stars.line([(low, row), (high, row)], INK, 1.6)
            stars.dots((np.mean(squares) ** 0.5, row), GOLD)
            stars.label((high, row), f"{np.mean(squares) ** 0.5:.3f}", INK, (1, 0))
    return Figure(
        "The models that predict stars best are not those that make the best lists",
        "Every model of the book, with its NDCG and, if it predicts stars, its RMSE, as intervals.",
        [lists, stars],
    )
