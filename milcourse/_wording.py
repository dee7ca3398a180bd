"""Phrases that messages share."""

from collections.abc import Sequence


def counted(n: int, noun: str) -> str:
    """A number with its noun, such as "1 bag" or "2 bags"."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def listed(items: Sequence[object], most: int = 12) -> str:
    """Items for a message, with the middle of a long list left out."""
    shown = items if len(items) <= most else [*items[: most - 3], "...", *items[-3:]]
    return ", ".join(map(str, shown))
