"""The Ratings table: what it accepts, what it refuses, and what it gives back."""

from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import recsys_helpers as rh

ROWS = [(7, 1, 4.0), (7, 2, 2.0), (8, 1, 5.0), (8, 3, 1.0), (9, 2, 3.0)]
NOON = pd.Timestamp("2024-03-01 12:00")
SECONDS = 1_709_294_400

STORAGE = {
    "category": lambda table: table.astype("category"),
    "object": lambda table: table.astype(object),
    "nullable": lambda table: table.convert_dtypes(),
    "float ids": lambda table: table.astype({"item": float}),
    "unsigned ids": lambda table: table.astype({"item": "uint64"}),
    "small ids": lambda table: table.astype({"item": "int8"}),
    "repeated index": lambda table: table.set_axis([0] * len(table)),
}
if find_spec("pyarrow"):
    STORAGE["arrow"] = lambda table: table.convert_dtypes(dtype_backend="pyarrow")


@pytest.fixture
def frame():
    return pd.DataFrame(ROWS, columns=["user", "item", "rating"])


@pytest.fixture
def films():
    return pd.DataFrame(
        {
            "item": [1, 2, 3, 4],
            "title": ["Up", "Heat", "Jaws", "Big"],
            "year": [2009, 1995, None, 1988],
            "genres": ["Family|Comedy", "Crime", None, "Comedy"],
        }
    )


def triples(ratings):
    return list(ratings.to_frame()[["user", "item", "rating"]].itertuples(index=False, name=None))


def test_rows_come_back_sorted(frame, films):
    ratings = rh.Ratings(frame[::-1], films)
    assert triples(ratings) == ROWS
    assert ratings.to_frame()["title"].tolist() == ["Up", "Heat", "Up", "Jaws", "Heat"]
    assert (len(ratings), ratings.shape, ratings.scale) == (5, (3, 4), (1, 5))
    assert repr(ratings) == (
        "5 ratings from 1 to 5, by 3 users of 4 items (41.7% of the table is filled)"
    )


def test_counts_and_views(frame, films):
    ratings = rh.Ratings(frame, films)
    assert ratings.item_counts().tolist() == [2, 2, 1, 0]
    assert ratings.user_counts().tolist() == [2, 2, 1]
    assert ratings.most_rated(3).tolist() == [1, 2, 3]
    assert ratings.of_user(8).to_numpy().tolist() == [[1, "Up", 5], [3, "Jaws", 1]]
    np.testing.assert_equal(
        ratings.to_table(["Jaws", 1]).to_numpy().T, [[np.nan, 1, np.nan], [4, 5, np.nan]]
    )
    assert_frame_equal(ratings.to_table("Jaws"), ratings.to_table(["Jaws"]))


@pytest.mark.parametrize("store", STORAGE.values(), ids=STORAGE)
def test_how_pandas_stores_a_column_changes_nothing(frame, films, store):
    frame["time"] = SECONDS
    expected = rh.Ratings(frame, films)
    for ratings in [rh.Ratings(store(frame), films), rh.Ratings(frame, store(films))]:
        assert_frame_equal(ratings.to_frame(), expected.to_frame(), check_dtype=False)
        assert_frame_equal(ratings.catalog.table, expected.catalog.table, check_index_type=False)
        assert ratings.items.dtype.kind == "i"


@pytest.mark.parametrize("dtype", [str, "string", object, "category"])
def test_text_ids(frame, dtype):
    frame = frame.assign(user=list("bbaac"), item=list("xyxzy"))
    ratings = rh.Ratings(frame.astype({"user": dtype, "item": dtype}))
    assert triples(ratings) == sorted(frame.itertuples(index=False, name=None))


def test_categories_bring_neither_their_order_nor_unused_users(frame):
    frame["user"] = pd.Categorical(frame["user"], categories=[10, 9, 8, 7], ordered=True)
    assert rh.Ratings(frame).users.tolist() == [7, 8, 9]


