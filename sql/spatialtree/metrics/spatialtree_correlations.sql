-- The correlation between each two of SpatialTree's abilities, across runs. A run with no item of one is left out.
-- key: ability_a, ability_b
with abilities as (
    select
        run_id,
        task,
        -- Measured from the smallest, so that a constant ability has a variance of exactly 0.
        accuracy - min(accuracy) over (partition by task) as score
    from metrics.accuracy as means
    semi join core.runs on means.run_id = runs.run_id and runs.benchmark = 'spatialtree'
    where n > 0 and is_composite and task in (
        select nodes.score_id from derived.spatialtree_nodes as nodes
        where nodes.kind = 'ability'
    )
)

select
    a.task as ability_a,
    b.task as ability_b,
    count(*) as n,
    macros.safe_corr(
        count(*),
        count(*) * macros.stable_sum(a.score * a.score) - pow(macros.stable_sum(a.score), 2),
        count(*) * macros.stable_sum(b.score * b.score) - pow(macros.stable_sum(b.score), 2),
        count(*) * macros.stable_sum(a.score * b.score) - macros.stable_sum(a.score) * macros.stable_sum(b.score)
    ) as r
from abilities as a
inner join abilities as b on a.run_id = b.run_id and a.task < b.task
group by a.task, b.task
