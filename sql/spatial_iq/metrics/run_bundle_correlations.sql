-- The correlation between a bundle's score and Object Counting within one run, over the scenes where that
-- score varies among the group's runs. A run with none of the bundle's tasks has no row.
-- Where it varies nowhere, `rotation` bundles use all scenes and `hierarchy` bundles none, as published.
-- key: run_id, bundle
-- stored: per group
with scenes as (
    select
        run_group,
        bundle,
        item_id,
        varies,
        count(*) filter (varies) over (partition by run_group, bundle) as n_varying
    from metrics.bundle_scenes
),

weighted as (
    select
        scores.*,
        scenes.n_varying,
        (
            scores.total_score is not null
            and (scenes.varies or (scenes.n_varying = 0 and scores.kind = 'rotation'))
        )::integer as weight
    from metrics.bundle_scores as scores
    inner join scenes
        on scores.run_group = scenes.run_group and scores.bundle = scenes.bundle and scores.item_id = scenes.item_id
)

select
    run_group,
    run_id,
    bundle,
    kind,
    n_varying,
    bit_count(bit_or(scored_tasks)) as n_tasks,
    sum(weight)::bigint as n,
    macros.weighted_corr(points, total_score, weight) as r
from weighted
group by all
