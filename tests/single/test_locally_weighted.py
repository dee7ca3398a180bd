import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LinearRegression
from sklearn.utils.estimator_checks import parametrize_with_checks

import milcourse as mc
from tests.single import naive_locally_weighted as naive

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
each_degree = pytest.mark.parametrize("degree", [0, 1])


def wave(n=60, n_features=1):
    rng = np.random.RandomState(0)
    X = rng.uniform(0, 10, (n, n_features))
    return X, np.sin(X[:, 0]) + rng.normal(0, 0.2, n)


@parametrize_with_checks([mc.LocallyWeightedRegressor(degree=degree) for degree in (0, 1)])
def test_it_follows_scikit_learns_conventions(estimator, check):
    check(estimator)


@each_degree
def test_it_equals_the_plain_twin(degree):
    rng = np.random.RandomState(0)
    for _ in range(100):
        # So few values give duplicate rows, constant columns and fewer rows than features.
        n_rows, n_features = rng.randint(1, 12), rng.randint(1, 5)
        X, y = rng.randint(3, size=(n_rows, n_features)) / 1, rng.normal(size=n_rows)
        queries, bandwidth = rng.uniform(-1, 3, (4, n_features)), rng.uniform(0.7, 4)
        model = mc.LocallyWeightedRegressor(bandwidth, degree).fit(X, y)
        fits = [naive.local_fit(X, y, query, bandwidth, degree) for query in queries]
        weights = np.array([naive.weights(X, query, bandwidth) for query in queries])
        assert_allclose(model.predict(queries), [value for value, _ in fits], atol=1e-8)
        assert_allclose(model.slopes(queries), [slopes for _, slopes in fits], atol=1e-8)
        assert_allclose(model.weights(queries), weights / weights.sum(axis=1, keepdims=True))


def test_a_line_follows_a_trend_to_the_edge_and_a_constant_does_not():
    X = np.linspace(0, 10, 41)[:, None]
    line, constant = (mc.LocallyWeightedRegressor(1, d).fit(X, 3 * X[:, 0]) for d in (1, 0))
    assert_allclose(line.predict(X), 3 * X[:, 0], atol=1e-3)
    assert constant.predict([[10]])[0] < 28


def test_a_very_wide_bandwidth_gives_the_global_fit():
    X, y = wave(n_features=3)
    line, constant = (mc.LocallyWeightedRegressor(1e200, d).fit(X, y) for d in (1, 0))
    assert_allclose(line.predict(X), LinearRegression().fit(X, y).predict(X), atol=1e-4)
    assert_allclose(constant.predict(X), y.mean())


@each_degree
@pytest.mark.parametrize("bandwidth", [1e-6, 1e-200])
def test_a_very_narrow_bandwidth_gives_the_nearest_target(degree, bandwidth):
    model = mc.LocallyWeightedRegressor(bandwidth, degree).fit([[0], [2], [5]], [10, 20, 70])
    assert model.predict([[0], [0.9], [1], [4]]).tolist() == [10, 10, 15, 70]


@each_degree
def test_far_from_the_data_it_gives_the_nearest_target(degree):
    X, y = wave()
    model = mc.LocallyWeightedRegressor(0.5, degree).fit(X, y)
    assert_allclose(model.predict([[-1e6], [1e6]]), y[[X.argmin(), X.argmax()]])
    assert y.min() <= model.predict([[1e100]])[0] <= y.max()


def test_a_line_through_two_close_rows_fades_smoothly_instead_of_running_away():
    model = mc.LocallyWeightedRegressor(1).fit([[-50], [0], [0.1]], [0, 0, 1])
    predictions = model.predict(np.linspace(0, 100, 10_001)[:, None])
    assert np.abs(np.diff(predictions)).max() < 0.25
    assert 0 < predictions[700:].min() <= predictions[700:].max() <= 1


@each_degree
@pytest.mark.parametrize(("shift", "unit"), [(1e9, 1), (0, 2.0**-200), (0, 2.0**200)])
def test_the_origin_and_the_unit_do_not_matter(degree, shift, unit):
    X, y = wave(n_features=2)
    X = np.round(X * 64) / 64  # so that shifting is exact
    plain = mc.LocallyWeightedRegressor(1, degree).fit(X, y).predict(X + 0.25)
    moved = mc.LocallyWeightedRegressor(unit, degree).fit(X * unit + shift, y)
    assert_allclose(moved.predict((X + 0.25) * unit + shift), plain, atol=1e-12)


@each_degree
def test_a_prediction_does_not_depend_on_its_batch(degree):
    X, y = wave(3000, 2)
    model = mc.LocallyWeightedRegressor(1, degree).fit(X, y)
    alone = [model.predict([query])[0] for query in X[:200]]
    assert_allclose(model.predict(X[:200]), alone, atol=1e-12)


@each_degree
def test_memory_does_not_grow_with_queries_times_rows(degree):
    X, y = wave(3000, 2)
    model = mc.LocallyWeightedRegressor(1, degree).fit(X, y)
    tracemalloc.start()
    try:
        model.predict(X)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 8 * len(X) ** 2 / 4


def test_it_keeps_its_own_copy_of_the_data():
    X, y = wave()
    model = mc.LocallyWeightedRegressor().fit(X, y)
    before = model.predict([[5]])
    X[:], y[:] = 0, 0
    assert model.predict([[5]]) == before


@pytest.mark.parametrize(
    ("options", "X", "y", "message"),
    [
        ({"bandwidth": 0}, [[0], [1]], [0, 1], "bandwidth must be a finite number above 0"),
        ({"bandwidth": "wide"}, [[0], [1]], [0, 1], "bandwidth must be"),
        ({"degree": 2}, [[0], [1]], [0, 1], "degree must be one of 0, 1"),
        ({}, [0, 1], [0, 1], "Reshape your data"),
        ({}, [[0], [np.nan]], [0, 1], "X contains NaN"),
        ({}, [[0], [-1e200]], [0, 1], "X holds -1e.200 in row 1.*Rescale"),
        ({}, [[0], [1]], [1e200, 1], "y holds 1e.200 in row 0"),
        ({}, [[0], [1]], [0, None], "y is missing or infinite in row 1"),
        ({}, [[0], [1]], ["cat", "dog"], "y must hold numbers.*classifier"),
    ],
)
def test_bad_training_input_is_named(options, X, y, message):
    with pytest.raises(ValueError, match=message):
        mc.LocallyWeightedRegressor(**options).fit(X, y)


@pytest.mark.parametrize("method", ["predict", "slopes", "weights"])
def test_bad_queries_are_named(method):
    model = mc.LocallyWeightedRegressor()
    with pytest.raises(NotFittedError):
        getattr(model, method)([[0]])
    model.fit(pd.DataFrame({"a": [0, 1], "b": [1, 0]}), [0, 1])
    with pytest.raises(ValueError, match="same order"):
        getattr(model, method)(pd.DataFrame({"b": [0], "a": [1]}))
    with pytest.raises(ValueError, match="too large to square"):
        getattr(model, method)(pd.DataFrame({"a": [1e200], "b": [1]}))


def test_results_over_the_size_limit_are_refused(monkeypatch):
    monkeypatch.setenv("MILCOURSE_MAX_GB", "0.001")
    X, y = wave(1000)
    with pytest.raises(ValueError, match=r"table of weights \(1,000 × 1,000\)"):
        mc.LocallyWeightedRegressor().fit(X, y).weights(X)
    with pytest.raises(ValueError, match="one local line"):
        mc.LocallyWeightedRegressor().fit(*wave(2, 1000))
