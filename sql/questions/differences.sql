-- B minus A on the items scored in both, for each pair of revisions in $runs_a and $runs_b, and each of $tasks.
-- $factor splits the rows by a factor of `derived.scene_levels`, or is NULL. $adjust asks for chance-adjusted
-- scores, $detect for the clusters needed to detect that difference, and $itemise for the items fixed and broken.
-- Without those, two runs that both have all of a cluster are compared by its totals, which a large board needs.
with pairs as (
    select
        unnest($runs_a) as run_a,
        unnest($runs_b) as run_b
),

-- A pooled composite's items are taken together. A weighted one's are taken task by task, and added up below.
parts as (
    select
        score_name,
        task,
        weight,
        case when weight is not null then task end as stratum
    from derived.task_parts
    where benchmark = $benchmark and list_contains($tasks, score_name)
),

scores as (
    select
        responses.run_id,
        responses.item_id,
        responses.task,
        responses.score
    from raw.responses
    where
        responses.run_id in (select unnest($runs_a || $runs_b))
        and responses.task in (select parts.task from parts)
        and responses.score is not null
),

scored as (
    select distinct
        item_id,
        task
    from scores
),

-- A slice is a row of the result, or a stratum of one. A cell is one of its clusters.
asked as (
    select
        scored.item_id,
        scored.task,
        parts.score_name,
        parts.weight,
        levels.level,
        levels.position,
        dense_rank() over (order by parts.score_name, parts.stratum, levels.level) as slice,
        dense_rank() over (order by parts.score_name, parts.stratum, levels.level, items.cluster_number) as cell
    from scored
    inner join parts on scored.task = parts.task
    inner join derived.items on scored.item_id = items.item_id
    left join derived.scene_levels as levels on scored.item_id = levels.item_id and levels.factor = $factor
),

cells as (
    select
        slice,
        cell,
        count(*) as size
    from asked
    group by all
),

totals as (
    select
        scores.run_id,
        asked.cell,
        count(*) as size,
        macros.score_sum(scores.score) as total
    from scores
    inner join asked on scores.item_id = asked.item_id and scores.task = asked.task
    group by all
),

own_cells as (
    select
        totals.*,
        cells.slice,
        totals.size = cells.size and not $itemise as is_whole
    from totals
    inner join cells on totals.cell = cells.cell
),

partial_cells as (
    select
        pairs.*,
        own_cells.cell
    from pairs
    inner join own_cells on pairs.run_a = own_cells.run_id and not own_cells.is_whole
    union
    select
        pairs.*,
        own_cells.cell
    from pairs
    inner join own_cells on pairs.run_b = own_cells.run_id and not own_cells.is_whole
),

-- Counted for any two runs before they are held against the pairs, or DuckDB would keep pairs × cells in memory.
kinds_of_whole as (
    select
        earlier.run_id as earlier_run,
        later.run_id as later_run,
        earlier.slice,
        earlier.size,
        earlier.total as earlier_total,
        later.total as later_total,
        count(*) as times
    from own_cells as earlier
    inner join own_cells as later on earlier.cell = later.cell and earlier.run_id < later.run_id
    where earlier.is_whole and later.is_whole
    group by all
),

partial_clusters as (
    select
        partial_cells.run_a,
        partial_cells.run_b,
        asked.slice,
        asked.cell,
        count(*) as size,
        macros.score_sum(a.score) as total_a,
        macros.score_sum(b.score) as total_b,
        count(*) filter (b.score > a.score and $itemise) as fixed,
        count(*) filter (b.score < a.score and $itemise) as broken
    from partial_cells
    inner join asked on partial_cells.cell = asked.cell
    inner join scores as a on partial_cells.run_a = a.run_id and asked.item_id = a.item_id and asked.task = a.task
    inner join scores as b on partial_cells.run_b = b.run_id and asked.item_id = b.item_id and asked.task = b.task
    group by all
),

