-- The slope of each edge's dependent task on its prerequisites with scene and run effects, resampling structures.
-- A scene's runs are bits, 64 to a word. Scenes and runs are numbered by name, so that the resamples do not depend
-- on the order of loading.
-- stored: per pool
-- method: clustered_slope
with totals as (
    select
        members.pool,
        counts.edge,
        count(*) as n_runs,
        sum(counts.n)::bigint as n,
        macros.lift(sum(counts.n), sum(counts.n_met), sum(counts.n_dependent), sum(counts.n_both)) as pooled_lift
    from derived.pool_runs as members
    inner join metrics.edge_counts as counts on members.run_id = counts.run_id
    where counts.n > 0
    group by all
),

members as (
    select
        *,
        (run_number // 64)::integer as word,
        1::ubigint << (run_number % 64)::ubigint as run_bit
    from derived.pool_runs
),

words as (
    select
        members.pool,
        edges.position,
        outcomes.item_id,
        members.word,
        bit_or(members.run_bit) as present,
        bit_or(members.run_bit * macros.has_all(outcomes.correct, edges.prerequisite_set)::ubigint) as x,
        bit_or(members.run_bit * macros.has_all(outcomes.correct, edges.dependent_set)::ubigint) as y
    from members
    inner join derived.outcomes on members.run_id = outcomes.run_id
    inner join derived.edges on macros.has_all(outcomes.scored, edges.prerequisite_set | edges.dependent_set)
    where edges.variant = 'prespecified_s8'
    group by all
),

panels as (
    select
        words.pool,
        words.position,
        count(distinct scenes.cluster_number) as n_clusters,
        list(scenes.cluster_number) as cluster,
        list(scenes.scene_number) as scene,
        list(words.word) as word,
        list(words.present) as present,
        list(words.x) as x,
        list(words.y) as y
    from words
    inner join derived.scenes on words.item_id = scenes.item_id
    group by all
)

select
    panels.pool,
    totals.edge,
    totals.n_runs,
    totals.n,
    panels.n_clusters,
    totals.pooled_lift,
    panels.* exclude (pool, position, n_clusters)
from panels
inner join derived.edges on panels.position = edges.position
inner join totals on panels.pool = totals.pool and edges.edge = totals.edge
