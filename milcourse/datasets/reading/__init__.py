"""Reading bags from a user's files.

`tables` turns any table into a grid of cells, with the names that `header` finds. `columns` picks
the ids, labels and features from it, `grouping` makes bags of them, and `leaks` checks those.
A `folder` has a file for each bag, which is read by `bag_files` or by `pictures`.
"""

from milcourse.datasets.reading.pictures import read_image_bags
from milcourse.datasets.reading.read import read_bags

__all__ = ["read_bags", "read_image_bags"]
