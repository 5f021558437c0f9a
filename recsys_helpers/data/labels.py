"""From the labels that people use to the positions that arrays use."""

import difflib
from collections.abc import Hashable

import numpy as np
import pandas as pd

from recsys_helpers.data.text import folded
from recsys_helpers.formulas.arrays import Positions


class UnknownLabel(KeyError, ValueError):
    """A user, item or title that is not in the ratings, or that could mean several things."""

    def __str__(self) -> str:
        return str(self.args[0])


def sorted_labels(labels: pd.Series | pd.Index, kind: str) -> pd.Index:
    """Each label once, in an order that does not depend on the order of the rows."""
    if labels.isna().any():
        raise ValueError(f"A row has no {kind}. Fill it in, or remove the row.")
    index = pd.Index(pd.factorize(np.asarray(labels.unique()), sort=True)[1], name=kind)
    if index.dtype == float and all(x.is_integer() and abs(x) < 2**53 for x in index):
        return index.astype(int)  # one blank in a file is enough for pandas to read 7 as 7.0
    if index.dtype == object:
        spelled = index.astype(str)
        if spelled.has_duplicates:
            twice = spelled[spelled.duplicated()][0]
            raise ValueError(
                f"The {kind} {twice} appears both as a number and as text. Use one form throughout."
            )
    return index


def one_label(label: Hashable, kind: Hashable) -> Hashable:
    if not isinstance(label, Hashable):
        raise TypeError(f"Give one {kind} here, not a {type(label).__name__} of them.")
    return label


def position(known: pd.Index, label: Hashable) -> int:
    """Where `label` stands in `known`. If it is not there, the error lists the nearest labels."""
    if one_label(label, known.name) in known:
        return int(known.get_loc(label))  # type: ignore[arg-type]
    spelled = {folded(str(other)): other for other in known.tolist()}
    nearest = difflib.get_close_matches(folded(str(label)), spelled)
    if nearest:
        hint = f"Did you mean {' or '.join(repr(spelled[name]) for name in nearest)}?"
    else:
        hint = f"The {known.name}s begin {', '.join(map(repr, known[:3].tolist()))}."
    raise UnknownLabel(f"There is no {known.name} {label!r}. {hint}")


def positions_or_missing(known: pd.Index, labels: pd.Index) -> Positions:
    """Where each label stands in `known`, or -1. "7" among numbers is a slip, not a stranger."""
    found = known.get_indexer(labels)
    strangers = labels[found < 0]
    if len(strangers):
        for lookalike in strangers[strangers.astype(str).isin(known.astype(str))].tolist():
            position(known, lookalike)
    return found
