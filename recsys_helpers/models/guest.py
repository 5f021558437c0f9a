"""Letting in any object that has `fit(ratings)` and `predict(user, item)`."""

from typing import Any

from recsys_helpers.data.ratings import Ratings
from recsys_helpers.models.model import Model


class Guest(Model):
    """Another library's model, or a plain class, as a `Model`."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.predicts_ratings = getattr(inner, "predicts_ratings", True)

    @classmethod
    def already_fitted(cls, inner: Any, ratings: Ratings) -> "Guest":
        guest = cls(inner)
        with guest._fitting(ratings):
            return guest

    def learn(self, ratings: Ratings) -> None:
        self.inner.fit(ratings)

    def predict(self, user: Any, item: Any) -> Any:
        return self.inner.predict(user, item)


def can_be_model(thing: Any) -> bool:
    methods = (getattr(thing, name, None) for name in ("fit", "predict"))
    return not isinstance(thing, type) and all(map(callable, methods))


def as_model(thing: Any) -> Model:
    return thing if isinstance(thing, Model) else Guest(thing)
