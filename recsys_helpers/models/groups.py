"""Results for several people at once (chapter 16)."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from recsys_helpers.compiled.rows import off_limits
from recsys_helpers.compiled.top_n import top_n
from recsys_helpers.data.labels import position
from recsys_helpers.data.ratings import Ratings
from recsys_helpers.formulas.checks import one_of, whole_number
from recsys_helpers.models.asking import item_table
from recsys_helpers.models.model import Model
from recsys_helpers.models.user_neighbors import UserNeighbors

# How many items a shortlisting model puts forward for each person.
SHORTLIST = 50


def taste_twins(ratings: Ratings, people: Iterable[Hashable], shrinkage: float = 5) -> pd.DataFrame:
    """Who agrees most with each of `people`, and who least, by shrunken Pearson correlation.

    Where nobody is positively (or negatively) correlated with them, the name is left blank.
    """
    model = UserNeighbors(similarity="pearson", shrinkage=shrinkage).fit(ratings)
    rows = {}
    for person in people:
        others = model.similar_users(person, len(ratings.users)).to_numpy().tolist()
        twin, opposite = ([*others[end:], ("", 0.0)][0] for end in (0, -1))
        rows[person] = [
            *(twin if twin[1] > 0 else ("", 0.0)),
            *(opposite if opposite[1] < 0 else ("", 0.0)),
        ]
    columns = ["twin", "agreement", "opposite", "disagreement"]
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="user"), columns)


def explained_lists(
    model: Model, people: Iterable[Hashable], n: int = 10, shortlist: Model | None = None
) -> pd.DataFrame:
    """Each person's top n, with the main reason for each: user, rank, item, title, score, reason.

    With a `shortlist` model, `model` chooses only among the items that it puts forward.
    """
    lists = []
    for person in people:
        among = _put_forward(shortlist, model, [person], n)
        best = model.recommend(person, n, among).rename_axis("rank").reset_index()
        reasons = [model.explain(person, item).main_reason() for item in best["item"]]
        best.insert(0, "user", pd.Series([person] * len(best)))
        lists.append(best.assign(reason=[r.reason if r else "Widely liked" for r in reasons]))
    return pd.concat(lists, ignore_index=True)


def for_group(
    model: Model,
    people: Iterable[Hashable],
    n: int = 10,
    rule: str = "mean",
    shortlist: Model | None = None,
) -> pd.DataFrame:
    """The best n items that none of them has rated: item, title, mean, lowest.

    The `rule` says what to rank by: the "mean" of their predicted ratings, or the "lowest".
    """
    one_of("rule", rule, ["mean", "lowest"])
    known, people = model.trained_on, list(people)
    users = np.unique([position(known.users, person) for person in people])
    if len(users) == 0:
        raise ValueError("A group needs at least one person.")
    offered = known.items.get_indexer(_put_forward(shortlist, model, people, n))
    barred = off_limits(known)
    items = np.setdiff1d(offered, np.concatenate([barred.row(user)[0] for user in users]))
    scores = np.array([model.scores_at(np.full(len(items), user), items) for user in users])
    marks = {"mean": scores.mean(axis=0), "lowest": scores.min(axis=0)}
    best = top_n(marks[rule], whole_number("n", n))
    return item_table(known, items[best], **{name: each[best] for name, each in marks.items()})


def _put_forward(shortlist: Model | None, model: Model, people: list[Hashable], n: int) -> pd.Index:
    """The items on any of these people's shortlists. With no shortlist, every item."""
    known = model.trained_on
    if shortlist is None:
        return known.items
    # The shortlisting model may not know all that they rated, and those must not use up its places.
    rated = pd.concat([known.of_user(person) for person in people])["item"]
    count = max(SHORTLIST, n) + rated.nunique()
    lists = [shortlist.recommend(person, count)["item"] for person in people]
    return pd.Index(pd.concat([items[~items.isin(rated)][: max(SHORTLIST, n)] for items in lists]))
