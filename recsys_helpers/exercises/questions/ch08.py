"""Checks for the exercises of chapter 8."""

import numpy as np

import recsys_helpers as rh
from recsys_helpers.exercises.cases import Case, Random, sizes, stars, tenths
from recsys_helpers.exercises.functions import Function
from recsys_helpers.exercises.kinds import Choice, Example, Need, Value, on_scale
from recsys_helpers.exercises.rounding import exceeds
from recsys_helpers.formulas.arrays import Floats


def _newcomer(random: Random) -> Case | None:
    films, factors = sizes(random, 2)
    likes = random.integers(2, size=films)
    return (likes, tenths(random, films, factors)) if likes.any() else None


def _table(random: Random) -> Case:
    return (stars(random, *sizes(random, 2)) - 1,)


def _double_centered(A: Floats) -> Floats:
    return A - A.mean(axis=0) - A.mean(axis=1, keepdims=True) + A.mean()


QUESTIONS = {
    "8.1": Value(
        "Reading the map",
        [0.5, 1.5, 1.3, 0.9],
        ["A score is the dot product of the user with the movie."],
        {"The user's second entry is -1. Mind its sign.": [1.5, 0.5, 1.5, -0.5]},
    ),
    "8.2": Value(
        "Folding in",
        [1.2, -0.4],
        ["Multiply their row of likes, (0, 1, 1, 0), by Q."],
        {
            "That is the mean of the two. Folding in gives the sum.": [0.6, -0.2],
            "The movies are numbered from 0.": [1, 0],
        },
    ),
    "8.3": Value(
        "Turn the map",
        [1, 2, 1.5],
        ["The movies turn too."],
        {
            "You turned the user, but not the movie.": [1, 2, -0.5],
            "That is a clockwise turn.": [-1, -2, 1.5],
        },
    ),
    "8.4": Choice(
        "What is real?",
        "C",
        ["What does an orthogonal matrix leave unchanged?"],
        {
            "A": "A rotation keeps all distances.",
            "B": "A rotation keeps all lengths.",
            "D": "A rotation keeps all angles.",
        },
    ),
    "8.5": Choice(
        "The first factor",
        "B",
        ["What did factor 1 turn out to be for the 400 films?"],
        {
            "A": "One song at the top is thin evidence. What else is true of a hit?",
            "C": "For a table with no negative entries, one sign throughout is just what to "
            "expect.",
            "D": "Differences of taste are in the later factors.",
        },
    ),
    "8.6": Function(
        "Write the fold-in",
        "newcomer_scores",
        lambda a, Q: a @ Q @ Q.T,
        _newcomer,
        ["First find their point, likes @ Q.", "Then take its dot product with every row of Q."],
        {
            "That is their point on the map. Now score each movie against it.": np.matmul,
            "Add the liked movies up. Do not average them.": lambda a, Q: a @ Q @ Q.T / a.sum(),
        },
        edges=[(np.array([1, 1, 0]), np.array([[2.0], [1], [-1]]))],
    ),
    "8.7": Function(
        "Find the bug",
        "center_both_ways",
        _double_centered,
        _table,
        [
            "Try it on a table in which every entry is 3.",
            "Take the second set of means after subtracting the first.",
        ],
        {
            "Now only the columns are centered.": lambda A: A - A.mean(axis=0),
            "Now only the rows are centered.": lambda A: A - A.mean(axis=1, keepdims=True),
        },
        planted=lambda A: _double_centered(A) - A.mean(),
    ),
    "8.8": Example(
        "Neighbors in the night sky",
        ["Hide the disagreement in the factor that gets dropped."],
        [
            on_scale(-5, 5, (2, 3)),
            Need(
                lambda t: not exceeds(0.99, rh.cosine(*t[:, :2])),
                "Their first two factors must point the same way.",
                [[1, 0, 5], [0, 1, -5]],
            ),
            Need(
                lambda t: exceeds(0, rh.cosine(*t)),
                "With all three factors, their cosine is not negative yet.",
                [[3, 3, 1], [3, 3, -1]],
            ),
        ],
    ),
    "8.9": Value(
        "More than turns",
        [[0.5, -0.5], [0, 1]],
        [
            "Call the new movie (s', t'). Write out the new score, and set it equal to xs + yt.",
            "It must hold for all x and y, so compare the terms in y, and then those in x.",
        ],
        {
            "That undoes the users' change. The movies need the transpose of that.": [
                [0.5, 0],
                [-0.5, 1],
            ],
            "Changing both sides in the same way works only for a rotation or a mirror.": [
                [2, 0],
                [1, 1],
            ],
        },
    ),
}
