"""What can be said about k-NN without running it."""

from milcourse.theory.bounds import cover_hart_bounds

__all__ = ["cover_hart_bounds"]
