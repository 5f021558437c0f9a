"""From the users and items that someone asks about to positions, and from scores to tables."""

from collections.abc import Callable, Hashable, Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions

# A user's label, or a newcomer's ratings such as {"Toy Story": 5}.
Person = Hashable | Mapping[Any, float] | pd.Series


def is_newcomer(user: Any, known: Ratings) -> bool:
    """Whether these are one person's ratings. A Series may instead be a column of users."""
    if not isinstance(user, pd.Series):
        return isinstance(user, Mapping)
    unlabeled = user.index.name is None and user.index.equals(pd.RangeIndex(len(user)))
    if unlabeled or user.name == "user" or not pd.api.types.is_numeric_dtype(user):
        return False
    maybe_rows = pd.api.types.is_integer_dtype(user.index) and user.index.name != "item"
    as_users, as_ratings = user.isin(known.users).all(), user.dropna().between(*known.scale).all()
    if maybe_rows and not user.index.isin(known.items).all():
        return False
    if maybe_rows and as_users and as_ratings:
        raise ValueError(
            "This Series could be a list of users, or one newcomer's ratings. "
            "Add .tolist() for the first, or .to_dict() for the second."
        )
    return bool(as_ratings or not as_users)


def positions(labels: Any, known: pd.Index, find: Callable[[Any], int]) -> Positions:
    """The position of one label, or of each in a list. `find` deals with titles and slips."""
    if not pd.api.types.is_list_like(labels):
        return np.array(find(labels))
    codes, distinct = pd.factorize(pd.Index(labels), use_na_sentinel=False)
    found = known.get_indexer(pd.Index(distinct))
    found[found < 0] = [find(label) for label in distinct[found < 0].tolist()]
    return found[codes]


def one_by_one(
    predict: Callable[[Any, Any], Any], users: pd.Index, items: pd.Index, known: Ratings | None
) -> Floats:
    """Put each (user, item) to a `predict` that someone wrote. NaN or None means "no idea".

    So does failing to look up a user or an item that has no ratings among those `known`.
    """
    rated = None if known is None else set(known.items[known.item_counts() > 0])
    raters = None if known is None else set(known.users[known.user_counts() > 0])
    answers = np.full(len(users), np.nan)
    for n, (user, item) in enumerate(zip(users.tolist(), items.tolist(), strict=True)):
        try:
            answer = predict(user, item)
        except (KeyError, ZeroDivisionError):
            if not (rated and raters) or (item in rated and user in raters):
                raise
            continue
        if not (isinstance(answer, float | Real) or answer is None):
            raise TypeError(f"predict({user!r}, {item!r}) must give one number, not {answer!r}.")
        answers[n] = answer
    return answers


def item_table(known: Ratings, items: Positions, **columns: Floats) -> pd.DataFrame:
    """A list, numbered from 1: item, title and these columns."""
    titles = known.catalog.captions.iloc[items]
    table = {"item": titles.index, "title": titles.array, **columns}
    return pd.DataFrame(table, index=pd.RangeIndex(1, len(items) + 1))
