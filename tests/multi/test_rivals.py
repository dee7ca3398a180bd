"""Pooling, the set kernel, mi-SVM, MI-SVM and attention, each against its definition."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import milcourse as mc
from milcourse.bags import pack_bags
from milcourse.multi import large_svm, rbf
from milcourse.multi.attention_network import loss_and_gradient, random_network

POOLS = {
    "mean": lambda bag: bag.mean(axis=0),
    "max": lambda bag: bag.max(axis=0),
    "minmax": lambda bag: np.concatenate([bag.min(axis=0), bag.max(axis=0)]),
}
RIVALS = [
    mc.PooledClassifier(),
    mc.PooledClassifier(estimator=make_pipeline(StandardScaler(), LogisticRegression())),
    mc.SetKernelSVM(),
    mc.MISVM("instance"),
    mc.MISVM("bag"),
    mc.AttentionMIL(n_steps=200, random_state=0),
]


def shifted_bags(seed, n_bags=24, every=2, shift=3, most_rows=6):
    """In every so many bags, which are the positive ones, the first row is shifted."""
    rng = np.random.RandomState(seed)
    y = (np.arange(n_bags) % every == 0).astype(int)
    bags = [rng.normal(size=(rng.randint(1, most_rows + 1), 3)).round(1) for _ in y]
    for at in np.flatnonzero(y):
        bags[at][0] += shift
    return bags, y


BAGS, Y = shifted_bags(0)
QUERIES, _ = shifted_bags(1)
GAMMA = 1 / np.vstack(BAGS).var(axis=0).sum()


@pytest.mark.parametrize("pooling", POOLS)
def test_pooling_is_an_svm_on_pooled_rows_and_scores_what_leaving_a_row_out_costs(pooling):
    pool, model = POOLS[pooling], mc.PooledClassifier(pooling).fit(BAGS, Y)
    rows = np.array([pool(bag) for bag in BAGS])
    order = pack_bags(BAGS).order_by_content(Y)  # where the solver stops depends on it
    svm = SVC(C=10).fit(rows[order] - rows.mean(axis=0), Y[order])

    def score(bag):
        return svm.decision_function([pool(bag) - rows.mean(axis=0)])[0] if len(bag) else 0

    assert_allclose(model.decision_function(QUERIES), [*map(score, QUERIES)], atol=1e-9)
    for bag, found in zip(QUERIES, model.instance_scores(QUERIES), strict=True):
        falls = [score(bag) - score(np.delete(bag, row, axis=0)) for row in range(len(bag))]
        assert_allclose(found, falls, atol=1e-9)


def test_the_set_kernel_is_the_normalised_mean_over_pairs(monkeypatch):
    monkeypatch.setattr(rbf, "_BLOCK", 1)  # so that a block ends inside a bag

    def mean(a, b):
        return np.exp(-GAMMA * cdist(a, b, "sqeuclidean")).mean()

    def kernel(bags):
        return [[mean(a, b) / np.sqrt(mean(a, a) * mean(b, b)) for b in BAGS] for a in bags]

    expected = (
        SVC(C=10, kernel="precomputed").fit(kernel(BAGS), Y).decision_function(kernel(QUERIES))
    )
    model = mc.SetKernelSVM().fit(BAGS, Y)
    scores = model.decision_function(QUERIES)
    assert_allclose(scores, expected, atol=5e-3)  # the solver stops within 1e-3 of its margins
    assert_allclose([own.mean() for own in model.instance_scores(QUERIES)], scores)


def plain_misvm(level):
    """The paper's two loops, with every example in every fit."""
    negatives = np.vstack([bag for bag, label in zip(BAGS, Y, strict=True) if not label])
    positives = [bag for bag, label in zip(BAGS, Y, strict=True) if label]
    guesses, before = [[True] * len(bag) for bag in positives], None
    while guesses != before:
        if level == "bag":
            X = np.array(
                [bag[own].mean(axis=0) for bag, own in zip(positives, guesses, strict=True)]
            )
            labels = [True] * len(X)
        else:
            X, labels = np.vstack(positives), [label for own in guesses for label in own]
        svm = SVC(C=10, gamma=GAMMA).fit([*X, *negatives], labels + [False] * len(negatives))
        before, guesses = guesses, []
        for scores in map(svm.decision_function, positives):
            is_best = np.arange(len(scores)) == scores.argmax()
            guesses.append((is_best if level == "bag" else is_best | (scores > 0)).tolist())
    return svm, guesses


