"""Accuracies on Musk from the literature. None of them was measured with this library."""

from typing import NamedTuple


class Published(NamedTuple):
    """Accuracies in per cent. Only figures with the same ``protocol`` can be compared fairly."""

    method: str
    musk1: float
    musk2: float
    protocol: str
    source: str


_TUNED_ON_MUSK1 = "10 folds, tuned on Musk1's test results"
_BEST_LEFT_OUT = "leave-one-out, settings chosen on the test results"

PUBLISHED_MUSK = (
    Published("Iterated-discrim APR", 92.4, 89.2, _TUNED_ON_MUSK1, "Dietterich et al. 1997"),
    Published("Diverse Density", 88.9, 82.5, "mean of 20 runs", "Maron & Lozano-Pérez 1998"),
    Published("Bayesian-KNN", 90.2, 82.4, _BEST_LEFT_OUT, "Wang & Zucker 2000"),
    Published("Citation-KNN", 92.4, 86.3, _BEST_LEFT_OUT, "Wang & Zucker 2000"),
    Published("Citation-KNN, rerun", 90.3, 83.7, "10 × 10 folds", "Carbonneau et al. 2016"),
    Published("mi-SVM", 87.4, 83.6, "10 × 10 folds", "Andrews et al. 2002"),
    Published("MILES", 86.3, 87.7, "15 × 10 folds", "Chen et al. 2006"),
    Published("miGraph", 88.9, 90.3, "10 × 10 folds, tuned within training", "Zhou et al. 2009"),
)
