"""Coding exercises. `exercise` is the data, `judging` gives the verdict, and `check` shows it."""
