"""From a comparison's answers to its scores, and to its table of predictions."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.dummy import DummyClassifier
from sklearn.metrics import check_scoring, get_scorer, get_scorer_names, make_scorer, roc_auc_score

from milcourse.bags import ONLY_CLASSES, Floats, Indices
from milcourse.experiments.answers import Answers
from milcourse.experiments.folds import Fold
from milcourse.experiments.running import Outcome

_FOR_QUANTITIES = re.compile("r2|explained_variance|.*(_error|_deviance).*")


def named_scorers(scoring: Any, n_classes: int) -> dict[str, Any]:
    if isinstance(scoring, set):
        raise ValueError("scoring is a set, which has no first score. Pass a list.")
    if not isinstance(scoring, Mapping):
        several = scoring if isinstance(scoring, list | tuple) else [scoring]
        scoring = {score if isinstance(score, str) else "score": score for score in several}
        if len(scoring) < len(several):
            raise ValueError("Two scores have the same name. Pass a dict of them, by name.")
    if not scoring:
        raise ValueError("scoring is empty. Name a score, such as 'accuracy'.")
    scorers = {name: check_scoring(DummyClassifier(), score) for name, score in scoring.items()}
    refused = [repr(get_scorer(n)) for n in get_scorer_names() if _FOR_QUANTITIES.fullmatch(n)]
    for name, score in scoring.items():
        if repr(scorers[name]) in refused:
            raise ValueError(f"The score {name!r} is for predicting quantities. {ONLY_CLASSES}")
        if score == "roc_auc" and n_classes > 2:
            scorers[name] = make_scorer(
                _mean_auc, response_method=("decision_function", "predict_proba")
            )
    return scorers


def _mean_auc(labels: Indices, scores: Floats) -> float:
    """Of each class against the rest. scikit-learn's own needs probabilities, which SVMs lack."""
    return roc_auc_score(np.eye(scores.shape[1])[labels], scores)


def needs_only_answers(scorer: Any) -> bool:
    """True of named scores and those from ``make_scorer``. Other functions may look at the bags."""
    return isinstance(scorer, type(get_scorer("accuracy")))


class Scores(NamedTuple):
    """A row for each fold, and a column for each method. The standard error is of the second."""

    scores: pd.DataFrame
    variations: pd.DataFrame


@dataclass(frozen=True)
class Record:
    """Each method's outcome on each of the ``folds``, whose repeats and numbers are ``index``."""

    outcomes: dict[str, list[Outcome]]
    folds: list[Fold]
    index: pd.MultiIndex
    classes: list[Any]

    def scores(self, name: str, scorer: Any) -> Scores:
        if not needs_only_answers(scorer):
            own = {m: [o.own_scores[name] for o in found] for m, found in self.outcomes.items()}
            return Scores(*[pd.DataFrame(own, self.index)] * 2)
        are_whole = all(len(set(fold.test_labels)) == len(self.classes) for fold in self.folds)
        by_fold = are_whole or repr(scorer) == repr(get_scorer("accuracy"))
        repeats = self.index.to_frame(index=False).groupby("repeat").indices.values()

        def score(found: list[Outcome], repeat: Indices) -> tuple[Floats, Floats]:
            labels = [self.folds[at].test_labels for at in repeat]
            return _score_repeat(scorer, [found[at].answers for at in repeat], labels, by_fold)

        columns = [np.hstack([score(own, r) for r in repeats]) for own in self.outcomes.values()]
        tables = np.stack(columns, axis=2)
        return Scores(*(pd.DataFrame(table, self.index, list(self.outcomes)) for table in tables))

    def predictions(self, groups: NDArray[Any] | None) -> pd.DataFrame:
        classes, bags = np.array(self.classes), np.concatenate([fold.test for fold in self.folds])
        tested = self.index.repeat([len(fold.test) for fold in self.folds]).to_frame(index=False)
        tested["bag"] = bags
        if groups is not None:
            tested["group"] = groups[bags]
        tested["label"] = classes[np.concatenate([fold.test_labels for fold in self.folds])]
        tables = []
        for method, found in self.outcomes.items():
            said = Answers.joined([outcome.answers for outcome in found])
            scored_class = 1 if len(classes) == 2 else said.predictions
            table = tested.assign(
                prediction=classes[said.predictions],
                score=said.scores[np.arange(len(bags)), scored_class],
            )
            table.insert(0, "method", [method] * len(bags))
            tables.append(table.sort_values(["repeat", "bag"]))
        return pd.concat(tables, ignore_index=True)


def _score_repeat(
    scorer: Any, answers: list[Answers], labels: list[Indices], by_fold: bool
) -> tuple[Floats, Floats]:
    """For each fold of one repeat: its score, and a value that varies as much as its score does.

    Unless ``by_fold``, all get the score of the folds together. The second values are then the
    jackknife's: they show how that score moves when each fold is left out.
    """
    together, truth = Answers.joined(answers), np.concatenate(labels)
    owners = np.repeat(np.arange(len(labels)), [len(own) for own in labels])

    def score(chosen: Any) -> float:
        if not by_fold and len(np.unique(truth[chosen])) < len(together.classes_):
            return np.nan
        return float(scorer(together, np.flatnonzero(chosen), truth[chosen]))

    if by_fold:
        scores = np.array([score(owners == fold) for fold in range(len(labels))])
        return scores, scores
    whole = score(owners >= 0)
    without = np.array([score(owners != fold) for fold in range(len(labels))])
    return np.full(len(labels), whole), whole + (len(labels) - 1) * (without.mean() - without)
