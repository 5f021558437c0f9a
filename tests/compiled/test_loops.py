"""The compiled loops, against the plain formulas and against NumPy."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import recsys_helpers as rh
from recsys_helpers.compiled import schedule, threads
from recsys_helpers.compiled.descent import chosen_bits, sgd_steps
from recsys_helpers.compiled.neighbors import Rules, ballot
from recsys_helpers.compiled.products import full_product
from recsys_helpers.compiled.rows import grouped
from recsys_helpers.compiled.schedule import GRID, Schedule, even_bands
from recsys_helpers.compiled.top_n import top_n
from recsys_helpers.compiled.vectors import padded, paired_dots


def schedule_of(ratings):
    bands = even_bands(ratings.user_at), even_bands(ratings.item_at)
    return Schedule(*bands, GRID, np.random.default_rng(0))


@pytest.mark.parametrize("shape", [(40, 30), (3, 50), (1, 1)])
def test_blocks_that_run_together_share_no_user_and_no_item(make_frame, shape):
    ratings = rh.Ratings(make_frame(*shape, filled=1))
    plan = schedule_of(ratings)
    assert sorted(plan.order) == list(range(len(ratings)))
    assert [edges[0] for edges in plan.rounds] == [0, *(edges[-1] for edges in plan.rounds[:-1])]
    assert plan.rounds[-1][-1] == len(ratings)
    for edges in plan.rounds:
        for side in plan.arrange(ratings):
            touched = [set(block) for block in np.split(side, edges)[1:-1]]
            assert sum(map(len, touched)) == len(set().union(*touched))


@pytest.mark.parametrize("cores", [1, 3])
def test_an_epoch_is_one_plain_step_for_each_rating(small, monkeypatch, cores):
    monkeypatch.setattr(threads, "CORES", cores)
    monkeypatch.setattr(schedule, "JOB", 1)
    plan, random = schedule_of(small), np.random.default_rng(0)
    cells = plan.arrange(small, np.float32(small.values - 3))
    learned = tuple(np.float32(random.normal(0, 0.3, s)) for s in [40, 31, (40, 4), (31, 4)])
    bu, bi, P, Q = (array.astype(float) for array in learned)

    plan.run(sgd_steps, cells, learned, np.float32(0.02), np.float32(0.1))

    for u, i, target in zip(*cells, strict=True):
        e = target - bu[u] - bi[i] - P[u] @ Q[i]
        P[u], Q[i] = P[u] + 0.04 * (e * Q[i] - 0.1 * P[u]), Q[i] + 0.04 * (e * P[u] - 0.1 * Q[i])
        bu[u], bi[i] = bu[u] + 0.04 * (e - 0.1 * bu[u]), bi[i] + 0.04 * (e - 0.1 * bi[i])
    for ours, expected in zip(learned, [bu, bi, P, Q], strict=True):
        assert_allclose(ours, expected, atol=1e-5)


def test_the_top_n_is_the_start_of_a_stable_sort():
    random = np.random.default_rng(0)
    for size, n in random.integers([0, 1], [300, 50], (200, 2)):
        scores = random.integers(-9, 9, size) / 4
        scores[random.random(size) < 0.3] = -np.inf
        expected = [at for at in np.argsort(-scores, kind="stable") if scores[at] > -np.inf]
        assert top_n(scores, n).tolist() == expected[:n]


@pytest.mark.parametrize(
    ("k", "opposites", "expected"),
    [(2, False, [4, 0]), (9, False, [4, 0, 2]), (9, True, [4, 0, 2, 1])],
)
def test_a_ballot_takes_the_most_similar_and_breaks_ties_by_position(k, opposites, expected):
    similarity, deviations = np.array([0.3, -0.9, 0.1 + 0.2, 0, 0.5]), np.arange(5.0)
    chosen, amounts = ballot(similarity, deviations, Rules(False, 0.0, k, opposites, 0.0))
    assert chosen.tolist() == expected
    assert_allclose(
        amounts.sum(), np.dot(similarity[chosen], expected) / abs(similarity[chosen]).sum()
    )


def test_grouping_is_a_stable_sort():
    keys = np.random.default_rng(0).integers(1, 20, 100, dtype=np.uint32)
    order, starts = grouped(keys, 22)
    assert_array_equal(order, np.argsort(keys, kind="stable"))
    assert_array_equal(starts, np.sort(keys).searchsorted(range(23)))


@pytest.mark.parametrize("factors", [1, 16, 33, 100])
def test_padding_changes_no_dot_product(factors):
    random = np.random.default_rng(0)
    P, Q = np.float32(random.normal(size=(2, 6, factors)))
    users, items = random.integers(6, size=(2, 20))
    dots = paired_dots(padded(P), padded(Q), users, items)
    assert_allclose(dots, (P.astype(float) @ Q.T)[users, items])
    assert padded(P).ctypes.data % 64 == 0


def test_few_blanks_look_chosen_in_a_large_table():
    ratings = rh.movielens()
    bits = np.unpackbits(chosen_bits(ratings), bitorder="little")
    users, items = np.indices(ratings.shape)
    looks_chosen = bits[(users * (len(ratings.items) | 1) + items) % len(bits)] == 1
    chosen = ratings.to_sparse().toarray() > 0
    assert looks_chosen[chosen].all()
    assert looks_chosen[~chosen].mean() < 1 / 32


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("form", [sparse.csr_array, sparse.csc_array, np.asarray])
def test_a_full_product_is_that_of_the_dense_tables(form, seed):
    random = np.random.default_rng(seed)
    rows, middle, columns = random.integers(1, 12, 3)
    left, right = (
        np.float32(random.normal(size=shape) * (random.random(shape) < seed / 4))
        for shape in [(rows, middle), (middle, columns)]
    )
    assert_allclose(full_product(sparse.csr_array(left), form(right)), left @ right, atol=1e-5)


def test_an_error_on_another_thread_is_raised(monkeypatch):
    monkeypatch.setattr(threads, "CORES", 2)
    caller, both = threading.current_thread(), threading.Barrier(2, timeout=60)

    def work(first, last):
        both.wait()
        if threading.current_thread() is not caller:
            raise OverflowError

    with pytest.raises(OverflowError):
        threads.in_parallel(work, [0, 1, 2])


def test_an_edited_formula_is_never_taken_from_the_cache(tmp_path):
    package = tmp_path / "recsys_helpers"
    shutil.copytree(Path(rh.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    script = (
        "import recsys_helpers as rh\n"
        "print(rh.SGDFactors(2, 1).fit(rh.Ratings.from_table([[1, 5]])).item_bias[1])"
    )

    def bias():
        settings = {"cwd": tmp_path, "env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}}
        return float(subprocess.check_output([sys.executable, "-c", script], **settings))

    assert bias() > 0
    assert list(tmp_path.rglob("*sgd_steps*.nbc"))
    formulas = package / "formulas/gradient.py"
    formulas.write_bytes(formulas.read_bytes().replace(b"b_i += 2", b"b_i += -2"))
    assert bias() < 0
