"""The figures: one style, and one module per kind of chart. Each is drawn from the rows of its CSV alone."""
