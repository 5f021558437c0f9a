"""Reading numbers in the many forms that a right answer can take."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from recsys_helpers.exercises.question import Misread
from recsys_helpers.formulas.arrays import Floats

OPERATIONS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
SYMBOLS = str.maketrans({"−": "-", "×": "*", "÷": "/", "^": "**", "°": "", "%": "/100"})


def _arithmetic(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value=int() | float() as value):
            return float(value)
        case ast.List(elts=entries) | ast.Tuple(elts=entries):
            return np.array([_arithmetic(entry) for entry in entries])
        case ast.BinOp(left, op, right) if type(op) in OPERATIONS:
            return OPERATIONS[type(op)](_arithmetic(left), _arithmetic(right))
        case ast.UnaryOp(op, operand) if type(op) in OPERATIONS:
            return OPERATIONS[type(op)](_arithmetic(operand))
        case ast.Call(ast.Name("sqrt"), [argument]):
            return math.sqrt(_arithmetic(argument))
    raise ValueError("not arithmetic")


def _plain(answer: Any) -> Any:
    if isinstance(answer, str):  # such as "4/5", "36.87°" or "(1, 1)/√2"
        text = re.sub(r"√([\d.]+)", r"sqrt(\1)", answer.translate(SYMBOLS)).replace("√", "sqrt")
        return _arithmetic(
            ast.parse(re.sub(r"(?<=\d)sqrt", "*sqrt", text.strip()), mode="eval").body
        )
    if isinstance(answer, list | tuple | range):
        return [_plain(entry) for entry in answer]
    if np.iscomplexobj(answer):
        return np.real_if_close(answer).tolist()
    return np.array(answer, dtype=float)


def read_numbers(answer: Any) -> Floats:
    """A number, a fraction, SymPy or text, or any nesting of them, with no axes of length 1."""
    if callable(answer) and not hasattr(answer, "evalf"):
        raise Misread("That is a function. Call it, and give the number that it returns.")
    try:
        with np.errstate(all="ignore"):
            return np.array(_plain(answer), dtype=float).squeeze()
    except (ValueError, TypeError, SyntaxError, ArithmeticError):
        raise Misread(
            "That cannot be read as numbers. Write a number such as 0.8 or 4/5, "
            "or a list such as [1, 2], with every ... filled in."
        ) from None


def describe_shape(shape: tuple[int, ...]) -> str:
    if len(shape) > 1:
        return f"a {' × '.join(map(str, shape))} table"
    return f"{shape[0]} numbers" if shape else "one number"


def read_shaped(answer: Any, shape: tuple[int, ...]) -> Floats:
    numbers = read_numbers(answer)
    if numbers.shape != shape:
        comma = (
            " Decimals take a point, not a comma." if (shape, numbers.shape) == ((), (2,)) else ""
        )
        raise Misread(
            f"The answer should be {describe_shape(shape)}, "
            f"but yours is {describe_shape(numbers.shape)}.{comma}"
        )
    if not np.isfinite(numbers).all():
        raise Misread("Your answer contains NaN or infinity. Look for a blank, or a division by 0.")
    return numbers
