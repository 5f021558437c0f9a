"""A student's model is two methods, and any object with fit and predict can be marked."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from pytest import approx

import recsys_helpers as rh


class FilmMeans(rh.Model):
    """Written as students write: no super().__init__(), and names that a base class might want."""

    def __init__(self, bonus=0.0):
        self.bonus, self.means = bonus, {}

    def learn(self, ratings):
        self.ratings = self.people = self.biases = ratings.to_frame()
        self.means.update(self.ratings.groupby("item")["rating"].mean())

    def predict(self, user, item):
        return self.means[item] + self.bonus


class OwnMean(rh.Model):
    def learn(self, ratings):
        self.means = ratings.to_frame().groupby("user")["rating"].mean().to_dict()

    def predict(self, user, item):
        return self.means[user]


class Outsider:
    def fit(self, ratings):
        self.means = ratings.to_frame().groupby("item")["rating"].mean().to_dict()

    def predict(self, user, item):
        return self.means[item]


@pytest.fixture
def parts(small):
    return rh.split_at_random(small)


def test_two_methods_give_the_whole_interface(parts):
    train, test = parts
    mine, twin = FilmMeans().fit(train), rh.Popularity(damping=0).fit(train)
    assert rh.evaluate(mine, test).to_dict() == approx(rh.evaluate(twin, test).to_dict())
    best = mine.recommend(100, n=99)
    assert set(best["item"]) == set(train.items) - set(train.of_user(100)["item"])
    assert best["score"].round(9).is_monotonic_decreasing
    assert_allclose(best["score"], twin.predict(100, best["item"]))  # film 999 falls back
    assert mine.recommend_all(3)["item"][:3].tolist() == best["item"][:3].tolist()
    assert mine.explain(100, "Film 503").score == approx(mine.means[503])
    assert (mine.get_params(), repr(mine)) == ({"bonus": 0}, "FilmMeans(bonus=0.0)")


@pytest.mark.parametrize("users", [[1, 2], ["you", "newcomer 1"]])
def test_a_newcomer_is_learned_by_a_copy(make_ratings, users):
    model = OwnMean().fit(make_ratings(list(zip(users, "AB", [1, 5], strict=True)), "C"))
    assert model.recommend({"A": 2, "B": 3})[["item", "score"]].to_numpy().tolist() == [["C", 2.5]]
    assert set(model.means) == set(users)


def test_the_scoreboards_take_every_kind_and_leave_them_unfitted(parts):
    models = {"mine": FilmMeans(), "outsider": Outsider(), "twin": rh.Popularity(damping=0)}
    assert rh.scoreboard(models, *parts).loc[list(models), "RMSE"].nunique() == 1
    assert rh.full_scoreboard(models, *parts)["rmse"].round(9).nunique() == 1
    lists = rh.full_scoreboard(models, *parts, measure="ndcg")["ndcg"]
    assert lists["mine"] == lists["outsider"] > 0
    assert models["mine"].means == vars(models["outsider"]) == {}


def test_a_blend_takes_every_kind(small, newcomer):
    blend = rh.Blend([OwnMean(), Outsider(), rh.Baseline()], [2, 1, 1]).fit(small)
    table, baseline = small.to_table(), rh.Baseline().fit(small)
    for person, own in [(100, table.loc[100].mean()), (newcomer, np.mean([*newcomer.values()]))]:
        expected = (2 * own + table[500].mean() + baseline.predict(person, 500)) / 4
        assert blend.predict(person, 500) == approx(expected)
        assert blend.explain(person, 500).score == approx(expected)


def test_an_outsider_is_marked_as_it_stands(parts):
    train, test = parts
    outsider, mine = Outsider(), FilmMeans().fit(train)
    outsider.fit(train)
    assert_allclose(rh.errors(outsider, test), rh.errors(mine, test))
    assert rh.evaluate(outsider, test).equals(rh.evaluate(mine, test))
    assert rh.evaluate(outsider, test, n=5, train=train).equals(rh.evaluate(mine, test, n=5))
    with pytest.raises(TypeError, match="train=train"):
        rh.evaluate(outsider, test, n=5)


@pytest.mark.parametrize("parent", [rh.SGDFactors, rh.Popularity, rh.ItemNeighbors])
def test_an_overridden_predict_has_the_last_word(parts, parent):
    class Contrary(parent):
        def predict(self, user, item):
            return -super().predict(user, item)

    train, test = parts
    contrary, plain, cells = Contrary().fit(train), parent().fit(train), test.to_frame()
    assert_allclose(
        rh.errors(contrary, test), test.values + plain.predict(cells.user, cells["item"])
    )
    best = contrary.recommend(100)
    assert_allclose(best["score"], -plain.predict(100, best["item"]))
    assert contrary.explain(100, best["item"][1]).score == approx(best["score"][1])
    assert (contrary.recommend({500: 4})["score"] < 0).all()


def test_a_fit_of_ones_own_also_works(parts):
    class ByFit(Outsider, rh.Model):
        pass

    train, test = parts
    model = ByFit()
    assert model.fit(train) is model
    assert_frame_equal(model.recommend(100), FilmMeans().fit(train).recommend(100))


def test_a_students_slips_are_named_and_not_swallowed(parts):
    class Broken(OwnMean):
        def predict(self, user, item):
            return self.means[item]

    class Listy(OwnMean):
        def predict(self, user, item):
            return [3]

    class Mute(rh.Model):
        def learn(self, ratings): ...

    for kind, error, message in [
        (Broken, KeyError, "5"),
        (Listy, TypeError, "one number"),
        (Mute, NotImplementedError, r"predict\(self, user, item\)"),
        (rh.Model, NotImplementedError, r"learn\(self, ratings\)"),
    ]:
        with pytest.raises(error, match=message):
            rh.scoreboard({"mine": kind()}, *parts)
