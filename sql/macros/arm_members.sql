-- The seeds of some arms, from two lists of one length: each of `runs` is a seed of the arm at its place in `arms`.
-- key: run_id
create macro macros.arm_members(arms, runs) as table
    with listed as (
        select
            unnest(arms) as arm_id,
            unnest(runs) as run_id
    )

    select
        *,
        count(*) over (partition by arm_id) as n_seeds
    from listed;
