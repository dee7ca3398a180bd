import numpy as np
import pytest
from numpy.testing import assert_array_equal

import milcourse as mc
from milcourse.kernels.sweep import _sort
from tests import naive

DISTANCES = {
    "ordinary": lambda rng, shape: rng.uniform(size=shape),
    "ties and zeros": lambda rng, shape: rng.randint(3, size=shape) / 3,
    "one bit apart": lambda rng, shape: 1 + np.finfo(float).eps * rng.randint(4, size=shape),
    "tiny and huge": lambda rng, shape: rng.choice([-0.0, 0, 5e-324, 1e-323, 1e300], size=shape),
}


@pytest.mark.parametrize("kind", DISTANCES)
@pytest.mark.parametrize("n_bags", [1, 2, 3, 8, 21])
def test_the_sweep_equals_trying_every_threshold(kind, n_bags):
    rng = np.random.RandomState(n_bags)
    for share in 0, 0.3, 0.6, 1:
        distances, positive = DISTANCES[kind](rng, (25, n_bags)), rng.uniform(size=n_bags) < share
        expected = [naive.best_threshold(row, positive) for row in distances]
        assert_array_equal(np.transpose(mc.threshold_sweep(distances, positive)), expected)


def test_the_top_of_the_staircase_is_the_sweep_across_chunks_and_layouts():
    rng = np.random.RandomState(0)
    distances, positive = rng.randint(50, size=(150, 500)) / 7, rng.randint(2, size=500)
    stairs = [mc.precision_staircase(row, positive) for row in distances]
    expected = [(s.precision.max(), s.threshold[s.precision.argmax()]) for s in stairs]
    for layout in distances, np.asfortranarray(distances), np.repeat(distances, 2, axis=1)[:, ::2]:
        assert_array_equal(np.transpose(mc.threshold_sweep(layout, positive)), expected)


def test_the_network_sorts_every_length():
    rng = np.random.RandomState(0)
    for length in range(270):
        tile = rng.randint(length + 1, size=(length, 64)) / 7
        expected = np.sort(tile, axis=0)
        _sort(tile)
        assert_array_equal(tile, expected)


def test_a_threshold_of_zero_has_no_sign():
    assert not np.signbit(mc.threshold_sweep([[-0.0, 1]], [1, 0]).threshold[0])


@pytest.mark.parametrize("value", [np.nan, np.inf, -1])
@pytest.mark.parametrize("row", [0, 64, 3001, 5999])
def test_a_bad_distance_is_found_in_any_tile(row, value):
    distances = np.ones((6000, 100))
    distances[row, 99] = value
    with pytest.raises(ValueError, match=f"row {row}, column 99"):
        mc.threshold_sweep(distances, np.arange(100) % 2)


def test_threads_change_nothing():
    rng = np.random.RandomState(0)
    distances, positive = rng.randint(50, size=(6000, 100)) / 7, rng.randint(2, size=100)
    in_pieces = np.hstack([mc.threshold_sweep(rows, positive) for rows in np.split(distances, 20)])
    assert_array_equal(mc.threshold_sweep(distances, positive, n_jobs=3), in_pieces)


def test_zero_can_beat_every_distance_to_a_positive_bag():
    assert_array_equal(mc.threshold_sweep([[1, 2, 3]], [0, 0, 1]), [[2 / 3], [0]])


@pytest.mark.parametrize(
    ("distances", "positive", "message"),
    [
        ([1, 2], [0, 1], "must be 2-D"),
        ([[1, np.nan]], [0, 1], "row 0, column 1 is nan"),
        ([[1, -2]], [0, 1], "row 0, column 1 is -2"),
        ([[1, 2]], [0, 1, 1], "there are 2 bags"),
        ([[1, 2]], [-1, 1], "True and False, or 1 and 0"),
        ([[1, 2]], ["no", "yes"], "True and False, or 1 and 0"),
    ],
)
def test_bad_input_is_named(distances, positive, message):
    with pytest.raises(ValueError, match=message):
        mc.threshold_sweep(distances, positive)
