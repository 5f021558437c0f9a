"""A small network that turns an item's clues into one score, and how it learns from a list.

The clues run along the last axis. For learning, the axis before it runs over a shortlist.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recsys_helpers.formulas.arrays import Floats


class Network(NamedTuple):
    """score = x·direct + max(0, xW + b)·out: a weighted sum, and a few hinges to bend it."""

    direct: Floats
    W: Floats
    b: Floats
    out: Floats


def network_scores(net: Network, clues: Floats) -> Floats:
    return np.asarray(clues @ net.direct + np.maximum(clues @ net.W + net.b, 0) @ net.out)


def averaged(nets: Sequence[Network]) -> Network:
    """One network whose score is the mean of theirs. It keeps all of their hinges."""
    direct, W, b, out = zip(*nets, strict=True)
    return Network(np.mean(direct, axis=0), np.hstack(W), np.hstack(b), np.hstack(out) / len(nets))


def local_weights(net: Network, clues: Floats) -> Floats:
    """Each hinge is either open or shut, so around one item the score is a plain weighted sum."""
    return np.asarray(net.direct + net.W @ ((clues @ net.W + net.b > 0) * net.out))


def softmax(scores: Floats) -> Floats:
    """e^score as a share of the list's total: the chance that each item is the one picked."""
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def network_gradient(net: Network, clues: Floats, picked: Floats, offered: Floats) -> Network:
    """The slopes of -Σ picked·ln(chance), where only the items `offered` have a chance."""
    x = clues.reshape(-1, clues.shape[-1])
    hinges = np.maximum(x @ net.W + net.b, 0)
    scores = (x @ net.direct + hinges @ net.out).reshape(picked.shape)
    chances = softmax(np.where(offered, scores, -np.inf))
    surplus = (chances * picked.sum(axis=-1, keepdims=True) - picked).ravel()  # expected - seen
    passes = np.sign(hinges)  # the chain rule: an open hinge passes the surplus back, times `out`
    along_W, along_b = (x.T * surplus) @ passes * net.out, surplus @ passes * net.out
    return Network(surplus @ x, along_W, along_b, surplus @ hinges)
