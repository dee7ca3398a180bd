"""The ``milcourse`` command."""
