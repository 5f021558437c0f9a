"""Answers that are formulas in letters, or whole models; and sheets that have grown."""

import numpy as np
import pandas as pd
import pytest
import sympy as sp

import recsys_helpers as rh
from recsys_helpers.exercises.algebra import Formula
from recsys_helpers.exercises.kinds import OnRatings
from recsys_helpers.exercises.own_models import OwnModel
from recsys_helpers.exercises.question import Status

SLOPE = Formula(
    "A slope", "-2*q*(r - p*q) + 2*lam*p", "p q r lam", [], {"No penalty.": "-2*q*(r - p*q)"}
)
p, q, r, lam = sp.symbols("p q r lambda")


@pytest.mark.parametrize(
    "answer",
    [
        "2pq² − 2qr + 2λp",
        "dL/dp = 2(lambda p - q(r - pq))",
        "2*p*q^2 - 2 q r + 2·lam·p",
        sp.diff((r - p * q) ** 2 + lam * p**2, p),
        ["(2p)(q**2 + lam) - 2rq"],
    ],
)
def test_a_formula_in_any_dress(answer):
    assert SLOPE.judge(answer) == (Status.RIGHT, "")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("2q(pq - r)", "No penalty"),
        ("2q(r - pq) - 2λp", "sign"),
        ("2pq² - 2qr + λp", "different formula"),
        ("2.001pq² - 2qr + 2λp", "different formula"),
        ("2xq", "p, q, r, lam and no other letters"),
        ("__import__('os')", "cannot be read"),
        ("(-1)**0.5", "cannot be read"),
        (["p", "q"], "one formula"),
    ],
)
def test_a_wrong_formula_is_diagnosed(answer, words):
    verdict = SLOPE.judge(answer)
    assert verdict.status is Status.WRONG and words in verdict.message


def test_lists_of_formulas_with_roots_and_subscripts():
    question = Formula("Two", "[a1/sqrt(n), ln(a2)]", "a1 a2 n", [], {})
    for answer in ["a₁/√n, ln a₂", ["a_1 * n**-0.5", "np.log(a2)"]]:
        assert question.judge(answer).status is Status.RIGHT
    assert question.judge("a1/√n").message == "Give a list of 2 formulas."


def test_real_ratings_are_not_loaded_until_there_is_an_answer():
    asked = []
    question = OnRatings("Count", lambda: asked.append(1) or 7, [], {"One short.": lambda: 6})
    assert question.judge(...).status is Status.UNANSWERED and not asked
    assert question.judge(7).status is Status.RIGHT
    assert question.judge(6).message == "One short." and asked == [1]


def by_film(means):
    return lambda table: np.tile(means(table), (len(table), 1))


MEANS = OwnModel(
    "Film means",
    "FilmMeans",
    by_film(lambda table: pd.DataFrame(table).mean().fillna(3).to_numpy()),
    [],
    {"A blank is not 0.": by_film(lambda table: np.nan_to_num(table).mean(axis=0))},
    lambda: {"Baseline": rh.Baseline()},
)


def model(learn, predict=lambda self, user, item: self.means[item]):
    def keep(self, ratings):
        self.means = learn(ratings.to_table())

    return type("FilmMeans", (rh.Model,), {"learn": keep, "predict": predict})


def test_a_right_model_passes_and_joins_the_scoreboard():
    class FilmMeans(rh.Model):
        def learn(self, ratings):
            self.means = ratings.to_frame().groupby("item")["rating"].mean().to_dict()

        def predict(self, user, item):
            return self.means.get(item, 3)

    assert MEANS.judge(FilmMeans) == (Status.RIGHT, "")
    assert list(MEANS.scoreboard(FilmMeans).index[1:]) == ["FilmMeans (yours)", "Baseline"]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (model(lambda table: table.fillna(0).mean()), "A blank is not 0."),
        (model(lambda table: table[table > 0].mean()), "should predict"),
        (model(lambda table: table.mean().dropna()), "KeyError"),  # a film that nobody rated
        (model(lambda table: table.mean().to_numpy()), "IndexError"),
        (model(lambda table: table.mean(), lambda self, user, item: None), "return line"),
        (model(lambda table: table.mean())(), "class itself"),
        (type("FilmMeans", (rh.Baseline,), {}), "rh.Model itself"),
    ],
)
def test_a_wrong_model_is_diagnosed(answer, words):
    verdict = MEANS.judge(answer)
    assert verdict.status is Status.WRONG and words in verdict.message


def test_a_model_with_its_gaps_unfilled_is_not_attempted():
    assert MEANS.judge(model(np.mean, lambda self, user, item: ...)).status is Status.UNANSWERED
