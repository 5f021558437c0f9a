"""Results for several people at once (chapter 16)."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd
from tqdm import tqdm

from recsys_helpers.compiled.rows import off_limits
from recsys_helpers.compiled.threads import quiet_blas
from recsys_helpers.compiled.top_n import top_n
from recsys_helpers.data.labels import position
from recsys_helpers.data.ratings import Ratings, require_ratings
from recsys_helpers.formulas.arrays import Floats
from recsys_helpers.formulas.checks import one_of, whole_number
from recsys_helpers.models.asking import Person, item_table
from recsys_helpers.models.explanation import Explanation
from recsys_helpers.models.model import Model
from recsys_helpers.models.user_neighbors import UserNeighbors

# How many items a shortlisting model puts forward for each person.
SHORTLIST = 50
# It takes this many people who rated two items to show that the two do not go together.
FEWEST_SHARED = 5
# Lists for more people than this get a progress bar.
MANY_PEOPLE = 200
NO_LINK = "No clear link to you"


def taste_twins(ratings: Ratings, people: Iterable[Hashable], shrinkage: float = 5) -> pd.DataFrame:
    """Who agrees most with each of `people`, and who least, by shrunken Pearson correlation.

    Where nobody is positively (or negatively) correlated with them, the name is left blank.
    """
    model = UserNeighbors(similarity="pearson", shrinkage=shrinkage).fit(ratings)
    rows = {}
    for person in people:
        others = model.similar_users(person, len(ratings.users)).astype(object).to_numpy()
        twin, opposite = (others[end] if len(others) else ("", 0.0) for end in (0, -1))
        rows[person] = [
            *(twin if twin[1] > 0 else ("", 0.0)),
            *(opposite if opposite[1] < 0 else ("", 0.0)),
        ]
    columns = ["twin", "agreement", "opposite", "disagreement"]
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="user"), columns)


def explained_lists(
    model: Model,
    people: Iterable[Hashable],
    n: int = 10,
    shortlist: Model | None = None,
    *,
    ratings: Ratings | None = None,
) -> pd.DataFrame:
    """Each person's top n, with the main reason for each: user, rank, item, title, score, reason.

    `ratings` holds these people's ratings, if the model was trained without them. With a
    `shortlist` model, `model` chooses only among the items that it puts forward. Reasons and
    predicted ratings are on the people's own scale, even if a join has converted it.
    """
    ratings = model.trained_on if ratings is None else ratings
    require_ratings("explained_lists(ratings=...)", ratings)
    lists, people = [], list(people)
    with quiet_blas():
        for person in tqdm(people, "Lists") if len(people) > MANY_PEOPLE else people:
            among = _put_forward(shortlist, ratings, [person], n)
            best = list_for(model, ratings, person, n, among).rename_axis("rank").reset_index()
            asker = _as_known_to(model, ratings, person)
            why = {item: model.explain(asker, item) for item in best["item"]}
            best["reason"] = [_reason(why[item], ratings, person, item) for item in why]
            if model.predicts_ratings:
                best["score"] = _on_own_scale(best["score"].to_numpy(), ratings, [person])
            best.insert(0, "user", pd.Series([person] * len(best)))
            lists.append(best)
    if not lists:
        raise ValueError("Name at least one person to make a list for.")
    return pd.concat([best for best in lists if len(best)] or lists, ignore_index=True)


def for_group(
    model: Model,
    people: Iterable[Hashable],
    n: int = 10,
    rule: str = "mean",
    shortlist: Model | None = None,
    *,
    again: bool = False,
    each: bool = False,
) -> pd.DataFrame:
    """The best n items that none of them has rated: item, title, mean, lowest.

    The `rule` says what to rank by: the "mean" of their predicted ratings, or the "lowest". Both
    are on their own scale. A `shortlist` model need not have been trained on these people.
    With `again`, what they have rated is offered too, and a rating stands in for its prediction.
    With `each`, everyone's own prediction follows, in a column such as "for Ananya".
    """
    one_of("rule", rule, ["mean", "lowest"])
    known, people = model.trained_on, list(people)
    if again and not model.predicts_ratings:
        raise ValueError("again=True needs a model that predicts ratings, such as ItemNeighbors.")
    users = np.unique([position(known.users, person) for person in people])
    if len(users) == 0:
        raise ValueError("A group needs at least one person.")
    offered = _put_forward(shortlist, known, people, n)
    offered_at = known.items.get_indexer(known.items if offered is None else offered)
    barred = off_limits(known)
    items = np.setdiff1d(offered_at, np.concatenate([barred.row(user)[0] for user in users]))
    scores = np.array([model.scores_at(np.full(len(items), user), items) for user in users])
    if again:
        given = pd.DataFrame([_row(known, person) for person in known.users[users]])
        rated = known.items.get_indexer(given.columns)
        guesses = np.array([model.scores_at(np.full(len(rated), user), rated) for user in users])
        items = np.append(items, rated)
        scores = np.hstack([scores, np.where(given.isna(), guesses, given)])
    if model.predicts_ratings:
        scores = _on_own_scale(scores, known, people)
    marks = {"mean": scores.mean(axis=0), "lowest": scores.min(axis=0)}
    best = top_n(marks[rule], whole_number("n", n))
    if each:
        marks |= {f"for {who}": row for who, row in zip(known.users[users], scores, strict=True)}
    return item_table(known, items[best], **{name: row[best] for name, row in marks.items()})


def list_for(
    model: Model, ratings: Ratings, person: Hashable, n: int, among: pd.Index | None = None
) -> pd.DataFrame:
    """`recommend` for a user of `ratings`, whether or not the model was trained on them."""
    items = model.trained_on.items
    barred = [*_row(ratings, person).index, *ratings.withheld.get(person, ())]
    among = items if among is None else among
    return model.recommend(_as_known_to(model, ratings, person), n, among[~among.isin(barred)])


def was_trained_on(model: Model, ratings: Ratings, person: Hashable) -> bool:
    """Whether the model learned from this person, and not just from another of the same label."""
    known = model.trained_on
    return person in known.users and _row(known, person).equals(_row(ratings, person))


def _row(ratings: Ratings, person: Hashable) -> pd.Series:
    row = ratings.row(position(ratings.users, person))
    return pd.Series(ratings.values[row], ratings.items[ratings.item_at[row]])


def _as_known_to(model: Model, ratings: Ratings, person: Hashable) -> Person:
    """Their label, or else their ratings, as a newcomer's."""
    if was_trained_on(model, ratings, person):
        return person
    theirs = _row(ratings, person)
    theirs = theirs[theirs.index.isin(model.trained_on.items)]
    if theirs.empty and person not in model.trained_on.users and len(_row(ratings, person)):
        raise ValueError(
            f"The model knows nothing that {person!r} rated. Use join_movielens first."
        )
    return theirs.to_dict()


