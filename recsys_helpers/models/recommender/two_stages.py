"""Retrieve a shortlist, then rank it."""

from typing import Any

import numpy as np

from recsys_helpers.compiled.threads import quiet_blas
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.checks import whole_number
from recsys_helpers.models.model import Model
from recsys_helpers.models.recommender.clues import Clues
from recsys_helpers.models.recommender.histories import Warmth, views
from recsys_helpers.models.recommender.lessons import examples, train
from recsys_helpers.models.recommender.ranking import Ranking


class Recommender(Ranking, Model):
    """The model to use for lists: what will this person choose next, and like?

    A fixed mix of clues makes a `shortlist`. A small network, trained on hidden ratings, then puts
    that in order. Its scores are not ratings. It uses any titles, genres, years and times.
    `counts` says whether the values are numbers of plays, none of which is a dislike. By default
    they are if most lie in the lowest fifth of their range.
    """

    predicts_ratings = False

    def __init__(self, shortlist: int = 200, counts: bool | None = None, seed: int = 0) -> None:
        self.shortlist = whole_number("shortlist", shortlist)
        self.counts = None if counts is None else bool(counts)
        self.seed = whole_number("seed", seed, least=0)

    def learn(self, ratings: Ratings) -> None:
        warmth, random = Warmth(ratings, self.counts), np.random.default_rng(self.seed)
        with quiet_blas():
            lists = list(examples(ratings, warmth, self.shortlist, random))
            self.ranker = train(lists, random)
            self.clues = Clues(ratings, warmth)
        self._felt = views(ratings, warmth)["felt"]

    def _score(self, users: Positions, items: Positions) -> Floats:
        return self._read_off_table(users, items)

    def _item_similarity(self, item: int) -> Floats:
        return _shrunk_cosines(self._felt.T, self._felt[:, [item]].toarray()[:, 0])

    def _user_similarity(self, user: int) -> Floats:
        own = views(self._people.of_rows(np.array([user])), self.clues.warmth)["felt"]
        return _shrunk_cosines(self._felt, own.toarray()[0])


def _shrunk_cosines(rows: Any, vector: Floats) -> Floats:
    """As if each had two more likes that nobody shares, so that one shared like proves little."""
    lengths = np.sqrt((rows.multiply(rows).sum(axis=1) + 2) * (vector @ vector + 2))
    return np.asarray(rows @ vector / lengths, dtype=float)
