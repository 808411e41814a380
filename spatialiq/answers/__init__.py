"""The questions that a researcher asks of a run. SQL gives the numbers; these modules add tests and words."""
