"""Lesson 07's figures of how the methods work."""

import numpy as np
from matplotlib.axes import Axes

from milcourse import MILD, log_diverse_density
from milcourse.bags import Floats, Indices
from milcourse.plots.bags import draw_digit_bags
from milcourse.plots.marks import labeled_points, note, points, rings
from milcourse.plots.picture import Picture
from milcourse.plots.style import BLUE, CLASSES, GRAY, GREEN, INK, NEGATIVE, ORANGE, POSITIVE

_BAGS = np.array([[1, 5], [6, 9], [1, 8], [2, 9]])[:, :, None]
_Y = np.array([1, 1, 0, 0])
_NAMES = [f"$B_{at}^{'+' if label else '-'}$" for at, label in enumerate(_Y)]


def puzzle_figure() -> Picture:
    """The probabilities that two theories give to ten recorded labels."""
    theories = {
        "Theory A": [0.95] * 6 + [0.001] + [0.95] * 3,
        "Theory B": [0.6, 0.4, 0.6, 0.6, 0.4, 0.4, 0.6, 0.6, 0.4, 0.6],
    }
    facts = [
        f"{name} gets {np.sum(np.array(p) > 0.5)} right, with product {np.prod(p):.4f}"
        for name, p in theories.items()
    ]
    picture = Picture("; ".join(facts), height=2.4)
    panels = picture.panels(2, sharey=True)
    for ax, (name, chances) in zip(panels, theories.items(), strict=True):
        labels = [f"{chance:g}".lstrip("0") for chance in chances]  # with the 0, they touch
        ax.bar_label(ax.bar(range(10), chances, color=BLUE), labels, fontsize=9, padding=1)
        ax.axhline(0.5, color=INK, linestyle="--", linewidth=0.8, zorder=0)
        ax.set(xlabel="molecule", xticks=range(10), ylim=(0, 1.08), yticks=[0, 0.5, 1], title=name)
    panels[0].set_ylabel("probability given to\nthe recorded label")
    return picture


def _draw_tiny_bags(ax: Axes) -> None:
    for row, (bag, label) in enumerate(zip(_BAGS, _Y, strict=True)):
        ax.plot(bag[:, 0], [row, row], color=CLASSES[label]["color"], alpha=0.15, linewidth=9)
        points(ax, np.column_stack([bag, [row, row]]), CLASSES[label], 9)
    ax.set(xlim=(0, 10), xticks=range(11), ylim=(3.6, -0.6))
    ax.set_yticks(range(len(_BAGS)), _NAMES, fontsize=11)


def bag_level_figure() -> Picture:
    """Four bags on a line, and the same bags by their distances to the two prototypes."""
    model = MILD("bag", threshold=0).fit(_BAGS, _Y)
    places, features = model.prototypes_[:, 0], model.bag_features(_BAGS)
    picture = Picture(f"prototypes {places.tolist()}, features {features.tolist()}", height=2.9)
    line, mapped = picture.panels(2, width_ratios=[3, 2])
    _draw_tiny_bags(line)
    rings(line, np.column_stack([places, model.prototype_bags_]), GREEN, 17)
    line.vlines(places, -0.6, 3.6, color=GREEN, linestyle=":", zorder=0)
    line.set_xlabel("position on a line")
    labeled_points(mapped, features, _Y, 10)
    for name, row in zip(_NAMES, features, strict=True):
        note(mapped, row, name, (16, 0), parse_math=True, fontsize=11)
    mapped.set(xlim=(-0.5, 4), ylim=(-0.5, 3.5), xticks=range(4), yticks=range(4), aspect="equal")
    mapped.set(xlabel=f"d({places[0]:g}, B)", ylabel=f"d({places[1]:g}, B)")
    prototype = {"color": GREEN, "marker": "o", "fillstyle": "none", "markersize": 11}
    picture.add_legend({"positive bag": POSITIVE, "negative bag": NEGATIVE, "prototype": prototype})
    return picture


def instance_level_figure() -> Picture:
    """The instance-level training set of the same four bags, as a shaded table."""
    model = MILD(threshold=0).fit(_BAGS, _Y)
    examples = np.vstack([model.prototypes_, *_BAGS[_Y == 0]])
    (features,) = model.instance_features([examples])
    picture = Picture(f"instances {examples[:, 0].tolist()} become {features.tolist()}", height=2.7)
    ax, n_positive = picture.panel(), len(model.prototypes_)
    ax.imshow(features, cmap="Greens_r", vmin=-2.5, vmax=4, aspect="auto")
    for (row, column), distance in np.ndenumerate(features):
        note(ax, (column, row), f"{distance:g}", fontsize=11)
    ax.axhline(n_positive - 0.5, color=INK)
    ax.set_xticks(range(len(_BAGS)), _NAMES, fontsize=11)
    kinds = ["positive" if row < n_positive else "negative" for row in range(len(examples))]
    names = [f"{kind} example, at {x:g}" for kind, (x,) in zip(kinds, examples, strict=True)]
    ax.set_yticks(range(len(examples)), names, fontsize=10)
    for row, tick in enumerate(ax.get_yticklabels()):
        tick.set_color(ORANGE if row < n_positive else BLUE)
    ax.set_xlabel("distance to each training bag")
    return picture


def witnesses_figure(bags: list[Floats], y: Indices, called: Indices, rows: Indices) -> Picture:
    """The first eight digit bags, with the predicted witness framed in those called positive."""
    framed = [int(row) if label else None for row, label in zip(rows[:8], called, strict=False)]
    picture = Picture(f"eight new bags, framed at rows {framed}", height=2.4)
    for ax, half in zip(picture.panels(2), (slice(4), slice(4, 8)), strict=True):
        draw_digit_bags(ax, bags[half], y[half], framed[half])
    return picture


def density_figure() -> Picture:
    """Each tiny bag's factor of the diverse density, and their product, with σ = 1."""
    t = np.linspace(0, 10, 201)
    factors = [
        np.exp(log_diverse_density(t[:, None], [bag], [label]))
        for bag, label in zip(_BAGS, _Y, strict=True)
    ]
    density = np.exp(log_diverse_density(t[:, None], _BAGS, _Y))
    picture = Picture(f"the peak is {density.max():.2f}, at {t[density.argmax()]:.1f}", height=3.3)
    *panels, product = picture.panels(1, 5, sharex=True, height_ratios=[1, 1, 1, 1, 1.6])
    for ax, factor, bag, label, name in zip(panels, factors, _BAGS, _Y, _NAMES, strict=True):
        ax.fill_between(t, factor, color=CLASSES[label]["color"], alpha=0.25)
        points(ax, np.column_stack([bag, [0, 0]]), CLASSES[label], 9, clip_on=False)
        ax.set_ylabel(name, rotation=0, fontsize=11, ha="right", va="center")
    product.fill_between(t, density, color=GRAY)
    product.set(xlabel="t", xlim=(0, 10), xticks=range(11))
    product.set_ylabel("DD(t)", rotation=0, ha="right", va="center")
    for ax in picture.axes:
        ax.set(ylim=(0, 1.05), yticks=[0, 1])
    panels[0].set_title("The probability of each bag's label, and their product")
    return picture
