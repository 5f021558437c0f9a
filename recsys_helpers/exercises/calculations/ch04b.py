"""The hand calculations of chapter 4b."""

import numpy as np

from recsys_helpers.data.text import raised
from recsys_helpers.exercises.calculations.linear_text import Rows, added, mixture
from recsys_helpers.exercises.varying import Lot, Worked, calculation, matrix, num, term, vec

F = np.array([[3, 2], [1, 4]])


def _taste(lot: Lot) -> list[float] | None:
    taste = lot.numbers(2, 0.1, 1.4, 0.1)
    return taste if (F @ taste).max() <= 5 and 1 not in taste else None


@calculation("A new viewer", (1, 0.5), _taste)
def new_viewer(laughs: float, thrills: float) -> Worked:
    taste = [laughs, thrills]
    scores, (first, second) = F @ taste, F * taste
    return Worked(
        f"Meera's taste is {num(laughs)} for laughs and {num(thrills)} for thrills. With the "
        f"chapter's matrix $F = {matrix(F)}$, find her scores for *3 Idiots* and *Interstellar*.",
        scores,
        f"Dot each row with ${vec(taste)}$, to get ${added(first)} = {num(scores[0])}$ and "
        f"${added(second)} = {num(scores[1])}$.",
        ["Dot each film's row with her taste."],
        {
            "You dotted her taste with the columns. Each film is a row.": F.T @ taste,
            f"Laughs come first: her taste is {vec(taste)}.": F @ taste[::-1],
        },
    )


@calculation(
    "A product by hand",
    ([[1, 2], [0, 3]], [[2, 1], [4, -1]]),
    lambda lot: [[lot.numbers(2, 1, 4), lot.numbers(2, -2, 4)] for _ in "AB"],
)
def product(left: Rows, right: Rows) -> Worked:
    A, B = np.array(left), np.array(right)
    first, second = (r",\ ".join(map(added, A * column)) for column in B.T)
    return Worked(
        f"Find $AB$ on paper, where $A = {matrix(A)}$ and $B = {matrix(B)}$. Give it as a list of "
        "rows, like `[[1, 0], [0, 1]]`.",
        A @ B,
        f"The first column of $B$ is ${vec(B[:, 0])}$, and $A$ sends it to $({first})$. The second "
        f"is ${vec(B[:, 1])}$, which goes to $({second})$. Those are the columns of "
        f"$AB = {matrix(A @ B)}$.",
        ["The top left entry is the first row of A, dotted with the first column of B."],
        {
            "That is BA. The order matters.": B @ A,
            "You multiplied entry by entry. Dot each row of A with each column of B.": A * B,
            "You dotted rows with rows. Use the columns of B.": A @ B.T,
        },
    )


def _easy_determinant(lot: Lot) -> list[float] | None:
    a, b, c, d = entries = lot.numbers(4, 1, 8)
    return entries if abs(a * d - b * c) in (2, 4, 5, 10) else None


@calculation("An inverse by hand", (4, 2, 3, 2), _easy_determinant)
def inverse(a: int, b: int, c: int, d: int) -> Worked:
    A, swapped = np.array([[a, b], [c, d]]), np.array([[d, -b], [-c, a]])
    det = a * d - b * c
    return Worked(
        f"Find the inverse of ${matrix(A)}$ on paper, as a list of rows. Check it by multiplying.",
        swapped / det,
        f"The determinant is ${a * d} - {b * c} = {det}$. Swap the {a} and the {d} on the "
        f"diagonal, change the signs of the other two, and divide everything by ${det}$. "
        f"Multiplying back,\n\n$${matrix(A)} {matrix(swapped / det)} = I.$$",
        ["Find ad - bc first.", "Swap a and d, change the signs of b and c, and divide."],
        {
            "Now divide by the determinant.": swapped,
            "The two entries on the diagonal must change places.": np.divide(
                [[a, -b], [-c, d]], det
            ),
            "The entries b and c change sign, but stay where they are.": swapped.T / det,
            "The two entries off the diagonal must change sign.": abs(swapped) / det,
            "That is 1 over each entry. The inverse must undo the whole move.": 1 / A,
        },
    )


