"""IB1, IB2 and IB3 against their plain twins, and on cases worked by hand."""

import pickle
from itertools import pairwise

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import binomtest
from sklearn.utils.estimator_checks import parametrize_with_checks

import milcourse as mc
from milcourse.single import incremental, searching
from tests.single import naive_ib

pytestmark = pytest.mark.filterwarnings("ignore:No stored instance is acceptable")
LEARNERS = [mc.IB1, mc.IB2, lambda **options: mc.IB3(random_state=0, **options)]
each_learner = pytest.mark.parametrize("learner", LEARNERS, ids=["IB1", "IB2", "IB3"])


def problems(n_problems=40):
    """Rows, labels, queries and settings, with ties, categories, constants and missing values."""
    for seed in range(n_problems):
        rng = np.random.RandomState(seed)
        n, width = rng.randint(10, 50), rng.randint(1, 5)
        X = rng.randint(0, rng.randint(1, 6, width), (n + 8, width)) * rng.choice(
            [1, 0.1, 7], width
        )
        X = X + rng.choice([0, 1e8]) + (seed % 4 == 0) * rng.normal(size=X.shape)
        y = np.where(
            rng.uniform(size=n + 8) < 0.7, X[:, 0] > X[:, 0].mean(), rng.randint(4, size=n + 8)
        )
        y[:2] = 1, 0
        X[-2:] += 9  # beyond the training range, and unknown as categories
        categorical = np.flatnonzero(rng.uniform(size=width) < 0.4).tolist()
        table = X.astype(object)
        table[:, categorical] = X[:, categorical].astype(str)
        table[rng.uniform(size=X.shape) < rng.choice([0, 0.1, 0.5])] = None
        settings = {"categorical": categorical, "scale": seed % 3 > 0}
        yield table[:n].tolist(), y[:n].tolist(), table[n:].tolist(), settings


def assert_predicts_from(model, kept, X, y, queries, settings):
    assert model.kept_.tolist() == list(kept)
    expected = [naive_ib.predict(query, kept, X, y, **settings) for query in queries]
    assert model.predict(queries).tolist() == expected
    assert model.classes_[model.predict_proba(queries).argmax(axis=1)].tolist() == expected


def test_ib1_equals_its_twin():
    for X, y, queries, settings in problems():
        assert_predicts_from(mc.IB1(**settings).fit(X, y), range(len(X)), X, y, queries, settings)
        guesses = [step.guess for step in mc.IB1(**settings).trace(X, y)]
        assert guesses == [None, *naive_ib.ib1_guesses(X, y, **settings)]


def test_ib2_equals_its_twin():
    for X, y, queries, settings in problems():
        kept = naive_ib.ib2(X, y, **settings)
        assert_predicts_from(mc.IB2(**settings).fit(X, y), kept, X, y, queries, settings)


@pytest.mark.parametrize(("accept", "drop"), [(0.9, 0.75), (0.6, 0.95)])
def test_ib3_equals_its_twin(accept, drop):
    own_seed = np.random.RandomState(3).randint(2**31 - 1)
    draws, some_acceptable = np.random.RandomState(own_seed).uniform(size=50), set()
    for X, y, queries, settings in problems():
        model = mc.IB3(**settings, accept=accept, drop=drop, random_state=3).fit(X, y)
        records, acceptable = naive_ib.ib3(X, y, **settings, accept=accept, drop=drop, draws=draws)
        assert model.stored_.tolist() == list(records)
        assert list(zip(model.successes_, model.attempts_, strict=True)) == list(records.values())
        assert model.stored_[model.acceptable_].tolist() == acceptable
        assert_predicts_from(model, acceptable or records, X, y, queries, settings)
        some_acceptable.add(bool(acceptable))
    assert True in some_acceptable


def state(model, queries):
    fitted = {name: np.asarray(v).tolist() for name, v in vars(model).items() if name[-1] == "_"}
    return fitted, model.predict_proba(queries).tolist()


@each_learner
def test_pieces_equal_one_fit_even_through_a_pickle(learner):
    rng = np.random.RandomState(0)
    for X, y, queries, settings in problems(15):
        model, cuts = learner(**settings), np.unique([0, 1, *rng.randint(len(X), size=3), len(X)])
        for start, end in pairwise(cuts):
            model = pickle.loads(pickle.dumps(model.partial_fit(X[start:end], y[start:end])))
        assert state(model, queries) == state(learner(**settings).fit(X, y), queries)


@each_learner
def test_the_size_of_a_kernel_call_changes_nothing(learner, monkeypatch):
    data = mc.datasets.make_led(200, random_state=0)
    whole = state(learner().fit(data.X, data.y), data.X)
    monkeypatch.setattr(incremental, "_MOST_ROWS_PER_CALL", 7)
    assert state(learner().fit(data.X, data.y), data.X) == whole


@each_learner
def test_each_step_of_a_trace_is_a_fit_on_the_rows_so_far(learner):
    for X, y, queries, settings in problems(4):
        model, memory = learner(**settings), set()
        for step in model.trace(X, y):
            so_far = learner(**settings).partial_fit(
                X[: step.row + 1], y[: step.row + 1], np.unique(y)
            )
            assert state(step.model, queries) == state(so_far, queries)
            assert step.used in (memory or {None})
            assert step.guess == (None if step.used is None else y[step.used])
            assert step.stored == (learner is mc.IB1 or step.guess != y[step.row])
            memory = memory - set(step.dropped) | ({step.row} if step.stored else set())
            assert memory == set(getattr(so_far, "stored_", so_far.kept_))
        assert not hasattr(model, "classes_")


