"""Instance-based and multiple-instance learning, in the style of scikit-learn."""

from milcourse import datasets
from milcourse.distances import bag_distances, hausdorff, instance_bag_distances
from milcourse.multi.bayesian_knn import BayesianKNN
from milcourse.multi.citation_knn import CitationKNN
from milcourse.multi.knn import BagKNN
from milcourse.multi.scaler import BagScaler

__all__ = [
    "BagKNN",
    "BagScaler",
    "BayesianKNN",
    "CitationKNN",
    "bag_distances",
    "datasets",
    "hausdorff",
    "instance_bag_distances",
]
