-- Whether a run has too few of the items for its score to be compared with a complete run's.
create macro macros.is_partial(coverage) as coalesce(coverage < 0.95, false);
