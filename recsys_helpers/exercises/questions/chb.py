"""Checks for the exercises of Appendix B."""

import math

import numpy as np

from recsys_helpers.exercises.kinds import Choice, Value

QUESTIONS = {
    "B.1": Value(
        "Perpendicular vectors",
        3,
        ["Perpendicular vectors have a dot product of 0."],
        {
            "The middle product is -2t. Mind its sign.": -3,
            "That makes the first two entries proportional. Set the dot product to 0.": -4,
        },
    ),
    "B.2": Value(
        "The diagonal of a cube",
        math.sqrt(2 / 3),
        ["Put the corner at the origin, and let the edges have length 1."],
        {
            "That is the cosine between the long diagonal and an edge.": 1 / math.sqrt(3),
            "That is the cosine between two face diagonals.": 0.5,
        },
    ),
    "B.3": Value(
        "Direction cosines",
        60,
        ["The direction cosines are the entries of a unit vector."],
        {
            "It is the squares of the cosines that add up to 1. The angles do not add up to "
            "180°.": 75,
            "That is the cosine. Give the angle.": 0.5,
            "That is in radians. Give it in degrees.": math.pi / 3,
        },
        rounded_early=[math.degrees(math.acos(math.sqrt(1 - 0.5**2 - 0.71**2)))],
    ),
    "B.4": Value(
        "Sum and difference",
        math.sqrt(14),
        ["Expand |a + b|² to find a·b."],
        {
            "That is the square of the length.": 14,
            "Lengths do not subtract unless the vectors are parallel.": 1,
        },
    ),
    "B.5": Value(
        "Three unit vectors",
        -1.5,
        ["Take the dot product of a + b + c with itself."],
        {
            "Each mixed product appears twice in the square.": -3,
            "That is one of the three terms.": -0.5,
        },
    ),
    "B.6": Value(
        "Split a vector",
        [1, -1, 0],
        ["The parallel part is (a·b / a·a) times a."],
        {
            "That is the parallel part. Subtract it from b.": [2, 2, 2],
            "Divide a·b by |a|², not by |a|.": np.array([3, 1, 2]) - 6 / math.sqrt(3),
        },
    ),
    "B.7": Value(
        "A greatest value",
        14,
        ["Read the expression as a dot product."],
        {
            "The length of (x, y, z) is 2, not 4.": 28,
            "Putting everything into z is not the best. Point along (2, 3, 6).": 12,
        },
    ),
    "B.8": Value(
        "Correlation",
        -0.6,
        ["A correlation is a cosine of centered vectors. What does each change do to them?"],
        {
            "Multiplying by a negative number reverses an arrow.": 0.6,
            "A cosine ignores lengths, and can never pass 1 in size.": -3.6,
        },
    ),
    "B.9": Choice(
        "Expanding with matrices",
        "C",
        ["Does the order of a matrix product matter?"],
        {
            "A": "That assumes BA = AB, which is usually false.",
            "B": "The mixed products are missing.",
            "D": "That assumes AB = BA, which is usually false.",
        },
    ),
    "B.10": Value(
        "A determinant",
        225,
        ["Think of each determinant as a factor on areas."],
        {
            "The 3 multiplies both rows, so it counts twice.": 75,
            "Aᵀ contributes a factor of 5 too.": 45,
        },
    ),
    "B.11": Value(
        "When it squashes",
        [3, -2],
        ["A non-zero vector is sent to zero only if the determinant is 0."],
        {
            "Check the signs when you factorize k² - k - 6.": [-3, 2],
            "The determinant is ad - bc. You have left out bc.": [0, 1],
        },
        any_order=True,
    ),
    "B.12": Value(
        "An orthogonal matrix",
        [-2, -1],
        ["The entries of AAᵀ are the dot products of the rows."],
        {"That row has the right length, but it is not perpendicular to the others.": [2, 1]},
    ),
    "B.13": Value(
        "A high power",
        [[1, 100], [0, 1]],
        ["Work out A² and A³, and look for the pattern."],
        {
            "A matrix power is not the power of each entry.": [[1, 2.0**50], [0, 1]],
            "That is 50A.": [[50, 100], [0, 50]],
        },
    ),
    "B.14": Value(
        "A matrix and its own polynomial",
        [5, -7],
        ["Work out A², and compare an entry that is off the diagonal first."],
        {"Check the sign of t in the top left entry: 8 = 15 + t.": [5, 7]},
    ),
    "B.15": Value(
        "Trace of a product",
        12,
        [
            "Write the trace of MᵀM in terms of the four entries.",
            "In how many ways is 5 a sum of four numbers from 0, 1 and 4?",
        ],
        {"The 2 and the 1 are different, so swapping their places gives another matrix.": 6},
    ),
    "B.16": Value(
        "The chain rule",
        -1,
        ["There are three layers: the logarithm, the exponential and -2x."],
        {"You left out the derivative of -2x.": 0.5, "That is y itself at 0.": math.log(2)},
    ),
    "B.17": Value(
        "The least sum of squares",
        3.75,
        ["Set the derivative to 0."],
        {"The last term counts twice.": 3, "The weights add up to 4, not 3.": 5},
    ),
    "B.18": Value(
        "The nearest point of a line",
        [1, 3],
        ["Write the squared distance as a quadratic in t."],
        {
            "That is the squared distance.": [1, 9],
            "Divide a·b by |a|², not by |a|.": [3, math.sqrt(45)],
        },
    ),
    "B.19": Value(
        "A fixed product",
        72,
        ["Substitute q = 6/p and differentiate, or expand (2p - 3q)²."],
        {"That is the value at p = q. With unequal weights, the best point is lopsided.": 78},
    ),
    "B.20": Value(
        "The greatest stretch",
        6,
        [
            "Put x = cos θ and y = sin θ, and use the double-angle formulas.",
            "Or write it as v·Sv for a symmetric matrix S, and find the eigenvalues.",
        ],
        {
            "That is the value on the x axis. A slanting direction does better.": 5,
            "That is the least value.": 1,
            "That is the value at 45°. The best direction is nearer to the x axis.": 5.5,
            "The 4xy is shared between two entries of the matrix, so each is 2.": 3.5
            + math.sqrt(18.25),
        },
    ),
}
