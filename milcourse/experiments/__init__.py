"""The published experiments, rerun, and fair comparisons on your own bags."""

from milcourse.experiments.aha import AhaTable, aha_noise_study, aha_table
from milcourse.experiments.comparison import compare, label_noise_study
from milcourse.experiments.defaults import default_estimators
from milcourse.experiments.published import PUBLISHED_MUSK
from milcourse.experiments.scores import Comparison

__all__ = [
    "PUBLISHED_MUSK",
    "AhaTable",
    "Comparison",
    "aha_noise_study",
    "aha_table",
    "compare",
    "default_estimators",
    "label_noise_study",
]
