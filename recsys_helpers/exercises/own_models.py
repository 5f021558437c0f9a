"""Questions that are answered with a model: a class with `learn` and `predict`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.exercises.functions import agree, outcome, result_of, shown
from recsys_helpers.exercises.question import Misread, Question, Status, Verdict
from recsys_helpers.formulas.arrays import Floats

# From a table of ratings, with NaN for a blank, to the prediction for every cell.
Method = Callable[[Floats], Floats]
SHAPES = [(3, 3), (4, 3), (3, 5), (6, 4), (5, 7)]


def _tables() -> list[Floats]:
    """Tall and wide, with blanks, ratings of 0 and ties. The last has a film that nobody rated."""
    random, tables = np.random.default_rng(0), []
    for shape in SHAPES:
        table = random.integers(0, 11, shape) / 2
        table[0, 0] = 0
        rows, columns = np.indices(shape)
        kept = (rows % shape[1] == columns) | (columns % shape[0] == rows)
        blank = (random.random(shape) < 0.4) | ((rows == 1) & (columns == 0))
        tables.append(np.where(blank & ~kept, np.nan, table))
    return [*tables, np.insert(tables[1], 1, np.nan, axis=1)]


def _ratings(table: Floats) -> "rh.Ratings":
    """Users are 10, 20, ... and items 101, 102, ..., so that a label never passes for a place."""
    import pandas as pd

    users, items = 10 * np.arange(1, len(table) + 1), 101 + np.arange(table.shape[1])
    return rh.Ratings.from_table(pd.DataFrame(table, users, items))


def _predictions(answer: type, table: Floats) -> Any:
    ratings, model = _ratings(table), answer()
    model.fit(ratings)
    cells = [[model.predict(user, item) for item in ratings.items] for user in ratings.users]
    # A missing return, or one that is still to be filled in, is reported as it is.
    return next((cell for row in cells for cell in row if cell is None or cell is ...), cells)


def as_class(method: Method) -> type:
    """A model that predicts what this method does."""

    class ByTable:
        def fit(self, ratings: "rh.Ratings") -> None:
            self.table = ratings.to_table()
            self.table[:] = method(self.table.to_numpy(copy=True))

        def predict(self, user: Any, item: Any) -> Any:
            return self.table.loc[user, item]

    return ByTable


class OwnModel(Question):
    """The class must predict what `reference` does, for every cell of several small tables.

    `rivals` gives the models beside which it is then shown, on the book's test ratings.
    """

    def __init__(
        self,
        title: str,
        class_name: str,
        reference: Method,
        hints: Sequence[str],
        slips: Mapping[str, Method],
        rivals: Callable[[], Mapping[str, Any]],
    ) -> None:
        super().__init__(title, hints, {why: as_class(slip) for why, slip in slips.items()})
        self.function_name, self.reference, self.rivals = class_name, reference, rivals

    def _judge(self, answer: Any) -> Verdict:
        if not (isinstance(answer, type) and hasattr(answer, "fit")):
            raise Misread(
                f"Give check the class itself: {self.function_name}, with no ( ). "
                f"Its first line is class {self.function_name}(rh.Model):"
            )
        if any(part.__module__.startswith("recsys_helpers.models.") for part in _parents(answer)):
            raise Misread("That builds on one of the book's models. Build on rh.Model itself.")
        tables = _tables()
        results = [result_of(_predictions, (answer, table)) for table in tables]
        for table, result in zip(tables, results, strict=True):
            if not agree(result, self.reference(table.copy())):
                break
        else:
            return Verdict(Status.RIGHT)
        if _has_gaps(answer):
            return Verdict(Status.UNANSWERED)

        def behaves_like(slip: type) -> bool:
            return all(map(agree, results, (result_of(_predictions, (slip, t)) for t in tables)))

        diagnosis = next((why for why, slip in self.slips.items() if behaves_like(slip)), "")
        report = (
            f"After learning from\n{_ratings(table).to_table()}\n"
            f"a model should predict {shown(self.reference(table.copy()).round(3))}, "
            f"but yours {outcome(result)}"
        )
        return Verdict(Status.WRONG, f"{diagnosis}\n{report}".strip())

    def scoreboard(self, answer: type) -> Any:
        train, _, test = rh.movielens_split()
        return rh.scoreboard({**self.rivals(), f"{answer.__name__} (yours)": answer()}, train, test)


def _parents(answer: type) -> list[type]:
    return [parent for parent in answer.__mro__ if parent is not rh.Model]


def _has_gaps(answer: type) -> bool:
    """Whether one of its methods still holds a `...` that the notebook came with."""
    methods = [method for method in vars(answer).values() if hasattr(method, "__code__")]
    return any(part is ... for method in methods for part in method.__code__.co_consts)