def _two_films(lot: Lot) -> tuple[str, float, float, float]:
    film, laughs = lot.pick(["Stree", "Sholay", "Lagaan"]), lot.pick([2, 4, 5])
    return film, laughs, lot.number(2, 9), laughs + lot.number(1, 5)


@calculation("The same question twice", ("Andhadhun", 2, 3, 3), _two_films)
def same_question(film: str, laughs: int, thrills: int, other: int) -> Worked:
    k = thrills * other / laughs
    return Worked(
        f"To learn a newcomer's taste, you ask them to rate *{film}*, which has {laughs} laughs "
        f"and {thrills} thrills, and a second film, which has {other} laughs and $k$ thrills. For "
        "which $k$ will the two ratings fail to tell you their taste?",
        k,
        f"The matrix has the rows $({laughs}, {thrills})$ and $({other}, k)$, and no inverse when "
        f"${laughs}k - {thrills * other} = 0$. At $k = {num(k)}$ the second film is the first one "
        f"times {num(other / laughs)}, so its rating could have been worked out from the first.",
        ["Write the two films as the rows of a matrix. When has it no inverse?"],
        {
            "The determinant is ad - bc, with a minus sign.": -k,
            f"One row must be a multiple of the other. Adding {other - laughs} to each entry is "
            "not enough.": thrills + other - laughs,
        },
    )


@calculation(
    "Areas multiply",
    (3, -2, 2),
    lambda lot: (lot.number(2, 9), lot.pick([-10, -5, -4, -2, 2, 4, 5, 10]), lot.number(2, 3)),
)
def areas_multiply(a: int, b: int, k: int) -> Worked:
    scaling, det = {2: "doubling", 3: "tripling"}[k], k**2 * a**2 / b
    return Worked(
        rf"$A$ and $B$ are $2 \times 2$ matrices, with $\det A = {a}$ and $\det B = {b}$. Find "
        rf"$\det({k}A^2B^{{-1}})$.",
        det,
        f"Follow a square of area 1 through the moves. $B^{{-1}}$ {'flips it and ' * (b < 0)}"
        f"divides its area by {abs(b)}, each $A$ multiplies it by {a}, and {scaling} both "
        rf"directions multiplies it by {k**2}. So the determinant is ${k**2} \times {a} \times "
        f"{a} / {term(b)} = {num(det)}$.",
        [
            f"Take the four moves one at a time: the inverse of B, A, A again, and the {scaling}.",
            f"{scaling.capitalize()} stretches both directions.",
        ],
        {
            f"{scaling.capitalize()} a 2 × 2 matrix multiplies areas by {k**2}, not by {k}.": (
                det / k
            ),
            "The inverse undoes B, so it divides by B's determinant.": det * b**2,
            f"A acts twice, so its determinant counts twice, as {a} × {a}.": det / a,
        },
    )


def _swap_and_stretch(lot: Lot) -> tuple[float, float, int] | None:
    (b, c), n = lot.numbers(2, -5, 5), lot.pick([5, 7, 9])
    return (b, c, n) if 1 < abs(b * c) ** (n // 2) <= 125 else None


@calculation("A power", (2, 1, 7), _swap_and_stretch)
def power(b: int, c: int, n: int) -> Worked:
    A, factor = np.array([[0, b], [c, 0]]), (b * c) ** (n // 2)
    odd, even = (f"A{raised(k)}" for k in (n, n - 1))
    return Worked(
        f"Let $A = {matrix(A)}$. Find $A^{n}$ on paper, as a list of rows. One product is enough.",
        factor * A,
        f"Multiplying out gives $A^2 = {matrix(A @ A)} = {mixture([b * c], 'I')}$. That makes "
        f"$A^{n - 1} = {term(b * c)}^{n // 2} I = {factor}I$, and so $A^{n} = {factor}A = "
        f"{matrix(factor * A)}$.",
        ["Work out A² first.", f"{odd} = {'A² ' * (n // 2)}A."],
        {
            f"You raised each entry to the power. {odd} means "
            f"{({5: 'five', 7: 'seven', 9: 'nine'})[n]} moves in a row.": A**n,
            f"That is {even}. There is one more move to make.": factor * np.eye(2),
        },
    )
