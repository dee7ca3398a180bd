"""The default scaler keeps a measurement beside counts, and is not led by a few wild cells."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import milcourse as mc

Y = np.arange(120) % 2


def factors(rows):
    return mc.BagScaler().fit([rows]).scaler_.scale_


def counts_and_ph(seed, share_above_zero=0.1):
    """Twelve counts of up to 200, and three pH values. One row of a positive bag is sour."""
    rng = np.random.RandomState(seed)
    counts = rng.randint(1, 200, (120, 10, 12)) * (rng.rand(120, 10, 12) < share_above_zero)
    ph = rng.normal(7, 0.2, (120, 10, 3))
    ph[Y == 1, 0, 0] -= 1.5
    return np.dstack([counts, ph])


def auc(train, test):
    model = make_pipeline(mc.BagScaler(), mc.MISVM(threshold=0)).fit(train, Y)
    return roc_auc_score(Y, model.decision_function(test))


def test_counts_share_a_scale_and_a_measurement_beside_them_keeps_its_own():
    rows = np.vstack(counts_and_ph(0)) // ([1] * 6 + [20] * 6 + [1e-9] * 3)
    found = factors(rows)
    assert_allclose(found[:12], found[0], rtol=0.02)
    assert_array_equal(found[12:], MinMaxScaler().fit(rows).scale_[12:])
    assert auc(counts_and_ph(0), counts_and_ph(1)) > 0.95


def test_a_common_word_with_small_weights_is_not_magnified():
    rng = np.random.RandomState(0)
    rows = rng.rand(2000, 30) * (rng.rand(2000, 30) < np.r_[0.8, [0.02] * 29])
    rows[:, 0] /= 20
    assert_allclose(factors(rows), 1, rtol=0.2)


@pytest.mark.parametrize("n_counts", [6, 9, 12])
def test_no_share_of_zeros_is_a_cliff(n_counts):
    rng = np.random.RandomState(0)
    sizes, chances = rng.randint(1, 10, (2000, n_counts)), rng.rand(2000, n_counts)
    sizes[:, :3] *= 10
    found = [factors(sizes * (chances < share))[-1] for share in np.arange(0.3, 0.9, 0.01)]
    assert found[-1] > 1.2 * found[0]
    assert np.abs(np.diff(np.log(found))).max() < 0.35


@pytest.mark.parametrize("code", [-9999, 1e30])
def test_a_wild_cell_flattens_nothing_and_is_named(code):
    train, test = np.random.RandomState(0).normal(size=(2, 120, 40, 4))
    train[Y == 1, 0, 2] += 7
    test[Y == 1, 0, 2] += 7
    clean = factors(np.vstack(train))
    train[8, 5, 2] = code
    assert_allclose(factors(np.vstack(train)), clean)
    assert auc(train, test) > 0.99
    data = mc.datasets.BagData(list(train), Y, [f"b{at}" for at in range(120)], list("wxyz"))
    (warning,) = data.summary().warnings
    assert f"Row 5 of the bag 'b8' has {code:g} in 'y'" in warning


def test_far_cells_still_stand_out_and_can_be_scaled_back():
    bags = np.random.RandomState(0).normal(size=(50, 20, 2))
    bags[:3, 0, 0] = 500, 900, -700
    scaled = np.array((scaler := mc.BagScaler().fit(bags)).transform(bags))
    assert 2 > scaled[1, 0, 0] > scaled[0, 0, 0] > 1.9 and -1 < scaled[2, 0, 0] < -0.9
    assert_allclose(scaler.inverse_transform(scaled), bags, atol=1e-9)


def test_no_distance_of_a_cell_is_a_cliff():
    rows, found = np.random.RandomState(0).normal(size=(1000, 1)), []
    for rows[0] in np.arange(5, 200):
        found.append(1 / factors(rows)[0])
    assert np.abs(np.diff(found)).max() < 2.1 and found[-1] < 7


@pytest.mark.parametrize("load", [mc.datasets.load_musk1, mc.datasets.load_musk2])
def test_musk_and_its_folds_get_plain_min_max_scaling(load):
    bags = load().bags
    for left_out in range(-1, 5):
        rows = np.vstack([bag for at, bag in enumerate(bags) if at % 5 != left_out])
        assert_array_equal(
            mc.BagScaler().fit_transform([rows])[0], MinMaxScaler().fit_transform(rows)
        )
