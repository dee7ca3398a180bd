"""Reading bags from a user's file.

Each format's module turns a file into `Rows`, one per instance. `grouping` makes bags of those.
"""

from milcourse.datasets.reading.read import read_bags

__all__ = ["read_bags"]
