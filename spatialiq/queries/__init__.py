"""The questions that a researcher asks. Files in `sql/queries/` give the numbers; these modules add tests and words."""
