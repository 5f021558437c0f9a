"""Teaching the ranker, on ratings that the clues have not seen.

Clues worked out from a rating would give it away, and the ranker would learn to trust them too
much. So each round hides some ratings, works out the clues from the rest, and asks for the hidden.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recsys_helpers.compiled.threads import each_of
from recsys_helpers.compiled.top_n import top_n
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.adam import Adam
from recsys_helpers.formulas.arrays import Floats, Positions
from recsys_helpers.formulas.network import Network, averaged, network_gradient
from recsys_helpers.models.recommender.clues import FIRST, NAMES, Clues
from recsys_helpers.models.recommender.histories import LIKED, Warmth, later_ratings

# The questions that a person can be asked, and how often each is.
QUESTIONS = {"gaps": 0.52, "next": 0.22, "newcomer": 0.03, "fan": 0.23}
# How many lists are enough to learn from, and how many rounds a small table may take to get them.
ENOUGH, MOST_ROUNDS = 2600, 4
# How many items make up the circle around one: those that its admirers like more than others do.
CIRCLE = 50
NETWORKS, HINGES, STEPS, LISTS_A_STEP = 4, 16, 600, 32


def examples(
    ratings: Ratings, warmth: Warmth, length: int, random: np.random.Generator
) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Shortlists that hold something hidden and liked: their clues, picks and places on offer."""
    liked, counts = warmth(ratings.values) >= LIKED, ratings.user_counts()
    able = np.flatnonzero((counts > 1) & (np.bincount(ratings.user_at, liked, len(counts)) > 0))
    # Someone with few ratings often has nothing hidden, so more such people are asked.
    wanted = ENOUGH * max(1, 15 / np.median(counts[able])) if len(able) else 0
    for _ in range(min(math.ceil(wanted / max(len(able), 1)), MOST_ROUNDS)):
        asked = np.sort(random.permutation(able)[: int(wanted)])
        rest, sought = _hide(ratings, asked, liked, random)
        answers = ratings.to_sparse(1.0 * (sought & liked))
        asked = asked[answers.sum(axis=1)[asked] > 0]
        if len(rest) == 0 or len(asked) == 0:
            continue
        clues = Clues(rest, warmth)
        for rows, evidence in clues.in_batches(rest, asked, length):
            picks = (
                np.take_along_axis(answers[rows].toarray(), evidence.items, 1) * evidence.offered
            )
            useful = picks.any(axis=1)
            yield evidence.clues[useful], picks[useful], evidence.offered[useful]


def _hide(
    ratings: Ratings, asked: Positions, liked: NDArray[np.bool_], random: np.random.Generator
) -> tuple[Ratings, NDArray[np.bool_]]:
    """The ratings that stay in view, and which of the others the lists should find."""
    users, counts = ratings.user_at, ratings.user_counts()
    question = np.full(len(counts), -1)
    question[asked] = random.choice(len(QUESTIONS), len(asked), p=list(QUESTIONS.values()))
    gaps, following, newcomer, fan = (question[users] == n for n in range(len(QUESTIONS)))

    # A fan is a newcomer who names only favorites of one kind, and wants more of that kind.
    fans, lot = np.unique(users[fan]), random.random(len(ratings))
    kinds = _kinds(ratings, ratings.to_sparse(1.0 * liked), fans, random)
    on_topic = ~fan
    on_topic[fan] = liked[fan] & kinds[fans.searchsorted(users[fan]), ratings.item_at[fan]]

    def place(*keys: NDArray[np.generic]) -> Positions:
        return np.argsort(np.lexsort([*keys, users])) - (np.cumsum(counts) - counts)[users]

    shown = np.minimum(random.integers(2, 9, len(counts)), counts // 2)[users]
    hidden = gaps & (lot < 0.2)
    hidden |= following & (place(lot, later_ratings(ratings)) < 0.2 * counts[users])
    hidden |= (newcomer | fan) & ((place(lot, ~on_topic) >= shown) | ~on_topic)
    rest = ratings.subset(~hidden)
    if rest.times is not None:  # a newcomer's ratings come with no times
        rest.times[(newcomer | fan)[~hidden]] = np.datetime64("NaT")
    return rest, hidden & on_topic


def _kinds(
    ratings: Ratings, likes: Any, fans: Positions, random: np.random.Generator
) -> NDArray[np.bool_]:
    """For each fan, the items of their kind: a genre, or the circle around one of their likes."""
    genres, audience = ratings.catalog.genres.to_numpy(dtype=bool), likes.sum(axis=0)
    by_item, kinds = likes.T.tocsr(), np.zeros((len(fans), len(audience)), dtype=bool)
    rarity = -0.7 * np.log1p(audience @ genres)
    for kind, fan in zip(kinds, fans, strict=True):
        own = likes[[fan]].nonzero()[1]
        if genres.size and random.random() < 0.5:  # any genre with enough likes, rare ones first
            merit = np.minimum(genres[own].sum(axis=0), 7) + rarity + 3 * random.random(len(rarity))
            kind[:] = genres[:, merit.argmax()]
        else:
            together = (by_item[[random.choice(own)]] @ likes).toarray()[0]
            kind[top_n(together / (audience + 5) ** 0.75, CIRCLE)] = True
    return kinds


def train(lists: list[tuple[Floats, Floats, Floats]], random: np.random.Generator) -> Network:
    """The average of a few networks, as each owes something to the luck of its start and steps."""
    if not sum(len(picks) for _, picks, _ in lists):
        return _start(random)
    clues, picks, offered = map(np.concatenate, zip(*lists, strict=True))
    picks = picks / np.sqrt(picks.sum(axis=1, keepdims=True))  # or heavy raters would rule
    picks = (picks / picks.sum(axis=1).mean()).astype(np.float32)
    middle = offered.ravel() @ clues.reshape(offered.size, -1) / int(offered.sum())
    clues -= middle
    lots = random.spawn(NETWORKS)  # one each, so that it does not matter which thread is faster
    net = averaged(each_of(lambda own: _descend(clues, picks, offered, own), lots))
    return net._replace(b=net.b - middle @ net.W)


def _start(random: np.random.Generator) -> Network:
    """The weights that made the shortlist, and random hinges that have no say yet."""
    width = len(NAMES)
    return Network(
        direct=np.pad(FIRST / 5, (0, width - len(FIRST))),
        W=random.normal(0, width**-0.5, (width, HINGES)).astype(np.float32),
        b=np.zeros(HINGES, dtype=np.float32),
        out=np.zeros(HINGES, dtype=np.float32),
    )


def _descend(clues: Floats, picks: Floats, offered: Floats, random: np.random.Generator) -> Network:
    start = _start(random)
    penalty = 2 / len(clues)  # on straying from the start: few lists earn little change
    net = Network(*map(np.copy, start))
    descent = Adam(net, 0.02, min(STEPS, len(clues)), least=1e-6)
    for _ in range(descent.steps):
        batch = random.integers(len(clues), size=LISTS_A_STEP)
        slopes = network_gradient(net, clues[batch], picks[batch] / LISTS_A_STEP, offered[batch])
        each = zip(slopes, net, start, strict=True)
        descent.step([slope + penalty * (now - first) for slope, now, first in each])
    return net
