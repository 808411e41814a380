"""Pure, seeded functions: SQL's counts in, p-values and resampled bounds out."""

# Raise this whenever a function here changes its results: warehouses then recompute what they store.
VERSION = 5

SIGNIFICANCE = 0.05
SEED = 0
LIFT_RESAMPLES = 1000
LIFT_SHUFFLES = 500
SLOPE_RESAMPLES = 2000
