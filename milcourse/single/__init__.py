"""Single-instance estimators: they learn from labelled rows."""
