"""Everybody's shortlist from `Recommender`, beside the hidden films that it should find."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.ranking import ndcg

LENGTH = 200


@dataclass
class Shortlists:
    """Each array has a row for every person who liked a hidden film, and then a shortlist."""

    users: Positions
    items: Positions
    clues: Floats  # a third axis runs over the clues
    picked: Floats  # 1 for a hidden film with 4 stars or more
    sought: Positions  # how many of those the person has, on the shortlist or off it

    def ndcg(self, scores: Floats) -> Floats:
        return top_ten_marks(scores, self.picked, self.sought)


def top_ten_marks(scores: Floats, picked: Floats, sought: Positions) -> Floats:
    """Each person's NDCG@10, once their shortlist is put in the order of these scores."""
    best = np.argsort(-scores, axis=1, kind="stable")[:, :10]
    return np.asarray(ndcg(np.take_along_axis(picked, best, 1), np.arange(10) < sought[:, None]))


def shortlists(clues: Any, known: Any, hidden: Any) -> Shortlists:
    """As in `mark_lists`, a hidden film counts only if it has some known ratings."""
    from recsys_helpers.compiled.threads import quiet_blas  # the rest needs NumPy alone

    liked = (hidden.values >= 4) & (known.item_counts()[hidden.item_at] > 0)
    answers = hidden.to_sparse(1.0 * liked)
    sought = answers.sum(axis=1).astype(int)
    users = np.flatnonzero(sought)
    with quiet_blas():
        batches = [(each.items, each.clues) for _, each in clues.in_batches(known, users, LENGTH)]
    items, x = map(np.concatenate, zip(*batches, strict=True))
    picked = np.take_along_axis(answers[users].toarray(), items, 1)
    return Shortlists(users, items, x, picked.astype(np.float32), sought[users])
