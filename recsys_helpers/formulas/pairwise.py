"""Learning from pairs: a chosen item should outscore one that was not (chapter 14)."""

import numpy as np

from recsys_helpers.formulas.arrays import Floats


def bpr_step(p: Floats, chosen: Floats, other: Floats, rate: float, penalty: float) -> float:
    """One step down ln(1 + e^-gap) + (λ/2)(|p|² + |q_i|² + |q_j|²), in place. Returns the gap."""
    gap = 0.0
    for f in range(len(p)):
        gap += p[f] * (chosen[f] - other[f])
    doubt = 1 / (1 + np.exp(gap))  # the chance of the wrong order
    for f in range(len(p)):
        old_p, old_chosen, old_other = p[f], chosen[f], other[f]
        p[f] += rate * (doubt * (old_chosen - old_other) - penalty * old_p)
        chosen[f] += rate * (doubt * old_p - penalty * old_chosen)
        other[f] += rate * (-doubt * old_p - penalty * old_other)
    return gap