def test_ib3_draws_at_random_only_while_nothing_is_acceptable():
    data = mc.datasets.make_plane(150, random_state=0)
    steps = mc.IB3(scale=False, random_state=0).trace(data.X, data.y)
    assert (steps[1].at_random, steps[-1].at_random) == (True, False)
    for step in steps[1:]:
        assert step.distance == pytest.approx(np.linalg.norm(data.X[step.row] - data.X[step.used]))


def test_many_stored_instances_give_the_true_nearest():
    data = mc.datasets.make_waveform(2600, random_state=0)
    X, y, queries = data.X[:2500], data.y[:2500], data.X[2500:]
    predicted = mc.IB1(scale=False).fit(X, y).predict(queries)
    np.testing.assert_array_equal(predicted, y[cdist(queries, X).argmin(axis=1)])


def test_kept_rows():
    X, y = [[0], [1], [2], [10], [11], [12], [13]], [0, 0, 0, 1, 1, 1, 1]
    assert mc.IB2().fit(X, y).kept_.tolist() == [0, 3]


def test_a_tied_vote_goes_to_the_earliest_voter_of_a_leading_class():
    model = mc.IB1().fit([[0]] * 5, ["a", "c", "b", "b", "c"])
    assert model.predict([[0]]).tolist() == ["c"]
    np.testing.assert_allclose(model.predict_proba([[0]]), [[0.2, 0.4, 0.4]])


@pytest.mark.parametrize("scale", [True, False])
def test_no_cancellation_and_no_narrow_integers(scale):
    assert mc.IB1(scale).fit([[1e9], [1e9 + 3]], [0, 1]).predict([[1e9 + 2]]) == [1]
    assert mc.IB1(scale).fit(np.int16([[-30000], [30000]]), [0, 1]).predict(
        np.int16([[20000]])
    ) == [1]


def test_scaling_and_a_constant_column():
    X, query = [[0, 0, 5], [1, 1000, 5]], [[0, 600, 5]]
    assert mc.IB1(scale=False).fit(X, [0, 1]).predict(query) == [1]
    assert mc.IB1().fit(X, [0, 1]).predict(query) == [0]


def test_ib3_warns_when_nothing_is_acceptable_and_then_uses_everything():
    with pytest.warns(UserWarning, match="No stored instance is acceptable"):
        model = mc.IB3().fit([[0], [1]], [0, 1])
    assert model.kept_.tolist() == model.stored_.tolist() != []


def test_wilson_limits_equal_scipys():
    for successes, attempts in (0, 1), (1, 1), (3, 4), (0, 50), (299, 300):
        for confidence in 0.75, 0.9:
            expected = binomtest(successes, attempts).proportion_ci(2 * confidence - 1, "wilson")
            limits = mc.wilson_limits(successes, attempts, confidence)
            assert limits == pytest.approx(tuple(expected), abs=1e-12)
    assert mc.wilson_limits(0, 0) == (0, 1)
    with pytest.raises(ValueError, match="attempts must be a whole number of at least 3"):
        mc.wilson_limits(3, 2)


@parametrize_with_checks([mc.IB1(), mc.IB2(), mc.IB3()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("width", [2, 40])
@pytest.mark.parametrize(("unit", "offset"), [(1.0, 0), (0.1, 1e8), (7.0, -3), (1e-165, 0)])
def test_many_queries_get_the_votes_that_each_gets_alone(monkeypatch, scale, width, unit, offset):
    """Only many queries take the shortcut. The grid gives ties, which rounding would break."""
    rng, found = np.random.RandomState(width), []
    grid = rng.randint(0, rng.randint(3, 30, width), (850, width)) * (np.arange(width) % 9 < 3)
    X, queries = np.split(grid * unit + offset, [700])
    queries[:10] += 1e6 * unit
    model = mc.IB1(scale=scale).fit(X, rng.randint(3, size=700))
    alone = np.vstack([model.predict_proba([query]) for query in queries])
    real = searching.instance_matrix
    monkeypatch.setattr(searching, "instance_matrix", lambda *a: found.append(1) or real(*a))
    assert (model.predict_proba(queries) == alone).all()
    assert found


@pytest.mark.parametrize("spoilt", ["a category", "a stored value", "a query's value"])
def test_many_queries_keep_to_ahas_distance_for_categories_and_missing_values(spoilt):
    rng = np.random.RandomState(0)
    X, queries = np.split(rng.randint(9, size=(760, 4)) * 1.0, [700])
    X[::3, 1] = np.nan if spoilt == "a stored value" else X[::3, 1]
    queries[::3, 1] = np.nan if spoilt == "a query's value" else queries[::3, 1]
    model = mc.IB1(categorical=[0] if spoilt == "a category" else [])
    model.fit(X, rng.randint(3, size=700))
    alone = np.vstack([model.predict_proba([query]) for query in queries])
    assert (model.predict_proba(queries) == alone).all()
