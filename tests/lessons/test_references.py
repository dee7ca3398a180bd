"""Some references are plain NumPy, for speed or for their rule on ties. They match the library."""

import numpy as np
import pytest
from PIL import Image
from scipy.optimize import approx_fprime
from sklearn.svm import SVC

import milcourse as mc
from milcourse.lessons import citation, instance_based, pictures, rivals, voting


@pytest.mark.filterwarnings("ignore:No stored instance")
def test_ib1_ib2_and_ib3():
    class Oldest:
        def uniform(self, size):
            return np.zeros(size)

    for X, y in [case for case in instance_based.ib3.exercise.visible_cases if np.ptp(case[1])]:
        guesses = [step.guess for step in mc.IB1(scale=False).trace(X, y)[1:]]
        assert instance_based.ib1.function(X, y) == guesses
        assert instance_based.ib2.function(X, y) == mc.IB2(scale=False).fit(X, y).kept_.tolist()
        model = mc.IB3(scale=False).partial_fit(X[:1], y[:1], classes=np.unique(y))
        model._rng = Oldest()
        model.partial_fit(X[1:], y[1:])
        records = np.column_stack([model.stored_, model.successes_, model.attempts_])
        assert instance_based.ib3.function(X, y) == records.tolist()


def test_references_and_citers():
    for D, i, size in citation.citers.exercise.visible_cases:
        model = mc.CitationKNN(size, size, distance="precomputed").fit(D, np.arange(len(D)) % 2)
        assert set(citation.references.function(D, i, size)) == set(model.references(None)[i])
        assert set(citation.citers.function(D, i, size)) == set(model.citers(None)[i])


def test_error_sets():
    for X, y, group in voting.error_set.exercise.visible_cases:
        model = mc.VotingSubclassifiers(groups=[group] * 3).fit(X, y)
        assert voting.error_set.function(X, y, group) == set(model.error_sets(X, y)[0])


def test_the_set_kernel_and_mi_svm():
    bags, y, new_bags, _ = rivals.witness_bags(3, 8, 0, n_train=20, n_test=20)
    gamma = 1 / np.vstack(bags[::2]).var(axis=0).sum()
    model = mc.MISVM(gamma=gamma, init="mean", threshold=0).fit(bags, y)
    stand_ins, called = rivals.mi_svm.function(bags, y, new_bags)
    # Two images of one bag both lie on the margin here, so the solver's tolerance picks either.
    chosen = np.vstack(bags)[np.concatenate(model.instance_labels_)]
    assert (np.array(stand_ins) != chosen).any(axis=1).sum() <= 1
    scores = (model.decision_function(np.array(rows)[:, None]) for rows in (stand_ins, chosen))
    np.testing.assert_allclose(*scores, atol=1e-3)
    assert called == model.predict(new_bags).tolist()

    def kernel(some):
        return [[rivals.set_kernel.function(a, b, gamma) for b in bags] for a in some]

    ours = SVC(C=10, kernel="precomputed").fit(kernel(bags), y).decision_function(kernel(new_bags))
    theirs = mc.SetKernelSVM(gamma=gamma).fit(bags, y).decision_function(new_bags)
    assert ours == pytest.approx(theirs, abs=5e-3)


def test_attentions_step_follows_the_slope_of_its_loss():
    for B, label, w, v, rate in pictures.step.exercise.visible_cases[:20]:
        both = np.concatenate([w, v]).astype(float)

        def loss(both, B=B, label=label):
            z = pictures.forward.function(B, *np.split(both, 2))[2]
            return np.logaddexp(0, z) - label * z

        moved = np.concatenate(pictures.step.function(B, label, w, v, rate))
        assert (both - moved) / rate == pytest.approx(approx_fprime(both, loss), abs=1e-5)


def test_the_lessons_patches_are_the_picture_readers(tmp_path):
    picture = np.random.RandomState(0).randint(256, size=(9, 12)).astype(np.uint8)
    Image.fromarray(picture).save(tmp_path / "a.png")
    data = mc.datasets.read_image_bags(
        tmp_path, patch=3, stride=2, features=lambda patch: patch[..., 0], progress=False
    )
    rows, centers = pictures.patches.function(picture / 255, 3, 2)
    assert np.array_equal(rows, data.bags[0]) and np.array_equal(centers, data.positions[0])