def _put_forward(
    shortlist: Model | None, ratings: Ratings, people: list[Hashable], n: int
) -> pd.Index | None:
    """The items on any of these people's shortlists that none of them has rated."""
    if shortlist is None:
        return None
    rated = pd.concat([_row(ratings, person) for person in people]).index
    fresh = shortlist.trained_on.items.difference(rated)
    lists = [list_for(shortlist, ratings, person, max(SHORTLIST, n), fresh) for person in people]
    return pd.Index(pd.concat(lists)["item"].unique())


def _on_own_scale(values: Floats, ratings: Ratings, people: list[Hashable]) -> Floats:
    """Undo the conversion that these people's ratings went through when they were joined on."""
    (low, high), own = ratings.scale, getattr(ratings, "own_scale", ratings.scale)
    if own == ratings.scale or not set(people) <= set(getattr(ratings, "added", ())):
        return values
    return own[0] + (values - low) * (own[1] - own[0]) / (high - low)


def _reason(why: Explanation, ratings: Ratings, person: Hashable, item: Hashable) -> str:
    """The largest part of the score that holds up, as one would say it to the person."""
    theirs, others = _row(ratings, person), _column(ratings, item)
    names, parts = ratings.catalog.names[theirs.index], why.parts.dropna()
    for reason, _, name in parts[parts["amount"] > 0].itertuples(index=False):
        if reason == f"Chose {name}":
            return f"You chose {name}"
        named = theirs[names == name]
        source = named[[reason == f"Gave {rating:g} to {name}" for rating in named]]
        if source.empty:  # it is a neighbor's rating
            return str(reason)
        if _go_together(_column(ratings, source.index[0]), others, len(ratings.users)):
            own = _on_own_scale(source.to_numpy(), ratings, [person])[0]
            return f"You gave {round(own, 6):zg} to {name}"
    if others.empty:
        return NO_LINK
    mean = _on_own_scale(others.to_numpy(), ratings, [person]).mean()
    return f"{NO_LINK}; others average {mean:z.1f}"


def _go_together(a: pd.Series, b: pd.Series, users: int) -> bool:
    """Whether two items' ratings let one be the reason for the other: they must not disagree.

    In a survey, any two items are often rated together, which therefore shows nothing. There their
    correlation must be more than luck would usually give, which is about 1/√n.
    """
    a, b = a.align(b, join="inner")
    if len(a) < FEWEST_SHARED:
        return True
    least = 1.5 / len(a) ** 0.5 if len(a) >= users / 5 else 0
    return bool(a.cov(b) > least * a.std() * b.std() - 1e-9)


def _column(ratings: Ratings, item: Hashable) -> pd.Series:
    cells = ratings.item_at == ratings.items.get_indexer(pd.Index([item]))[0]
    return pd.Series(ratings.values[cells], ratings.user_at[cells])
