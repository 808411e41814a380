-- The score of each arm on each of $tasks, by $measure at $k, and chance-adjusted if $adjust.
-- Each of $runs is a seed of the arm at the same place in $arms. An interval that needs Student's t is left for Python,
-- since its degrees of freedom need not be whole.
-- key: run_id, task
with members as (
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

units as (  -- noqa: ST03
    select * from macros.arm_units('seed_units')
),

facts as (
    select
        members.arm_id as run_id,
        own.task as score_id,
        members.n_seeds,
        case when $adjust then coalesce(macros.unit_mean(own.chance), 0) else 0 end as guessed,
        bool_and(own.is_binary) as is_binary,
        min(own.lowest) as lowest
    from members
    inner join stats.accuracy_intervals as own on members.run_id = own.run_id
    where own.task in $tasks
    group by members.arm_id, own.task, members.n_seeds
)

select
    run_id,
    score_id as task,
    arms.n,
    arms.n_clusters,
    macros.chance_adjust(arms.mean, facts.guessed) as accuracy,
    arms.mean as raw_accuracy,
    arms.se / (1 - facts.guessed) as se,
    arms.se_items / (1 - facts.guessed) as se_items,
    arms.seed_sd / (1 - facts.guessed) as seed_sd,
    arms.df,
    macros.chance_adjust(facts.lowest, facts.guessed) as lowest,
    case
        when facts.is_binary and (facts.n_seeds = 1 or arms.se is null) and critical.t is not null
            then list_transform(
                [-critical.t, critical.t],
                lambda t: macros.chance_adjust(
                    macros.score_bound(true, arms.mean, arms.se, arms.n, arms.n_clusters, t), facts.guessed
                )
            )
    end as wilson_interval
from macros.arm_estimates('units') as arms
inner join facts using (run_id, score_id)
left join stats.critical_values as critical on arms.df = critical.df
