"""Instance-based and multiple-instance learning, in the style of scikit-learn."""

from milcourse import _migrations, datasets, experiments, theory
from milcourse.distances import bag_distances, hausdorff, instance_bag_distances
from milcourse.instance_scoring import instance_scores, witnesses
from milcourse.multi.attention import AttentionMIL
from milcourse.multi.bayesian_knn import BayesianKNN
from milcourse.multi.bump import (
    bag_probability,
    instance_probability,
    sigma_from_threshold,
    threshold_from_sigma,
)
from milcourse.multi.citation_knn import CitationKNN
from milcourse.multi.cotraining import MILDCoTraining
from milcourse.multi.diverse_density import DiverseDensity
from milcourse.multi.embedding import BagEmbedding
from milcourse.multi.ensemble import BagEnsemble
from milcourse.multi.forest import BagForest
from milcourse.multi.knn import BagKNN
from milcourse.multi.mild import MILD
from milcourse.multi.miles import MILES
from milcourse.multi.misvm import MISVM
from milcourse.multi.noisy_or import log_diverse_density
from milcourse.multi.pooler import BagPooler
from milcourse.multi.pooling import PooledClassifier
from milcourse.multi.scaler import BagScaler
from milcourse.multi.set_kernel import SetKernelSVM
from milcourse.sharing import shared_distances
from milcourse.single.ib import IB1, IB2, IB3, wilson_limits
from milcourse.single.locally_weighted import LocallyWeightedRegressor
from milcourse.single.voting import VotingSubclassifiers
from milcourse.sweep import precision_staircase, threshold_sweep

_migrations.install()

__all__ = [
    "IB1",
    "IB2",
    "IB3",
    "MILD",
    "MILES",
    "MISVM",
    "AttentionMIL",
    "BagEmbedding",
    "BagEnsemble",
    "BagForest",
    "BagKNN",
    "BagPooler",
    "BagScaler",
    "BayesianKNN",
    "CitationKNN",
    "DiverseDensity",
    "LocallyWeightedRegressor",
    "MILDCoTraining",
    "PooledClassifier",
    "SetKernelSVM",
    "VotingSubclassifiers",
    "bag_distances",
    "bag_probability",
    "datasets",
    "experiments",
    "hausdorff",
    "instance_bag_distances",
    "instance_probability",
    "instance_scores",
    "log_diverse_density",
    "precision_staircase",
    "shared_distances",
    "sigma_from_threshold",
    "theory",
    "threshold_from_sigma",
    "threshold_sweep",
    "wilson_limits",
    "witnesses",
]
