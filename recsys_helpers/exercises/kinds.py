"""Questions that are answered with numbers or a letter."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from recsys_helpers.exercises.numbers import read_shaped
from recsys_helpers.exercises.question import Misread, Question, Status, Verdict
from recsys_helpers.formulas.arrays import Floats

Numbers = Any  # a number, or lists of them
RIGHT = Verdict(Status.RIGHT)


class Value(Question):
    """One number, or a list or table of them, wanted to `decimals` places."""

    def __init__(
        self,
        title: str,
        right: Numbers,
        hints: Sequence[str],
        slips: Mapping[str, Numbers],
        decimals: int = 2,
        either_sign: bool = False,
        any_order: bool = False,
    ) -> None:
        super().__init__(title, hints, slips)
        self.right = np.asarray(right, dtype=float)
        self.decimals, self.either_sign, self.any_order = decimals, either_sign, any_order

    def _forms(self, target: Numbers) -> list[Floats]:
        values = np.asarray(target, dtype=float)
        forms = [values, -values] if self.either_sign else [values]
        return [np.sort(form) for form in forms] if self.any_order else forms

    def _near(self, given: Floats, target: Numbers) -> bool:
        # Half a unit of the last place for rounding, and a little more for rounding on the way.
        unit = 10.0**-self.decimals
        return any(
            (
                np.abs(given - form) <= 0.51 * unit + np.minimum(0.5 * unit, 0.01 * np.abs(form))
            ).all()
            for form in self._forms(target)
        )

    def _is_rounded(self, given: Floats, figures: int) -> bool:
        """Whether this is the right answer with fewer decimals, but at least so many figures."""
        return any(
            np.allclose(given, form.round(places), rtol=0, atol=1e-9)
            and np.abs(given).max() * 10**places >= 10 ** (figures - 1)
            for form in self._forms(self.right)
            for places in range(self.decimals)
        )

    def _judge(self, answer: Any) -> Verdict:
        if self.any_order and isinstance(answer, set | frozenset):
            answer = list(answer)
        given = read_shaped(answer, self.right.shape)
        given = np.sort(given) if self.any_order else given
        if self._near(given, self.right):
            return RIGHT
        for diagnosis, slip in self.slips.items():
            if self._near(given, slip):
                return Verdict(Status.WRONG, diagnosis)
        if self._is_rounded(given, figures=2):
            return RIGHT
        return Verdict(Status.WRONG, self._general_diagnosis(given))

    def _general_diagnosis(self, given: Floats) -> str:
        if self._is_rounded(given, figures=1):
            return f"Close, but rounded too far. Give {self.decimals} decimal places."
        if self._near(-given, self.right):
            return "The size is right, but the sign is not."
        if self.right.any() and self._near(given / 100, self.right):
            return "That looks like a percentage. Give it as a fraction of 1."
        if given.ndim == 1 and self._near(given[::-1], self.right):
            return "Those are the right numbers in the wrong order."
        if given.ndim and not (self.either_sign or self.any_order):
            right = np.abs(given - self.right) <= 10.0**-self.decimals
            if right.any() and not right.all():
                return f"{right.sum()} of your {right.size} numbers are right. Check the others."
        return "It matches none of the usual slips. Check your working, or ask for a hint."


class Choice(Question):
    """Multiple choice. `wrong` says, for each other letter, what the misconception is."""

    def __init__(
        self, title: str, right: str, hints: Sequence[str], wrong: Mapping[str, str]
    ) -> None:
        super().__init__(title, hints, {why: letter for letter, why in wrong.items()})
        self.right, self.wrong = right, wrong

    def _judge(self, answer: Any) -> Verdict:
        if isinstance(answer, list | tuple) and len(answer) == 1:
            (answer,) = answer
        letter = (
            re.sub(r"^OPTION|\W", "", answer.strip().upper()) if isinstance(answer, str) else ""
        )
        if letter == self.right:
            return RIGHT
        if letter not in self.wrong:
            letters = ", ".join(f'"{option}"' for option in sorted([self.right, *self.wrong]))
            raise Misread(f"Answer with one letter in quotes: {letters}.")
        return Verdict(Status.WRONG, self.wrong[letter])


class Need(NamedTuple):
    """Something that must hold of an answer, what to say if not, and an answer that lacks it."""

    holds: Callable[[Floats], Any]
    diagnosis: str
    lacking: Numbers


class Example(Question):
    """Many answers are right: any numbers that meet all the `needs`, which are tried in order."""

    def __init__(self, title: str, hints: Sequence[str], needs: Sequence[Need]) -> None:
        super().__init__(title, hints, {need.diagnosis: need.lacking for need in needs})
        self.needs = needs

    def _judge(self, answer: Any) -> Verdict:
        given = read_shaped(answer, np.shape(self.needs[0].lacking))
        if np.abs(given).max() > 1e12:
            raise Misread("Those numbers are too large to work with. Smaller ones will do.")
        unmet = (need for need in self.needs if not need.holds(given))
        return next((Verdict(Status.WRONG, need.diagnosis) for need in unmet), RIGHT)


def on_scale(low: float, high: float, shape: tuple[int, ...]) -> Need:
    return Need(
        lambda numbers: ((low <= numbers) & (numbers <= high)).all(),
        f"Every number must be from {low:g} to {high:g}.",
        np.full(shape, high + 1),
    )
