"""The book's questions and their notebooks."""

from pathlib import Path

from recsys_helpers.exercises import questions

BOOK = Path(__file__).parents[2] / "notebooks"
SOLUTIONS = sorted((BOOK / "solutions").glob("*.ipynb"))
ALL = {n: q for chapter in questions.chapters() for n, q in questions.of_chapter(chapter).items()}


def of_kind(kind):
    return [number for number, question in ALL.items() if isinstance(question, kind)]


def status(number, answer):
    return ALL[number].judge(answer).status
