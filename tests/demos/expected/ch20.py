import numpy as np
from pytest import approx

from expected import expects


@expects("ch20.walk_demo")
def _(got, steps, power):
    by_hand = {1: [1, 1, 0, 0], 3: [8, 9, 2, 5], 99: [2, 2, 1, 9]}[steps]
    chances = np.array(by_hand) / sum(by_hand)
    assert got["films"] == approx(chances, abs=1e-4)
    assert got["scores"][2:] == approx([chances[2], chances[3] / 9**power], abs=1e-4)


@expects("ch20.mix_demo")
def _(got, who, **weights):
    assert len(set(got["titles"])) == 10
    used = {name for name, weight in weights.items() if weight}
    if used == {"genres"}:
        assert got["ndcg"] < 0.07
    elif used == {"together"} or len(used) == 6:
        assert 0.17 < got["ndcg"] < 0.22
    elif used == {"fame"} and who in ("You", "A horror fan"):
        assert "The Silence of the Lambs (1991)" in got["titles"]


@expects("ch20.reasons_demo")
def _(got, place, who):
    assert len(set(got["titles"])) == 10 and len(got["parts"]) == 14
    assert got["parts"].sum() > 0
    if who == "An anime fan":
        assert "Princess Mononoke (1997)" in got["titles"]


@expects("ch20.calibration_demo")
def _(got, weight, who):
    assert len(set(got["titles"])) == 10
    assert got["mean_gap"] > 0.25 if weight == 0 else got["mean_gap"] < 0.22
    assert got["ndcg"] > 0.195 if weight <= 0.1 else got["ndcg"] < 0.19
    if who == "Romance and westerns":
        westerns = {"Butch Cassidy and the Sundance Kid", "Dances with Wolves", "Maverick"}
        assert bool(westerns & set(got["titles"])) == (weight >= 0.5)
