"""Descriptions that several docstrings share, so that `help` shows each one in place."""

import re
import textwrap
from typing import TypeVar

Documented = TypeVar("Documented")

_SHARED = {
    "pos_label": """pos_label : optional
    The positive class: the one that a single instance is enough for. Text labels need it;
    otherwise it is the larger label. ``cross_val_predict`` and ``VotingClassifier`` recode labels
    as 0 and 1, so give those ``y == label`` and no ``pos_label``.""",
    "n_jobs": """n_jobs : int, optional
    The number of threads for large inputs: all cores by default, but one
    inside a worker of joblib's or Dask's. -2 is all but one, and 1 starts no thread.""",
    "distance": """distance : {"minimal", "maximal", "ranked", "average", "precomputed"}
    Each instance of either bag has a distance to the nearest instance of the other. This takes
    the smallest of those, the largest, the ``rank``-th or their mean, as `hausdorff` does.
    With "precomputed", pass matrices of distances in place of bags.
rank : int, optional
    Needed by ``distance="ranked"``, and ignored otherwise.""",
    "class_weight": """class_weight : "auto", "balanced", dict or None
    How much an error on each class costs, by label. "balanced" makes the two classes weigh the
    same, however many bags each has. With None every bag weighs the same. "auto" is "balanced" if
    a class has under a third of the bags, and otherwise None.""",
    "threshold": """threshold : "auto" or float
    A bag is positive if its score is above this, and it is subtracted from all scores. "auto" also
    fits on three folds of the training bags, which keep groups and copies together, and finds
    where the held-out bags of both classes are missed equally often. It takes that value if it
    does better than 0: by two standard errors, unless a class has under a third of the bags. It
    keeps 0 if ``class_weight`` is a dict, or if a class has under three bags or only one group.
    ``threshold_`` is the value in use. With 0, the fit is quicker.""",
    "svm": """C : float
    The cost of an error in training. Larger values fit the training bags more closely.
gamma : float or "scale"
    The similarity of two instances is exp(−gamma ‖x − y‖²). "scale" is 1 over the sum of the
    features' variances.""",
    "attributes": """scale : bool
    Whether to divide each numeric difference by the attribute's range in training so far.
categorical : list of int, str or bool, optional
    The categorical columns: by position, by name in a DataFrame, or as a mask. By default,
    those that hold text or have pandas' "category" type.""",
    "stored": """kept_ : ndarray of int
    The rows of the training data that predict, in order.
classes_, class_count_ : ndarray of shape (n_classes,)
    The classes, and how many examples of each have been seen.
is_categorical_ : boolean ndarray of shape (n_features,)""",
}


def documented(thing: Documented) -> Documented:
    """Replace each line of the docstring such as ``$n_jobs`` with that shared description."""
    thing.__doc__ = re.sub(
        r"(?m)^( *)\$(\w+)$",
        lambda line: textwrap.indent(_SHARED[line[2]], line[1]),
        thing.__doc__ or "",  # python -OO has none
    )
    return thing
