-- What each pair of arms in $runs_a and $runs_b has in common: for each task or composite, the units scored in both
-- and in only one. The row with a NULL task counts their items.
-- Each of $runs is a seed of the arm at the same place in $arms, and an arm has what all its seeds have.
-- key: run_a, run_b, task
with held as (
    select
        run_id,
        item_id,
        stratum,
        task as part,
        score_id as task
    from derived.measure_units
    where run_id in $runs and is_accuracy = ($measure = 'accuracy') and measure = $measure and k = $k
    union all by name
    select
        run_id,
        item_id
    from raw.run_items
    where run_id in $runs
),

units as (
    select
        task,
        list_sort(list(run_id)) as holders
    from held
    group by item_id, stratum, part, task
),

-- Most units are held by the same runs, so a pair has few of these to go through.
patterns as (
    select
        task,
        holders,
        count(*) as n
    from units
    group by all
),

arms as (
    select
        arm_id,
        list(run_id) as seeds
    from macros.arm_members($arms, $runs)
    group by all
),

holdings as (
    select
        arms.arm_id,
        patterns.task,
        patterns.n,
        dense_rank() over (order by patterns.task, patterns.holders) as pattern,
        list_has_all(patterns.holders, arms.seeds) as has_unit,
        list_has_any(patterns.holders, arms.seeds) as is_in_some_seed
    from arms
    cross join patterns
),

pairs as (
    select
        unnest($runs_a) as run_a,
        unnest($runs_b) as run_b
)

select
    pairs.run_a,
    pairs.run_b,
    a.task,
    sum(a.n * (a.has_unit and b.has_unit)::integer)::bigint as n_shared,
    sum(a.n * (a.has_unit and not b.has_unit)::integer)::bigint as n_only_a,
    sum(a.n * (b.has_unit and not a.has_unit)::integer)::bigint as n_only_b
from pairs
inner join holdings as a on pairs.run_a = a.arm_id
inner join holdings as b on pairs.run_b = b.arm_id and a.pattern = b.pattern
where a.is_in_some_seed or b.is_in_some_seed
group by all