clusters as (
    select
        pairs.run_a,
        pairs.run_b,
        whole.slice,
        whole.size,
        case when pairs.run_a < pairs.run_b then whole.earlier_total else whole.later_total end as total_a,
        case when pairs.run_a < pairs.run_b then whole.later_total else whole.earlier_total end as total_b,
        whole.times
    from kinds_of_whole as whole
    inner join pairs
        on whole.earlier_run = least(pairs.run_a, pairs.run_b) and whole.later_run = greatest(pairs.run_a, pairs.run_b)
    union all by name
    select
        * exclude (cell),
        1 as times
    from partial_clusters
),

kinds_of_cluster as (
    select
        * exclude (times, fixed, broken),
        sum(times)::bigint as times,
        sum(fixed) as fixed,
        sum(broken) as broken
    from clusters
    group by all
),

chances as (
    select
        run_id,
        case when $adjust then chance end as chance
    from core.run_history
),

adjusted as (
    select
        kinds.*,
        of_a.chance as chance_a,
        of_b.chance as chance_b,
        (total_b - size * coalesce(chance_b, 0)) / (1 - coalesce(chance_b, 0))
        - (total_a - size * coalesce(chance_a, 0)) / (1 - coalesce(chance_a, 0)) as gain
    from kinds_of_cluster as kinds
    inner join chances as of_a on kinds.run_a = of_a.run_id
    inner join chances as of_b on kinds.run_b = of_b.run_id
),

sliced as (
    select
        * exclude (size, total_a, total_b, times, fixed, broken, gain),
        sum(times * size)::bigint as n,
        sum(times)::bigint as n_clusters,
        macros.stable_sum(times * total_a) / sum(times * size) as raw_accuracy_a,
        macros.stable_sum(times * total_b) / sum(times * size) as raw_accuracy_b,
        macros.stable_sum(times * gain) / sum(times * size) as difference,
        macros.clustered_se(size, gain, times) as se,
        coalesce(sum(times) filter (abs(gain) > 1e-9), 0)::bigint as n_differing_clusters,
        sum(fixed)::bigint as fixed,
        sum(broken)::bigint as broken
    from adjusted
    group by all
),

slices as (
    select distinct
        slice,
        score_name as task,
        weight,
        level,
        position
    from asked
),

strata as (
    select * exclude (slice)
    from sliced
    inner join slices using (slice)
),

estimates as (
    select
        * exclude (weight),
        n_clusters as n_free
    from strata
    where weight is null
    union all by name
    select
        run_a,
        run_b,
        task,
        level,
        position,
        sum(n)::bigint as n,
        sum(n_clusters)::bigint as n_clusters,
        (sum(n_clusters - 1) + 1)::bigint as n_free,
        macros.stable_sum(weight * raw_accuracy_a) as raw_accuracy_a,
        macros.stable_sum(weight * raw_accuracy_b) as raw_accuracy_b,
        macros.stable_sum(weight * difference) as difference,
        macros.stratified_se(weight, se, n_clusters, 1) as se,
        sum(n_differing_clusters)::bigint as n_differing_clusters,
        sum(fixed)::bigint as fixed,
        sum(broken)::bigint as broken
    from strata
    where weight is not null
    group by run_a, run_b, task, level, position
)

select
    estimates.* exclude (position, chance_a, chance_b),
    macros.chance_adjust(raw_accuracy_a, chance_a) as accuracy_a,
    macros.chance_adjust(raw_accuracy_b, chance_b) as accuracy_b,
    difference - critical.t * se as ci_low,
    difference + critical.t * se as ci_high,
    macros.detectable(se) as detectable,
    ceil(estimates.n_clusters * pow(detectable / $detect, 2))::bigint as clusters_needed
from estimates
left join stats.critical_values as critical on estimates.n_free = critical.n_clusters
order by estimates.run_a, estimates.run_b, list_position($tasks, estimates.task), estimates.position, estimates.level