@pytest.mark.parametrize(
    "time",
    [
        NOON,
        SECONDS,
        float(SECONDS),
        SECONDS * 1000,
        202403011200,
        "2024-03-01 12:00",
        "2024-03-01T17:30+05:30",
        NOON.tz_localize("UTC").tz_convert("Asia/Kolkata"),
    ],
    ids=str,
)
@pytest.mark.parametrize("dtype", [None, object, "category"])
def test_forms_of_time(frame, time, dtype):
    frame["time"] = pd.Series([time] * 5, dtype=dtype)
    assert (rh.Ratings(frame).to_frame()["time"] == NOON).all()


def test_a_dated_rating_beats_an_undated_repeat():
    frame = pd.DataFrame({"user": 1, "item": 1, "rating": [5, 2], "time": [NOON, None]})
    with pytest.warns(UserWarning, match="repeat"):
        assert rh.Ratings(frame).values.tolist() == [5]


@pytest.mark.parametrize("blank", [np.nan, None, pd.NA])
def test_a_blank_is_left_out_but_its_user_stays(frame, blank):
    ratings = rh.Ratings(frame.assign(rating=[4, 2, 5, 1, blank]))
    assert triples(ratings) == ROWS[:4]
    assert ratings.users.tolist() == [7, 8, 9]


@pytest.mark.parametrize("convert", [pd.DataFrame.copy, pd.DataFrame.convert_dtypes])
def test_a_table_survives_the_round_trip(convert):
    table = rh.three_viewers()
    back = rh.Ratings.from_table(convert(table)).to_table(table.columns)
    assert_frame_equal(back, table, check_names=False)


def test_a_table_may_be_plain_lists():
    assert triples(rh.Ratings.from_table([[0, np.nan], [None, 3]])) == [(0, 0, 0), (1, 1, 3)]


def test_32_bit_ratings_at_the_end_of_the_scale(frame):
    frame["rating"] = np.float32([0.1, 0.2, 0.3, 0.4, 0.4])
    assert rh.Ratings(frame, scale=(0.1, 0.4)).scale == (0.1, 0.4)


def test_the_callers_frames_are_neither_changed_nor_kept(frame, films):
    frame["time"] = "2024-03-01"
    copies = frame.copy(), films.copy()
    ratings = rh.Ratings(frame, films)
    assert_frame_equal(frame, copies[0])
    assert_frame_equal(films, copies[1])
    frame.loc[0, "rating"], films.loc[0, "title"] = 1, "Down"
    handed_out = ratings.to_frame()
    handed_out.loc[0, "rating"] = 2
    assert ratings.of_user(7).iloc[0].tolist() == [1, "Up", 4]


def test_shared_ratings_cannot_be_changed():
    for ratings in [rh.movielens(), *rh.movielens_split()]:
        with pytest.raises(ValueError, match="read-only"):
            ratings.values[0] = 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rating": [4, 2, "five", 1, 3]}, "'five' is not a number"),
        ({"rating": np.nan}, "no ratings"),
        ({"user": [7, 7, None, 8, 9]}, "no user"),
        ({"item": [1, 2, 1, np.nan, 2]}, "no item"),
        ({"user": [7, "7", 8, 8, 9]}, "both as a number and as text"),
        ({"time": "last Tuesday"}, "time column"),
        ({"time": "01/03/2024"}, "time column"),
        ({"time": 1e30}, "time column"),
    ],
)
def test_a_bad_column_is_named(frame, change, message):
    with pytest.raises(ValueError, match=message):
        rh.Ratings(frame.assign(**change))


def test_a_frame_of_the_wrong_shape(frame):
    with pytest.raises(TypeError, match="DataFrame"):
        rh.Ratings(ROWS)
    with pytest.raises(ValueError, match="from_table"):
        rh.Ratings(rh.three_viewers())
    with pytest.raises(ValueError, match="Two columns are called 'rating'"):
        rh.Ratings(pd.concat([frame, frame["rating"]], axis=1))
    with pytest.raises(ValueError, match="Two rows are called 'Asha'"):
        rh.Ratings.from_table(pd.DataFrame([[1], [2]], index=["Asha", "Asha"]))


