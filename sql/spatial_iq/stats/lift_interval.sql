-- The bootstrap interval of the within-scene lift. Scenes with the same counts are interchangeable, so
-- each distinct set of counts is listed once, with its number of scenes.
-- key: edge
-- stored: per group
-- method: lift_interval
with scene_histogram as (
    select
        run_group,
        edge,
        [n, n_met, n_dependent, n_both] as counts,
        count(*) as n_scenes
    from metrics.edge_scenes
    where subset = 'all' and varies
    group by all
)

select
    run_group,
    edge,
    list(counts order by counts) as counts,
    list(n_scenes order by counts) as n_scenes
from scene_histogram
group by all
