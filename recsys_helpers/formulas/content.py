"""Describing a film by its genres (chapter 04)."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from recsys_helpers.formulas.similarity import unit_rows

if TYPE_CHECKING:
    import pandas as pd


def idf(genres: pd.DataFrame) -> pd.Series:
    """ln(films / films with the genre): the rarer a genre, the more it says."""
    films_with = (genres > 0).sum().clip(lower=1)
    return (len(genres) / films_with).apply(np.log)


def tf_idf(genres: pd.DataFrame) -> pd.DataFrame:
    """Each film's genres, weighted by their rarity and scaled to length 1."""
    weighted = genres * idf(genres)
    weighted[:] = unit_rows(weighted.to_numpy(dtype=float))
    return weighted
