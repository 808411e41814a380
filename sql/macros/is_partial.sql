-- Whether a score cannot be set beside a complete run's: it is on too few of the items, or it lacks a whole task.
create macro macros.is_partial(item_share, full_coverage, lacking_tasks) as
coalesce(item_share, 0) < full_coverage or len(lacking_tasks) > 0;
