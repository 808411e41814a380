-- B minus A on the units scored in both, for each pair of arms in $runs_a and $runs_b, and each of $tasks.
-- Each of $runs is a seed of the arm at the same place in $arms. A run by itself is an arm of one seed.
-- The difference is the mean gain per unit, estimated just as an accuracy is: see `macros/strata.sql` and onwards.
-- $factor splits the rows by an attribute's levels, or by its exact values if $exact. Scores are by $measure at $k,
-- and chance-adjusted if $adjust. $detect asks for the number of clusters needed to detect that difference.
-- key: run_a, run_b, task, level
with pairs as (
    select
        unnest($runs_a) as run_a,
        unnest($runs_b) as run_b
),

members as (
    select * from macros.arm_members($arms, $runs)
),

seed_units as not materialized (  -- noqa: ST03
    select
        units.*,
        members.arm_id,
        members.n_seeds
    from derived.measure_units as units
    inner join members on units.run_id = members.run_id
    where
        units.run_id in $runs and units.score_id in $tasks
        and units.is_accuracy = ($measure = 'accuracy') and units.measure = $measure and units.k = $k
),

facts as (
    select
        members.arm_id as run_id,
        own.task as score_id,
        case when $adjust then macros.unit_mean(own.chance) end as chance,
        min(own.lowest) as lowest
    from members
    inner join stats.accuracy_intervals as own on members.run_id = own.run_id
    where own.task in $tasks
    group by members.arm_id, own.task
),

units as materialized (
    select * from macros.arm_units('seed_units') as units
    inner join facts using (run_id, score_id)
),

levels as (
    select
        item_id,
        case when $exact then value else level end as level,
        case when $exact then number else position end as position
    from derived.item_levels
    where factor = $factor
),

-- This comes first, or DuckDB would match every run with every other before it looks at the pairs.
units_a as materialized (
    select
        units.*,
        pairs.run_b
    from pairs
    inner join units on pairs.run_a = units.run_id
),

paired as not materialized (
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
        a.score as score_a,
        b.score as score_b,
        a.seed_scores as seed_scores_a,
        b.seed_scores as seed_scores_b
    from units_a as a
    inner join units as b
        on
            a.run_b = b.run_id
            and a.score_id = b.score_id
            and a.stratum = b.stratum
            and a.item_id = b.item_id
            and a.task = b.task
    left join levels on b.item_id = levels.item_id
),

clusters as (
    select
        * exclude (score_a, score_b, seed_scores_a, seed_scores_b),
        count(*) as size,
        macros.arm_sum(score_a, seed_scores_a) as total_a,
        macros.arm_sum(score_b, seed_scores_b) as total_b,
        countif(score_b > score_a + 1e-12) as fixed,
        countif(score_b < score_a - 1e-12) as broken
    from paired
    group by all
),

sides as (  -- noqa: ST03
    select
        *,
        unnest(['a', 'b']) as side,
        unnest([score_a, score_b]) as score,
        unnest([seed_scores_a, seed_scores_b]) as seed_scores,
        unnest([chance_a, chance_b]) as guessed
    from paired
    -- Each run is an arm of its own unless some arm has several seeds.
    where $arms != $runs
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
    a.mean as raw_accuracy_a,
    b.mean as raw_accuracy_b,
    macros.chance_adjust(a.mean, counts.chance_a) as accuracy_a,
    macros.chance_adjust(b.mean, counts.chance_b) as accuracy_b,
    gain.mean as difference,
    gain.se as se_items,
    macros.arm_se(gain.se, gain.df, seeds) as se,
    macros.arm_df(macros.arm_se(gain.se, gain.df, seeds), gain.se, gain.df, seeds) as df,
    counts.lowest,
    counts.highest,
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
left join macros.seed_variances('sides') as seeds using (run_id, score_id, subject)
order by gain.subject.run_a, run_b, list_position($tasks, score_id), gain.subject.position, gain.subject.level
