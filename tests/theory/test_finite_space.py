import numpy as np
import pytest

import milcourse as mc
from tests.theory.naive_average_case import enumerated, m_of_n_space

LINE = {"distances": [[0, 1, 2], [1, 0, 1], [2, 1, 0]], "concept": [0, 0, 1]}


def by_point_and_label(weights, positive):
    return {
        (at, label): weight / sum(weights) * (positive[at] if label else 1 - positive[at])
        for at, weight in enumerate(weights)
        for label in (0, 1)
    }


def test_it_equals_full_enumeration():
    rng = np.random.RandomState(0)
    for _ in range(40):
        n, n_train, noise = rng.randint(1, 5), rng.randint(1, 5), rng.choice([0, 0.2])
        k = rng.randint(1, n_train + 1)
        distances = rng.choice([0, 0.5, 2, np.inf], (n, n))
        concept, train_concept = rng.choice([0, 1, rng.rand()], (2, n))
        weights, train_weights = rng.randint(0, 4, (2, n)) + np.eye(n)[0]
        ours = mc.theory.finite_space_accuracy(
            n_train,
            k=k,
            distances=distances,
            concept=concept,
            weights=weights,
            class_noise=noise,
            train_concept=train_concept,
            train_weights=train_weights,
        )
        label = train_concept + noise * (1 - 2 * train_concept)
        tests = by_point_and_label(weights, concept)
        examples = by_point_and_label(train_weights, label)
        assert ours == pytest.approx(enumerated(n_train, k, distances, tests, examples), abs=1e-12)


def test_it_equals_the_m_of_n_form_with_every_noise_on():
    concept = {"threshold": 2, "relevant": 3, "irrelevant": 3, "p": 0.3, "q": 0.8}
    concept |= {"class_noise": 0.1, "relevant_noise": 0.2, "irrelevant_noise": 0.05}
    distances, tests, examples = m_of_n_space(**concept)
    drawn = np.array([[examples[at, 0], examples[at, 1]] for at in range(len(distances))])
    sizes, ks = [[30], [300], [5000]], [1, 2, 9, 30]
    general = mc.theory.finite_space_accuracy(
        sizes,
        k=ks,
        distances=distances,
        concept=[truth for _, truth in tests],
        weights=list(tests.values()),
        train_concept=drawn[:, 1] / drawn.sum(axis=1),
        train_weights=drawn.sum(axis=1),
    )
    special = mc.theory.expected_accuracy(sizes, k=ks, **concept)
    np.testing.assert_allclose(general, special, atol=1e-12, rtol=0)


def test_training_follows_the_test_distribution_by_default():
    # One example is right whenever it has the test point's class.
    ours = mc.theory.finite_space_accuracy(1, k=1, weights=[1, 2, 7], **LINE)
    assert ours == pytest.approx(0.3**2 + 0.7**2)


def test_a_huge_space_is_refused_before_its_distances_are_read():
    n = 100_000
    distances = np.broadcast_to(np.int8(1), (n, n))
    with pytest.raises(ValueError, match="over the limit"):
        mc.theory.finite_space_accuracy(10, k=1, distances=distances, concept=np.zeros(n))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"concept": [-1, 1, 1]}, "point 0 has -1"),
        ({"concept": ["a", "b", "a"]}, "concept must be a rectangular array of numbers"),
        ({"concept": []}, "one number for each point"),
        ({"train_concept": [0, np.nan, 1]}, "point 1 has nan"),
        ({"weights": [1, 1]}, "each of the 3 points"),
        ({"train_weights": [0, 0, 0]}, "at least one above 0"),
        ({"distances": [[0, 1]] * 3}, r"must be \(3, 3\)"),
        ({"distances": [[0, 1, np.nan]] * 3}, r"distances\[0, 2\] is nan"),
        ({"class_noise": 2}, "class_noise must be"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        mc.theory.finite_space_accuracy(5, k=1, **{**LINE, **change})
