"""Each bag's maxima and sums, from a block of rows. NumPy's reduceat is slow on wide blocks."""

from milcourse.kernels.jit import kernel
from milcourse.kernels.tiles import Floats, Indices


@kernel
def gather(block: Floats, owners: Indices, highest: Floats, sums: Floats) -> None:
    """Take each row of ``block`` into its owner's row of ``highest`` and of ``sums``."""
    for row in range(len(block)):
        values, own_highest, own_sums = block[row], highest[owners[row]], sums[owners[row]]
        for column in range(len(values)):
            own_highest[column] = max(own_highest[column], values[column])
            own_sums[column] += values[column]
