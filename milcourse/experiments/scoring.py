"""From a comparison's answers to its scores, and to its table of predictions."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.metrics import get_scorer

from milcourse.bags import Floats, Indices
from milcourse.experiments.answers import Answers
from milcourse.experiments.folds import Fold
from milcourse.experiments.running import Outcome
from milcourse.experiments.targets import Target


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
    target: Target

    def scores(self, name: str, scorer: Any) -> Scores:
        if name in next(iter(self.outcomes.values()))[0].own_scores:
            own = {m: [o.own_scores[name] for o in found] for m, found in self.outcomes.items()}
            return Scores(*[pd.DataFrame(own, self.index)] * 2)
        are_whole = all(
            len(set(fold.test_labels)) == len(self.target.classes) for fold in self.folds
        )
        by_fold = are_whole or repr(scorer) == repr(get_scorer("accuracy"))
        repeats = self.index.to_frame(index=False).groupby("repeat").indices.values()

        def score(found: list[Outcome], repeat: Indices) -> tuple[Floats, Floats]:
            labels = [self.folds[at].test_labels for at in repeat]
            return _score_repeat(scorer, [found[at].answers for at in repeat], labels, by_fold)

        columns = [np.hstack([score(own, r) for r in repeats]) for own in self.outcomes.values()]
        tables = np.stack(columns, axis=2)
        return Scores(*(pd.DataFrame(table, self.index, list(self.outcomes)) for table in tables))

    def predictions(self, groups: NDArray[Any] | None) -> pd.DataFrame:
        bags = np.concatenate([fold.test for fold in self.folds])
        tested = self.index.repeat([len(fold.test) for fold in self.folds]).to_frame(index=False)
        tested["bag"] = bags
        if groups is not None:
            tested["group"] = groups[bags]
        tables = []
        for method, found in self.outcomes.items():
            said = Answers.joined([outcome.answers for outcome in found])
            table = tested.join(pd.DataFrame(self.target.columns(self.target.y[bags], said)))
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
