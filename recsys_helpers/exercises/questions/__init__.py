"""The right answers, hints and diagnoses, one module a chapter. The wording is in the notebooks.

An exercise's number and the name of its answer never change: saved notebooks depend on them.
"""

import importlib
import pkgutil

from recsys_helpers.exercises.question import Question


def chapters() -> list[str]:
    """The chapters that have exercises, as they appear in exercise numbers: "0", "1", ..., "B"."""
    names = [module.name.removeprefix("ch") for module in pkgutil.iter_modules(__path__)]
    return [str(int(name)) if name.isdigit() else name.upper() for name in sorted(names)]


def of_chapter(chapter: str) -> dict[str, Question]:
    """One chapter's questions by number, in order."""
    if chapter not in chapters():
        raise ValueError(f"Chapter {chapter} has no exercises. Try one of {', '.join(chapters())}.")
    module = f"ch{int(chapter):02}" if chapter.isdigit() else f"ch{chapter.lower()}"
    return dict(importlib.import_module(f"{__name__}.{module}").QUESTIONS)


def find(number: str) -> Question:
    questions = of_chapter(number.partition(".")[0])
    if number not in questions:
        raise ValueError(f"There is no exercise {number}. This chapter has {', '.join(questions)}.")
    return questions[number]


def answer_name(number: str) -> str:
    """The variable, or function, that holds the answer in the notebook."""
    return find(number).function_name or f"answer_{number.replace('.', '_')}"
