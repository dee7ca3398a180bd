"""``fit`` is all or nothing, wherever it stops."""

import contextlib
import pickle
import sys
from pathlib import Path

import pytest
from sklearn.exceptions import NotFittedError

import milcourse as mc
from tests.estimators import CLASSES, answers, make, problem

pytestmark = pytest.mark.filterwarnings("ignore:No stored instance is acceptable")

FITS = [(kind, name) for kind in CLASSES for name in ("fit", "partial_fit") if hasattr(kind, name)]
PACKAGE = str(Path(mc.__file__).parent)


@contextlib.contextmanager
def interrupted_at(step):
    """Press Ctrl-C at this line of the estimators' own methods. Yields the lines that ran."""
    lines, before = [], sys.gettrace()

    def at_each_line(frame, event, _):
        if event == "line":
            lines.append(frame.f_lineno)
            if len(lines) == step:
                raise KeyboardInterrupt
        return at_each_line

    def at_each_call(frame, *_):
        is_ours = frame.f_code.co_filename.startswith(PACKAGE)
        is_method = isinstance(frame.f_locals.get("self"), tuple(CLASSES))
        return at_each_line if is_ours and is_method else None

    sys.settrace(at_each_call)
    try:
        yield lines
    finally:
        sys.settrace(before)


@pytest.mark.parametrize(("kind", "method"), FITS)
def test_an_interrupt_at_any_line_leaves_the_model_as_it_was(kind, method):
    model = make(kind)
    (X, y), other = problem(model, 0), problem(model, 1)
    stored, X = pickle.dumps(model.fit(X, y)), [*X, *other[0]]
    expected = answers(model, X)
    with interrupted_at(None) as lines:
        refitted = getattr(pickle.loads(stored), method)(*other)
    assert answers(refitted, X) != expected or kind is mc.BagPooler  # which learns nothing
    # The very last line only returns the finished model.
    for step in range(
        len(lines) - 1, 0, -1 - len(lines) // (20 if kind is mc.BagEnsemble else 100)
    ):
        with pytest.raises(KeyboardInterrupt), interrupted_at(step):
            getattr(model, method)(*other)
        assert answers(model, X) == expected, f"line {lines[step - 1]}"


@pytest.mark.parametrize("kind", CLASSES)
def test_an_interrupted_first_fit_leaves_it_unfitted(kind):
    model = make(kind)
    (X, y), trial = problem(model, 0), make(kind)
    with interrupted_at(None) as lines:
        trial.fit(X, y)
    with pytest.raises(KeyboardInterrupt), interrupted_at(len(lines) - 2):
        model.fit(X, y)
    with pytest.raises(NotFittedError):
        answers(model, X)


def test_a_refused_refit_on_musk():
    musk = mc.datasets.load_musk1()
    bags = mc.BagScaler().fit_transform(musk.bags)
    model = mc.BagKNN().fit(bags, musk.y)
    with pytest.raises(ValueError, match="n_neighbors=500 is too many"):
        model.set_params(n_neighbors=500).fit(bags[::-1], musk.y[::-1])
    with pytest.raises(ValueError, match="n_neighbors=500 is too many"):
        model.predict(bags)
    assert round(model.set_params(n_neighbors=3).score(bags, musk.y), 2) == 0.96
