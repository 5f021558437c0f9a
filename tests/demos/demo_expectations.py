"""What each demo must compute, worked out apart from the demo: by algebra, NumPy or a table.

Each function gets the demo's numbers and the values of its controls.
"""

import math
from functools import cache

import numpy as np
import pandas as pd
from pytest import approx

import recsys_helpers as rh
from recsys_helpers.demos.ch16 import EXAMPLE
from recsys_helpers.demos.shelves import EXAMPLES

EXPECTED = {}
LIKES = rh.likes_table().to_numpy()
V3 = np.linalg.svd(LIKES)[2][:3].T
PROJECTION = V3 @ V3.T  # the same whatever the signs


def expects(*names):
    return lambda function: EXPECTED.update(dict.fromkeys(names, function))


def unit(degrees):
    return np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])


@expects("ch00.top_ten_demo", "ch10.top_ten_demo")
def _(got, find, shelf, stars):
    rated = EXAMPLES.get(shelf, stars)
    assert len(set(got["items"]) - set(rated)) == 10
    assert rated or 318 in got["items"][:3]  # a stranger gets what is widely liked


@expects("ch01.triangle_demo")
def _(got, a, b, degrees):
    assert got["correction"] == approx(-2 * a * b * unit(degrees)[0], abs=1e-9)
    assert got["measured"] == approx(a * a + b * b + got["correction"], abs=1e-9)


@expects("ch01.taste_arrows_demo")
def _(got, a1, a2, b1, b2):
    has_angle = (a1 or a2) and (b1 or b2)
    cosine = math.cos(math.atan2(a2, a1) - math.atan2(b2, b1)) if has_angle else 0
    assert (got["cosine"], got["shadow"]) == approx((cosine, cosine * math.hypot(b1, b2)), abs=1e-9)


@expects("ch02.harshness_demo")
def _(got, scale):
    assert got["distance"] == approx(abs(1 - scale) * math.sqrt(40))
    assert got["winners"] == {
        "Distance": "Kabir" if scale > 0.37 else "Zara",
        "Dot product": "Kabir" if scale > 0.8 else "Zara",
        "Cosine": "Kabir",
    }


@expects("ch02.strangers_demo")
def _(got, shared):
    assert got["twins"] == approx({1: 1, 3: 0.3, 5: 0.13, 20: 0, 100: 0}[shared], abs=0.02)


@expects("ch03.votes_demo")
def _(got, kabir, zara, weights):
    s = 0.8 if weights == "Cosine" else -1
    assert got["plain"] == approx((kabir + s * zara) / (1 + abs(s)))
    assert got["centered"] == approx(3 + (kabir - 0.75 + s * (zara - 3)) / (1 + abs(s)))


@expects("ch03.centering_demo")
def _(got, percent):
    left = (3 - 0.03 * percent) ** 2
    assert got["cosine"] == approx((left - 1) / (left + 1))


@expects("ch03.neighbors_demo")
def _(got, k, method):
    bounds = {"Plain": (0.98, 1.31), "Centered": (0.92, 1.19), "Repaired": (0.875, 0.90)}[method]
    assert got["rmse"] == approx(bounds[k == 1], abs=0.01)


@cache
def liked_genres():
    train = rh.movielens_split()[0]
    liked = train.to_frame().query("rating >= 4")
    return train.catalog.genres.loc[liked["item"]].groupby(liked["user"].to_numpy()).mean()


@expects("ch04.new_film_demo")
def _(got, **amounts):
    genres = [genre.title() for genre, amount in amounts.items() if amount]
    assert len(got["users"]) == (6 if genres else 0)
    if genres:  # its audience likes those genres more than most people do
        share = liked_genres()[genres].sum(axis=1)
        assert share[got["users"]].mean() > share.mean()


@expects("ch04.hybrid_demo")
def _(got, known, weight):
    assert got["best"] == approx({0: 0.9, 2: 0.4, 20: 0.1}[known])
    content, collaborative = {0: (0.944, 0.971), 2: (0.943, 0.926), 20: (0.937, 0.854)}[known]
    # The triangle inequality: a blend is never worse than the same blend of the errors.
    bound = weight * content + (1 - weight) * collaborative
    assert bound - 0.03 < got["hybrid"] < bound + 0.001


@expects("ch05.outer_product_demo")
def _(got, ananya, kabir, zara, first, second):
    rows = [(ananya, 4, 2), (kabir, 1, 0.5), (zara, 2, 4)]
    assert got["error"] == approx(
        sum((c * first - x) ** 2 + (c * second - y) ** 2 for c, x, y in rows)
    )


