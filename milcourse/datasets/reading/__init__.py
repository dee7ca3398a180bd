"""Reading bags from a user's files.

`tables` turns any table into a grid of cells, with the names that `header` finds. `columns` picks
from it the ids, labels and groups, which `labels` reads, in a table and in a `sheet` alike.
`grouping` makes bags of a table's rows. A `folder` has a file for each bag, which is read by
`bag_files` or by `pictures`. `leaks` checks the features as the files have them.
"""

from milcourse.datasets.reading.pictures import read_image_bags
from milcourse.datasets.reading.read import read_bags

__all__ = ["read_bags", "read_image_bags"]
