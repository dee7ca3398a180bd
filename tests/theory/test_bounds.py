import numpy as np
import pytest

import milcourse as mc


@pytest.mark.parametrize("n_classes", [2, 3, 7, 10])
def test_the_bounds_meet_at_both_ends(n_classes):
    assert mc.theory.cover_hart_bounds(0, n_classes) == (0, 0)
    for guessing in 1 - 1 / n_classes, (n_classes - 1) / n_classes:
        lower, upper = mc.theory.cover_hart_bounds(guessing, n_classes)
        assert lower == guessing <= upper == pytest.approx(guessing)


def test_the_limiting_error_of_any_posteriors_lies_within_them():
    rng = np.random.RandomState(0)
    for _ in range(200):
        n_classes = rng.randint(2, 6)
        posteriors = rng.dirichlet(np.full(n_classes, rng.uniform(0.1, 3)), size=rng.randint(1, 5))
        lower, upper = mc.theory.cover_hart_bounds(1 - posteriors.max(axis=1).mean(), n_classes)
        assert lower - 1e-12 <= 1 - (posteriors**2).sum(axis=1).mean() <= upper + 1e-12


def test_evenly_spread_noise_reaches_the_upper_bound():
    assert mc.theory.cover_hart_bounds(0.2, 3)[1] == pytest.approx(1 - 0.8**2 - 2 * 0.1**2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((0.9,), "cannot be above 0.5"),
        ((-0.1,), "bayes_error must be"),
        ((float("nan"),), "bayes_error must be"),
        ((0.1, 1), "n_classes must be"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        mc.theory.cover_hart_bounds(*arguments)
