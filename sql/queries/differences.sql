-- B minus A on the units scored in both, for each pair of revisions in $runs_a and $runs_b, and each of $tasks.
-- The difference is the mean gain per unit, estimated just as an accuracy is: see `macros/strata.sql` and onwards.
-- $factor splits the rows by an attribute's levels, or by its exact values if $exact. $adjust asks for
-- chance-adjusted scores, and $detect for the number of clusters needed to detect that difference.
-- key: run_a, run_b, task, level
with pairs as (
    select
        unnest($runs_a) as run_a,
        unnest($runs_b) as run_b
),

units as (
    select
        units.*,
        case when $adjust then scores.chance end as chance,
        scores.lowest
    from derived.score_units as units
    inner join stats.accuracy_intervals as scores on units.run_id = scores.run_id and units.score_id = scores.task
    where units.run_id in $runs and units.score_id in $tasks
),

levels as (
    select
        item_id,
        case when $exact then value else level end as level,
        case when $exact then number else position end as position
    from derived.item_levels
    where factor = $factor
),

clusters as (
    select
        b.run_id,
        b.score_id,
        { 'run_a': a.run_id, 'level': levels.level, 'position': levels.position } as subject,
        b.term,
        b.stratum,
        b.weight,
        b.is_stratified,
        b.is_stratified and $factor is null as is_zero_filled,
        b.cluster_number,
        a.chance as chance_a,
        b.chance as chance_b,
        a.lowest as lowest_a,
        b.lowest as lowest_b,
        count(*) as size,
        macros.score_sum(a.score) as total_a,
        macros.score_sum(b.score) as total_b,
        countif(b.score > a.score) as fixed,
        countif(b.score < a.score) as broken
    from pairs
    inner join units as a on pairs.run_a = a.run_id
    inner join units as b
        on
            pairs.run_b = b.run_id
            and a.score_id = b.score_id
            and a.stratum = b.stratum
            and a.item_id = b.item_id
            and a.task = b.task
    left join levels on b.item_id = levels.item_id
    group by all
),

gains as (
    select
        *,
        (total_b - size * coalesce(chance_b, 0)) / (1 - coalesce(chance_b, 0))
        - (total_a - size * coalesce(chance_a, 0)) / (1 - coalesce(chance_a, 0)) as total
    from clusters
),

scores_a as (  -- noqa: ST03
    select
        *,
        total_a as total
    from clusters
),

scores_b as (  -- noqa: ST03
    select
        *,
        total_b as total
    from clusters
),

counts as (
    select
        run_id,
        score_id,
        subject,
        chance_a,
        chance_b,
        macros.chance_adjust(lowest_b, chance_b) - 1 as lowest,
        1 - macros.chance_adjust(lowest_a, chance_a) as highest,
        sum(fixed)::bigint as fixed,
        sum(broken)::bigint as broken,
        count(distinct cluster_number) filter (abs(total) > 1e-9) as n_differing_clusters,
        min(sign(round(total, 9))) = max(sign(round(total, 9))) as is_unanimous
    from gains
    group by all
)

select
    gain.subject.run_a,
    run_id as run_b,
    score_id as task,
    gain.subject.level,
    gain.n,
    gain.n_clusters,
    gain.df,
    a.mean as raw_accuracy_a,
    b.mean as raw_accuracy_b,
    macros.chance_adjust(a.mean, counts.chance_a) as accuracy_a,
    macros.chance_adjust(b.mean, counts.chance_b) as accuracy_b,
    gain.mean as difference,
    gain.se,
    macros.within_range(gain.mean - critical.t * gain.se, gain.mean, counts.lowest, counts.highest) as ci_low,
    macros.within_range(gain.mean + critical.t * gain.se, gain.mean, counts.lowest, counts.highest) as ci_high,
    counts.fixed,
    counts.broken,
    counts.n_differing_clusters,
    counts.is_unanimous,
    macros.detectable(gain.se) as detectable,
    ceil(gain.n_clusters * pow(detectable / $detect, 2))::bigint as clusters_needed
-- A gain from -1 to 1 has a variance of at most 1.
from macros.estimates('gains', 1) as gain
inner join macros.means('scores_a') as a using (run_id, score_id, subject)
inner join macros.means('scores_b') as b using (run_id, score_id, subject)
inner join counts using (run_id, score_id, subject)
left join stats.critical_values as critical on gain.df = critical.df
order by gain.subject.run_a, run_b, list_position($tasks, score_id), gain.subject.position, gain.subject.level
