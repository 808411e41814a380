"""Pure, seeded functions: SQL's counts in, p-values and resampled bounds out."""

# Raise this whenever a function here changes its results: warehouses then recompute what they store.
VERSION = 2
