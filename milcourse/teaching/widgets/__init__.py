"""Widgets, and the challenges that are won in them."""
