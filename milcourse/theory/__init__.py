"""What can be said about k-NN without running it: in the limit, and on average."""

from milcourse.theory.bounds import cover_hart_bounds
from milcourse.theory.finite_space import finite_space_accuracy
from milcourse.theory.m_of_n import expected_accuracy

__all__ = ["cover_hart_bounds", "expected_accuracy", "finite_space_accuracy"]