@pytest.mark.parametrize("rows_per_step", [3, 500])
@pytest.mark.parametrize("level", ["instance", "bag"])
def test_misvm_is_the_papers_loop(level, rows_per_step, monkeypatch):
    monkeypatch.setattr(large_svm, "_NEW_ROWS_PER_STEP", rows_per_step)
    model, (svm, guesses) = mc.MISVM(level, C=10, init="mean").fit(BAGS, Y), plain_misvm(level)
    assert [own.tolist() for own in model.instance_labels_[::2]] == guesses
    assert not np.concatenate(model.instance_labels_[1::2]).any()
    best = [svm.decision_function(bag).max() for bag in QUERIES]
    assert_allclose(model.decision_function(QUERIES), best, atol=0.02)


def test_misvm_says_when_it_has_not_settled():
    with pytest.warns(ConvergenceWarning, match="max_iter=1"):
        mc.MISVM(init="mean", max_iter=1).fit(BAGS, Y)


def test_the_gradient_of_attention_is_the_slope_of_its_loss():
    rng = np.random.RandomState(0)
    net, given = random_network(3, 4, rng), (pack_bags(BAGS), Y, rng.uniform(size=len(Y)))
    net.b[:], net.c[:] = rng.normal(size=4), 0.3
    for values, slopes in zip(net, loss_and_gradient(net, *given)[1], strict=True):
        for at in np.ndindex(values.shape):
            middle, losses = values[at], []
            for values[at] in middle + 1e-6, middle - 1e-6:
                losses.append(loss_and_gradient(net, *given)[0])
            values[at] = middle
            assert slopes[at] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-6)


def test_attention_scores_are_signed_shares_of_the_log_odds():
    model = mc.AttentionMIL(n_steps=300, random_state=0).fit(BAGS, Y)
    scores, logits = model.instance_scores(BAGS), model.decision_function(BAGS)
    assert_allclose([own.sum() for own in scores], logits)
    assert_allclose([own.sum() for own in model.attention(BAGS)], 1)
    assert_allclose(model.predict_proba(BAGS)[:, 1], 1 / (1 + np.exp(-logits)))
    assert [own.max() > 0.5 for own in scores] == [*map(bool, Y)]


@pytest.mark.parametrize("model", RIVALS, ids=repr)
def test_neither_the_order_of_rows_nor_a_huge_offset_matters(model):
    expected = clone(model).fit(BAGS, Y).decision_function(QUERIES)
    moved = clone(model).fit([bag + 1e4 for bag in BAGS], Y)
    found = moved.decision_function([bag[::-1] + 1e4 for bag in QUERIES])
    assert_array_equal(found > 0, expected > 0)


@pytest.mark.parametrize("model", RIVALS, ids=repr)
def test_weighting_a_rare_class_finds_more_of_it(model):
    (bags, y), (queries, truth) = (shifted_bags(s, 200, 8, 0.8, most_rows=2) for s in (0, 1))
    text = np.array(["well", "ill"])[y]

    def n_found(class_weight):
        fitted = clone(model).set_params(class_weight=class_weight, pos_label="ill", threshold=0)
        fitted.fit(bags, text)
        return np.sum(fitted.predict(queries)[truth == 1] == "ill")

    assert n_found("balanced") == n_found({"ill": 200 / 50, "well": 200 / 350}) > n_found(None)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (mc.PooledClassifier("median"), "pooling must be one of"),
        (
            mc.PooledClassifier(estimator=KNeighborsClassifier(), class_weight="balanced"),
            "takes no",
        ),
        (mc.SetKernelSVM(gamma="auto"), "gamma must be"),
        (mc.SetKernelSVM(class_weight={"ill": 2}), r"for the labels \[0, 1\]"),
        (mc.MISVM(init="best"), "init must be one of"),
        (mc.MILD(threshold="best"), "threshold must be"),
        (mc.MISVM(C=0), "C must be"),
        (mc.MISVM("both"), "level must be one of"),
        (mc.AttentionMIL(class_weight={1: -1}), "weight must be"),
        (mc.AttentionMIL(0), "n_hidden must be"),
    ],
)
def test_bad_settings_are_named(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(BAGS, Y)
