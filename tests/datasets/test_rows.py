"""The bundled rows against UCI's descriptions, and the generators against their definitions."""

import numpy as np
import pytest

import milcourse as mc


@pytest.mark.parametrize(
    ("name", "shape", "n_missing", "n_categorical", "n_classes", "largest_class"),
    [
        ("voting", (435, 16), 392, 16, 2, 267),
        ("tumor", (339, 17), 225, 17, 21, 84),
        ("cleveland", (303, 13), 6, 0, 2, 164),
        ("hungarian", (294, 13), 782, 0, 2, 188),
    ],
)
def test_bundled_sets(name, shape, n_missing, n_categorical, n_classes, largest_class):
    data = getattr(mc.datasets, f"load_{name}")()
    counts = np.unique(data.y, return_counts=True)[1]
    assert data.X.shape == (len(data.y), len(data.feature_names)) == shape
    assert np.isnan(data.X).sum() == n_missing
    assert data.categorical == (list(range(n_categorical)) or None)
    assert (len(counts), counts.max()) == (n_classes, largest_class)


def test_the_first_patient_has_ucis_codes():
    expected = [63, 1, 1, 145, 233, 1, 2, 150, 0, 2.3, 3, 0, 6]
    assert mc.datasets.load_cleveland().X[0].tolist() == expected


def test_leds_bayes_accuracy_is_74_percent():
    clean = mc.datasets.make_led(200, random_state=0, noise=0)
    digits = clean.X[np.unique(clean.y, return_index=True)[1]]
    assert digits.sum(axis=1).tolist() == [6, 2, 5, 5, 4, 5, 6, 3, 7, 6]
    noisy = mc.datasets.make_led(50_000, random_state=0)
    likeliest = (noisy.X[:, None] != digits).sum(axis=2).argmin(axis=1)
    assert np.mean(likeliest == noisy.y) == pytest.approx(0.74, abs=0.01)


def test_waveforms_classes_are_uniform_mixes_with_unit_noise():
    data = mc.datasets.make_waveform(30_000, random_state=0)
    waves = {at: np.interp(range(1, 22), [at - 6, at, at + 6], [0, 6, 0]) for at in (7, 11, 15)}
    for label, (a, b) in enumerate([(7, 15), (7, 11), (11, 15)]):
        rows = data.X[data.y == label]
        np.testing.assert_allclose(rows.mean(axis=0), (waves[a] + waves[b]) / 2, atol=0.08)
        variance = 1 + (waves[a] - waves[b]) ** 2 / 12
        np.testing.assert_allclose(rows.var(axis=0), variance, rtol=0.06)


def test_noise_flips_labels_and_moves_no_point():
    clean, noisy = (mc.datasets.make_plane(20_000, 0, concept="disc", noise=n) for n in (0, 0.1))
    np.testing.assert_array_equal(clean.X, noisy.X)
    assert clean.y.mean() == pytest.approx(np.pi * 0.3**2, abs=0.01)
    assert np.mean(clean.y != noisy.y) == pytest.approx(0.1, abs=0.01)


@pytest.mark.parametrize("name", ["make_led", "make_waveform", "make_plane"])
@pytest.mark.parametrize(("n", "message"), [(0, "at least 1"), (10**11, "over the limit")])
def test_bad_sizes_are_refused(name, n, message):
    with pytest.raises(ValueError, match=message):
        getattr(mc.datasets, name)(n)
