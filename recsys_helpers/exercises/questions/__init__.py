"""The right answers, hints and diagnoses, one module a chapter. The wording is in the notebooks.

An exercise's number and the name of its answer never change: saved notebooks depend on them.
"""

import importlib
import pkgutil
import re
from collections.abc import Collection

from recsys_helpers.exercises.question import Question

# How many exercises each sheet had in format 1. A saved sheet of that length is whole.
FIRST_SHEETS = {
    **dict.fromkeys(["1", "3", "4", "5", "6", "9", "11", "12", "13", "15"], 10),
    **dict.fromkeys(["2", "7", "8", "10", "14"], 9),
    "0": 8,
    "B": 20,
}


def chapters() -> list[str]:
    """The chapters that have exercises, as they appear in exercise numbers: "0", "0b", ..., "B"."""
    names = [module.name.removeprefix("ch") for module in pkgutil.iter_modules(__path__)]
    return [name.removeprefix("0") if name[0].isdigit() else name.upper() for name in sorted(names)]


def as_filed(chapter: str) -> str:
    """How the names of a chapter's files begin: "03b" for "3b"."""
    return re.sub(r"^\d(?!\d)", r"0\g<0>", chapter)


def of_chapter(chapter: str) -> dict[str, Question]:
    """One chapter's questions by number, in order."""
    if chapter not in chapters():
        raise ValueError(f"Chapter {chapter} has no exercises. Try one of {', '.join(chapters())}.")
    return dict(importlib.import_module(f"{__name__}.ch{as_filed(chapter).lower()}").QUESTIONS)


def of_sheet(chapter: str, seen: Collection[str]) -> list[str]:
    """The numbers on a sheet of this chapter, given some that are known to be on it."""
    numbers = list(of_chapter(chapter))
    first = numbers[: FIRST_SHEETS.get(chapter)]
    return numbers if any(number in seen for number in numbers[len(first) :]) else first


def in_book(number: str) -> Question:
    questions = of_chapter(number.partition(".")[0])
    if number not in questions:
        raise ValueError(f"There is no exercise {number}. This chapter has {', '.join(questions)}.")
    return questions[number]


def answer_name(number: str, question: Question | None = None) -> str:
    """The variable, or function, that holds the answer in the notebook."""
    return (question or in_book(number)).function_name or f"answer_{number.replace('.', '_')}"


def tidied(number: str | float) -> str:
    """Such as "3.2" for "03_2", "3b.2" for "3B.2", and "B.1" for "b.1"."""
    text = re.sub("[_,]", ".", str(number).strip().capitalize())
    return re.sub(r"^0(?=\d)", "", text)
