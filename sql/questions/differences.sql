-- B minus A on the items scored in both, for each pair of revisions in $runs_a and $runs_b, and each of $tasks.
-- $factor splits the rows by a factor of `derived.scene_levels`, or is NULL. $adjust asks for chance-adjusted
-- scores, and $detect for the clusters needed to detect that difference.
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
        responses.score,
        items.cluster_number,
        levels.level,
        levels.position
    from raw.responses
    inner join derived.items on responses.item_id = items.item_id
    left join derived.scene_levels as levels on responses.item_id = levels.item_id and levels.factor = $factor
    where
        responses.run_id in (select unnest($runs_a || $runs_b))
        and responses.task in (select parts.task from parts)
        and responses.score is not null
),

chances as (
    select
        run_id,
        case when $adjust then chance end as chance
    from core.run_history
),

clusters as (
    select
        pairs.run_a,
        pairs.run_b,
        parts.score_name as task,
        parts.stratum,
        parts.weight,
        a.level,
        a.position,
        a.cluster_number,
        count(*) as size,
        macros.score_sum(a.score) as total_a,
        macros.score_sum(b.score) as total_b,
        count(*) filter (b.score > a.score) as fixed,
        count(*) filter (b.score < a.score) as broken
    from pairs
    inner join scores as a on pairs.run_a = a.run_id
    inner join scores as b on pairs.run_b = b.run_id and a.item_id = b.item_id and a.task = b.task
    inner join parts on a.task = parts.task
    group by all
),

adjusted as (
    select
        clusters.*,
        of_a.chance as chance_a,
        of_b.chance as chance_b,
        (total_b - size * coalesce(chance_b, 0)) / (1 - coalesce(chance_b, 0))
        - (total_a - size * coalesce(chance_a, 0)) / (1 - coalesce(chance_a, 0)) as gain
    from clusters
    inner join chances as of_a on clusters.run_a = of_a.run_id
    inner join chances as of_b on clusters.run_b = of_b.run_id
),

strata as (
    select
        * exclude (cluster_number, size, total_a, total_b, fixed, broken, gain),
        sum(size)::bigint as n,
        count(*) as n_clusters,
        macros.stable_sum(total_a) / sum(size) as raw_accuracy_a,
        macros.stable_sum(total_b) / sum(size) as raw_accuracy_b,
        macros.stable_sum(gain) / sum(size) as difference,
        macros.clustered_se(size, gain) as se,
        count(*) filter (abs(gain) > 1e-9) as n_differing_clusters,
        sum(fixed)::bigint as fixed,
        sum(broken)::bigint as broken
    from adjusted
    group by all
),

estimates as (
    select
        * exclude (stratum, weight),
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
