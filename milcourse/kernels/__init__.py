"""Numba kernels: validated float64 arrays in, arrays out."""
