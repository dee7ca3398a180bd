"""The scores that a comparison is asked for."""

import re
from collections.abc import Mapping
from typing import Any

from sklearn.metrics import get_scorer, get_scorer_names

_FOR_QUANTITIES = re.compile("r2|explained_variance|.*(_error|_deviance).*")


def scores_by_name(scoring: Any) -> Mapping[str, Any]:
    if isinstance(scoring, set):
        raise ValueError("scoring is a set, which has no first score. Pass a list.")
    if not isinstance(scoring, Mapping):
        several = scoring if isinstance(scoring, list | tuple) else [scoring]
        scoring = {score if isinstance(score, str) else "score": score for score in several}
        if len(scoring) < len(several):
            raise ValueError("Two scores have the same name. Pass a dict of them, by name.")
    if not scoring:
        raise ValueError("scoring is empty. Name a score, such as 'accuracy'.")
    return scoring


def is_for_quantities(score: Any) -> bool:
    names = filter(_FOR_QUANTITIES.fullmatch, get_scorer_names())
    return repr(get_scorer(score)) in [repr(get_scorer(name)) for name in names]


def needs_only_answers(scorer: Any) -> bool:
    """True of named scores and those from ``make_scorer``. Other functions may look at the bags."""
    return isinstance(scorer, type(get_scorer("accuracy")))
