-- The score of each arm on each of $tasks, by $measure at $k, and chance-adjusted if $adjust.
-- Each of $runs is a seed of the arm at the same place in $arms. An interval that needs Student's t is left for Python,
-- since its degrees of freedom need not be whole.
-- key: run_id, task
with members as (
    select * from macros.arm_members($arms, $runs)
),

-- The accuracy of a whole step of a recipe is stored. That of only some of its seeds is not.
stored as (
    select
        arms.* exclude (arm_id, task, arm_df, t),  -- noqa: RF03
        arms.arm_id as run_id,
        arms.task as score_id,
        arms.arm_df as df
    from stats.arm_estimates as arms
    where
        $measure = 'accuracy' and arms.task in $tasks and arms.arm_id in (
            select members.arm_id from members
            inner join derived.recipe_runs using (run_id, arm_id, n_seeds)
            group by members.arm_id, members.n_seeds
            having count(*) = members.n_seeds
        )
),

other_members as (
    select members.* from members
    anti join stored on members.arm_id = stored.run_id
),

seed_units as not materialized (  -- noqa: ST03
    select
        units.*,
        members.arm_id,
        members.n_seeds
    from derived.measure_units as units
    inner join other_members as members on units.run_id = members.run_id
    where
        units.run_id in $runs and units.score_id in $tasks
        and units.is_accuracy = ($measure = 'accuracy') and units.measure = $measure and units.k = $k
),

units as (  -- noqa: ST03
    select * from macros.arm_units('seed_units')
),

arms as (
    select * from macros.arm_estimates('units')
    union all by name
    select * from stored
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
from arms
inner join facts using (run_id, score_id)
left join stats.critical_values as critical on arms.df = critical.df