@expects("ch05.eigenvector_demo")
def _(got, matrix, degrees):
    eigenvalues = {("Symmetric", 45): 3, ("Symmetric", 135): 1}
    assert got["eigenvalue"] == approx(eigenvalues.get((matrix, degrees)))
    if matrix == "Quarter turn":
        assert got["off"] == approx(90)
    if matrix == "Symmetric" and degrees in (0, 180):
        assert got["off"] == approx(math.degrees(math.atan(1 / 2)))


@expects("ch06.ellipse_demo")
def _(got, degrees, a, b, c, d):
    x, y = unit(degrees)
    assert got["stretch"] == approx(math.hypot(a * x + b * y, c * x + d * y))
    if degrees == 45:
        assert got["between"] == approx(90)


@expects("ch06.three_moves_demo")
def _(got, stage, a, b, c, d):
    assert np.prod(got["sigma"]) == approx(abs(a * d - b * c), abs=1e-9)
    if stage <= 1:
        assert got["so_far"].T @ got["so_far"] == approx(np.eye(2), abs=1e-9)
    if stage == 3:
        assert got["so_far"] == approx(np.array([[a, b], [c, d]]), abs=1e-9)


@expects("ch06.best_line_demo")
def _(got, degrees):
    assert got["lost"] == approx(17 - 8 * unit(2 * degrees)[1])


@expects("ch07.rebuild_demo")
def _(got, k):
    assert got["kept"] == approx({1: 4.3504**2 / 27, 2: 0.842, 5: 1}[k], abs=1e-3)
    assert (got["wrong"] == 0) == (k >= 3)


@expects("ch07.scores_demo")
def _(got, liked, k, weighted):
    values, vectors = np.linalg.eigh(LIKES.T @ LIKES)
    kept = vectors[:, -k:]
    assert got["dots"] == approx((kept * (values[-k:] if weighted else 1)) @ kept[liked], abs=1e-8)
    assert liked not in got["order"]


@expects("ch07.fill_demo")
def _(got, fill, k):
    low, high = {0: (2.7, 3.1), 3.5: (0.99, 1.03), "baseline": (0.87, 0.9)}[fill]
    assert low < got["hidden"] < high
    assert k == 1 or got["known"] < got["hidden"]


@expects("ch08.toy_space_demo")
def _(got, around, above, user):
    assert got["points"] == 8
    assert got["scores"] == approx(LIKES[user] @ PROJECTION)


@expects("ch08.newcomer_demo")
def _(got, **likes):
    row = np.array(list(likes.values()))
    assert np.abs(got["point"]) == approx(np.abs(row @ V3))
    assert sorted(got["order"]) == list(np.flatnonzero(row == 0))
    assert (np.diff((row @ PROJECTION)[got["order"]]) <= 1e-9).all()


@expects("ch08.rotation_demo")
def _(got, degrees):
    assert got["scores"] == approx(LIKES[6] @ PROJECTION)
    assert got["coordinates"][1, 1] == approx(unit(degrees) @ [0.894, 0.173], abs=1e-3)


@expects("ch08.film_map_demo")
def _(got, film, count):
    assert len(set(got["near"])) == count
    assert rh.movielens().items[rh.movielens().catalog.position(film)] not in got["near"]
    if film.startswith("The Godfather"):
        assert 1221 in got["near"]  # its sequel


@expects("ch08.own_place_demo")
def _(got, who):
    assert len(set(got["near"]) - set(EXAMPLES.get(who, ()))) == (0 if who == "You" else 5)
    if who == "A cartoon lover":  # as the chapter says, only A Bug's Life is for children
        children = rh.movielens().catalog.genres["Children"]
        assert [item for item in got["near"] if children[item]] == [2355]


@expects("ch09.parabola_demo")
def _(got, steps, rate, start):
    assert got["p"] == approx(5 - (5 - start) * (1 - 2 * rate) ** steps)


@expects("ch09.surface_demo")
def _(got, rate, steps, p, q, penalty):
    for _step in range(steps):
        e = 5 - p * q
        p, q = p + 2 * rate * (e * q - penalty * p), q + 2 * rate * (e * p - penalty * q)
    assert got["exploded"] == (not abs(p * q) < 1000)
    if not got["exploded"]:
        assert got["prediction"] == approx(p * q, abs=1e-3)


@expects("ch09.filling_demo")
def _(got, epoch, factors):
    if epoch == 0:
        assert (got["rmse"], got["blank"]) == approx((math.sqrt(99.5 / 14), 0), abs=0.05)
    elif epoch == 150 and factors == 3:  # three factors can fit three rows with any blank
        assert got["rmse"] < 0.1 and got["blank"] < 3
    elif epoch == 150:
        assert got["rmse"] == approx(0.77 if factors == 1 else 0, abs=0.03)
        assert got["blank"] == approx(4, abs=0.35)
    else:
        assert 0.5 < got["rmse"] < 1.2