@pytest.mark.parametrize("scale", [5, (5, 1), (1, 1), (0, np.inf), ("1", "5"), (1, 3, 5), (2, 5)])
def test_a_bad_scale(frame, scale):
    with pytest.raises(ValueError, match="scale"):
        rh.Ratings(frame, scale=scale)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda films: films.astype({"item": str}), "as numbers or as text"),
        (lambda films: films.assign(item=films["title"]), "No rated item is in the catalog"),
        (lambda films: films.rename(columns={"item": "movieId"}), "'movieId'.* holds the ids"),
        (lambda films: films.assign(item=[1, 2, 2, 4]), "item 2 twice"),
        (lambda films: films.assign(item=[1, 2, None, 4]), "no item"),
        (lambda films: films["title"], "must be a DataFrame"),
    ],
)
@pytest.mark.parametrize("id_type", [int, float])
def test_a_catalog_that_does_not_fit_is_refused(frame, films, spoil, message, id_type):
    with pytest.raises((ValueError, TypeError), match=message):
        rh.Ratings(frame.astype({"item": id_type}), spoil(films))


def test_a_catalog_may_be_partial_and_indexed_by_item(frame, films):
    ratings = rh.Ratings(frame, films.set_index("item").loc[[4, 2]])
    assert ratings.catalog.table["title"].tolist() == ["1", "Heat", "3", "Big"]


def test_subset_keeps_the_users_catalog_and_scale(frame):
    ratings = rh.Ratings(frame)
    part = ratings.subset(ratings.values == 3)
    assert (triples(part), part.shape, part.scale) == ([(9, 2, 3)], (3, 3), (1, 5))


@pytest.mark.parametrize("keep", [[4, 3, 2, 1, 0], [1, 0, 1, 0, 1], [True, False]])
def test_subset_needs_a_mask(frame, keep):
    with pytest.raises(ValueError, match="True or False for each of the 5"):
        rh.Ratings(frame).subset(np.array(keep))


def test_a_newcomers_ratings(frame, films):
    ratings = rh.Ratings(frame, films, scale=(1, 5))
    assert triples(ratings.newcomer({"jaws": 2, 1: 5, "Big": None})) == [
        ("you", 1, 5),
        ("you", 3, 2),
    ]
    assert triples(ratings) == ROWS
    for given, message in [
        ({"Up": 5, 1: 4}, "rated twice"),
        ({"Up": 9}, "off the scale"),
        ({"Up": "good"}, "not a number"),
        ({"Jawz": 3}, "Did you mean Jaws"),
    ]:
        with pytest.raises(ValueError, match=message):
            ratings.newcomer(given)


def test_a_huge_table_is_refused():
    ratings = rh.Ratings(pd.DataFrame({"user": range(8000), "item": range(8000), "rating": 1}))
    with pytest.raises(ValueError, match="to_frame"):
        ratings.to_table()


def test_ratings_go_to_scipy_and_back_with_zeros_and_empty_rows():
    table = pd.DataFrame(
        [[0, np.nan, 4], [np.nan] * 3, [2, np.nan, np.nan]], list("abc"), list("xyz")
    )
    ratings = rh.Ratings.from_table(table)
    matrix = ratings.to_sparse()
    assert (matrix.nnz, matrix.toarray().tolist()) == (3, table.fillna(0).to_numpy().tolist())
    for form in (matrix, matrix.tocsc(), matrix.tocoo()):
        assert rh.Ratings.from_sparse(form, "abc", "xyz").to_table().equals(ratings.to_table())
    assert rh.Ratings.from_sparse(matrix[:2]).shape == (2, 3)
    matrix.data[:] = 9
    assert ratings.values.tolist() == [0, 4, 2]
    with pytest.raises(ValueError, match="3 users"):
        rh.Ratings.from_sparse(matrix, users="aab")
    with pytest.raises(TypeError, match="from_table"):
        rh.Ratings.from_sparse(table)
