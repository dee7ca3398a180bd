"""Charts of results."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes

from milcourse.plots.style import BLUE, INK


def draw_bars(
    ax: Axes,
    values: Mapping[str, float],
    *,
    xlabel: str = "accuracy (%)",
    baseline: float | None = None,
    colors: str | Sequence[str] = BLUE,
) -> None:
    """Percentages as named bars, with a dashed line for always guessing the larger class."""
    bars = ax.barh(list(values), list(values.values()), color=colors, height=0.6)
    ax.bar_label(bars, fmt="%.1f", padding=-28, color="white", fontweight="bold", fontsize=9)
    ax.set(xlim=(0, 100), xlabel=xlabel)
    ax.invert_yaxis()
    if baseline is not None:
        ax.axvline(baseline, color=INK, linestyle="--", linewidth=1.2)