@expects("ch10.training_demo")
def _(got, factors, rate, penalty, epochs):
    if rate == 0.2:
        assert got["validation"] is None
        return
    train, validation, _test = rh.movielens_split()
    model = rh.SGDFactors(factors, epochs, rate, penalty).fit(train)
    assert got["validation"] == rh.evaluate(model, validation)["rmse"]
    assert got["training"] < got["validation"]


@expects("ch11.split_demo")
def _(got, kind):
    assert got["strangers"] == approx(0.83 if kind == "After one date" else 0, abs=0.005)
    assert got["errors"][0] > got["errors"][1] > min(got["errors"][2:])


@expects("ch11.prior_demo")
def _(got, strength):
    total, count, mean = got["first"]
    assert mean == approx((total + strength * 3.543) / (count + strength), abs=2e-3)
    assert (np.median(got["counts"]) == 1) == (strength == 0)


@expects("ch11.list_demo")
def _(got, a, b, c, k):
    places = np.flatnonzero(got["hits"]) + 1
    if len({a, b, c}) == 3:
        assert list(places) == sorted(place for place in (a, b, c) if place <= k)
    ideal = sum(1 / math.log2(place + 1) for place in range(1, min(k, 3) + 1))
    average = sum(n / place for n, place in enumerate(places, 1)) / min(k, 3)
    ndcg = sum(1 / math.log2(place + 1) for place in places) / ideal
    assert got["scores"] == approx([len(places) / k, len(places) / 3, average, ndcg])


@expects("ch12.staircase_demo")
def _(got, rounds, penalty, p, q, rate):
    for _round in range(rounds):
        p = 5 * q / (q * q + penalty)
        q = 5 * p / (p * p + penalty)
    assert got["point"] == approx((p, q))
    assert (np.diff(got["losses"]) <= 1e-12).all()


@expects("ch12.fitted_vector_demo")
def _(got, penalty, a, b, c):
    seen = [(q, d) for q, d in [((1, 0), a), ((0, 1), b), ((1, 1), c)] if d != "not seen"]
    if len(seen) == 1 and penalty == 0:
        assert got["p"] is None
        return
    rows = [*(q for q, _d in seen), *(math.sqrt(penalty) * np.eye(2))]
    assert got["p"] == approx(np.linalg.lstsq(rows, [d for _q, d in seen] + [0, 0])[0], abs=1e-9)


@expects("ch13.samples_demo")
def _(got, count, film):
    assert got["rmse"] == approx({1: 0.93, 10: 0.877, 60: 0.861}[count], abs=0.01)
    assert (got["spread"] > 0.6) == (film == 73881 and count > 1)


@expects("ch13.blend_demo")
def _(got, **parts):
    weights = np.array(list(parts.values()))
    if not weights.any():
        assert got["rmse"] is None
    elif np.count_nonzero(weights) == 1:
        assert got["rmse"] == approx(got["alone"][weights.argmax()])
    else:
        assert 0.85 < got["rmse"] < np.average(got["alone"], weights=weights)


@expects("ch14.confidence_demo")
def _(got, confidence, penalty):
    if (confidence, penalty) == (4, 40):
        assert got["ndcg"] > 0.185
    else:
        assert 0.09 < got["ndcg"] < 0.2


@expects("ch14.bpr_demo")
def _(got, steps, degrees, rate):
    p, apart = unit(degrees), np.array([-1.0, 1.0])
    for _step in range(steps):
        push = rate / (1 + math.exp(p @ apart))
        p, apart = p + push * apart, apart + 2 * push * p
    assert got["gap"] == approx(p @ apart)


@expects("ch14.ease_demo")
def _(got, history, place):
    assert len(got["weights"]) == 6
    assert got["weights"].sum() == approx(got["score"])


@expects("ch15.exposure_demo")
def _(got, explore, visitors, policy, films, luck):
    shows = got["shows"]
    assert shows.sum() == visitors
    assert got["gini"] == approx(np.abs(shows[:, None] - shows).mean() / (2 * shows.mean()))
    if visitors >= 1000 and (explore == 1 or (explore == 0 and policy == "most clicks")):
        assert got["gini"] == approx(0.9 * (1 - explore), abs=0.1)


@expects("ch15.diversity_demo")
def _(got, weight):
    assert len(set(got["picked"])) == 10
    assert (got["picked"] == list(range(10))) == (weight == 0)
    assert (got["genres"] > 10) == (weight > 0)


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
    assert (best["lowest"] <= best["mean"] + 1e-12).all()
