"""Sheets of items: one HTML file with each item's picture, its truth, and the runs' answers and replies."""

DEFAULT_LIMIT = 200
