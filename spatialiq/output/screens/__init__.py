"""Results laid out for a person, in 100 columns."""
