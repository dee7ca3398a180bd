"""Phrases that messages share."""


def counted(n: int, noun: str) -> str:
    """A number with its noun, such as "1 bag" or "2 bags"."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"
