"""Drawing that lessons share: a `Picture`, and functions that take one of its Axes."""
