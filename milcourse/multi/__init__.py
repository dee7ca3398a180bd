"""Multiple-instance estimators: they learn from labelled bags."""
