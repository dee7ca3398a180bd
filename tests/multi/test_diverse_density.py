import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize

import milcourse as mc
from milcourse.bags import pack_bags
from milcourse.kernels.density import Problem, climb, place_at
from tests import naive
from tests.awkward import random_bags
from tests.marks import no_warnings

POSITIVE = np.array([True, False, True, True, False])


def packed_problem(bags, positive=POSITIVE):
    packed = pack_bags(bags)
    return Problem(packed.instances, packed.instances.T.copy(), packed.starts, positive)


def objective_of(bags, positive=POSITIVE):
    packed = packed_problem(bags, positive)
    return lambda at: place_at(at, packed)[1:]


def problem(seed):
    rng = np.random.RandomState(seed)
    return (
        random_bags(rng, "ordinary", [3, 1, 1, 6, 4], 3),
        rng.normal(size=3),
        rng.uniform(0.3, 1, 3),
    )


@pytest.mark.parametrize("seed", range(5))
def test_the_objective_is_the_log_of_the_plain_product(seed):
    bags, t, scales = problem(seed)
    expected = pytest.approx(naive.log_diverse_density(t, scales, bags, POSITIVE))
    assert mc.log_diverse_density([t], bags, POSITIVE, scales)[0] == expected
    assert -objective_of(bags)(np.concatenate([t, scales]))[0] == expected


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("stretch", [0.05, 1, 5, 60], ids="probabilities at scale {}".format)
def test_the_gradient_equals_finite_differences(seed, stretch):
    bags, t, scales = problem(seed)
    objective, at = objective_of(bags), np.concatenate([t, stretch * scales])
    slopes = [(objective(at + h)[0] - objective(at - h)[0]) / 2e-6 for h in 1e-6 * np.eye(6)]
    assert_allclose(objective(at)[1], slopes, rtol=1e-4, atol=1e-4)


@no_warnings
def test_the_log_is_finite_on_a_negative_instance_and_far_from_everything():
    values = mc.log_diverse_density([[0], [1000]], [[[1]], [[0]]], [1, 0])
    assert np.isfinite(values).all()
    assert values[1] == pytest.approx(-(999**2))


def test_it_finds_the_disc_and_ignores_a_noise_feature_in_any_units():
    data = mc.datasets.make_toy_bags(60, 4, random_state=0)
    bags = np.dstack([data.bags, np.random.RandomState(0).uniform(size=(60, 4))])
    model = mc.DiverseDensity(random_state=0).fit(bags, data.y)
    assert_allclose(model.concept_[:2], (0.7, 0.3), atol=0.03)
    assert model.scales_[2] < model.scales_[:2].min() / 5
    found = mc.log_diverse_density([model.concept_], bags, data.y, model.scales_)
    assert model.log_density_ == pytest.approx(found[0])
    moved = mc.DiverseDensity(random_state=0).fit(1e6 + 1000 * bags, data.y)
    assert_array_equal(moved.predict(1e6 + 1000 * bags), model.predict(bags))


@pytest.mark.parametrize("seed", range(5))
def test_the_climb_ends_on_a_peak_where_scipy_gets_no_higher(seed):
    """There are several peaks, so two searches from one start need not end on the same."""
    data = mc.datasets.make_toy_bags(40, random_state=seed)
    positive, start = data.y == 1, np.array([0.6, 0.4, 5, 5])
    ours = climb(start, packed_problem(data.bags, positive), 200, np.zeros(1, bool))
    objective = objective_of(data.bags, positive)
    theirs = minimize(objective, ours.parameters, jac=True, method="L-BFGS-B")
    assert theirs.success
    assert ours.loss == pytest.approx(theirs.fun, abs=1e-6)
    assert_allclose(np.abs(ours.parameters), np.abs(theirs.x), rtol=1e-3)


def test_no_step_goes_downhill_and_a_stopped_climb_stays_where_it_is():
    bags, t, scales = problem(0)
    start, packed = np.concatenate([t, scales]), packed_problem(bags)
    losses = [climb(start, packed, n_steps, np.zeros(1, bool)).loss for n_steps in range(8)]
    assert (np.diff(losses) < 0).all()
    assert_array_equal(climb(start, packed, 200, np.ones(1, bool)).parameters, start)


def test_the_peak_does_not_depend_on_the_threads(monkeypatch):
    data, concepts = mc.datasets.make_toy_bags(60, random_state=0), []
    for n_threads in "1", "2":
        monkeypatch.setenv("OMP_NUM_THREADS", n_threads)
        concepts.append(mc.DiverseDensity(random_state=0).fit(data.bags, data.y).concept_)
    assert_array_equal(*concepts)
