from functools import cache

import numpy as np
import pandas as pd

import recsys_helpers as rh
from expected import expects
from recsys_helpers.demos.ch16 import EXAMPLE


@cache
def example_table():
    return rh.read_ratings(EXAMPLE).to_table()


@expects("ch16.class_demo")
def _(got, person):
    table = example_table()
    shared = table.notna().astype(int) @ table.loc[person].notna()
    agreement = (table.T.corr()[person] * (shared - 1) / (shared + 4)).drop(person)
    assert (got["twin"], got["opposite"]) == (agreement.idxmax(), agreement.idxmin())


@cache
def example_rated(person):
    return set(rh.join_movielens(rh.read_ratings(EXAMPLE)).of_user(person)["item"])


@expects("ch16.lists_demo")
def _(got, person, personal):
    assert len(set(got["items"]) - example_rated(person)) == 10


@expects("ch16.group_demo")
def _(got, rule, **members):
    best = pd.DataFrame(got["best"])
    assert len(set(best["item"]).difference(*map(example_rated, members.values()))) == 10
    assert best[rule].round(9).is_monotonic_decreasing
    each = best[[f"for {name}" for name in set(members.values())]]
    assert np.allclose(best[["mean", "lowest"]].T, [each.mean(axis=1), each.min(axis=1)])
