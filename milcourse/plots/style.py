"""The course's colours and shapes. Colours are Okabe and Ito's, and never the only cue."""

from typing import Any

ORANGE = "#D55E00"
BLUE = "#0072B2"
GREEN = "#009E73"
PURPLE = "#AA4499"
YELLOW = "#E69F00"
SKY = "#56B4E9"
INK = "#222222"
GRAY = "#777777"
PALE = "#DDDDDD"
PALE_ORANGE = "#F9DCC4"
PALE_BLUE = "#D2E6F3"

# Keyword arguments for Axes.plot and Axes.scatter.
POSITIVE: dict[str, Any] = {"color": ORANGE, "marker": "^"}
NEGATIVE: dict[str, Any] = {"color": BLUE, "marker": "o"}
QUERY: dict[str, Any] = {"color": INK, "marker": "*"}
FIRST: dict[str, Any] = {"color": GREEN, "marker": "s"}
SECOND: dict[str, Any] = {"color": PURPLE, "marker": "D"}
THIRD: dict[str, Any] = {"color": YELLOW, "marker": "P"}
DECOY: dict[str, Any] = {"color": PURPLE, "marker": "X"}
# A line to read others against, such as a baseline.
DASHED: dict[str, Any] = {"color": INK, "linestyle": "--", "linewidth": 1.2}
# Marks an error, or someone else's figure.
CROSS: dict[str, Any] = {"color": INK, "marker": "x", "markeredgecolor": INK}

# Indexed by class, so that 0 is negative and 1 is positive.
CLASSES = (NEGATIVE, POSITIVE, FIRST, SECOND, THIRD)


def stroke(color: str, dashes: str = "-") -> dict[str, Any]:
    return {"color": color, "linestyle": dashes}
