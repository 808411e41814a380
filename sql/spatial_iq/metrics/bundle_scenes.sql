-- One row per bundle and scene: sums over the text group's runs that have both a bundle score (x) and a total (y).
-- `varies` says whether the bundle score differs among the group's runs, with or without a total.
-- key: bundle, item_id
-- stored: per group
select
    run_group,
    bundle,
    item_id,
    min(points) != max(points) as varies,
    count(total_score) as n,
    sum(points) filter (total_score is not null) as x,
    sum(points * points) filter (total_score is not null) as xx,
    sum(total_score) as y,
    sum(points * total_score) as xy
from metrics.bundle_scores
group by all
